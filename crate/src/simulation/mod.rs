//! Plays a scenario: its producers, consumers and timeline, around one [`Broker`].
//!
//! A run depends on the scenario alone. It is the same natively and in wasm, in one long advance or
//! many short ones, and with tracing on or off.

mod actions;
mod clients;
mod consumer;
mod external;
mod history;
mod instances;
mod latency;
mod message_cache;
mod network;
mod producer;
mod rate_timer;
mod renames;
mod replaced_queues;
mod rng;
mod run;
mod run_limits;
mod scaling;
mod scheduler;
mod stats;
mod topology;
mod update;
mod verdict;
mod view;
pub mod words;

use std::collections::BTreeMap;
use std::collections::VecDeque;
use std::rc::Rc;

pub use actions::Restart;
pub use consumer::{Consumer, ConsumerInstance, ConsumerState, Job, JobAnswer};
pub use external::{
    Answer, External, ExternalClient, Feed, Publishing, Record, RefusedRequest, Request, Route, Subscribing,
    TopologyChange,
};
pub use history::{
    Change, EventReader, History, Intervention, ManualAction, Point, QueueSample, Replay, Sample,
};
pub use instances::Instances;
pub use latency::{Latency, QueueTimes};
pub use producer::{Producer, ProducerInstance, RequestCounts};
pub use renames::RenameMap;
pub(crate) use rng::TAIL_SHAPE;
pub use run_limits::StopReason;
pub use stats::{ConsumerStats, LatencyStats, ProducerStats, QueueStats, Stats};
pub use topology::RefusedLine;
pub use verdict::{Verdict, verdicts, verdicts_worded};
pub use view::Actor;

use crate::broker::{Broker, QueueId};
use crate::scenario::{Action, Diagnostic, Document, NodeKey, Scenario, in_order};
use crate::time::Micros;

/// A clone goes on independently, and shares message content with the original.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Simulation {
    broker: Broker,
    /// A snapshot leaves it out, as a page is sent its text.
    #[borsh(skip)]
    scenario: Rc<Scenario>,
    /// Only a run of `warren serve` has these two.
    external: Option<Rc<External>>,
    #[borsh(skip)]
    attachment: Option<Rc<dyn external::Attachment>>,
    /// How many of the attachment's records have been played.
    #[borsh(skip)]
    records_played: usize,
    /// Removed producers and consumers keep their places, so that an index never changes meaning.
    producers: Vec<Producer>,
    consumers: Vec<Consumer>,
    /// The role of each client, by the broker's client index.
    roles: Vec<Option<clients::Role>>,
    scheduler: scheduler::Scheduler,
    /// The actions that are still to come, soonest first.
    timeline: VecDeque<actions::Pending>,
    refused: Vec<RefusedLine>,
    /// The queues whose names the broker made up, in order.
    server_named: BTreeMap<NodeKey, QueueId>,
    /// The queues whose edited lines the broker refuses. They keep their messages until the line is fixed.
    suspended: Vec<(NodeKey, QueueId)>,
    /// The binds and unbinds that were done by hand, which an edit leaves in force.
    rewired_by_hand: Vec<(Micros, Action)>,
    replaced_queues: replaced_queues::ReplacedQueues,
    recorders: latency::Recorders,
    /// The instances that have made requests so far, whose numbers keep their correlation ids apart.
    requesters: u64,
    last_restart: Option<Restart>,
    /// Actions so far that may have changed the topology.
    topology_changes: u64,
    guard: run_limits::LimitGuard,
    /// The tasks, actions and broker deadlines handled so far, each weighted by its cost.
    steps: u64,
    /// Whether time zero has been played.
    started: bool,
}

impl Simulation {
    /// Creates a run at time zero, with the topology declared and nothing published yet.
    pub fn new(scenario: impl Into<Rc<Scenario>>) -> Self {
        let mut simulation = Self::declared(scenario.into());
        simulation.add_consumers();
        let scenario = simulation.scenario.clone();
        for spec in in_order(&scenario.producers, |spec| &spec.key) {
            simulation.add_producer(spec);
        }
        simulation.plan_timeline();
        simulation.dispatch_notices();
        simulation.check_limits();
        simulation
    }

    fn add_consumers(&mut self) {
        let scenario = self.scenario.clone();
        for spec in in_order(&scenario.consumers, |spec| &spec.key) {
            self.add_consumer(spec).into_iter().for_each(|id| self.start_consumer(id));
        }
    }

    /// Creates a run that has the topology but no producers, consumers or timeline yet.
    pub(crate) fn declared(scenario: Rc<Scenario>) -> Self {
        let mut simulation = Self {
            broker: Broker::with_version(scenario.version),
            scenario,
            external: None,
            attachment: None,
            records_played: 0,
            producers: Vec::new(),
            consumers: Vec::new(),
            roles: Vec::new(),
            scheduler: scheduler::Scheduler::default(),
            timeline: VecDeque::new(),
            refused: Vec::new(),
            server_named: BTreeMap::new(),
            suspended: Vec::new(),
            rewired_by_hand: Vec::new(),
            replaced_queues: replaced_queues::ReplacedQueues::default(),
            recorders: latency::Recorders::default(),
            requesters: 0,
            last_restart: None,
            topology_changes: 0,
            guard: run_limits::LimitGuard::default(),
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
        simulation.first_mistake(document).map_or(Ok(simulation), Err)
    }

    #[cfg(feature = "js")]
    pub(crate) fn into_broker(self) -> Broker {
        self.broker
    }
}
