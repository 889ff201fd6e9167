//! Producers, consumers and their messages.

use super::settings::Settings;
use crate::broker::NegativeAck;
use crate::scenario::{Consumer, FailBy, FieldName, Forward, Messages, NodeKind, Producer, Retry};
use crate::value::Value;

fn unsigned(value: &Value) -> Option<u64> {
    value.as_integer().map(|integer| integer as u64)
}

pub fn messages(settings: &Settings) -> Messages {
    Messages {
        routing_key: settings.texts(FieldName::Key),
        headers: settings.distribution(FieldName::Headers, |value| {
            if let Value::Table(table) = value { Some(table.clone()) } else { None }
        }),
        priority: settings.distribution(FieldName::Priority, |value| Some(Some(unsigned(value)? as u8))),
        expiration: settings.distribution(FieldName::Ttl, |value| Some(unsigned(value))),
        body: settings.texts(FieldName::Body),
        size: settings.number(FieldName::Size) as usize,
        mandatory: settings.flag(FieldName::Mandatory),
        persistent: !settings.flag(FieldName::Transient),
    }
}

pub fn producer(settings: &Settings, line: usize) -> Producer {
    Producer {
        line,
        key: settings.node(FieldName::Name, NodeKind::Producer),
        user: settings.maybe_text(FieldName::User),
        exchanges: settings.names(FieldName::Exchanges),
        messages: messages(settings),
        rate: settings.rate(FieldName::Rate),
        count: settings.integer(FieldName::Count).map(|count| count as u64),
        burst: settings.number(FieldName::Burst),
        start: settings.number(FieldName::Start),
    }
}

pub fn consumer(settings: Settings, line: usize) -> Consumer {
    Consumer {
        line,
        key: settings.node(FieldName::Name, NodeKind::Consumer),
        user: settings.maybe_text(FieldName::User),
        queues: settings.names(FieldName::Queues),
        prefetch: settings.number(FieldName::Prefetch) as u16,
        global_prefetch: settings.number(FieldName::GlobalPrefetch) as u16,
        exclusive: settings.flag(FieldName::Exclusive),
        work: settings.distribution(FieldName::Work, unsigned),
        ack: settings.keyword(FieldName::Ack),
        fail: settings.number(FieldName::Fail) as u32,
        on_fail: settings.keyword(FieldName::OnFail),
        fail_by: match settings.keyword(FieldName::FailBy) {
            FailBy::Reject => NegativeAck::Reject,
            FailBy::Nack => NegativeAck::Nack,
        },
        poison: settings.names(FieldName::Poison),
        forward: settings
            .maybe_text(FieldName::Forward)
            .map(|exchange| Forward { exchange, key: settings.maybe_text(FieldName::ForwardKey) }),
        retry: settings.maybe_text(FieldName::Retry).map(|exchange| retry(&settings, exchange)),
        recover: settings.number(FieldName::Recover),
        start: settings.number(FieldName::Start),
        arguments: settings.arguments,
    }
}

fn retry(settings: &Settings, exchange: String) -> Retry {
    Retry {
        exchange,
        keys: if settings.has(FieldName::RetryKeys) {
            settings.texts(FieldName::RetryKeys).choices
        } else {
            Vec::new()
        },
        delays: if settings.has(FieldName::RetryDelays) {
            settings.distribution(FieldName::RetryDelays, unsigned).choices
        } else {
            Vec::new()
        },
        header: settings.text(FieldName::RetryHeader).to_owned(),
    }
}
