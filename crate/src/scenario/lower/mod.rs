//! Turns statements into the typed model.

mod clients;
mod expectation;
mod rules;
mod settings;

pub use rules::{local_uri, uri_segment};
use settings::Settings;

use super::diagnostic::Fault;
use super::model::*;
use super::{Kind, NodeKind, Statement, words};
use crate::broker::Settlement;
use crate::text::Phrase;

/// Fields that would do nothing without another. The broker itself judges those that reach it.
const DEPENDENTS: [(&str, &str); 5] = [
    ("forward-key", "forward"),
    ("retry-keys", "retry"),
    ("retry-delays", "retry"),
    ("retry-header", "retry"),
    ("reason", "dropped"),
];

/// Adds the statement on `line` to `scenario`, or leaves the scenario as it was.
pub fn add(scenario: &mut Scenario, statement: &Statement, line: usize) -> Result<(), Fault> {
    let settings = Settings::read(statement)?;
    check_dependents(statement)?;
    match statement.kind {
        Kind::Title => scenario.title = Some(settings.text("text").to_owned()),
        Kind::Seed => scenario.seed = settings.number("number"),
        Kind::Exchange => scenario.exchanges.push(exchange(settings, line)),
        Kind::Queue => scenario.queues.push(queue(settings, line)),
        Kind::Producer => scenario.producers.push(clients::producer(&settings, line)),
        Kind::Consumer => scenario.consumers.push(clients::consumer(settings, line)),
        Kind::Expect => scenario.expectations.push(expectation::expectation(statement, &settings, line)?),
        Kind::Note => scenario.notes.push(note(&settings, line)),
        Kind::Pin => scenario.pins.push(pin(&settings, line)),
        Kind::Keep => scenario.kept.push(kept(settings, line)),
        kind if settings.has("at") => {
            let at = settings.number("at");
            scenario.timeline.extend(action(kind, settings, line).map(|action| TimedAction {
                line,
                at,
                action,
            }));
        }
        Kind::Bind => scenario.bindings.push(binding(settings, line)),
        kind => scenario.rules.extend(rules::command(kind, settings).map(|command| Rule { line, command })),
    }
    Ok(())
}

/// The fields that go when `field` does.
pub fn dependents_of(field: &str) -> impl Iterator<Item = &'static str> {
    DEPENDENTS.into_iter().filter(move |(_, needed)| *needed == field).map(|(dependent, _)| dependent)
}

fn check_dependents(statement: &Statement) -> Result<(), Fault> {
    for (dependent, needed) in DEPENDENTS {
        if let Some(entry) = statement.entry(dependent).filter(|_| statement.get(needed).is_none()) {
            let example = statement.kind.field(needed).map_or("", |field| field.example());
            let hint = words::write_like(format!("{needed}={example}"));
            return Err(Fault::new(words::needs_other(dependent, needed), hint).at(entry.span.clone()));
        }
    }
    Ok(())
}

impl Statement {
    /// What this statement does when done by hand, whatever its `at`.
    pub fn to_action(&self) -> Result<Action, Phrase> {
        let settings = Settings::read(self).map_err(|fault| words::with_hint(fault.problem, fault.hint))?;
        action(self.kind, settings, 0).ok_or_else(|| words::takes_no_time(self.kind.keyword()))
    }
}

fn action(kind: Kind, settings: Settings, line: usize) -> Option<Action> {
    let node = || settings.node("node", NodeKind::Consumer);
    let settle = |settlement| Action::Settle {
        consumer: node(),
        tag: settings.integer("tag").map(|tag| tag as u64),
        settlement,
    };
    Some(match kind {
        Kind::Publish => Action::Publish {
            exchange: settings.node("exchange", NodeKind::Exchange),
            messages: Box::new(clients::messages(&settings)),
            count: settings.number("count"),
        },
        Kind::Bind => Action::Bind(binding(settings, line)),
        Kind::Unbind => Action::Unbind(binding(settings, line)),
        Kind::Purge => Action::Purge(settings.node("queue", NodeKind::Queue)),
        Kind::Delete => Action::Delete {
            node: node(),
            if_unused: settings.flag("if-unused"),
            if_empty: settings.flag("if-empty"),
        },
        Kind::Pause => Action::Pause(node()),
        Kind::Resume => Action::Resume(node()),
        Kind::Crash => Action::Crash(node()),
        Kind::Ack => settle(Settlement::Ack),
        Kind::Requeue => settle(Settlement::Requeue),
        Kind::Reject => settle(Settlement::Reject),
        _ => Action::Manage(rules::command(kind, settings)?),
    })
}

fn exchange(settings: Settings, line: usize) -> Exchange {
    Exchange {
        line,
        key: settings.node("name", NodeKind::Exchange),
        user: settings.maybe_text("user"),
        kind: settings.text("type").to_owned(),
        durable: !settings.flag("transient"),
        auto_delete: settings.flag("auto-delete"),
        internal: settings.flag("internal"),
        arguments: settings.arguments,
    }
}

fn queue(settings: Settings, line: usize) -> Queue {
    Queue {
        line,
        key: settings.node("name", NodeKind::Queue),
        user: settings.maybe_text("user"),
        durable: !settings.flag("transient"),
        auto_delete: settings.flag("auto-delete"),
        exclusive: settings.flag("exclusive"),
        server_named: settings.flag("server-named"),
        arguments: settings.arguments,
    }
}

fn binding(settings: Settings, line: usize) -> Binding {
    Binding {
        line,
        user: settings.maybe_text("user"),
        source: settings.text("source").to_owned(),
        destination: settings.node("destination", NodeKind::Queue),
        routing_key: settings.text("key").to_owned(),
        arguments: settings.arguments,
    }
}

fn note(settings: &Settings, line: usize) -> Note {
    let node = settings.has("node").then(|| settings.node("node", NodeKind::Queue));
    Note { line, node, text: settings.text("text").to_owned() }
}

fn pin(settings: &Settings, line: usize) -> Pin {
    let coordinate = |name| settings.integer(name).unwrap_or_default() as i32;
    Pin {
        line,
        node: settings.node("node", NodeKind::Queue),
        position: Position { x: coordinate("x"), y: coordinate("y") },
    }
}

fn kept(settings: Settings, line: usize) -> Kept {
    Kept {
        line,
        section: settings.text("section").to_owned(),
        json: settings.maybe_text("json"),
        extra: settings.flag("extra"),
        refused: settings.maybe_text("refused"),
        entry: settings.arguments,
    }
}
