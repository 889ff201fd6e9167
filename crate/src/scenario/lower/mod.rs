//! Turns statements into the typed model.

mod clients;
mod expectation;
mod messages;
mod rules;
mod settings;

pub use rules::{local_uri, upstream_set, uri_segment};
use settings::Settings;

use super::diagnostic::LineError;
use super::model::*;
use super::{FieldName, Kind, NodeKind, Statement, words};
use crate::broker::{Command, Settlement, Version};
use crate::text::Phrase;

/// Adds the statement on `line` to `scenario`, or leaves the scenario as it was.
pub fn add(scenario: &mut Scenario, statement: &Statement, line: usize) -> Result<(), LineError> {
    let settings = Settings::read(statement)?;
    check_dependents(statement)?;
    let is_timed = statement.has(FieldName::At);
    match statement.kind {
        Kind::Title => scenario.title = Some(settings.text(FieldName::Text).to_owned()),
        Kind::Rabbitmq => {
            scenario.version = Version::from_name(settings.text(FieldName::Version)).unwrap_or_default()
        }
        Kind::Seed => scenario.seed = settings.number(FieldName::Number),
        Kind::Exchange if !is_timed => scenario.exchanges.push(exchange(settings, line)),
        Kind::Queue if !is_timed => scenario.queues.push(queue(settings, line)),
        Kind::Producer => scenario.producers.push(clients::producer(&settings, line)?),
        Kind::Consumer => scenario.consumers.push(clients::consumer(settings, line)),
        Kind::Expect => scenario.expectations.push(expectation::expectation(statement, &settings, line)?),
        Kind::Note => scenario.notes.push(note(&settings, line)?),
        Kind::Pin => scenario.pins.push(pin(&settings, line)),
        Kind::Keep => add_kept(scenario, kept(settings, line)),
        kind if is_timed => {
            let at = settings.number(FieldName::At);
            scenario.timeline.extend(action(kind, settings, line)?.map(|action| TimedAction {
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

fn check_dependents(statement: &Statement) -> Result<(), LineError> {
    for field in statement.kind.fields() {
        if field.required && field.is_option() && !statement.has(field.name) {
            let hint = words::write_like(statement.kind.example());
            return Err(LineError::new(words::no_value(field.name.as_str()), hint));
        }
        let Some(needed) = field.needs.filter(|needed| !statement.has(*needed)) else { continue };
        if let Some(entry) = statement.entry(field.name) {
            let example = statement.kind.field(needed).map_or("", |field| field.example());
            let hint = words::write_like(format!("{needed}={example}"));
            return Err(LineError::new(words::needs_other(field.name, needed), hint).at(entry.span.clone()));
        }
    }
    Ok(())
}

impl Statement {
    /// What this statement does when done by hand, whatever its `at`.
    pub fn to_action(&self) -> Result<Action, Phrase> {
        Settings::read(self)
            .and_then(|settings| action(self.kind, settings, 0))
            .map_err(|error| words::with_hint(error.problem, error.hint))?
            .ok_or_else(|| words::takes_no_time(self.kind.keyword()))
    }
}

fn action(kind: Kind, settings: Settings, line: usize) -> Result<Option<Action>, LineError> {
    let node = || settings.node(FieldName::Node, NodeKind::Consumer);
    let number = |name| settings.integer(name).map(|number| number as usize);
    let settle = |settlement| Action::Settle {
        consumer: node(),
        instance: number(FieldName::Instance),
        tag: settings.integer(FieldName::Tag).map(|tag| tag as u64),
        settlement,
    };
    Ok(Some(match kind {
        Kind::Publish => Action::Publish {
            exchange: settings.node(FieldName::Exchange, NodeKind::Exchange),
            messages: Box::new(messages::messages(&settings)?),
            count: settings.number(FieldName::Count),
        },
        Kind::Exchange => Action::DeclareExchange(Box::new(exchange(settings, line))),
        Kind::Queue => Action::DeclareQueue(Box::new(queue(settings, line))),
        Kind::Bind => Action::Bind(binding(settings, line)),
        Kind::Unbind => Action::Unbind(binding(settings, line)),
        Kind::Purge => Action::Purge(settings.node(FieldName::Queue, NodeKind::Queue)),
        Kind::Delete => Action::Delete {
            node: node(),
            if_unused: settings.flag(FieldName::IfUnused),
            if_empty: settings.flag(FieldName::IfEmpty),
        },
        Kind::Pause => Action::Pause(node(), number(FieldName::Instances)),
        Kind::Resume => Action::Resume(node(), number(FieldName::Instances)),
        Kind::Crash => Action::Crash(node(), number(FieldName::Instances)),
        Kind::Scale => Action::Scale(node(), settings.number(FieldName::Instances) as usize),
        Kind::Ack => settle(Settlement::Ack),
        Kind::Requeue => settle(Settlement::Requeue),
        Kind::Reject => settle(Settlement::Reject),
        _ => return Ok(rules::command(kind, settings).map(Action::Manage)),
    }))
}

fn exchange(settings: Settings, line: usize) -> Exchange {
    Exchange {
        line,
        key: settings.node(FieldName::Name, NodeKind::Exchange),
        user: settings.maybe_text(FieldName::User),
        kind: settings.text(FieldName::Type).to_owned(),
        durable: !settings.flag(FieldName::Transient),
        auto_delete: settings.flag(FieldName::AutoDelete),
        internal: settings.flag(FieldName::Internal),
        arguments: settings.arguments,
    }
}

fn queue(settings: Settings, line: usize) -> Queue {
    Queue {
        line,
        key: settings.node(FieldName::Name, NodeKind::Queue),
        user: settings.maybe_text(FieldName::User),
        durable: !settings.flag(FieldName::Transient),
        auto_delete: settings.flag(FieldName::AutoDelete),
        exclusive: settings.flag(FieldName::Exclusive),
        server_named: settings.flag(FieldName::ServerNamed),
        arguments: settings.arguments,
    }
}

fn binding(settings: Settings, line: usize) -> Binding {
    Binding {
        line,
        user: settings.maybe_text(FieldName::User),
        source: settings.text(FieldName::Source).to_owned(),
        destination: settings.node(FieldName::Destination, NodeKind::Queue),
        routing_key: settings.text(FieldName::Key).to_owned(),
        arguments: settings.arguments,
    }
}

fn note(settings: &Settings, line: usize) -> Result<Note, LineError> {
    let node = settings.has(FieldName::Node).then(|| settings.node(FieldName::Node, NodeKind::Queue));
    let until = settings.integer(FieldName::Until).map_or(u64::MAX, |until| until as u64);
    let shown = settings.number(FieldName::At)..until;
    if shown.is_empty() {
        return Err(LineError::new(words::never_shown(), words::write_like("at 5s note \"…\" until=8s")));
    }
    Ok(Note { line, node, text: settings.text(FieldName::Text).to_owned(), shown })
}

fn pin(settings: &Settings, line: usize) -> Pin {
    let coordinate = |name| settings.integer(name).unwrap_or_default() as i32;
    Pin {
        line,
        node: settings.node(FieldName::Node, NodeKind::Queue),
        position: Position { x: coordinate(FieldName::X), y: coordinate(FieldName::Y) },
    }
}

/// A set of upstreams has no statement of its own, so it takes effect from its `keep` line.
fn add_kept(scenario: &mut Scenario, kept: Kept) {
    let is_parameter = kept.section == "parameters" && !kept.extra && kept.refused.is_none();
    match upstream_set(&kept.entry).filter(|_| is_parameter) {
        Some(set) => scenario.rules.push(Rule { line: kept.line, command: Command::ParameterSet(set) }),
        None => scenario.kept.push(kept),
    }
}

fn kept(settings: Settings, line: usize) -> Kept {
    Kept {
        line,
        section: settings.text(FieldName::Section).to_owned(),
        json: settings.maybe_text(FieldName::Json),
        extra: settings.flag(FieldName::Extra),
        refused: settings.maybe_text(FieldName::Refused),
        entry: settings.arguments,
    }
}
