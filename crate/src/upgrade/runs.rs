//! Plays the scenario on both versions, and compares what becomes of each message.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Effect;
use super::comparison::{Comparison, Differences};
use crate::diff::{Reroute, Reroutes};
use crate::fates::{self, End, Ending, Fate, Fates};
use crate::probe::Item;
use crate::scenario::{NodeKey, NodeKind, Scenario, units};
use crate::simulation::Simulation;
use crate::text::Phrase;

crate::phrases! {
    routes() = "Messages that the bindings allow for reach other queues.", "绑定所允许的消息会到达不同的队列。";
    route(messages, effect) = "{messages} {effect}", "{messages}：{effect}";
    ends() = "In a run of the scenario, messages end otherwise.", "运行场景时，消息的结局不同。";
    ends_otherwise(count, all, from, before, to, after) = "{count} of the {all} with this key. On {from}: {before} On {to}: {after}", "这个路由键的 {all} 条消息中有 {count} 条。在 {from} 上：{before}在 {to} 上：{after}";
    order() = "In a run of the scenario, messages that end as before get there otherwise.", "运行场景时，有些消息的结局不变，但过程不同。";
    other_order(now, before) = "{now} now comes before {before}.", "{now}现在排在{before}之前。";
    other_tries(message, before, after) = "{message} is delivered another number of times: {before} → {after}.", "{message}的投递次数变了：{before} → {after}。";
    other_time(message, before, after) = "{message} ends here at another time: {before} → {after}.", "{message}在这里结束的时间变了：{before} → {after}。";
    capped(count) = "The run is too busy to follow whole, so each producer sent only its first {count} messages.", "运行太繁忙，无法完整跟踪，所以每个生产者只发送了前 {count} 条消息。";
    not_played(why) = "The runs were not compared. {why}", "没有比较两次运行。{why}";
    backlog() = "The run was stopped with work still to do, and messages that had not ended were not compared.", "运行在工作做完之前就被停止了，尚未结束的消息没有参与比较。";
}

/// The codes of differences that follow from others, and have no fix of their own.
pub const SYMPTOMS: [&str; 3] = ["routes", "ends", "order"];

/// What all producers send together, when the whole run is too much work.
const CAPPED_MESSAGES: u64 = 1_000;

/// The run on the old version, with which each run on the new one is compared.
pub struct Baseline {
    fates: Result<Fates, Phrase>,
    /// The most messages that each producer sends.
    cap: Option<u64>,
}

impl Baseline {
    pub fn of(scenario: &Scenario) -> Self {
        let whole = play(scenario, None);
        let cap = whole.is_err().then(|| (CAPPED_MESSAGES / scenario.producers.len().max(1) as u64).max(1));
        Self { fates: whole.or_else(|_| play(scenario, cap)), cap }
    }

    pub fn messages(&self) -> usize {
        self.fates.as_ref().map_or(0, |fates| fates.messages.len())
    }

    /// The work that a run takes.
    pub fn steps(&self) -> u64 {
        self.fates.as_ref().map_or(0, |fates| fates.steps)
    }

    /// Returns what could not be compared.
    pub fn compare(&self, comparison: &Comparison, differences: &mut Differences) -> Vec<Phrase> {
        let played = self
            .fates
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|old| Ok((old, play(comparison.new.scenario, self.cap)?)));
        let (old, new) = match played {
            Ok(runs) => runs,
            Err(why) => return vec![not_played(why)],
        };
        let runs = Runs::new([old, &new]);
        runs.compare_ends(comparison.names(), differences);
        runs.compare_order(differences);
        self.cap.map(capped).into_iter().chain(runs.has_backlog().then(backlog)).collect()
    }
}

fn play(scenario: &Scenario, cap: Option<u64>) -> Result<Fates, Phrase> {
    let mut scenario = scenario.clone();
    for producer in &mut scenario.producers {
        producer.count = [producer.count, cap].into_iter().flatten().min();
    }
    // A consumer of a refused queue gets nothing, and its attempts to subscribe would keep the run from coming to rest.
    if !scenario.consumers.is_empty() {
        let declared = Simulation::declared(Rc::new(scenario.clone()));
        let lines: FxHashSet<_> = declared.refused().iter().filter_map(|refused| refused.line).collect();
        let refused: FxHashSet<_> = scenario
            .queues
            .iter()
            .filter(|queue| lines.contains(&queue.line))
            .map(|queue| &queue.key)
            .collect();
        for consumer in &mut scenario.consumers {
            let key = |name: &String| NodeKey::new(NodeKind::Queue, &consumer.key.vhost, name);
            if consumer.queues.iter().any(|name| refused.contains(&key(name))) {
                consumer.queues.clear();
            }
        }
    }
    Fates::with_every_timeout(&scenario)
}

