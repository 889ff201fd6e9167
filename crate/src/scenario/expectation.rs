//! What an `expect` line claims about a run.

use std::fmt;

use super::{NodeKey, NodeKind, units};
use crate::broker::DropReason;
use crate::time::Micros;
use crate::value::Table;

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub line: usize,
    /// Judged once everything at this instant has happened.
    pub at: Micros,
    /// `None` for the whole broker.
    pub node: Option<NodeKey>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Count(Metric, Comparison),
    DroppedFor(DropReason, Comparison),
    /// The routing keys of a queue's waiting messages, in the order in which they will be delivered.
    Keys(Vec<String>),
    /// Messages that wait in a queue or in a consumer's hands, with this key if one is given.
    Pending(Option<String>, Comparison),
    /// Part of the headers of a queue's first waiting message.
    Headers(Table),
    Exists(bool),
    /// Part of the broker's words to a client or, with no node, about any line.
    Refusal(String),
}

macro_rules! metrics {
    ($($metric:ident: $name:literal, $of:pat,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Metric { $($metric),* }

        impl Metric {
            pub const ALL: &[Self] = &[$(Self::$metric),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$metric => $name),* }
            }

            /// Whether this kind of node, or for `None` the whole broker, has such a number.
            pub fn is_kept_for(self, kind: Option<NodeKind>) -> bool {
                use NodeKind::{Consumer, Exchange, Producer, Queue};
                match self { $(Self::$metric => matches!(kind, $of)),* }
            }
        }
    };
}

metrics! {
    Published: "published", None | Some(Producer | Exchange),
    Enqueued: "enqueued", None | Some(Queue),
    Ready: "ready", None | Some(Queue),
    Unacked: "unacked", None | Some(Queue | Consumer),
    Delivered: "delivered", None | Some(Queue | Consumer),
    Acked: "acked", None | Some(Queue | Consumer),
    Requeued: "requeued", None | Some(Queue),
    DeadLettered: "dead-lettered", None | Some(Queue),
    Returned: "returned", None | Some(Producer | Exchange),
    Dropped: "dropped", None | Some(Queue | Exchange),
    Consumers: "consumers", Some(Queue),
    Confirmed: "confirmed", Some(Producer),
    Nacked: "nacked", Some(Producer),
    Refused: "refused", Some(Producer),
    Failed: "failed", Some(Consumer),
    Lost: "lost", Some(Consumer),
}

/// `=3`, `>0`, `<=20` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    operator: &'static str,
    number: u64,
}

impl Comparison {
    pub(super) const OPERATORS: [&str; 4] = [">=", "<=", ">", "<"];

    /// Equality is the number alone.
    pub fn parse(text: &str) -> Option<Self> {
        let operator = Self::OPERATORS.into_iter().find(|operator| text.starts_with(operator)).unwrap_or("=");
        Some(Self { operator, number: units::parse_count(text.strip_prefix(operator).unwrap_or(text))? })
    }

    pub fn holds_for(self, actual: u64) -> bool {
        self.operator.contains(match actual.cmp(&self.number) {
            std::cmp::Ordering::Less => '<',
            std::cmp::Ordering::Equal => '=',
            std::cmp::Ordering::Greater => '>',
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.operator, self.number)
    }
}
