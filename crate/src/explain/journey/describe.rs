//! The words for what happens to a copy, from the run as it stood at that moment.

use super::state::{CopyState, LiveCopy};
use super::words;
use crate::broker::{
    Broker, ClientId, ConsumerId, DeathReason, Destination, DropReason, ExchangeId, ExchangeType, Message,
    NegativeAck, Overflow, Place, Queue, QueueId, Refusal,
};
use crate::explain::shown::{self, quoted};
use crate::scenario::units::print_duration;
use crate::simulation::{ConsumerState, Producer, Simulation};
use crate::text::{Argument, Phrase};

/// A producer, a consumer or a shovel.
pub fn who(simulation: &Simulation, client: ClientId) -> Argument {
    match simulation.actor(client) {
        Some(actor) => {
            let name = shown::name(&actor.key().name);
            match simulation.instance_number(client) {
                Some(number) => words::instance(name, number).into(),
                None => name.into(),
            }
        }
        None => shown::name(&simulation.broker().client(client).name).into(),
    }
}

pub fn published(simulation: &Simulation, client: ClientId, content: &Message) -> Phrase {
    let (exchange, key) = (shown::exchange_named(&content.exchange), quoted(&content.routing_key));
    match simulation.actor(client) {
        Some(_) => words::published_by(who(simulation, client), exchange, key),
        None => words::published(exchange, key),
    }
}

pub fn dead_end(broker: &Broker, id: ExchangeId, content: &Message) -> Phrase {
    let (exchange, name, key) =
        (broker.exchange(id), shown::exchange(broker, id), quoted(&content.routing_key));
    if exchange.is_default() && content.exchange.is_empty() {
        words::no_queue_named(key)
    } else if broker.bindings_from(id).next().is_none() {
        words::no_bindings(name)
    } else if exchange.matcher() == ExchangeType::Headers {
        words::headers_unmatched(name)
    } else {
        words::key_unmatched(name, key)
    }
}

pub fn delivered(
    simulation: &Simulation,
    client: ClientId,
    redelivered: bool,
    acquired_count: u32,
) -> Phrase {
    let who = who(simulation, client);
    match (redelivered, acquired_count) {
        (false, _) => words::delivered(who),
        (true, 0) => words::redelivered(who),
        (true, count) => words::reacquired(who, count),
    }
}

pub fn requeued(simulation: &Simulation, client: ClientId, queue: QueueId) -> Phrase {
    let broker = simulation.broker();
    let ignores_nacks =
        broker.queue(queue).settings.delivery_limit.is_some() && !broker.version().counts_nacks();
    let (who, queue) = (who(simulation, client), shown::queue(simulation.broker(), queue));
    match simulation.consumer_instance(client) {
        Some((_, instance)) if !instance.is_connected() => words::abandoned(who, queue),
        Some((consumer, _)) if ignores_nacks && consumer.spec.fail_by == NegativeAck::Nack => {
            words::nacked(who, queue)
        }
        None if !broker.client(client).connected && simulation.external_consumer(client).is_some() => {
            words::abandoned(who, queue)
        }
        _ => words::requeued(who, queue),
    }
}

pub fn acked(
    simulation: &Simulation,
    client: ClientId,
    consumer: Option<ConsumerId>,
    queue: QueueId,
) -> Phrase {
    let broker = simulation.broker();
    let (who, queue) = (who(simulation, client), shown::queue(broker, queue));
    if consumer.is_some_and(|id| broker.consumer(id).auto_ack) {
        words::auto_acked(who, queue)
    } else {
        words::acked(who, queue)
    }
}

pub fn lost(simulation: &Simulation, client: ClientId, queue: QueueId) -> Phrase {
    let (who, queue) = (who(simulation, client), shown::queue(simulation.broker(), queue));
    match simulation.consumer_instance(client) {
        Some((_, instance)) if instance.state == ConsumerState::Crashed => words::lost_in_crash(who, queue),
        _ => words::lost_by_failure(who, queue),
    }
}

/// A clause that says why the broker deleted a queue, unless a client asked it to.
pub fn why_deleted(broker: &Broker, id: QueueId) -> Option<Phrase> {
    let (queue, name) = (broker.queue(id), shown::queue(broker, id));
    match queue.settings.expires {
        Some(expires) if queue.expired => Some(words::queue_expired(name, print_duration(expires))),
        _ if queue.auto_deleted => Some(words::queue_auto_deleted(name)),
        _ if queue.owner.is_some_and(|owner| !broker.client(owner).connected) => {
            Some(words::owner_left(name))
        }
        _ => None,
    }
}

