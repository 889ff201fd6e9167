//! The run, its clock and its clients' sessions.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Waker;
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;
use tokio::sync::{Notify, oneshot};
use tokio::time::{sleep, timeout};

use super::clock::Clock;
use super::losses::LossReport;
use super::skip::Skip;
use super::{Options, terminal};
use crate::amqp::{ConnectionId, Sessions, TICK};
use crate::live::LiveBroker;
use crate::simulation::Simulation;
use crate::time::Micros;

/// How much of the run is played before the sockets get a turn.
const STEPS_PER_TURN: u64 = 10_000;

pub type Shared = Rc<RefCell<Server>>;

pub struct Server {
    pub run: LiveBroker,
    pub sessions: Sessions,
    pub options: Options,
    /// How often the run has been started afresh.
    pub resets: u64,
    /// The task of each socket that waits.
    pub wakers: FxHashMap<ConnectionId, Waker>,
    /// Where each socket reads to in its turn.
    pub read_space: Vec<u8>,
    /// How many reads of the sockets have given something.
    pub reads: u64,
    losses: LossReport,
    clock: Clock,
    skip: Option<Skip>,
    /// Wakes [`keep_time`], which sleeps until `wakes_at`.
    timer: Rc<Notify>,
    wakes_at: Micros,
}

impl Server {
    pub fn new(options: Options) -> Self {
        let mut run = start_run(&options);
        Self {
            losses: LossReport::new(&mut run, options.language),
            run,
            sessions: Sessions::new(options.password.clone(), options.memory_bytes),
            resets: 0,
            wakers: FxHashMap::default(),
            read_space: Vec::new(),
            reads: 0,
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
            self.catch_up();
        }
        let answer = action(self);
        self.flush();
        // A skip may be waiting for what a consumer has just settled.
        if self.skip.is_some() || self.run.next_step_time().is_some_and(|at| at < self.wakes_at) {
            self.timer.notify_one();
        }
        answer
    }

    /// Starts to skip time. `caller` gets the run's time when that is done.
    pub fn skip(&mut self, by: Micros, caller: oneshot::Sender<Micros>) {
        // On a manual clock nothing may depend on how fast a consumer is.
        let unacked = (!self.clock.is_manual()).then(|| self.sessions.unacked(self.run.broker()));
        let skip = self.skip.get_or_insert(Skip::new(self.run.now(), unacked));
        skip.to = skip.to.saturating_add(by);
        skip.callers.push(caller);
    }

    pub fn reset(&mut self) {
        self.losses.say_rest(&mut self.run);
        self.sessions.close_all(&mut self.run, "Warren was reset");
        self.run = start_run(&self.options);
        self.losses = LossReport::new(&mut self.run, self.options.language);
        self.resets += 1;
        self.end_skip();
    }

    pub fn shut_down(&mut self) {
        self.losses.say_rest(&mut self.run);
        self.act(|server| server.sessions.close_all(&mut server.run, crate::amqp::SHUTDOWN));
    }

    fn catch_up(&mut self) {
        self.run.advance_within(self.clock.now(), STEPS_PER_TURN);
        self.sessions.dispatch(&mut self.run);
    }

    /// Tells the sockets and the terminal what has happened. Every batch of work ends here.
    fn flush(&mut self) {
        self.sessions.dispatch(&mut self.run);
        while let Some(id) = self.sessions.next_woken() {
            self.wakers.remove(&id).into_iter().for_each(Waker::wake);
        }
        self.losses.say_new(&mut self.run);
        while let Some(report) = self.sessions.next_report() {
            terminal::say(self.options.language, report);
        }
    }

    fn end_skip(&mut self) {
        let now = self.run.now();
        self.clock = Clock::new(now, self.options.manual_clock);
        self.skip.take().into_iter().flat_map(|skip| skip.callers).for_each(|caller| _ = caller.send(now));
        self.timer.notify_one();
    }

    /// Plays what is due, and tells how long nothing more will be.
    fn play(&mut self) -> Option<Duration> {
        let skipping = self.skip.as_mut().map(|skip| skip.play(&mut self.run, &mut self.sessions));
        match skipping {
            Some(Some(_)) => {}
            Some(None) => self.end_skip(),
            None => self.catch_up(),
        }
        self.flush();
        let next = self.run.next_step_time();
        self.wakes_at = next.unwrap_or(Micros::MAX);
        skipping.flatten().or_else(|| self.clock.until(next?))
    }
}

fn start_run(options: &Options) -> LiveBroker {
    let mut simulation = Simulation::new(options.scenario.clone());
    if !options.has_plugins {
        simulation = simulation.without_plugins();
    }
    simulation.set_epoch(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as Micros);
    LiveBroker::new(simulation, &options.text)
}

/// Plays the run as its timers fall due.
pub async fn keep_time(server: Shared) {
    let timer = server.borrow().timer.clone();
    loop {
        let pause = server.borrow_mut().play();
        match pause {
            Some(Duration::ZERO) => tokio::task::yield_now().await,
            Some(pause) => _ = timeout(pause, timer.notified()).await,
            None => timer.notified().await,
        }
    }
}

/// Gives the sessions their ticks, which follow the wall clock whatever the run's time does.
pub async fn keep_ticking(server: Shared) {
    loop {
        sleep(TICK).await;
        server.borrow_mut().act(|server| {
            server.sessions.tick(&mut server.run);
            server.losses.tick(&mut server.run);
        });
    }
}