/// Returns false if there were too many routes to follow them all.
pub fn compare_routes(comparison: &Comparison, differences: &mut Differences) -> bool {
    let [old, new] = [&comparison.old.topology, &**comparison.new].map(|side| (&*side.simulation).into());
    let Reroutes { found, is_complete } = Reroutes::between(old, new);
    // The way through a fix's own nodes is no difference. Its trial has shown that messages still arrive.
    let is_by_fix = |reroute: &Reroute| {
        let is_added = |kind, name: &String| {
            let node = NodeKey::new(kind, &reroute.vhost, name);
            comparison.old.topology.scenario.line_of(&node).is_none()
                && comparison.new.scenario.line_of(&node).is_some()
        };
        is_added(NodeKind::Exchange, &reroute.exchange)
            || reroute
                .gained
                .iter()
                .chain(&reroute.dead_lettered_by)
                .any(|name| is_added(NodeKind::Queue, name))
    };
    for reroute in found.iter().filter(|reroute| !reroute.is_new_queue_by_name() && !is_by_fix(reroute)) {
        let exchange = NodeKey::new(NodeKind::Exchange, &reroute.vhost, &reroute.exchange);
        for effect in reroute.effects() {
            let detail = Some(route(reroute.title(), effect));
            differences.add(("routes", Effect::Rerouted, routes()), Item::Node(exchange.clone()), detail, []);
        }
    }
    is_complete
}

struct Runs<'a> {
    sides: [&'a Fates; 2],
    /// The indexes of each message that both runs sent.
    pairs: Vec<[usize; 2]>,
}

