//! Takes a running simulation from one scenario to the next, disturbing as little as it can.

use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Simulation;
use crate::scenario::{NodeKey, Scenario};

/// Which node of the old scenario each node of the new one continues.
pub(super) struct Succession<'a> {
    /// By new key.
    predecessors: FxHashMap<&'a NodeKey, &'a NodeKey>,
    /// By old key.
    successors: FxHashMap<&'a NodeKey, &'a NodeKey>,
}

impl<'a> Succession<'a> {
    /// A name that appears on the line where another of its kind vanished is a rename.
    fn between(old: &'a Scenario, new: &'a Scenario) -> Self {
        let mut predecessors: FxHashMap<_, _> = FxHashMap::default();
        let mut successors: FxHashMap<_, _> = old.nodes().map(|(key, _)| (key, key)).collect();
        let kept: FxHashMap<_, _> = new.nodes().map(|(key, _)| (key, key)).collect();
        let vanished: FxHashMap<_, _> =
            old.nodes().filter(|(key, _)| !kept.contains_key(key)).map(|(key, line)| (line, key)).collect();
        for (key, line) in new.nodes() {
            let renamed = vanished.get(&line).filter(|was| (was.kind, &was.vhost) == (key.kind, &key.vhost));
            predecessors.extend(successors.get(key).or(renamed).map(|was| (key, *was)));
        }
        successors.clear();
        successors.extend(predecessors.iter().map(|(key, was)| (*was, *key)));
        Self { predecessors, successors }
    }

    pub fn before(&self, key: &NodeKey) -> Option<&'a NodeKey> {
        self.predecessors.get(key).copied()
    }

    pub fn after(&self, key: &NodeKey) -> Option<&'a NodeKey> {
        self.successors.get(key).copied()
    }
}

/// Work is done in order of names, so that the order of lines cannot change a run.
pub(super) fn sorted<T>(items: &[T], order: impl Fn(&T, &T) -> Ordering) -> impl Iterator<Item = &T> {
    crate::order::indices(items.len(), &|a, b| order(&items[a], &items[b]))
        .into_iter()
        .map(|index| &items[index])
}

impl Simulation {
    /// Makes an edit take effect now. Waiting messages stay unless their queue is removed.
    pub fn update(&mut self, scenario: impl Into<Rc<Scenario>>) {
        let new = scenario.into();
        let old = std::mem::replace(&mut self.scenario, new.clone());
        let succession = Succession::between(&old, &new);
        self.guard.halt = None;
        self.guard.start_instant();
        self.broker.take_effort();
        self.update_topology(&old, &succession);
        self.update_consumers(&succession, old.seed != new.seed);
        self.update_producers(&succession, old.seed != new.seed);
        self.plan_timeline();
        self.hand_out_notices();
        self.check_limits();
    }

    fn update_consumers(&mut self, succession: &Succession, reseed: bool) {
        let mut running = FxHashMap::default();
        for index in 0..self.consumers.len() {
            let consumer = &self.consumers[index];
            match succession.after(&consumer.spec.key) {
                _ if consumer.removed => {}
                Some(key) => drop(running.insert(key, index)),
                None => self.remove_consumer(index),
            }
        }
        let scenario = self.scenario.clone();
        for spec in sorted(&scenario.consumers, |a, b| a.key.cmp(&b.key)) {
            match running.get(&spec.key) {
                Some(index) => self.change_consumer(*index, spec, reseed),
                None => self.add_consumer(spec),
            }
        }
    }

    fn update_producers(&mut self, succession: &Succession, reseed: bool) {
        let mut running = FxHashMap::default();
        for index in 0..self.producers.len() {
            let producer = &self.producers[index];
            match succession.after(&producer.spec.key) {
                _ if producer.removed => {}
                Some(key) => drop(running.insert(key, index)),
                None => self.remove_producer(index),
            }
        }
        let scenario = self.scenario.clone();
        for spec in sorted(&scenario.producers, |a, b| a.key.cmp(&b.key)) {
            match running.get(&spec.key) {
                Some(index) => self.change_producer(*index, spec, reseed),
                None => self.add_producer(spec),
            }
        }
    }
}
