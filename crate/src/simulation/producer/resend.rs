//! Publishes that need more than the cached message: requests, and those that may be sent again.

use crate::broker::{MessageId, Properties};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::message_cache::Choices;
use crate::simulation::scheduler::Task;
use crate::time::Micros;

/// One try at publishing one message to one exchange.
#[derive(Clone, Copy, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Attempt {
    pub turn: u64,
    /// An index into the producer's exchanges.
    pub exchange: usize,
    pub choices: Choices,
    /// The producer's `edition` that `exchange` and `choices` are for.
    pub edition: u32,
    /// How many tries came before this one, and the last of them.
    pub resends: u64,
    pub previous: Option<MessageId>,
    /// The number of the request, which every try of it keeps.
    pub request: Option<u64>,
}

impl Simulation {
    /// Makes an attempt as it reaches the broker, and plans the next if that turns it down.
    pub(super) fn attempt(&mut self, id: InstanceId, mut attempt: Attempt) {
        let (spec, client) = (self.producers[id.stack()].spec.clone(), self.producers[id].client);
        let reply_to = match &spec.messages.reply_to {
            Some(_) if self.producers[id.stack()].awaits_replies => match self.listen(id) {
                Ok(address) => Some(address),
                Err(refusal) => return self.note_refused_publish(id, refusal),
            },
            name => name.as_ref().map(|name| self.reply_address(&spec.key.vhost, name)),
        };
        let producer = &mut self.producers[id.stack()];
        producer.published += 1;
        producer.resent += u64::from(attempt.resends > 0);
        let mut content = producer
            .message_cache
            .message(attempt.exchange, &attempt.choices, &mut self.broker)
            .content
            .clone();
        let message = self.broker.next_message_id();
        if reply_to.is_some() {
            let mut properties = Properties { reply_to, ..content.properties().clone() };
            let is_first = producer.awaits_replies && attempt.resends == 0;
            if is_first {
                attempt.request = Some(self.number_request(id));
            }
            let made_up = attempt.request.map(|number| self.producers[id].requests.correlation_id(number));
            properties.correlation_id = properties.correlation_id.or(made_up);
            content = content.with_properties(properties);
            self.broker.charge_memory(&content, None);
            if let Some(number) = attempt.request.filter(|_| is_first) {
                self.await_reply(id, number, message, content.clone());
            }
        }
        let is_taken = match self.guard.publish(&mut self.broker, client, &content, attempt.previous) {
            Ok(receipt) => {
                let (now, producer) = (self.now(), &mut self.producers[id.stack()]);
                self.guard.in_flight += producer.send_receipt(id, receipt, now, &mut self.scheduler);
                receipt.confirmed && !receipt.returned
            }
            Err(refusal) => {
                self.note_refused_publish(id, refusal);
                self.plan_listen(id);
                false
            }
        };
        if let Some(resend) = spec.resend.filter(|resend| !is_taken && attempt.resends < resend.times) {
            // The broker's answer has to reach the producer, and the next try to get back.
            let wait = spec.round_trip.to_client() + resend.delay + spec.round_trip.to_broker();
            let (next, at) = (
                Attempt { resends: attempt.resends + 1, previous: Some(message), ..attempt },
                self.now().saturating_add(wait),
            );
            self.producers[id].resends.send(next, at, Task::Resend(id), &mut self.scheduler);
            self.guard.in_flight += 1;
        }
    }

    /// Makes the oldest of the planned attempts, if it is due by `time`.
    pub(in crate::simulation) fn take_resend(&mut self, id: InstanceId, time: Micros) {
        let Some(mut attempt) = self.producers[id].resends.take_arrived(time) else { return };
        self.guard.in_flight -= 1;
        let producer = &mut self.producers[id.stack()];
        let Some(last_exchange) = producer.spec.exchanges.len().checked_sub(1) else { return };
        // After an edit it is the message that the producer would now send, so that it follows a rename.
        if attempt.edition != producer.edition {
            let choices = producer.message_cache.choose(attempt.turn, &mut producer.rng);
            attempt = Attempt {
                exchange: attempt.exchange.min(last_exchange),
                choices,
                edition: producer.edition,
                ..attempt
            };
        }
        if self.ensure_logged_in(id, self.producers[id].client) {
            self.producers[id.stack()].refusal = None;
            self.attempt(id, attempt);
        }
    }
}
