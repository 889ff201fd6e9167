//! Work that is too long for the page's thread, and too large for its first download.
//!
//! Each job gets a Web Worker of its own, so that dropping the job ends the work and frees its memory.

mod change_map;
pub mod check;
mod client;
mod groups;
mod message;
mod sweep;
mod upgrade;
mod words;
mod work;

pub use client::Running;
pub use message::{ChangeMap, Group, Job, Report, Row, Source, WorkerReply};
pub use work::serve;
