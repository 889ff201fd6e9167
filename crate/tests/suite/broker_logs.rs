//! Generated command logs, over so few names that everything meets everything else.

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use serde_json::{Value, json};
use warren::broker::REPLY_TO;

use crate::broker_support::{bind, exchange, link, publish, queue, shovel, wait, with};

const QUEUES: [&str; 3] = ["a", "b", "c"];
const EXCHANGES: [&str; 3] = ["x", "y", "z"];

/// Each command grows from a seed of its own, so that a failing log shrinks by losing commands.
pub fn any_log() -> impl Strategy<Value = Vec<Value>> {
    let grown = |grow: fn(&mut Dice) -> Value| Just(()).prop_perturb(move |(), rng| grow(&mut Dice(rng)));
    let transaction =
        ["channel.open", "tx.select"].map(|op| json!({ "op": op, "client": "one", "channel": 2 }));
    (prop::collection::vec(grown(declaration), 14), prop::collection::vec(grown(command), 0..160))
        .prop_map(move |(first, then)| [first, transaction.to_vec(), then].concat())
}

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, count: u64) -> u64 {
        self.0.next_u64() % count
    }

    fn chance(&mut self, percent: u64) -> bool {
        self.below(100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize].clone()
    }

    /// Some of the fields of `all`.
    fn some(&mut self, all: Value) -> Value {
        all.as_object().unwrap().clone().into_iter().filter(|_| self.chance(35)).collect()
    }
}

fn queue_arguments(dice: &mut Dice) -> Value {
    let kind = dice.pick(&["classic", "classic", "quorum", "quorum", "stream"]);
    let shared = json!({
        "x-max-length": dice.below(4), "x-message-ttl": dice.below(4), "x-expires": 20 + dice.below(9000),
        "x-overflow": dice.pick(&["reject-publish", "reject-publish-dlx"]), "x-single-active-consumer": true,
    });
    let onward = json!({ "x-dead-letter-exchange": dice.pick(&["", "", "x"]), "x-dead-letter-routing-key": dice.pick(&QUEUES) });
    let shared = with(dice.some(shared), if dice.chance(75) { onward } else { json!({}) });
    let keeping = json!({ "x-dead-letter-strategy": "at-least-once", "x-overflow": "reject-publish" });
    let own = match kind {
        "classic" => with(shared, dice.some(json!({ "x-max-priority": 3 }))),
        "quorum" if dice.chance(40) => with(shared, keeping),
        "quorum" => {
            let limit = json!({ "x-delivery-limit": dice.pick(&[-1, 0, 2]) });
            let timing =
                json!({ "x-delayed-retry-type": "all", "x-consumer-timeout": dice.pick(&[2, 5000]) });
            with(with(shared, limit), with(dice.some(timing), json!({ "x-delayed-retry-min": 2 })))
        }
        _ => json!({ "x-max-length-bytes": 500, "x-stream-max-segment-size-bytes": 200 }),
    };
    with(own, json!({ "x-queue-type": kind }))
}

fn declaration(dice: &mut Dice) -> Value {
    let (name, source) = (dice.pick(&QUEUES), dice.pick(&EXCHANGES));
    let flags = json!({ "auto_delete": dice.chance(10), "durable": dice.chance(92) });
    match dice.below(8) {
        0..3 => with(with(queue(name, queue_arguments(dice)), flags), json!({ "exclusive": dice.chance(4) })),
        3..5 => {
            let kind = dice.pick(&[
                "fanout",
                "fanout",
                "topic",
                "x-consistent-hash",
                "x-delayed-message",
                "x-modulus-hash",
                "x-random",
                "x-recent-history",
            ]);
            let arguments =
                json!({ "alternate-exchange": dice.pick(&EXCHANGES), "x-delayed-type": "fanout" });
            with(exchange(source, kind, arguments), flags)
        }
        5 => link(source, dice.pick(&EXCHANGES), dice.pick(&["1", "#"])),
        _ => bind(source, name, dice.pick(&["1", "#"])),
    }
}

