//! Replays a history to follow one message.

use super::builder::JourneyBuilder;
use super::step::Journey;
use crate::broker::MessageId;
use crate::simulation::{EventReader, History, Point, Simulation};
use crate::time::Micros;

/// Follows one message through a history, and can be brought up to date cheaply.
pub struct JourneyTracker {
    message: MessageId,
    pub(super) reader: EventReader,
    pub(super) builder: JourneyBuilder,
}

impl JourneyTracker {
    /// Follows `message` up to the present.
    pub fn new(history: &History, message: MessageId) -> Self {
        let mut tracker = Self::begin(history, message);
        tracker.update(history, 0, usize::MAX);
        tracker
    }

    /// Leaves all the work to [`update`](Self::update).
    pub fn begin(history: &History, message: MessageId) -> Self {
        Self { message, reader: history.read_events_of(message), builder: JourneyBuilder::default() }
    }

    pub fn message(&self) -> MessageId {
        self.message
    }

    /// Catches up with `history`, or returns false after reading about `most_events`. If the message is not
    /// published yet, it looks as far as `ahead` for that.
    pub fn update(&mut self, history: &History, ahead: Micros, mut most_events: usize) -> bool {
        let present = history.present().point();
        if !self.reader.can_reach(history, present) {
            *self = Self::begin(history, self.message());
        }
        let Self { message, reader, builder } = self;
        let is_to_come = ahead > 0 && history.simulation().broker().next_message_id() <= *message;
        let goal = if is_to_come { Point::after(history.now() + ahead) } else { present };
        let is_done = |builder: &JourneyBuilder, simulation: &Simulation| {
            builder.is_over(*message, simulation) || (is_to_come && builder.published.is_some())
        };
        let is_there = is_done(builder, reader.simulation())
            || reader.run(goal, |simulation, events| {
                builder.observe(*message, simulation, events);
                most_events = most_events.saturating_sub(events.len());
                most_events > 0 && !is_done(builder, simulation)
            });
        builder.now = builder.now.max(history.now());
        is_there || is_done(builder, reader.simulation())
    }

    /// `None` if the message has not been published.
    pub fn journey(&self) -> Option<Journey> {
        self.builder.journey(self.message, self.reader.simulation())
    }

    /// The run in which the ids of the journey have their latest names: `present`, unless this looked past it.
    pub fn names<'a>(&'a self, present: &'a Simulation) -> &'a Simulation {
        let is_published = present.broker().next_message_id() > self.message();
        if is_published { present } else { self.reader.simulation() }
    }
}
