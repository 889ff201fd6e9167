//! The steps of a copy, from when a queue takes it to its end.

use std::rc::Rc;

use super::builder::JourneyBuilder;
use super::state::{AutoAcked, CopyState, LiveCopy};
use super::step::{Leg, Step, StepKind, count_end};
use super::tree::{Round, StepId};
use super::{describe, words};
use crate::broker::{
    ClientId, ConsumerId, CopyId, DeathReason, DropReason, ExchangeId, Message, MessageId, Place, QueueId,
};
use crate::explain::shown::{self, quoted};
use crate::scenario::units::print_duration;
use crate::simulation::{Actor, Simulation};
use crate::time::Micros;

impl JourneyBuilder {
    pub fn deliver(
        &mut self,
        simulation: &Simulation,
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        again: bool,
        acquired_count: u32,
    ) {
        let step = self.step(
            StepKind::Delivered,
            Place::Client(client),
            describe::delivered(simulation, client, again, acquired_count),
        );
        let step = Step { leg: Some(Leg::Deliver(queue, client)), ..step };
        self.move_copy(copy, queue, CopyState::Unacked(client), Some(Round::Delivery(copy)), step);
    }

    pub fn requeue(&mut self, simulation: &Simulation, copy: CopyId, queue: QueueId, client: ClientId) {
        // The step for a timeout has said it all.
        if let Some(live) =
            self.copies.iter_mut().find(|live| live.copy == copy && live.state == CopyState::TimedOut)
        {
            live.state = CopyState::Ready;
            return;
        }
        let step =
            self.step(StepKind::Requeued, Place::Queue(queue), describe::requeued(simulation, client, queue));
        self.move_copy(copy, queue, CopyState::Ready, None, step);
    }

    pub fn time_out(
        &mut self,
        simulation: &Simulation,
        (copy, queue): (CopyId, QueueId),
        client: ClientId,
        timeout: Micros,
        closes_channel: bool,
    ) {
        let (who, name) = (describe::who(simulation, client), shown::queue(simulation.broker(), queue));
        let say = if closes_channel { words::timed_out_channel } else { words::timed_out_consumer };
        let step =
            self.step(StepKind::Requeued, Place::Queue(queue), say(who, print_duration(timeout), name));
        self.move_copy(copy, queue, CopyState::TimedOut, None, step);
    }

    pub fn delay_retry(&mut self, simulation: &Simulation, copy: CopyId, queue: QueueId, until: Micros) {
        let phrase =
            words::retry_delayed(shown::queue(simulation.broker(), queue), print_duration(until - self.now));
        let step = self.step(StepKind::Waiting, Place::Queue(queue), phrase);
        self.move_copy(copy, queue, CopyState::RetryDelayed(until), None, step);
    }

    pub fn hold_dead_letter(
        &mut self,
        simulation: &Simulation,
        copy: CopyId,
        queue: QueueId,
        reason: DeathReason,
    ) {
        let live = self.copy_index(copy).ok().map(|index| &self.copies[index]);
        // Each failed attempt to hand it over is an event, but it died only once.
        if live.is_none_or(|live| live.state != CopyState::PendingDeadLetter) {
            let death = describe::death(simulation, queue, reason, live);
            let step = self.step(StepKind::Waiting, Place::Queue(queue), words::retained(death));
            self.move_copy(copy, queue, CopyState::PendingDeadLetter, None, step);
        }
    }

    /// A consumer has published `child` while handling this message.
    pub fn republish(
        &mut self,
        simulation: &Simulation,
        client: ClientId,
        child: MessageId,
        content: &Message,
    ) {
        let (exchange, key) = (shown::exchange_named(&content.exchange), quoted(&content.routing_key));
        let phrase = words::republished(describe::who(simulation, client), child.0, exchange, key);
        self.add_client_step(client, self.step(StepKind::Republished, Place::Client(client), phrase));
    }

    /// Adds something that a consumer does while it handles this message.
    pub fn add_client_step(&mut self, client: ClientId, step: Step) {
        match self.copies.iter_mut().find(|live| live.state == CopyState::Unacked(client)) {
            Some(live) => live.step = self.tree.add(Some(live.step), None, step),
            None => {
                _ = self.tree.add(
                    self.tree.last_where(|step| step.place == Place::Client(client)),
                    None,
                    step,
                )
            }
        }
    }

    pub fn ack(
        &mut self,
        simulation: &Simulation,
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        consumer: Option<ConsumerId>,
    ) {
        let (parent, _) = self.take_copy(copy, queue);
        // What becomes of a reply is told when its producer has it.
        if let Some(Actor::Producer(_)) = simulation.actor(client) {
            self.on_network = parent.map(|step| (client, step));
            return;
        }
        let phrase = describe::acked(simulation, client, consumer, queue);
        let step = self.finish(parent, self.step(StepKind::Acked, Place::Queue(queue), phrase), None);
        let is_automatic = consumer.is_some_and(|id| simulation.broker().consumer(id).auto_ack);
        if is_automatic
            && let Some((_, instance)) = simulation.consumer_instance(client)
            && let Some(later) = instance.jobs().iter().rev().position(|job| job.delivery.copy == copy)
        {
            self.auto_acked.push(AutoAcked {
                copy,
                client,
                ordinal: instance.received - 1 - later as u64,
                step,
            });
        }
    }

