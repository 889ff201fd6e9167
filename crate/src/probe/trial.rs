//! Compares two outcomes, and so judges a change before it is offered.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::flow::Flow;
use super::samples::Sample;
use super::{Gap, Incident, IncidentKind, Item, Outcome, Probe, Publication, Topology};
use crate::broker::{Destination, ExchangeId, ExchangeType, Refusal};
use crate::scenario::{Diagnostic, Document, Edit, NodeKey};
use crate::simulation::Simulation;

/// Why a change is not safe to make.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    /// The edit cannot be made, or leaves a new mistake in the text.
    Invalid(Option<Diagnostic>),
    /// The broker refuses a declaration that it did not refuse before.
    Refused { line: Option<usize>, refusal: Refusal },
    /// A loss, loop or refusal that is new. Its ids are those of the later outcome.
    Incident(Incident),
    /// This message to `exchange` could reach `queue`, and no longer can.
    Undelivered { exchange: NodeKey, probe: Probe, queue: NodeKey },
    /// Too little could be run to tell.
    Inconclusive,
    /// It does no harm, but the problem is still there.
    Unsolved,
}

/// Makes `edit` on a copy of `document`, whose outcome is `before`, and runs that.
///
/// The edit passes if it has no [`regressions`] and `is_solved` says so of the new outcome.
pub fn try_fix(
    document: &Document,
    before: &Outcome,
    edit: &Edit,
    unwanted: &[NodeKey],
    is_solved: impl FnOnce(&Outcome) -> bool,
) -> Result<Document, Box<Objection>> {
    let fixed = document.edit(edit).map_err(|mistake| Objection::Invalid(Some(mistake)))?.document;
    if fixed.diagnostics().len() > document.diagnostics().len() {
        return Err(Objection::Invalid(None).into());
    }
    let start = Simulation::new(fixed.scenario());
    let after = Outcome::of(&start);
    match regressions(before, &after, unwanted).into_iter().next() {
        Some(objection) => Err(objection.into()),
        None if fixed != *document && is_solved(&after) => Ok(fixed),
        None => Err(Objection::Unsolved.into()),
    }
}

/// All that is worse in `after`: two versions of a scenario, or one scenario on two brokers.
///
/// The `unwanted` queues are those that the change is meant to keep messages from. A retry that waits is no
/// regression, since mending a broken one brings it about.
pub fn regressions(before: &Outcome, after: &Outcome, unwanted: &[NodeKey]) -> Vec<Objection> {
    let refusals = before.topology.simulation.refused().iter();
    let known_refusals: FxHashSet<_> = refusals.map(|refused| refused.refusal.to_string()).collect();
    let refused = (after.topology.simulation.refused().iter())
        .filter(|refused| !known_refusals.contains(&refused.refusal.to_string()))
        .map(|refused| Objection::Refused { line: refused.line, refusal: refused.refusal.clone() });

    let known: FxHashSet<_> =
        before.incidents.iter().map(|found| (found.kind, &found.location.item)).collect();
    let incidents = (after.incidents.iter())
        .filter(|found| {
            found.kind != IncidentKind::Retried && !known.contains(&(found.kind, &found.location.item))
        })
        .map(|found| Objection::Incident(found.clone()));

    let is_cut_short = after.gaps.iter().any(|gap| *gap == Gap::Probes || before.gaps.is_empty());
    let undelivered = undelivered(before, after, unwanted).filter(|_| !is_cut_short);
    refused.chain(incidents).chain(undelivered.unwrap_or(vec![Objection::Inconclusive])).collect()
}

type Message = (NodeKey, Probe);

fn message(topology: &Topology, exchange: ExchangeId, probe: Probe) -> Message {
    let exchange = topology.broker().exchange(exchange);
    (topology.exchange_key(exchange.vhost, &exchange.name), probe)
}

/// `None` if the budget ran out.
fn undelivered(before: &Outcome, after: &Outcome, unwanted: &[NodeKey]) -> Option<Vec<Objection>> {
    let (mut old, mut new) = (Flow::new(&before.topology), Flow::new(&after.topology));
    let (unwanted, none) = (unwanted.iter().collect(), FxHashSet::default());
    let implied = implied_messages(&before.topology, &after.topology).into_iter();
    let mut objections = Vec::new();
    for (sent, successors) in
        successors(before, after).into_iter().chain(implied.map(|one| (one.clone(), vec![one])))
    {
        let mut missed = reach(&mut old, &sent, &unwanted)?;
        for successor in &successors {
            let reached = reach(&mut new, successor, &none)?;
            missed.retain(|queue| !reached.contains(queue));
        }
        let (exchange, probe) = &sent;
        objections.extend(missed.into_iter().map(|queue| Objection::Undelivered {
            exchange: exchange.clone(),
            probe: probe.clone(),
            queue: queue.clone(),
        }));
    }
    Some(objections)
}

