//! Runs a simulation against the wall clock. The running state is never Yew state: components hold a
//! [`Player`], and subscribe to the signals that they need.

mod controls;
mod focus;
mod frames;
mod live;
mod seeking;
mod signals;
mod stop;
mod totals;
pub mod words;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

pub use controls::{Controls, clock};
pub use signals::{PlayerProps, Signal, Subscription, use_signal, use_ui_tick};
pub use stop::Stop;
pub use totals::Totals;
use warren::broker::Event;
use warren::diagram::Diagram;
use warren::playback::Playback;
pub use warren::playback::{DiagramFilter, Glow, Light, Moment, PauseOn, Reading};
use warren::scenario::{Scenario, Statement};
use warren::simulation::Simulation;
use warren::text::Phrase;
use warren::time::Micros;

use self::frames::{Frames, budget};
use self::signals::Subscriber;

/// The most real milliseconds that one press of Step may take.
const LONGEST_STEP: f64 = 900.0;

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Paused,
    Playing,
    /// Moving to the virtual time `to`, at `rate` virtual microseconds a real millisecond.
    Stepping {
        to: f64,
        rate: f64,
    },
}

#[derive(Clone)]
pub struct Player(Rc<Shared>);

struct Shared {
    playback: RefCell<Playback>,
    motion: Cell<Motion>,
    subscribers: RefCell<Vec<Weak<Subscriber>>>,
    signals_sent: Cell<u32>,
    frames: Frames,
    focus: RefCell<focus::Focus>,
    /// The event that the run paused itself on, until it is moved again.
    stopped_at: RefCell<Option<Event>>,
    stop: Cell<Option<Stop>>,
    /// Real milliseconds.
    waited_at_stop: Cell<f64>,
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Player {
    pub fn new(scenario: Rc<Scenario>) -> Self {
        Self(Rc::new(Shared {
            playback: RefCell::new(Playback::new(scenario, 1.0)),
            motion: Cell::new(Motion::Paused),
            subscribers: RefCell::default(),
            signals_sent: Cell::new(0),
            frames: Frames::default(),
            focus: RefCell::default(),
            stopped_at: RefCell::default(),
            stop: Cell::default(),
            waited_at_stop: Cell::default(),
        }))
    }

    /// Starts another scenario from its beginning.
    pub fn load(&self, scenario: Rc<Scenario>) {
        self.select_message(None);
        self.change(|playback| playback.load(scenario));
    }

    /// Applies an edit to the run that is under way. In the past, that cuts the future off.
    pub fn update(&self, scenario: Rc<Scenario>) {
        self.change(|playback| playback.update(scenario));
    }

    /// Narrows the picture until another scenario is loaded. Returns whether the picture may have changed.
    pub fn set_filter(&self, filter: Option<DiagramFilter>) -> bool {
        self.change(|playback| playback.set_filter(filter))
    }

    pub fn reset(&self) {
        self.load(self.latest_scenario());
    }

    /// The scenario that was last given, even while a time before that edit is shown.
    pub fn latest_scenario(&self) -> Rc<Scenario> {
        self.0.playback.borrow().latest().clone()
    }

    /// Does by hand what an `at` line would. In the past, that cuts the future off.
    pub fn act(&self, statement: Statement) -> Result<(), Phrase> {
        let at = self.change(|playback| playback.act(statement, budget()))?;
        if !self.is_playing() {
            self.step_to(at as f64);
        }
        Ok(())
    }

    /// Pauses at `time` in the run that `scenario` gives from its start, with what was done by hand.
    pub fn replay_without_edits(&self, scenario: Rc<Scenario>, time: Micros) {
        self.change(|playback| playback.replay_without_edits(scenario));
        self.pause_at(time);
    }

    pub fn play(&self) {
        self.set_motion(Motion::Playing);
    }

    pub fn pause(&self) {
        self.0.playback.borrow_mut().stop_seeking();
        self.set_motion(Motion::Paused);
    }

    /// Moves on to the next event, fast enough that a long wait is over in a moment.
    pub fn step(&self) {
        if let Motion::Stepping { to, .. } = self.0.motion.get() {
            self.with_playback(|playback| playback.advance(to, budget()));
        }
        let to = self.0.playback.borrow().next_step();
        self.step_to(to);
    }

    fn step_to(&self, to: f64) {
        let now = self.view(|moment| moment.now);
        self.set_motion(Motion::Stepping { to, rate: self.rate().max((to - now) / LONGEST_STEP) });
    }

    pub fn is_playing(&self) -> bool {
        self.0.motion.get() == Motion::Playing
    }

    pub fn speed(&self) -> f64 {
        self.0.playback.borrow().speed()
    }

    pub fn set_speed(&self, speed: f64) {
        self.change(|playback| playback.set_speed(speed));
    }

    /// Reads the simulation as it is at the picture's time.
    pub fn read<T>(&self, read: impl FnOnce(&Simulation) -> T) -> T {
        self.view(|moment| read(moment.simulation))
    }

    pub fn diagram(&self) -> Rc<Diagram> {
        self.view(|moment| moment.diagram.clone())
    }

    pub fn view<T>(&self, view: impl FnOnce(&Moment) -> T) -> T {
        view(&self.0.playback.borrow().moment(self.is_playing()))
    }

    /// Virtual microseconds a real millisecond.
    fn rate(&self) -> f64 {
        self.speed() * 1_000.0
    }

    fn change<T>(&self, change: impl FnOnce(&mut Playback) -> T) -> T {
        let outcome = self.with_playback(change);
        self.set_motion(if self.is_playing() { Motion::Playing } else { Motion::Paused });
        outcome
    }

    /// Time may move past an edit, so anything done to the playback may bring a new diagram.
    fn with_playback<T>(&self, work: impl FnOnce(&mut Playback) -> T) -> T {
        let diagram = self.diagram();
        let outcome = work(&mut self.0.playback.borrow_mut());
        if !Rc::ptr_eq(&diagram, &self.diagram()) {
            self.signal(Signal::Edit);
        }
        outcome
    }

    fn set_motion(&self, motion: Motion) {
        self.0.motion.set(motion);
        self.0.stopped_at.take();
        self.0.frames.lag.set(0.0);
        self.request_frame();
        self.signal(Signal::UiTick);
    }
}
