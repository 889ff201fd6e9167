//! Follows the server: asks for its log, plays it on a replica, and keeps the picture a little behind that.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use js_sys::Date;
use warren::definitions::without_secrets;
use warren::diagram::Diagram;
use warren::live::{Mismatch, Purpose, Replica, Update, scenario_text};
use warren::playback::LIVE_DELAY;
use warren::simulation::{Simulation, StopReason};
use warren::text::Language;
use warren::time::{Micros, SECOND};
use yew::prelude::*;

use super::{server, words};
use crate::app::filter::WholeDiagram;
use crate::app::workspace::{Command, Notice, Workspace};
use crate::player::Player;

// Waits are in real milliseconds.
const POLL_WAIT: f64 = 150.0;
const RETRY_WAIT: f64 = 1_000.0;
/// The replica plays for this long before the page gets a turn.
const TURN: f64 = 8.0;
const STEPS_PER_CHECK: u64 = 2_000;
/// Traffic alone changes the scenario's rates and counts, and it is checked again this seldom.
const TRAFFIC_WAIT: f64 = 15_000.0;
/// A redraw or a new scenario waits this many times as long as the last one took.
const REST: f64 = 10.0;
/// A picture that is further behind than this jumps forward.
const MOST_LAG: Micros = SECOND;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Link {
    #[default]
    Connecting,
    Connected,
    Gone,
    /// The broker holds this many messages, which is too many to start from.
    TooLarge(u64),
    Mismatch,
}

#[derive(Clone, Default, PartialEq)]
pub struct Status {
    pub link: Link,
    /// Whether the picture keeps up with the server, and does not stay in the past.
    pub is_following: bool,
    pub connections: u64,
    pub halt: Option<StopReason>,
}

#[derive(Clone)]
pub struct Session(Rc<Shared>);

struct Shared {
    player: Player,
    workspace: UseReducerDispatcher<Workspace>,
    set_status: UseStateSetter<Status>,
    replica: Rc<RefCell<Option<Replica>>>,
    link: Cell<Link>,
    is_following: Cell<bool>,
    /// Which of the replica's windows the player has, if it has one of this replica's.
    window: Cell<Option<u64>>,
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Work that is done again when its input has changed, but leaves the page most of its time.
#[derive(Default)]
struct Throttled<Input> {
    input: Option<Input>,
    not_before: f64,
}

impl<Input: PartialEq> Throttled<Input> {
    fn run(&mut self, input: Input, least_wait: f64, work: impl FnOnce()) {
        let start = Date::now();
        if start >= self.not_before && self.input.as_ref() != Some(&input) {
            work();
            *self =
                Self { input: Some(input), not_before: start + least_wait.max(REST * (Date::now() - start)) };
        }
    }
}

impl Session {
    pub fn new(
        player: Player,
        workspace: UseReducerDispatcher<Workspace>,
        set_status: UseStateSetter<Status>,
    ) -> Self {
        let (replica, link, window) = Default::default();
        let shared =
            Shared { player, workspace, set_status, replica, link, is_following: Cell::new(true), window };
        Self(Rc::new(shared))
    }

    pub fn whole_diagram(&self) -> WholeDiagram {
        let replica = self.0.replica.clone();
        WholeDiagram(Rc::new(move |shown| {
            Diagram::of_live(replica.borrow().as_ref().map_or(shown, Replica::head), shown)
        }))
    }

    /// All that has been seen up to now, whatever time the picture shows.
    pub fn scenario_text(&self, purpose: Purpose, language: Language) -> String {
        let text =
            self.read(|replica| scenario_text(replica.head(), replica.scenario_text(), purpose, language));
        let text = text.unwrap_or_default();
        without_secrets(&text).unwrap_or(text)
    }

    pub fn go_live(&self) {
        self.0.is_following.set(true);
        self.0.player.set_speed(1.0);
        self.0.player.play();
        self.keep_up();
        self.publish_status();
    }

    fn read<T>(&self, read: impl FnOnce(&Replica) -> T) -> Option<T> {
        self.0.replica.borrow().as_ref().map(read)
    }

