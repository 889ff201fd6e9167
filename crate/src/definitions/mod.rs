//! RabbitMQ's definitions files, into a scenario and back.
//!
//! An entry of the file is read into an [`Item`], which a scenario says in one line. Whatever that leaves over
//! goes into `keep` lines, which the simulation ignores and [`export`] writes again.

mod detect;
mod export;
mod import;
mod input;
mod item;
mod json;
mod line_kind;
mod notes;
mod one_vhost;
mod read;
mod secrets;
mod section;
mod statement;
mod words;
mod write;

pub use detect::{Content, why_not_text};
pub use export::{Definitions, export};
pub(crate) use import::fits;
pub use import::{Imported, SourceLines, import, import_with_progress};
pub use input::Input;
pub use item::{Item, Topology};
pub use json::{ImportError, MAX_FILE_BYTES, to_json};
pub use notes::{Note, NoteKind, Notes};
pub(crate) use one_vhost::original_vhost;
pub use read::why_not_simulated;
pub(crate) use secrets::has_placeholder;
pub use secrets::without_secrets;
pub use section::Section;
pub(crate) use statement::statement;
pub use words::secrets_replaced_in_text;
pub(crate) use words::user_must_exist;
pub use write::write;
