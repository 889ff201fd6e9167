use super::words;
use crate::broker::ShovelEnd;
use crate::broker::is_standard_exchange;
use crate::text::Phrase;

/// The four namespaces of a scenario.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    borsh::BorshSerialize,
    borsh::BorshDeserialize,
)]
pub enum NodeKind {
    Producer,
    Exchange,
    Queue,
    Consumer,
}

impl NodeKind {
    pub const ALL: [Self; 4] = [Self::Producer, Self::Exchange, Self::Queue, Self::Consumer];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Producer => "producer",
            Self::Exchange => "exchange",
            Self::Queue => "queue",
            Self::Consumer => "consumer",
        }
    }

    pub fn noun(self) -> Phrase {
        match self {
            Self::Producer => words::producer(),
            Self::Exchange => words::exchange(),
            Self::Queue => words::queue(),
            Self::Consumer => words::consumer(),
        }
    }
}

/// What identifies a node across edits.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    borsh::BorshSerialize,
    borsh::BorshDeserialize,
)]
pub struct NodeKey {
    pub kind: NodeKind,
    pub vhost: String,
    pub name: String,
}

impl NodeKey {
    /// Its name as seen from `vhost`: `vhost/name` if it is in another.
    pub fn name_from(&self, vhost: &str) -> String {
        if self.vhost == vhost { self.name.clone() } else { format!("{}/{}", self.vhost, self.name) }
    }

    pub fn new(kind: NodeKind, vhost: &str, name: &str) -> Self {
        Self { kind, vhost: vhost.to_owned(), name: name.to_owned() }
    }

    /// Whether the broker makes this exchange in every vhost, so that it needs no statement.
    pub fn is_built_in(&self) -> bool {
        is_built_in(self.kind, &self.name)
    }
}

impl From<ShovelEnd<'_>> for NodeKey {
    fn from(end: ShovelEnd) -> Self {
        Self::new(if end.is_queue { NodeKind::Queue } else { NodeKind::Exchange }, &end.vhost, end.name)
    }
}

pub(super) fn is_built_in(kind: NodeKind, name: &str) -> bool {
    kind == NodeKind::Exchange && is_standard_exchange(name)
}

/// `name` if it is free, and else the first of `name2`, `name3`… that is. A number at its end counts on.
pub fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let mut number = name[stem.len()..].parse::<u32>().map_or(1, u64::from);
    let mut name = name.to_owned();
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}
