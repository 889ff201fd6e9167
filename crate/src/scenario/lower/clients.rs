//! Producers, consumers and their messages.

use super::settings::Settings;
use crate::scenario::{AckMode, Consumer, Forward, Messages, NodeKind, OnFail, Producer, Retry};
use crate::value::Value;

fn unsigned(value: &Value) -> Option<u64> {
    value.as_integer().map(|integer| integer as u64)
}

pub fn messages(settings: &Settings) -> Messages {
    Messages {
        routing_key: settings.texts("key"),
        headers: settings
            .mix("headers", |value| if let Value::Table(table) = value { Some(table.clone()) } else { None }),
        priority: settings.mix("priority", |value| Some(Some(unsigned(value)? as u8))),
        expiration: settings.mix("ttl", |value| Some(unsigned(value))),
        body: settings.texts("body"),
        size: settings.number("size") as usize,
        mandatory: settings.flag("mandatory"),
        persistent: !settings.flag("transient"),
    }
}

pub fn producer(settings: &Settings, line: usize) -> Producer {
    Producer {
        line,
        key: settings.node("name", NodeKind::Producer),
        user: settings.maybe_text("user"),
        exchanges: settings.names("exchanges"),
        messages: messages(settings),
        rate: settings.rate("rate"),
        count: settings.integer("count").map(|count| count as u64),
        burst: settings.number("burst"),
        start: settings.number("start"),
    }
}

pub fn consumer(settings: Settings, line: usize) -> Consumer {
    Consumer {
        line,
        key: settings.node("name", NodeKind::Consumer),
        user: settings.maybe_text("user"),
        queues: settings.names("queues"),
        prefetch: settings.number("prefetch") as u16,
        global_prefetch: settings.number("global-prefetch") as u16,
        exclusive: settings.flag("exclusive"),
        work: settings.mix("work", unsigned),
        ack: match settings.text("ack") {
            "auto" => AckMode::Auto,
            "never" => AckMode::Never,
            _ => AckMode::Manual,
        },
        fail: settings.number("fail") as u32,
        on_fail: match settings.text("on-fail") {
            "requeue" => OnFail::Requeue,
            "crash" => OnFail::Crash,
            "hold" => OnFail::Hold,
            _ => OnFail::Reject,
        },
        poison: settings.names("poison"),
        forward: settings
            .maybe_text("forward")
            .map(|exchange| Forward { exchange, key: settings.maybe_text("forward-key") }),
        retry: settings.maybe_text("retry").map(|exchange| retry(&settings, exchange)),
        recover: settings.number("recover"),
        start: settings.number("start"),
        arguments: settings.arguments,
    }
}

fn retry(settings: &Settings, exchange: String) -> Retry {
    Retry {
        exchange,
        keys: if settings.has("retry-keys") { settings.texts("retry-keys").choices } else { Vec::new() },
        delays: if settings.has("retry-delays") {
            settings.mix("retry-delays", unsigned).choices
        } else {
            Vec::new()
        },
        header: settings.text("retry-header").to_owned(),
    }
}
