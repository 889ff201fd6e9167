//! The order in which a quorum queue's messages leave. Returned ones go first, in the order of their return. The
//! others have two priorities, which share the turns.

use std::collections::VecDeque;

use super::{Entry, Size};

/// So many of high priority are served, and then one of normal priority if it is older.
const HIGH_PER_NORMAL: u8 = 2;
const HIGH_PRIORITY_FROM: u8 = 5;

const RETURNED: usize = 0;
const HIGH: usize = 1;
const NORMAL: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Ready {
    /// Each entry has its number in order of arrival.
    lanes: [VecDeque<(u64, Entry)>; 3],
    pub size: Size,
    arrivals: u64,
    turn: u8,
}

impl Ready {
    pub fn push(&mut self, entry: Entry) {
        self.push_in(if entry.content.priority >= Some(HIGH_PRIORITY_FROM) { HIGH } else { NORMAL }, entry);
    }

    /// Whatever its priority.
    pub fn push_normal(&mut self, entry: Entry) {
        self.push_in(NORMAL, entry);
    }

    pub fn push_returned(&mut self, entry: Entry) {
        self.push_in(RETURNED, entry);
    }

    fn push_in(&mut self, lane: usize, entry: Entry) {
        self.arrivals += 1;
        self.size.add(&entry);
        self.lanes[lane].push_back((self.arrivals, entry));
    }

    pub fn head(&self) -> Option<&Entry> {
        self.iter().next()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        let lane;
        (lane, self.turn) = self.next_lane([0; 3], self.turn)?;
        let (_, entry) = self.lanes[lane].pop_front()?;
        self.size.remove(&entry);
        Some(entry)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        let (mut taken, mut turn) = ([0; 3], self.turn);
        std::iter::from_fn(move || {
            let lane;
            (lane, turn) = self.next_lane(taken, turn)?;
            taken[lane] += 1;
            Some(&self.lanes[lane][taken[lane] - 1].1)
        })
    }

    /// The lane to serve once so many have been taken from each, and the turn after that.
    fn next_lane(&self, taken: [usize; 3], turn: u8) -> Option<(usize, u8)> {
        let arrival = |lane: usize| self.lanes[lane].get(taken[lane]).map(|(arrival, _)| *arrival);
        let lane = match (arrival(RETURNED), arrival(HIGH), arrival(NORMAL)) {
            (Some(_), ..) => return Some((RETURNED, turn)),
            (_, Some(high), Some(normal)) if turn == HIGH_PER_NORMAL && normal < high => NORMAL,
            (_, Some(_), _) => HIGH,
            (_, None, normal) => normal.map(|_| NORMAL)?,
        };
        Some((lane, (turn + 1) % (HIGH_PER_NORMAL + 1)))
    }
}
