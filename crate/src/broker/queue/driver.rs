//! Gives commands to a queue's state machine and carries out its effects. The timers of all types are here too.

use std::rc::Rc;

use super::dispatch::Machine;
use super::machine::{Context, Effect, Operation, Redelivery};
use super::{Entry, Overflow, Settings};
use crate::broker::clock::{LAST, Moment, Task, Timer};
use crate::broker::{
    Broker, ClientId, DeathReason, DropReason, EventKind, Limit, Message, MessageId, Place, QueueId, Refusal,
};
use crate::time::Micros;

/// The list of effects keeps this capacity between commands, and gives back any more.
const USUAL_EFFECTS: usize = 1024;

/// When the queue's timers are due. The heap cannot remove a timer, so one that fires at another time is ignored.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Timers {
    head: Option<Moment>,
    idle: Option<Micros>,
    last_used: Micros,
    created: Micros,
}

impl Timers {
    pub fn starting_at(now: Micros) -> Self {
        Self { created: now, ..Self::default() }
    }
}

impl Broker {
    /// Runs one command of a queue's machine, and then its effects. No effect runs another command.
    #[inline(never)]
    pub(in crate::broker) fn on_queue<T>(
        &mut self,
        id: QueueId,
        command: impl FnOnce(&mut Machine, &mut Context) -> T,
    ) -> T {
        let room = self.room();
        let queue = &mut self.queues[id];
        let mut context = Context {
            queue: id,
            moment: self.clock.moment,
            epoch: self.epoch,
            rules: self.version.rules(),
            settings: &queue.settings,
            single_active: queue.single_active,
            subscribed: &queue.consumers,
            consumers: &mut self.consumers,
            clients: &mut self.clients,
            room,
            effects: &mut self.effects,
        };
        let machine = &mut queue.machine;
        let result = command(machine, &mut context);
        let ready = machine.ready_count();
        self.ledger.totals.ready = self.ledger.totals.ready + ready - queue.counters.ready;
        queue.counters.ready = ready;
        if !queue.links.is_empty() {
            self.clock.tasks.push_back(Task::FollowDemand(id));
        }
        if !self.effects.is_empty() {
            self.run_effects(id);
        }
        result
    }

    fn run_effects(&mut self, queue: QueueId) {
        while let Some(effect) = self.effects.pop_front() {
            match effect {
                Effect::Deliver { mut entry, consumer, redelivery, stream_offset } => {
                    if stream_offset.is_some() {
                        entry.copy = self.make_copy(Place::Queue(queue));
                    }
                    self.send(consumer, entry, redelivery, stream_offset);
                }
                Effect::Requeued { copy, message, client, consumer } => {
                    self.count_in(queue, |counters| counters.requeued += 1);
                    self.trace(message, || EventKind::Requeued { copy, queue, client, consumer });
                }
                Effect::DelayRetry { copy, message, until } => {
                    self.count_in(queue, |counters| counters.delayed += 1);
                    self.trace(message, || EventKind::RetryDelayed { copy, queue, until });
                }
                Effect::EndRetryDelay => self.count_in(queue, |counters| counters.delayed -= 1),
                Effect::DeadLetter(entry, reason) => self.dead_letter(entry, reason),
                Effect::Drop(entry, reason) => self.drop_copy(&entry, reason),
                Effect::HoldPending => self.count_in(queue, |counters| counters.unacked += 1),
                Effect::DropPending(entry, reason) => {
                    self.count_in(queue, |counters| counters.unacked -= 1);
                    self.drop_copy(&entry, reason);
                }
                Effect::WatchExpiry(due) => {
                    let head = &mut self.queues[queue].timers.head;
                    if head.is_none_or(|set| due < set) {
                        *head = Some(due);
                        self.clock.set(due, Timer::MessageExpiry(queue));
                    }
                }
                Effect::Used => self.touch(queue),
                Effect::Schedule(task) => self.clock.tasks.push_back(task),
                Effect::Charge(effort) => self.charge(effort),
                Effect::OutOfRoom => self.limit_reached = Some(Limit::HeldCopies),
            }
        }
        if self.effects.capacity() > USUAL_EFFECTS {
            self.effects.shrink_to_fit();
        }
    }

    pub(in crate::broker) fn check_operation(
        &self,
        id: QueueId,
        operation: Operation,
    ) -> Result<(), Refusal> {
        self.queues[id].machine.check(operation, &self.queues[id], self.queue_resource(id))
    }

