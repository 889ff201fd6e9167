//! The deliveries that a channel has not settled.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Entry;
use crate::time::Micros;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Held {
    pub tag: u64,
    pub entry: Entry,
    pub since: Micros,
    /// When its consumer timeout runs out.
    pub deadline: Micros,
    /// Whether a transaction that is not yet committed has settled it.
    pub is_settled: bool,
}

/// In order of delivery tag. One that is settled out of order leaves a gap, until half of the list is gaps.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Unacked {
    deliveries: VecDeque<(u64, Option<Held>)>,
    gaps: usize,
}

impl Unacked {
    pub fn len(&self) -> usize {
        self.deliveries.len() - self.gaps
    }

    /// Its tag must be the highest so far.
    #[inline(always)]
    pub fn push(&mut self, held: Held) {
        self.deliveries.push_back((held.tag, Some(held)));
    }

    #[inline(always)]
    pub fn remove(&mut self, tag: u64) -> Option<Entry> {
        if matches!(self.deliveries.front()?, (first, Some(_)) if *first == tag) {
            return Some(self.deliveries.pop_front()?.1?.entry);
        }
        self.remove_out_of_order(tag)
    }

    #[inline(never)]
    fn remove_out_of_order(&mut self, tag: u64) -> Option<Entry> {
        let place = self.deliveries.binary_search_by_key(&tag, |delivery| delivery.0).ok()?;
        let held = self.deliveries[place].1.take()?;
        self.gaps += 1;
        if self.gaps * 2 > self.deliveries.len() {
            self.deliveries.retain(|delivery| delivery.1.is_some());
            self.gaps = 0;
        }
        Some(held.entry)
    }

    pub fn remove_below(&mut self, tag: u64) -> Vec<(u64, Entry)> {
        let count = self.deliveries.partition_point(|delivery| delivery.0 < tag);
        let removed: Vec<_> =
            self.deliveries.drain(..count).filter_map(|(tag, held)| Some((tag, held?.entry))).collect();
        self.gaps -= count - removed.len();
        removed
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &Entry)> {
        self.held().map(|held| (held.tag, &held.entry))
    }

    pub fn held(&self) -> impl Iterator<Item = &Held> {
        self.deliveries.iter().filter_map(|delivery| delivery.1.as_ref())
    }

    pub fn unsettled(&self) -> impl Iterator<Item = &Held> {
        self.held().filter(|held| !held.is_settled)
    }

    /// Those whose tags are in this range.
    pub fn range_mut(&mut self, tags: RangeInclusive<u64>) -> impl Iterator<Item = &mut Held> {
        let start = self.deliveries.partition_point(|delivery| delivery.0 < *tags.start());
        let within = self.deliveries.range_mut(start..).take_while(move |delivery| delivery.0 <= *tags.end());
        within.filter_map(|delivery| delivery.1.as_mut())
    }

    pub fn held_mut(&mut self) -> impl Iterator<Item = &mut Held> {
        self.deliveries.iter_mut().filter_map(|delivery| delivery.1.as_mut())
    }
}
