//! Takes passwords, hashes and credentials out of a text before anything else looks at it.
//!
//! A secret that routing does not read is removed. One that it reads gives way to a placeholder, the same one
//! wherever the secret stands, so that what matched still matches and what differed still differs.

mod json;
mod names;
mod placeholders;
mod scenario;
mod uri;

pub use json::scrub;
pub use placeholders::{Placeholders, has_placeholder};
pub use scenario::{secret_in_foreign_line, without_secrets};
