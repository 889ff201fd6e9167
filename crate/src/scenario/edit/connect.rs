//! What drawing or deleting an edge means.

use super::fields::{add_item, clear_dead_lettering, remove_item, set_with_dependents};
use super::{Rewrite, publish};
use crate::scenario::diagnostic::LineError;
use crate::scenario::node::unused;
use crate::scenario::{FieldName, Literal, NodeKey, NodeKind, Scenario, Statement, words};

/// The kinds of edge, each in the direction that messages travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkKind {
    /// Producer to exchange, or to a queue by way of the producer's exchange or the default one.
    Publish,
    /// Exchange to queue or exchange.
    Bind,
    /// Queue to consumer, or to the producer that waits there for its replies.
    Consume,
    /// Queue to exchange, or to a queue by way of the default exchange.
    DeadLetter,
    /// Exchange to exchange.
    Alternate,
    /// Consumer to exchange, or to a queue by way of the default exchange: what it has worked on.
    Forward,
    /// Consumer to exchange, or to a queue by way of the default exchange, for the messages that it has failed at.
    Retry,
    /// Exchange to exchange, in any vhosts. An `upstream` and a policy make it.
    Federation,
    /// Queue or exchange to either, in any vhosts. A `shovel` makes it.
    Shovel,
    /// Consumer to the queue that its requests name in `reply_to`, or with direct reply-to to their producer.
    Reply,
}

impl LinkKind {
    /// The edge that people most likely mean between two nodes, if there can be one.
    pub fn between(from: &NodeKey, to: &NodeKey) -> Option<Self> {
        [Self::Publish, Self::Bind, Self::Consume, Self::DeadLetter]
            .into_iter()
            .find(|link| link.joins(from, to))
    }

    pub fn joins(self, from: &NodeKey, to: &NodeKey) -> bool {
        use NodeKind::{Consumer, Exchange, Producer, Queue};
        from.vhost == to.vhost
            && match (self, from.kind, to.kind) {
                (Self::Publish, Producer, Exchange | Queue) | (Self::DeadLetter, Queue, Exchange | Queue) => {
                    true
                }
                (Self::Consume, Queue, Consumer) => true,
                (Self::Forward | Self::Retry, Consumer, Exchange | Queue) => true,
                (Self::Bind, Exchange, Exchange | Queue) => !from.name.is_empty() && !to.name.is_empty(),
                (Self::Alternate, Exchange, Exchange) => !from.is_built_in(),
                _ => false,
            }
    }
}

pub fn connect(rewrite: &mut Rewrite, link: LinkKind, from: &NodeKey, to: &NodeKey) -> Result<(), LineError> {
    if !link.joins(from, to) {
        return Err(cannot_connect(from, to));
    }
    let target = Literal::text(&to.name);
    match (link, to.kind) {
        (LinkKind::Publish, NodeKind::Queue) => publish::connect(rewrite, from, to)?,
        (LinkKind::Publish, _) => add_item(rewrite.declaration(from)?, FieldName::Exchanges, &to.name),
        (LinkKind::Consume, _) => add_item(rewrite.declaration(to)?, FieldName::Queues, &from.name),
        (LinkKind::Bind, _) => rewrite.add(binding(rewrite.document.scenario(), from, to)),
        (LinkKind::DeadLetter, kind) => {
            let queue = rewrite.declaration(from)?;
            clear_dead_lettering(queue);
            if kind == NodeKind::Queue {
                queue.set(FieldName::Dlx, Some(Literal::text("")));
                queue.set(FieldName::DlxKey, Some(target));
            } else {
                queue.set(FieldName::Dlx, Some(target));
            }
        }
        (LinkKind::Alternate, _) => rewrite.declaration(from)?.set(FieldName::Alternate, Some(target)),
        (LinkKind::Forward, _) => {
            let consumer = rewrite.declaration(from)?;
            republish_towards(consumer, FieldName::Forward, FieldName::ForwardKey, to);
            if to.kind == NodeKind::Queue {
                consumer.set(FieldName::ForwardKey, Some(target));
            }
        }
        (LinkKind::Retry, _) => {
            let consumer = rewrite.declaration(from)?;
            republish_towards(consumer, FieldName::Retry, FieldName::RetryKeys, to);
            if to.kind == NodeKind::Queue {
                add_item(consumer, FieldName::RetryKeys, &to.name);
            }
        }
        (LinkKind::Federation | LinkKind::Shovel | LinkKind::Reply, _) => {
            return Err(cannot_connect(from, to));
        }
    }
    Ok(())
}

