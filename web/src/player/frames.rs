//! The frame loop, which keeps a run in step with the wall clock. Times are real milliseconds.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::render::{AnimationFrame, request_animation_frame};

use super::{Motion, Player, Signal};

/// What the simulation may take of each frame.
const FRAME_BUDGET: f64 = 9.0;
/// A longer gap between frames (a hidden tab, a stall) is not made up for.
const LONGEST_FRAME: f64 = 100.0;
/// A tick makes the browser lay out and paint, which on a slow machine costs frames. So the wait for the next
/// is this many times the longest frame since the last, within bounds.
const FRAMES_TO_A_TICK: f64 = 12.0;
const TICK_WAIT: (f64, f64) = (190.0, 1_000.0);

#[derive(Default)]
pub struct Frames {
    next: RefCell<Option<AnimationFrame>>,
    last: Cell<Option<f64>>,
    last_tick: Cell<f64>,
    longest_since_tick: Cell<f64>,
    /// The share of the wanted speed that recent frames fell short by.
    pub lag: Cell<f64>,
}

impl Frames {
    fn is_tick_due(&self, time: f64, elapsed: f64) -> bool {
        let longest = self.longest_since_tick.take().max(elapsed);
        let is_due =
            time >= self.last_tick.get() + (longest * FRAMES_TO_A_TICK).clamp(TICK_WAIT.0, TICK_WAIT.1);
        if is_due {
            self.last_tick.set(time)
        } else {
            self.longest_since_tick.set(longest)
        }
        is_due
    }
}

impl Player {
    /// The percentage of the wanted speed that is reached, when the machine cannot keep up.
    pub fn slowed_to(&self) -> Option<u32> {
        let percent = ((1.0 - self.0.frames.lag.get()) * 100.0) as u32;
        (percent < 85 && self.is_playing()).then_some(percent)
    }

    pub(super) fn request_frame(&self) {
        let shared = Rc::downgrade(&self.0);
        self.0.frames.next.borrow_mut().get_or_insert_with(|| {
            request_animation_frame(move |time| {
                shared.upgrade().into_iter().for_each(|shared| Self(shared).frame(time))
            })
        });
    }

    fn frame(&self, time: f64) {
        let (playback, motion, frames) = (&self.0.playback, &self.0.motion, &self.0.frames);
        frames.next.take();
        let elapsed = time - frames.last.get().unwrap_or(time);
        let (now, counted) = (self.view(|moment| moment.now), elapsed.min(LONGEST_FRAME));
        let target = match motion.get() {
            Motion::Paused => now,
            Motion::Playing => self.limit_to_stop(now, now + counted * self.rate()),
            Motion::Stepping { to, rate } => to.min(now + counted * rate),
        };
        let caught_up = self.with_playback(|playback| playback.advance(target, budget()));
        let reached = self.view(|moment| moment.now);
        match motion.get() {
            _ if self.read(|simulation| simulation.stop_reason().is_some()) => motion.set(Motion::Paused),
            Motion::Stepping { to, .. } if reached >= to => motion.set(Motion::Paused),
            Motion::Playing if counted > 0.0 && target == now + counted * self.rate() => {
                let lag = 1.0 - (reached - now) / (elapsed.min(4.0 * LONGEST_FRAME) * self.rate());
                frames.lag.set(frames.lag.get() + (lag - frames.lag.get()) * counted / 1_500.0);
            }
            _ => (),
        }
        if self.is_playing() {
            self.heed_stop(now, reached, counted);
        }
        let stop = playback.borrow_mut().take_stop();
        if let Some(event) = stop {
            self.stop_at(event);
        }
        // While paused, frames go on only until the lookahead has found what is in the air.
        let going = motion.get() != Motion::Paused || (!caught_up && playback.borrow().lookahead_is_moving());
        frames.last.set(going.then_some(time));
        if going {
            self.request_frame();
        }
        self.signal(Signal::Frame);
        if frames.is_tick_due(time, elapsed) || !going || self.view(|moment| moment.halt.is_some()) {
            self.signal(Signal::UiTick);
        }
    }
}

/// The share of this frame's budget that has been spent so far.
pub fn budget() -> impl Fn() -> f64 {
    let performance = gloo::utils::window().performance();
    let clock = move || performance.as_ref().map_or(0.0, web_sys::Performance::now);
    let start = clock();
    move || (clock() - start) / FRAME_BUDGET
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many frames and ticks there are in ten seconds, if the frame of a tick takes `cost` sixtieths of a second.
    fn frames_and_ticks(cost: f64) -> (u32, u32) {
        let (frames, mut counts, mut time, mut elapsed) = (Frames::default(), (0, 0), 0.0, 0.0);
        while time < 10_000.0 {
            let ticks = frames.is_tick_due(time, elapsed);
            counts = (counts.0 + 1, counts.1 + u32::from(ticks));
            elapsed = if ticks { cost } else { 1.0 } * 1_000.0 / 60.0;
            time += elapsed;
        }
        counts
    }

    #[test]
    fn ticks_grow_rarer_so_that_frames_need_not() {
        assert!(frames_and_ticks(1.0).1 >= 45);
        for cost in [2.0, 3.0, 5.0] {
            let (frames, ticks) = frames_and_ticks(cost);
            assert!(frames >= 550 && ticks >= 9, "{frames} frames and {ticks} ticks");
        }
    }
}
