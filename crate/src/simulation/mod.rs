//! Plays a scenario: its producers, consumers and timeline, around one [`Broker`].
//!
//! A run depends on the scenario alone. It is the same natively and in wasm, in one long advance or
//! many short ones, and with tracing on or off.

mod actions;
mod agenda;
mod cadence;
mod clients;
mod consumer;
mod dice;
mod drafts;
mod figure;
mod halt;
mod history;
mod producer;
mod run;
mod stats;
mod topology;
mod update;
mod verdict;
mod view;
pub mod words;

use std::collections::VecDeque;
use std::rc::Rc;

pub use actions::Restart;
pub use consumer::{Consumer, ConsumerState, Job};
pub use figure::{ByName, Figure};
pub use halt::Halt;
pub use history::{Change, Deed, Follower, History, Intervention, Point, QueueSample, Replay, Sample};
pub use producer::Producer;
pub use stats::{ConsumerStats, ProducerStats, QueueStats, Stats};
pub use topology::RefusedLine;
pub use verdict::{Verdict, verdicts, verdicts_worded};
pub use view::Actor;

use crate::broker::{Broker, QueueId};
use crate::scenario::{Diagnostic, Document, NodeKey, Scenario};

/// A clone goes on independently, and shares message content with the original.
#[derive(Clone)]
pub struct Simulation {
    broker: Broker,
    scenario: Rc<Scenario>,
    /// Removed producers and consumers keep their places, so that an index never changes meaning.
    producers: Vec<Producer>,
    consumers: Vec<Consumer>,
    /// By the broker's client index.
    roles: Vec<Option<clients::Role>>,
    agenda: agenda::Agenda,
    /// Soonest first.
    timeline: VecDeque<actions::Pending>,
    refused: Vec<RefusedLine>,
    /// The queues whose names the broker made up, in order.
    server_named: Vec<(NodeKey, QueueId)>,
    last_restart: Option<Restart>,
    /// Actions so far that may have changed the topology.
    rewirings: u64,
    guard: halt::Guard,
    /// Tasks, actions and broker deadlines dealt with so far, each counted by its effort.
    steps: u64,
    /// Whether time zero has been played.
    started: bool,
}

impl Simulation {
    /// At time zero, with the topology declared and nothing published yet.
    pub fn new(scenario: impl Into<Rc<Scenario>>) -> Self {
        let mut simulation = Self {
            broker: Broker::new(),
            scenario: Rc::default(),
            producers: Vec::new(),
            consumers: Vec::new(),
            roles: Vec::new(),
            agenda: agenda::Agenda::default(),
            timeline: VecDeque::new(),
            refused: Vec::new(),
            server_named: Vec::new(),
            last_restart: None,
            rewirings: 0,
            guard: halt::Guard::default(),
            steps: 0,
            started: false,
        };
        simulation.update(scenario);
        simulation
    }

    /// Plays `document` only if nothing is wrong with its text and the broker accepts its declarations.
    pub fn checked(document: &Document) -> Result<Self, Diagnostic> {
        let simulation = Self::new(document.checked().map_err(Clone::clone)?);
        let mistakes = simulation.refused.iter().filter(|refused| refused.at.is_none());
        let refusal = simulation.diagnostics_of(mistakes, document).min_by_key(|found| found.line);
        refusal.map_or(Ok(simulation), Err)
    }
}
