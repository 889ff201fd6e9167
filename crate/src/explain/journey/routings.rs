//! The routings of a message, each with the broker as it stood then.

use std::rc::Rc;

use super::words;
use crate::broker::{
    BindingId, Broker, Carrier, ClientId, Destination, ExchangeId, Message, Place, QueueId, Refusal, Via,
};
use crate::explain::explanation::{Change, Explanation};
use crate::explain::key_test::KeyTest;
use crate::explain::miss::similarity::is_typo;
use crate::explain::shown;
use crate::scenario::{self, NodeKey, Scenario};
use crate::simulation::Simulation;
use crate::time::Micros;

/// Each routing keeps a copy of the broker, so few are kept. A loop only repeats the same ones.
const MOST_ROUTINGS: usize = 8;

pub struct Routing {
    pub at: Micros,
    pub broker: Broker,
    pub scenario: Rc<Scenario>,
    start: Start,
    pub content: Rc<Message>,
    pub sender: Option<NodeKey>,
}

#[derive(Clone, PartialEq)]
enum Start {
    At(ExchangeId),
    /// The vhost has no exchange of the name in the content.
    Missing(Rc<str>),
    Refused,
}

/// The different routings of one message.
#[derive(Default)]
pub struct Routings {
    pub all: Vec<Routing>,
    refusal: Option<Refusal>,
}

impl Routings {
    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    pub fn note_publish(&mut self, simulation: &Simulation, client: ClientId, content: &Rc<Message>) {
        let broker = simulation.broker();
        let vhost = &broker.vhost(broker.client(client).vhost).name;
        let exchange = broker.exchange_id(vhost, &content.exchange);
        self.refusal = broker.check_publish(client, exchange, content).err();
        let start = match (exchange, &self.refusal) {
            (Some(exchange), None) => Start::At(exchange),
            (None, _) => Start::Missing(vhost.clone()),
            _ => Start::Refused,
        };
        self.add(simulation, start, content, Place::Client(client));
    }

    pub fn note(
        &mut self,
        simulation: &Simulation,
        exchange: ExchangeId,
        content: &Rc<Message>,
        sender: Place,
    ) {
        self.add(simulation, Start::At(exchange), content, sender);
    }

    pub fn note_lost_dead_letter(&mut self, simulation: &Simulation, id: QueueId, content: &Message) {
        let (queue, mut lost) = (simulation.broker().queue(id), content.clone());
        lost.exchange = queue.settings.dead_letter_exchange.clone().unwrap_or_default();
        lost.routing_key = queue.settings.dead_letter_routing_key.clone().unwrap_or(lost.routing_key);
        let vhost = simulation.broker().vhost(queue.vhost).name.clone();
        self.add(simulation, Start::Missing(vhost), &Rc::new(lost), Place::Queue(id));
    }

    fn add(&mut self, simulation: &Simulation, start: Start, content: &Rc<Message>, sender: Place) {
        let is_same =
            |other: &Routing| other.start == start && other.content.routing_keys().eq(content.routing_keys());
        if self.all.len() < MOST_ROUTINGS && !self.all.iter().any(is_same) {
            let (at, broker, sender) =
                (simulation.now(), simulation.broker().clone(), simulation.node_at(sender));
            self.all.push(Routing {
                at,
                broker,
                scenario: simulation.scenario().clone(),
                start,
                content: content.clone(),
                sender,
            });
        }
    }
}

