//! The fields of each statement.
//!
//! Stored scenarios must keep their meaning, so a default never changes, and a statement whose last
//! unnamed value is optional free text (`bind`) never gains a flag.

use super::Place::{Arrow, Position, Time};
use super::Shape::{
    Age, BrokerChoice, Chance, Choice, Comparison, Count, Duration, Flag, Integer, Key, Milliseconds, Name,
    Node, Rate, Reference, Scalar, Size, Table, Text,
};
use super::{Field, Shape};
use crate::scenario::NodeKind::{self, Consumer, Exchange, Producer, Queue};
use crate::scenario::limits;

const fn named(name: &'static str, shape: Shape) -> Field {
    Field::named(name, shape)
}

const fn positional(name: &'static str, shape: Shape) -> Field {
    Field::unnamed(name, shape, Position)
}

const fn up_to(most: u64) -> Shape {
    Count { least: 0, most }
}

/// The largest whole number that JavaScript holds exactly.
const HUGE: u64 = (1 << 53) - 1;

const AT: Field = Field::unnamed("at", Duration, Time);
const MAYBE_AT: Field = Field { common: false, ..AT.optional() };
const NAME: Field = positional("name", Name);
const VHOST: Field = named("vhost", Name).or("/");
const USER: Field = named("user", Name);
const ARGUMENTS: Field = named("arguments", Table);
const TRANSIENT: Field = named("transient", Flag);
const AUTO_DELETE: Field = named("auto-delete", Flag);
const EXCLUSIVE: Field = named("exclusive", Flag);
const START: Field = named("start", Duration).or("0s");
const ANY_NODE: Field = positional("node", Node(&NodeKind::ALL));
const QUEUE_TYPE: Shape = BrokerChoice(&["classic", "quorum", "stream"]);

pub const TEXT: &[Field] = &[positional("text", Text)];

pub const SEED: &[Field] = &[positional("number", up_to(HUGE))];

pub const VHOST_FIELDS: &[Field] = &[NAME, named("default-queue-type", QUEUE_TYPE).common()];

pub const USER_FIELDS: &[Field] = &[
    NAME,
    named("configure", Text).or(".*").common(),
    named("write", Text).or(".*").common(),
    named("read", Text).or(".*").common(),
    VHOST.common(),
];

const ALTERNATE: Field = named("alternate", Reference(Exchange)).sets("alternate-exchange");

pub const EXCHANGE: &[Field] = &[
    NAME,
    positional(
        "type",
        BrokerChoice(&["direct", "fanout", "topic", "headers", "x-consistent-hash", "x-delayed-message"]),
    )
    .or("direct"),
    ALTERNATE.common(),
    named("delayed-type", BrokerChoice(&["direct", "fanout", "topic", "headers"])).sets("x-delayed-type"),
    named("hash-header", Text).sets("hash-header"),
    named("internal", Flag),
    AUTO_DELETE,
    TRANSIENT,
    ARGUMENTS,
    VHOST,
    USER,
];

// A queue and a policy take these under the same names; the broker's names differ by `x-`.
const QUEUE_TTL: Field = named("ttl", Milliseconds).common();
const DLX: Field = named("dlx", Reference(Exchange)).common();
const DLX_KEY: Field = named("dlx-key", Key).common();
const MAX_LENGTH: Field = named("max-length", up_to(HUGE)).common();
const OVERFLOW: Field =
    named("overflow", BrokerChoice(&["drop-head", "reject-publish", "reject-publish-dlx"])).common();
const MAX_BYTES: Field = named("max-bytes", Size { most: HUGE });
const EXPIRES: Field = named("expires", Milliseconds);
const DELIVERY_LIMIT: Field = named("delivery-limit", Integer);
const DLX_STRATEGY: Field = named("dlx-strategy", BrokerChoice(&["at-most-once", "at-least-once"]));
const MAX_AGE: Field = named("max-age", Age);
const SEGMENT_BYTES: Field = named("segment-bytes", Size { most: HUGE });

pub const QUEUE: &[Field] = &[
    NAME,
    positional("type", QUEUE_TYPE).optional().sets("x-queue-type"),
    QUEUE_TTL.sets("x-message-ttl"),
    DLX.sets("x-dead-letter-exchange"),
    DLX_KEY.sets("x-dead-letter-routing-key"),
    MAX_LENGTH.sets("x-max-length"),
    OVERFLOW.sets("x-overflow"),
    MAX_BYTES.sets("x-max-length-bytes"),
    named("max-priority", up_to(255)).sets("x-max-priority"),
    DELIVERY_LIMIT.sets("x-delivery-limit"),
    DLX_STRATEGY.sets("x-dead-letter-strategy"),
    MAX_AGE.sets("x-max-age"),
    SEGMENT_BYTES.sets("x-stream-max-segment-size-bytes"),
    named("single-active", Flag).sets("x-single-active-consumer"),
    EXPIRES.sets("x-expires"),
    EXCLUSIVE,
    named("server-named", Flag),
    AUTO_DELETE,
    TRANSIENT,
    ARGUMENTS,
    VHOST,
    USER,
];

