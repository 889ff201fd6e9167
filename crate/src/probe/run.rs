//! Plays the scenario on a copy, and notes what goes wrong.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::backlog::Depths;
use super::duplicates::Deliveries;
use super::{Backlog, BacklogKind, Evidence, Gap, Incident, IncidentKind, Location, Topology};
use crate::broker::{
    ClientId, DropReason, Event, EventKind, ExchangeId, Message, MessageId, Place, QueueId, Refusal,
    ReplyMatch,
};
use crate::scenario::{Action, Scenario, TimedAction, limits};
use crate::simulation::{Actor, Simulation, StopReason};
use crate::time::Micros;

/// The steps allowed for reaching the last `at` line or `start`.
const SCHEDULED_STEPS: u64 = 200_000;
/// The run goes on for so many steps after that. What would come later is the same again, which the probes cover.
const FURTHER_STEPS: u64 = 4_096;
/// Both allowances grow by so much for each producer, consumer and `at` line.
const STEPS_PER_LINE: u64 = 32;
/// Events and clients are looked at so many times in the further steps, and as often before.
const BATCHES: u64 = 16;

pub struct Played {
    pub incidents: Vec<Incident>,
    pub backlogs: Vec<Backlog>,
    pub gap: Option<Gap>,
    pub steps: u64,
}

pub fn play(start: &Simulation, topology: &Topology) -> Played {
    let scenario = topology.scenario;
    let mut observer = Observer::new(topology);
    observer.look_at_clients(start);
    let lines = (scenario.producers.len() + scenario.consumers.len() + scenario.timeline.len()) as u64;
    if lines == 0 {
        return Played { incidents: observer.finish(start), backlogs: Vec::new(), gap: None, steps: 0 };
    }
    let mut run = start.clone();
    run.set_tracing(true);
    let (batch, mut steps) = ((FURTHER_STEPS + STEPS_PER_LINE * lines) / BATCHES, 0);
    let (end, mut depths) = (last_scheduled(scenario), Depths::default());
    let mut advance = |time, batches| {
        (0..batches).any(|_| {
            let is_there = run.advance_within(time, batch);
            steps += batch;
            run.drain_events().collect::<Vec<_>>().into_iter().for_each(|event| observer.see(&run, event));
            observer.look_at_clients(&run);
            if time > end {
                depths.sample(&run);
            }
            is_there
        })
    };
    let is_whole = advance(end, BATCHES + SCHEDULED_STEPS / batch);
    if is_whole {
        advance(end + limits::DURATION, BATCHES);
    }
    let stop = run.stop_reason().cloned();
    let gap = (!is_whole || stop.is_some()).then(|| Gap::Run { at: run.now(), stop });
    for (id, depth) in depths.growing(&run) {
        observer.note_backlog(&run, id, BacklogKind::Growing { depth }, run.now());
    }
    let backlogs = std::mem::take(&mut observer.backlogs).into_values().collect();
    Played { incidents: observer.finish(&run), backlogs, gap, steps }
}

fn last_scheduled(scenario: &Scenario) -> Micros {
    let producers = scenario.producers.iter().map(|producer| producer.start);
    let consumers = scenario.consumers.iter().map(|consumer| consumer.start);
    scenario.timeline.iter().map(|timed| timed.at).chain(producers).chain(consumers).max().unwrap_or(0)
}

/// Who started a routing.
#[derive(Clone)]
enum Sender {
    Client { client: ClientId, at: Micros },
    Queue(QueueId),
    Link(Rc<str>),
}

#[derive(Clone)]
struct Routing {
    message: MessageId,
    sender: Sender,
    exchange: Option<ExchangeId>,
    content: Rc<Message>,
    /// Whether it met an exchange that passes messages on in a way that is not simulated.
    has_outlet: bool,
}

struct Observer<'t> {
    topology: &'t Topology<'t>,
    /// The `at` lines that publish, by time, vhost and exchange.
    publishes: FxHashMap<(Micros, String, String), &'t TimedAction>,
    sends_ttls: bool,
    routing: Option<Routing>,
    delayed: FxHashMap<MessageId, Sender>,
    deliveries: Deliveries,
    incidents: Vec<Incident>,
    noted: FxHashSet<(IncidentKind, usize)>,
    backlogs: IndexMap<(QueueId, BacklogKind), Backlog, FxBuildHasher>,
}

impl<'t> Observer<'t> {
    fn new(topology: &'t Topology<'t>) -> Self {
        let scenario = topology.scenario;
        let mut messages: Vec<_> = scenario.producers.iter().map(|producer| &producer.messages).collect();
        let mut publishes = FxHashMap::default();
        for timed in &scenario.timeline {
            if let Action::Publish { exchange, messages: published, .. } = &timed.action {
                publishes.entry((timed.at, exchange.vhost.clone(), exchange.name.clone())).or_insert(timed);
                messages.push(published);
            }
        }
        Self {
            topology,
            publishes,
            sends_ttls: messages
                .iter()
                .flat_map(|messages| &messages.expiration.choices)
                .any(Option::is_some),
            routing: None,
            delayed: FxHashMap::default(),
            deliveries: Deliveries::default(),
            incidents: Vec::new(),
            noted: FxHashSet::default(),
            backlogs: IndexMap::default(),
        }
    }

