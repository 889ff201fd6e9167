//! Takes a running simulation from one scenario to the next, disturbing as little as it can.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::instances::InstanceId;
use super::{RenameMap, Simulation};
use crate::broker::Command;
use crate::scenario::{Scenario, in_order};

/// The scenario without what cannot change a run: words, pins, checks and the numbers of lines.
fn behaviour(scenario: &Scenario) -> Scenario {
    let mut bare = scenario.clone();
    (bare.title, bare.notes, bare.pins, bare.expectations, bare.kept) = Default::default();
    bare.exchanges.iter_mut().for_each(|exchange| exchange.line = 0);
    bare.queues.iter_mut().for_each(|queue| queue.line = 0);
    bare.bindings.iter_mut().for_each(|binding| binding.line = 0);
    bare.producers.iter_mut().for_each(|producer| producer.line = 0);
    bare.consumers.iter_mut().for_each(|consumer| consumer.line = 0);
    bare.rules.iter_mut().for_each(|rule| rule.line = 0);
    for timed in &mut bare.timeline {
        (timed.line, timed.action) = (0, timed.action.without_line());
    }
    bare
}

/// The users whose permissions differ between the two.
fn changed_users<'a>(old: &'a Scenario, new: &'a Scenario) -> FxHashSet<&'a str> {
    let grants = |scenario: &'a Scenario| -> FxHashSet<_> {
        let grants = scenario.rules.iter().filter_map(|rule| match &rule.command {
            Command::PermissionSet(grant) => {
                Some((&*grant.user, &grant.vhost, &grant.configure, &grant.write, &grant.read))
            }
            _ => None,
        });
        grants.collect()
    };
    grants(old).symmetric_difference(&grants(new)).map(|grant| grant.0).collect()
}

/// What one update works from.
pub(super) struct Edit<'a> {
    pub old: &'a Scenario,
    pub new: &'a Scenario,
    pub renames: RenameMap<'a>,
    /// Whether the edit can change the run. It cannot if only comments, notes and the like differ.
    pub changes_behaviour: bool,
    changed_users: FxHashSet<&'a str>,
}

impl Edit<'_> {
    pub fn reseeds(&self) -> bool {
        self.old.seed != self.new.seed
    }

    pub fn changes_version(&self) -> bool {
        self.old.version != self.new.version
    }

    /// Whether a client that connects as `user` must be judged again.
    pub fn changes_permissions_of(&self, user: Option<&str>) -> bool {
        user.is_some_and(|user| self.changed_users.contains(user))
    }
}

impl Simulation {
    /// Makes an edit take effect now. The topology becomes that of a fresh run of `scenario` at this time, and
    /// waiting messages stay unless their queue is removed.
    pub fn update(&mut self, scenario: impl Into<Rc<Scenario>>) {
        let new = scenario.into();
        if !self.started {
            return self.start_over(new);
        }
        let old = std::mem::replace(&mut self.scenario, new.clone());
        let edit = Edit {
            old: &old,
            new: &new,
            renames: RenameMap::between(&old, &new),
            changes_behaviour: behaviour(&old) != behaviour(&new),
            changed_users: changed_users(&old, &new),
        };
        self.guard.stop_reason = None;
        self.guard.start_instant(&mut self.broker);
        self.broker.take_effort();
        self.broker.set_editing(true);
        self.broker.set_version(new.version);
        self.update_topology(&edit);
        let starting = self.update_consumers(&edit);
        self.broker.set_editing(false);
        starting.into_iter().for_each(|id| self.start_consumer(id));
        self.leave_exclusive_queues_to_consumers();
        self.update_producers(&edit);
        self.update_stacks(&edit);
        self.rename_scheduled(&edit.renames);
        self.plan_timeline();
        self.dispatch_notices();
        self.check_limits();
    }

    /// Before time zero there is nothing to keep, so the run is exactly that of the new text.
    fn start_over(&mut self, scenario: Rc<Scenario>) {
        let previous = std::mem::replace(self, Self::new(scenario));
        self.set_tracing(previous.broker.is_tracing());
        self.timeline = previous.timeline;
        self.rename_scheduled(&RenameMap::between(&previous.scenario, &self.scenario.clone()));
        self.plan_timeline();
    }

    /// Returns the consumers that must connect. All disconnect first, so that none is refused because of one that is
    /// about to leave.
    fn update_consumers(&mut self, edit: &Edit) -> Vec<InstanceId> {
        let mut running = FxHashMap::default();
        for index in 0..self.consumers.len() {
            let consumer = &self.consumers[index];
            match edit.renames.after(&consumer.spec.key) {
                _ if consumer.removed => {}
                Some(key) => drop(running.insert(key, index)),
                None => self.remove_consumer(index),
            }
        }
        let mut starting = Vec::new();
        for spec in in_order(&edit.new.consumers, |spec| &spec.key) {
            starting.extend(match running.get(&spec.key) {
                Some(&index) => self.change_consumer(index, spec, edit),
                None => self.add_consumer(spec),
            });
        }
        starting
    }

    fn update_producers(&mut self, edit: &Edit) {
        let mut running = FxHashMap::default();
        for index in 0..self.producers.len() {
            let producer = &self.producers[index];
            match edit.renames.after(&producer.spec.key) {
                _ if producer.removed => {}
                Some(key) => drop(running.insert(key, index)),
                None => self.remove_producer(index),
            }
        }
        for spec in in_order(&edit.new.producers, |spec| &spec.key) {
            match running.get(&spec.key) {
                Some(index) => self.change_producer(*index, spec, edit),
                None => self.add_producer(spec),
            }
        }
    }
}
