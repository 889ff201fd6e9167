//! How much a scenario may ask for. docs/scenario.md lists these for users.

use crate::time::{DAY, Micros};

/// How large a text may be.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub bytes: usize,
    pub lines: usize,
    pub nodes: usize,
}

impl Size {
    pub const FULL: Self = Self { bytes: TEXT_BYTES, lines: LINES, nodes: NODES };
    /// What a page can play and keep a history of without hanging.
    pub const PAGE: Self = Self { bytes: 32 << 20, lines: 500_000, nodes: 20_000 };
}

pub const TEXT_BYTES: usize = 256 << 20;
pub const LINE_BYTES: usize = 64 << 10;
pub const LINES: usize = 2_000_000;
/// Everything that is declared by name: exchanges, queues, producers, consumers, policies and so on.
pub const NODES: usize = 500_000;
/// The bindings of a definitions file.
pub const BINDINGS: usize = 1_000_000;
/// AMQP's own limit on names and routing keys.
pub const NAME_BYTES: usize = crate::broker::limits::NAME_BYTES;
pub const NESTING: usize = 8;
/// Entries in one list or table, or options on one line.
pub const ITEMS: usize = 1_000;
pub const MESSAGES_PER_SECOND: u64 = 1_000_000;
pub const BURST: u64 = 1_000_000;
pub const RESENDS: u64 = 1_000;
/// The instances of one producer or consumer.
pub const INSTANCES: u64 = 10_000;
pub const BODY_BYTES: u64 = 1 << 20;
/// The limit on the size of all distinct padded bodies in a scenario.
pub const ALL_BODY_BYTES: u64 = 64 << 20;
pub const DURATION: Micros = 100 * 365 * DAY;
/// What a link may inflate to.
pub const LINK_TEXT_BYTES: usize = 4 << 20;
/// Errors reported for one text. Lines past that still load, or not, as usual.
pub const DIAGNOSTICS: usize = 100;
