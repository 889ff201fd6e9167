//! Consumers that publish: the next step of a pipeline, a retry, or a reply.

use std::rc::Rc;

use super::Job;
use crate::broker::{EventKind, Message, Properties, Publish, Refusal};
use crate::scenario::{Forward, Reply, Retry};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::value::{Table, Value};

const HEADERS_PER_RETRY: usize = 32;

impl Retry {
    /// Whether there is no last attempt.
    pub(crate) fn is_endless(&self) -> bool {
        self.keys.is_empty() && self.delays.is_empty()
    }

    /// The routing key and headers of the next attempt, unless the attempts are used up.
    pub(crate) fn next_attempt<'a>(&'a self, key: &'a str, headers: &Table) -> Option<(&'a str, Table)> {
        let attempts =
            headers.get(&self.header).and_then(Value::as_integer).unwrap_or(0).clamp(0, i32::MAX.into());
        let attempt = attempts as usize;
        if !self.is_endless() && attempt >= self.keys.len().max(self.delays.len()) {
            return None;
        }
        let mut headers = headers.clone();
        headers.insert(&self.header, Value::Integer(attempts + 1));
        if let Some(delay) = self.delays.get(attempt).or(self.delays.last()) {
            headers.insert("x-delay", Value::Integer(*delay as i64));
        }
        Some((self.keys.get(attempt).or(self.keys.last()).map_or(key, |key| key), headers))
    }
}

impl Simulation {
    pub(super) fn forward(&mut self, id: InstanceId, job: &Job, forward: &Forward) -> Result<(), Refusal> {
        let message = &job.delivery.content;
        let key = forward.key.as_deref().unwrap_or(&message.routing_key);
        self.republish(id, job, &forward.exchange, key, message.headers_with_deaths())
    }

    /// Publishes the next attempt of a failed message, or returns `None` if the attempts are used up.
    pub(super) fn retry(&mut self, id: InstanceId, job: &Job, retry: &Retry) -> Option<Result<(), Refusal>> {
        let failed = &job.delivery.content;
        let (key, headers) = retry.next_attempt(&failed.routing_key, &failed.headers_with_deaths())?;
        Some(self.republish(id, job, &retry.exchange, key, headers))
    }

    /// Answers a message that has a `reply_to`, by the default exchange.
    pub(super) fn reply(&mut self, id: InstanceId, job: &Job, reply: &Reply) -> Result<(), Refusal> {
        let request = &job.delivery.content;
        let Properties { reply_to: Some(reply_to), correlation_id, .. } = request.properties() else {
            return Ok(());
        };
        let message = Message::new(Publish {
            routing_key: reply_to.clone(),
            body: reply.body.as_deref().map_or_else(|| request.body.clone(), Into::into),
            mandatory: self.consumers[id.stack()].spec.mandatory,
            properties: Properties { correlation_id: correlation_id.clone(), ..Properties::default() },
            ..Publish::default()
        });
        self.broker.charge_memory(&message, None);
        let (client, reply) = (self.consumers[id].client, self.broker.next_message_id());
        self.broker.trace(job.delivery.message, || EventKind::Replied { client, reply });
        self.publish_for(id, job, &message)?;
        self.consumers[id.stack()].replies += 1;
        Ok(())
    }

    fn republish(
        &mut self,
        id: InstanceId,
        job: &Job,
        exchange: &str,
        key: &str,
        mut headers: Table,
    ) -> Result<(), Refusal> {
        let original = &job.delivery.content;
        // This header would otherwise route the new message by the old one's extra keys.
        headers.remove("CC");
        let message = original.republished(Publish {
            exchange: exchange.to_owned(),
            routing_key: key.to_owned(),
            headers,
            mandatory: self.consumers[id.stack()].spec.mandatory,
            priority: original.priority,
            delivery_mode: original.delivery_mode,
            // The broker would refuse another user's id.
            properties: Properties { user_id: None, ..original.properties().clone() },
            ..Publish::default()
        });
        self.broker.charge_memory(&message, Some(&message.headers));
        // Copying headers takes time, so a loop with large ones is stopped sooner.
        self.count_retry(id.stack(), 1 + (message.headers.len() / HEADERS_PER_RETRY) as u64);
        self.publish_for(id, job, &message)
    }

    fn publish_for(&mut self, id: InstanceId, job: &Job, message: &Rc<Message>) -> Result<(), Refusal> {
        let receipt = self.guard.publish(
            &mut self.broker,
            self.consumers[id].client,
            message,
            Some(job.delivery.message),
        )?;
        self.consumers[id.stack()].returned += u64::from(receipt.returned);
        Ok(())
    }
}
