//! Hands each of a message's events to the builder.

use super::builder::JourneyBuilder;
use super::state::{CopyState, Delay, LiveCopy};
use crate::broker::{Event, EventKind, MessageId};
use crate::simulation::{Actor, Simulation};

const MOST_CHILDREN: usize = 20;

impl JourneyBuilder {
    /// Takes the events of one step of the run, which `simulation` has just made.
    pub fn observe(&mut self, message: MessageId, simulation: &Simulation, events: &[Event]) {
        for event in events {
            self.read(message, simulation, event);
            self.follow_descendants(message, simulation, event);
        }
        self.forget_finished_jobs(simulation);
    }

    pub fn read(&mut self, message: MessageId, simulation: &Simulation, event: &Event) {
        self.now = event.at;
        match event.kind {
            _ if event.message == message => self.follow(message, simulation, &event.kind),
            EventKind::Replied { reply, .. } if reply == message => self.request = Some(event.message),
            EventKind::Published { client, ref content, parent, .. }
                if parent == Some(message) && self.replies.last() != Some(&event.message) =>
            {
                match simulation.actor(client) {
                    Some(Actor::Producer(_)) => self.resend(simulation, client, event.message),
                    _ => self.republish(simulation, client, event.message, content),
                }
                self.children.extend((self.children.len() < MOST_CHILDREN).then_some(event.message));
            }
            _ => {}
        }
    }

    fn follow(&mut self, message: MessageId, simulation: &Simulation, event: &EventKind) {
        match *event {
            EventKind::Published { client, exchange, ref content, parent } => {
                self.published = Some((content.clone(), parent));
                self.note_publisher(simulation, client, parent.is_some());
                self.publish(simulation, message, client, exchange, content);
            }
            EventKind::Replied { client, reply } => {
                self.replies.truncate(MOST_CHILDREN - 1);
                self.reply(simulation, client, reply)
            }
            EventKind::ReplyReceived { client, ref content, matched } => {
                self.receive_reply(simulation, client, content, matched)
            }
            EventKind::GaveUp { client, timeout, .. } => self.give_up(simulation, client, timeout),
            EventKind::Routed(hop) => self.hop(simulation.broker(), hop),
            EventKind::DeadEnd { exchange } => self.dead_end(simulation.broker(), exchange),
            EventKind::Returned { exchange, .. } => self.return_to_publisher(simulation.broker(), exchange),
            EventKind::Delayed { exchange, until } => {
                let step = self.current.step_at(exchange);
                self.delays.extend(step.map(|step| Delay { exchange, since: self.now, until, step }));
            }
            EventKind::Released { exchange, ref content } => self.release(simulation, exchange, content),
            EventKind::Forwarded { ref link, from, to, ref content } => {
                self.cross_link(simulation, link, from, to, content)
            }
            EventKind::Enqueued { copy, queue, ref content } => {
                let (step, since, content) = (self.current.arrive(queue, false), self.now, content.clone());
                self.copies.extend(step.map(|step| LiveCopy {
                    copy,
                    queue,
                    content,
                    state: CopyState::Ready,
                    since,
                    step,
                }));
            }
            EventKind::Delivered { copy, queue, client, redelivered, acquired_count, .. } => {
                self.deliver(simulation, copy, queue, client, redelivered, acquired_count)
            }
            EventKind::Requeued { copy, queue, client, .. } => self.requeue(simulation, copy, queue, client),
            EventKind::DeadLetterPending { copy, queue, reason } => {
                self.hold_dead_letter(simulation, copy, queue, reason)
            }
            EventKind::Acked { copy, queue, client, consumer } => {
                self.ack(simulation, copy, queue, client, consumer)
            }
            EventKind::Lost { copy, queue, client } => self.lose(simulation, copy, queue, client),
            EventKind::DeadLettered { copy, queue, reason, exchange, ref content } => {
                self.dead_letter(simulation, (copy, queue), reason, exchange, content)
            }
            EventKind::TimedOut { copy, queue, client, timeout, closes_channel, .. } => {
                self.time_out(simulation, (copy, queue), client, timeout, closes_channel)
            }
            EventKind::RetryDelayed { copy, queue, until } => {
                self.delay_retry(simulation, copy, queue, until)
            }
            EventKind::Replayed { exchange, ref content } => self.replay(simulation, exchange, content),
            EventKind::Dropped { copy, place, reason } => self.drop_copy(simulation, copy, place, reason),
        }
    }
}
