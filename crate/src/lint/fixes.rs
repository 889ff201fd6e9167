//! Builds the changes that rules propose. None is offered before its trial.

use super::context::LintContext;
use super::words;
use crate::broker::{ExchangeId, ExchangeType, topic};
use crate::probe::QueueView;
use crate::scenario::{Consumer, Edit, EntryName, FieldName, Literal, NodeKey, NodeKind, Statement, Target};
use crate::text::Phrase;

crate::phrases! {
    setting(option) = "Set {option}", "设置 {option}";
    clearing(option) = "Remove {option}", "移除 {option}";
    retyping(exchange, kind) = "Make {exchange} a {kind} exchange", "把 {exchange} 改为 {kind} 交换机";
    parking(queue) = "Dead-letter to a new queue, {queue}", "把死信送到新队列 {queue}";
    in_all(fix, total, before) = "{fix}, which allows {total} in all, not {before}", "{fix}，这样总共允许 {total} 条，而不是 {before} 条";
    both(first, second) = "{first}. {second}", "{first}；{second}";
}

#[derive(Clone)]
pub struct Candidate {
    pub label: Phrase,
    /// The edits, which are made as one.
    pub edits: Vec<Edit>,
    /// The queues that it is meant to keep messages from.
    pub unwanted: Vec<NodeKey>,
}

impl Candidate {
    pub fn new(label: Phrase, edits: Vec<Edit>) -> Self {
        Self { label, edits, unwanted: Vec::new() }
    }

    /// Like changes to several subjects, under the label of the first. There must be one.
    pub fn joined(parts: &[Self]) -> Self {
        let first = parts[0].label.clone();
        Self {
            label: if parts.len() == 1 { first } else { words::and_likewise(first, parts.len() - 1) },
            edits: parts.iter().flat_map(|part| part.edits.clone()).collect(),
            unwanted: parts.iter().flat_map(|part| part.unwanted.clone()).collect(),
        }
    }

    /// With the edits of `other` too, which its label covers already.
    pub fn with(mut self, other: Self) -> Self {
        self.edits.extend(other.edits);
        self
    }

    pub fn and(self, other: Self) -> Self {
        Self { label: both(self.label.clone(), other.label.clone()), ..self.with(other) }
    }
}

/// A name or key as the text would have it, so that stray spaces show.
pub fn shown(text: &str) -> String {
    Literal::text(text).to_string()
}

/// Sets or clears one entry of the statement on `line`.
pub fn change(context: &LintContext, line: usize, field: EntryName, value: Option<Literal>) -> Option<Edit> {
    Some(Edit::Set { target: Target::at(context.scenario, line)?, field, value })
}

/// Takes a broker argument out of the line's `x-` options and tables.
pub fn remove_argument(context: &LintContext, line: usize, name: &str) -> Option<Vec<Edit>> {
    let statement = context.document?.statement(line)?;
    let raw = statement
        .raw_arguments()
        .find(|(raw, _)| *raw == name)
        .map(|_| (EntryName::Raw(name.to_owned()), None));
    let tables =
        [FieldName::Arguments, FieldName::Headers, FieldName::Definition].into_iter().filter_map(|field| {
            let Literal::Table(entries) = statement.get(field)? else { return None };
            let rest: Vec<_> = entries.iter().filter(|(other, _)| other != name).cloned().collect();
            (rest.len() < entries.len())
                .then(|| (field.into(), (!rest.is_empty()).then_some(Literal::Table(rest))))
        });
    raw.into_iter().chain(tables).map(|(field, value)| change(context, line, field, value)).collect()
}

/// Sets or clears a field, however the line spells it.
fn rewrite(context: &LintContext, line: usize, field: FieldName, value: Option<&str>) -> Option<Vec<Edit>> {
    let argument = context.document?.statement(line)?.kind.field(field)?.argument;
    let mut edits = argument.map_or(Some(Vec::new()), |name| remove_argument(context, line, name))?;
    edits.push(change(context, line, field.into(), value.map(Literal::text))?);
    Some(edits)
}

pub fn set(context: &LintContext, line: usize, field: FieldName, value: &str) -> Option<Candidate> {
    let label = setting(format!("{}={}", field.as_str(), shown(value)));
    Some(Candidate::new(label, rewrite(context, line, field, Some(value))?))
}

