//! Which arguments each queue type takes, and what values.

use super::QueueType;
use crate::broker::refusal::{Resource, refuse};
use crate::broker::{Refusal, erlang};
use crate::time::{DAY, HOUR, MINUTE, Micros, SECOND};
use crate::value::{Table, Value};

const TEN_YEARS_IN_MILLISECONDS: i64 = 315_360_000_000;
const MAX_SEGMENT_BYTES: i64 = 3_000_000_000;

/// A set of queue types.
type Types = u8;
const CLASSIC: Types = 1 << QueueType::Classic as u8;
const QUORUM: Types = 1 << QueueType::Quorum as u8;
const STREAM: Types = 1 << QueueType::Stream as u8;

#[derive(Clone, Copy)]
pub(in crate::broker) enum Check {
    Anything,
    Integer,
    Count,
    PositiveCount,
    Ttl,
    PositiveTtl,
    Priority,
    Version,
    Flag,
    Text,
    /// The choices, and the error for any other text.
    OneOf(&'static [&'static str], &'static str),
    Mode,
    Age,
    StreamOffset,
}

impl Check {
    pub const OVERFLOW: Self =
        Self::OneOf(&["drop-head", "reject-publish", "reject-publish-dlx"], "invalid_overflow");
    pub const STRATEGY: Self = Self::OneOf(&["at-most-once", "at-least-once"], "invalid_dlx_strategy");
    pub const LOCATOR: Self = Self::OneOf(
        &["client-local", "balanced", "random", "least-leaders", "min-masters"],
        "invalid_queue_locator_arg",
    );
}

type Argument = (&'static str, Types, Check);

/// In the order in which the broker checks their values.
const QUEUE_ARGUMENTS: [Argument; 22] = [
    ("x-expires", CLASSIC | QUORUM, Check::PositiveTtl),
    ("x-message-ttl", CLASSIC | QUORUM, Check::Ttl),
    ("x-dead-letter-exchange", CLASSIC | QUORUM, Check::Text),
    ("x-dead-letter-routing-key", CLASSIC | QUORUM, Check::Text),
    ("x-dead-letter-strategy", QUORUM, Check::STRATEGY),
    ("x-max-length", CLASSIC | QUORUM, Check::Count),
    ("x-max-length-bytes", CLASSIC | QUORUM | STREAM, Check::Count),
    ("x-max-in-memory-length", QUORUM, Check::Count),
    ("x-max-in-memory-bytes", QUORUM, Check::Count),
    ("x-max-priority", CLASSIC, Check::Priority),
    ("x-overflow", CLASSIC | QUORUM, Check::OVERFLOW),
    ("x-queue-mode", CLASSIC, Check::Mode),
    ("x-queue-version", CLASSIC, Check::Version),
    ("x-single-active-consumer", CLASSIC | QUORUM, Check::Flag),
    ("x-queue-type", CLASSIC | QUORUM | STREAM, Check::Anything),
    ("x-quorum-initial-group-size", QUORUM, Check::PositiveCount),
    ("x-delivery-limit", QUORUM, Check::Anything),
    ("x-max-age", STREAM, Check::Age),
    ("x-stream-max-segment-size-bytes", STREAM, Check::Count),
    ("x-initial-cluster-size", STREAM, Check::PositiveCount),
    ("x-queue-master-locator", CLASSIC, Check::Anything),
    ("x-queue-leader-locator", CLASSIC | QUORUM | STREAM, Check::LOCATOR),
];

const CONSUMER_ARGUMENTS: [Argument; 4] = [
    ("x-priority", CLASSIC | QUORUM, Check::Integer),
    ("x-stream-offset", STREAM, Check::StreamOffset),
    ("x-stream-filter", STREAM, Check::Anything),
    ("x-stream-match-unfiltered", STREAM, Check::Anything),
];

impl QueueType {
    fn is_in(self, types: Types) -> bool {
        types & (1 << self as u8) != 0
    }

    /// The arguments that a redeclaration must repeat, in the order in which the broker compares them.
    pub(super) fn compared_arguments(self) -> impl Iterator<Item = &'static str> {
        let mut names: Vec<_> =
            QUEUE_ARGUMENTS.iter().filter(|row| self.is_in(row.1)).map(|row| row.0).collect();
        if self == Self::Quorum {
            // Of its 15, it compares `x-expires` fourth and `x-message-ttl` last but one.
            names[1..14].rotate_left(1);
            names[..4].rotate_left(1);
        }
        names.into_iter()
    }
}

pub(super) fn declared_type(resource: Resource, arguments: &Table) -> Result<QueueType, Refusal> {
    let problem = match arguments.get("x-queue-type") {
        Some(Value::Text(name)) => match QueueType::from_name(name) {
            Some(kind) => return Ok(kind),
            None => erlang::string(&format!("unsupported queue type '{name}'")),
        },
        Some(other) => unacceptable(other),
        None => return Ok(QueueType::Classic),
    };
    invalid(resource, "x-queue-type", &problem)
}

