//! The steps of a routing, from what starts it to the queues that it comes to.

use std::collections::VecDeque;
use std::rc::Rc;

use super::trail::Trail;
use super::tree::{Round, StepId};
use super::{Leg, Step, StepKind, fate, words};
use crate::broker::{Broker, ClientId, Destination, ExchangeId, Hop, Message, Place, QueueId};
use crate::explain::miss::how;
use crate::explain::shown::{self, quoted};
use crate::simulation::Simulation;
use crate::text::Phrase;

/// The latest routing.
#[derive(Default)]
pub struct Walk {
    pub content: Option<Rc<Message>>,
    pub last_step: Option<StepId>,
    /// The exchanges that it has reached and not left behind, in order.
    exchanges: VecDeque<(ExchangeId, StepId)>,
    /// Hops, of earlier routings too, to queues that have not yet taken the message or turned it away.
    arrivals: VecDeque<(QueueId, StepId)>,
}

impl Walk {
    /// The step that brought the message to `exchange`. A routing deals with exchanges in the order reached.
    pub fn step_at(&mut self, exchange: ExchangeId) -> Option<StepId> {
        self.exchanges.drain(..self.exchanges.iter().position(|(id, _)| *id == exchange)?);
        self.exchanges.front().map(|(_, step)| *step)
    }

    /// Arrivals take their turns, but a cycle is found `at_once`, while earlier ones still wait.
    pub fn arrive(&mut self, queue: QueueId, at_once: bool) -> Option<StepId> {
        let mut queues = self.arrivals.iter().map(|(id, _)| *id);
        let place =
            if at_once { queues.rposition(|id| id == queue) } else { queues.position(|id| id == queue) };
        place.and_then(|place| self.arrivals.remove(place)).map(|(_, step)| step).or(self.last_step)
    }
}

impl Trail {
    /// Starts a routing with `step`, which has its content.
    pub fn set_out(
        &mut self,
        parent: Option<StepId>,
        round: Option<Round>,
        exchange: Option<ExchangeId>,
        step: Step,
    ) {
        self.walk.content.clone_from(&step.content);
        let id = self.tree.add(parent, round, step);
        self.walk.last_step = Some(id);
        self.walk.exchanges.clear();
        self.walk.exchanges.extend(exchange.map(|exchange| (exchange, id)));
    }

    pub fn publish(
        &mut self,
        simulation: &Simulation,
        client: ClientId,
        exchange: Option<ExchangeId>,
        content: &Rc<Message>,
    ) {
        let place = exchange.map_or(Place::Client(client), Place::Exchange);
        let step = self.step(StepKind::Published, place, fate::published(simulation, client, content));
        let leg = exchange.map(|id| Leg::Publish(client, id));
        self.set_out(None, None, exchange, Step { leg, content: Some(content.clone()), ..step });
        self.routings.note_publish(simulation, client, content);
    }

    pub fn release(&mut self, simulation: &Simulation, exchange: ExchangeId, content: &Rc<Message>) {
        let (parent, phrase) =
            (self.take_delay(exchange), words::released(shown::exchange(simulation.broker(), exchange)));
        self.forward(simulation, parent, exchange, content, phrase, None);
    }

    pub fn cross(
        &mut self,
        simulation: &Simulation,
        link: &Rc<str>,
        from: Destination,
        to: ExchangeId,
        content: &Rc<Message>,
    ) {
        let broker = simulation.broker();
        let parent = self.tree.last_where(|step| step.place == from.into());
        let vhost = quoted(&broker.vhost(broker.exchange(to).vhost).name);
        self.forward(
            simulation,
            parent,
            to,
            content,
            words::forwarded(shown::name(link), shown::exchange(broker, to), vhost),
            Some(Leg::Forward(link.clone(), from, to)),
        );
    }

    fn forward(
        &mut self,
        simulation: &Simulation,
        parent: Option<StepId>,
        to: ExchangeId,
        content: &Rc<Message>,
        phrase: Phrase,
        leg: Option<Leg>,
    ) {
        let step = self.step(StepKind::Forwarded, Place::Exchange(to), phrase);
        self.set_out(
            parent,
            Some(Round::Forward(to)),
            Some(to),
            Step { leg, content: Some(content.clone()), ..step },
        );
        self.routings.note(simulation, to, content, Place::Exchange(to));
    }

    pub fn hop(&mut self, broker: &Broker, hop: Hop) {
        let Some(how) = self.walk.content.as_ref().map(|content| how(broker, hop, content)) else { return };
        let to = shown::destination(broker, hop.to);
        let step = if hop.repeat {
            self.step(StepKind::Routed, Place::Exchange(hop.from), words::routed_again(to, how))
        } else {
            self.step(
                StepKind::Routed,
                hop.to.into(),
                words::routed(to, shown::exchange(broker, hop.from), how),
            )
        };
        let id = self.tree.add(self.walk.step_at(hop.from), None, Step { leg: Some(Leg::Hop(hop)), ..step });
        self.walk.last_step = Some(id);
        match hop.to {
            _ if hop.repeat => {}
            Destination::Exchange(exchange) => self.walk.exchanges.push_back((exchange, id)),
            Destination::Queue(queue) => {
                self.walk.arrivals.push_back((queue, id));
                self.queues.insert(queue);
            }
        }
    }

    pub fn dead_end(&mut self, broker: &Broker, exchange: ExchangeId) {
        let Some(content) = &self.walk.content else { return };
        let step = self.step(
            StepKind::DeadEnd,
            Place::Exchange(exchange),
            fate::dead_end(broker, exchange, content),
        );
        self.walk.last_step = Some(self.tree.add(self.walk.step_at(exchange), None, step));
    }

    pub fn give_back(&mut self, broker: &Broker, exchange: ExchangeId) {
        let phrase = words::returned(shown::exchange(broker, exchange));
        self.finish(
            self.walk.last_step,
            self.step(StepKind::Returned, Place::Exchange(exchange), phrase),
            None,
        );
    }
}
