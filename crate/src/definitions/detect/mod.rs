//! Works out what kind of text was given, and finds the definitions inside it.

mod content;
mod embedded;
mod foreign;

pub use content::Content;
pub(super) use embedded::{as_definitions, find_embedded};
pub use foreign::why_not_text;