    /// Goes on for as long as the page is open.
    pub async fn run(self) {
        let (mut picture, mut topology, mut traffic) =
            <(Throttled<_>, Throttled<_>, Throttled<_>)>::default();
        loop {
            let before = self.read(Replica::horizon);
            let wait = self.poll().await;
            let shape = self.read(|replica| (replica.cursor().run, Diagram::live_stamp(replica.head())));
            if let Some(horizon) = self.read(Replica::horizon) {
                // When the server's clock stands still nothing more is on its way, and the last dots may land.
                let is_running = before != Some(horizon);
                self.0.player.hold_at(if is_running {
                    (horizon + SECOND / 4).saturating_sub(LIVE_DELAY)
                } else {
                    horizon + SECOND
                });
                picture.run(shape, 0.0, || self.0.player.refresh_diagram());
                let observe = || {
                    self.0
                        .workspace
                        .dispatch(Command::Observe(self.scenario_text(Purpose::Topology, Language::English)))
                };
                topology.run(shape, RETRY_WAIT, observe);
                traffic.run(
                    self.read(|replica| replica.head().broker().counters().clone()),
                    TRAFFIC_WAIT,
                    observe,
                );
                self.keep_up();
            }
            self.publish_status();
            TimeoutFuture::new(wait as u32).await;
        }
    }

    /// Takes one update, and returns how long to wait for the next.
    async fn poll(&self) -> f64 {
        let cursor = self.read(Replica::cursor).filter(|_| self.0.link.get() != Link::Mismatch);
        let Ok(bytes) = server::read_log(cursor).await else {
            self.0.link.set(Link::Gone);
            return RETRY_WAIT;
        };
        let (link, wait) = match self.apply(&bytes).await {
            Ok(outcome) => outcome,
            Err(Mismatch) => (Link::Mismatch, 5.0 * RETRY_WAIT),
        };
        self.0.link.set(link);
        wait
    }

    async fn apply(&self, bytes: &[u8]) -> Result<(Link, f64), Mismatch> {
        let wait = |has_more| if has_more { 0.0 } else { POLL_WAIT };
        let wait = match Update::from_bytes(bytes).map_err(|_| Mismatch)? {
            Update::TooLarge { held } => return Ok((Link::TooLarge(held), RETRY_WAIT)),
            Update::Records(records) => {
                let wait = wait(records.has_more);
                self.0.replica.borrow_mut().as_mut().ok_or(Mismatch)?.receive(records)?;
                wait
            }
            Update::Start { scenario, snapshot, records } => {
                let wait = wait(records.has_more);
                // A page that cannot keep up would otherwise do nothing but start again.
                if self.restart(Replica::new(scenario, &snapshot, records)?) { RETRY_WAIT } else { wait }
            }
        };
        while !self.play_a_turn()? {
            TimeoutFuture::new(0).await;
        }
        Ok((Link::Connected, wait))
    }

    fn play_a_turn(&self) -> Result<bool, Mismatch> {
        let (mut replica, end) = (self.0.replica.borrow_mut(), Date::now() + TURN);
        let replica = replica.as_mut().ok_or(Mismatch)?;
        while !replica.catch_up(STEPS_PER_CHECK)? {
            if Date::now() > end {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns whether it is still the same run.
    fn restart(&self, replica: Replica) -> bool {
        let Shared { player, workspace, link, .. } = &*self.0;
        let run = replica.cursor().run;
        let earlier = self.0.replica.replace(Some(replica)).map(|earlier| earlier.cursor().run);
        self.0.window.set(None);
        if earlier == Some(run) {
            return true;
        }
        player.select_message(None);
        workspace.dispatch(Command::Watch);
        if earlier.is_some() {
            let said = if link.get() == Link::Gone { words::is_back() } else { words::was_reset() };
            workspace.dispatch(Notice::Done(said).into());
        }
        player.forget_keys();
        self.go_live();
        false
    }

    /// Notices that the reader has left the present or come back to it, and keeps a following picture there.
    fn keep_up(&self) -> Option<()> {
        let Shared { player, is_following, window, .. } = &*self.0;
        let (horizon, latest) = self.read(|replica| (replica.horizon(), replica.windows()))?;
        let wanted = horizon.saturating_sub(LIVE_DELAY);
        let is_there = player.position() + MOST_LAG >= wanted;
        is_following.set(
            player.is_playing() && (is_following.get() || is_there) && (is_there || player.speed() >= 1.0),
        );
        if !is_following.get() {
            return None;
        }
        if window.replace(Some(latest)) != Some(latest) {
            player.follow(self.read(|replica| Simulation::clone(replica.start()))?);
            player.seek(wanted);
        } else if !is_there {
            player.seek(wanted);
        }
        Some(())
    }

    fn publish_status(&self) {
        let external = self.read(|replica| {
            replica.head().external().map(|external| (external.open_connections, external.halt.clone()))
        });
        let (connections, halt) = external.flatten().unwrap_or_default();
        let (link, is_following) = (self.0.link.get(), self.0.is_following.get());
        self.0.set_status.set(Status { link, is_following, connections, halt });
    }
}
