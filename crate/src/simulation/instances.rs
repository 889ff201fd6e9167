//! A producer or consumer runs as a stack of instances, each with a connection of its own.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use rustc_hash::FxHashMap;

use super::update::{Edit, sorted};
use super::{Consumer, ConsumerInstance, Producer, ProducerInstance, Simulation};
use crate::scenario::{Action, NodeKey, NodeKind, Scenario};
use crate::time::Micros;

/// One instance of a producer or of a consumer. It indexes the simulation's list of either.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub struct InstanceId {
    stack: u32,
    number: u32,
}

impl InstanceId {
    pub fn new(stack: usize, number: usize) -> Self {
        Self { stack: stack as u32, number: number as u32 }
    }

    /// The index of its producer or consumer.
    pub fn stack(self) -> usize {
        self.stack as usize
    }

    /// Its place in the stack, from 0.
    pub fn number(self) -> usize {
        self.number as usize
    }
}

/// Derefs to the running instances. Those that were scaled away keep their places and clients for a later return.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Instances<T> {
    /// Never empty, so that even a stack of none has a client to be known by.
    all: Vec<T>,
    running: usize,
}

impl<T> Instances<T> {
    pub(super) fn new(first: T) -> Self {
        Self { all: vec![first], running: 0 }
    }

    /// Includes those that were scaled away.
    pub fn ever(&self) -> &[T] {
        &self.all
    }

    pub(super) fn push_spare(&mut self, instance: T) {
        self.all.push(instance);
    }

    pub(super) fn set_running(&mut self, count: usize) {
        self.running = count.min(self.all.len());
    }

    pub(super) fn ids(&self, stack: usize) -> impl Iterator<Item = InstanceId> + use<T> {
        (0..self.running).map(move |number| InstanceId::new(stack, number))
    }

    /// The first `most` instances that pass `test`, or all that do.
    pub(super) fn pick(
        &self,
        stack: usize,
        most: Option<usize>,
        test: impl Fn(&T) -> bool,
    ) -> Vec<InstanceId> {
        self.ids(stack).filter(|id| test(&self.all[id.number()])).take(most.unwrap_or(usize::MAX)).collect()
    }
}

impl<T> Deref for Instances<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.all[..self.running]
    }
}

impl<T> DerefMut for Instances<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.all[..self.running]
    }
}

macro_rules! index_by_id {
    ($($stack:ty => $instance:ty),*) => {$(
        impl Index<InstanceId> for Vec<$stack> {
            type Output = $instance;

            #[inline]
            fn index(&self, id: InstanceId) -> &$instance {
                &self[id.stack()].instances.all[id.number()]
            }
        }

        impl IndexMut<InstanceId> for Vec<$stack> {
            #[inline]
            fn index_mut(&mut self, id: InstanceId) -> &mut $instance {
                &mut self[id.stack()].instances.all[id.number()]
            }
        }
    )*};
}

index_by_id!(Producer => ProducerInstance, Consumer => ConsumerInstance);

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
    let lines = sorted(&scenario.timeline, |a, b| (a.at, a.line).cmp(&(b.at, b.line)));
    for timed in lines.take_while(|timed| timed.at <= time) {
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
                self.scale_consumer(index, count).into_iter().for_each(|id| self.start_consumer(id))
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
        for &(node, was, plan) in sorted(&changed, |a, b| a.0.cmp(b.0)) {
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
