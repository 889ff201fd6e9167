//! The kinds of message that the scenario publishes, and where each goes.

use super::Survey;
use crate::broker::Route;
use crate::lint::Spot;
use crate::scenario::{Action, Messages, NodeKey};
use crate::value::Table;

static NO_HEADERS: Table = Table::new();

pub struct Sending<'a> {
    pub line: usize,
    /// A producer or a consumer or, for an `at` line, the exchange.
    pub sender: &'a NodeKey,
    pub exchange: &'a str,
    pub key: &'a str,
    pub headers: &'a Table,
    /// `None` when a consumer republishes, and so only the key is known.
    pub messages: Option<&'a Messages>,
    pub route: Route,
}

impl Sending<'_> {
    pub fn spot(&self) -> Spot<'_> {
        (self.line, Some(self.sender))
    }
}

/// The pairs of key and headers that occur. Lists move in step; weights make every pair possible.
fn varieties(messages: &Messages) -> impl Iterator<Item = (&str, &Table)> {
    let (keys, headers) = (&messages.routing_key.choices, &messages.headers.choices);
    let step = if messages.routing_key.weights.is_empty() {
        greatest_common_divisor(keys.len(), headers.len())
    } else {
        1
    };
    keys.iter().enumerate().flat_map(move |(turn, key)| {
        headers.iter().skip(turn % step).step_by(step).map(move |headers| (key.as_str(), headers))
    })
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

pub fn sendings<'a>(survey: &Survey<'a>) -> Vec<Sending<'a>> {
    let mut found = Vec::new();
    let mut send = |line, sender: &'a NodeKey, exchange, key, headers, messages| {
        let route = survey.route(&sender.vhost, exchange, key, headers);
        route.map(|route| found.push(Sending { line, sender, exchange, key, headers, messages, route }))
    };
    let by_producers = survey.scenario.producers.iter().flat_map(|producer| {
        producer
            .exchanges
            .iter()
            .map(move |exchange| (producer.line, &producer.key, exchange, &producer.messages))
    });
    let by_lines = survey.scenario.timeline.iter().filter_map(|timed| match &timed.action {
        Action::Publish { exchange, messages, .. } => {
            Some((timed.line, exchange, &exchange.name, &**messages))
        }
        _ => None,
    });
    for (line, sender, exchange, messages) in by_producers.chain(by_lines) {
        varieties(messages)
            .try_for_each(|(key, headers)| send(line, sender, exchange, key, headers, Some(messages)));
    }
    for consumer in &survey.scenario.consumers {
        let forwards = consumer
            .forward
            .iter()
            .flat_map(|forward| forward.key.iter().map(|key| (&forward.exchange, key)));
        let retries =
            consumer.retry.iter().flat_map(|retry| retry.keys.iter().map(|key| (&retry.exchange, key)));
        for (exchange, key) in forwards.chain(retries) {
            send(consumer.line, &consumer.key, exchange, key, &NO_HEADERS, None);
        }
    }
    found
}
