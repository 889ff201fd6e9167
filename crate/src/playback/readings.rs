//! What a node shows at one moment, read off the shown simulation.

use crate::broker::{Counters, Destination, DropReason, ExchangeType, Message, MessageId, Queue, QueueType};
use crate::diagram::text::compact;
use crate::diagram::words::{answered, confirmed, holding, next_offset, offsets, running};
use crate::diagram::{Node, held_back};
use crate::scenario::{AckMode, NodeKey, NodeKind};
use crate::simulation::words::drop_reason;
use crate::simulation::{
    Actor, Consumer, ConsumerInstance, ConsumerState, ExternalClient, Producer, ProducerInstance,
};
use crate::text::Phrase;
use crate::time::Micros;
use std::rc::Rc;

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
    /// The real connections of its name have all closed.
    Disconnected,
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
    pub content: Rc<Message>,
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

/// A stack is in trouble only if none of its instances runs. Otherwise its live tag says how many do.
fn stack_reading(mut troubles: impl ExactSizeIterator<Item = Option<Trouble>> + Clone) -> Reading {
    let (all, well) = (troubles.len(), troubles.clone().filter(Option::is_none).count());
    Reading {
        trouble: troubles.next().flatten().filter(|_| well == 0),
        live: (all != 1).then(|| running(well, all)),
        ..Reading::default()
    }
}

/// A real client is a producer or a consumer, so the counts of the other kind are all zero.
fn external_reading(
    ExternalClient { key, publishing, subscribing, left_at, .. }: &ExternalClient,
) -> Reading {
    let losses = [
        loss(words::returned, publishing.returned),
        loss(words::refused, publishing.refused),
        loss(words::failed, subscribing.rejected + subscribing.requeued),
    ];
    Reading {
        counts: [publishing.published + subscribing.acked, 0],
        // A producer that has sent its messages and left is no trouble.
        trouble: left_at.filter(|_| key.kind == NodeKind::Consumer).map(|_| Trouble::Disconnected),
        losses: losses.into_iter().flatten().collect(),
        ..Reading::default()
    }
}

fn producer_losses(producer: &Producer) -> Vec<(Phrase, u64)> {
    let losses = [
        loss(words::nacked, producer.nacked),
        loss(words::missed_nacks, producer.missed_nacks),
        loss(words::returned, producer.returned),
        loss(words::refused, producer.refused),
        loss(words::timed_out, producer.requests.timeouts),
        loss(words::late_replies, producer.requests.late_replies),
        loss(words::stray_replies, producer.requests.stray_replies),
    ];
    losses.into_iter().flatten().collect()
}