/// A clause that says how a copy died.
pub fn death(simulation: &Simulation, id: QueueId, reason: DeathReason, live: Option<&LiveCopy>) -> Phrase {
    let (settings, queue) = (&simulation.broker().queue(id).settings, shown::queue(simulation.broker(), id));
    match reason {
        DeathReason::Rejected => match live.map(|live| live.state) {
            Some(CopyState::Unacked(client)) => words::rejected(who(simulation, client), queue),
            _ => words::rejected(words::a_client(), queue),
        },
        DeathReason::Expired => match (live.and_then(|live| live.content.ttl), settings.message_ttl) {
            (Some(own), ttl) if ttl.is_none_or(|ttl| own < ttl) => {
                words::own_ttl_ran_out(print_duration(own), queue)
            }
            (_, Some(ttl)) => words::expired_in(queue, print_duration(ttl)),
            (_, None) => words::expired(queue),
        },
        DeathReason::MaxLength if settings.overflow == Overflow::DropHead => {
            words::pushed_out(queue, limit(simulation.broker(), id))
        }
        DeathReason::MaxLength => words::turned_away(queue, limit(simulation.broker(), id)),
        DeathReason::DeliveryLimit => words::came_back_too_often(queue, settings.delivery_limit.unwrap_or(0)),
    }
}

fn limit(broker: &Broker, queue: QueueId) -> Phrase {
    let settings = &broker.queue(queue).settings;
    match (settings.max_length, settings.max_bytes) {
        (Some(length), Some(bytes)) => words::either(words::max_length(length), words::max_bytes(bytes)),
        (None, Some(bytes)) => words::max_bytes(bytes),
        (length, None) => words::max_length(length.unwrap_or(0)),
    }
}

/// Whether `content` is sent to a name that the broker once made up for one connection. No such name is used twice.
fn was_private_address(broker: &Broker, content: &Message) -> bool {
    let had_it = |queue: &Queue| queue.name == content.routing_key && queue.owner.is_some();
    content.exchange.is_empty()
        && content.routing_key.starts_with("amq.")
        && broker
            .destinations_ever()
            .any(|place| matches!(place, Destination::Queue(id) if had_it(broker.queue(id))))
}

/// A clause for a message that was sent to the address of a client that has left.
pub fn address_gone(broker: &Broker, content: &Message) -> Option<Phrase> {
    was_private_address(broker, content).then(|| words::reply_address_gone(quoted(&content.routing_key)))
}

/// A full queue has refused what `producer` published.
pub fn nacked(simulation: &Simulation, queue: QueueId, producer: &Producer) -> Phrase {
    let refusal =
        words::turned_away(shown::queue(simulation.broker(), queue), limit(simulation.broker(), queue));
    let say = if producer.spec.confirms { words::producer_nacked } else { words::producer_not_told };
    say(refusal, shown::name(&producer.spec.key.name))
}

pub fn dropped(
    simulation: &Simulation,
    place: Place,
    reason: DropReason,
    content: &Message,
    live: Option<&LiveCopy>,
    refusal: Option<&Refusal>,
) -> Phrase {
    let broker = simulation.broker();
    let (name, queue) = match place {
        Place::Queue(id) => (shown::queue(broker, id), Some(id)),
        Place::Exchange(id) => (shown::exchange(broker, id), None),
        Place::Client(_) => (shown::exchange_named(&content.exchange), None),
    };
    let died = |reason| {
        queue.map_or_else(words::past_limit, |id| {
            words::no_dead_letter_exchange(death(simulation, id, reason, live))
        })
    };
    let key = quoted(&content.routing_key);
    match reason {
        DropReason::Unroutable => {
            address_gone(broker, content).map_or_else(|| words::unroutable(name), words::dropped_because)
        }
        DropReason::DeadLetterUnroutable => words::dead_letter_unroutable(name, key),
        DropReason::MissingExchange | DropReason::RefusedPublish => match refusal {
            Some(refusal) => words::refused(refusal.explanation(), refusal.to_string()),
            None => words::refused_further_on(name),
        },
        DropReason::MissingDeadLetterExchange => {
            let missing = queue.and_then(|id| broker.queue(id).settings.dead_letter_exchange.as_deref());
            words::missing_dead_letter_exchange(name, shown::name(missing.unwrap_or_default()))
        }
        DropReason::Expired => died(DeathReason::Expired),
        DropReason::Rejected => died(DeathReason::Rejected),
        DropReason::Overflow => died(DeathReason::MaxLength),
        DropReason::DeliveryLimit => died(DeathReason::DeliveryLimit),
        DropReason::QueueFull => queue.map_or_else(words::past_limit, |id| {
            words::queue_full(words::turned_away(name, limit(broker, id)))
        }),
        DropReason::DeadLetterCycle => words::dead_letter_cycle(name),
        DropReason::Purged => words::purged(name),
        DropReason::QueueDeleted | DropReason::ExchangeDeleted => queue
            .and_then(|id| why_deleted(broker, id))
            .map_or_else(|| words::deleted_with(name), words::dropped_because),
        DropReason::LostOnRestart => match queue.map(|id| broker.queue(id)) {
            Some(queue) if queue.durable => words::transient_message(name),
            _ => words::not_durable(name),
        },
        DropReason::Retention => words::retention(name),
        DropReason::NotRedelivered => words::not_redelivered(name),
        DropReason::Uncommitted => words::uncommitted(),
        DropReason::Limit => words::past_limit(),
        DropReason::NotSimulated => words::not_simulated(name),
    }
}
