//! The table's rows and cells, read off the broker as it is at the shown moment.

use std::borrow::Cow;
use std::cmp::Reverse;

use warren::broker::{BindingId, Destination, ExchangeId, QueueId};
use warren::scenario::{LinkKind, Literal, NodeKey, Target};
use warren::simulation::Simulation;
use warren::text::Phrase;

use super::words;
use crate::stage::{Link, Selection};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Section {
    #[default]
    Queues,
    Exchanges,
    Bindings,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Name,
    Vhost,
    Type,
    Ready,
    Unacked,
    Consumers,
    Bindings,
    Published,
    Dropped,
    Policy,
    From,
    To,
    Key,
    Arguments,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Queue(QueueId),
    Exchange(ExchangeId),
    Binding(BindingId),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Count(u64),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Order {
    pub column: Column,
    pub descending: bool,
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Queues, Self::Exchanges, Self::Bindings];

    pub fn title(self) -> Phrase {
        match self {
            Self::Queues => words::queues(),
            Self::Exchanges => words::exchanges(),
            Self::Bindings => words::bindings(),
        }
    }

    /// The most useful come first, since a narrow table scrolls sideways to the others.
    pub fn columns(self) -> &'static [Column] {
        use Column::*;
        match self {
            Self::Queues => &[Name, Vhost, Ready, Unacked, Type, Consumers, Policy, Arguments],
            Self::Exchanges => &[Name, Vhost, Type, Bindings, Published, Dropped, Policy, Arguments],
            Self::Bindings => &[From, To, Key, Vhost, Arguments],
        }
    }

    /// Every vhost has the same built-in exchanges, so one of those is listed only if something is bound to it.
    pub fn rows(self, simulation: &Simulation) -> Vec<Row> {
        let broker = simulation.broker();
        let is_listed = |&id: &ExchangeId| {
            broker.bindings_from(id).next().is_some()
                || node(simulation, Destination::Exchange(id)).is_some_and(|node| !node.is_built_in())
        };
        match self {
            Self::Queues => broker.queues().map(|(id, _)| Row::Queue(id)).collect(),
            Self::Exchanges => {
                broker.exchanges().map(|(id, _)| id).filter(is_listed).map(Row::Exchange).collect()
            }
            Self::Bindings => broker.bindings().map(|(id, _)| Row::Binding(id)).collect(),
        }
    }
}

impl Column {
    pub fn title(self) -> Phrase {
        match self {
            Self::Name => words::name(),
            Self::Vhost => words::vhost(),
            Self::Type => words::kind(),
            Self::Ready => words::ready(),
            Self::Unacked => words::unacked(),
            Self::Consumers => words::consumers(),
            Self::Bindings => words::bindings(),
            Self::Published => words::published(),
            Self::Dropped => words::dropped(),
            Self::Policy => words::policy(),
            Self::From => words::from(),
            Self::To => words::to(),
            Self::Key => words::binding_key(),
            Self::Arguments => words::arguments(),
        }
    }

    pub fn is_count(self) -> bool {
        use Column::*;
        matches!(self, Ready | Unacked | Consumers | Bindings | Published | Dropped)
    }
}

impl Order {
    /// Names start from A, and counts from the largest.
    pub fn by(column: Column) -> Self {
        Self { column, descending: column.is_count() }
    }

    /// Rows that tie keep the order that they had.
    pub fn sort(self, rows: &mut [Row], simulation: &Simulation) {
        let key = |row: &Row| match row.cell(self.column, simulation) {
            Cell::Text(text) => Cell::Text(sort_key(&text).into()),
            count => count,
        };
        if self.descending {
            rows.sort_by_cached_key(|row| Reverse(key(row)))
        } else {
            rows.sort_by_cached_key(key)
        }
    }
}

impl Row {
    pub fn cell(self, column: Column, simulation: &Simulation) -> Cell<'_> {
        let broker = simulation.broker();
        let name = |destination| match destination {
            Destination::Exchange(id) => &*broker.exchange(id).name,
            Destination::Queue(id) => &*broker.queue(id).name,
        };
        let (vhost, policy, arguments) = match self {
            Self::Queue(id) => {
                let queue = broker.queue(id);
                match column {
                    Column::Name => return text(&queue.name),
                    Column::Type => return text(queue.kind.name()),
                    Column::Ready => return Cell::Count(queue.counters.ready),
                    Column::Unacked => {
                        return Cell::Count(queue.counters.unacked - queue.pending_dead_letters());
                    }
                    Column::Consumers => return Cell::Count(queue.consumers.len() as u64),
                    _ => (queue.vhost, queue.policy.name.as_deref(), &*queue.arguments),
                }
            }
            Self::Exchange(id) => {
                let exchange = broker.exchange(id);
                match column {
                    Column::Name => return text(&exchange.name),
                    Column::Type => return text(exchange.kind.name()),
                    Column::Bindings => return Cell::Count(broker.bindings_from(id).count() as u64),
                    Column::Published => return Cell::Count(exchange.counters.published),
                    Column::Dropped => return Cell::Count(exchange.counters.dropped()),
                    _ => (exchange.vhost, exchange.policy.name.as_deref(), &*exchange.arguments),
                }
            }
            Self::Binding(id) => {
                let binding = broker.binding(id);
                match column {
                    Column::From => return text(name(Destination::Exchange(binding.source))),
                    Column::To => return text(name(binding.destination)),
                    Column::Key => return text(&binding.routing_key),
                    _ => (broker.exchange(binding.source).vhost, None, &binding.arguments),
                }
            }
        };
        match column {
            Column::Vhost => text(&broker.vhost(vhost).name),
            Column::Policy => text(policy.unwrap_or_default()),
            _ => {
                // The broker gives every queue an `x-queue-type`, which the Type column shows already.
                let shown = arguments.iter().filter(|(name, _)| *name != "x-queue-type");
                let shown: Vec<_> =
                    shown.map(|(name, value)| format!("{name}={}", Literal::from(value))).collect();
                Cell::Text(shown.join(" ").into())
            }
        }
    }

    /// What a click on the row selects.
    pub fn selection(self, simulation: &Simulation) -> Option<Selection> {
        Some(match self {
            Self::Queue(id) => Selection::Node(node(simulation, Destination::Queue(id))?),
            Self::Exchange(id) => Selection::Node(node(simulation, Destination::Exchange(id))?),
            Self::Binding(id) => {
                let binding = simulation.broker().binding(id);
                let from = node(simulation, Destination::Exchange(binding.source))?;
                let to = node(simulation, binding.destination)?;
                let statement = Target::Binding {
                    source: from.name.clone(),
                    destination: to.clone(),
                    key: binding.routing_key.to_string(),
                    arguments: binding.arguments.clone(),
                    repeat: 0,
                };
                Selection::Link(Link { kind: LinkKind::Bind, from, to, statement: Some(statement) })
            }
        })
    }
}

