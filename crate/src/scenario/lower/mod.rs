//! Turns statements into the typed model.

mod settings;

use settings::Settings;

use super::diagnostic::Fault;
use super::model::*;
use super::{Kind, NodeKind, Statement, words};
use crate::text::Phrase;
use crate::value::Value;

/// Adds the statement on `line` to `scenario`, or leaves the scenario as it was.
pub fn add(scenario: &mut Scenario, statement: &Statement, line: usize) -> Result<(), Fault> {
    let settings = Settings::read(statement)?;
    match statement.kind {
        Kind::Title => scenario.title = Some(settings.text("text").to_owned()),
        Kind::Seed => scenario.seed = settings.number("number"),
        Kind::Exchange => scenario.exchanges.push(exchange(settings, line)),
        Kind::Queue => scenario.queues.push(queue(settings, line)),
        Kind::Bind if settings.integer("at").is_none() => scenario.bindings.push(binding(settings, line)),
        Kind::Producer => scenario.producers.push(producer(&settings, line)),
        Kind::Consumer => scenario.consumers.push(consumer(settings, line)),
        Kind::Pin => scenario.pins.push(pin(&settings, line)),
        kind => {
            let at = settings.number("at");
            scenario.timeline.extend(action(kind, settings, line).map(|action| TimedAction {
                line,
                at,
                action,
            }));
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
    Some(match kind {
        Kind::Publish => Action::Publish {
            exchange: settings.node("exchange", NodeKind::Exchange),
            messages: Box::new(messages(&settings)),
            count: settings.number("count"),
        },
        Kind::Bind => Action::Bind(binding(settings, line)),
        Kind::Unbind => Action::Unbind(binding(settings, line)),
        Kind::Purge => Action::Purge(settings.node("queue", NodeKind::Queue)),
        Kind::Pause => Action::Pause(settings.node("node", NodeKind::Consumer)),
        Kind::Resume => Action::Resume(settings.node("node", NodeKind::Consumer)),
        Kind::Crash => Action::Crash(settings.node("node", NodeKind::Consumer)),
        _ => return None,
    })
}

fn exchange(settings: Settings, line: usize) -> Exchange {
    Exchange {
        line,
        key: settings.node("name", NodeKind::Exchange),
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
        durable: !settings.flag("transient"),
        auto_delete: settings.flag("auto-delete"),
        arguments: settings.arguments,
    }
}

fn binding(settings: Settings, line: usize) -> Binding {
    Binding {
        line,
        source: settings.text("source").to_owned(),
        destination: settings.node("destination", NodeKind::Queue),
        routing_key: settings.text("key").to_owned(),
        arguments: settings.arguments,
    }
}

fn messages(settings: &Settings) -> Messages {
    Messages {
        routing_key: settings.texts("key"),
        headers: settings
            .mix("headers", |value| if let Value::Table(table) = value { Some(table.clone()) } else { None }),
        priority: settings.mix("priority", |value| Some(Some(value.as_integer()? as u8))),
        expiration: settings.mix("ttl", |value| Some(Some(value.as_integer()? as u64))),
        body: settings.texts("body"),
        size: settings.number("size") as usize,
        mandatory: settings.flag("mandatory"),
        persistent: !settings.flag("transient"),
    }
}

fn producer(settings: &Settings, line: usize) -> Producer {
    Producer {
        line,
        key: settings.node("name", NodeKind::Producer),
        exchanges: settings.names("exchanges"),
        messages: messages(settings),
        rate: settings.rate("rate"),
        count: settings.integer("count").map(|count| count as u64),
        burst: settings.number("burst"),
        start: settings.number("start"),
    }
}

fn consumer(settings: Settings, line: usize) -> Consumer {
    Consumer {
        line,
        key: settings.node("name", NodeKind::Consumer),
        queues: settings.names("queues"),
        prefetch: settings.number("prefetch") as u16,
        work: settings.mix("work", |value| Some(value.as_integer()? as u64)),
        auto_ack: settings.text("ack") == "auto",
        fail: settings.number("fail") as u32,
        on_fail: match settings.text("on-fail") {
            "requeue" => OnFail::Requeue,
            "crash" => OnFail::Crash,
            "hold" => OnFail::Hold,
            _ => OnFail::Reject,
        },
        poison: settings.names("poison"),
        recover: settings.number("recover"),
        start: settings.number("start"),
        arguments: settings.arguments,
    }
}

fn pin(settings: &Settings, line: usize) -> Pin {
    let coordinate = |name| settings.integer(name).unwrap_or_default() as i32;
    Pin {
        line,
        node: settings.node("node", NodeKind::Queue),
        position: Position { x: coordinate("x"), y: coordinate("y") },
    }
}
