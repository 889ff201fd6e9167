//! The server's recent past, as bytes that are ready to send. So a page costs the server only a copy.

use std::collections::VecDeque;
use std::io::{self, Write};

use borsh::BorshSerialize;

use super::update::{Cursor, Records, Update, digest};
use crate::simulation::{Record, Simulation};
use crate::time::Micros;

/// The size of a segment, which is the most that a page is sent at once. Sizes count the bytes of the records, and
/// `STEP_WEIGHT` for each step that a page must play.
const SEGMENT: u64 = 1 << 20;
const STEP_WEIGHT: u64 = 4;
/// How much of the past is kept at least. Snapshots are at least this far apart.
const PAST: u64 = 4 << 20;
/// The limits on a snapshot, which stops the server while it is written.
const MOST_HELD: u64 = 500_000;
const MOST_SNAPSHOT_BYTES: usize = 96 << 20;

struct Segment {
    /// The run as it was at the segment's start.
    snapshot: Option<Vec<u8>>,
    records: Vec<u8>,
    /// The size of all earlier segments.
    position: u64,
    /// The run's time and digest at its end, once it has one.
    end: Option<(Micros, u64)>,
}

pub struct Journal {
    closed: VecDeque<Segment>,
    open: Segment,
    /// The number of the oldest segment that is kept.
    first: u64,
    /// The run's steps when the open segment began.
    steps: u64,
    /// The position before which no snapshot is tried, so that snapshots never cost more than the log itself.
    next_snapshot: u64,
    /// How many messages the broker held when it was last too large for a snapshot.
    too_large_at: Option<u64>,
}

impl Journal {
    pub fn new(simulation: &Simulation) -> Self {
        let open = Segment { snapshot: None, records: Vec::new(), position: 0, end: None };
        let (closed, steps) = (VecDeque::new(), simulation.steps());
        let mut journal = Self { closed, open, first: 0, steps, next_snapshot: 0, too_large_at: None };
        journal.take_snapshot(simulation);
        journal
    }

    #[inline]
    pub fn append(&mut self, record: &Record) {
        // Writing to a `Vec` cannot fail.
        let _ = record.serialize(&mut self.open.records);
    }

    /// Starts a new segment if one is due. Nothing may be left to play at the run's present time.
    #[inline]
    pub fn roll_if_due(&mut self, simulation: &Simulation) {
        let size = self.open.records.len() as u64 + STEP_WEIGHT * (simulation.steps() - self.steps);
        let has_drained =
            self.too_large_at.is_some_and(|held| simulation.broker().counters().held() < held / 2);
        if size >= SEGMENT || has_drained {
            self.roll(simulation, size, has_drained);
        }
    }

    #[cold]
    fn roll(&mut self, simulation: &Simulation, size: u64, has_drained: bool) {
        let position = self.open.position + size;
        let next = Segment { snapshot: None, records: Vec::new(), position, end: None };
        let mut ended = std::mem::replace(&mut self.open, next);
        ended.records.shrink_to_fit();
        self.closed.push_back(Segment { end: Some((simulation.now(), digest(simulation))), ..ended });
        self.steps = simulation.steps();
        if has_drained || position >= self.next_snapshot {
            self.take_snapshot(simulation);
        }
        // The past starts at the latest snapshot that is old enough. Where there are none, it is only for pages that
        // follow already.
        let is_old = |segment: &Segment| position - segment.position >= PAST;
        let start = self.closed.iter().rposition(|segment| {
            is_old(segment) && (segment.snapshot.is_some() || self.too_large_at.is_some())
        });
        self.first += self.closed.drain(..start.unwrap_or(0)).count() as u64;
    }

    fn take_snapshot(&mut self, simulation: &Simulation) {
        let (held, mut bytes) = (simulation.broker().counters().held(), Bounded::default());
        let fits = held <= MOST_HELD && simulation.write_snapshot(&mut bytes).is_ok();
        self.next_snapshot = self.open.position + PAST.max(bytes.0.len() as u64);
        self.too_large_at = (!fits).then_some(held);
        bytes.0.shrink_to_fit();
        self.open.snapshot = fits.then_some(bytes.0);
    }

    /// What follows `cursor`. A new page gets all of the past that is kept, and one that fell behind the least.
    pub fn read(&self, simulation: &Simulation, scenario: &str, run: u64, cursor: Option<Cursor>) -> Update {
        let cursor = cursor.filter(|cursor| cursor.run == run);
        if let Some(records) = cursor.and_then(|cursor| self.records(simulation, cursor)) {
            return Update::Records(records);
        }
        let segments = (self.first..).zip(self.closed.iter().chain([&self.open]));
        let mut snapshots =
            segments.filter_map(|(number, segment)| Some((number, segment.snapshot.as_ref()?)));
        let start = if cursor.is_some() { snapshots.last() } else { snapshots.next() };
        let update = start.and_then(|(segment, snapshot)| {
            let records = self.records(simulation, Cursor { run, segment, offset: 0 })?;
            Some(Update::Start { scenario: scenario.to_owned(), snapshot: snapshot.clone(), records })
        });
        update.unwrap_or(Update::TooLarge { held: simulation.broker().counters().held() })
    }

    fn records(&self, simulation: &Simulation, cursor: Cursor) -> Option<Records> {
        let index = usize::try_from(cursor.segment.checked_sub(self.first)?).ok()?;
        let segment = self.closed.iter().chain([&self.open]).nth(index)?;
        let bytes = segment.records.get(cursor.offset as usize..)?.to_vec();
        let ((horizon, digest), next) = match segment.end {
            Some(end) => (end, Cursor { segment: cursor.segment + 1, offset: 0, ..cursor }),
            None => (
                (simulation.now(), digest(simulation)),
                Cursor { offset: segment.records.len() as u32, ..cursor },
            ),
        };
        Some(Records { bytes, next, horizon, digest, has_more: segment.end.is_some() })
    }

    /// How many bytes it keeps.
    pub fn footprint(&self) -> usize {
        let size = |segment: &Segment| segment.records.len() + segment.snapshot.as_ref().map_or(0, Vec::len);
        self.closed.iter().chain([&self.open]).map(size).sum()
    }
}

/// A buffer that refuses to grow past `MOST_SNAPSHOT_BYTES`.
#[derive(Default)]
struct Bounded(Vec<u8>);

impl Write for Bounded {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_SNAPSHOT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