/// Gives a consumer the least prefetch that keeps it busy, which is 1 unless it has a round trip.
pub fn least_prefetch(context: &LintContext, consumer: &Consumer) -> Option<Candidate> {
    set(context, consumer.line, FieldName::Prefetch, &consumer.prefetch_to_stay_busy()?.to_string())
}

pub fn clear(context: &LintContext, line: usize, field: FieldName) -> Option<Candidate> {
    Some(Candidate::new(clearing(field.as_str()), rewrite(context, line, field, None)?))
}

/// The line that gives a queue the policy key `key`: its own, or else its policy's.
pub fn line_setting(context: &LintContext, queue: QueueView, key: &str) -> usize {
    let is_by_policy =
        queue.spec.arguments.get(&format!("x-{key}")).is_none() && queue.live.policy.get(key).is_some();
    let policy = queue.live.policy.name.as_deref().filter(|_| is_by_policy);
    policy.and_then(|name| context.policies.line_of(&queue.spec.key.vhost, name)).unwrap_or(queue.spec.line)
}

pub fn retype(context: &LintContext, id: ExchangeId, kind: ExchangeType) -> Option<Candidate> {
    let exchange = context.exchanges().find(|exchange| exchange.id == id)?;
    let field =
        if exchange.live.kind == ExchangeType::Delayed { FieldName::DelayedType } else { FieldName::Type };
    let edits = rewrite(context, exchange.spec.line, field, Some(kind.name()))?;
    Some(Candidate::new(retyping(exchange.name, kind.name()), edits))
}

pub fn declare(node: &NodeKey) -> Statement {
    Statement::new(node.kind.into()).with(FieldName::Name, Literal::text(&node.name)).in_vhost(&node.vhost)
}

pub fn bind(exchange: &str, queue: &NodeKey, key: &str) -> Edit {
    Edit::Add(Statement::bind(exchange, queue.kind, &queue.name, key).in_vhost(&queue.vhost))
}

/// A node in the vhost of `beside`, unless the name is taken.
pub fn unused(context: &LintContext, kind: NodeKind, beside: &NodeKey, name: &str) -> Option<NodeKey> {
    let node = NodeKey::new(kind, &beside.vhost, name);
    context.scenario.line_of(&node).is_none().then_some(node)
}

/// Makes `queue` dead-letter straight to the queue called `target`.
pub fn dead_letter_to(context: &LintContext, queue: QueueView, target: &str) -> Option<Vec<Edit>> {
    let [exchange, key] = [(FieldName::Dlx, ""), (FieldName::DlxKey, target)]
        .map(|(field, value)| rewrite(context, queue.spec.line, field, Some(value)));
    Some([exchange?, key?].concat())
}

/// Makes `queue` dead-letter to a new queue called `name`.
pub fn park(context: &LintContext, queue: QueueView, name: &str) -> Option<Candidate> {
    let mut edits = dead_letter_to(context, queue, name)?;
    edits.push(Edit::Add(declare(&unused(context, NodeKind::Queue, &queue.spec.key, name)?)));
    Some(Candidate::new(parking(name), edits))
}

/// Turns a global prefetch into one for each queue. It rounds down, but not to 0, which means no limit.
pub fn share_prefetch(context: &LintContext, consumer: &Consumer) -> Option<Candidate> {
    let (global, queues) = (usize::from(consumer.global_prefetch), consumer.queues.len().max(1));
    let share = (global / queues).max(1);
    let own = if consumer.prefetch > 0 { share.min(consumer.prefetch.into()) } else { share };
    let mut set =
        set(context, consumer.line, FieldName::Prefetch, &own.to_string()).filter(|_| global > 0)?;
    if own == share && own * queues != global {
        set.label = in_all(set.label, own * queues, global);
    }
    Some(set.with(clear(context, consumer.line, FieldName::GlobalPrefetch)?))
}

/// The words of a binding key with one `#` in each run of wildcards, which match the same keys.
pub fn without_spare_hashes(key: &str) -> Vec<&str> {
    let mut run_has_hash = false;
    let is_needed = |word: &&str| {
        let is_spare = run_has_hash && *word == "#";
        run_has_hash = *word == "#" || (run_has_hash && *word == "*");
        !is_spare
    };
    topic::words(key).filter(is_needed).collect()
}

pub fn merge_hashes(context: &LintContext, line: usize, key: &str) -> Option<Candidate> {
    let words = without_spare_hashes(key);
    set(context, line, FieldName::Key, &words.join("."))
}
