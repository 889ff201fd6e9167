//! The server's side of AMQP 0-9-1, with no I/O: bytes and ticks go in; broker commands and bytes come out.
//!
//! This layer knows frames, the handshake and the state of channels. What a method does, and why it is refused, is
//! the broker's to say.

mod channel;
mod connection;
mod context;
mod exception;
mod frame;
mod handshake;
pub mod limits;
mod memory;
mod methods;
mod output;
mod primitives;
mod properties;
mod protocol_header;
mod sessions;
mod table;
mod timers;
mod words;

pub use context::ConnectionId;
pub use handshake::is_same_secret;
pub use sessions::{SHUTDOWN, Sessions};
pub use timers::TICK;
