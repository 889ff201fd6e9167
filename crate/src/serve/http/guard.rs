//! Keeps other websites, and strangers on the network, from reading or driving the server.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN, WWW_AUTHENTICATE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::words;
use crate::amqp::is_same_secret;
use crate::text::{Language, Phrase};

/// With these, another site can neither frame an answer, nor load it as a script or an image, nor hold its window.
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

#[derive(Clone)]
pub struct Guard {
    pub password: Option<String>,
    pub is_loopback: bool,
    pub language: Language,
}

pub async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = match guard.objection(request.uri().path(), request.headers()) {
        None => next.run(request).await,
        Some((status, why)) => (status, why.say(guard.language) + "\n").into_response(),
    };
    let challenge = (response.status() == StatusCode::UNAUTHORIZED)
        .then_some((WWW_AUTHENTICATE.as_str(), r#"Basic realm="Warren", charset="UTF-8""#));
    for (name, value) in HEADERS.into_iter().chain(challenge) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Guard {
    fn objection(&self, path: &str, headers: &HeaderMap) -> Option<(StatusCode, Phrase)> {
        let header = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header(HOST.as_str()).unwrap_or_default();
        // A site that has pointed its own name at this machine still sends that name. With `--host` any name may be
        // right, but the browser keeps the password from such a site.
        if self.is_loopback && !is_loopback_name(host) {
            return Some((StatusCode::FORBIDDEN, words::wrong_host()));
        }
        // A browser names the origin of every POST and of every WebSocket. A program such as curl names none.
        let is_own =
            |origin: &str| origin.split_once("://").is_some_and(|(_, own)| own.eq_ignore_ascii_case(host));
        let is_link = header("sec-fetch-dest") == Some("document") && !path.starts_with("/api/");
        if !header(ORIGIN.as_str()).is_none_or(is_own)
            || !(is_link || matches!(header("sec-fetch-site"), None | Some("same-origin" | "none")))
        {
            return Some((StatusCode::FORBIDDEN, words::other_site()));
        }
        let given = header(AUTHORIZATION.as_str()).and_then(basic_password).unwrap_or_default();
        let is_refused =
            self.password.as_ref().is_some_and(|password| !is_same_secret(password.as_bytes(), &given));
        is_refused.then(|| (StatusCode::UNAUTHORIZED, words::needs_password()))
    }
}

/// The port is not compared, since a tunnel or a container may map it to another.
fn is_loopback_name(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    })
}

fn basic_password(authorization: &str) -> Option<Vec<u8>> {
    let (_, encoded) =
        authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("basic"))?;
    let credentials = STANDARD.decode(encoded.trim()).ok()?;
    Some(credentials[credentials.iter().position(|&byte| byte == b':')? + 1..].to_vec())
}
