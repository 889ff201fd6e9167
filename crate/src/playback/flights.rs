//! The messages that are on their way, as stretches of virtual time on a course.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::broker::{Message, MessageId};
use crate::diagram::Diagram;

/// At most this many flights are kept for one hop's time, however many messages there are.
const MOST_PER_HOP: f64 = 3_000.0;
/// Dots any closer than this share of an edge would overlap.
const CLOSEST: f64 = 1.0 / 20.0;
const LANES: u8 = 5;

/// Edges and nodes are indices into the diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Course {
    Along(usize),
    /// Against the edge: a requeue, or a return.
    Back(usize),
    /// From outside the picture, as a message published by hand comes.
    Into(usize),
    /// Dropped at a node.
    Out(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Dot,
    /// A dead letter.
    Diamond,
    /// On its way back.
    Ring,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub message: MessageId,
    /// `None` for a drop, whose event does not tell.
    pub content: Option<Rc<Message>>,
    pub course: Course,
    pub shape: Shape,
    pub colour: u8,
    /// The time of the event that this flight shows.
    pub event: f64,
    pub start: f64,
    pub end: f64,
    /// Messages of other colours that travel at the same time go side by side.
    pub lane: u8,
    /// How many messages went this way at this very instant; zero if it stands for a stream of them.
    pub copies: u32,
}

impl Flight {
    pub fn is_stream(&self) -> bool {
        self.copies == 0
    }

    pub fn progress(&self, now: f64) -> f64 {
        if now >= self.end { 1.0 } else { ((now - self.start) / (self.end - self.start)).max(0.0) }
    }

    /// How far the tail of the streak has come, if this flight is too fast to be seen without one.
    pub fn trail(&self, now: f64, hop: f64) -> Option<f64> {
        Some((now - self.start) / hop).filter(|tail| self.end - self.start < hop / 3.0 && *tail < 1.0)
    }
}

/// The flights that lately set off together on one course.
#[derive(Clone, Default)]
struct FlightBatch {
    event: f64,
    flight_ids: Vec<usize>,
}

#[derive(Default)]
pub struct Flights {
    /// In the order of their events.
    flights: VecDeque<Flight>,
    /// How many have left the front, so that a flight's id stays valid.
    landed: usize,
    batches: Vec<FlightBatch>,
    busy_courses: usize,
}

impl Flights {
    /// What there is to draw at `now`.
    pub fn begun(&self, now: f64, hop: f64) -> impl Iterator<Item = &Flight> {
        let visible = move |flight: &&Flight| now < flight.end || flight.trail(now, hop).is_some();
        self.flights.iter().filter(move |flight| flight.start <= now).filter(visible)
    }

    /// Returns an id for [`Self::get_mut`], or nothing if other dots would hide this one.
    pub fn add(&mut self, mut flight: Flight, hop: f64) -> Option<usize> {
        let course = match flight.course {
            Course::Along(edge) => edge * 4,
            Course::Back(edge) => edge * 4 + 1,
            Course::Into(node) => node * 4 + 2,
            Course::Out(node) => node * 4 + 3,
        };
        if self.batches.len() <= course {
            self.batches.resize(course + 1, FlightBatch::default());
        }
        let batch = &mut self.batches[course];
        self.busy_courses += usize::from(batch.flight_ids.is_empty());
        let spacing = match flight.course {
            Course::Out(_) => 0.25,
            _ => (self.busy_courses as f64 * f64::from(LANES) / MOST_PER_HOP).clamp(CLOSEST, 1.0),
        };
        if batch.flight_ids.is_empty() || flight.event >= batch.event + spacing * hop {
            batch.event = flight.event;
            batch.flight_ids.clear();
        }
        let look = |flight: &Flight| (flight.colour, flight.shape as u8);
        let batched = batch.flight_ids.iter().filter_map(|flight_id| flight_id.checked_sub(self.landed));
        if let Some(twin) = batched.clone().find(|&other| look(&self.flights[other]) == look(&flight)) {
            if self.flights[twin].event != flight.event {
                // A stream shows no count, and its colours keep to their lanes whichever came first.
                let lane = batched.filter(|&other| look(&self.flights[other]) < look(&flight)).count();
                (self.flights[twin].copies, self.flights[twin].lane) = (0, lane as u8);
            } else {
                self.flights[twin].copies += 1;
            }
            return None;
        }
        flight.lane = u8::try_from(batch.flight_ids.len()).ok().filter(|&lane| lane < LANES)?;
        batch.flight_ids.push(self.landed + self.flights.len());
        self.flights.push_back(flight);
        batch.flight_ids.last().copied()
    }

    pub fn get_mut(&mut self, flight_id: usize) -> Option<&mut Flight> {
        self.flights.get_mut(flight_id.checked_sub(self.landed)?)
    }

    pub fn forget_landed(&mut self, now: f64, hop: f64) {
        while self.flights.front().is_some_and(|flight| flight.end.max(flight.start + hop) < now) {
            self.flights.pop_front();
            self.landed += 1;
        }
    }

    /// Forgets the flights of events after `time`, which may now never happen.
    pub fn forget_after(&mut self, time: f64) {
        self.flights.retain(|flight| flight.event <= time);
        self.batches.clear();
        self.busy_courses = 0;
    }

    /// A message that is published by hand at `event` has no time to set off early, so its dots follow it.
    pub fn start_from_outside_at(&mut self, event: f64) {
        let entry = |flight: &&Flight| flight.event == event && matches!(flight.course, Course::Into(_));
        let Some(&Flight { message, start, .. }) = self.flights.iter().find(entry) else { return };
        for flight in
            self.flights.iter_mut().filter(|flight| (flight.message, flight.event) == (message, event))
        {
            (flight.start, flight.end) = (flight.start + event - start, flight.end + event - start);
        }
    }

    /// Takes the count off the flights of events from `time` on, which are only a sample of the messages.
    pub fn mark_as_streams_from(&mut self, time: f64) {
        self.flights
            .iter_mut()
            .rev()
            .take_while(|flight| flight.event >= time)
            .for_each(|flight| flight.copies = 0);
    }

    /// Keeps each dot where it is at `now`, while the length of a hop changes by `factor`.
    pub fn stretch(&mut self, now: f64, factor: f64) {
        for flight in &mut self.flights {
            (flight.start, flight.end) =
                (now + (flight.start - now) * factor, now + (flight.end - now) * factor);
        }
    }

    /// Carries flights over an edit. Those whose edge or node is gone go with it.
    pub fn redraw(&mut self, old: &Diagram, new: &Diagram) {
        let edge = |edge: usize| new.find_link(&old.link(&old.edges[edge]));
        let node = |node: usize| new.find(&old.nodes[node].key);
        self.flights.retain_mut(|flight| {
            let course = match flight.course {
                Course::Along(index) => edge(index).map(Course::Along),
                Course::Back(index) => edge(index).map(Course::Back),
                Course::Into(index) => node(index).map(Course::Into),
                Course::Out(index) => node(index).map(Course::Out),
            };
            course.map(|course| flight.course = course).is_some()
        });
    }
}