    fn note(&mut self, kind: IncidentKind, location: Option<Location>, evidence: Evidence) {
        if let Some(location) = location.filter(|location| self.noted.insert((kind, location.line))) {
            self.incidents.push(Incident { kind, location, evidence });
        }
    }

    fn note_backlog(&mut self, run: &Simulation, id: QueueId, kind: BacklogKind, at: Micros) {
        let declared = run.node_at(Place::Queue(id)).and_then(|node| self.topology.queue_named(&node));
        if let Some(queue) = declared.map(|queue| queue.id) {
            self.backlogs.entry((queue, kind)).or_insert(Backlog { queue, kind, at });
        }
    }

    fn see(&mut self, run: &Simulation, event: Event) {
        let Event { at, message, .. } = event;
        if let Some((queue, key)) = self.deliveries.duplicate(run, &event) {
            self.note(
                IncidentKind::Duplicated,
                self.queue(run, queue),
                Evidence::Seen { at, key: Some(key) },
            );
        }
        let routing =
            |sender, exchange, content| Routing { message, sender, exchange, content, has_outlet: false };
        match event.kind {
            EventKind::Published { client, exchange, content, .. } => {
                self.routing = Some(routing(Sender::Client { client, at }, exchange, content));
            }
            EventKind::DeadLettered { queue, exchange, content, .. } => {
                self.routing = Some(routing(Sender::Queue(queue), Some(exchange), content));
            }
            EventKind::Forwarded { link, to, content, .. } => {
                self.routing = Some(routing(Sender::Link(link), Some(to), content));
            }
            EventKind::Delayed { .. } => {
                self.delayed.extend(self.routing.as_ref().map(|routing| (message, routing.sender.clone())));
            }
            EventKind::Released { exchange, content } => {
                let sender = self.delayed.get(&message).cloned();
                self.routing = sender.map(|sender| routing(sender, Some(exchange), content));
            }
            EventKind::DeadEnd { exchange } => {
                let declared = run.node_at(Place::Exchange(exchange));
                let id =
                    declared.and_then(|node| self.topology.broker().exchange_id(&node.vhost, &node.name));
                if let (Some(routing), Some(id)) = (&mut self.routing, id) {
                    routing.has_outlet |= self.topology.has_outlet(id);
                }
            }
            EventKind::GaveUp { client, timeout: Some(_), .. } => {
                self.note(
                    IncidentKind::Unanswered,
                    run.actor(client).map(location_of),
                    Evidence::Seen { at, key: None },
                );
            }
            EventKind::ReplyReceived { client, matched: ReplyMatch::Stray, .. } => {
                self.note(
                    IncidentKind::StrayReply,
                    run.actor(client).map(location_of),
                    Evidence::Seen { at, key: None },
                );
            }
            // RabbitMQ 3.13 returns a mandatory direct reply even though it arrives.
            EventKind::Enqueued { queue, .. } if run.broker().queue(queue).is_reply_queue() => {
                self.routing = None
            }
            EventKind::Returned { .. } => self.blame_sender(run, IncidentKind::Returned, at),
            EventKind::Dropped { place, reason, .. } => self.see_drop(run, &event, place, reason),
            _ => {}
        }
    }

    fn see_drop(&mut self, run: &Simulation, event: &Event, place: Place, reason: DropReason) {
        let (kind, at) = (IncidentKind::Dropped(reason), event.at);
        let id = match (reason, place) {
            (DropReason::Unroutable | DropReason::DeadLetterUnroutable, _) => {
                return self.blame_sender(run, kind, at);
            }
            (DropReason::MissingExchange | DropReason::RefusedPublish, _) => {
                return self.see_refused_publish(run);
            }
            (_, Place::Queue(id)) => id,
            _ => return,
        };
        let queue = run.broker().queue(id);
        let is_asked_for = match reason {
            DropReason::Purged
            | DropReason::Retention
            | DropReason::NotRedelivered
            | DropReason::LostOnRestart => true,
            // The run stops there, which is a gap.
            DropReason::Limit => true,
            DropReason::QueueDeleted => !queue.expired,
            DropReason::Expired if self.sends_ttls && queue.settings.message_ttl.is_none() => {
                return self.note_backlog(run, id, BacklogKind::Expired, at);
            }
            DropReason::QueueFull if self.hears_of_nack(run, event.message) => {
                return self.note_backlog(run, id, BacklogKind::Nacked, at);
            }
            DropReason::MissingDeadLetterExchange => (queue.settings.dead_letter_exchange.as_ref())
                .zip(self.topology.broker().vhost_id(&run.broker().vhost(queue.vhost).name))
                .is_some_and(|(name, vhost)| self.topology.is_unsimulated(vhost, name)),
            _ => false,
        };
        if !is_asked_for {
            self.note(kind, self.queue(run, id), Evidence::Seen { at, key: None });
        }
    }

