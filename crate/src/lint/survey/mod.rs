//! What several rules need to know, worked out once.

mod dead_letters;
mod policies;
mod traffic;

use std::cell::Cell;

pub use dead_letters::{Arrival, Trails};
pub use policies::PolicyReach;
pub use traffic::Sending;

use super::Spot;
use crate::broker::{self, Broker, Command, ExchangeId, ExchangeType, Overflow, Parameter, QueueId, Route};
use crate::scenario::{self, DEFAULT_VHOST, NodeKey, Scenario};
use crate::simulation::Simulation;
use crate::value::{Table, Value};

/// Routing hops that one check may spend. Past it, keys go untried and so unreported.
const ROUTING_BUDGET: usize = 400_000;
/// Searching counts towards it too, at this rate.
const EFFORT_PER_HOP: usize = 32;

pub struct Survey<'a> {
    pub scenario: &'a Scenario,
    /// The topology alone, with the bindings of `at` lines made too.
    topology: Simulation,
    /// Those that the broker accepts.
    exchanges: Vec<(&'a scenario::Exchange, ExchangeId)>,
    queues: Vec<(&'a scenario::Queue, QueueId)>,
    bindings: Vec<(&'a scenario::Binding, ExchangeId)>,
    /// The rest are by queue index.
    specs: Vec<Option<&'a scenario::Queue>>,
    consumers: Vec<Vec<&'a scenario::Consumer>>,
    pub sendings: Vec<Sending<'a>>,
    pub trails: Trails,
    pub policies: Vec<PolicyReach<'a>>,
    budget: Cell<usize>,
}

#[derive(Clone, Copy)]
pub struct ExchangeView<'a> {
    pub id: ExchangeId,
    pub name: &'a str,
    pub spec: &'a scenario::Exchange,
    pub live: &'a broker::Exchange,
    pub spot: Spot<'a>,
}

#[derive(Clone, Copy)]
pub struct QueueView<'a> {
    pub id: QueueId,
    pub name: &'a str,
    pub spec: &'a scenario::Queue,
    pub live: &'a broker::Queue,
    pub consumers: &'a [&'a scenario::Consumer],
    pub spot: Spot<'a>,
}

impl QueueView<'_> {
    pub fn is_temporary(&self) -> bool {
        self.spec.exclusive || self.spec.auto_delete
    }

    /// Whether it dead-letters messages that no consumer has rejected.
    pub fn dead_letters_unprompted(&self) -> bool {
        let settings = &self.live.settings;
        let overflows = settings.max_length.or(settings.max_bytes).is_some()
            && settings.overflow != Overflow::RejectPublish;
        settings.message_ttl.is_some() || overflows
    }
}

/// `work → retry → work`
pub fn names_around(cycle: &[QueueView]) -> String {
    cycle.iter().chain(&cycle[..1]).map(|queue| queue.name).collect::<Vec<_>>().join(" → ")
}

#[derive(Clone, Copy)]
pub struct BindingView<'a> {
    pub spec: &'a scenario::Binding,
    pub source: ExchangeId,
    /// How its exchange matches.
    pub matcher: ExchangeType,
    pub spot: Spot<'a>,
}

