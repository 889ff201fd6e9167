//! The latest messages, each with its state.

use std::collections::VecDeque;
use std::rc::Rc;

use super::journey::StepKind;
use super::words;
use crate::broker::{DeathReason, Destination, DropReason, Event, EventKind, Message, MessageId, ReplyMatch};
use crate::scenario::{NodeKey, NodeKind};
use crate::simulation::{EventReader, History, RequestCounts, Simulation, words::drop_reason};
use crate::text::Phrase;
use crate::time::Micros;

/// With more new messages than this, starting again from a checkpoint is quicker than catching up.
const MOST_BEHIND: u64 = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub struct RecentMessage {
    pub message: MessageId,
    pub at: Micros,
    pub content: Rc<Message>,
    /// Why a copy of it was first dropped.
    pub drop: Option<DropReason>,
    is_lost: bool,
    is_returned: bool,
    is_timed_out: bool,
    is_discarded: bool,
    is_acked: bool,
}

impl RecentMessage {
    /// The worst that has happened to a copy, or else whether one has been acked.
    pub fn state(&self) -> (StepKind, Phrase) {
        match self.drop {
            Some(reason) => (StepKind::Dropped, drop_reason(reason)),
            None if self.is_lost => (StepKind::Lost, words::listed_lost()),
            None if self.is_returned => (StepKind::Returned, words::listed_returned()),
            None if self.is_timed_out => (StepKind::TimedOut, words::listed_timed_out()),
            None if self.is_discarded => (StepKind::Discarded, words::listed_discarded()),
            None if self.is_acked => (StepKind::Acked, words::listed_acked()),
            None => (StepKind::Waiting, words::listed_waiting()),
        }
    }
}

pub struct RecentMessages {
    reader: EventReader,
    size: usize,
    /// Oldest first.
    pub messages: VecDeque<RecentMessage>,
}

impl RecentMessages {
    pub fn new(history: &History, size: usize) -> Self {
        let first = MessageId(published(history).saturating_sub(size as u64));
        let mut recent = Self { reader: history.read_events_of(first), size, messages: VecDeque::new() };
        recent.catch_up(history);
        recent
    }

    pub fn update(&mut self, history: &History) {
        let behind = published(history).saturating_sub(self.reader.simulation().broker().next_message_id().0);
        if behind <= MOST_BEHIND && self.reader.can_reach(history, history.present().point()) {
            self.catch_up(history);
        } else {
            *self = Self::new(history, self.size);
        }
    }

    fn catch_up(&mut self, history: &History) {
        let Self { reader, size, messages } = self;
        reader.run(history.present().point(), |_, events| {
            events.iter().for_each(|event| note(messages, event));
            messages.drain(..messages.len().saturating_sub(*size));
            true
        });
    }
}

/// The message that `node` last dropped or lost, or that a producer last had returned, refused or left unanswered.
pub fn latest_loss(history: &History, node: &NodeKey) -> Option<MessageId> {
    let losses = |simulation: &Simulation| match simulation.find(node) {
        Some(Destination::Exchange(id)) => simulation.broker().exchange(id).counters.dropped(),
        Some(Destination::Queue(id)) => simulation.broker().queue(id).counters.dropped(),
        None if simulation.external_client(node).is_some() => simulation
            .external_client(node)
            .map_or(0, |client| client.publishing.returned + client.publishing.refused),
        None if node.kind == NodeKind::Consumer => {
            simulation.consumer(node).map_or(0, |consumer| consumer.lost + consumer.returned)
        }
        None => simulation.producer(node).map_or(0, |producer| {
            let RequestCounts { timeouts, late_replies, stray_replies, .. } = producer.requests;
            producer.returned
                + producer.refused
                + producer.nacked
                + producer.missed_nacks
                + timeouts
                + late_replies
                + stray_replies
        }),
    };
    let now = history.simulation();
    let (count, is_producer) =
        (Some(losses(now)).filter(|count| *count > 0)?, node.kind == NodeKind::Producer);
    let is_wanted = |event: &Event| match event.kind {
        EventKind::Dropped {
            reason: DropReason::MissingExchange | DropReason::RefusedPublish | DropReason::QueueFull,
            ..
        }
        | EventKind::DeadLettered { reason: DeathReason::MaxLength, .. }
            if is_producer =>
        {
            true
        }
        EventKind::Dropped { place, .. } => now.node_at(place).as_ref() == Some(node),
        EventKind::Lost { client, .. }
        | EventKind::Returned { client, .. }
        | EventKind::GaveUp { client, timeout: Some(_), .. }
        | EventKind::ReplyReceived { client, matched: ReplyMatch::Late | ReplyMatch::Stray, .. } => {
            now.actor(client).is_some_and(|actor| actor.key() == node)
        }
        _ => false,
    };
    let event =
        history.find_event(history.present().point(), |simulation| losses(simulation) >= count, is_wanted);
    event.map(|event| event.message)
}

fn published(history: &History) -> u64 {
    history.simulation().broker().next_message_id().0
}

fn note(messages: &mut VecDeque<RecentMessage>, &Event { at, message, ref kind }: &Event) {
    if let EventKind::Published { content, .. } = kind {
        return messages.push_back(RecentMessage {
            message,
            at,
            content: content.clone(),
            drop: None,
            is_lost: false,
            is_returned: false,
            is_timed_out: false,
            is_discarded: false,
            is_acked: false,
        });
    }
    let Ok(index) = messages.binary_search_by_key(&message, |listed| listed.message) else { return };
    let listed = &mut messages[index];
    match *kind {
        EventKind::Dropped { reason, .. } => listed.drop = listed.drop.or(Some(reason)),
        EventKind::Lost { .. } => listed.is_lost = true,
        EventKind::Returned { .. } => listed.is_returned = true,
        EventKind::GaveUp { timeout, .. } => listed.is_timed_out = timeout.is_some(),
        EventKind::ReplyReceived { matched: ReplyMatch::Late | ReplyMatch::Stray, .. } => {
            listed.is_discarded = true
        }
        EventKind::Acked { .. } => listed.is_acked = true,
        _ => {}
    }
}
