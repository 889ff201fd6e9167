//! Plays the run as the page would, and keeps what there was to see.

use std::cell::Cell;
use std::rc::Rc;

use super::flights::{Flights, are_thinned};
use super::painter::{self, SvgPainter};
use super::scenery::Scenery;
use super::timeline::{Cut, Loop};
use super::{Options, words};
use crate::drawing::Typesetter;
use crate::frame::{self, dots};
use crate::picture::Room;
use crate::playback::Playback;
use crate::scenario::Scenario;
use crate::scenario::units::print_duration;
use crate::simulation::StopReason;
use crate::text::Phrase;
use crate::time::{MILLISECOND, Micros, SECOND};

/// A longer run is played faster, so that it takes no longer than this.
const LONGEST_LOOP: Micros = 60 * SECOND;
/// The times that follow are the reader's, in microseconds. The last frame stays for this long.
const HOLD: f64 = 1e6;
/// No two frames are closer than this, which is less than one frame of a screen.
const LEAST_INTERVAL: f64 = 15e3;
/// The playback is looked at this often, so that no flight is missed and slots are seen to drain.
const TICK: f64 = 100e3;
/// At most this many nodes and edges are read in all frames together.
const MOST_READINGS: usize = 100_000;
/// The bytes that frames may add to the still picture.
const MOST_BYTES: usize = 150_000;
/// Work is counted in the playback's slices, and not in time, so that every machine writes the same file.
pub const MOST_WORK: usize = 200_000;
/// The playback takes turns between its two runs, and finds that it is busy, at this many slices.
const WORK_PER_TURN: f64 = 200.0;

pub struct Recording<'a> {
    pub playback: Playback,
    pub scenery: Scenery<'a>,
    pub flights: Flights,
    /// The run's time at each frame. A still picture has one.
    pub times: Vec<f64>,
    speed: f64,
    /// The interval between frames, if events came closer together than that and a reader could tell.
    sampled_every: Option<f64>,
    /// The flights that start before this have been kept.
    flown_until: f64,
    work_left: usize,
}

/// The picture's elements, and what its footer has to say about them.
pub struct Written {
    pub markup: String,
    pub captions: Vec<Phrase>,
}

impl<'a> Recording<'a> {
    pub fn of(
        scenario: Rc<Scenario>,
        options: Options,
        room: Room,
        typesetter: Typesetter<'a>,
        work: usize,
    ) -> Self {
        let speed = options.duration.unwrap_or_default().div_ceil(LONGEST_LOOP).max(1) as f64;
        let mut playback = Playback::new(scenario.clone(), speed);
        let mut work_left = work;
        if let Some(at) = options.at {
            playback.moment(true).palette.colour_expected_keys(&scenario);
            playback.seek(at);
            while work_left > 0 && !turn(&mut playback, at as f64, &mut work_left) {}
            playback.stop_seeking();
        }
        let mut recording = Self {
            scenery: Scenery::new(playback.moment(true).diagram, room, typesetter),
            playback,
            flights: Flights::default(),
            times: Vec::new(),
            speed,
            sampled_every: None,
            flown_until: f64::NEG_INFINITY,
            work_left,
        };
        recording.add_frame();
        if let Some(duration) =
            options.duration.filter(|&duration| duration > 0 && !recording.scenery.picture.source.too_large)
        {
            recording.play_until(options.at.unwrap_or_default().saturating_add(duration) as f64);
        }
        recording
    }

    fn now(&self) -> f64 {
        self.playback.moment(true).now
    }

    fn size(&self) -> usize {
        self.scenery.picture.source.nodes.len() + self.scenery.picture.source.edges.len()
    }

    fn add_frame(&mut self) {
        self.scenery.record(self.times.len(), &self.playback);
        self.times.push(self.now());
    }

    /// There is a frame at each event, unless that is too soon after the last.
    fn play_until(&mut self, end: f64) {
        let most_frames = (MOST_READINGS / self.size().max(1)).max(10) as f64;
        let interval = ((end - self.now()) / most_frames).max(LEAST_INTERVAL * self.speed).ceil();
        let mut due = self.now();
        while self.now() < end
            && self.work_left > 0
            && self.playback.history().simulation().stop_reason().is_none()
        {
            let (now, event) = (self.now(), self.playback.next_step());
            if now < event && event < due && interval > LEAST_INTERVAL * self.speed {
                self.sampled_every = Some(interval);
            }
            let target = event.max(due).max(now + 1.0).min(now + TICK * self.speed).min(end);
            while self.work_left > 0 && !self.advance(target, end) {}
            if self.now() >= due {
                self.add_frame();
                // A frame in which only slots have drained must not hold up that of the next event.
                due = self.now()
                    + if target >= event || interval > LEAST_INTERVAL * self.speed { interval } else { 0.0 };
            }
        }
        self.add_frame();
    }

