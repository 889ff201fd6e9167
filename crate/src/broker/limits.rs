//! Warren's own limits. They keep any input from hanging the page or filling its memory.

use super::{cost, words};
use crate::text::Phrase;
use crate::value::{MAX_DEPTH, Table, Value};

/// Bytes in a name or a key, as in AMQP.
pub const NAME_BYTES: usize = 255;
/// Bytes in a table of headers or arguments: the broker's default frame size.
pub const TABLE_BYTES: usize = 131_072;
/// Routing keys on one message, `CC` and `BCC` included.
pub const ROUTING_KEYS: usize = 256;
pub const VHOSTS: usize = 10_000;
/// Exchanges, queues or consumers at once, each.
pub const OBJECTS: usize = 600_000;
pub const BINDINGS: usize = 2_000_000;
/// Publishes that one transaction holds.
pub const UNCOMMITTED: usize = 1_000_000;
/// Messages that one recent-history exchange keeps.
pub const HISTORY: usize = 10_000;
/// Bindings of one exchange that picks among them, by a hash or at random.
pub const RING_BINDINGS: usize = 10_000;
/// Policies, permissions or parameters in one vhost, each; and federation links in all.
pub const RULES: usize = 2_000;
/// Copies held at once, in all queues together.
pub const HELD_COPIES: u64 = 2_000_000;
/// Bytes of headers and keys that those copies may have of their own.
pub const HELD_BYTES: u64 = 256 << 20;
/// Hops and comparisons in one routing.
pub const SEARCH: usize = 3_000_000;
/// Events kept until they are next drained: enough for the end of every copy held.
pub const EVENTS: usize = 1 << 21;
/// A deleted queue, exchange, binding, consumer or client stays readable until so many more of its kind are made.
pub const KEPT_AFTER_DELETION: u64 = 1_000;
/// Timers that one `wait` command may fire.
pub const TIMERS: u64 = 5_000_000;

// The allowances of the budget, in the units of `cost`.

/// Dead-lettering, forwarding and matching policies in one command.
pub const BACKGROUND: u64 = 1_000_000 * cost::STEP as u64;
/// More of that for each copy held, so that a whole backlog can expire at once.
pub const BACKGROUND_PER_COPY: u64 = 16 * cost::STEP as u64;
/// Working out all federation links.
pub const FEDERATION: u64 = 20_000_000;
/// Publishing at one instant of a run.
pub const PUBLISHING_PER_INSTANT: u64 = 40_000_000;
/// One message to several exchanges cannot be split over steps, so it has a limit of its own.
pub const MOST_PUBLISHING_IN_STEP: u64 = 10_000_000;
/// A burst goes on in another step after so much publishing, or so much effort of any kind.
pub const PUBLISHING_PER_STEP: u64 = 20_000;
pub const EFFORT_PER_STEP: u64 = 500_000;
/// All that one step or one edit of a run may take, and more for each copy held.
pub const MOST_EFFORT: u64 = 80_000_000;
pub const EFFORT_PER_COPY: u64 = 64;
/// What each declaration of a scenario may take beyond that, so that size alone never exhausts it.
pub const EFFORT_PER_DECLARATION: u64 = 4_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Limit {
    NameLength,
    TableSize,
    RoutingKeys,
    /// Too many vhosts, exchanges, queues, bindings, consumers or rules.
    Objects(usize),
    HeldCopies,
    HeldBytes,
    Work,
    /// Declaring or matching would take too long, though nothing loops.
    Effort,
    Timers,
    /// A policy's or permission's pattern took too many steps, and was taken not to match.
    Pattern,
}

impl Limit {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::NameLength => words::name_too_long(NAME_BYTES),
            Self::TableSize => words::table_too_large(TABLE_BYTES, MAX_DEPTH),
            Self::RoutingKeys => words::too_many_keys(ROUTING_KEYS),
            Self::Objects(most) => words::too_many_objects(most),
            Self::HeldCopies => words::too_many_copies(HELD_COPIES),
            Self::HeldBytes => words::too_many_bytes(HELD_BYTES >> 20),
            Self::Work => words::too_much_work(),
            Self::Effort => words::too_much_effort(),
            Self::Timers => words::too_many_timers(TIMERS),
            Self::Pattern => words::pattern_too_slow(),
        }
    }
}

pub(super) fn check_name(name: &str) -> Result<(), Limit> {
    if name.len() > NAME_BYTES { Err(Limit::NameLength) } else { Ok(()) }
}

pub(super) fn check_room(count: usize, most: usize) -> Result<(), Limit> {
    if count >= most { Err(Limit::Objects(most)) } else { Ok(()) }
}

pub(super) fn check_table(table: &Table) -> Result<(), Limit> {
    if table_bytes(table, 1)? > TABLE_BYTES { Err(Limit::TableSize) } else { Ok(()) }
}

pub(super) fn wire_bytes(table: &Table) -> usize {
    table_bytes(table, 1).unwrap_or(TABLE_BYTES)
}

fn table_bytes(table: &Table, depth: usize) -> Result<usize, Limit> {
    table.iter().try_fold(0, |bytes, (name, value)| {
        check_name(name)?;
        Ok(bytes + 1 + name.len() + value_bytes(value, depth)?)
    })
}

fn value_bytes(value: &Value, depth: usize) -> Result<usize, Limit> {
    Ok(5 + match value {
        Value::List(_) | Value::Table(_) if depth >= MAX_DEPTH => return Err(Limit::TableSize),
        Value::List(items) => items.iter().map(|item| value_bytes(item, depth + 1)).sum::<Result<_, _>>()?,
        Value::Table(table) => table_bytes(table, depth + 1)?,
        Value::Text(text) => text.len(),
        Value::Typed(typed) => typed.as_bytes().map_or(0, <[u8]>::len),
        _ => 0,
    })
}
