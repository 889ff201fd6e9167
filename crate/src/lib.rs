//! RabbitMQ's routing and queueing as a deterministic engine. No DOM, and outside `serve` no wall clock and no I/O.

#[cfg(all(feature = "serve", not(target_family = "wasm")))]
pub mod amqp;
pub mod broker;
#[cfg(feature = "cli")]
pub mod cli;
pub mod commands;
pub mod definitions;
pub mod diagram;
pub mod diff;
pub mod drawing;
pub mod explain;
pub mod export;
mod fates;
pub mod frame;
#[cfg(feature = "js")]
mod js;
pub mod layout;
pub mod lint;
pub mod live;
pub mod picture;
pub mod playback;
pub mod probe;
pub mod scenario;
#[cfg(all(feature = "serve", not(target_family = "wasm")))]
pub mod serve;
pub mod simulation;
mod snapshot;
pub mod sort;
pub mod svg;
pub mod sweep;
pub mod teaching;
pub mod text;
pub mod time;
pub mod traffic;
pub mod upgrade;
pub mod value;
