//! What a node shows at one moment, read off the shown simulation.

use crate::broker::{Counters, Destination, DropReason, ExchangeType, Message, MessageId, Queue, QueueType};
use crate::diagram::text::compact;
use crate::diagram::words::{holding, next_offset, offsets};
use crate::diagram::{Node, held_back};
use crate::scenario::{AckMode, NodeKey};
use crate::simulation::words::drop_reason;
use crate::simulation::{Actor, Consumer, ConsumerState};
use crate::text::Phrase;
use crate::time::Micros;
use rustc_hash::FxHashMap;

use super::{Moment, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    Paused,
    Crashed,
    /// The broker would not declare it, or turned it away.
    Refused,
    /// Deleted, or lost in a restart.
    Gone,
    Expired,
    /// Its connection went with a restart.
    Away,
}

#[derive(Default)]
pub struct Reading {
    /// Sent, ready or acked; then, for a queue, unacked.
    pub counts: [u64; 2],
    pub trouble: Option<Trouble>,
    /// Each way in which it has lost or failed messages, and how many.
    pub losses: Vec<(Phrase, u64)>,
    /// Whether all of that was before the last edit, which may have cured it.
    pub is_bygone: bool,
    /// For its live tag.
    pub live: Option<Phrase>,
}

impl Reading {
    fn lost(&self) -> usize {
        self.losses.iter().map(|(_, count)| count).sum::<u64>() as usize
    }
}

/// A message in a slot.
pub struct Held {
    pub message: MessageId,
    pub colour: u8,
    pub dead: bool,
    /// The share that is left of its time to live, or of the work on it.
    pub left: f64,
}

fn drops(node: &Node, counters: &Counters) -> Vec<(Phrase, u64)> {
    let counts = DropReason::ALL
        .map(|reason| (reason, counters.dropped_for(reason) + node.former_drops[reason as usize]));
    counts
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(reason, count)| (drop_reason(reason), count))
        .collect()
}

fn live_in(queue: &Queue) -> Option<Phrase> {
    match (queue.kind, queue.first_offset(), queue.counters.ready) {
        (QueueType::Stream, first, 0) => Some(next_offset(compact(first))),
        (QueueType::Stream, first, length) => Some(offsets(compact(first), compact(first + length - 1))),
        _ => held_back(
            &queue.settings,
            &compact(queue.pending_dead_letters()),
            &compact(queue.counters.delayed),
        ),
    }
}

fn loss(reason: fn() -> Phrase, count: u64) -> Option<(Phrase, u64)> {
    (count > 0).then(|| (reason(), count))
}

