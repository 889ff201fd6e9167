//! The page's port: the site, the log that pages follow, and the calls that skip time and reset. See docs/live.md.

mod api;
mod guard;
mod site;
mod words;

use std::net::SocketAddr;

use axum::routing::{any, get, post};
use axum::{Router, middleware};
use tokio::net::TcpListener;

use super::Options;
use super::handle::Handle;
use crate::text::Phrase;

/// What the terminal says of the page's port.
pub fn announcement(address: SocketAddr) -> Phrase {
    let address = format!("http://{address}/");
    if site::is_built() {
        super::words::page_at(address)
    } else {
        words::only_calls(words::no_site(), address)
    }
}

/// `amqp_port` is the port that clients connect to, which an empty page tells its reader.
pub async fn serve(listener: TcpListener, handle: Handle, options: &Options, amqp_port: u16) {
    let language = options.language;
    let site = site::Site { amqp_port, has_password: options.password.is_some(), language };
    let guard =
        guard::Guard { password: options.password.clone(), is_loopback: options.host.is_none(), language };
    let router = Router::new()
        .route("/api/log", get(api::log))
        .route("/api/skip", post(api::skip))
        .route("/api/reset", post(api::reset))
        .method_not_allowed_fallback(api::wrong_method)
        .route("/api/", any(api::unknown))
        .route("/api/{*call}", any(api::unknown))
        .with_state(api::Api::new(handle, language))
        .fallback_service(get(site::file).with_state(site))
        .layer(middleware::from_fn_with_state(guard, guard::check));
    // It retries a failed accept by itself, and so never returns.
    let _ = axum::serve(listener, router).await;
}
