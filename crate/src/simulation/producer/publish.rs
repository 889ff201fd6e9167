//! A producer's message on its way to the broker, and the receipt on its way back.

use super::Producer;
use super::resend::Attempt;
use crate::broker::{ClientId, Receipt, Refusal};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::scheduler::{Scheduler, Task};
use crate::time::Micros;

impl Producer {
    /// Returns how many more receipts are now on the network.
    #[inline(always)]
    pub(super) fn send_receipt(
        &mut self,
        id: InstanceId,
        receipt: Receipt,
        now: Micros,
        scheduler: &mut Scheduler,
    ) -> u64 {
        let (receipts, delay) =
            (&mut self.instances.instance_mut(id).receipts, self.spec.round_trip.to_client());
        if receipts.is_instant(delay) {
            self.receive_receipt(receipt);
            return 0;
        }
        receipts.send(receipt, now.saturating_add(delay), Task::Receipt(id), scheduler);
        1
    }

    #[inline]
    fn receive_receipt(&mut self, receipt: Receipt) {
        match (self.spec.confirms, receipt.confirmed) {
            (true, true) => self.confirmed += 1,
            (true, false) => self.nacked += 1,
            (false, true) => {}
            (false, false) => self.missed_nacks += 1,
        }
        self.returned += u64::from(receipt.returned);
    }
}

impl Simulation {
    /// Puts an instance's next message on the network.
    #[inline(always)]
    pub(super) fn send(&mut self, id: InstanceId) {
        let (now, Producer { spec, instances, .. }) = (self.now(), &mut self.producers[id.stack()]);
        let (instance, delay) = (instances.instance_mut(id), spec.round_trip.to_broker());
        let (client, turn) = (instance.client, instance.sent);
        instance.sent += 1;
        if instance.outgoing.is_instant(delay) {
            self.publish(id, client, turn);
        } else {
            instance.outgoing.send(turn, now.saturating_add(delay), Task::Publish(id), &mut self.scheduler);
            self.guard.in_flight += 1;
        }
    }

    /// Lets the broker have the oldest message on the network, if that arrives by `time`.
    #[inline(never)]
    pub(in crate::simulation) fn take_publish(&mut self, id: InstanceId, time: Micros) -> bool {
        let Some(turn) = self.producers[id].outgoing.take_arrived(time) else { return false };
        self.guard.in_flight -= 1;
        self.publish(id, self.producers[id].client, turn);
        true
    }

    /// The message is built only as it reaches the broker, so it follows a rename that was made on the way.
    #[inline(always)]
    fn publish(&mut self, id: InstanceId, client: ClientId, turn: u64) {
        let producer = &mut self.producers[id.stack()];
        let choices = producer.message_cache.choose(turn, &mut producer.rng);
        let exchanges = producer.spec.exchanges.len();
        if !self.ensure_logged_in(id, client) {
            return;
        }
        self.producers[id.stack()].refusal = None;
        for exchange in 0..exchanges {
            if self.stop_reason().is_some() {
                break;
            }
            let producer = &mut self.producers[id.stack()];
            if producer.spec.resend.is_some() || producer.spec.messages.reply_to.is_some() {
                let edition = producer.edition;
                self.attempt(
                    id,
                    Attempt { turn, exchange, choices, edition, resends: 0, previous: None, request: None },
                );
                continue;
            }
            producer.published += 1;
            let message = producer.message_cache.message(exchange, &choices, &mut self.broker);
            match self.guard.publish_cached(&mut self.broker, client, message) {
                Ok(receipt) => {
                    self.guard.in_flight +=
                        producer.send_receipt(id, receipt, self.broker.now(), &mut self.scheduler)
                }
                Err(refusal) => self.note_refused_publish(id, refusal),
            }
        }
    }

    /// Lets the instance have the oldest receipt on the network, if that arrives by `time`.
    #[inline]
    pub(in crate::simulation) fn take_receipt(&mut self, id: InstanceId, time: Micros) -> bool {
        let Some(receipt) = self.producers[id].receipts.take_arrived(time) else { return false };
        self.guard.in_flight -= 1;
        self.producers[id.stack()].receive_receipt(receipt);
        true
    }

    /// Connects the instance unless it is connected, and tells whether it now is.
    #[inline]
    pub(super) fn ensure_logged_in(&mut self, id: InstanceId, client: ClientId) -> bool {
        self.broker.client(client).connected || self.log_producer_in(id)
    }

    #[cold]
    fn log_producer_in(&mut self, id: InstanceId) -> bool {
        let spec = self.producers[id.stack()].spec.clone();
        let login = self.log_in(self.producers[id].client, &spec.key.vhost, spec.user.as_deref());
        login.map_err(|refusal| self.note_refused_publish(id, refusal)).is_ok()
    }

    #[cold]
    pub(super) fn note_refused_publish(&mut self, id: InstanceId, refusal: Refusal) {
        self.stop_if_limit(&refusal);
        let producer = &mut self.producers[id.stack()];
        producer.refused += 1;
        producer.refusal = Some(refusal);
    }
}
