//! One line of text, read into a statement and printed back.

mod cursor;
mod literal;
mod lookalikes;
mod parser;
mod recover;
mod respell;
mod statement;
mod tokens;

pub(super) use cursor::Cursor;
pub use literal::{Literal, is_hidden};
pub(super) use parser::parse_line;
pub(super) use recover::recover;
pub(super) use respell::respell;
pub(super) use statement::Entry;
pub use statement::{EntryName, Statement};
pub(super) use tokens::{blame_unclosed, tokens};
