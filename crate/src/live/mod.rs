//! A run that real clients drive, and its copy on a page. See docs/live.md.
//!
//! The server's [`LiveBroker`] logs every request, and now and then a snapshot of the whole run. A page's [`Replica`]
//! starts from a snapshot and plays the requests after it on its own engine. Neither knows of sockets or the wall clock.

mod broker;
mod journal;
mod replica;
mod scenario;
mod update;
mod words;

pub use broker::LiveBroker;
pub use replica::{Mismatch, Replica};
pub use scenario::{Purpose, scenario_text};
pub use update::{Cursor, Update};
