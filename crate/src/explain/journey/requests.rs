//! A request's journey goes on in the messages that come of it: its forwards, retries and resends, and its reply.

use std::rc::Rc;

use super::builder::{Follower, JourneyBuilder, Wait};
use super::step::{End, Journey, Step, StepKind, count_end};
use super::{describe, words};
use crate::broker::EventKind::{Published, Replied, ReplyReceived};
use crate::broker::{ClientId, Event, Message, MessageId, Place, ReplyMatch};
use crate::scenario::units::print_duration;
use crate::simulation::{Actor, Simulation};
use crate::text::Phrase;
use crate::time::{Micros, clock};

/// Past so many, the oldest that is over makes room for the next.
const MOST_FOLLOWED: usize = 12;

impl JourneyBuilder {
    /// Notes what the producer that publishes this message will go on to do about it.
    pub fn note_publisher(&mut self, simulation: &Simulation, client: ClientId, is_resent: bool) {
        self.publisher = Some(client);
        let Some(Actor::Producer(producer)) = simulation.actor(client) else { return };
        let (spec, trip) = (&producer.spec, producer.spec.round_trip);
        self.resend_due =
            spec.resend.map(|resend| self.now + trip.to_client() + resend.delay + trip.to_broker());
        let deadline = spec.timeout.map(|timeout| self.now.saturating_sub(trip.to_broker()) + timeout);
        self.wait = (producer.awaits_replies && !is_resent).then_some(Wait::Open { client, deadline });
    }

    /// Whether more may come of the message though none of its copies is left.
    pub fn is_pending(&self, simulation: &Simulation) -> bool {
        let may_be_resent = self.resend_due.is_some_and(|due| due >= self.now.max(simulation.now()))
            && self.ends.iter().any(|end| end.kind != StepKind::Acked);
        may_be_resent
            || matches!(self.wait, Some(Wait::Open { .. }))
            || self.on_network.is_some()
            || self.followers.iter().any(|follower| !follower.builder.is_over(follower.message, simulation))
    }

    /// Lets the messages that came of a request see an event, and starts to follow any new one.
    pub fn follow_descendants(&mut self, message: MessageId, simulation: &Simulation, event: &Event) {
        let is_family =
            |id: MessageId| id == message || self.followers.iter().any(|follower| follower.message == id);
        let is_request =
            self.published.as_ref().is_some_and(|(content, _)| content.properties().reply_to.is_some());
        let newcomer = match event.kind {
            Replied { reply, .. } if is_family(event.message) => Some(reply),
            Published { parent: Some(parent), .. }
                if is_request && is_family(parent) && !is_family(event.message) =>
            {
                Some(event.message)
            }
            _ => None,
        };
        newcomer.into_iter().for_each(|newcomer| self.add_follower(simulation, newcomer));
        for follower in &mut self.followers {
            follower.builder.request_wait = self.wait;
            follower.builder.read(follower.message, simulation, event);
        }
        if let ReplyReceived { client, matched: ReplyMatch::Awaited { request, waited }, .. } = event.kind
            && request == message
        {
            self.wait = Some(Wait::Answered);
            // The reply is not followed if it came of another request with the same id, or from a real client.
            if !self.followers.iter().any(|follower| follower.message == event.message) {
                let phrase = words::reply_matched(
                    describe::who(simulation, client),
                    message.0,
                    print_duration(waited),
                );
                let step = self.step(
                    StepKind::Answered,
                    Place::Client(client),
                    words::about_reply(event.message.0, phrase),
                );
                self.finish(self.tree.last_where(|_| true), step, None);
                self.replies.push(event.message);
            }
        }
    }

    pub fn forget_finished_jobs(&mut self, simulation: &Simulation) {
        self.auto_acked.retain(|copy| copy.is_held(simulation));
        self.followers.iter_mut().for_each(|follower| follower.builder.forget_finished_jobs(simulation));
    }

    fn add_follower(&mut self, simulation: &Simulation, message: MessageId) {
        if self.followers.len() == MOST_FOLLOWED {
            self.tree.left_out += 1;
            let is_spare = |follower: &Follower| follower.builder.is_over(follower.message, simulation);
            let Some(spare) = self.followers.iter().position(is_spare) else { return };
            self.followers.remove(spare);
        }
        self.followers.push(Follower { message, builder: JourneyBuilder::default() });
    }

    /// A consumer answers this message.
    pub fn reply(&mut self, simulation: &Simulation, client: ClientId, reply: MessageId) {
        let phrase = words::replied(describe::who(simulation, client), reply.0);
        self.add_client_step(client, self.step(StepKind::Republished, Place::Client(client), phrase));
        self.replies.push(reply);
    }

    /// A producer sends this message again.
    pub fn resend(&mut self, simulation: &Simulation, client: ClientId, again: MessageId) {
        let phrase = words::resent(describe::who(simulation, client), again.0);
        self.resend_due = None;
        let turned_down =
            self.tree.last_where(|step| matches!(step.kind, StepKind::Dropped | StepKind::Returned));
        self.finish(
            turned_down.or(self.current.last_step),
            self.step(StepKind::Republished, Place::Client(client), phrase),
            None,
        );
    }