/// Each kind of message that is published before the change, with what its sender publishes in its place.
fn successors(before: &Outcome, after: &Outcome) -> Vec<(Message, Vec<Message>)> {
    // An `at` line is known by its time, as the change may be to its exchange.
    let sender = |publication: &Publication| match &publication.sender.item {
        Item::Action { at, .. } => Item::Action { at: *at, exchange: None },
        item => item.clone(),
    };
    let [old, new] = [before, after].map(|outcome| {
        let mut sent = indexmap::IndexMap::<Item, IndexSet<Message, FxBuildHasher>, FxBuildHasher>::default();
        for publication in &outcome.publications {
            let message = message(&outcome.topology, publication.exchange, publication.probe.clone());
            sent.entry(sender(publication)).or_default().insert(message);
        }
        sent
    });
    let (mut pairs, nothing) = (Vec::new(), IndexSet::default());
    for (sender, sent) in &old {
        let sends = new.get(sender).unwrap_or(&nothing);
        let added: Vec<_> = sends.difference(sent).cloned().collect();
        pairs.extend(sent.iter().map(|message| match sends.get(message) {
            Some(same) => (message.clone(), vec![same.clone()]),
            None if added.is_empty() => (message.clone(), sends.iter().cloned().collect()),
            None => (message.clone(), added.clone()),
        }));
    }
    pairs
}

/// What apps outside the scenario may publish: samples of each binding that the change leaves as it is, and
/// the name of each queue that has none.
fn implied_messages(before: &Topology, after: &Topology) -> IndexSet<Message, FxBuildHasher> {
    let broker = before.broker();
    let kept: FxHashSet<_> = after.bindings().map(|binding| binding.spec.identity().0).collect();
    let mut replaced = FxHashMap::<_, Vec<_>>::default();
    for binding in before.bindings().filter(|binding| !kept.contains(&binding.spec.identity().0)) {
        let destination = before.simulation.find(&binding.spec.destination);
        replaced.entry((binding.source, destination)).or_default().push(&*binding.spec.routing_key);
    }
    let mut messages = IndexSet::default();
    for (_, binding) in broker.bindings() {
        let keys = replaced.get(&(binding.source, Some(binding.destination)));
        let is_fanout = before.matcher(binding.source) == ExchangeType::Fanout;
        let is_replaced = keys.is_some_and(|keys| keys.contains(&&*binding.routing_key));
        let samples = if is_replaced { Vec::new() } else { Sample::matching(broker, binding) };
        let any_key = is_fanout.then(|| Sample::key("any"));
        messages.extend(
            samples.into_iter().chain(any_key).map(|one| message(before, binding.source, one.into())),
        );
    }
    for queue in before.queues().filter(|queue| !queue.spec.server_named) {
        if before.bindings_to(Destination::Queue(queue.id)).next().is_none() {
            messages.insert((before.exchange_key(queue.live.vhost, ""), Sample::key(queue.name).into()));
        }
    }
    messages
}

/// The queues that `message` can come to without passing one of `avoided`.
fn reach<'t>(
    flow: &mut Flow<'t>,
    (exchange, probe): &Message,
    avoided: &FxHashSet<&NodeKey>,
) -> Option<IndexSet<&'t NodeKey, FxBuildHasher>> {
    let (topology, mut queues) = (flow.topology, IndexSet::default());
    let mut open = Vec::from_iter(topology.simulation.find(exchange).map(|place| flow.enter(place, probe)));
    flow.explore();
    let (mut seen, mut steps) = (FxHashSet::default(), 0);
    while let Some(node) = open.pop() {
        steps += 1;
        let queue = flow.queue_at(node).and_then(|id| topology.queue(id)).map(|queue| &queue.spec.key);
        if seen.insert(node) && !queue.is_some_and(|queue| avoided.contains(queue)) {
            queues.extend(queue);
            open.extend(flow.graph.neighbors(node));
        }
    }
    flow.spend(steps).then_some(queues)
}