    /// Takes one turn towards `target`, and keeps the flights that set off in it. Returns whether it got there.
    fn advance(&mut self, target: f64, end: f64) -> bool {
        let has_arrived = turn(&mut self.playback, target, &mut self.work_left);
        let moment = self.playback.moment(true);
        if !Rc::ptr_eq(moment.diagram, &self.scenery.picture.source) {
            self.scenery.update(moment.diagram);
            self.flights.forget_ways();
            self.work_left = self.work_left.saturating_sub(2 * self.size());
        }
        let begun = moment.flights.begun(moment.now, moment.hop);
        for flight in begun.filter(|flight| flight.start > self.flown_until && flight.event <= end) {
            self.flights.add(flight, moment.hop, &self.scenery.picture, self.scenery.shift);
        }
        self.flown_until = moment.now;
        has_arrived
    }

    pub fn is_animated(&self) -> bool {
        self.times.len() > 1
    }

    /// The lowest point of the picture, or of a dropped message that falls out of it.
    pub fn bottom(&self) -> f64 {
        let (moment, Scenery { picture, shift, bounds, .. }) = (self.playback.moment(true), &self.scenery);
        let shown = moment.flights.begun(moment.now, moment.hop);
        let falling = shown.filter_map(|flight| Some(dots::bottom_of_fall(flight, picture)? + shift.y));
        falling.chain(self.flights.bottom).fold(bounds.bottom, f64::max)
    }

    pub fn time(&self) -> Loop {
        Loop { start: self.times[0], end: self.now() + HOLD * self.speed, speed: self.speed }
    }

    /// The first frame, the last, and between them those that are at least `interval` apart.
    fn cut(&self, interval: f64) -> Cut {
        let (time, mut due) = (self.time(), f64::NEG_INFINITY);
        let mut frames: Vec<(usize, u32)> = Vec::new();
        for (frame, &at) in self.times.iter().enumerate() {
            if at >= due || frame + 1 == self.times.len() {
                frames.pop_if(|(_, part)| *part == time.part(at));
                frames.push((frame, time.part(at)));
                due = at + interval;
            }
        }
        Cut { frames, time }
    }

    pub fn write(&self) -> Written {
        let (moment, time) = (self.playback.moment(true), self.time());
        let bytes = |layers: &[String; 2]| layers[0].len() + layers[1].len();
        let most_bytes = bytes(&self.scenery.markup(&self.cut(f64::INFINITY))) + MOST_BYTES;
        let (mut layers, mut sampled_every) = (self.scenery.markup(&self.cut(0.0)), self.sampled_every);
        while bytes(&layers) > most_bytes {
            let interval = rounder_than(sampled_every.unwrap_or(LEAST_INTERVAL * self.speed));
            (layers, sampled_every) = (self.scenery.markup(&self.cut(interval)), Some(interval));
        }
        let lettered = moment.palette.has_several_keys();
        let (dots, are_dots_sampled) = if self.is_animated() {
            self.flights.markup(time, lettered)
        } else {
            let Scenery { picture, bounds, .. } = &self.scenery;
            let style = dots::Style { zoom: 1.0, seen: *bounds, reduces_motion: false, lettered };
            let dots =
                SvgPainter::record(|painter| dots::paint(painter, &moment, picture, style, &mut false));
            let is_sampled = are_thinned(moment.flights.begun(moment.now, moment.hop));
            (painter::layer(dots.markup()).markup(), is_sampled)
        };
        let milliseconds = |time: f64| print_duration((time / 1e3).round() as Micros * MILLISECOND);
        let captions = [
            moment.simulation.last_restart().map(frame::words::restart),
            moment.halt.map(StopReason::phrase),
            (self.work_left == 0).then(|| words::cut_short(milliseconds(moment.now))),
            (self.speed > 1.0).then(|| words::sped_up(self.speed as u64)),
            are_dots_sampled.then(words::dots_are_sampled),
            sampled_every.map(|interval| words::counts_are_sampled(milliseconds(interval))),
        ];
        let [under, over] = layers;
        Written { markup: under + &dots + &over, captions: captions.into_iter().flatten().collect() }
    }
}

/// Advances by one turn, and takes its work off `work_left`. Returns whether it got to `target`.
fn turn(playback: &mut Playback, target: f64, work_left: &mut usize) -> bool {
    let work = Cell::new(1);
    let has_arrived = playback.advance(target, || work.replace(work.get() + 1) as f64 / WORK_PER_TURN);
    *work_left = work_left.saturating_sub(work.get());
    has_arrived
}

/// The next in the series 1, 2, 5, 10, 20 and so on.
fn rounder_than(time: f64) -> f64 {
    let series = std::iter::successors(Some(1.0), |power| Some(power * 10.0))
        .flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    series.into_iter().find(|&round| round > time).unwrap_or(f64::INFINITY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::EstimatedWidths;
    use crate::scenario::Document;
    use crate::text::Language;

    #[test]
    fn a_run_that_is_too_much_work_ends_early_and_says_so() {
        let scenario =
            Rc::new(Document::parse("queue q\nproducer p -> \"\" key=q rate=1000/s").scenario().clone());
        let typesetter = Typesetter { measurer: &EstimatedWidths, language: Language::English };
        for (at, duration) in [(None, Some(50 * SECOND)), (Some(50 * SECOND), None)] {
            let (options, room) =
                (Options { at, duration, ..Options::default() }, Room { width: 700.0, height: None });
            let recording = Recording::of(scenario.clone(), options, room, typesetter, 300);
            assert!(recording.now() < 20e6);
            assert_eq!(recording.write().captions[0].code(), words::cut_short("").code());
        }
    }
}