const OPERATOR: Field = named("operator", Flag);

pub const POLICY: &[Field] = &[
    NAME,
    positional("pattern", Text),
    named(
        "apply-to",
        BrokerChoice(&["all", "queues", "exchanges", "classic_queues", "quorum_queues", "streams"]),
    )
    .or("all")
    .common(),
    named("priority", Integer).or("0").common(),
    QUEUE_TTL.sets("message-ttl"),
    DLX.sets("dead-letter-exchange"),
    DLX_KEY.sets("dead-letter-routing-key"),
    MAX_LENGTH.sets("max-length"),
    OVERFLOW.sets("overflow"),
    MAX_BYTES.sets("max-length-bytes"),
    DELIVERY_LIMIT.sets("delivery-limit"),
    DLX_STRATEGY.sets("dead-letter-strategy"),
    MAX_AGE.sets("max-age"),
    SEGMENT_BYTES.sets("stream-max-segment-size-bytes"),
    EXPIRES.sets("expires"),
    ALTERNATE,
    named("upstream", Name).sets("federation-upstream"),
    named("upstream-set", Name).sets("federation-upstream-set"),
    named("definition", Table),
    OPERATOR,
    VHOST,
    MAYBE_AT,
];

pub const CLEAR_POLICY: &[Field] = &[AT, positional("policy", Name), OPERATOR, VHOST];

pub const UPSTREAM: &[Field] = &[
    NAME,
    Field::unnamed("from-vhost", Name, Arrow("<-")),
    named("exchange", Reference(Exchange)).sets("exchange").in_vhost("from-vhost").common(),
    named("max-hops", Count { least: 1, most: 32_767 }).sets("max-hops"),
    named("definition", Table),
    VHOST.common(),
];

const SHOVEL_END: Shape = Node(&[Queue, Exchange]);

pub const SHOVEL: &[Field] = &[
    NAME,
    positional("source", SHOVEL_END).in_vhost("from-vhost"),
    Field::unnamed("destination", SHOVEL_END, Arrow("->")).in_vhost("to-vhost"),
    named("from-vhost", Name).common(),
    named("to-vhost", Name).common(),
    named("key", Key).sets("src-exchange-key"),
    named("to-key", Key).sets("dest-exchange-key"),
    named("definition", Table),
    VHOST,
];

const fn binding(at: Field) -> [Field; 9] {
    [
        positional("source", Reference(Exchange)),
        Field::unnamed("destination", Node(&[Queue, Exchange]), Arrow("->")),
        positional("key", Key).optional(),
        named("headers", Table),
        named("match", BrokerChoice(&["all", "any", "all-with-x", "any-with-x"])).sets("x-match"),
        ARGUMENTS,
        VHOST,
        USER,
        at,
    ]
}

pub const BIND: &[Field] = &binding(MAYBE_AT);

pub const UNBIND: &[Field] = &binding(AT);

const KEY: Field = named("key", Key).mix().common();
const HEADERS: Field = named("headers", Table).mix();
const PRIORITY: Field = named("priority", up_to(255)).mix();
const TTL: Field = named("ttl", Milliseconds).mix();
const MANDATORY: Field = named("mandatory", Flag);
const BODY: Field = named("body", Text).mix();
const SIZE: Field = named("size", Size { most: limits::BODY_BYTES });
const AT_ONCE: Shape = Count { least: 1, most: limits::BURST };

pub const PRODUCER: &[Field] = &[
    NAME,
    Field::unnamed("exchanges", Reference(Exchange), Arrow("->")).list().optional(),
    KEY,
    named("rate", Rate).or("1/s").common(),
    named("count", up_to(HUGE)).common(),
    named("burst", AT_ONCE).or("1"),
    START,
    HEADERS,
    PRIORITY,
    TTL,
    MANDATORY,
    TRANSIENT,
    BODY,
    SIZE,
    VHOST,
    USER,
];

