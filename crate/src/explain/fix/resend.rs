//! Edits to whatever sent a message: a producer, an `at` line, a consumer, or a queue's dead-lettering.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Change, Fix, set, words};
use crate::broker::Message;
use crate::explain::shown;
use crate::scenario::{
    Action, Distribution, Edit, FieldName, Literal, Messages, NodeKey, NodeKind, Scenario, Target,
};
use crate::value::Table;

pub fn fix(
    scenario: &Scenario,
    vhost: &str,
    sender: Option<&NodeKey>,
    content: &Message,
    change: &Change,
) -> Option<Fix> {
    match sender {
        Some(queue) if queue.kind == NodeKind::Queue => return dead_letter(scenario, queue, change),
        Some(consumer) if consumer.kind == NodeKind::Consumer => {
            return republish(scenario, consumer, content, change);
        }
        _ => {}
    }
    let mut producers = scenario.producers.iter().filter(|producer| {
        producer.key.vhost == vhost && sender.is_none_or(|sender| *sender == producer.key)
    });
    let by_producer = producers.find_map(|producer| {
        let edit = edit(
            || Some(Target::Node(producer.key.clone())),
            FieldName::Exchanges,
            &producer.exchanges,
            &producer.messages,
            content,
            change,
        )?;
        Some(Fix { label: words::make_publish(shown::name(&producer.key.name), change.phrase()), edit })
    });
    by_producer.or_else(|| {
        scenario.timeline.iter().filter(|_| sender.is_none()).find_map(|timed| {
            let Action::Publish { exchange, messages, .. } = &timed.action else { return None };
            let edit = edit(
                || Target::at(scenario, timed.line),
                FieldName::Exchange,
                std::slice::from_ref(&exchange.name),
                messages,
                content,
                change,
            )?;
            (exchange.vhost == vhost).then(|| Fix { label: words::publish_otherwise(change.phrase()), edit })
        })
    })
}

fn dead_letter(scenario: &Scenario, queue: &NodeKey, change: &Change) -> Option<Fix> {
    let spec = scenario.queues.iter().find(|spec| spec.key == *queue)?;
    let (field, value) = match change {
        Change::Key(key) if spec.dead_letter_key() != Some(key) => (FieldName::DlxKey, key),
        Change::Exchange(name) if spec.dead_letter_exchange() != Some(name) => (FieldName::Dlx, name),
        _ => return None,
    };
    let label = words::make_dead_letter(shown::name(&queue.name), change.phrase());
    Some(Fix { label, edit: set(Target::Node(queue.clone()), field, Literal::text(value)) })
}

fn republish(scenario: &Scenario, consumer: &NodeKey, content: &Message, change: &Change) -> Option<Fix> {
    let spec = scenario.consumers.iter().find(|spec| spec.key == *consumer)?;
    let (exchange, key) = (&*content.exchange, &*content.routing_key);
    let retry = spec
        .retry
        .as_ref()
        .filter(|retry| retry.exchange == exchange && retry.keys.iter().any(|own| own == key));
    let forward = spec
        .forward
        .as_ref()
        .filter(|forward| forward.exchange == exchange && forward.key.as_deref() == Some(key));
    let (field, value) = match (change, retry, forward) {
        (Change::Key(new), Some(retry), _) => (
            FieldName::RetryKeys,
            keys_with(&Distribution { choices: retry.keys.clone(), weights: Vec::new() }, key, new)?,
        ),
        (Change::Key(new), _, Some(_)) => (FieldName::ForwardKey, Literal::text(new)),
        (Change::Exchange(new), Some(_), _) => (FieldName::Retry, Literal::text(new)),
        (Change::Exchange(new), _, Some(_)) => (FieldName::Forward, Literal::text(new)),
        _ => return None,
    };
    Some(Fix {
        label: words::make_publish(shown::name(&consumer.name), change.phrase()),
        edit: set(Target::Node(consumer.clone()), field, value),
    })
}

/// The edit of a line that publishes to `exchanges`, if it publishes `content`.
fn edit(
    target: impl FnOnce() -> Option<Target>,
    exchange_field: FieldName,
    exchanges: &[String],
    messages: &Messages,
    content: &Message,
    change: &Change,
) -> Option<Edit> {
    let (exchange, key) = (&*content.exchange, &*content.routing_key);
    if !exchanges.iter().any(|name| name == exchange)
        || !messages.routing_key.choices.iter().any(|own| own == key)
    {
        return None;
    }
    Some(match change {
        Change::Key(new) => set(target()?, FieldName::Key, keys_with(&messages.routing_key, key, new)?),
        Change::Exchange(new) => {
            let others = exchanges.iter().filter(|name| *name != new);
            let names = others.map(|name| Literal::text(if name == exchange { new } else { name }));
            set(target()?, exchange_field, Literal::list(names.collect())?)
        }
        Change::Headers(new) => {
            let tables = &messages.headers.choices;
            let is_sent = |table: &Table| *table == *content.headers;
            tables.iter().find(|table| is_sent(table))?;
            set(
                target()?,
                FieldName::Headers,
                Literal::list(
                    tables.iter().map(|table| if is_sent(table) { new } else { table }.into()).collect(),
                )?,
            )
        }
    })
}

fn keys_with(keys: &Distribution<String>, old: &str, new: &str) -> Option<Literal> {
    let renamed = keys.choices.iter().map(|key| if key == old { new } else { key });
    if keys.weights.is_empty() {
        return Literal::list(renamed.map(Literal::text).collect());
    }
    let mut weighted = IndexMap::<&str, u32, FxBuildHasher>::default();
    for (key, weight) in renamed.zip(&keys.weights) {
        *weighted.entry(key).or_default() += weight;
    }
    Some(Literal::Table(
        weighted
            .into_iter()
            .map(|(key, weight)| (key.to_owned(), Literal::Word(weight.to_string())))
            .collect(),
    ))
}
