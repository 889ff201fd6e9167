//! The dialogs that bring a broker's topology in, compare it and take it back out.

mod arrivals;
mod compare;
mod export;
mod import;
mod job;
mod picker;
pub mod report;
pub mod words;

pub use arrivals::{open_file, use_arrivals};
pub use compare::Compare;
pub use export::{Export, preview};
pub use import::{Import, Traffic};
pub use job::{Status, use_job};
