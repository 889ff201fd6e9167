//! Why a message went where it did, and why not elsewhere.
//!
//! Whether a message reaches a queue is always the broker's own answer. This module only finds the words
//! for it, and does so when asked: routing records nothing for it.

pub mod data;
mod fix;
mod growth;
mod journey;
mod miss;
mod roster;
mod shown;

pub use fix::{Fix, Remedy};
pub use growth::Growth;
pub use journey::{End, Inquiry, Journey, Leg, Step, StepKind};
pub use miss::{Comparison, HeaderCheck, KeyTest, Verdict, WordPair, topic_matches};
pub use roster::{Listed, Roster, latest_loss};
pub use shown::{value as shown_value, visible};

use crate::broker::Hop;
use crate::text::Phrase;

/// The answer to "does this message reach that queue, and why?".
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub reached: bool,
    pub sentence: Phrase,
    /// The clause of `sentence` that gives the reason. Its code names the cause.
    pub cause: Phrase,
    pub notes: Vec<Phrase>,
    /// The message beside the binding that decided.
    pub comparison: Option<Comparison>,
    /// The hop that it did not make.
    pub obstacle: Option<Hop>,
    /// Each would bring the next such message to the queue. The likeliest comes first.
    pub remedies: Vec<Remedy>,
    /// Whether the miss looks like a mistake, such as a misspelling, rather than a choice.
    pub is_slip: bool,
    /// Smaller for a nearer miss.
    distance: u32,
}