pub(super) fn check_queue_arguments(
    resource: Resource,
    kind: QueueType,
    arguments: &Table,
) -> Result<(), Refusal> {
    check_all(resource, kind, arguments, &QUEUE_ARGUMENTS)?;
    let number = |name| arguments.get(name).and_then(Value::as_integer).filter(|_| kind == QueueType::Stream);
    if number("x-stream-max-segment-size-bytes").is_some_and(|bytes| bytes > MAX_SEGMENT_BYTES) {
        return refuse!(PreconditionFailed, "Exceeded max value for x-stream-max-segment-size-bytes");
    }
    if number("x-stream-filter-size-bytes").is_some_and(|bytes| !(16..=255).contains(&bytes)) {
        return refuse!(PreconditionFailed, "Invalid value for x-stream-filter-size-bytes");
    }
    Ok(())
}

pub(in crate::broker) fn check_consumer_arguments(
    resource: Resource,
    kind: QueueType,
    arguments: &Table,
) -> Result<(), Refusal> {
    check_all(resource, kind, arguments, &CONSUMER_ARGUMENTS)
}

fn check_all(
    resource: Resource,
    kind: QueueType,
    arguments: &Table,
    known: &[Argument],
) -> Result<(), Refusal> {
    for &(name, _, check) in known.iter().filter(|row| kind.is_in(row.1)) {
        let Some(value) = arguments.get(name) else { continue };
        check.run(value).or_else(|problem| invalid(resource, name, &problem))?;
        if name == "x-dead-letter-routing-key" && arguments.get("x-dead-letter-exchange").is_none() {
            return invalid(resource, name, "routing_key_but_no_dlx_defined");
        }
    }
    match known.iter().find(|row| !kind.is_in(row.1) && arguments.get(row.0).is_some()) {
        Some((name, ..)) => {
            refuse!(
                PreconditionFailed,
                "invalid arg '{name}' for {resource} of queue type rabbit_{}_queue",
                kind.name()
            )
        }
        None => Ok(()),
    }
}

fn invalid<T>(resource: Resource, name: &str, problem: &str) -> Result<T, Refusal> {
    refuse!(PreconditionFailed, "invalid arg '{name}' for {resource}: {problem}")
}

fn unacceptable(value: &Value) -> String {
    format!("{{unacceptable_type,{}}}", erlang::type_name(value))
}

impl Check {
    /// The error is the Erlang term that the broker would print.
    pub fn run(self, value: &Value) -> Result<(), String> {
        let require = |holds: bool, problem: String| if holds { Ok(()) } else { Err(problem) };
        match (self, value) {
            (Self::Anything, _) | (Self::Flag, Value::Bool(_)) | (Self::Text, Value::Text(_)) => Ok(()),
            (Self::OneOf(choices, problem), Value::Text(text)) => {
                require(choices.contains(&text.as_str()), problem.to_owned())
            }
            (Self::Mode, Value::Text(mode)) => require(
                mode == "default" || mode == "lazy",
                erlang::string(&format!("unsupported queue mode '{mode}'")),
            ),
            (Self::Age, Value::Text(age)) => require(parse_age(age).is_some(), "invalid_max_age".to_owned()),
            (Self::StreamOffset, Value::Text(offset)) => require(
                ["first", "last", "next"].contains(&offset.as_str()) || parse_age(offset).is_some(),
                format!("{{invalid_stream_offset_arg,{{longstr,{}}}}}", erlang::binary(offset)),
            ),
            (Self::Flag | Self::Text | Self::OneOf(..) | Self::Mode | Self::Age, _) => {
                Err(unacceptable(value))
            }
            (_, &Value::Integer(number)) => self.run_on_integer(number),
            _ => Err(format!("\"expected integer, got {}\"", erlang::type_name(value))),
        }
    }

    fn run_on_integer(self, number: i64) -> Result<(), String> {
        match (self, number) {
            (Self::Integer | Self::StreamOffset, _) | (Self::Version, 1 | 2) => Ok(()),
            (Self::PositiveCount | Self::PositiveTtl, 0) => Err("{value_zero,0}".to_owned()),
            (Self::Ttl | Self::PositiveTtl, _) | (_, ..=-1) => check_expiry(number),
            (Self::Priority, 256..) => Err(format!("{{max_value_exceeded,{number}}}")),
            (Self::Version, _) => Err(format!("\"unsupported queue version '{number}'\"")),
            _ => Ok(()),
        }
    }
}

pub(in crate::broker) fn check_expiry(milliseconds: i64) -> Result<(), String> {
    match milliseconds {
        ..0 => Err(format!("{{value_negative,{milliseconds}}}")),
        0..=TEN_YEARS_IN_MILLISECONDS => Ok(()),
        _ => Err(format!("{{value_too_large,{milliseconds}}}")),
    }
}

/// A stream's way of writing an age, such as `7D` or `30s`.
pub(super) fn parse_age(text: &str) -> Option<Micros> {
    let units = [('Y', 365 * DAY), ('M', 30 * DAY), ('D', DAY), ('h', HOUR), ('m', MINUTE), ('s', SECOND)];
    let (digits, unit) = units.iter().find_map(|&(letter, unit)| Some((text.strip_suffix(letter)?, unit)))?;
    let count = digits.parse::<u64>().ok().filter(|&count| count > 0 && !digits.starts_with('+'))?;
    Some(count.saturating_mul(unit))
}
