//! The requests that a producer waits on, and what it makes of each reply.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::broker::{EventKind, Message, MessageId, ReplyMatch};
use crate::scenario::{Distribution, Property};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::network::InFlight;
use crate::simulation::scheduler::{Task, TaskId};
use crate::time::Micros;

/// A correlation id is an AMQP short string, so it takes only the start of a long name.
const NAME_CHARACTERS: usize = 40;

/// What has become of a producer's requests. Each is answered, timed out, abandoned or still unanswered.
#[derive(Clone, Copy, Debug, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct RequestCounts {
    pub replies: u64,
    pub timeouts: u64,
    /// The instance that waited for it crashed or was stopped.
    pub abandoned: u64,
    pub unanswered: u64,
    /// Replies to its own requests that it no longer waited for.
    pub late_replies: u64,
    /// Replies with a correlation id that the instance never used.
    pub stray_replies: u64,
}

/// The requests of one instance.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Requests {
    /// What its correlation ids start with, which no other instance's do.
    prefix: String,
    /// How many it has made, which is the number of the latest.
    made: u64,
    /// Oldest first.
    waiting: VecDeque<Request>,
    /// Due at the oldest one's deadline, or before.
    timer: Option<TaskId>,
    replies: InFlight<(MessageId, Rc<Message>)>,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Request {
    number: u64,
    message: MessageId,
    content: Rc<Message>,
    sent_at: Micros,
}

impl Requests {
    pub fn has_begun(&self) -> bool {
        self.made > 0
    }

    pub fn correlation_id(&self, number: u64) -> String {
        format!("{}{number}", self.prefix)
    }

    /// The number of the request for which it made up `correlation_id`.
    fn number_in(&self, correlation_id: &str) -> Option<u64> {
        let number = correlation_id.strip_prefix(&self.prefix)?.parse().ok()?;
        (1..=self.made).contains(&number).then_some(number)
    }
}

impl Simulation {
    pub(super) fn number_request(&mut self, id: InstanceId) -> u64 {
        if !self.producers[id].requests.has_begun() {
            self.requesters += 1;
            let name: String =
                self.producers[id.stack()].spec.key.name.chars().take(NAME_CHARACTERS).collect();
            self.producers[id].requests.prefix = format!("{name}-{}.", self.requesters);
        }
        self.producers[id].requests.made += 1;
        self.producers[id].requests.made
    }

    /// The request reaches the broker now, so its wait began half a round trip ago.
    pub(super) fn await_reply(
        &mut self,
        id: InstanceId,
        number: u64,
        message: MessageId,
        content: Rc<Message>,
    ) {
        let sent_at = self.now().saturating_sub(self.producers[id.stack()].spec.round_trip.to_broker());
        self.producers[id].requests.waiting.push_back(Request { number, message, content, sent_at });
        self.producers[id.stack()].requests.unanswered += 1;
        self.guard.in_flight += 1;
        if self.producers[id].requests.timer.is_none() {
            self.plan_timeout(id);
        }
    }

    fn deadline(&self, id: InstanceId) -> Option<Micros> {
        let oldest = self.producers[id].requests.waiting.front()?;
        Some(oldest.sent_at.saturating_add(self.producers[id.stack()].spec.timeout?))
    }

    pub(super) fn plan_timeout(&mut self, id: InstanceId) {
        let at = self.deadline(id).map(|deadline| deadline.max(self.now()));
        self.producers[id].requests.timer = at.map(|at| self.scheduler.schedule(at, Task::Timeout(id)));
    }

    pub(in crate::simulation) fn on_timeout_due(&mut self, id: InstanceId, task_id: TaskId) {
        if self.producers[id].requests.timer == Some(task_id) {
            self.time_out_requests(id);
            self.plan_timeout(id);
        }
    }

    fn time_out_requests(&mut self, id: InstanceId) {
        while self.deadline(id).is_some_and(|deadline| deadline <= self.now()) {
            self.give_up(id, self.producers[id.stack()].spec.timeout);
            self.producers[id.stack()].requests.timeouts += 1;
        }
    }