    /// This message, a reply, has reached a producer.
    pub fn receive_reply(
        &mut self,
        simulation: &Simulation,
        client: ClientId,
        content: &Rc<Message>,
        matched: ReplyMatch,
    ) {
        let who = describe::who(simulation, client);
        let (kind, phrase) = match (matched, self.request_wait) {
            (ReplyMatch::Awaited { request, waited }, _) => {
                (StepKind::Answered, words::reply_matched(who, request.0, print_duration(waited)))
            }
            (ReplyMatch::Late, Some(Wait::GaveUp(at))) => {
                (StepKind::Discarded, words::reply_late_by(who, print_duration(self.now - at)))
            }
            (ReplyMatch::Late, Some(Wait::Answered)) => (StepKind::Discarded, words::second_reply(who)),
            (ReplyMatch::Late, _) => (StepKind::Discarded, words::reply_late(who)),
            (ReplyMatch::Stray, _) if content.properties().correlation_id.is_none() => {
                (StepKind::Discarded, words::reply_without_id(who))
            }
            (ReplyMatch::Stray, _) => (StepKind::Discarded, words::reply_stray(who)),
        };
        let parent = self.on_network.take().map(|(_, step)| step).or_else(|| self.tree.last_where(|_| true));
        self.finish(parent, self.step(kind, Place::Client(client), phrase), None);
    }

    /// The producer waits no longer for the reply to this message.
    pub fn give_up(&mut self, simulation: &Simulation, client: ClientId, timeout: Option<Micros>) {
        let (who, state) = (describe::who(simulation, client), self.request_state(simulation));
        let phrase = match timeout {
            Some(timeout) => words::request_timed_out(who, print_duration(timeout), state),
            None => words::request_abandoned(who, state),
        };
        let step = self.step(StepKind::TimedOut, Place::Client(client), phrase);
        count_end(&mut self.ends, &step, None);
        self.wait = Some(Wait::GaveUp(self.now));
        // It goes where the story has got to, so that the steps stay in order of time.
        let latest = match self.followers.last_mut() {
            Some(follower) => &mut follower.builder,
            None => self,
        };
        match latest.copies.front_mut() {
            Some(live) => live.step = latest.tree.add(Some(live.step), None, step),
            None => _ = latest.tree.add(latest.tree.last_where(|_| true), None, step),
        }
    }

    /// Where the request, or what has last come of it, is now.
    fn request_state(&self, simulation: &Simulation) -> Phrase {
        let latest = self.followers.last();
        let builder = latest.map_or(self, |follower| &follower.builder);
        let telling = |end: &&End| match end.kind {
            StepKind::Waiting | StepKind::Unacked => 2,
            StepKind::Acked | StepKind::DeadLettered => 0,
            _ => 1,
        };
        let ends = builder.ends_now(simulation, |_, _| {});
        let Some(end) = ends.iter().max_by_key(telling) else { return words::request_untraced() };
        match latest {
            Some(follower) if builder.request.is_some() => {
                words::about_reply(follower.message.0, end.phrase.clone())
            }
            _ if end.kind == StepKind::Acked => match builder.auto_acked.first() {
                Some(held) => words::not_finished(describe::who(simulation, held.client)),
                None => words::sent_no_reply(end.phrase.clone()),
            },
            _ => end.phrase.clone(),
        }
    }

    /// Adds the steps and ends of the messages that came of a request to its own.
    pub fn join_followers(&self, journey: &mut Journey, simulation: &Simulation) {
        for Follower { message, builder } in &self.followers {
            let Some(Journey { steps, ends, left_out, .. }) = builder.journey(*message, simulation) else {
                continue;
            };
            let first = journey.steps.len();
            let after = |step: &Step| step.after.map(|index| first + index).or(first.checked_sub(1));
            journey.steps.extend(steps.into_iter().map(|step| Step { after: after(&step), ..step }));
            journey.left_out += left_out;
            for mut end in ends {
                if builder.request.is_some() && end.kind != StepKind::Answered {
                    end.phrase = words::about_reply(message.0, end.phrase);
                }
                journey.ends.push(end);
            }
            if builder.request.is_some() && !journey.replies.contains(message) {
                journey.replies.push(*message);
            }
        }
        if let Some(Wait::Open { client, deadline }) = self.wait {
            let who = describe::who(simulation, client);
            let phrase = match deadline {
                Some(deadline) => words::awaits_reply_until(who, clock(deadline)),
                None => words::awaits_reply(who),
            };
            journey.ends.push(End {
                kind: StepKind::Waiting,
                place: Place::Client(client),
                copies: 1,
                at: journey.steps[0].at,
                phrase,
                drop: None,
            });
        }
    }
}
