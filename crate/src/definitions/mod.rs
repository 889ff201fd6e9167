//! RabbitMQ's definitions files, into a scenario and back.
//!
//! An entry of the file is read into an [`Item`], which a scenario says in one line. Whatever that leaves over
//! goes into `keep` lines, which the simulation ignores and [`export`] writes again.

mod export;
mod import;
mod item;
mod json;
mod notes;
mod one_vhost;
mod read;
pub(crate) mod samples;
mod secrets;
mod section;
mod statement;
mod traffic;
mod words;
mod write;

pub use export::{Definitions, export};
pub use import::{Imported, import, import_with_progress};
pub use item::{Item, Topology};
pub use json::{ImportError, MAX_FILE_BYTES, is_json, to_json};
pub use notes::{Note, NoteKind, Notes};
pub(crate) use one_vhost::original_vhost;
pub use section::Section;
pub use traffic::traffic;
pub(crate) use words::user_must_exist;
pub use write::write;
