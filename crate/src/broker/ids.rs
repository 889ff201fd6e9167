//! Ids, and the tables that they index.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::limits::KEPT_AFTER_DELETION;

/// A slot is used again once its item is freed. The serial number tells its users apart, and orders ids by age,
/// which the broker's rules need and slotmap's keys do not give.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub(super) struct Key {
    serial: NonZeroU32,
    slot: u32,
}

impl Key {
    const NONE: Self = Self { serial: NonZeroU32::MAX, slot: 0 };
}

pub(super) trait Id: Copy {
    fn new(key: Key) -> Self;
    fn key(self) -> Key;

    /// How many of its kind were made before it.
    fn age_rank(self) -> u64 {
        u64::from(self.key().serial.get() - 1)
    }

    /// An id that nothing has.
    fn none() -> Self {
        Self::new(Key::NONE)
    }
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize)]
        pub struct $name(Key);

        impl $name {
            /// A small number that can index a table. It passes to another id once this one is freed.
            pub fn index(self) -> usize {
                self.0.slot as usize
            }
        }

        impl Id for $name {
            fn new(key: Key) -> Self {
                Self(key)
            }

            fn key(self) -> Key {
                self.0
            }
        }
    )*};
}

ids!(VhostId, ExchangeId, QueueId, BindingId, ClientId, ConsumerId, ShovelId);

impl VhostId {
    pub const DEFAULT: Self = Self(Key { serial: NonZeroU32::MIN, slot: 0 });
}

/// One publish, counted from zero. All its copies and dead letters keep it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub struct MessageId(pub u64);

/// One message's stay in one queue.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub struct CopyId(pub u64);

/// Items by id. A deleted item is first retired, and stays readable so that recent events can name it. Later it is
/// freed, and from then on its id gives a placeholder that looks like any deleted item.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Registry<I, T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    /// Oldest first, each with the value of `created` at its deletion.
    retired: VecDeque<(I, u64)>,
    placeholder: T,
    /// How many items have ever been added.
    pub created: u64,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Slot<T> {
    key: Key,
    is_live: bool,
    item: T,
}

impl<I: Id, T: Clone> Registry<I, T> {
    pub fn new(placeholder: T) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), retired: VecDeque::new(), placeholder, created: 0 }
    }

    pub fn add(&mut self, item: T) -> I {
        let serial = NonZeroU32::MIN.saturating_add((self.created % u64::from(u32::MAX - 1)) as u32);
        let key = Key { serial, slot: self.free.pop().unwrap_or(self.slots.len() as u32) };
        let slot = Slot { key, is_live: true, item };
        match self.slots.get_mut(key.slot as usize) {
            Some(vacant) => *vacant = slot,
            None => self.slots.push(slot),
        }
        self.created += 1;
        I::new(key)
    }

    /// Marks an item as deleted. False if it already was.
    pub fn retire(&mut self, id: I) -> bool {
        let was_live = self.is_live(id);
        if was_live {
            self.slots[id.key().slot as usize].is_live = false;
            self.retired.push_back((id, self.created));
        }
        was_live
    }

    /// Frees the items that were retired long enough ago, unless they are still needed.
    pub fn free_retired(&mut self, is_needed: impl Fn(&T) -> bool) {
        self.retired.retain(|&(id, retired_at)| {
            let slot = &mut self.slots[id.key().slot as usize];
            let stays = self.created - retired_at < KEPT_AFTER_DELETION || is_needed(&slot.item);
            if !stays {
                (slot.key, slot.item) = (Key::NONE, self.placeholder.clone());
                self.free.push(id.key().slot);
            }
            stays
        });
    }

    #[inline]
    fn slot(&self, id: I) -> Option<&Slot<T>> {
        self.slots.get(id.key().slot as usize).filter(|slot| slot.key.serial == id.key().serial)
    }

    /// `None` once it has been freed.
    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.slot(id).map(|slot| &slot.item)
    }

    #[inline]
    pub fn is_live(&self, id: I) -> bool {
        self.slot(id).is_some_and(|slot| slot.is_live)
    }

    pub fn live_count(&self) -> usize {
        self.slots.len() - self.free.len() - self.retired.len()
    }

    /// One more than the highest index.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The live items, by index.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots.iter().filter(|slot| slot.is_live).map(|slot| (I::new(slot.key), &slot.item))
    }

    pub fn iter_with_retired(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots.iter().filter(|slot| slot.key != Key::NONE).map(|slot| (I::new(slot.key), &slot.item))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter(|slot| slot.is_live).map(|slot| &mut slot.item)
    }

    /// The ids of the live items, to go through while changing them.
    pub fn ids(&self) -> Vec<I> {
        self.iter().map(|(id, _)| id).collect()
    }

    /// Includes the retired items.
    pub fn ids_by_age(&self) -> Vec<I> {
        let mut ids: Vec<_> = self.iter_with_retired().map(|(id, _)| id).collect();
        crate::sort::by_key(&mut ids, |id| id.key());
        ids
    }

    #[cfg(feature = "js")]
    pub fn at_index(&self, index: usize) -> &T {
        &self.slots[index].item
    }
}

impl<I: Id, T: Clone> Index<I> for Registry<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.get(id).unwrap_or(&self.placeholder)
    }
}

impl<I: Id, T: Clone> IndexMut<I> for Registry<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        match self.slots.get_mut(id.key().slot as usize) {
            Some(slot) if slot.key.serial == id.key().serial => &mut slot.item,
            _ => &mut self.placeholder,
        }
    }
}

/// Ids by name. It cannot be iterated, so hash order never shows.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Names<I>(FxHashMap<Rc<str>, I>);

impl<I: Copy> Names<I> {
    #[inline]
    pub fn get(&self, name: &str) -> Option<I> {
        self.0.get(name).copied()
    }

    pub fn insert(&mut self, name: Rc<str>, id: I) {
        self.0.insert(name, id);
    }

    pub fn remove(&mut self, name: &str) -> Option<I> {
        self.0.remove(name)
    }

    pub fn retain(&mut self, keep: impl Fn(I) -> bool) {
        self.0.retain(|_, id| keep(*id));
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
}

impl<I> Default for Names<I> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}
