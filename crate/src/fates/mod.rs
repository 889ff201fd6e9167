//! Plays a scenario until nothing moves, and records what becomes of each message.

mod describe;
mod tracker;
pub mod words;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use describe::node_name;
use tracker::Tracker;

use crate::broker::DropReason;
use crate::scenario::{Action, NodeKey, Scenario, TimedAction};
use crate::simulation::Simulation;
use crate::text::Phrase;
use crate::time::Micros;

/// The work that one run may take, which bounds the wait after each of a reader's edits.
pub const MAX_STEPS: u64 = 100_000;
/// How long the producers go on after the last thing that the scenario times.
const TRAFFIC: Micros = 60_000_000;
/// A century, which is longer than any TTL that the broker accepts.
const FOR_EVER: Micros = 100 * 365 * 86_400_000_000;
/// The work that a run may take to come to rest once its producers have stopped.
const STEPS_TO_SETTLE: u64 = 10_000;

/// One message that a producer or an `at` line sent, with its copies, dead letters and retries.
pub struct Fate {
    /// The message's producer, and how many messages that producer had sent before it.
    pub origin: Option<(NodeKey, u64)>,
    pub key: Rc<str>,
    pub sent_at: Micros,
    /// How often each queue took it in, and each consumer was given it.
    pub visits: BTreeMap<NodeKey, u64>,
    /// How each copy of the message ended.
    pub ends: Vec<End>,
    last_moved: Micros,
}

pub struct End {
    /// For a copy that waits, when it entered its queue.
    pub at: Micros,
    pub node: NodeKey,
    pub how: Ending,
    /// It is the end of a reply to the message, and not of the message itself.
    pub is_reply: bool,
    /// Puts the ends of all messages in order. Copies that wait are in the order of their queue.
    pub sequence: u64,
}

#[derive(PartialEq)]
pub enum Ending {
    /// A consumer processed the copy successfully.
    Done {
        queue: NodeKey,
    },
    Waiting,
    /// The copy waits in a queue that would have overflowed if the producers had not been stopped.
    WillOverflow,
    Dropped(DropReason),
    Returned,
    /// The copy was acknowledged automatically but never processed.
    Lost,
    /// A consumer holds the copy and never acks or rejects it.
    Unacked,
    /// An at-least-once queue cannot hand this dead letter over.
    PendingDeadLetter,
}

pub struct Fates {
    /// The messages, in the order in which they were sent.
    pub messages: Vec<Fate>,
    /// The producers that the broker has refused.
    pub refused: Vec<NodeKey>,
    /// If the run never comes to rest, a time well after its producers stopped.
    pub still_busy_at: Option<Micros>,
    /// The work that the run took.
    pub steps: u64,
}

impl Fates {
    /// Fails if the run stops, or its traffic is too much work.
    ///
    /// The default consumer timeout does not apply, so that a message which a consumer holds counts as unacked.
    pub fn of(scenario: &Scenario) -> Result<Self, Phrase> {
        Self::play(scenario, Simulation::waive_default_timeout)
    }

    pub fn with_every_timeout(scenario: &Scenario) -> Result<Self, Phrase> {
        Self::play(scenario, |_| {})
    }

    fn play(scenario: &Scenario, prepare: fn(&mut Simulation)) -> Result<Self, Phrase> {
        let starts = scenario.producers.iter().map(|producer| producer.start);
        let last_timed = scenario.timeline.iter().map(|timed| timed.at).chain(starts).max().unwrap_or(0);
        let stop = last_timed.saturating_add(TRAFFIC);
        let mut scenario = scenario.clone();
        let pause =
            |node: &NodeKey| TimedAction { line: 0, at: stop, action: Action::Pause(node.clone(), None) };
        scenario.timeline.extend(scenario.producers.iter().map(|producer| pause(&producer.key)));

        let mut run = Simulation::new(scenario);
        prepare(&mut run);
        run.set_tracing(true);
        let mut tracker = Tracker::default();
        let is_all_sent = tracker.follow(&mut run, stop, MAX_STEPS);
        let is_at_rest = is_all_sent && tracker.follow(&mut run, FOR_EVER, STEPS_TO_SETTLE);
        match run.stop_reason() {
            Some(reason) => return Err(reason.phrase()),
            None if !is_all_sent => return Err(words::too_busy()),
            None => {}
        }
        let refused = run.producers().filter(|producer| producer.refused > 0);
        Ok(Self {
            refused: refused.map(|producer| producer.spec.key.clone()).collect(),
            still_busy_at: (!is_at_rest).then(|| stop.midpoint(run.now())),
            steps: run.steps(),
            messages: tracker.finish(&run, stop.saturating_sub(TRAFFIC / 2)),
        })
    }

    /// Whether nothing moves any more but messages that go round for ever, so that what waits now waits for good.
    pub fn is_stuck(&self) -> bool {
        let is_still = |fate: &Fate| self.still_busy_at.is_none_or(|time| fate.last_moved <= time);
        self.messages.iter().all(|fate| is_still(fate) || self.goes_round_for_ever(fate))
    }

    pub fn goes_round_for_ever(&self, fate: &Fate) -> bool {
        self.still_busy_at.is_some_and(|time| fate.last_moved > time)
            && fate.visits.values().any(|visits| *visits > 1)
    }
}
