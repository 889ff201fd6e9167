//! Which policy each exchange and queue gets.

use super::comparison::{Comparison, Differences};
use super::{Effect, queues};
use crate::broker::{AppliedPolicy, Command, Destination, QueueType, Version};
use crate::lint::context::LintContext;
use crate::lint::fixes::{self, Candidate};
use crate::probe::Item;
use crate::scenario::{Edit, FieldName, Literal, NodeKey, Target};
use crate::simulation::Simulation;
use crate::text::{Argument, Phrase};
use crate::value::Table;

crate::phrases! {
    other_policy() = "Another policy applies, or none.", "生效的策略变了，或者不再有策略生效。";
    becomes(before, after) = "{before} → {after}", "{before} → {after}";
    no_policy() = "no policy", "没有策略";
    mirroring() = "Classic queues are no longer mirrored, so each lives on one node. To keep replicas, move the messages to a quorum queue.", "经典队列不再有镜像，每个队列只存在于一个节点上。想保留副本，请把消息迁移到仲裁队列。";
    removing_policy(name) = "Remove the policy {name}", "删除策略 {name}";
    replacing(keys, setting) = "Replace {keys} with the default {setting}, since a policy needs a key to go on competing", "把 {keys} 换成默认值 {setting}，因为策略至少要有一个键才能继续参与竞争";
}

/// Every version from 4.0 has this value anyway. Unlike a mirroring key, it lets a policy win any type of queue.
const HARMLESS_KEY: (&str, &str) = ("queue-version", "2");

pub fn find(comparison: &Comparison, differences: &mut Differences) {
    let (old, new) = (&*comparison.old.topology.simulation, &*comparison.new.simulation);
    for (node, _) in old.scenario().nodes() {
        let Some((before, after)) = applied(old, node).zip(applied(new, node)) else { continue };
        let [was, is] = [before, after].map(|policy| effective(policy, comparison.versions()[1]));
        if was != is && !only_lifts_default_limit(comparison, &was, &is) {
            let detail = becomes(shown(before, &was), shown(after, &is));
            differences.add(
                ("policy", Effect::Changed, other_policy()),
                Item::Node(node.clone()),
                Some(detail),
                [],
            );
        }
    }
    if comparison.versions().map(|version| version.has_policy_key("ha-mode")) == [true, false] {
        for queue in comparison.old.topology.queues().filter(|queue| queue.live.kind == QueueType::Classic) {
            if queue.live.policy.get("ha-mode").is_some() && !queue.spec.exclusive {
                let new = comparison.new.queue_named(&queue.spec.key);
                if new.is_none_or(|new| new.live.kind == QueueType::Classic) {
                    let fix = new.and_then(|new| queues::as_quorum(comparison.new, new));
                    differences.add(
                        ("mirroring", Effect::Changed, mirroring()),
                        queue.location().item,
                        None,
                        [fix],
                    );
                }
            }
        }
    }
}

fn applied<'a>(side: &'a Simulation, node: &NodeKey) -> Option<&'a AppliedPolicy> {
    Some(match side.find(node)? {
        Destination::Exchange(id) => &side.broker().exchange(id).policy,
        Destination::Queue(id) => &side.broker().queue(id).policy,
    })
}

/// Without the keys that do nothing on `version`.
fn effective(policy: &AppliedPolicy, version: Version) -> Table {
    let mut definition = Table::clone(&policy.definition);
    definition.retain(|key, _| version.has_policy_key(key) && key != HARMLESS_KEY.0);
    definition
}

/// Whether the one change is a `delivery-limit` of -1, which gives back the old version's lack of a limit.
fn only_lifts_default_limit(comparison: &Comparison, was: &Table, is: &Table) -> bool {
    let mut rest = is.clone();
    rest.retain(|key, value| key != "delivery-limit" || value.as_integer() != Some(-1));
    comparison.versions()[0].default_delivery_limit().is_none() && rest == *was
}

fn shown(policy: &AppliedPolicy, definition: &Table) -> Argument {
    let names: Vec<_> =
        [&policy.name, &policy.operator_name].into_iter().flatten().map(|name| fixes::shown(name)).collect();
    if names.is_empty() {
        no_policy().into()
    } else {
        format!("{} {}", names.join(", "), Literal::from(definition)).into()
    }
}

/// Ways to make the policy on `line` acceptable. They differ in which queues it then wins.
pub fn without_unknown_keys(context: &LintContext, line: usize) -> Option<Vec<Option<Candidate>>> {
    let (scenario, statement) = (context.scenario, context.document?.statement(line)?);
    let Literal::Table(entries) = statement.get(FieldName::Definition)? else { return None };
    let (kept, unknown): (Vec<_>, Vec<_>) =
        entries.iter().cloned().partition(|(key, _)| scenario.version.has_policy_key(key));
    let keys = unknown.iter().map(|(key, _)| &**key).collect::<Vec<_>>().join(", ");
    let with = |label: Phrase, entries: Vec<_>| {
        let table = (!entries.is_empty()).then_some(Literal::Table(entries));
        let definition = fixes::change(context, line, FieldName::Definition.into(), table)?;
        let no_leftover = fixes::change(context, line, FieldName::FromUpgrade.into(), None)?;
        Some(Candidate::new(label, vec![definition, no_leftover]))
    };
    let Command::PolicySet(policy) = &scenario.rules.iter().find(|rule| rule.line == line)?.command else {
        return None;
    };
    let (removed, stripped) = if policy.definition.len() == unknown.len() {
        let (key, value) = HARMLESS_KEY;
        let harmless = vec![(key.to_owned(), Literal::Word(value.to_owned()))];
        let removal = vec![Edit::Remove(Target::at(scenario, line)?)];
        (
            Some(Candidate::new(removing_policy(&policy.name), removal)),
            with(replacing(&keys, format!("{key}={value}")), harmless)?,
        )
    } else {
        (None, with(fixes::clearing(&keys), kept)?)
    };
    let narrowed =
        fixes::set(context, line, FieldName::ApplyTo, "classic_queues").map(|set| stripped.clone().and(set));
    Some(vec![removed, Some(stripped), narrowed])
}
