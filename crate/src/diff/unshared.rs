//! Narrows two scenarios down to the declarations that may differ, since comparing in detail takes much memory.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::scenario::{Binding, DEFAULT_VHOST, Exchange, Kept, NodeKey, Queue, Scenario};
use crate::simulation::Simulation;

/// `own`'s rules and kept entries, and the exchanges, queues and bindings that `other` does not have alike.
pub fn unshared(own: &Simulation, other: &Simulation) -> Scenario {
    let (ours, theirs) = (own.scenario(), other.scenario());
    let annotated = names_in_differing_kept([ours, theirs]);
    let is_annotated = |node: &NodeKey| annotated.contains(&(&*node.vhost, &*node.name));

    let exchanges: FxHashMap<_, _> = theirs.exchanges.iter().map(|spec| (&spec.key, spec)).collect();
    let same_exchange = |spec: &Exchange| {
        let [a, b] = [own, other].map(|run| {
            let id = run.broker().exchange_id(&spec.key.vhost, &spec.key.name)?;
            Some(&run.broker().exchange(id).policy.name)
        });
        a == b && exchanges.get(&spec.key).is_some_and(|twin| twin.declaration() == spec.declaration())
    };
    let queues: FxHashMap<_, _> = theirs.queues.iter().map(|spec| (&spec.key, spec)).collect();
    let same_queue = |spec: &Queue| {
        let [a, b] = [own, other].map(|run| {
            let queue = run.broker().queue(run.find_queue(&spec.key)?);
            Some((queue.kind, &queue.policy.name))
        });
        a == b && queues.get(&spec.key).is_some_and(|twin| twin.declaration() == spec.declaration())
    };
    // A temporary queue stays, so that its bindings are left out with it.
    let is_temporary = |spec: &Queue| spec.exclusive || spec.server_named;
    let temporary: FxHashSet<_> = ours
        .queues
        .iter()
        .chain(&theirs.queues)
        .filter(|spec| is_temporary(spec))
        .map(|spec| &spec.key)
        .collect();
    let is_special = |node: &NodeKey| is_annotated(node) || temporary.contains(node);
    let bindings: FxHashSet<_> = theirs.bindings.iter().map(Binding::identity).collect();
    Scenario {
        exchanges: ours
            .exchanges
            .iter()
            .filter(|spec| is_special(&spec.key) || !same_exchange(spec))
            .cloned()
            .collect(),
        queues: ours
            .queues
            .iter()
            .filter(|spec| is_special(&spec.key) || !same_queue(spec))
            .cloned()
            .collect(),
        bindings: (ours.bindings.iter())
            .filter(|spec| is_special(&spec.destination) || !bindings.contains(&spec.identity()))
            .cloned()
            .collect(),
        rules: ours.rules.clone(),
        kept: ours.kept.clone(),
        ..Scenario::default()
    }
}

/// A kept entry can add keys to a declaration, so what it names has to be compared if the entry differs.
fn names_in_differing_kept(scenarios: [&Scenario; 2]) -> FxHashSet<(&str, &str)> {
    let [ours, theirs] = scenarios.map(|scenario| {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for Kept { section, entry, json, .. } in &scenario.kept {
            let name = entry.text("name").or(entry.text("destination")).unwrap_or_default();
            by_name
                .entry((entry.text("vhost").unwrap_or(DEFAULT_VHOST), name))
                .or_default()
                .push((section, entry, json));
        }
        by_name
    });
    ours.keys().chain(theirs.keys()).filter(|name| ours.get(name) != theirs.get(name)).copied().collect()
}
