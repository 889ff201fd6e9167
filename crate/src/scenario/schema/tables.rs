//! The fields of each statement.
//!
//! Stored scenarios must keep their meaning, so a default never changes, and a statement whose last
//! unnamed value is free text (`bind`) never gains a flag.

use super::Place::{Arrow, Position, Time};
use super::Shape::{
    BrokerChoice, Chance, Choice, Count, Duration, Flag, Integer, Key, Milliseconds, Name, Node, Rate,
    Reference, Size, Table, Text,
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
const NAME: Field = positional("name", Name);
const VHOST: Field = named("vhost", Name).or("/");
const ARGUMENTS: Field = named("arguments", Table);
const TRANSIENT: Field = named("transient", Flag);
const AUTO_DELETE: Field = named("auto-delete", Flag);
const START: Field = named("start", Duration).or("0s");

pub const TITLE: &[Field] = &[positional("text", Text)];

pub const SEED: &[Field] = &[positional("number", up_to(HUGE))];

pub const EXCHANGE: &[Field] = &[
    NAME,
    positional("type", BrokerChoice(&["direct", "fanout", "topic", "headers"])).or("direct"),
    named("alternate", Reference(Exchange)).sets("alternate-exchange").common(),
    named("internal", Flag),
    AUTO_DELETE,
    TRANSIENT,
    ARGUMENTS,
    VHOST,
];

pub const QUEUE: &[Field] = &[
    NAME,
    named("ttl", Milliseconds).sets("x-message-ttl").common(),
    named("dlx", Reference(Exchange)).sets("x-dead-letter-exchange").common(),
    named("dlx-key", Key).sets("x-dead-letter-routing-key").common(),
    named("max-length", up_to(HUGE)).sets("x-max-length").common(),
    named("overflow", BrokerChoice(&["drop-head", "reject-publish", "reject-publish-dlx"]))
        .sets("x-overflow")
        .common(),
    named("max-bytes", Size { most: HUGE }).sets("x-max-length-bytes"),
    named("max-priority", up_to(255)).sets("x-max-priority"),
    AUTO_DELETE,
    TRANSIENT,
    ARGUMENTS,
    VHOST,
];

const fn binding(at: Field) -> [Field; 8] {
    [
        positional("source", Reference(Exchange)),
        Field::unnamed("destination", Node(&[Queue, Exchange]), Arrow("->")),
        positional("key", Key).optional(),
        named("headers", Table),
        named("match", BrokerChoice(&["all", "any", "all-with-x", "any-with-x"])).sets("x-match"),
        ARGUMENTS,
        VHOST,
        at,
    ]
}

pub const BIND: &[Field] = &binding(Field { common: false, ..AT.optional() });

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
];

pub const CONSUMER: &[Field] = &[
    NAME,
    Field::unnamed("queues", Reference(Queue), Arrow("<-")).list().optional(),
    named("prefetch", up_to(65_535)).or("0").common(),
    named("work", Duration).mix().or("0s").common(),
    named("ack", Choice(&["manual", "auto"])).or("manual").common(),
    named("fail", Chance).or("0%").common(),
    named("on-fail", Choice(&["reject", "requeue", "crash", "hold"])).or("reject").common(),
    named("poison", Key).list(),
    named("recover", Duration).or("2s"),
    START,
    ARGUMENTS,
    VHOST,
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

pub const ON_CLIENT: &[Field] = &[AT, positional("node", Node(&[Consumer, Producer])), VHOST];

pub const PIN: &[Field] =
    &[positional("node", Node(&NodeKind::ALL)), positional("x", Integer), positional("y", Integer), VHOST];
