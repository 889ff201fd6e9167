//! Why a message went where it did, and why not elsewhere.
//!
//! Whether a message reaches a queue is always the broker's own answer. This module only finds the words
//! for it, and does so when asked: routing records nothing for it.

mod content;
pub mod data;
mod explanation;
mod fix;
mod growth;
mod journey;
mod key_test;
mod loss;
mod miss;
mod pending;
mod recent;
mod shown;
mod words;

pub use content::{BodyPreview, properties};
pub use explanation::{Comparison, Explanation, HeaderCheck, Remedy, Verdict, WordPair};
pub use fix::Fix;
pub use growth::{Balance, Growth};
pub use journey::{End, Journey, JourneyTracker, Leg, Step, StepKind};
pub use key_test::KeyTest;
pub use loss::describe_loss;
pub use miss::topic_matches;
pub(crate) use miss::with_ascii_dots;
pub use recent::{RecentMessage, RecentMessages, latest_loss};
pub use shown::{value as shown_value, visible};