fn cannot_connect(from: &NodeKey, to: &NodeKey) -> LineError {
    LineError::new(words::cannot_connect(from.kind.noun(), to.kind.noun()), words::how_messages_flow())
}

pub fn disconnect(
    rewrite: &mut Rewrite,
    link: LinkKind,
    from: &NodeKey,
    to: &NodeKey,
) -> Result<(), LineError> {
    match (link, to.kind) {
        (LinkKind::Publish, NodeKind::Queue) => publish::disconnect(rewrite, from, to)?,
        (LinkKind::Publish, _) => remove_item(rewrite.declaration(from)?, FieldName::Exchanges, &to.name),
        (LinkKind::Consume, NodeKind::Producer) => {
            set_with_dependents(rewrite.declaration(to)?, FieldName::ReplyTo, None)
        }
        (LinkKind::Reply, _) => set_with_dependents(rewrite.declaration(from)?, FieldName::Reply, None),
        (LinkKind::Consume, _) => remove_item(rewrite.declaration(to)?, FieldName::Queues, &from.name),
        (LinkKind::Bind, _) => {
            let bindings = rewrite.document.scenario().bindings.iter();
            let between =
                bindings.filter(|binding| binding.source == from.name && binding.destination == *to);
            between.for_each(|binding| rewrite.remove(binding.line));
        }
        (LinkKind::DeadLetter, _) => change_own(rewrite, from, clear_dead_lettering)?,
        (LinkKind::Alternate, _) => {
            change_own(rewrite, from, |exchange| exchange.unset(FieldName::Alternate))?
        }
        (LinkKind::Forward, _) => set_with_dependents(rewrite.declaration(from)?, FieldName::Forward, None),
        (LinkKind::Retry, kind) => {
            let consumer = rewrite.declaration(from)?;
            if kind == NodeKind::Queue {
                remove_item(consumer, FieldName::RetryKeys, &to.name);
            }
            if kind != NodeKind::Queue || !consumer.has(FieldName::RetryKeys) {
                set_with_dependents(consumer, FieldName::Retry, None);
            }
        }
        (LinkKind::Federation | LinkKind::Shovel, _) => return Err(made_by_a_rule()),
    }
    Ok(())
}

/// Takes a side route off a node's own line. If it is not there, a policy gives it.
fn change_own(rewrite: &mut Rewrite, node: &NodeKey, change: fn(&mut Statement)) -> Result<(), LineError> {
    let statement = rewrite.declaration(node)?;
    let before = statement.clone();
    change(statement);
    if *statement == before { Err(made_by_a_rule()) } else { Ok(()) }
}

fn made_by_a_rule() -> LineError {
    LineError::new(words::made_by_a_rule(), words::change_the_rule())
}

/// Sets the exchange that reaches `to`. Keys name queues on the default exchange alone, so they go if that changes.
fn republish_towards(consumer: &mut Statement, field: FieldName, keys: FieldName, to: &NodeKey) {
    let exchange = if to.kind == NodeKind::Queue { "" } else { &to.name };
    if consumer.text(field).is_some_and(|old| old.is_empty() != exchange.is_empty()) {
        consumer.set(keys, None);
    }
    consumer.set(field, Some(Literal::text(exchange)));
}

/// A new binding gets a key that lets messages through at once, where one can be guessed.
fn binding(scenario: &Scenario, from: &NodeKey, to: &NodeKey) -> Statement {
    let kind = publish::routing_type(scenario, from).unwrap_or_default();
    let publishers = scenario
        .producers
        .iter()
        .filter(|producer| producer.key.vhost == from.vhost && producer.exchanges.contains(&from.name));
    let mut published =
        publishers.flat_map(|producer| &producer.messages.routing_key.choices).map(String::as_str);
    let is_unbound = |key: &&str| {
        scenario.bindings.iter().all(|other| other.source != from.name || other.routing_key != *key)
    };
    let key = match kind {
        "topic" => "#",
        "x-consistent-hash" => "1",
        "direct" => published.clone().find(is_unbound).or_else(|| published.next()).unwrap_or_default(),
        _ => "",
    };
    // The broker would take a second binding with the same key for the first.
    let parallel =
        scenario.bindings.iter().filter(|other| other.source == from.name && other.destination == *to);
    let is_taken =
        |key: &str| parallel.clone().any(|other| other.routing_key == key && other.arguments.is_empty());
    let key =
        &if is_taken(key) { unused(if key == "1" { key } else { "key" }, is_taken) } else { key.to_owned() };
    Statement::bind(&from.name, to.kind, &to.name, key).in_vhost(&from.vhost)
}
