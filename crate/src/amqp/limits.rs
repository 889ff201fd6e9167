//! What keeps any client from filling the server's memory. docs/serve.md lists them.

/// The three values that `connection.tune` offers, which are RabbitMQ's defaults.
pub const FRAME_BYTES: u32 = 131_072;
pub const CHANNELS_PER_CONNECTION: u16 = 2_047;
pub const HEARTBEAT_SECONDS: u16 = 60;

pub const CONNECTIONS: usize = 4_096;
/// The most channels that all connections together may have open.
pub const CHANNELS: usize = 100_000;
/// No version takes a larger body, so one that is announced is refused without being read.
pub const BODY_BYTES: u64 = 128 << 20;
/// The bodies that have begun to arrive, in all connections together.
pub const UNFINISHED_BYTES: usize = 512 << 20;
/// A client is not read from while it leaves this much of its replies unread. Deliveries do not count.
pub const UNREAD_REPLY_BYTES: usize = 4 << 20;

pub const HANDSHAKE_SECONDS: u32 = 10;
/// How long a client has to answer `connection.close`, or to hang up after its own.
pub const CLOSING_SECONDS: u32 = 30;
/// How long a client whose frames make no sense has to read why it is closed.
pub const DISCARDING_SECONDS: u32 = 3;