    /// Whether the sender is told when a full queue refuses `message`, and so still has it.
    fn hears_of_nack(&self, run: &Simulation, message: MessageId) -> bool {
        self.routing.as_ref().filter(|routing| routing.message == message).is_some_and(
            |routing| match routing.sender {
                Sender::Client { client, .. } => match run.actor(client) {
                    Some(Actor::Producer(producer)) => producer.spec.confirms,
                    actor => actor.is_none(),
                },
                Sender::Link(_) => true,
                Sender::Queue(_) => false,
            },
        )
    }

    fn see_refused_publish(&mut self, run: &Simulation) {
        if let Some(Routing { sender: Sender::Client { client, .. }, exchange, content, .. }) = &self.routing
            && let Some(actor) = run.actor(*client)
            && let Err(refusal) = run.broker().check_publish(*client, *exchange, content)
        {
            self.note_refusal(Some(location_of(actor)), &refusal);
        }
    }

    fn note_refusal(&mut self, location: Option<Location>, refusal: &Refusal) {
        if refusal.limit().is_none() {
            self.note(IncidentKind::Refused, location, Evidence::Refusal(refusal.clone()));
        }
    }

    fn blame_sender(&mut self, run: &Simulation, kind: IncidentKind, at: Micros) {
        let Some(routing) = self.routing.as_ref().filter(|routing| !routing.has_outlet) else { return };
        let broker = run.broker();
        let location = match &routing.sender {
            Sender::Client { client, at } => run.actor(*client).map(location_of).or_else(|| {
                let vhost = broker.vhost(broker.client(*client).vhost).name.to_string();
                Some(Location::action(self.publishes.get(&(
                    *at,
                    vhost,
                    routing.content.exchange.to_string(),
                ))?))
            }),
            Sender::Queue(id) => self.queue(run, *id),
            Sender::Link(name) => (broker.shovels().find(|shovel| shovel.name == *name))
                .and_then(|shovel| self.topology.shovel_location(broker, shovel)),
        };
        self.note(kind, location, Evidence::Seen { at, key: Some(routing.content.routing_key.clone()) });
    }

    fn queue(&self, run: &Simulation, id: QueueId) -> Option<Location> {
        Some(self.topology.queue_named(&run.node_at(Place::Queue(id))?)?.location())
    }

    fn look_at_clients(&mut self, run: &Simulation) {
        for producer in run.producers() {
            if let Some(refusal) = &producer.refusal {
                self.note_refusal(Some(location_of(Actor::Producer(producer))), refusal);
            }
        }
        for consumer in run.consumers() {
            let location = || Some(location_of(Actor::Consumer(consumer)));
            if let Some(refusal) = consumer.refusal() {
                self.note_refusal(location(), refusal);
            }
            if consumer.lost > 0 {
                self.note(
                    IncidentKind::LostByConsumer,
                    location(),
                    Evidence::Seen { at: run.now(), key: None },
                );
            }
        }
        for shovel in run.broker().shovels() {
            if let Some(refusal) = &shovel.failure {
                self.note_refusal(self.topology.shovel_location(run.broker(), shovel), refusal);
            }
        }
    }

    fn finish(mut self, run: &Simulation) -> Vec<Incident> {
        let (scenario, at_the_end) = (self.topology.scenario, Evidence::Seen { at: run.now(), key: None });
        for (id, _) in run.broker().queues().filter(|(_, queue)| queue.pending_dead_letters() > 0) {
            self.note(IncidentKind::Stuck, self.queue(run, id), at_the_end.clone());
        }
        if !scenario.consumers.iter().any(|consumer| consumer.may_reply()) {
            for producer in run
                .producers()
                .filter(|producer| producer.requests.unanswered > 0 && producer.requests.replies == 0)
            {
                self.note(
                    IncidentKind::Unanswered,
                    Some(location_of(Actor::Producer(producer))),
                    at_the_end.clone(),
                );
            }
        }
        if let Some(StopReason::InstantLoop(name)) = run.stop_reason() {
            let looping = run.consumers().find(|consumer| consumer.spec.key.name == *name);
            self.note(
                IncidentKind::Looping,
                looping.map(|one| location_of(Actor::Consumer(one))),
                at_the_end,
            );
        }
        // A line that is refused without a time is a mistake in the text, which the reader reports.
        let refused: FxHashMap<_, _> = (run.refused().iter().filter(|refused| refused.at.is_some()))
            .filter_map(|refused| Some((refused.line?, &refused.refusal)))
            .collect();
        if !refused.is_empty() {
            let nodes = scenario.nodes().map(|(node, line)| Location::node(line, node));
            let bindings = scenario.all_bindings().map(Location::binding);
            for location in nodes.chain(bindings).chain(scenario.timeline.iter().map(Location::action)) {
                if let Some(refusal) = refused.get(&location.line) {
                    self.note_refusal(Some(location), refusal);
                }
            }
        }
        self.incidents
    }
}

fn location_of(actor: Actor) -> Location {
    match actor {
        Actor::Producer(producer) => Location::node(producer.spec.line, &producer.spec.key),
        Actor::Consumer(consumer) => Location::node(consumer.spec.line, &consumer.spec.key),
        Actor::External(client) => Location::node(0, &client.key),
    }
}