pub const CONSUMER: &[Field] = &[
    NAME,
    Field::unnamed("queues", Reference(Queue), Arrow("<-")).list().optional(),
    named("prefetch", up_to(65_535)).or("0").common(),
    named("work", Duration).mix().or("0s").common(),
    named("ack", Choice(&["manual", "auto", "never"])).or("manual").common(),
    named("fail", Chance).or("0%").common(),
    named("on-fail", Choice(&["reject", "requeue", "crash", "hold"])).or("reject").common(),
    named("poison", Key).list(),
    named("forward", Reference(Exchange)),
    named("forward-key", Key),
    named("retry", Reference(Exchange)).common(),
    named("retry-keys", Key).list(),
    named("retry-delays", Milliseconds).list(),
    named("retry-header", Name).or("x-retry-count"),
    named("recover", Duration).or("2s"),
    START,
    named("priority", Integer).sets("x-priority"),
    EXCLUSIVE,
    named("offset", Scalar).sets("x-stream-offset"),
    named("global-prefetch", up_to(65_535)),
    ARGUMENTS,
    VHOST,
    USER,
];

pub const PUBLISH: &[Field] = &[
    AT,
    positional("exchange", Reference(Exchange)),
    KEY,
    HEADERS.common(),
    PRIORITY,
    TTL,
    MANDATORY.common(),
    TRANSIENT,
    BODY,
    SIZE,
    named("count", AT_ONCE).or("1"),
    VHOST,
];

pub const PURGE: &[Field] = &[AT, positional("queue", Reference(Queue)), VHOST];

pub const DELETE: &[Field] = &[
    AT,
    positional("node", Node(&[Queue, Exchange])),
    named("if-unused", Flag),
    named("if-empty", Flag),
    VHOST,
];

pub const ON_CLIENT: &[Field] = &[AT, positional("node", Node(&[Consumer, Producer])), VHOST];

pub const CRASH: &[Field] = &[AT, positional("node", Node(&[Consumer])), VHOST];

pub const SETTLE: &[Field] = &[AT, positional("node", Node(&[Consumer])), named("tag", up_to(HUGE)), VHOST];

pub const RESTART: &[Field] = &[AT];

pub const EXPECT: &[Field] = &[
    AT,
    ANY_NODE.optional(),
    named("published", Comparison),
    named("enqueued", Comparison),
    named("ready", Comparison),
    named("unacked", Comparison),
    named("delivered", Comparison),
    named("acked", Comparison),
    named("requeued", Comparison),
    named("dead-lettered", Comparison),
    named("returned", Comparison),
    named("dropped", Comparison),
    named("reason", Choice(&crate::broker::DropReason::CODES)),
    named("consumers", Comparison),
    named("confirmed", Comparison),
    named("nacked", Comparison),
    named("refused", Comparison),
    named("failed", Comparison),
    named("lost", Comparison),
    named("pending", Comparison),
    named("key", Key),
    named("keys", Key).list(),
    named("headers", Table),
    named("exists", Flag),
    named("refusal", Text),
    VHOST,
];

pub const NOTE: &[Field] = &[ANY_NODE.optional(), positional("text", Text), VHOST];

pub const PIN: &[Field] = &[ANY_NODE, positional("x", Integer), positional("y", Integer), VHOST];

pub const KEEP: &[Field] = &[
    positional("section", Name),
    positional("entry", Table).optional(),
    named("json", Text),
    named("extra", Flag),
    named("refused", Text),
];

const POINTED: Field = ANY_NODE.optional();
const FRESH: Field = named("fresh", Flag);
const SPEED: Field = named("speed", Choice(&["1", "2", "5", "10", "60"])).or("1");

pub const STEP: &[Field] = &[POINTED, positional("text", Text), FRESH, SPEED, VHOST];

pub const PREDICT: &[Field] = &[
    POINTED,
    positional("text", Text),
    named("answer", Choice(&["number", "queues"])).or("number"),
    FRESH,
    SPEED,
    VHOST,
];

pub const MYTH: &[Field] =
    &[positional("text", Text), named("verdict", Choice(&["true", "false", "partly"]))];

pub const EACH: &[Field] = &[
    positional("node", Node(&[Queue, Consumer])).optional(),
    named("key", Key).list(),
    named("only", Flag),
    named("ends", Choice(&["done", "waiting"])),
    named("may-drop", Choice(&crate::broker::DropReason::CODES)).list(),
    named("copies", Comparison),
    named("tries", Comparison),
    named("after", Duration),
    named("within", Duration),
    VHOST,
];

pub const LOCK: &[Field] = &[POINTED, positional("fields", Name).list()];

pub const NOTHING: &[Field] = &[];
