//! What a node shows at one moment, read off the shown simulation.

use warren::broker::{Counters, Destination, Message, MessageId};
use warren::scenario::AckMode;
use warren::simulation::words::drop_reason;
use warren::simulation::{Actor, Consumer, ConsumerState};
use warren::text::Phrase;
use warren::time::Micros;

use super::{Moment, words};
use crate::diagram::Node;

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    Paused,
    Crashed,
    /// The broker would not declare it, or turned it away.
    Refused,
}

#[derive(Default)]
pub struct Reading {
    /// Sent, ready or acked; then, for a queue, unacked.
    pub counts: [u64; 2],
    pub trouble: Option<Trouble>,
    /// Each way in which it has lost messages, and how many.
    pub losses: Vec<(Phrase, u64)>,
}

/// A message in a slot.
pub struct Held {
    pub message: MessageId,
    pub colour: u8,
    pub dead: bool,
    /// The share that is left of its time to live, or of the work on it.
    pub left: f64,
}

fn drops(counters: &Counters) -> Vec<(Phrase, u64)> {
    counters.drops().map(|(reason, count)| (drop_reason(reason), count)).collect()
}

fn loss(reason: fn() -> Phrase, count: u64) -> Option<(Phrase, u64)> {
    (count > 0).then(|| (reason(), count))
}

impl Moment<'_> {
    fn actor(&self, node: &Node) -> Option<Actor<'_>> {
        self.simulation.actor(node.client?)
    }

    pub fn reading(&self, node: &Node) -> Reading {
        let broker = self.simulation.broker();
        match (self.actor(node), self.simulation.find(&node.key)) {
            (Some(Actor::Producer(producer)), _) => Reading {
                counts: [producer.published, 0],
                trouble: producer.paused.then_some(Trouble::Paused),
                losses: loss(words::returned, producer.returned)
                    .into_iter()
                    .chain(loss(words::refused, producer.refused))
                    .collect(),
            },
            (Some(Actor::Consumer(consumer)), _) => Reading {
                counts: [consumer.done, 0],
                trouble: match consumer.state {
                    ConsumerState::Crashed => Some(Trouble::Crashed),
                    ConsumerState::Refused(_) => Some(Trouble::Refused),
                    _ => consumer.paused.then_some(Trouble::Paused),
                },
                losses: loss(words::lost_after_ack, consumer.lost).into_iter().collect(),
            },
            (_, Some(Destination::Queue(queue))) => {
                let counters = &broker.queue(queue).counters;
                Reading { counts: [counters.ready, counters.unacked], trouble: None, losses: drops(counters) }
            }
            (_, Some(Destination::Exchange(exchange))) => {
                Reading { losses: drops(&broker.exchange(exchange).counters), ..Reading::default() }
            }
            _ => Reading { trouble: (!node.ghost).then_some(Trouble::Refused), ..Reading::default() },
        }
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
