//! The messages that wait in a queue, and the order in which they leave.

use std::collections::{BTreeMap, VecDeque};

use super::Entry;
use crate::time::Micros;

/// A quorum queue serves this many of high priority, then lets one of normal priority through.
const HIGH_PER_NORMAL: u8 = 2;
const HIGH_PRIORITY_FROM: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Highest priority first. A returned message takes its old place.
    Classic { max_priority: u8 },
    /// Two priorities that share the turns. Returned messages go first, in the order of their return.
    Quorum,
}

#[derive(Clone)]
pub(in crate::broker) struct Ready {
    pub(super) order: Order,
    pub(super) bytes: u64,
    /// By priority.
    lanes: Vec<VecDeque<Entry>>,
    returned: BTreeMap<u64, Entry>,
    sequence: u64,
    turn: u8,
}

#[derive(Clone, Copy)]
enum Source {
    Returned,
    Lane(usize),
}

impl Ready {
    pub(super) fn new(order: Order) -> Self {
        Self { order, bytes: 0, lanes: Vec::new(), returned: BTreeMap::new(), sequence: 0, turn: 0 }
    }

    #[inline]
    pub fn lane_of(&self, entry: &Entry) -> u8 {
        let priority = entry.content.priority.unwrap_or(0);
        match self.order {
            Order::Classic { max_priority } => priority.min(max_priority),
            Order::Quorum => u8::from(priority >= HIGH_PRIORITY_FROM),
        }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        self.push_in_lane(self.lane_of(&entry).into(), entry);
    }

    #[inline]
    pub fn push_in_lane(&mut self, lane: usize, mut entry: Entry) {
        if self.lanes.len() <= lane {
            self.lanes.resize_with(lane + 1, VecDeque::new);
        }
        self.sequence += 1;
        entry.sequence = self.sequence as u32;
        self.bytes += entry.content.body.len() as u64;
        self.lanes[lane].push_back(entry);
    }

    pub fn put_back(&mut self, entry: Entry) {
        self.sequence += 1;
        let place = match self.order {
            Order::Classic { .. } => u64::from(u8::MAX - self.lane_of(&entry)) << 56 | entry.copy.0,
            Order::Quorum => self.sequence,
        };
        self.bytes += entry.content.body.len() as u64;
        self.returned.insert(place, entry);
    }

    /// Takes back a classic queue's messages, in any order, after all were taken out.
    pub fn refill(&mut self, entries: Vec<Entry>) {
        entries.into_iter().for_each(|entry| self.put_back(entry));
    }

    #[inline]
    pub fn head(&self) -> Option<&Entry> {
        self.next_up().map(|(_, entry)| entry)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        let entry = match self.next_up()?.0 {
            Source::Returned => self.returned.pop_first()?.1,
            Source::Lane(lane) => {
                self.turn = next_turn(self.turn);
                self.lanes[lane].pop_front()?
            }
        };
        self.bytes -= entry.content.body.len() as u64;
        Some(entry)
    }

    /// After a purge, a quorum queue's turns start afresh.
    pub(super) fn clear(&mut self) {
        *self = Self::new(self.order);
    }

    /// A stream's message by its place in the log.
    pub(super) fn get(&self, place: usize) -> Option<&Entry> {
        self.lanes.first()?.get(place)
    }

    /// How many of a stream's messages arrived before `time`.
    pub(super) fn count_before(&self, time: Micros) -> u64 {
        self.lanes.first().map_or(0, |log| log.partition_point(|entry| entry.enqueued_at < time) as u64)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        let mut returned = self.returned.values().peekable();
        let (mut taken, mut turn) = (vec![0; self.lanes.len()], self.turn);
        std::iter::from_fn(move || {
            let (source, entry) =
                self.choose(returned.peek().copied(), turn, |lane| self.lanes[lane].get(taken[lane]))?;
            match source {
                Source::Returned => _ = returned.next(),
                Source::Lane(lane) => {
                    taken[lane] += 1;
                    turn = next_turn(turn);
                }
            }
            Some(entry)
        })
    }

    #[inline]
    fn next_up(&self) -> Option<(Source, &Entry)> {
        let returned = if self.returned.is_empty() { None } else { self.returned.values().next() };
        self.choose(returned, self.turn, |lane| self.lanes[lane].front())
    }

    #[inline]
    fn choose<'a>(
        &self,
        returned: Option<&'a Entry>,
        turn: u8,
        head_of: impl Fn(usize) -> Option<&'a Entry>,
    ) -> Option<(Source, &'a Entry)> {
        let highest = (0..self.lanes.len()).rev().find_map(|lane| Some((lane, head_of(lane)?)));
        let Some((lane, head)) = highest else { return Some((Source::Returned, returned?)) };
        match (self.order, returned) {
            (Order::Quorum, Some(entry)) => Some((Source::Returned, entry)),
            (_, Some(entry)) if usize::from(self.lane_of(entry)) >= lane => Some((Source::Returned, entry)),
            (Order::Quorum, None) if lane == 1 && turn == HIGH_PER_NORMAL => {
                let is_older = |normal: &&Entry| (normal.sequence.wrapping_sub(head.sequence) as i32) < 0;
                Some(
                    head_of(0)
                        .filter(is_older)
                        .map_or((Source::Lane(1), head), |normal| (Source::Lane(0), normal)),
                )
            }
            _ => Some((Source::Lane(lane), head)),
        }
    }
}

#[inline]
fn next_turn(turn: u8) -> u8 {
    if turn == HIGH_PER_NORMAL { 0 } else { turn + 1 }
}
