//! Messages' TTLs, and queues that expire when unused.

use super::QueueType;
use crate::broker::clock::{LAST, Moment, Timer};
use crate::broker::{Broker, DeathReason, QueueId};
use crate::time::{Micros, SECOND};

/// How often a quorum queue looks whether it has expired.
const QUORUM_TICK: Micros = 5 * SECOND;

/// The timers that count. Others in the heap were overtaken, and are ignored when they fire.
#[derive(Clone, Default)]
pub(super) struct Timers {
    pub head: Option<Moment>,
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
    #[inline]
    pub(super) fn drop_expired(&mut self, id: QueueId) {
        self.expire_head(id, false);
        self.watch_head(id);
    }

    /// With `spare_newcomers`, a TTL of zero leaves time to reach a consumer that is waiting.
    #[inline]
    pub(super) fn expire_head(&mut self, id: QueueId, spare_newcomers: bool) {
        while let Some(head) = self.queues[id].ready.head()
            && (head.deadline, head.message) <= self.clock.moment
            && !(spare_newcomers && head.enqueued_at == self.now())
            && let Some(entry) = self.take_ready(id)
        {
            self.dead_letter(entry, DeathReason::Expired);
        }
    }

    #[inline]
    pub(super) fn watch_head(&mut self, id: QueueId) {
        let queue = &mut self.queues[id];
        let Some(due) = queue.ready.head().and_then(|head| Some((head.expires_at()?, head.message))) else {
            return;
        };
        if queue.timers.head.is_none_or(|set| due < set) {
            queue.timers.head = Some(due);
            self.clock.set(due, Timer::MessageExpiry(id));
        }
    }

    pub(in crate::broker) fn on_message_expiry(&mut self, id: QueueId, due: Moment) {
        if self.queues[id].timers.head.take_if(|set| *set == due).is_some() {
            let had_room = self.queues[id].is_well_below_limit();
            self.drop_expired(id);
            self.serve(id, had_room);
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
        if queue.deleted || queue.consumer_count() > 0 {
            return None;
        }
        Some(match queue.kind {
            QueueType::Quorum => deadline.saturating_add(QUORUM_TICK - (deadline - created) % QUORUM_TICK),
            _ => deadline,
        })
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
