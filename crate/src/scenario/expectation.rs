//! What an `expect` line claims about a run.

use std::fmt;

use super::{FieldName, NodeKey, NodeKind, units};
use crate::broker::DropReason;
use crate::time::Micros;
use crate::value::Table;

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub line: usize,
    /// The time of the check, which is made after everything else at that instant.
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
    ($($metric:ident: $of:pat,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Metric { $($metric),* }

        impl Metric {
            pub const ALL: &[Self] = &[$(Self::$metric),*];

            /// The field of an `expect` line that claims this number.
            pub fn field(self) -> FieldName {
                match self { $(Self::$metric => FieldName::$metric),* }
            }

            pub fn of(field: FieldName) -> Option<Self> {
                Self::ALL.iter().copied().find(|metric| metric.field() == field)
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
    Published: None | Some(Producer | Exchange),
    Enqueued: None | Some(Queue),
    Ready: None | Some(Queue),
    Unacked: None | Some(Queue | Consumer),
    Delivered: None | Some(Queue | Consumer),
    Acked: None | Some(Queue | Consumer),
    Requeued: None | Some(Queue),
    DeadLettered: None | Some(Queue),
    Returned: None | Some(Producer | Exchange | Consumer),
    Dropped: None | Some(Queue | Exchange),
    Consumers: Some(Queue),
    Confirmed: Some(Producer),
    Nacked: Some(Producer),
    Refused: Some(Producer),
    MissedNacks: Some(Producer),
    Resent: Some(Producer),
    Replies: Some(Producer | Consumer),
    Timeouts: Some(Producer),
    Unanswered: Some(Producer),
    LateReplies: Some(Producer),
    StrayReplies: Some(Producer),
    Failed: Some(Consumer),
    Lost: Some(Consumer),
    MeanLatency: Some(Queue),
    P50: Some(Queue),
    P95: Some(Queue),
    P99: Some(Queue),
    MaxLatency: Some(Queue),
    PeakBacklog: Some(Queue),
    CatchUp: Some(Queue),
    OutOfOrder: Some(Queue),
}

impl Metric {
    /// Whether it is in microseconds, and not a count.
    pub fn is_duration(self) -> bool {
        matches!(
            self,
            Self::MeanLatency | Self::P50 | Self::P95 | Self::P99 | Self::MaxLatency | Self::CatchUp
        )
    }
}

/// `=3`, `>0`, `<=20` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    operator: &'static str,
    number: u64,
    is_duration: bool,
}

impl Comparison {
    pub(super) const OPERATORS: [&str; 4] = [">=", "<=", ">", "<"];

    /// The operator and what follows it. Equality is the number alone.
    pub(super) fn split(text: &str) -> (&'static str, &str) {
        let split = |operator| Some((operator, text.strip_prefix(operator)?));
        Self::OPERATORS.into_iter().find_map(split).unwrap_or(("=", text.strip_prefix('=').unwrap_or(text)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (operator, count) = Self::split(text);
        Some(Self { operator, number: units::parse_count(count)?, is_duration: false })
    }

    pub fn parse_duration(text: &str) -> Option<Self> {
        let (operator, duration) = Self::split(text);
        Some(Self { operator, number: units::parse_duration(duration)?, is_duration: true })
    }

    /// A number as this comparison writes its own.
    pub fn show(self, number: u64) -> String {
        if self.is_duration { units::print_duration(number) } else { number.to_string() }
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
        write!(out, "{}{}", self.operator, self.show(self.number))
    }
}