impl Moment<'_> {
    fn producer_trouble(&self, instance: &ProducerInstance) -> Option<Trouble> {
        let crashed = instance.is_crashed(self.simulation.now()).then_some(Trouble::Crashed);
        crashed.or(instance.paused.then_some(Trouble::Paused))
    }

    fn consumer_trouble(&self, consumer: &Consumer, instance: &ConsumerInstance) -> Option<Trouble> {
        let has_restarted =
            self.simulation.last_restart().is_some_and(|restart| restart.at >= consumer.spec.start);
        match instance.state {
            ConsumerState::Crashed => Some(Trouble::Crashed),
            ConsumerState::Refused(_) => Some(Trouble::Refused),
            ConsumerState::Waiting if has_restarted => Some(Trouble::Away),
            _ => instance.paused.then_some(Trouble::Paused),
        }
    }

    fn consumer_figures(&self, consumer: &Consumer) -> Reading {
        let stack = stack_reading(consumer.instances.iter().map(|one| self.consumer_trouble(consumer, one)));
        let offset = || {
            let mut subscriptions = consumer.instances.first()?.subscriptions().iter();
            subscriptions.find_map(|&id| self.simulation.broker().consumer(id).stream_offset)
        };
        // Failures that were all losses too are told once.
        let failed = loss(words::failed, if consumer.failed > consumer.lost { consumer.failed } else { 0 });
        Reading {
            counts: [consumer.done, 0],
            losses: failed
                .into_iter()
                .chain(loss(words::lost_after_ack, consumer.lost))
                .chain(loss(words::returned, consumer.returned))
                .collect(),
            live: stack.live.or_else(|| Some(next_offset(compact(offset()?)))),
            ..stack
        }
    }

    fn actor(&self, node: &Node) -> Option<Actor<'_>> {
        self.simulation.actor(node.client?)
    }

    pub fn reading(&self, node: &Node) -> Reading {
        let reading = self.figures(node);
        let at_edit = self.lost_at_edit.and_then(|losses| losses.get(&node.key));
        Reading { is_bygone: reading.trouble.is_none() && at_edit == Some(&reading.lost()), ..reading }
    }

    fn figures(&self, node: &Node) -> Reading {
        if let Some(client) = self.simulation.external_client(&node.key) {
            return external_reading(client);
        }
        let broker = self.simulation.broker();
        match (self.actor(node), self.simulation.find(&node.key)) {
            (Some(Actor::Producer(producer)), _) => Reading {
                counts: [producer.published, 0],
                losses: producer_losses(producer),
                live: Some(if producer.awaits_replies {
                    answered(compact(producer.requests.replies))
                } else {
                    confirmed(compact(producer.confirmed))
                }),
                ..stack_reading(producer.instances.iter().map(|one| self.producer_trouble(one)))
            },
            (Some(Actor::Consumer(consumer)), _) => self.consumer_figures(consumer),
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
                // On a live page a node is drawn a moment before it is declared.
                trouble: (!node.is_missing
                    && (node.former.is_some() || self.simulation.external().is_none()))
                .then_some(match node.former {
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
        if let Some(client) =
            self.simulation.external_client(&node.key).filter(|client| client.subscribing.received > 0)
        {
            let unacked = client.unacked(self.simulation.broker()).take(most);
            return unacked.map(|entry| self.slot(entry.message, &entry.content, None)).collect();
        }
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

    /// What each instance is working on comes before what any has waiting.
    fn in_hand(&self, consumer: &Consumer, most: usize) -> Vec<Held> {
        let each =
            consumer.instances.iter().map(|instance| self.in_hand_of(consumer, instance, most).into_iter());
        let mut each: Vec<_> = each.filter(|held| held.len() > 0).take(most).collect();
        let mut held = Vec::new();
        while held.len() < most && !each.is_empty() {
            each.retain_mut(|own| own.next().map(|next| held.push(next)).is_some());
        }
        held.truncate(most);
        held
    }

    fn in_hand_of(&self, consumer: &Consumer, instance: &ConsumerInstance, most: usize) -> Vec<Held> {
        let current = instance.jobs().front().map(|job| job.delivery.copy);
        let slot = |message, copy, content| {
            let held = self.slot(message, content, instance.work_span().filter(|_| current == Some(copy)));
            let is_done = instance.answers().take(most).any(|answer| answer.job.delivery.copy == copy);
            if is_done { Held { left: 0.0, ..held } } else { held }
        };
        if consumer.spec.ack == AckMode::Auto {
            let jobs = instance.jobs().iter().take(most);
            jobs.map(|job| slot(job.delivery.message, job.delivery.copy, &job.delivery.content)).collect()
        } else {
            // Unlike its jobs, these include the messages that it failed and never answered.
            let unacked = self.simulation.broker().unacked(instance.client);
            unacked.take(most).map(|(_, entry)| slot(entry.message, entry.copy, &entry.content)).collect()
        }
    }

    fn slot(
        &self,
        message: MessageId,
        content: &Rc<Message>,
        running_down: Option<(Micros, Micros)>,
    ) -> Held {
        let left = |(start, end): (Micros, Micros)| {
            (end as f64 - self.now) / end.saturating_sub(start).max(1) as f64
        };
        Held {
            message,
            content: content.clone(),
            colour: self.palette.colour(&content.routing_key),
            dead: !content.deaths.is_empty(),
            left: running_down.map_or(1.0, left).clamp(0.0, 1.0),
        }
    }
}