impl Moment<'_> {
    fn actor(&self, node: &Node) -> Option<Actor<'_>> {
        self.simulation.actor(node.client?)
    }

    pub fn reading(&self, node: &Node) -> Reading {
        let reading = self.figures(node);
        let at_edit = self.lost_at_edit.and_then(|losses| losses.get(&node.key));
        Reading { is_bygone: reading.trouble.is_none() && at_edit == Some(&reading.lost()), ..reading }
    }

    fn figures(&self, node: &Node) -> Reading {
        let broker = self.simulation.broker();
        match (self.actor(node), self.simulation.find(&node.key)) {
            (Some(Actor::Producer(producer)), _) => Reading {
                counts: [producer.published, 0],
                trouble: producer.paused.then_some(Trouble::Paused),
                losses: loss(words::returned, producer.returned)
                    .into_iter()
                    .chain(loss(words::refused, producer.refused))
                    .collect(),
                ..Reading::default()
            },
            (Some(Actor::Consumer(consumer)), _) => Reading {
                counts: [consumer.done, 0],
                trouble: match consumer.state {
                    ConsumerState::Crashed => Some(Trouble::Crashed),
                    ConsumerState::Refused(_) => Some(Trouble::Refused),
                    ConsumerState::Waiting
                        if self
                            .simulation
                            .last_restart()
                            .is_some_and(|restart| restart.at >= consumer.spec.start) =>
                    {
                        Some(Trouble::Away)
                    }
                    _ => consumer.paused.then_some(Trouble::Paused),
                },
                // Failures that were all losses too are told once.
                losses: loss(
                    words::failed,
                    if consumer.failed > consumer.lost { consumer.failed } else { 0 },
                )
                .into_iter()
                .chain(loss(words::lost_after_ack, consumer.lost))
                .collect(),
                live: (consumer.subscriptions().iter())
                    .find_map(|&id| broker.consumer(id).stream_offset)
                    .map(|offset| next_offset(compact(offset))),
                is_bygone: false,
            },
            (_, Some(Destination::Queue(queue))) => {
                let queue = broker.queue(queue);
                Reading {
                    counts: [queue.counters.ready, queue.counters.unacked - queue.pending_dead_letters()],
                    losses: drops(node, &queue.counters),
                    live: live_in(queue),
                    ..Reading::default()
                }
            }
            (_, Some(Destination::Exchange(exchange))) => {
                let exchange = broker.exchange(exchange);
                let live = (exchange.kind == ExchangeType::Delayed)
                    .then(|| holding(compact(exchange.counters.delayed)));
                Reading { losses: drops(node, &exchange.counters), live, ..Reading::default() }
            }
            _ => Reading {
                trouble: (!node.is_missing).then_some(match node.former {
                    Some(Destination::Queue(id)) if broker.queue(id).expired => Trouble::Expired,
                    Some(_) => Trouble::Gone,
                    None => Trouble::Refused,
                }),
                losses: drops(node, &Counters::default()),
                ..Reading::default()
            },
        }
    }

    /// How many messages each node has lost, if any.
    pub(super) fn losses(&self) -> FxHashMap<NodeKey, usize> {
        let mut losses = FxHashMap::default();
        for node in &self.diagram.nodes {
            if let lost @ 1.. = self.reading(node).lost() {
                losses.insert(node.key.clone(), lost);
            }
        }
        losses
    }

    /// How far through a stream's log each of its readers is, from 0 to 1.
    pub fn readers(&self, node: &Node) -> Vec<f64> {
        let broker = self.simulation.broker();
        let Some(Destination::Queue(id)) = self.simulation.find(&node.key) else { return Vec::new() };
        let stream = broker.queue(id);
        let offsets = stream.consumers.iter().filter_map(|&reader| broker.consumer(reader).stream_offset);
        let share = |offset: u64| {
            offset.saturating_sub(stream.first_offset()) as f64 / stream.counters.ready.max(1) as f64
        };
        offsets.map(|offset| share(offset).min(1.0)).collect()
    }

    /// The first `most` messages that a queue or a consumer holds, next to go first.
    pub fn held(&self, node: &Node, most: usize) -> Vec<Held> {
        match (self.actor(node), self.simulation.find(&node.key)) {
            (Some(Actor::Consumer(consumer)), _) => self.in_hand(consumer, most),
            (_, Some(Destination::Queue(queue))) => {
                (self.simulation.broker().queue(queue).ready_messages().take(most))
                    .map(|entry| {
                        self.slot(
                            entry.message,
                            &entry.content,
                            entry.expires_at().map(|end| (entry.enqueued_at, end)),
                        )
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn in_hand(&self, consumer: &Consumer, most: usize) -> Vec<Held> {
        let current = consumer.jobs().front().map(|job| job.delivery.copy);
        let slot = |message, copy, content| {
            self.slot(message, content, consumer.work_span().filter(|_| current == Some(copy)))
        };
        if consumer.spec.ack == AckMode::Auto {
            consumer
                .jobs()
                .iter()
                .take(most)
                .map(|job| slot(job.delivery.message, job.delivery.copy, &job.delivery.content))
                .collect()
        } else {
            // Unlike its jobs, these include the messages that it failed and never answered.
            let unacked = self.simulation.broker().unacked(consumer.client);
            unacked.take(most).map(|(_, entry)| slot(entry.message, entry.copy, &entry.content)).collect()
        }
    }

    fn slot(&self, message: MessageId, content: &Message, running_down: Option<(Micros, Micros)>) -> Held {
        let left = |(start, end): (Micros, Micros)| {
            (end as f64 - self.now) / end.saturating_sub(start).max(1) as f64
        };
        Held {
            message,
            colour: self.palette.colour(&content.routing_key),
            dead: !content.deaths.is_empty(),
            left: running_down.map_or(1.0, left).clamp(0.0, 1.0),
        }
    }
}
