//! What the rules are given.

mod policies;

use std::cell::Cell;
use std::ops::Deref;

pub use policies::{PolicyMatches, PolicyReach};

use crate::broker::{ExchangeId, QueueId, Route};
use crate::probe::{Backlog, Incident, IncidentKind, Outcome, QueueInput, QueueView, Topology};
use crate::scenario::Document;
use crate::value::Table;

/// The hops that rules may route by themselves: so many, and more for each exchange, queue and binding.
const HOPS: usize = 400_000;
const HOPS_PER_OBJECT: usize = 4;

pub struct LintContext<'a> {
    pub outcome: &'a Outcome<'a>,
    /// `None` if no fix is going to be tried.
    pub document: Option<&'a Document>,
    pub policies: PolicyMatches<'a>,
    hops_left: Cell<Option<usize>>,
}

impl<'a> Deref for LintContext<'a> {
    type Target = Topology<'a>;

    fn deref(&self) -> &Topology<'a> {
        &self.outcome.topology
    }
}

impl<'a> LintContext<'a> {
    pub fn new(outcome: &'a Outcome<'a>, document: Option<&'a Document>) -> Self {
        let hops_left = Cell::new(Some(HOPS + HOPS_PER_OBJECT * outcome.topology.size()));
        Self { outcome, document, policies: PolicyMatches::of(&outcome.topology), hops_left }
    }

    pub fn incidents(&self, kinds: &[IncidentKind]) -> impl Iterator<Item = &'a Incident> {
        self.outcome.incidents.iter().filter(|incident| kinds.contains(&incident.kind))
    }

    pub fn backlogs(&self) -> impl Iterator<Item = (QueueView<'_>, &Backlog)> {
        self.outcome.backlogs.iter().filter_map(|backlog| Some((self.queue(backlog.queue)?, backlog)))
    }

    pub fn input(&self, queue: QueueId) -> QueueInput {
        self.outcome.inputs[queue.index()]
    }

    /// False for a definitions file, where apps that Warren does not see do the publishing.
    pub fn has_traffic(&self) -> bool {
        !self.outcome.publications.is_empty()
    }

    /// Where a message with no headers goes. `None` once the budget is spent.
    pub fn route(&self, exchange: ExchangeId, key: &str) -> Option<Route> {
        let (broker, left) = (self.broker(), self.hops_left.get()?);
        let exchange = broker.exchange(exchange);
        let route =
            broker.route(&broker.vhost(exchange.vhost).name, &exchange.name, key, &Table::new()).ok()?;
        self.hops_left.set(left.checked_sub(1 + route.hops.len()));
        Some(route)
    }

    pub fn has_routed_all(&self) -> bool {
        self.hops_left.get().is_some()
    }

    /// `work → retry → work`
    pub fn names_around(&self, queues: &[QueueId], is_whole: bool) -> String {
        let names = queues.iter().map(|id| self.queue_name(*id)).chain((!is_whole).then_some("…"));
        names.chain(queues.first().map(|id| self.queue_name(*id))).collect::<Vec<_>>().join(" → ")
    }
}
