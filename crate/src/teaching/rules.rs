//! The changes that a task forbids, since removing the traffic or the work does not fix anything.

use super::renames::Renames;
use super::{Step, words};
use crate::scenario::{Document, FieldName, Kind, Literal, Statement};
use crate::text::{Argument, Phrase};

const TRAFFIC: [FieldName; 7] = [
    FieldName::Rate,
    FieldName::Count,
    FieldName::Burst,
    FieldName::Start,
    FieldName::Instances,
    FieldName::Timing,
    FieldName::RoundTrip,
];
const WORK: [FieldName; 5] =
    [FieldName::Work, FieldName::Spread, FieldName::RoundTrip, FieldName::Fail, FieldName::Poison];

/// The first rule that `attempt` breaks, of those for every task and the `lock` lines of `step`.
pub fn violation(step: &Step, scene: Document, attempt: &Document, renames: &Renames) -> Option<Phrase> {
    if attempt.diagnostics().iter().any(|found| !found.loaded) {
        return Some(words::text_has_errors());
    }
    let (version, own) = (attempt.scenario().version, scene.scenario().version);
    if version != own && step.fixes.iter().all(|fix| fix.scene.document().scenario().version != version) {
        return Some(words::keep_version(own.name()));
    }
    let scene = renames.apply(scene);
    let [before, after] = [&scene, attempt]
        .map(|document| document.statements().map(|(_, statement)| statement).collect::<Vec<_>>());
    if !events(&before).eq(events(&after)) {
        return Some(words::keep_events());
    }
    for new in after.iter().filter(|new| new.kind == Kind::Producer) {
        let count = |lines: &[&Statement]| lines.iter().filter(|other| has_same_name(other, new)).count();
        if count(&after) > count(&before) {
            return Some(words::no_new_producer(name(new)));
        }
    }
    for old in &before {
        let fields = match old.kind {
            Kind::Producer if counterpart(&after, old).is_none_or(|new| sends(old) && !sends(new)) => {
                return Some(words::keep_producer(name(old)));
            }
            Kind::Producer => &TRAFFIC[..],
            Kind::Consumer => &WORK,
            _ => continue,
        };
        let changed = counterpart(&after, old)
            .and_then(|new| fields.iter().copied().find(|field| differ(old, new, *field)));
        if let Some(field) = changed {
            return Some(words::keep_setting(name(old), label(old, field)));
        }
    }
    // A task with only `expect` goals is about totals, and its answer may well be a faster consumer.
    let follows_messages = step.goals.iter().any(|goal| !goal.fates.is_empty());
    let mut added_consumers = after
        .iter()
        .filter(|new| follows_messages && new.kind == Kind::Consumer && !is_kept(new, &before, &after));
    added_consumers.find_map(|new| has_other_work(new, &before, &after)).or_else(|| {
        step.locks.iter().find_map(|lock| {
            lock.texts(FieldName::Fields).filter_map(FieldName::parse).find_map(|field| {
                match lock.get(FieldName::Node) {
                    Some(Literal::Node(kind, old)) => match renames.name(*kind, old) {
                        new if field == FieldName::Name && new != old => Some(words::keep_name(old)),
                        new => broken(
                            &lock.clone().with(FieldName::Node, Literal::Node(*kind, new.to_owned())),
                            field,
                            &before,
                            &after,
                        ),
                    },
                    _ => broken(lock, field, &before, &after),
                }
            })
        })
    })
}

/// Whether `new` is a node of the scene, and not one that the reader added.
fn is_kept(new: &Statement, before: &[&Statement], after: &[&Statement]) -> bool {
    before.iter().any(|old| has_same_name(old, new) && counterpart(after, old) == Some(new))
}

/// A new consumer that shares a queue with the scene's consumers must have the same work settings as one of them.
fn has_other_work(new: &Statement, before: &[&Statement], after: &[&Statement]) -> Option<Phrase> {
    let shares_a_queue = |other: &Statement| {
        other.texts(FieldName::Queues).any(|queue| new.texts(FieldName::Queues).any(|own| own == queue))
    };
    let peers = before.iter().filter(|old| {
        old.kind == Kind::Consumer
            && (shares_a_queue(old) || counterpart(after, old).is_some_and(shares_a_queue))
    });
    let differences: Option<Vec<_>> =
        peers.map(|old| Some((old, WORK.into_iter().find(|field| differ(old, new, *field))?))).collect();
    let (old, field) = *differences?.first()?;
    Some(words::same_work(name(new), name(old), label(old, field)))
}

fn label(line: &Statement, field: FieldName) -> Argument {
    line.kind.field(field).map_or_else(|| field.into(), |field| field.label(line.kind).into())
}

/// Whether a `lock` line's `field` is about `line`.
pub fn covers(lock: &Statement, field: FieldName, line: &Statement) -> bool {
    line.kind.field(field).is_some()
        && match lock.get(FieldName::Node) {
            Some(Literal::Node(kind, node)) => line.kind == Kind::from(*kind) && name(line) == node,
            _ => true,
        }
}

/// Each line that is covered must have a value that some covered line of its kind had.
fn broken(lock: &Statement, field: FieldName, before: &[&Statement], after: &[&Statement]) -> Option<Phrase> {
    if let Some(Literal::Node(_, node)) = lock.get(FieldName::Node)
        && !after.iter().any(|new| covers(lock, field, new))
    {
        return Some(words::keep_node(node));
    }
    let changed = after.iter().filter(|new| covers(lock, field, new)).find(|new| {
        let mut olds =
            before.iter().filter(|old| old.kind == new.kind && covers(lock, field, old)).peekable();
        olds.peek().is_some() && olds.all(|old| differ(old, new, field))
    })?;
    let is_new = !changed.has(FieldName::Name) || before.iter().all(|old| !has_same_name(old, changed));
    Some(if is_new {
        words::as_the_others(changed.to_string(), label(changed, field))
    } else {
        words::keep_setting(name(changed), label(changed, field))
    })
}

/// The timed lines, less those that only change the topology.
fn events(lines: &[&Statement]) -> impl Iterator<Item = String> {
    let is_event = |line: &&&Statement| {
        line.has(FieldName::At)
            && !matches!(
                line.kind,
                Kind::Bind | Kind::Unbind | Kind::Policy | Kind::ClearPolicy | Kind::Expect
            )
    };
    lines.iter().filter(is_event).map(ToString::to_string)
}

/// The same node, even if it has moved to another vhost.
fn counterpart<'a>(lines: &[&'a Statement], old: &Statement) -> Option<&'a Statement> {
    lines.iter().copied().filter(|new| has_same_name(new, old)).min_by_key(|new| new.vhost() != old.vhost())
}

fn sends(producer: &Statement) -> bool {
    producer.has(FieldName::Exchanges)
}

fn has_same_name(a: &Statement, b: &Statement) -> bool {
    a.kind == b.kind && name(a) == name(b)
}

fn name(line: &Statement) -> &str {
    line.text(FieldName::Name).unwrap_or(line.kind.keyword())
}

fn differ(old: &Statement, new: &Statement, field: FieldName) -> bool {
    let shown = |line: &Statement| {
        let field = line.kind.field(field)?;
        line.get(field.name).map(|value| field.show(value)).or(field.default.map(str::to_owned))
    };
    shown(old) != shown(new)
}
