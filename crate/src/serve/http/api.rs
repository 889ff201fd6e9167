//! The calls.

use std::time::SystemTime;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::words;
use crate::live::Cursor;
use crate::scenario::limits::DURATION;
use crate::scenario::units::parse_duration;
use crate::serve::handle::Handle;
use crate::text::Language;
use crate::time::MILLISECOND;

#[derive(Clone)]
pub struct Api {
    handle: Handle,
    language: Language,
    /// The id of this process's first run. It is the time in microseconds, so no other process's runs have it.
    first_run: u64,
}

impl Api {
    pub fn new(handle: Handle, language: Language) -> Self {
        let first_run = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Self { handle, language, first_run }
    }
}

#[derive(Deserialize)]
pub struct Skip {
    by: String,
}

/// The run's time after a call.
#[derive(Serialize)]
pub struct Now {
    now_ms: u64,
}

/// A page asks for more when it is ready for it, so nothing ever waits for a slow one.
pub async fn log(State(api): State<Api>, cursor: Result<Query<Cursor>, QueryRejection>) -> Vec<u8> {
    let (cursor, first_run) = (cursor.ok().map(|Query(cursor)| cursor), api.first_run);
    api.handle.call(move |server| server.run.read(first_run + server.resets, cursor)).await.to_bytes()
}

pub async fn skip(
    State(api): State<Api>,
    query: Result<Query<Skip>, QueryRejection>,
) -> Result<Json<Now>, (StatusCode, String)> {
    let by = query.ok().and_then(|query| parse_duration(&query.by)).filter(|&by| by <= DURATION);
    let by = by.ok_or_else(|| (StatusCode::BAD_REQUEST, words::bad_skip().say(api.language) + "\n"))?;
    Ok(Json(Now { now_ms: api.handle.skip(by).await / MILLISECOND }))
}

/// Tools expect RabbitMQ's management API on this port, so they are told that there is none.
pub async fn unknown(State(api): State<Api>) -> (StatusCode, String) {
    (StatusCode::NOT_FOUND, words::unknown_call().say(api.language) + "\n")
}

pub async fn wrong_method(api: State<Api>) -> (StatusCode, String) {
    (StatusCode::METHOD_NOT_ALLOWED, unknown(api).await.1)
}

pub async fn reset(State(api): State<Api>) -> Json<Now> {
    api.handle.reset().await;
    Json(Now { now_ms: 0 })
}