/// The text in lower case, with each number after its count of digits, so that `q2` sorts before `q10`.
fn sort_key(text: &str) -> String {
    let (text, mut key) = (text.to_lowercase(), String::new());
    let mut rest = text.as_str();
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = rest[start..rest.len() - after.len()].trim_start_matches('0');
        key.extend([&rest[..start], &format!("{:03}", number.len()), number]);
        rest = after;
    }
    key + rest
}

fn text(text: &str) -> Cell<'_> {
    Cell::Text(text.into())
}

fn node(simulation: &Simulation, destination: Destination) -> Option<NodeKey> {
    simulation.node_at(destination.into())
}

/// The rows in whose text cells every word of `query` occurs, in any letter case, in the order of the first column.
pub fn search(section: Section, query: &str, simulation: &Simulation) -> Vec<Row> {
    let (query, mut rows) = (query.to_lowercase(), section.rows(simulation));
    let has = |row: &Row, word: &str| {
        let mut columns = section.columns().iter().filter(|column| !column.is_count());
        columns.any(|&column| matches!(row.cell(column, simulation), Cell::Text(text) if text.to_lowercase().contains(word)))
    };
    rows.retain(|row| query.split_whitespace().all(|word| has(row, word)));
    Order::by(section.columns()[0]).sort(&mut rows, simulation);
    rows
}

#[cfg(test)]
mod tests {
    use warren::scenario::Document;

    use super::*;

    const TEXT: &str = "exchange events topic\nqueue b ttl=9s\nqueue C quorum\nqueue a vhost=eu\npolicy cap ^C max-length=9\n\
        bind events -> b order.*\nbind amq.match -> C x-match=any x-format=pdf\n\
        at 0s publish \"\" key=C count=3\nat 0s publish events key=order.paid";

    fn played() -> Simulation {
        let mut simulation = Simulation::checked(&Document::parse(TEXT)).ok().unwrap();
        simulation.advance_to(1);
        simulation
    }

    fn cells<'a>(rows: &[Row], column: Column, simulation: &'a Simulation) -> Vec<Cell<'a>> {
        rows.iter().map(|row| row.cell(column, simulation)).collect()
    }

    #[test]
    fn names_sort_in_any_case_and_counts_from_the_largest() {
        let simulation = played();
        let mut rows = search(Section::Queues, "", &simulation);
        assert_eq!(cells(&rows, Column::Name, &simulation), ["a", "b", "C"].map(text));
        Order::by(Column::Ready).sort(&mut rows, &simulation);
        assert_eq!(cells(&rows, Column::Ready, &simulation), [3, 1, 0].map(Cell::Count));
        let exchanges = search(Section::Exchanges, "", &simulation);
        assert_eq!(cells(&exchanges, Column::Name, &simulation), ["amq.match", "events"].map(text));
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let names =
            ["q", "q.1", "q0", "Q2", "q2.s9", "q2.s10", "q03", "q10", "q1000", "qa", "队列9", "队列10"];
        assert!(names.map(sort_key).is_sorted());
    }

    #[test]
    fn a_search_needs_each_word_in_some_column() {
        let simulation = played();
        for (query, name) in [("QUORUM cap", "C"), (" eu ", "a"), ("x-message-ttl=9000", "b")] {
            let rows = search(Section::Queues, query, &simulation);
            assert_eq!(cells(&rows, Column::Name, &simulation), [text(name)]);
        }
        assert!(search(Section::Queues, "quorum eu", &simulation).is_empty());
    }

    #[test]
    fn a_binding_row_selects_the_line_that_declares_it() {
        let simulation = played();
        let line = |row: &Row| match row.selection(&simulation) {
            Some(Selection::Link(link)) => link.line_in(simulation.scenario()),
            _ => None,
        };
        let lines: Vec<_> = search(Section::Bindings, "", &simulation).iter().map(line).collect();
        assert_eq!(lines, [Some(7), Some(6)]);
    }
}