impl<'a> Survey<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let topology = Simulation::new(Scenario {
            exchanges: scenario.exchanges.clone(),
            queues: scenario.queues.clone(),
            bindings: scenario.all_bindings().cloned().collect(),
            rules: scenario.rules.clone(),
            ..Scenario::default()
        });
        let broker = topology.broker();
        let exchange_id = |vhost, name| broker.exchange_id(vhost, name);

        let queue_count = broker.queues().last().map_or(0, |(id, _)| id.index() + 1);
        let mut survey = Self {
            scenario,
            exchanges: scenario
                .exchanges
                .iter()
                .filter_map(|spec| Some((spec, exchange_id(&spec.key.vhost, &spec.key.name)?)))
                .collect(),
            queues: scenario
                .queues
                .iter()
                .filter_map(|spec| Some((spec, topology.find_queue(&spec.key)?)))
                .collect(),
            bindings: scenario
                .all_bindings()
                .filter_map(|spec| Some((spec, exchange_id(&spec.destination.vhost, &spec.source)?)))
                .collect(),
            specs: vec![None; queue_count],
            consumers: vec![Vec::new(); queue_count],
            sendings: Vec::new(),
            trails: Trails::default(),
            policies: Vec::new(),
            budget: Cell::new(ROUTING_BUDGET),
            topology,
        };
        survey.index_queues();
        survey.sendings = traffic::sendings(&survey);
        survey.trails = Trails::of(&survey);
        survey.policies = policies::reaches(&survey);
        survey
    }

    fn index_queues(&mut self) {
        for (spec, id) in &self.queues {
            self.specs[id.index()] = Some(spec);
        }
        for consumer in &self.scenario.consumers {
            for name in &consumer.queues {
                let key = NodeKey::new(scenario::NodeKind::Queue, &consumer.key.vhost, name);
                if let Some(id) = self.topology.find_queue(&key) {
                    self.consumers[id.index()].push(consumer);
                }
            }
        }
    }

    pub fn broker(&self) -> &Broker {
        self.topology.broker()
    }

    /// The length of a table by queue index.
    pub fn queue_slots(&self) -> usize {
        self.specs.len()
    }

    pub fn exchange_slots(&self) -> usize {
        self.broker().exchanges().last().map_or(0, |(id, _)| id.index() + 1)
    }

    /// The queues at one end of the shovels, `src` or `dest`.
    pub fn shovel_queues(&self, end: &str) -> impl Iterator<Item = QueueId> {
        self.scenario.rules.iter().filter_map(move |rule| {
            let Command::ParameterSet(Parameter { value: Value::Table(fields), .. }) = &rule.command else {
                return None;
            };
            let field = |name| fields.get(&format!("{end}-{name}"));
            self.broker()
                .queue_id(&broker::local_vhost(field("uri")?, DEFAULT_VHOST)?, field("queue")?.as_text()?)
        })
    }

    /// Each dead-letter cycle's queues.
    pub fn cycles(&self) -> impl Iterator<Item = Vec<QueueView<'_>>> {
        self.trails.cycles.iter().filter_map(|cycle| cycle.iter().map(|id| self.queue(*id)).collect())
    }

    pub fn exchanges(&self) -> impl Iterator<Item = ExchangeView<'_>> {
        self.exchanges.iter().map(|&(spec, id)| ExchangeView {
            id,
            name: &spec.key.name,
            spec,
            live: self.broker().exchange(id),
            spot: (spec.line, Some(&spec.key)),
        })
    }

    pub fn queues(&self) -> impl Iterator<Item = QueueView<'_>> {
        self.queues.iter().filter_map(|(_, id)| self.queue(*id))
    }

    /// `None` for a queue that no line declares, such as a shovel's own.
    pub fn queue(&self, id: QueueId) -> Option<QueueView<'_>> {
        let spec = self.specs[id.index()]?;
        let (live, consumers) = (self.broker().queue(id), &self.consumers[id.index()]);
        Some(QueueView {
            id,
            name: &spec.key.name,
            spec,
            live,
            consumers,
            spot: (spec.line, Some(&spec.key)),
        })
    }

    pub fn bindings(&self) -> impl Iterator<Item = BindingView<'_>> {
        self.bindings.iter().map(|&(spec, source)| BindingView {
            spec,
            source,
            matcher: self.matcher(source),
            spot: (spec.line, Some(&spec.destination)),
        })
    }

    pub fn matcher(&self, id: ExchangeId) -> ExchangeType {
        self.broker().exchange(id).matcher()
    }

    /// Whether the exchange has no way at all to pass a message on.
    pub fn is_dead_end(&self, id: ExchangeId) -> bool {
        let (broker, exchange) = (self.broker(), self.broker().exchange(id));
        let is_federated = || broker.federation_links().iter().any(|link| link.upstream == id);
        !exchange.is_default()
            && exchange.alternate.is_none()
            && broker.bindings_from(id).next().is_none()
            && !is_federated()
    }

    /// Whether the sendings tell of all traffic: none is passed on under its own key, and none went untried.
    pub fn knows_every_key(&self) -> bool {
        let keeps_key = |consumer: &scenario::Consumer| {
            consumer.forward.as_ref().is_some_and(|forward| forward.key.is_none())
                || consumer.retry.as_ref().is_some_and(|retry| retry.keys.is_empty())
        };
        self.budget.get() > 0
            && !self.scenario.consumers.iter().any(keeps_key)
            && !self.scenario.rules.iter().any(|rule| matches!(rule.command, Command::ParameterSet(_)))
            && self.sendings.iter().all(|sending| sending.route.delayed.is_empty())
    }

    /// `None` if the exchange is missing, or the budget is spent.
    fn route(&self, vhost: &str, exchange: &str, key: &str, headers: &Table) -> Option<Route> {
        let left = self.budget.get().checked_sub(1)?;
        self.broker().take_effort();
        let route = self.broker().route(vhost, exchange, key, headers).ok();
        let searched = self.broker().effort() as usize / EFFORT_PER_HOP;
        self.budget.set(left.saturating_sub(searched + route.as_ref().map_or(0, |route| route.hops.len())));
        route
    }
}

pub fn is_lost(route: &Route) -> bool {
    route.queues.is_empty() && route.federated.is_empty() && route.delayed.is_empty()
}