    /// The copy had ended as acked, and now ends as lost instead.
    pub fn lose(&mut self, simulation: &Simulation, copy: CopyId, queue: QueueId, client: ClientId) {
        let place = Place::Queue(queue);
        self.ends.retain_mut(|end| {
            end.copies -= u64::from((end.kind, end.place) == (StepKind::Acked, place));
            end.copies > 0
        });
        let acked = self.auto_acked.iter().find(|held| held.copy == copy).map(|held| held.step);
        let parent = acked
            .or_else(|| self.tree.last_where(|step| (step.kind, step.place) == (StepKind::Acked, place)));
        self.finish(
            parent,
            self.step(StepKind::Lost, place, describe::lost(simulation, client, queue)),
            None,
        );
    }

    pub fn dead_letter(
        &mut self,
        simulation: &Simulation,
        (copy, queue): (CopyId, QueueId),
        reason: DeathReason,
        exchange: ExchangeId,
        content: &Rc<Message>,
    ) {
        let (parent, live) = self.take_copy(copy, queue);
        let death = describe::death(simulation, queue, reason, live.as_ref());
        let phrase = words::dead_lettered(
            death,
            shown::exchange(simulation.broker(), exchange),
            quoted(&content.routing_key),
        );
        let mut step = self.step(StepKind::DeadLettered, Place::Queue(queue), phrase);
        (step.leg, step.content) = (Some(Leg::DeadLetter(queue, exchange)), Some(content.clone()));
        count_end(&mut self.ends, &step, None);
        self.start_routing(parent, Some(Round::Death(queue)), Some(exchange), step);
        self.routings.note(simulation, exchange, content, Place::Queue(queue));
    }

    pub fn drop_copy(
        &mut self,
        simulation: &Simulation,
        copy: Option<CopyId>,
        place: Place,
        reason: DropReason,
    ) {
        use DropReason::{DeadLetterCycle, ExchangeDeleted, LostOnRestart, MissingDeadLetterExchange};
        let (parent, live) = match (copy, place, reason) {
            (Some(copy), Place::Queue(queue), _) => self.take_copy(copy, queue),
            (None, Place::Queue(queue), _) => (self.current.arrive(queue, reason == DeadLetterCycle), None),
            (_, Place::Exchange(exchange), ExchangeDeleted | LostOnRestart) => {
                (self.take_delay(exchange), None)
            }
            _ => (self.current.last_step, None),
        };
        let Some(content) = live.as_ref().map(|live| &live.content).or(self.current.content.as_ref()) else {
            return;
        };
        // A dead letter or a copy that a link passes on is not its first publisher's to hear of.
        let publisher = self
            .publisher
            .filter(|_| self.published.as_ref().is_some_and(|(first, _)| Rc::ptr_eq(first, content)));
        let phrase = match (reason, place, publisher.and_then(|client| simulation.actor(client))) {
            (DropReason::QueueFull, Place::Queue(queue), Some(Actor::Producer(producer))) => {
                describe::nacked(simulation, queue, producer)
            }
            _ => {
                describe::dropped(simulation, place, reason, content, live.as_ref(), self.routings.refusal())
            }
        };
        if let (Place::Queue(queue), MissingDeadLetterExchange) = (place, reason) {
            self.routings.note_lost_dead_letter(simulation, queue, content);
        }
        self.finish(parent, self.step(StepKind::Dropped, place, phrase), Some(reason));
    }

    pub fn take_delay(&mut self, exchange: ExchangeId) -> Option<StepId> {
        let held = self.delays.iter().enumerate().filter(|(_, delay)| delay.exchange == exchange);
        let (soonest, _) = held.min_by_key(|(_, delay)| delay.until)?;
        self.delays.remove(soonest).map(|delay| delay.step)
    }

    fn copy_index(&self, copy: CopyId) -> Result<usize, usize> {
        self.copies.binary_search_by_key(&copy, |live| live.copy)
    }

    fn move_copy(
        &mut self,
        copy: CopyId,
        queue: QueueId,
        state: CopyState,
        round: Option<Round>,
        step: Step,
    ) {
        let found = self.copy_index(copy);
        // A stream delivers a new copy of the one that it keeps.
        let Some(earlier) = found.ok().or_else(|| self.copies.iter().position(|live| live.queue == queue))
        else {
            return;
        };
        let (step, content) = (
            self.tree.add(Some(self.copies[earlier].step), round, step),
            self.copies[earlier].content.clone(),
        );
        let live = LiveCopy { copy, queue, content, state, since: self.now, step };
        match found {
            Ok(index) => self.copies[index] = live,
            Err(index) => self.copies.insert(index, live),
        }
    }

    /// Removes a copy, and gives its latest step too. A full queue may end a copy that it never took.
    fn take_copy(&mut self, copy: CopyId, queue: QueueId) -> (Option<StepId>, Option<LiveCopy>) {
        let live = self.copy_index(copy).ok().and_then(|index| self.copies.remove(index));
        (live.as_ref().map(|live| live.step).or_else(|| self.current.arrive(queue, false)), live)
    }
}