impl Routing {
    fn test<'a>(&self, broker: &'a Broker, start: ExchangeId) -> KeyTest<'a> {
        KeyTest::of(broker, start, self.content.clone(), self.sender.clone())
    }

    /// The id that `queue` had at the time of this routing. It may have been renamed or declared anew.
    pub fn queue_then(&self, id: Option<QueueId>, queue: &NodeKey) -> Option<QueueId> {
        let same = self.broker.queues().map(|(then, _)| then).find(|then| Some(*then) == id);
        same.or_else(|| self.broker.queue_id(&queue.vhost, &queue.name))
    }

    pub fn explain(&self, queue: QueueId) -> Option<Explanation> {
        match &self.start {
            Start::At(start) => Some(self.test(&self.broker, *start).explain_miss(queue)),
            Start::Missing(vhost) => {
                let cause = words::no_such_exchange(shown::exchange_named(&self.content.exchange));
                let remedies = Vec::from_iter(self.intended(vhost).and_then(|intended| {
                    let name = self.broker.exchange(intended).name.to_string();
                    self.test(&self.broker, intended).routings[0].resend(Change::Exchange(name), queue)
                }));
                let (is_typo, distance) =
                    (!remedies.is_empty(), if remedies.is_empty() { u32::MAX - 1 } else { 0 });
                Some(Explanation {
                    remedies,
                    is_typo,
                    distance,
                    ..Explanation::miss(shown::queue(&self.broker, queue), cause)
                })
            }
            Start::Refused => None,
        }
    }

    /// The exchange that the missing one is probably a misspelling of.
    fn intended(&self, vhost: &str) -> Option<ExchangeId> {
        let mut exchanges =
            self.broker.exchanges().filter(|(_, exchange)| *self.broker.vhost(exchange.vhost).name == *vhost);
        exchanges.find(|(_, exchange)| is_typo(&exchange.name, &self.content.exchange)).map(|(id, _)| id)
    }

    pub fn nearest_queue(&self) -> Option<(u32, QueueId)> {
        match &self.start {
            Start::At(start) => self.test(&self.broker, *start).nearest_queue(),
            Start::Missing(vhost) => {
                Some((0, *self.broker.route_from(self.intended(vhost)?, &self.content).queues.first()?))
            }
            Start::Refused => None,
        }
    }

    /// Whether the same routing would reach `queue` in `now`, and if so the binding on the way that is new.
    pub fn would_arrive(&self, now: &Broker, queue: QueueId) -> Option<Option<BindingId>> {
        let start = match &self.start {
            Start::At(id) if now.exchanges().any(|(other, _)| other == *id) => *id,
            Start::At(id) => now.exchange_id(
                &self.broker.vhost(self.broker.exchange(*id).vhost).name,
                &self.content.exchange,
            )?,
            Start::Missing(vhost) => now.exchange_id(vhost, &self.content.exchange)?,
            Start::Refused => return None,
        };
        let test = self.test(now, start);
        let test = test.routing_to(queue)?;
        let last = test.hop_to(Destination::Queue(queue))?;
        let mut way = std::iter::successors(Some(last), |hop| test.hop_to(Destination::Exchange(hop.from)));
        let newest_then = self.broker.bindings().last().map(|(id, _)| id);
        Some(way.find_map(|hop| match hop.via {
            Via::Binding(id) if Some(id) > newest_then => Some(id),
            _ => None,
        }))
    }

    /// A binding that the message would have matched, had it not been removed by then.
    pub fn removed_binding(&self, queue: QueueId) -> Option<&str> {
        let Start::At(start) = self.start else { return None };
        let (broker, test) = (&self.broker, self.test(&self.broker, start));
        let removed =
            broker.bindings_ever_to(Destination::Queue(queue)).iter().filter(|&&id| !broker.is_bound(id));
        removed
            .map(|&id| broker.binding(id))
            .find(|binding| test.routings[0].would_match(binding))
            .map(|binding| &*binding.routing_key)
    }

    pub fn would_match(&self, written: &scenario::Binding) -> bool {
        matches!(self.start, Start::At(start) if self.test(&self.broker, start).routings[0].would_match_written(written))
    }

    /// The shovel that would bring the message to `queue`, and the queue that it takes messages from.
    pub fn shovel_to(&self, queue: QueueId) -> Option<(Rc<str>, QueueId)> {
        let Start::At(start) = self.start else { return None };
        let test = self.test(&self.broker, start);
        let mut routings = std::iter::once(test.routing_to(queue)?).chain(&test.routings);
        routings.find_map(|routing| match &routing.carrier {
            Some(Carrier::Shovel(name, source)) => Some((name.clone(), *source)),
            _ => None,
        })
    }

    pub fn went_nowhere(&self) -> bool {
        !matches!(self.start, Start::At(start) if !self.broker.route_from(start, &self.content).queues.is_empty())
    }
}
