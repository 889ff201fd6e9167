//! A producer or consumer runs as a stack of instances, each with a connection of its own.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::{Consumer, ConsumerInstance, Producer, ProducerInstance};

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

    #[inline]
    pub(super) fn instance_mut(&mut self, id: InstanceId) -> &mut T {
        &mut self.all[id.number()]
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
