//! Consumers that publish: the next step of a pipeline, or a retry.

use super::Job;
use crate::broker::{Message, Publish, Refusal};
use crate::scenario::{Forward, Retry};
use crate::simulation::Simulation;
use crate::value::{Table, Value};

const HEADERS_PER_RETRY: usize = 32;

/// The routing key and headers of the next attempt, unless the attempts are used up.
fn next_attempt<'a>(retry: &'a Retry, message: &'a Message) -> Option<(&'a str, Table)> {
    let attempts =
        message.headers.get(&retry.header).and_then(Value::as_integer).unwrap_or(0).clamp(0, i32::MAX.into());
    let attempt = attempts as usize;
    let allowed = retry.keys.len().max(retry.delays.len());
    if allowed > 0 && attempt >= allowed {
        return None;
    }
    let mut headers = message.headers_with_deaths();
    headers.insert(&retry.header, Value::Integer(attempts + 1));
    if let Some(delay) = retry.delays.get(attempt).or(retry.delays.last()) {
        headers.insert("x-delay", Value::Integer(*delay as i64));
    }
    Some((retry.keys.get(attempt).or(retry.keys.last()).map_or(&message.routing_key, |key| key), headers))
}

impl Simulation {
    pub(super) fn forward(&mut self, index: usize, job: &Job, forward: &Forward) -> Result<(), Refusal> {
        let message = &job.delivery.content;
        let key = forward.key.as_deref().unwrap_or(&message.routing_key);
        self.republish(index, job, &forward.exchange, key, message.headers_with_deaths())
    }

    /// Publishes the next attempt of a failed message, or returns `None` if the attempts are used up.
    pub(super) fn retry(&mut self, index: usize, job: &Job, retry: &Retry) -> Option<Result<(), Refusal>> {
        let (key, headers) = next_attempt(retry, &job.delivery.content)?;
        Some(self.republish(index, job, &retry.exchange, key, headers))
    }

    fn republish(
        &mut self,
        index: usize,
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
            priority: original.priority,
            persistent: original.persistent,
            ..Publish::default()
        });
        self.broker.charge_memory(&message, Some(&message.headers));
        // Copying headers takes time, so a loop with large ones is stopped sooner.
        self.count_retry(index, 1 + (message.headers.len() / HEADERS_PER_RETRY) as u64);
        self.guard
            .publish(&mut self.broker, self.consumers[index].client, &message, Some(job.delivery.message))
            .map(drop)
    }
}
