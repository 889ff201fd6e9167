//! A producer's message on its way to the broker, and the receipt on its way back.

use super::resend::Attempt;
use crate::broker::{Receipt, Refusal};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::scheduler::Task;
use crate::time::Micros;

impl Simulation {
    /// Puts an instance's next message on the network.
    #[inline]
    pub(super) fn send(&mut self, id: InstanceId) {
        let (now, delay) = (self.now(), self.producers[id.stack()].spec.round_trip.to_broker());
        let instance = &mut self.producers[id];
        let turn = instance.sent;
        instance.sent += 1;
        if instance.outgoing.is_instant(delay) {
            self.publish(id, turn);
        } else {
            instance.outgoing.send(turn, now.saturating_add(delay), Task::Publish(id), &mut self.scheduler);
            self.guard.in_flight += 1;
        }
    }

    /// Lets the broker have the oldest message on the network, if that arrives by `time`.
    #[inline]
    pub(in crate::simulation) fn take_publish(&mut self, id: InstanceId, time: Micros) -> bool {
        let Some(turn) = self.producers[id].outgoing.take_arrived(time) else { return false };
        self.guard.in_flight -= 1;
        self.publish(id, turn);
        true
    }

    /// The message is built only as it reaches the broker, so it follows a rename that was made on the way.
    #[inline]
    fn publish(&mut self, id: InstanceId, turn: u64) {
        let client = self.producers[id].client;
        let producer = &mut self.producers[id.stack()];
        let choices = producer.message_cache.choose(turn, &mut producer.rng);
        let exchanges = producer.spec.exchanges.len();
        let is_plain = producer.spec.resend.is_none() && producer.spec.messages.reply_to.is_none();
        if !self.ensure_logged_in(id) {
            return;
        }
        self.producers[id.stack()].refusal = None;
        for exchange in 0..exchanges {
            if self.stop_reason().is_some() {
                break;
            }
            let producer = &mut self.producers[id.stack()];
            if !is_plain {
                let edition = producer.edition;
                self.attempt(
                    id,
                    Attempt { turn, exchange, choices, edition, resends: 0, previous: None, request: None },
                );
                continue;
            }
            producer.published += 1;
            let message = producer.message_cache.message(exchange, choices, &mut self.broker);
            match self.guard.publish(&mut self.broker, client, message, None) {
                Ok(receipt) => self.send_receipt(id, receipt),
                Err(refusal) => self.note_refused_publish(id, refusal),
            }
        }
    }

    #[inline]
    pub(super) fn send_receipt(&mut self, id: InstanceId, receipt: Receipt) {
        let (now, delay) = (self.now(), self.producers[id.stack()].spec.round_trip.to_client());
        let receipts = &mut self.producers[id].receipts;
        if receipts.is_instant(delay) {
            self.receive_receipt(id, receipt);
        } else {
            receipts.send(receipt, now.saturating_add(delay), Task::Receipt(id), &mut self.scheduler);
            self.guard.in_flight += 1;
        }
    }

    /// Lets the instance have the oldest receipt on the network, if that arrives by `time`.
    #[inline]
    pub(in crate::simulation) fn take_receipt(&mut self, id: InstanceId, time: Micros) -> bool {
        let Some(receipt) = self.producers[id].receipts.take_arrived(time) else { return false };
        self.guard.in_flight -= 1;
        self.receive_receipt(id, receipt);
        true
    }

    #[inline]
    fn receive_receipt(&mut self, id: InstanceId, receipt: Receipt) {
        let producer = &mut self.producers[id.stack()];
        match (producer.spec.confirms, receipt.confirmed) {
            (true, true) => producer.confirmed += 1,
            (true, false) => producer.nacked += 1,
            (false, true) => {}
            (false, false) => producer.missed_nacks += 1,
        }
        producer.returned += u64::from(receipt.returned);
    }

    /// Connects the instance unless it is connected, and tells whether it now is.
    #[inline]
    pub(super) fn ensure_logged_in(&mut self, id: InstanceId) -> bool {
        self.broker.client(self.producers[id].client).connected || self.log_producer_in(id)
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
