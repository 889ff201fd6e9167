//! A page's copy of the server's run.

use std::rc::Rc;

use borsh::BorshDeserialize;

use super::Cursor;
use super::update::{Records, digest};
use crate::scenario::Document;
use crate::simulation::{Feed, Record, Simulation};
use crate::time::Micros;

/// A new window begins after so many bytes of records, or so many steps.
const WINDOW_BYTES: usize = 16 << 20;
const WINDOW_STEPS: u64 = 4_000_000;

/// The page's engine cannot read what the server sent, or comes to another state. They are of different builds.
#[derive(Debug, PartialEq)]
pub struct Mismatch;

/// A run to rewind in: where it starts, and the requests since. One that is no longer extended stays playable.
struct Window {
    start: Simulation,
    feed: Rc<Feed>,
    bytes: usize,
}

impl Window {
    fn from(head: &Simulation) -> Self {
        let (mut start, feed) = (head.clone(), Feed::for_page(head.now()));
        start.attach(feed.clone());
        Self { start, feed, bytes: 0 }
    }
}

pub struct Replica {
    /// The run as far as it has been received and played.
    head: Simulation,
    scenario_text: String,
    cursor: Cursor,
    /// The digest that the head must have at its horizon, until that has been checked.
    expected: Option<u64>,
    /// The two overlap, so that the older can be dropped and a good stretch of the past is still there.
    older: Window,
    newer: Option<Window>,
    /// Rises whenever [`start`](Self::start) changes.
    windows: u64,
}

impl Replica {
    /// Takes the parts of an [`Update::Start`](super::Update::Start).
    pub fn new(scenario_text: String, snapshot: &[u8], records: Records) -> Result<Self, Mismatch> {
        let (scenario_text, scenario) = Document::parse(scenario_text).into_parts();
        let head = Simulation::from_snapshot(snapshot, scenario).map_err(|_| Mismatch)?;
        let (older, cursor) = (Window::from(&head), records.next);
        let mut replica =
            Self { head, scenario_text, cursor, expected: None, older, newer: None, windows: 0 };
        replica.receive(records)?;
        Ok(replica)
    }

    /// What came before must have been [played](Self::catch_up).
    pub fn receive(&mut self, Records { bytes, next, horizon, digest, .. }: Records) -> Result<(), Mismatch> {
        let (mut rest, mut records) = (&bytes[..], Vec::new());
        while !rest.is_empty() {
            records.push(Record::deserialize(&mut rest).map_err(|_| Mismatch)?);
        }
        for window in [&mut self.older].into_iter().chain(&mut self.newer) {
            window.feed.extend(&records, horizon);
            window.bytes += bytes.len();
        }
        let feed = Feed::for_page(horizon);
        feed.extend(&records, horizon);
        self.head.attach(feed);
        (self.cursor, self.expected) = (next, Some(digest));
        Ok(())
    }

    /// Plays at most `steps` of what has been received, and returns whether that was all.
    pub fn catch_up(&mut self, steps: u64) -> Result<bool, Mismatch> {
        if !self.head.advance_within(self.horizon(), steps) {
            return Ok(false);
        }
        if self.expected.take().is_some_and(|expected| expected != digest(&self.head)) {
            return Err(Mismatch);
        }
        let latest = self.newer.as_ref().unwrap_or(&self.older);
        if (latest.bytes > WINDOW_BYTES || self.head.steps() - latest.start.steps() > WINDOW_STEPS)
            && let Some(older) = self.newer.replace(Window::from(&self.head))
        {
            self.older = older;
            self.windows += 1;
        }
        Ok(true)
    }

    pub fn head(&self) -> &Simulation {
        &self.head
    }

    /// The scenario that the server was started with.
    pub fn scenario_text(&self) -> &str {
        &self.scenario_text
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn horizon(&self) -> Micros {
        self.head.horizon()
    }

    /// The earliest state that is kept. A clone of it plays on into all that is received, until
    /// [`windows`](Self::windows) rises.
    pub fn start(&self) -> &Simulation {
        &self.older.start
    }

    pub fn windows(&self) -> u64 {
        self.windows
    }
}
