//! Producers and consumers.

use super::messages::messages;
use super::settings::{Settings, unsigned};
use crate::broker::NegativeAck;
use crate::scenario::diagnostic::LineError;
use crate::scenario::{
    Consumer, FailBy, FieldName, Forward, NodeKind, Producer, Reply, Resend, Retry, RoundTrip, words,
};

pub fn producer(settings: &Settings, line: usize) -> Result<Producer, LineError> {
    let confirms = !settings.flag(FieldName::NoConfirms);
    let resend = settings.has(FieldName::Resend).then(|| Resend {
        times: settings.number(FieldName::Resend),
        delay: settings.number(FieldName::ResendDelay),
    });
    if resend.is_some() && !confirms {
        return Err(LineError::new(words::resend_needs_confirms(), words::keep_one()));
    }
    Ok(Producer {
        line,
        key: settings.node(FieldName::Name, NodeKind::Producer),
        user: settings.maybe_text(FieldName::User),
        exchanges: settings.names(FieldName::Exchanges),
        messages: messages(settings)?,
        rate: settings.rate(FieldName::Rate),
        count: settings.integer(FieldName::Count).map(|count| count as u64),
        instances: settings.number(FieldName::Instances) as usize,
        timing: settings.keyword(FieldName::Timing),
        round_trip: RoundTrip(settings.number(FieldName::RoundTrip)),
        recover: settings.number(FieldName::Recover),
        burst: settings.number(FieldName::Burst),
        confirms,
        resend,
        timeout: settings.has(FieldName::Timeout).then(|| settings.number(FieldName::Timeout)),
        start: settings.number(FieldName::Start),
    })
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
        spread: settings.keyword(FieldName::Spread),
        instances: settings.number(FieldName::Instances) as usize,
        round_trip: RoundTrip(settings.number(FieldName::RoundTrip)),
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
        reply: settings
            .flag(FieldName::Reply)
            .then(|| Reply { body: settings.maybe_text(FieldName::ReplyBody) }),
        mandatory: settings.flag(FieldName::Mandatory),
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