fn command(dice: &mut Dice) -> Value {
    let (name, source) = (dice.pick(&QUEUES), dice.pick(&EXCHANGES));
    let client = json!({ "client": dice.pick(&["one", "two"]), "channel": dice.pick(&[1, 1, 2]) });
    let consumer = json!({ "consumer": dice.pick(&["s", "t", "u", "v"]) });
    match dice.below(112) {
        0..32 => {
            let properties = json!({
                "mandatory": true, "persistent": true, "priority": dice.below(9),
                "expiration": dice.below(5).to_string(), "headers": { "x-delay": dice.below(4) },
            });
            with(publish(dice.pick(&["", source]), name, "m"), dice.some(properties))
        }
        32..50 => with(settlement(dice), client),
        50..56 => with(client, json!({ "op": "qos", "prefetch": dice.below(4), "global": dice.chance(15) })),
        56..64 => {
            let priority = dice.some(json!({ "x-priority": 1 }));
            let consume =
                json!({ "op": "consume", "queue": name, "auto_ack": dice.chance(15), "arguments": priority });
            with(with(consume, consumer), client)
        }
        64..69 => with(client, json!({ "op": "get", "queue": name, "auto_ack": dice.chance(20) })),
        69..71 => with(with(client, consumer), json!({ "op": "cancel" })),
        71..73 => with(client, json!({ "op": "disconnect" })),
        73..80 => wait(dice.pick(&[1, 1, 2, 3, 6000, 200_000])),
        80..89 => declaration(dice),
        89..101 => with(on_channel(dice, name), client),
        _ => administration(dice, name, source),
    }
}

/// Opens, closes or commits a channel, or publishes on it, which may ask for or give a direct reply.
fn on_channel(dice: &mut Dice, name: &str) -> Value {
    let op = dice.pick(&[
        "channel.close",
        "channel.open",
        "confirm.select",
        "tx.rollback",
        "tx.commit",
        "tx.commit",
    ]);
    let address = format!("{REPLY_TO}.{}", dice.below(3));
    let choices = [
        json!({ "op": op }),
        json!({ "op": op }),
        json!({ "op": "tx.select" }),
        json!({ "op": "recover", "requeue": true }),
        json!({ "op": "consume", "queue": REPLY_TO, "auto_ack": true }),
        with(publish("", name, "m"), dice.some(json!({ "reply_to": REPLY_TO, "mandatory": true }))),
        with(publish("", &address, "m"), dice.some(json!({ "mandatory": true }))),
    ];
    dice.pick(&choices)
}

fn settlement(dice: &mut Dice) -> Value {
    let (tag, multiple, requeue) = (dice.below(4), dice.chance(25), dice.chance(50));
    match dice.below(4) {
        0 => json!({ "op": "ack", "delivery_tag": tag, "multiple": multiple }),
        1 => json!({ "op": "reject", "delivery_tag": tag, "requeue": requeue }),
        _ => json!({ "op": "nack", "delivery_tag": tag, "multiple": multiple, "requeue": requeue }),
    }
}

fn administration(dice: &mut Dice, name: &str, source: &str) -> Value {
    let limits =
        json!({ "max-length": dice.below(3), "overflow": dice.pick(&["drop-head", "reject-publish"]) });
    let from = if dice.chance(70) { json!({ "src-queue": name }) } else { json!({ "src-exchange": source }) };
    let upstream = json!({ "uri": "amqp://", "exchange": source, "max-hops": 2 });
    let choices = [
        json!({ "op": "queue.delete", "name": name }),
        json!({ "op": "queue.purge", "name": name }),
        json!({ "op": "exchange.delete", "name": source }),
        with(bind(source, name, "1"), json!({ "op": "unbind" })),
        json!({ "op": "policy.set", "name": "p", "pattern": name, "definition": limits, "operator": dice.chance(30) }),
        json!({ "op": "policy.set", "name": "f", "pattern": source, "definition": { "federation-upstream": "u" } }),
        json!({ "op": "policy.clear", "name": "p" }),
        json!({ "op": "parameter.set", "component": "federation-upstream", "name": "u", "value": upstream }),
        shovel(
            "s",
            with(from, json!({ "dest-queue": dice.pick(&QUEUES), "src-delete-after": 1 + dice.below(9) })),
        ),
        json!({ "op": "restart" }),
    ];
    dice.pick(&choices)
}
