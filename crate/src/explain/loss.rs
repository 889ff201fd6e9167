//! One line about a message that has just been dropped: its key, the place and the cause.

use super::journey::{address_gone, why_deleted};
use super::{KeyTest, shown};
use crate::broker::{Broker, DropReason, Loss, Place};
use crate::simulation::Simulation;
use crate::simulation::words::drop_reason;
use crate::text::Phrase;
use crate::time::clock;

crate::phrases! {
    lost(time, message, key, place, cause) =
        "{time} Lost message #{message} with key {key} at {place}: {cause}.",
        "{time} 路由键为 {key} 的消息 #{message} 在{place} 丢失：{cause}。";
    and_then(first, second) = "{first} {second}", "{first}{second}";
    exchange(name) = "exchange {name}", "交换机 {name}";
    queue(name) = "queue {name}", "队列 {name}";
    in_vhost(place, vhost) = "{place} in vhost {vhost}", "虚拟主机 {vhost} 的{place}";
    no_dead_letter_exchange(cause) = "{cause}, and the queue has no dead-letter exchange", "{cause}，且该队列没有死信交换机";
    no_such_queue(cause) = "{cause}, as no queue has that name", "{cause}，因为没有叫这个名称的队列";
    no_bindings(cause) = "{cause}, as the exchange has no bindings", "{cause}，因为该交换机没有任何绑定";
    named(cause, name) = "{cause} ({name})", "{cause}（{name}）";
}

pub fn describe_loss(simulation: &Simulation, loss: &Loss) -> Phrase {
    let broker = simulation.broker();
    let key = shown::quoted(&loss.content.routing_key);
    let line = lost(clock(loss.at), loss.message.0, key, place(broker, loss), cause(broker, loss));
    match nearest_miss(broker, loss) {
        Some(miss) => and_then(line, miss),
        None => line,
    }
}

fn place(broker: &Broker, loss: &Loss) -> Phrase {
    let named = |name: &str| {
        if name.is_empty() { super::words::default_exchange() } else { exchange(shown::name(name)) }
    };
    let (place, vhost) = match loss.place {
        Place::Exchange(id) => (named(&broker.exchange(id).name), broker.exchange(id).vhost),
        Place::Queue(id) => (queue(shown::queue(broker, id)), broker.queue(id).vhost),
        Place::Client(id) => (named(&loss.content.exchange), broker.client(id).vhost),
    };
    match &*broker.vhost(vhost).name {
        crate::broker::DEFAULT_VHOST => place,
        vhost => in_vhost(place, shown::name(vhost)),
    }
}

fn cause(broker: &Broker, &Loss { place, reason, ref content, .. }: &Loss) -> Phrase {
    use DropReason::{
        DeadLetterUnroutable, DeliveryLimit, Expired, MissingDeadLetterExchange, Overflow, QueueDeleted,
        Rejected, Unroutable,
    };
    match (reason, place) {
        (Expired | Rejected | Overflow | DeliveryLimit, _) => no_dead_letter_exchange(drop_reason(reason)),
        (MissingDeadLetterExchange, Place::Queue(id)) => {
            let missing = broker.queue(id).settings.dead_letter_exchange.as_deref();
            named(drop_reason(reason), shown::name(missing.unwrap_or_default()))
        }
        (QueueDeleted, Place::Queue(id)) => why_deleted(broker, id).unwrap_or_else(|| drop_reason(reason)),
        (Unroutable | DeadLetterUnroutable, Place::Exchange(id)) if broker.exchange(id).is_default() => {
            address_gone(broker, content).unwrap_or_else(|| no_such_queue(drop_reason(reason)))
        }
        (Unroutable | DeadLetterUnroutable, Place::Exchange(id))
            if broker.bindings_from(id).next().is_none() =>
        {
            no_bindings(drop_reason(reason))
        }
        _ => drop_reason(reason),
    }
}

/// Why a message that no binding took missed the queue that it came nearest to.
fn nearest_miss(broker: &Broker, loss: &Loss) -> Option<Phrase> {
    let (Place::Exchange(start), DropReason::Unroutable | DropReason::DeadLetterUnroutable) =
        (loss.place, loss.reason)
    else {
        return None;
    };
    let test = KeyTest::of(broker, start, loss.content.clone(), None);
    let miss = test.explain_id(test.nearest_queue()?.1);
    // The default exchange leads to every queue, so only one whose name is close is worth a mention.
    (miss.is_typo || !broker.exchange(start).is_default()).then_some(miss.sentence)
}
