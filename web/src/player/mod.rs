//! Runs a simulation against the wall clock. The running state is never Yew state: components hold a
//! [`Player`], and subscribe to the signals that they need.

mod controls;
mod flights;
mod focus;
mod journey;
mod light;
mod palette;
mod places;
mod readings;
mod reel;
#[cfg(test)]
mod tests;
mod totals;
mod tracer;
mod travel;
pub mod words;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

pub use controls::{Controls, clock};
pub use flights::{Course, Flight, Shape};
use gloo::render::{AnimationFrame, request_animation_frame};
pub use light::{Glow, Light};
pub use palette::KEY_COLOURS;
pub use readings::{Held, Reading, Trouble};
pub use reel::{Lens, Moment, PauseOn};
pub use totals::Totals;
use warren::broker::Event;
use warren::scenario::{Kind, Scenario, Statement};
use warren::simulation::Simulation;
use warren::text::Phrase;
use yew::prelude::*;

use self::reel::Reel;
use crate::diagram::Diagram;

/// Real milliseconds. What the simulation may take of each frame:
const FRAME_BUDGET: f64 = 9.0;
/// A longer gap between frames (a hidden tab, a stall) is not made up for.
const LONGEST_FRAME: f64 = 100.0;
const PULSE: f64 = 200.0;
const LONGEST_STEP: f64 = 900.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    /// Time moved.
    Frame,
    /// Something changed; sent a few times a second at most while playing.
    Pulse,
    /// There is a new diagram.
    Edit,
    /// A message was selected, perhaps the same one again.
    Pick,
    /// Another part of the picture is lit.
    Light,
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Paused,
    Playing,
    /// On to a virtual time, at so many virtual microseconds a real millisecond.
    Stepping {
        to: f64,
        rate: f64,
    },
}

/// Signals arrive for as long as this is kept.
pub type Subscription = Rc<Subscriber>;
type Subscriber = dyn Fn(Signal);

#[derive(Clone)]
pub struct Player(Rc<Shared>);

