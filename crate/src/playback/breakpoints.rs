//! The events that the picture pauses on. The lookahead finds them before the picture gets there.

use std::collections::VecDeque;

use crate::broker::{Event, EventKind};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct PauseOn {
    pub drop: bool,
    pub dead_letter: bool,
}

#[derive(Default)]
pub struct Breakpoints {
    pub on: PauseOn,
    /// The first of each instant, soonest first.
    ahead: VecDeque<Event>,
    /// The stop that the picture has just come to.
    pub reached: Option<Event>,
}

impl Breakpoints {
    pub fn forget(&mut self) {
        self.ahead.clear();
    }

    pub fn look_at(&mut self, event: &Event, now: f64) {
        let wanted = match event.kind {
            EventKind::Dropped { .. } => self.on.drop,
            EventKind::DeadLettered { .. } => self.on.dead_letter,
            _ => false,
        };
        if wanted && event.at as f64 > self.ahead.back().map_or(now, |last| last.at as f64) {
            self.ahead.push_back(event.clone());
        }
    }

    /// How far the picture may go towards `target`.
    pub fn limit(&self, target: f64) -> f64 {
        self.ahead.front().map_or(target, |stop| target.min(stop.at as f64))
    }

    pub fn arrive(&mut self, now: f64) {
        if self.ahead.front().is_some_and(|stop| stop.at as f64 <= now) {
            self.reached = self.ahead.pop_front();
        }
    }
}
