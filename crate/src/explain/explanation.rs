//! The answer to why a message does or does not reach a queue, and its parts.

use std::rc::Rc;

use super::words;
use crate::broker::{Hop, Message};
use crate::scenario::{Binding, NodeKey};
use crate::text::{Argument, Phrase};
use crate::value::{Table, Value};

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
    pub is_typo: bool,
    /// Smaller for a nearer miss.
    pub(super) distance: u32,
}

impl Explanation {
    pub(super) fn miss(queue: impl Into<Argument>, cause: Phrase) -> Self {
        Self {
            reached: false,
            sentence: words::misses(queue, cause.clone()),
            cause,
            notes: Vec::new(),
            comparison: None,
            obstacle: None,
            remedies: Vec::new(),
            is_typo: false,
            distance: u32::MAX,
        }
    }

    pub(super) fn hit(queue: Argument, cause: Phrase) -> Self {
        Self {
            reached: true,
            sentence: words::reaches(queue.clone(), cause.clone()),
            distance: 0,
            ..Self::miss(queue, cause)
        }
    }
}

/// A message beside one binding.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum Comparison {
    Words { pairs: Vec<WordPair> },
    Headers { needs_all: bool, checks: Vec<HeaderCheck> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum Verdict {
    Same,
    /// Taken by `*` or `#`, or by a header condition that asks for no value.
    Wildcard,
    Differs,
    /// The binding wants it, and the message has none.
    Missing,
    /// The key has it, and the binding has no room for it.
    Extra,
}

impl Verdict {
    pub fn holds(self) -> bool {
        matches!(self, Self::Same | Self::Wildcard)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct WordPair {
    pub pattern: Option<String>,
    /// Only `#` takes several words.
    pub key: Vec<String>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct HeaderCheck {
    pub name: String,
    /// Null asks only that the header be there.
    pub wanted: Value,
    pub found: Option<Value>,
    pub verdict: Verdict,
}

/// A change in the broker's terms. It holds no line numbers, so it outlasts other edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Bind {
        new: Binding,
        instead_of: Option<Binding>,
    },
    MakeTopic(NodeKey),
    /// Send messages like `content` otherwise. The sender is a producer, a consumer, or a queue with its dead letters.
    Resend {
        vhost: String,
        sender: Option<NodeKey>,
        content: Rc<Message>,
        change: Change,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Key(String),
    Headers(Table),
    Exchange(String),
}
