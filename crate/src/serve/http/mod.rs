//! The page's port.

use tokio::net::TcpListener;

use super::Options;
use super::handle::Handle;

pub async fn serve(listener: TcpListener, _handle: Handle, _options: &Options) {
    let _ = axum::serve(listener, axum::Router::new()).await;
}
