//! Why an at-least-once queue cannot hand over a dead letter.

use super::shown::{self, quoted};
use super::words;
use crate::broker::{Broker, DeathReason, Entry};
use crate::text::Phrase;

/// A clause that says what keeps `entry`, which died for `reason`, in its queue.
pub fn obstacle(broker: &Broker, entry: &Entry, reason: DeathReason) -> Phrase {
    let Some((exchange, dead)) = broker.dead_letter_of(entry.queue, &entry.content, reason) else {
        let name = broker.queue(entry.queue).settings.dead_letter_exchange.as_deref();
        return words::exchange_is_missing(shown::name(name.unwrap_or_default()));
    };
    let queues = broker.route_from(exchange, &dead).queues;
    if queues.is_empty() {
        return words::routes_nowhere(shown::exchange(broker, exchange), quoted(&dead.routing_key));
    }
    let mut targets = queues.iter().map(|&id| broker.queue(id));
    if targets.all(|target| dead.would_cycle(&target.name)) {
        words::would_cycle()
    } else {
        words::awaits_retry()
    }
}