    /// The instance forgets what it waits for, so any reply that is still on the network is late.
    pub(super) fn abandon_requests(&mut self, id: InstanceId) {
        while self.give_up(id, None) {
            self.producers[id.stack()].requests.abandoned += 1;
        }
        while self.take_reply(id, Micros::MAX) {}
    }

    /// Gives up on the oldest request, if there is one.
    fn give_up(&mut self, id: InstanceId, timeout: Option<Micros>) -> bool {
        let Some(Request { message, content, .. }) = self.stop_waiting(id, 0) else { return false };
        let client = self.producers[id].client;
        self.broker.trace(message, || EventKind::GaveUp { client, content, timeout });
        true
    }

    fn stop_waiting(&mut self, id: InstanceId, place: usize) -> Option<Request> {
        let request = self.producers[id].requests.waiting.remove(place)?;
        self.producers[id.stack()].requests.unanswered -= 1;
        self.guard.in_flight -= 1;
        Some(request)
    }

    /// Puts a reply that the broker has delivered on the network.
    pub(super) fn send_reply(&mut self, id: InstanceId, message: MessageId, content: Rc<Message>) {
        let (now, delay) = (self.now(), self.producers[id.stack()].spec.round_trip.to_client());
        let replies = &mut self.producers[id].requests.replies;
        if replies.is_instant(delay) {
            self.receive_reply(id, message, content);
        } else {
            replies.send((message, content), now.saturating_add(delay), Task::Reply(id), &mut self.scheduler);
            self.guard.in_flight += 1;
        }
    }

    /// Lets the instance have the oldest reply on the network, if that arrives by `time`.
    pub(in crate::simulation) fn take_reply(&mut self, id: InstanceId, time: Micros) -> bool {
        let Some((message, content)) = self.producers[id].requests.replies.take_arrived(time) else {
            return false;
        };
        self.guard.in_flight -= 1;
        self.receive_reply(id, message, content);
        true
    }

    fn receive_reply(&mut self, id: InstanceId, message: MessageId, content: Rc<Message>) {
        // A reply that comes just at the deadline is late, whichever of the two tasks was scheduled first.
        self.time_out_requests(id);
        let matched = content
            .properties()
            .correlation_id
            .as_ref()
            .map_or(ReplyMatch::Stray, |text| self.match_reply(id, text));
        let counts = &mut self.producers[id.stack()].requests;
        *match matched {
            ReplyMatch::Awaited { .. } => &mut counts.replies,
            ReplyMatch::Late => &mut counts.late_replies,
            ReplyMatch::Stray => &mut counts.stray_replies,
        } += 1;
        let client = self.producers[id].client;
        self.broker.trace(message, || EventKind::ReplyReceived { client, content, matched });
    }

    /// Ends the wait for the oldest request with this id.
    fn match_reply(&mut self, id: InstanceId, correlation_id: &String) -> ReplyMatch {
        let (requests, spec) = (&self.producers[id].requests, &self.producers[id.stack()].spec);
        let is_written = |(property, texts): &(Property, Distribution<String>)| {
            *property == Property::CorrelationId && texts.choices.contains(correlation_id)
        };
        let place = match requests.number_in(correlation_id) {
            Some(number) => requests.waiting.binary_search_by_key(&number, |request| request.number).ok(),
            None if spec.messages.properties.iter().any(is_written) => {
                let has_it = |request: &Request| {
                    request.content.properties().correlation_id.as_ref() == Some(correlation_id)
                };
                let place = requests.waiting.iter().position(has_it);
                self.broker.charge(place.unwrap_or(requests.waiting.len()));
                place
            }
            None => return ReplyMatch::Stray,
        };
        place.and_then(|place| self.stop_waiting(id, place)).map_or(ReplyMatch::Late, |request| {
            ReplyMatch::Awaited { request: request.message, waited: self.now() - request.sent_at }
        })
    }
}
