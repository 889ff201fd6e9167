//! Ids are never reused: a deleted thing keeps its slot and its name, so old events stay readable.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) trait Id: Copy {
    fn from_slot(slot: u32) -> Self;
    fn slot(self) -> u32;
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(super) u32);

        impl $name {
            /// Counts up from zero in order of creation, so it can index a table.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Id for $name {
            fn from_slot(slot: u32) -> Self {
                Self(slot)
            }

            fn slot(self) -> u32 {
                self.0
            }
        }
    )*};
}

ids!(VhostId, ExchangeId, QueueId, BindingId, ClientId, ConsumerId);

impl Id for u32 {
    fn from_slot(slot: u32) -> Self {
        slot
    }

    fn slot(self) -> u32 {
        self
    }
}

/// One publish, counted from zero. All its copies and dead letters keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub u64);

/// One message's stay in one queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CopyId(pub u64);

#[derive(Clone)]
pub(super) struct Registry<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Registry<I, T> {
    pub fn add(&mut self, item: T) -> I {
        self.0.push(item);
        I::from_slot(self.0.len() as u32 - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.0.len() as u32).map(I::from_slot)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.0)
    }
}

impl<I, T> Default for Registry<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Index<I> for Registry<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.slot() as usize]
    }
}

impl<I: Id, T> IndexMut<I> for Registry<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.slot() as usize]
    }
}

/// Ids by name. It cannot be iterated, so hash order never shows, and all id types share one map's code.
#[derive(Clone)]
pub(super) struct Names<I>(FxHashMap<Rc<str>, u32>, PhantomData<I>);

impl<I: Id> Names<I> {
    pub fn get(&self, name: &str) -> Option<I> {
        self.0.get(name).map(|&slot| I::from_slot(slot))
    }

    pub fn insert(&mut self, name: Rc<str>, id: I) {
        self.0.insert(name, id.slot());
    }

    pub fn remove(&mut self, name: &str) -> Option<I> {
        self.0.remove(name).map(I::from_slot)
    }

    /// Moves the id known as `name` to `new`, and updates `name`, unless `new` is taken.
    pub fn rename(&mut self, name: &mut Rc<str>, new: Rc<str>) -> Option<()> {
        if *name != new && self.get(&new).is_some() {
            return None;
        }
        let id = self.remove(name)?;
        *name = new.clone();
        self.insert(new, id);
        Some(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl<I> Default for Names<I> {
    fn default() -> Self {
        Self(FxHashMap::default(), PhantomData)
    }
}
