//! What each policy's pattern matches, whether or not the policy then applies.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::broker::{BytePairs, Command, Pattern, Policy, QueueType};
use crate::probe::{Item, Location, Topology};
use crate::scenario::{Kind, NodeKey};

/// The effort that matching may take: so much, and more for each exchange, queue and binding.
const EFFORT: u64 = 30_000_000;
const EFFORT_PER_OBJECT: u64 = 2_000;

pub struct PolicyMatches<'a> {
    pub all: Vec<PolicyReach<'a>>,
    /// The policies whose matches are not all known.
    pub unchecked_lines: Vec<usize>,
    /// By vhost, name and whether it is an operator's.
    places: FxHashMap<(&'a str, &'a str, bool), usize>,
}

pub struct PolicyReach<'a> {
    pub line: usize,
    pub policy: &'a Policy,
    /// How many names it matches, among the kinds that it is aimed at.
    pub matched: usize,
    /// What it would apply to but for another policy, with that policy's place in the list.
    pub losses: Vec<(&'a NodeKey, usize)>,
    /// The queues that it matches, and whose type does not take one of its keys.
    pub unsuited: Vec<(&'a NodeKey, QueueType)>,
}

impl PolicyReach<'_> {
    pub fn location(&self) -> Location {
        Location::rule(self.line, Kind::Policy, &self.policy.vhost, &self.policy.name)
    }

    /// The policy as it bears on one of the things that it matches.
    pub fn location_at(&self, node: &NodeKey) -> Location {
        Location {
            line: self.line,
            item: Item::PolicyMatch { policy: self.policy.name.clone(), node: node.clone() },
        }
    }
}

impl<'a> PolicyMatches<'a> {
    pub fn of(topology: &'a Topology<'a>) -> Self {
        let refused: FxHashSet<_> =
            topology.simulation.refused().iter().filter_map(|refused| refused.line).collect();
        let accepted = topology.scenario.rules.iter().filter(|rule| !refused.contains(&rule.line));
        let (all, patterns): (Vec<_>, Vec<_>) = accepted
            .filter_map(|rule| {
                let Command::PolicySet(policy) = &rule.command else { return None };
                let (losses, unsuited) = Default::default();
                let reach = PolicyReach { line: rule.line, policy, matched: 0, losses, unsuited };
                Some((reach, Pattern::new(&policy.pattern).ok().filter(Pattern::is_simulated)?))
            })
            .unzip();
        let identity = |policy: &'a Policy| (&*policy.vhost, &*policy.name, policy.operator);
        let places = all.iter().enumerate().map(|(place, reach)| (identity(reach.policy), place)).collect();
        let mut matches = Self { all, unchecked_lines: Vec::new(), places };
        if !patterns.is_empty() && matches.match_names(topology, &patterns).is_none() {
            matches.unchecked_lines = matches.all.iter().map(|reach| reach.line).collect();
        }
        matches
    }

    /// The ordinary policy of this name.
    pub fn line_of(&self, vhost: &str, name: &str) -> Option<usize> {
        let places: &FxHashMap<(&str, &str, bool), usize> = &self.places;
        places.get(&(vhost, name, false)).map(|place| self.all[*place].line)
    }

    /// `None` if it took too long.
    fn match_names(&mut self, topology: &'a Topology<'a>, patterns: &[Pattern]) -> Option<()> {
        let (broker, mut by_vhost) = (topology.broker(), FxHashMap::<&'a str, Vec<_>>::default());
        for (place, (reach, pattern)) in self.all.iter().zip(patterns).enumerate() {
            by_vhost.entry(&reach.policy.vhost).or_default().push((place, pattern));
        }
        let exchanges =
            topology.exchanges().map(|exchange| (&exchange.spec.key, None, &exchange.live.policy));
        let queues =
            topology.queues().map(|queue| (&queue.spec.key, Some(queue.live.kind), &queue.live.policy));
        broker.take_effort();
        for (node, kind, applied) in exchanges.chain(queues) {
            let (own, pairs) = (by_vhost.get(&*node.vhost).into_iter().flatten(), BytePairs::of(&node.name));
            for &(place, pattern) in own.filter(|(_, pattern)| pattern.may_match(pairs)) {
                let reach = &mut self.all[place];
                let policy = reach.policy;
                if !policy.is_aimed_at(kind) || !broker.matches(pattern, &node.name).ok()? {
                    continue;
                }
                reach.matched += 1;
                let winner = if policy.operator { &applied.operator_name } else { &applied.name };
                if policy.key_unsuited_to(kind, broker.version()).is_some() {
                    reach.unsuited.extend(kind.map(|kind| (node, kind)));
                } else if let Some(winner) = winner.as_deref().filter(|name| *name != policy.name) {
                    let winner = self.places.get(&(&*policy.vhost, winner, policy.operator));
                    reach.losses.extend(winner.map(|winner| (node, *winner)));
                }
            }
            if broker.effort() > EFFORT + EFFORT_PER_OBJECT * topology.size() as u64 {
                return None;
            }
        }
        Some(())
    }
}
