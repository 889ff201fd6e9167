//! Works out what kind of text was given, and finds the definitions inside it.

mod content;
mod embedded;

pub use content::Content;
pub(super) use embedded::find_definitions;
