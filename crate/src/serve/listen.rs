//! Opens the ports.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use tokio::net::TcpListener;

use super::words;
use crate::text::Phrase;

/// Listens on `host`, or else on loopback. `flag` is the option that changes the port.
pub async fn bind(host: Option<&str>, port: u16, flag: &str) -> Result<(TcpListener, SocketAddr), Phrase> {
    let host = host.unwrap_or("127.0.0.1");
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => words::port_in_use(u32::from(port), flag),
        _ => words::cannot_listen(host, u32::from(port), error.to_string()),
    };
    let listener = TcpListener::bind((host, port)).await.map_err(explain)?;
    let address = listener.local_addr().map_err(explain)?;
    Ok((listener, address))
}
