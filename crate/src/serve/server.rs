//! The run and its clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use tokio::sync::{Notify, oneshot};

use super::Options;
use super::clock::Clock;
use crate::simulation::Simulation;
use crate::time::Micros;

/// How much of the run is played before the sockets get a turn.
const STEPS_PER_TURN: u64 = 10_000;

pub type Shared = Rc<RefCell<Server>>;

pub struct Server {
    pub run: Simulation,
    pub options: Options,
    /// How often the run has been started afresh.
    pub resets: u64,
    clock: Clock,
    skip: Option<Skip>,
    /// Wakes [`keep_time`], which sleeps until `wakes_at`.
    timer: Rc<Notify>,
    wakes_at: Micros,
}

struct Skip {
    to: Micros,
    callers: Vec<oneshot::Sender<Micros>>,
}

impl Server {
    pub fn new(options: Options) -> Self {
        Self {
            run: Simulation::new(options.scenario.clone()),
            resets: 0,
            clock: Clock::new(0, options.manual_clock),
            skip: None,
            timer: Rc::default(),
            wakes_at: 0,
            options,
        }
    }

    /// Runs `action` at the present time, and then passes on what it has caused.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        if self.skip.is_none() {
            self.run.advance_within(self.clock.now(), STEPS_PER_TURN);
        }
        let answer = action(self);
        if self.run.next_step_time().is_some_and(|at| at < self.wakes_at) {
            self.timer.notify_one();
        }
        answer
    }

    /// Starts to skip time. `caller` gets the run's time when that is done.
    pub fn skip(&mut self, by: Micros, caller: oneshot::Sender<Micros>) {
        let skip = self.skip.get_or_insert(Skip { to: self.clock.now(), callers: Vec::new() });
        skip.to = skip.to.saturating_add(by);
        skip.callers.push(caller);
        self.timer.notify_one();
    }

    pub fn reset(&mut self) {
        self.run = Simulation::new(self.options.scenario.clone());
        self.resets += 1;
        self.end_skip();
    }

    fn end_skip(&mut self) {
        let now = self.run.now();
        self.clock = Clock::new(now, self.options.manual_clock);
        self.skip.take().into_iter().flat_map(|skip| skip.callers).for_each(|caller| _ = caller.send(now));
        self.timer.notify_one();
    }

    /// Plays what is due, and tells how long nothing more will be.
    fn play(&mut self) -> Option<Duration> {
        match &self.skip {
            Some(skip) if self.run.advance_within(skip.to, STEPS_PER_TURN) => self.end_skip(),
            Some(_) => return Some(Duration::ZERO),
            None => _ = self.run.advance_within(self.clock.now(), STEPS_PER_TURN),
        }
        let next = self.run.next_step_time();
        self.wakes_at = next.unwrap_or(Micros::MAX);
        self.clock.until(next?)
    }
}

/// Plays the run as its timers fall due.
pub async fn keep_time(server: Shared) {
    let timer = server.borrow().timer.clone();
    loop {
        let pause = server.borrow_mut().play();
        match pause {
            Some(Duration::ZERO) => tokio::task::yield_now().await,
            Some(pause) => _ = tokio::time::timeout(pause, timer.notified()).await,
            None => timer.notified().await,
        }
    }
}
