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
mod lineage;
mod producer;
mod renames;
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
pub use renames::RenameMap;
pub use stats::{ConsumerStats, ProducerStats, QueueStats, Stats};
pub use topology::RefusedLine;
pub use verdict::{Verdict, verdicts, verdicts_worded};
pub use view::Actor;

use crate::broker::{Broker, QueueId};
use crate::scenario::{Action, Diagnostic, Document, NodeKey, Scenario};
use crate::time::Micros;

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
    /// The queues whose lines an edit has made the broker refuse. Their messages wait for the line to be mended.
    suspended: Vec<(NodeKey, QueueId)>,
    /// The binds and unbinds that were done by hand, which an edit leaves in force.
    rewired_by_hand: Vec<(Micros, Action)>,
    lineages: lineage::Lineages,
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
        let mut simulation = Self::declared(scenario.into());
        simulation.add_consumers();
        let scenario = simulation.scenario.clone();
        for spec in update::sorted(&scenario.producers, |a, b| a.key.cmp(&b.key)) {
            simulation.add_producer(spec);
        }
        simulation.plan_timeline();
        simulation.hand_out_notices();
        simulation.check_limits();
        simulation
    }

    fn add_consumers(&mut self) {
        let scenario = self.scenario.clone();
        for spec in update::sorted(&scenario.consumers, |a, b| a.key.cmp(&b.key)) {
            let index = self.add_consumer(spec);
            self.start_consumer(index);
        }
    }

    /// With the topology, and no producer, consumer or timeline yet.
    fn declared(scenario: Rc<Scenario>) -> Self {
        let mut simulation = Self {
            broker: Broker::new(),
            scenario,
            producers: Vec::new(),
            consumers: Vec::new(),
            roles: Vec::new(),
            agenda: agenda::Agenda::default(),
            timeline: VecDeque::new(),
            refused: Vec::new(),
            server_named: Vec::new(),
            suspended: Vec::new(),
            rewired_by_hand: Vec::new(),
            lineages: lineage::Lineages::default(),
            last_restart: None,
            rewirings: 0,
            guard: halt::Guard::default(),
            steps: 0,
            started: false,
        };
        simulation.broker.take_effort();
        simulation.declare_topology();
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