impl<'a> Runs<'a> {
    fn new(sides @ [old, new]: [&'a Fates; 2]) -> Self {
        let identity =
            |fate: &'a Fate| (fate.origin.as_ref().map(|(producer, _)| producer), fate.sent_at, &fate.key);
        let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
        for (index, fate) in new.messages.iter().enumerate() {
            unpaired.entry(identity(fate)).or_default().push_back(index);
        }
        let pair = |(index, fate)| Some([index, unpaired.get_mut(&identity(fate))?.pop_front()?]);
        let mut runs = Self { sides, pairs: old.messages.iter().enumerate().filter_map(pair).collect() };
        // Two runs that are cut off are cut at different moments, so what is still under way proves nothing.
        if runs.has_backlog() || sides.iter().all(|side| side.still_busy_at.is_some()) {
            let is_open = |end: &End| {
                matches!(end.how, Ending::Waiting | Ending::WillOverflow | Ending::Unacked | Ending::Lost)
            };
            // A message that a loop blocks is not under way.
            let is_blocked = sides.map(|side| !runs.has_backlog() && side.is_stuck());
            let is_decided = |pair: &[usize; 2]| {
                let [before, after] = runs.fates(*pair).map(|fate| fate.ends.iter().any(is_open));
                let [looped, loops] = runs.loops(*pair);
                looped != loops || !(before || after) || (before != after && is_blocked[usize::from(after)])
            };
            runs.pairs = runs.pairs.iter().copied().filter(is_decided).collect();
        }
        runs
    }

    /// Whether a run was cut off for another reason than a loop.
    fn has_backlog(&self) -> bool {
        let loops = |side: &Fates| side.messages.iter().any(|fate| side.goes_round_for_ever(fate));
        self.sides.iter().any(|side| side.still_busy_at.is_some() && !loops(side))
    }

    fn fates(&self, pair: [usize; 2]) -> [&'a Fate; 2] {
        [0, 1].map(|side| &self.sides[side].messages[pair[side]])
    }

    fn loops(&self, pair: [usize; 2]) -> [bool; 2] {
        [0, 1].map(|side| self.sides[side].goes_round_for_ever(self.fates(pair)[side]))
    }

    /// How the message ends on each version, unless that is the same.
    fn endings(&self, pair: [usize; 2]) -> Option<[Phrase; 2]> {
        let (fates, loops) = (self.fates(pair), self.loops(pair));
        let count = |fate: &Fate, end: &End| {
            fate.ends.iter().filter(|other| (&other.node, &other.how) == (&end.node, &end.how)).count()
        };
        let own = [0, 1].map(|side| {
            fates[side].ends.iter().find(|end| count(fates[side], end) > count(fates[1 - side], end))
        });
        if loops[0] == loops[1] && (loops[0] || own.iter().all(Option::is_none)) {
            return None;
        }
        Some([0, 1].map(|side| match own[side] {
            _ if loops[side] => fates::words::goes_round(fates[side].name()),
            Some(end) => fates[side].ending(end),
            None => fates[side].first_ending(),
        }))
    }

    fn compare_ends(&self, [from, to]: [&str; 2], differences: &mut Differences) {
        let mut by_sender = indexmap::IndexMap::<_, (usize, Vec<_>), rustc_hash::FxBuildHasher>::default();
        for fate in &self.sides[0].messages {
            by_sender.entry((sender(fate), &fate.key)).or_default().0 += 1;
        }
        for &pair in &self.pairs {
            let [fate, _] = self.fates(pair);
            by_sender[&(sender(fate), &fate.key)].1.extend(self.endings(pair));
        }
        for ((item, _), (all, endings)) in by_sender {
            if let Some([before, after]) = endings.first().cloned() {
                let detail = ends_otherwise(endings.len(), all, from, before, to, after);
                differences.add(("ends", Effect::Rerouted, ends()), item, Some(detail), []);
            }
        }
    }

    /// Says one thing of each node: that its order differs, or else its deliveries, or else its times.
    fn compare_order(&self, differences: &mut Differences) {
        let is_alike = |pair: &[usize; 2]| self.endings(*pair).is_none() && !self.loops(*pair)[0];
        let alike: Vec<_> = self.pairs.iter().copied().filter(is_alike).collect();
        let [before, after] = [0, 1].map(|side| self.sequences(&alike, side));
        let name = |number: usize| self.fates(alike[number])[0].name();
        let mut details = BTreeMap::new();
        let sequences =
            || before.iter().filter_map(|(node, old)| Some((*node, old.iter().zip(after.get(node)?))));
        for (node, mut steps) in sequences() {
            let swapped = steps.find(|(old, new)| old.0 != new.0);
            details.extend(swapped.map(|(old, new)| (node, other_order(name(new.0), name(old.0)))));
        }
        for [old, new] in alike.iter().map(|pair| self.fates(*pair)) {
            for node in
                old.visits.keys().chain(new.visits.keys()).filter(|node| node.kind == NodeKind::Consumer)
            {
                let [was, is] = [old, new].map(|fate| fate.visits.get(node).copied().unwrap_or(0));
                if was != is {
                    details.entry(node).or_insert_with(|| other_tries(old.name(), was, is));
                }
            }
        }
        for (node, mut steps) in sequences() {
            if let Some((old, new)) = steps.find(|(old, new)| old.1 != new.1) {
                let [was, is] = [old.1, new.1].map(units::print_duration);
                details.entry(node).or_insert_with(|| other_time(name(old.0), was, is));
            }
        }
        for (node, detail) in details {
            differences.add(("order", Effect::Changed, order()), Item::Node(node.clone()), Some(detail), []);
        }
    }

    /// The messages that end at each node, in order. Each is its place in `pairs`, and the time of its end.
    fn sequences(&self, pairs: &[[usize; 2]], side: usize) -> BTreeMap<&'a NodeKey, Vec<(usize, u64)>> {
        let ends = pairs
            .iter()
            .enumerate()
            .flat_map(|(number, pair)| self.fates(*pair)[side].ends.iter().map(move |end| (number, end)));
        let mut ends: Vec<_> = ends.collect();
        ends.sort_by_key(|(_, end)| end.sequence);
        let mut sequences = BTreeMap::<_, Vec<_>>::new();
        ends.into_iter()
            .for_each(|(number, end)| sequences.entry(&end.node).or_default().push((number, end.at)));
        sequences
    }
}

fn sender(fate: &Fate) -> Item {
    match &fate.origin {
        Some((producer, _)) => Item::Node(producer.clone()),
        None => Item::Action { at: fate.sent_at, exchange: None },
    }
}
