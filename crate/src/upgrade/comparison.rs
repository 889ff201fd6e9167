//! One scenario on two versions, and the differences that have been found between them.

use std::ops::Deref;

use rustc_hash::FxHashMap;

use super::{Difference, Effect, Subject};
use crate::broker::{Command, Rules, Version};
use crate::lint::context::LintContext;
use crate::lint::fixes::Candidate;
use crate::probe::{Item, Location, Outcome, QueueView};
use crate::scenario::{Kind, Scenario};
use crate::text::Phrase;

/// What identifies a difference from one copy of the scenario to the next.
pub type Key = (&'static str, Item);

pub struct Comparison<'a> {
    /// The scenario as it was given, on its own version.
    pub old: &'a Outcome<'a>,
    /// The scenario with the fixes so far, on the new version. It has a document only if fixes are wanted.
    pub new: &'a LintContext<'a>,
}

impl<'a> Comparison<'a> {
    pub fn versions(&self) -> [Version; 2] {
        [self.old.topology.scenario.version, self.new.scenario.version]
    }

    pub fn names(&self) -> [&'static str; 2] {
        self.versions().map(Version::name)
    }

    pub fn differ<T: PartialEq>(&self, rule: impl Fn(&Rules) -> T) -> bool {
        let [old, new] = self.versions().map(|version| rule(version.rules()));
        old != new
    }

    /// Each queue that both versions accept.
    pub fn queues(&self) -> impl Iterator<Item = [QueueView<'a>; 2]> {
        let new = self.new.deref();
        self.old.topology.queues().filter_map(move |old| Some([old, new.queue_named(&old.spec.key)?]))
    }
}

/// A difference, and the ways to fix it.
pub struct Found {
    pub difference: Difference,
    /// For each subject, its alternatives.
    alternatives: Vec<Vec<Candidate>>,
}

impl Found {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        keys(&self.difference)
    }

    /// Each has a part for every subject. A subject with few alternatives repeats its last.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let count = self.alternatives.iter().map(Vec::len).max().unwrap_or(0);
        (0..count).map(|index| {
            let mut parts: Vec<Candidate> = Vec::new();
            for part in self.alternatives.iter().filter_map(|own| own.get(index).or(own.last())) {
                if parts.iter().all(|other| other.edits != part.edits) {
                    parts.push(part.clone());
                }
            }
            Candidate::joined(&parts)
        })
    }
}

pub fn keys(difference: &Difference) -> impl Iterator<Item = Key> {
    difference.subjects.iter().map(|subject| (difference.code, subject.item.clone()))
}

/// Gathers subjects into differences. Those with the same code, effect and summary are one, if they agree in having a fix.
#[derive(Default)]
pub struct Differences {
    pub found: Vec<Found>,
    places: FxHashMap<(&'static str, Effect, String, bool), usize>,
}

impl Differences {
    pub fn add(
        &mut self,
        (code, effect, summary): (&'static str, Effect, Phrase),
        item: Item,
        detail: Option<Phrase>,
        alternatives: impl IntoIterator<Item = Option<Candidate>>,
    ) {
        let alternatives: Vec<_> = alternatives.into_iter().flatten().collect();
        let identity = (code, effect, summary.to_string(), alternatives.is_empty());
        let place = *self.places.entry(identity).or_insert(self.found.len());
        if place == self.found.len() {
            self.add_general(code, summary);
            self.found[place].difference.effect = effect;
        }
        self.found[place].difference.subjects.push(Subject { item, line: None, detail });
        self.found[place].alternatives.push(alternatives);
    }

    /// A possible difference that belongs to no line.
    pub fn add_general(&mut self, code: &'static str, summary: Phrase) {
        let difference = Difference {
            code,
            effect: Effect::Possible,
            summary,
            subjects: Vec::new(),
            fix: None,
            advice: None,
        };
        self.found.push(Found { difference, alternatives: Vec::new() });
    }
}

/// Every line that a version can refuse.
pub fn locations(scenario: &Scenario) -> impl Iterator<Item = Location> {
    let rules = scenario.rules.iter().filter_map(|rule| {
        let (kind, vhost, name) = match &rule.command {
            Command::PolicySet(policy) => (Kind::Policy, &policy.vhost, &policy.name),
            Command::ParameterSet(set) if set.component == "shovel" => (Kind::Shovel, &set.vhost, &set.name),
            Command::ParameterSet(set) => (Kind::Upstream, &set.vhost, &set.name),
            _ => return None,
        };
        Some(Location::rule(rule.line, kind, vhost, name))
    });
    (scenario.timeline.iter().map(Location::action))
        .chain(scenario.nodes().map(|(node, line)| Location::node(line, node)))
        .chain(scenario.all_bindings().map(Location::binding))
        .chain(rules)
}
