//! Runs a topology to see what becomes of its messages, and tries changes to it on a copy.
//!
//! Two things are run. Probes follow each kind of message through every way in which it can leave a queue, by asking
//! the broker's router. Then the scenario is played, which shows what depends on time, load and permissions.

mod backlog;
mod duplicates;
mod flow;
mod incident;
mod item;
mod loops;
mod message;
mod overlap;
mod run;
pub mod samples;
mod seeds;
mod topology;
mod trial;
mod unsimulated;

use rustc_hash::FxHashSet;

pub use backlog::{Backlog, BacklogKind};
pub use incident::{Evidence, Incident, IncidentKind, Unrouted};
pub use item::{Item, Location};
pub use message::Probe;
pub use seeds::{Publication, QueueInput};
pub use topology::{BindingView, ExchangeView, QueueView, Topology};
pub use trial::{Objection, regressions, try_fix};

use crate::simulation::{Simulation, StopReason};
use crate::time::Micros;
use flow::Flow;

/// What running a topology showed.
pub struct Outcome<'a> {
    pub topology: Topology<'a>,
    /// Each kind of message that a producer or an `at` line publishes.
    pub publications: Vec<Publication<'a>>,
    /// How messages come to each queue, by queue index.
    pub inputs: Vec<QueueInput>,
    /// All that goes wrong, less what the scenario asks for in so many words, such as a purge.
    pub incidents: Vec<Incident>,
    pub backlogs: Vec<Backlog>,
    pub gaps: Vec<Gap>,
    /// The work that it took, in steps of a run.
    pub steps: u64,
}

/// Where the work was cut short.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    Probes,
    /// The run ended before the last thing that the scenario schedules, or met one of Warren's limits.
    Run {
        at: Micros,
        stop: Option<StopReason>,
    },
}

impl<'a> Outcome<'a> {
    /// `start` is a simulation that has not been played. It stays as it is.
    pub fn of(start: &'a Simulation) -> Self {
        let topology = Topology::of(start);
        let mut flow = Flow::new(&topology);
        let (publications, inputs) = seeds::send_all(&mut flow, topology.scenario);
        let mut incidents = flow.incidents();
        incidents.extend(loops::incidents(&flow, &inputs));
        let (is_whole, probe_steps) = (flow.is_whole(), flow.size() as u64);
        drop(flow);

        let played = run::play(start, &topology);
        // The probes know the cause, so the run adds only what they did not foresee.
        let foreseen: FxHashSet<_> =
            incidents.iter().map(|found| (found.kind, found.location.line)).collect();
        let is_new = |seen: &Incident| !foreseen.contains(&(seen.kind, seen.location.line));
        incidents.extend(played.incidents.into_iter().filter(is_new));
        let gaps = (!is_whole).then_some(Gap::Probes).into_iter().chain(played.gap).collect();
        let (backlogs, steps) = (played.backlogs, probe_steps + played.steps);
        Self { topology, publications, inputs, incidents, backlogs, gaps, steps }
    }
}
