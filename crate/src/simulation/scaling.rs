//! Scales, pauses and crashes stacks of instances.

use rustc_hash::FxHashMap;

use super::Simulation;
use super::update::Edit;
use crate::scenario::{Action, NodeKey, NodeKind, Scenario, in_order};
use crate::time::Micros;

/// What a stack's line and the `at` lines so far make of it.
#[derive(Clone, Copy, PartialEq)]
struct Plan {
    /// The `instances` of its own line, with which a new stack starts.
    written: usize,
    instances: usize,
    /// How many are paused, or `None` if the whole stack is.
    paused: Option<usize>,
}

fn plans(scenario: &Scenario, time: Micros) -> FxHashMap<&NodeKey, Plan> {
    let producers = scenario.producers.iter().map(|producer| (&producer.key, producer.instances));
    let consumers = scenario.consumers.iter().map(|consumer| (&consumer.key, consumer.instances));
    let mut plans: FxHashMap<_, _> = producers
        .chain(consumers)
        .map(|(key, instances)| (key, Plan { written: instances, instances, paused: Some(0) }))
        .collect();
    let lines = in_order(&scenario.timeline, |timed| (timed.at, timed.line));
    for timed in lines.into_iter().take_while(|timed| timed.at <= time) {
        let (Action::Pause(node, _) | Action::Resume(node, _) | Action::Scale(node, _)) = &timed.action
        else {
            continue;
        };
        let Some(Plan { instances, paused, .. }) = plans.get_mut(node) else { continue };
        match timed.action {
            Action::Pause(_, some) => *paused = paused.zip(some).map(|(before, more)| before + more),
            Action::Resume(_, some) => {
                *paused = Some(some.map_or(0, |some| paused.unwrap_or(*instances).saturating_sub(some)))
            }
            Action::Scale(_, count) => *instances = count,
            _ => {}
        }
        *paused = paused.map(|paused| paused.min(*instances));
    }
    plans
}

impl Simulation {
    /// Pauses or resumes so many instances, the first that it changes, or else the whole stack.
    pub(super) fn pause(&mut self, node: &NodeKey, some: Option<usize>, paused: bool) {
        match self.stack_index(node) {
            Some(index) if node.kind == NodeKind::Producer => self.pause_producer(index, some, paused),
            Some(index) => self.pause_consumer(index, some, paused),
            None => {}
        }
    }

    pub(super) fn crash(&mut self, node: &NodeKey, some: Option<usize>) {
        match self.stack_index(node) {
            Some(index) if node.kind == NodeKind::Producer => self.crash_producer(index, some),
            Some(index) => self.crash_consumer(index, some),
            None => {}
        }
    }

    pub(super) fn scale(&mut self, node: &NodeKey, count: usize) {
        match self.stack_index(node) {
            Some(index) if node.kind == NodeKind::Producer => self.scale_producer(index, count),
            Some(index) => {
                self.scale_consumer(index, count).into_iter().for_each(|id| self.start_consumer(id));
                // An exclusive queue goes with the connection of an instance that has left.
                self.leave_exclusive_queues_to_consumers();
            }
            None => {}
        }
    }

    fn stack_index(&self, node: &NodeKey) -> Option<usize> {
        if node.kind == NodeKind::Producer { self.producer_index(node) } else { self.consumer_index(node) }
    }

    /// Follows a change to `instances`, and `scale`, `pause` or `resume` lines that were added or removed in the past.
    /// What was done by hand to other stacks stays.
    pub(super) fn update_stacks(&mut self, edit: &Edit) {
        let (before, after) = (plans(edit.old, self.now()), plans(edit.new, self.now()));
        let mut changed = Vec::new();
        for (node, _) in edit.new.nodes() {
            let Some(&plan) = after.get(node) else { continue };
            let was = edit.renames.before(node).and_then(|was| before.get(was).copied());
            let was = was.unwrap_or(Plan { instances: plan.written, paused: Some(0), ..plan });
            if was != plan {
                changed.push((node, was, plan));
            }
        }
        for &(node, was, plan) in in_order(&changed, |(node, ..)| node) {
            if was.instances != plan.instances {
                self.scale(node, plan.instances);
            }
            if was.paused != plan.paused {
                self.pause(node, None, false);
                self.pause(node, plan.paused, true);
            }
        }
    }
}
