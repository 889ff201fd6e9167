//! Help for someone who is typing a line: what its words are, and what may come next.
//!
//! Both ask the parser and the table of fields, so a new statement or option needs nothing here.

mod complete;
mod highlight;

pub use complete::{Completions, Suggestion, complete};
pub use highlight::{Role, Token, highlight};