struct Shared {
    reel: RefCell<Reel>,
    motion: Cell<Motion>,
    subscribers: RefCell<Vec<Weak<Subscriber>>>,
    next_frame: RefCell<Option<AnimationFrame>>,
    last_frame: Cell<Option<f64>>,
    last_pulse: Cell<f64>,
    /// The share of the wanted speed that recent frames reached.
    pace: Cell<f64>,
    focus: RefCell<focus::Focus>,
    /// The event that the run paused itself on, until it is moved again.
    stopped_at: RefCell<Option<Event>>,
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Player {
    pub fn new(scenario: Rc<Scenario>) -> Self {
        Self(Rc::new(Shared {
            reel: RefCell::new(Reel::new(scenario, 1.0)),
            motion: Cell::new(Motion::Paused),
            subscribers: RefCell::default(),
            next_frame: RefCell::default(),
            last_frame: Cell::default(),
            last_pulse: Cell::default(),
            pace: Cell::new(1.0),
            focus: RefCell::default(),
            stopped_at: RefCell::default(),
        }))
    }

    /// Starts another scenario from its beginning.
    pub fn load(&self, scenario: Rc<Scenario>) {
        self.select_message(None);
        self.change(|reel| reel.load(scenario));
    }

    /// Applies an edit to the run that is under way. In the past, that cuts the future off.
    pub fn update(&self, scenario: Rc<Scenario>) {
        self.change(|reel| reel.update(scenario));
    }

    /// Until another scenario is loaded. Whether the picture may have changed.
    pub fn look_through(&self, lens: Option<Lens>) -> bool {
        self.change(|reel| reel.look_through(lens))
    }

    pub fn reset(&self) {
        self.load(self.latest_scenario());
    }

    /// As last given, even while a time before that edit is shown.
    pub fn latest_scenario(&self) -> Rc<Scenario> {
        self.0.reel.borrow().latest().clone()
    }

    /// Does by hand what an `at` line would. In the past, that cuts the future off.
    pub fn act(&self, statement: Statement) -> Result<(), Phrase> {
        let is_instant = statement.kind != Kind::Publish;
        let at = self.change(|reel| reel.act(statement))?;
        if is_instant && !self.is_playing() {
            self.step_to(at as f64);
        }
        Ok(())
    }

    pub fn play(&self) {
        self.set_motion(Motion::Playing);
    }

    pub fn pause(&self) {
        self.0.reel.borrow_mut().stop_seeking();
        self.set_motion(Motion::Paused);
    }

    /// Moves on to the next event, fast enough that a long wait is over in a moment.
    pub fn step(&self) {
        if let Motion::Stepping { to, .. } = self.0.motion.get() {
            self.with_reel(|reel| reel.advance(to, &budget()));
        }
        let to = self.0.reel.borrow().next_step();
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
        self.0.reel.borrow().speed()
    }

    pub fn set_speed(&self, speed: f64) {
        self.change(|reel| reel.set_speed(speed));
    }

    /// The percentage of the wanted speed that is reached, when the machine cannot keep up.
    pub fn slowed_to(&self) -> Option<u32> {
        Some((self.0.pace.get() * 100.0) as u32).filter(|&percent| percent < 85 && self.is_playing())
    }

    /// Reads the simulation as it is at the picture's time.
    pub fn read<T>(&self, read: impl FnOnce(&Simulation) -> T) -> T {
        self.view(|moment| read(moment.simulation))
    }

    pub fn diagram(&self) -> Rc<Diagram> {
        self.view(|moment| moment.diagram.clone())
    }

    pub fn view<T>(&self, view: impl FnOnce(&Moment) -> T) -> T {
        view(&self.0.reel.borrow().moment(self.is_playing()))
    }

    #[must_use]
    pub fn subscribe(&self, subscription: Subscription) -> Subscription {
        let mut subscribers = self.0.subscribers.borrow_mut();
        subscribers.retain(|subscriber| subscriber.strong_count() > 0);
        subscribers.push(Rc::downgrade(&subscription));
        subscription
    }

    fn signal(&self, signal: Signal) {
        let subscribers = self.0.subscribers.borrow().clone();
        subscribers.iter().filter_map(Weak::upgrade).for_each(|subscriber| subscriber(signal));
    }

    /// Virtual microseconds a real millisecond.
    fn rate(&self) -> f64 {
        self.speed() * 1_000.0
    }

    fn change<T>(&self, change: impl FnOnce(&mut Reel) -> T) -> T {
        let outcome = self.with_reel(change);
        self.set_motion(if self.is_playing() { Motion::Playing } else { Motion::Paused });
        outcome
    }

    /// Time may move past an edit, so anything done to the reel may bring a new diagram.
    fn with_reel<T>(&self, work: impl FnOnce(&mut Reel) -> T) -> T {
        let diagram = self.diagram();
        let outcome = work(&mut self.0.reel.borrow_mut());
        if !Rc::ptr_eq(&diagram, &self.diagram()) {
            self.signal(Signal::Edit);
        }
        outcome
    }

    fn set_motion(&self, motion: Motion) {
        self.0.motion.set(motion);
        self.0.stopped_at.take();
        self.0.pace.set(1.0);
        self.request_frame();
        self.signal(Signal::Pulse);
    }

    fn request_frame(&self) {
        let shared = Rc::downgrade(&self.0);
        self.0.next_frame.borrow_mut().get_or_insert_with(|| {
            request_animation_frame(move |time| {
                shared.upgrade().into_iter().for_each(|shared| Self(shared).frame(time))
            })
        });
    }

    fn frame(&self, time: f64) {
        let shared = &self.0;
        shared.next_frame.take();
        let elapsed = time - shared.last_frame.get().unwrap_or(time);
        let (now, counted) = (self.view(|moment| moment.now), elapsed.min(LONGEST_FRAME));
        let target = match shared.motion.get() {
            Motion::Paused => now,
            Motion::Playing => now + counted * self.rate(),
            Motion::Stepping { to, rate } => to.min(now + counted * rate),
        };
        let caught_up = self.with_reel(|reel| reel.advance(target, &budget()));
        let reached = self.view(|moment| moment.now);
        match shared.motion.get() {
            _ if self.read(|simulation| simulation.halt().is_some()) => shared.motion.set(Motion::Paused),
            Motion::Stepping { to, .. } if reached >= to => shared.motion.set(Motion::Paused),
            Motion::Playing if counted > 0.0 => {
                let pace = (reached - now) / (elapsed.min(4.0 * LONGEST_FRAME) * self.rate());
                shared.pace.set(shared.pace.get() + (pace - shared.pace.get()) * counted / 1_500.0);
            }
            _ => (),
        }
        let stop = shared.reel.borrow_mut().take_stop();
        if let Some(event) = stop {
            self.stop_at(event);
        }
        // While paused, frames go on only until the scout has found what is in the air.
        let going =
            shared.motion.get() != Motion::Paused || (!caught_up && shared.reel.borrow().scout_is_moving());
        shared.last_frame.set(going.then_some(time));
        if going {
            self.request_frame();
        }
        self.signal(Signal::Frame);
        if !going || time >= shared.last_pulse.get() + PULSE {
            shared.last_pulse.set(time);
            self.signal(Signal::Pulse);
        }
    }
}

/// The share of this frame's budget that has been spent so far.
fn budget() -> impl Fn() -> f64 {
    let performance = gloo::utils::window().performance();
    let clock = move || performance.as_ref().map_or(0.0, web_sys::Performance::now);
    let start = clock();
    move || (clock() - start) / FRAME_BUDGET
}

#[derive(PartialEq, Properties)]
pub struct PlayerProps {
    pub player: Player,
}

/// Renders the calling component again a few times a second while the run changes.
#[hook]
pub fn use_pulse(player: &Player) {
    use_signal(player, Signal::Pulse);
}

/// Renders the calling component again at each `wanted` signal.
#[hook]
pub fn use_signal(player: &Player, wanted: Signal) {
    let render = use_force_update();
    use_effect_with(player.clone(), move |player| {
        let subscription = player.subscribe(Rc::new(move |signal| {
            if signal == wanted {
                render.force_update();
            }
        }));
        move || drop(subscription)
    });
}