    /// Offers a message to a queue, and tells whether the queue took it. Dead letters have no publisher.
    #[inline]
    pub(in crate::broker) fn enqueue(
        &mut self,
        id: QueueId,
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
    ) -> bool {
        let (generation, origin) = publisher
            .map(|id| {
                let client = &self.clients[id];
                ((id, client.channel.generation), client.counted_as.unwrap_or(id))
            })
            .unzip();
        let (has_room, now, queue) = (self.room() > 0, self.now(), &mut self.queues[id]);
        if queue.deleted || !has_room || !queue.machine.accepts(content, generation, &queue.settings) {
            self.refuse_copy(id, message, content);
            return false;
        }
        queue.inflow.count(content, origin);
        let copy = self.ledger.count_enqueued(&mut queue.counters);
        let entry = Entry::new(copy, message, queue.machine.stored_form(content), id, &queue.settings, now);
        let consumer = queue.machine.attempt_delivery(&mut self.consumers, &self.clients);
        if consumer.is_some() && !queue.links.is_empty() {
            self.clock.tasks.push_back(Task::FollowDemand(id));
        }
        if !Rc::ptr_eq(&entry.content, content) {
            self.charge_memory(&entry.content, Some(&entry.content.headers));
        }
        self.trace(message, || EventKind::Enqueued { copy, queue: id, content: entry.content.clone() });
        match consumer {
            Some(consumer) => {
                self.consumers[consumer].use_credit(&mut self.clients);
                self.send(consumer, entry, Redelivery::default(), None);
            }
            None => self.on_queue(id, |machine, context| machine.enqueue(entry, context)),
        }
        let queue = &mut self.queues[id];
        if queue.counters.held() > queue.peak.0 {
            queue.peak = (queue.counters.held(), now);
        }
        true
    }

    #[inline(never)]
    fn refuse_copy(&mut self, id: QueueId, message: MessageId, content: &Rc<Message>) {
        let reason = if self.queues[id].deleted {
            DropReason::QueueDeleted
        } else if !self.has_room() {
            DropReason::Limit
        } else if let Settings {
            overflow: Overflow::RejectPublishDlx, dead_letter_exchange: Some(_), ..
        } = self.queues[id].settings
        {
            let copy = self.make_copy(Place::Queue(id));
            let entry = Entry::new(copy, message, content.clone(), id, &self.queues[id].settings, self.now());
            return self.dead_letter(entry, DeathReason::MaxLength);
        } else {
            DropReason::QueueFull
        };
        self.drop_message(message, content, Place::Queue(id), reason);
    }

    #[inline]
    pub(in crate::broker) fn accepts(
        &mut self,
        id: QueueId,
        content: &Message,
        publisher: Option<ClientId>,
    ) -> bool {
        let publisher = publisher.map(|client| (client, self.clients[client].channel.generation));
        let queue = &mut self.queues[id];
        queue.machine.accepts(content, publisher, &queue.settings)
    }

    /// Puts a queue's arguments and policies into effect.
    pub(in crate::broker) fn refresh_settings(&mut self, id: QueueId) {
        let queue = &mut self.queues[id];
        let new = Settings::of(queue);
        let old = std::mem::replace(&mut queue.settings, new);
        (queue.last_death, queue.timers.head) = (None, None);
        self.on_queue(id, |machine, context| machine.reconfigure(&old, context));
        if self.queues[id].settings.consumer_timeout != old.consumer_timeout {
            self.on_timeout_changed(id);
        }
        self.touch(id);
    }

    pub(in crate::broker) fn on_message_expiry(&mut self, id: QueueId, due: Moment) {
        if self.queues[id].timers.head.take_if(|set| *set == due).is_some() {
            self.on_queue(id, |machine, context| machine.expire(context));
        }
    }

    /// Notes a use, which puts off `x-expires`.
    pub(in crate::broker) fn touch(&mut self, id: QueueId) {
        self.queues[id].timers.last_used = self.now();
        self.watch_idleness(id);
    }

    fn idle_deadline(&self, id: QueueId) -> Option<Micros> {
        let queue = &self.queues[id];
        let Timers { last_used, created, .. } = queue.timers;
        let deadline = last_used.saturating_add(queue.settings.expires?);
        let until_tick =
            queue.capabilities().expiry_tick.map_or(0, |tick| tick - (deadline - created) % tick);
        (!queue.deleted && queue.consumer_count() == 0).then(|| deadline.saturating_add(until_tick))
    }

    fn watch_idleness(&mut self, id: QueueId) {
        let Some(deadline) = self.idle_deadline(id) else { return };
        let idle = &mut self.queues[id].timers.idle;
        if idle.is_none_or(|set| deadline < set) {
            *idle = Some(deadline);
            self.clock.set((deadline, LAST), Timer::QueueExpiry(id));
        }
    }

    pub(in crate::broker) fn on_queue_expiry(&mut self, id: QueueId, due: Micros) {
        if self.queues[id].timers.idle.take_if(|set| *set == due).is_none() {
            return;
        }
        match self.idle_deadline(id) {
            Some(deadline) if deadline <= due => {
                self.queues[id].expired = true;
                self.remove_queue(id);
            }
            _ => self.watch_idleness(id),
        }
    }
}
