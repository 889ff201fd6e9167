//! The order in which a quorum queue's messages leave. Returned ones go first, in the order of their return. The
//! others wait in one lane for each priority.

use std::collections::VecDeque;

use super::{Entry, Size};
use crate::broker::capabilities::Priorities;

/// With two levels, so many of high priority are served, and then one of normal priority if it is older.
const HIGH_PER_NORMAL: u8 = 2;
const HIGH_PRIORITY_FROM: u8 = 5;
const NORMAL: usize = 0;
const HIGH: usize = 1;

const DEFAULT_PRIORITY: u8 = 4;
const MAX_PRIORITY: u8 = 31;

impl Priorities {
    /// Messages in one lane keep their order, and a higher lane goes sooner.
    #[inline]
    pub fn lane(self, priority: Option<u8>) -> usize {
        match self {
            Self::TwoLevels if priority >= Some(HIGH_PRIORITY_FROM) => HIGH,
            Self::TwoLevels | Self::Ignored => NORMAL,
            Self::Strict => priority.unwrap_or(DEFAULT_PRIORITY).min(MAX_PRIORITY).into(),
        }
    }
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Ready {
    priorities: Priorities,
    returned: VecDeque<Entry>,
    /// Lowest priority first. Each entry has its number in order of arrival.
    lanes: Vec<VecDeque<(u64, Entry)>>,
    pub size: Size,
    arrivals: u64,
    turn: u8,
}

impl Ready {
    /// Sorts the waiting messages anew, if the priorities work differently now.
    pub fn set_priorities(&mut self, priorities: Priorities) {
        if std::mem::replace(&mut self.priorities, priorities) != priorities {
            let mut waiting: Vec<_> = std::mem::take(&mut self.lanes).into_iter().flatten().collect();
            crate::sort::by_key(&mut waiting, |(arrival, _)| *arrival);
            for (_, entry) in waiting {
                self.size.remove(&entry);
                self.push(entry);
            }
        }
    }

    pub fn restart_turns(&mut self) {
        self.turn = 0;
    }

    pub fn push(&mut self, entry: Entry) {
        self.push_with(entry.content.priority, entry);
    }

    /// Queues it as a message with no priority.
    pub fn push_normal(&mut self, entry: Entry) {
        self.push_with(None, entry);
    }

    pub fn push_returned(&mut self, entry: Entry) {
        self.size.add(&entry);
        self.returned.push_back(entry);
    }

    fn push_with(&mut self, priority: Option<u8>, entry: Entry) {
        let lane = self.priorities.lane(priority);
        if self.lanes.len() <= lane {
            self.lanes.resize_with(lane + 1, VecDeque::new);
        }
        self.arrivals += 1;
        self.size.add(&entry);
        self.lanes[lane].push_back((self.arrivals, entry));
    }

    pub fn head(&self) -> Option<&Entry> {
        self.returned.front().or_else(|| Some(&self.lanes[self.next_lane(|_| 0, self.turn)?][0].1))
    }

    /// Of the messages whose TTL the queue watches, the one that expires first.
    pub fn next_to_expire(&self) -> Option<&Entry> {
        if self.priorities != Priorities::Strict {
            return self.head();
        }
        let fronts = self.lanes.iter().filter_map(|lane| Some(&lane.front()?.1));
        self.returned.front().into_iter().chain(fronts).min_by_key(|entry| (entry.deadline, entry.message))
    }

    pub fn pop(&mut self) -> Option<Entry> {
        let entry = self.returned.pop_front().or_else(|| {
            let lane = self.next_lane(|_| 0, self.turn)?;
            self.turn = next_turn(self.turn);
            Some(self.lanes[lane].pop_front()?.1)
        })?;
        self.size.remove(&entry);
        Some(entry)
    }

    /// Takes an expired message from the head. With strict priorities it looks at the head of the returned messages,
    /// and then of each lane from the lowest up.
    pub fn pop_expired(&mut self, has_expired: impl Fn(&Entry) -> bool) -> Option<Entry> {
        if self.priorities != Priorities::Strict {
            return if has_expired(self.head()?) { self.pop() } else { None };
        }
        let entry = if self.returned.front().is_some_and(&has_expired) {
            self.returned.pop_front()?
        } else {
            let mut lanes = self.lanes.iter_mut();
            lanes.find(|lane| lane.front().is_some_and(|(_, entry)| has_expired(entry)))?.pop_front()?.1
        };
        self.size.remove(&entry);
        Some(entry)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        let (mut taken, mut turn) = ([0; MAX_PRIORITY as usize + 1], self.turn);
        self.returned.iter().chain(std::iter::from_fn(move || {
            let lane = self.next_lane(|lane| taken[lane], turn)?;
            (taken[lane], turn) = (taken[lane] + 1, next_turn(turn));
            Some(&self.lanes[lane][taken[lane] - 1].1)
        }))
    }

    /// The lane to serve once so many have been taken from each.
    #[inline]
    fn next_lane(&self, taken: impl Fn(usize) -> usize, turn: u8) -> Option<usize> {
        let arrival = |lane: usize| self.lanes[lane].get(taken(lane)).map(|(arrival, _)| *arrival);
        let highest = (0..self.lanes.len()).rev().find(|&lane| arrival(lane).is_some())?;
        let is_normal_turn = self.priorities == Priorities::TwoLevels
            && turn == HIGH_PER_NORMAL
            && arrival(NORMAL).is_some_and(|normal| Some(normal) < arrival(highest));
        Some(if is_normal_turn { NORMAL } else { highest })
    }
}

fn next_turn(turn: u8) -> u8 {
    (turn + 1) % (HIGH_PER_NORMAL + 1)
}
