//! Turns one message's events into steps and ends, as they come.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::copies::{Delay, State, Stay};
use super::hops::Walk;
use super::routings::Routings;
use super::tree::{StepId, Tree};
use super::{End, Step, StepKind, present};
use crate::broker::{DropReason, Event, EventKind, Message, MessageId, Place, QueueId};
use crate::simulation::Simulation;
use crate::text::Phrase;
use crate::time::Micros;

const MOST_CHILDREN: usize = 20;

#[derive(Default)]
pub struct Trail {
    /// As published, and its parent.
    pub published: Option<(Rc<Message>, Option<MessageId>)>,
    pub children: Vec<MessageId>,
    pub tree: Tree,
    /// In order of copy.
    pub stays: VecDeque<Stay>,
    pub delays: VecDeque<Delay>,
    /// In order of place. Deaths count too, though the message goes on.
    pub ends: Vec<End>,
    pub routings: Routings,
    /// By queue: whether any routing has led there.
    pub queues: FxHashSet<QueueId>,
    pub walk: Walk,
    /// How far the message has been followed.
    pub now: Micros,
}

impl Trail {
    pub fn is_over(&self) -> bool {
        self.published.is_some() && self.stays.is_empty() && self.delays.is_empty()
    }

    /// Takes the events of one step of the run, which `simulation` has just made.
    pub fn observe(&mut self, message: MessageId, simulation: &Simulation, events: &[Event]) {
        for event in events {
            self.now = event.at;
            match event.kind {
                _ if event.message == message => self.follow(simulation, &event.kind),
                EventKind::Published { client, ref content, parent, .. } if parent == Some(message) => {
                    self.republish(simulation, client, event.message, content);
                    self.children.extend((self.children.len() < MOST_CHILDREN).then_some(event.message));
                }
                _ => {}
            }
        }
    }

    fn follow(&mut self, simulation: &Simulation, event: &EventKind) {
        match *event {
            EventKind::Published { client, exchange, ref content, parent } => {
                self.published = Some((content.clone(), parent));
                self.publish(simulation, client, exchange, content);
            }
            EventKind::Routed(hop) => self.hop(simulation.broker(), hop),
            EventKind::DeadEnd { exchange } => self.dead_end(simulation.broker(), exchange),
            EventKind::Returned { exchange, .. } => self.give_back(simulation.broker(), exchange),
            EventKind::Delayed { exchange, until } => {
                let step = self.walk.step_at(exchange);
                self.delays.extend(step.map(|step| Delay { exchange, since: self.now, until, step }));
            }
            EventKind::Released { exchange, ref content } => self.release(simulation, exchange, content),
            EventKind::Forwarded { ref link, from, to, ref content } => {
                self.cross(simulation, link, from, to, content)
            }
            EventKind::Enqueued { copy, queue, ref content } => {
                let (step, since, content) = (self.walk.arrive(queue, false), self.now, content.clone());
                self.stays.extend(step.map(|step| Stay {
                    copy,
                    queue,
                    content,
                    state: State::Ready,
                    since,
                    step,
                }));
            }
            EventKind::Delivered { copy, queue, client, redelivered, .. } => {
                self.deliver(simulation, copy, queue, client, redelivered)
            }
            EventKind::Requeued { copy, queue, client, .. } => self.requeue(simulation, copy, queue, client),
            EventKind::DeadLetterPending { copy, queue, reason } => {
                self.retain(simulation, copy, queue, reason)
            }
            EventKind::Acked { copy, queue, client, consumer } => {
                self.ack(simulation, copy, queue, client, consumer)
            }
            EventKind::DeadLettered { copy, queue, reason, exchange, ref content } => {
                self.dead_letter(simulation, (copy, queue), reason, exchange, content)
            }
            EventKind::Dropped { copy, place, reason } => self.drop_copy(simulation, copy, place, reason),
        }
    }

    pub fn step(&self, kind: StepKind, place: Place, phrase: Phrase) -> Step {
        Step::new(self.now, kind, place, phrase)
    }

    /// Adds a step after which a copy is no more.
    pub fn finish(&mut self, parent: Option<StepId>, step: Step, drop: Option<DropReason>) {
        present::count(&mut self.ends, &step, drop);
        self.tree.add(parent, None, step);
    }
}
