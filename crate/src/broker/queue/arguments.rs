//! The values that arguments may have. Which arguments a queue type takes is in its capabilities.

use super::QueueType;
use crate::broker::check::{ArgumentError, Check};
use crate::broker::refusal::Resource;
use crate::broker::{Refusal, Version, erlang};
use crate::value::{Table, Value};

const MAX_SEGMENT_BYTES: i64 = 3_000_000_000;

/// Those whose values the broker checks, in its order.
const QUEUE_ARGUMENTS: [(&str, Check); 22] = [
    ("x-expires", Check::PositiveTtl),
    ("x-message-ttl", Check::Ttl),
    ("x-dead-letter-exchange", Check::Text),
    ("x-dead-letter-routing-key", Check::Text),
    ("x-dead-letter-strategy", Check::STRATEGY),
    ("x-max-length", Check::Count),
    ("x-max-length-bytes", Check::Count),
    ("x-max-in-memory-length", Check::Count),
    ("x-max-in-memory-bytes", Check::Count),
    ("x-max-priority", Check::Priority),
    ("x-overflow", Check::OVERFLOW),
    ("x-queue-mode", Check::Mode),
    ("x-queue-version", Check::QUEUE_VERSION),
    ("x-single-active-consumer", Check::Flag),
    ("x-consumer-timeout", Check::Count),
    ("x-consumer-disconnected-timeout", Check::Count),
    ("x-quorum-initial-group-size", Check::PositiveCount),
    ("x-max-age", Check::Age),
    ("x-stream-max-segment-size-bytes", Check::Count),
    ("x-stream-filter-size-bytes", Check::Count),
    ("x-initial-cluster-size", Check::PositiveCount),
    ("x-queue-leader-locator", Check::LOCATOR),
];

const CONSUMER_ARGUMENTS: [(&str, Check); 4] = [
    ("x-priority", Check::Integer),
    ("x-cancel-on-ha-failover", Check::Flag),
    ("x-consumer-timeout", Check::Count),
    ("x-stream-offset", Check::StreamOffset),
];

pub(super) fn declared_type(resource: Resource, arguments: &Table) -> Result<QueueType, Refusal> {
    let kind = match arguments.get("x-queue-type") {
        Some(Value::Text(name)) => {
            QueueType::from_name(name).ok_or_else(|| ArgumentError::UnknownQueueType(name[..].into()))
        }
        Some(other) => Err(ArgumentError::WrongType(erlang::type_name(other))),
        None => Ok(QueueType::Classic),
    };
    kind.map_err(|error| Refusal::InvalidArgument {
        resource: resource.owned(),
        argument: "x-queue-type",
        error,
    })
}

pub(super) fn check_queue_arguments(
    resource: Resource,
    version: Version,
    kind: QueueType,
    arguments: &Table,
) -> Result<(), Refusal> {
    check_all(resource, version, kind, arguments, &QUEUE_ARGUMENTS, |kind| {
        version.capabilities(kind).all_arguments()
    })?;
    let number = |name| arguments.get(name).and_then(Value::as_integer).filter(|_| kind == QueueType::Stream);
    if number("x-stream-max-segment-size-bytes").is_some_and(|bytes| bytes > MAX_SEGMENT_BYTES) {
        return Err(Refusal::SegmentTooLarge);
    }
    if number("x-stream-filter-size-bytes").is_some_and(|bytes| !(16..=255).contains(&bytes)) {
        return Err(Refusal::InvalidFilterSize);
    }
    Ok(())
}

pub(in crate::broker) fn check_consumer_arguments(
    resource: Resource,
    version: Version,
    kind: QueueType,
    arguments: &Table,
) -> Result<(), Refusal> {
    let taken_by = |kind| version.capabilities(kind).consumer_arguments.iter().copied();
    check_all(resource, version, kind, arguments, &CONSUMER_ARGUMENTS, taken_by)
}

/// A bad value is refused before an argument that only other types take. One that no type takes is ignored.
fn check_all<Names: Iterator<Item = &'static str>>(
    resource: Resource,
    version: Version,
    kind: QueueType,
    arguments: &Table,
    checks: &[(&'static str, Check)],
    taken_by: impl Fn(QueueType) -> Names,
) -> Result<(), Refusal> {
    let find = |kind, name: &str| taken_by(kind).find(|&known| known == name);
    for &(argument, usual) in checks {
        let Some(value) = arguments.get(argument).filter(|_| find(kind, argument).is_some()) else {
            continue;
        };
        let check =
            version.rules().argument_checks.iter().find(|own| own.0 == argument).map_or(usual, |own| own.1);
        let invalid = |error| Refusal::InvalidArgument { resource: resource.owned(), argument, error };
        check.run(value).map_err(invalid)?;
        if argument == "x-dead-letter-routing-key" && arguments.get("x-dead-letter-exchange").is_none() {
            return Err(invalid(ArgumentError::NoDeadLetterExchange));
        }
    }
    let mut foreign = arguments.iter().filter(|(name, _)| find(kind, name).is_none());
    match foreign.find_map(|(name, _)| QueueType::ALL.into_iter().find_map(|other| find(other, name))) {
        Some(argument) => Err(Refusal::UnsupportedArgument { resource: resource.owned(), argument, kind }),
        None => Ok(()),
    }
}
