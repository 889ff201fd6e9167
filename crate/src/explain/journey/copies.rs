//! The steps of a copy, from when a queue takes it to its end.

use std::rc::Rc;

use super::trail::Trail;
use super::tree::{Round, StepId};
use super::{Leg, Step, StepKind, fate, present, words};
use crate::broker::{
    ClientId, ConsumerId, CopyId, DeathReason, DropReason, ExchangeId, Message, MessageId, Place, QueueId,
};
use crate::explain::shown::{self, quoted};
use crate::simulation::Simulation;
use crate::time::Micros;

/// A copy that is still somewhere.
pub struct Stay {
    pub copy: CopyId,
    pub queue: QueueId,
    pub content: Rc<Message>,
    pub state: State,
    pub since: Micros,
    pub step: StepId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Ready,
    With(ClientId),
    /// Dead, and kept by its queue until it can be handed over.
    Retained,
}

/// A wait in a delayed-message exchange.
pub struct Delay {
    pub exchange: ExchangeId,
    pub since: Micros,
    pub until: Micros,
    pub step: StepId,
}

impl Trail {
    pub fn deliver(
        &mut self,
        simulation: &Simulation,
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        again: bool,
    ) {
        let step =
            self.step(StepKind::Delivered, Place::Client(client), fate::delivered(simulation, client, again));
        let step = Step { leg: Some(Leg::Deliver(queue, client)), ..step };
        self.move_copy(copy, queue, State::With(client), Some(Round::Delivery(copy)), step);
    }

    pub fn requeue(&mut self, simulation: &Simulation, copy: CopyId, queue: QueueId, client: ClientId) {
        let step =
            self.step(StepKind::Requeued, Place::Queue(queue), fate::requeued(simulation, client, queue));
        self.move_copy(copy, queue, State::Ready, None, step);
    }

    pub fn retain(&mut self, simulation: &Simulation, copy: CopyId, queue: QueueId, reason: DeathReason) {
        let death =
            fate::death(simulation, queue, reason, self.stay(copy).ok().map(|index| &self.stays[index]));
        let step = self.step(StepKind::Waiting, Place::Queue(queue), words::retained(death));
        self.move_copy(copy, queue, State::Retained, None, step);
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
        let phrase = words::republished(fate::who(simulation, client), child.0, exchange, key);
        let step = self.step(StepKind::Republished, Place::Client(client), phrase);
        match self.stays.iter_mut().find(|stay| stay.state == State::With(client)) {
            Some(stay) => stay.step = self.tree.add(Some(stay.step), None, step),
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
        self.finish(
            parent,
            self.step(StepKind::Acked, Place::Queue(queue), fate::acked(simulation, client, consumer, queue)),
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
        let (parent, stay) = self.take_copy(copy, queue);
        let death = fate::death(simulation, queue, reason, stay.as_ref());
        let phrase = words::dead_lettered(
            death,
            shown::exchange(simulation.broker(), exchange),
            quoted(&content.routing_key),
        );
        let mut step = self.step(StepKind::DeadLettered, Place::Queue(queue), phrase);
        (step.leg, step.content) = (Some(Leg::DeadLetter(queue, exchange)), Some(content.clone()));
        present::count(&mut self.ends, &step, None);
        self.set_out(parent, Some(Round::Death(queue)), Some(exchange), step);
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
        let (parent, stay) = match (copy, place, reason) {
            (Some(copy), Place::Queue(queue), _) => self.take_copy(copy, queue),
            (None, Place::Queue(queue), _) => (self.walk.arrive(queue, reason == DeadLetterCycle), None),
            (_, Place::Exchange(exchange), ExchangeDeleted | LostOnRestart) => {
                (self.take_delay(exchange), None)
            }
            _ => (self.walk.last_step, None),
        };
        let Some(content) = stay.as_ref().map(|stay| &stay.content).or(self.walk.content.as_ref()) else {
            return;
        };
        let phrase =
            fate::dropped(simulation, place, reason, content, stay.as_ref(), self.routings.refusal());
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

    fn stay(&self, copy: CopyId) -> Result<usize, usize> {
        self.stays.binary_search_by_key(&copy, |stay| stay.copy)
    }

    fn move_copy(&mut self, copy: CopyId, queue: QueueId, state: State, round: Option<Round>, step: Step) {
        let found = self.stay(copy);
        // A stream delivers a new copy of the one that it keeps.
        let Some(earlier) = found.ok().or_else(|| self.stays.iter().position(|stay| stay.queue == queue))
        else {
            return;
        };
        let (step, content) =
            (self.tree.add(Some(self.stays[earlier].step), round, step), self.stays[earlier].content.clone());
        let stay = Stay { copy, queue, content, state, since: self.now, step };
        match found {
            Ok(index) => self.stays[index] = stay,
            Err(index) => self.stays.insert(index, stay),
        }
    }

    /// A copy's latest step, and its stay. A full queue may end a copy that it never took.
    fn take_copy(&mut self, copy: CopyId, queue: QueueId) -> (Option<StepId>, Option<Stay>) {
        let stay = self.stay(copy).ok().and_then(|index| self.stays.remove(index));
        (stay.as_ref().map(|stay| stay.step).or_else(|| self.walk.arrive(queue, false)), stay)
    }
}
