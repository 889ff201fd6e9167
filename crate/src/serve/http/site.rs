//! The built site. A release build has it inside, and a debug build reads it from dist/.

use std::borrow::Cow;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use super::words;
use crate::text::Language;

const INDEX: &str = "index.html";

#[derive(rust_embed::Embed)]
#[folder = "../dist"]
#[allow_missing = true]
struct Files;

// Cargo does not notice new files in dist/. `./dev` sets this variable to a checksum of them, so that it does.
const _: Option<&str> = option_env!("WARREN_SITE_STAMP");

#[derive(Clone)]
pub struct Site {
    pub amqp_port: u16,
    pub has_password: bool,
    pub language: Language,
}

pub fn is_built() -> bool {
    Files::iter().any(|name| name == INDEX)
}

/// `/` is the live page, and `/playground` the same app as on any other host.
pub async fn file(State(Site { amqp_port, has_password, language }): State<Site>, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let name = if matches!(path, "" | "playground") { INDEX } else { path }.to_owned();
    // A debug build reads and hashes the file, which must not hold up the broker's thread.
    let Ok(Some(file)) = tokio::task::spawn_blocking(move || Files::get(&name)).await else {
        let why = if is_built() { words::not_found() } else { words::no_site() };
        return (StatusCode::NOT_FOUND, why.say(language) + "\n").into_response();
    };
    let mut content = file.data;
    if path.is_empty() {
        let mark =
            format!(r#"<meta name="warren-live" data-port="{amqp_port}" data-password="{has_password}">"#);
        content = Cow::Owned([&content, mark.as_bytes()].concat());
    }
    ([(CONTENT_TYPE, file.metadata.mimetype())], content).into_response()
}
