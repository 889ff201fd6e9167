//! Finds the latest events that pass a filter, by playing the run again a little at a time.

use std::collections::VecDeque;

use warren::scenario::NodeKey;
use warren::simulation::{EventReader, History, Simulation};
use warren::time::Micros;

use super::contents::Contents;
use super::entry::{Entry, Verb};

pub const MOST_ENTRIES: usize = 100;
/// Unless told to read everything, it starts about this many copies back.
const RECENT_COPIES: u64 = 10_000;
const EVENTS_PER_TURN: usize = 30_000;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub verb: Option<Verb>,
    pub node: Option<NodeKey>,
    /// Any part of the routing key.
    pub key: String,
    pub whole_run: bool,
}

impl Filter {
    fn passes(&self, entry: &Entry, simulation: &Simulation) -> bool {
        let mut nodes = entry.places.iter().flatten().filter_map(|&place| simulation.node_at(place));
        self.verb.is_none_or(|verb| verb == entry.verb)
            && entry.key().contains(&self.key)
            && self.node.as_ref().is_none_or(|wanted| nodes.any(|node| node == *wanted))
    }
}

pub struct Reader {
    filter: Filter,
    follower: EventReader,
    contents: Contents,
    /// Newest first, each with a number that stays the same while it is listed.
    pub entries: VecDeque<(u64, Entry)>,
    /// Earlier events were not looked at.
    pub since: Option<Micros>,
}

impl Reader {
    pub fn new(history: &History, filter: Filter) -> Self {
        let follower =
            history.read_events_from(|then| filter.whole_run || is_recent(history, then, RECENT_COPIES));
        let start = follower.point();
        let contents = Contents::of(follower.simulation());
        Self {
            filter,
            follower,
            contents,
            entries: VecDeque::new(),
            since: start.started.then_some(start.time),
        }
    }

    /// The run as far as it has been read, which can name every place in the entries.
    pub fn simulation(&self) -> &Simulation {
        self.follower.simulation()
    }

    /// Reads on towards the present. False if it needs another turn.
    pub fn catch_up(&mut self, history: &History, filter: &Filter) -> bool {
        let present = history.present().point();
        if self.filter != *filter || !self.follower.can_reach(history, present) {
            *self = Self::new(history, filter.clone());
        } else if !filter.whole_run && !is_recent(history, self.simulation(), 4 * RECENT_COPIES) {
            // The run is getting away: skip to a later checkpoint, if there is one.
            let later = Self::new(history, filter.clone());
            if later.follower.point() > self.follower.point() {
                *self = later;
            }
        }
        let Self { follower, contents, entries, .. } = self;
        let mut read = 0;
        follower.run(present, |simulation, events| {
            let all = events
                .iter()
                .filter_map(|event| Entry::of(event, contents.of_event(event, simulation.broker())));
            for entry in all.filter(|entry| filter.passes(entry, simulation)) {
                entries.truncate(MOST_ENTRIES - 1);
                entries.push_front((entries.front().map_or(0, |(number, _)| number + 1), entry));
            }
            read += events.len();
            read < EVENTS_PER_TURN
        })
    }
}

fn is_recent(history: &History, then: &Simulation, copies: u64) -> bool {
    then.broker().counters().copies + copies > history.simulation().broker().counters().copies
}
