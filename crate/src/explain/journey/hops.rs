//! The steps of a routing, from what starts it to the queues that it comes to.

use std::rc::Rc;

use super::builder::JourneyBuilder;
use super::step::{Leg, Step, StepKind};
use super::tree::{Round, StepId};
use super::{describe, words};
use crate::broker::{Broker, ClientId, Destination, ExchangeId, Hop, Message, MessageId, Place};
use crate::explain::miss::how;
use crate::explain::shown::{self, quoted};
use crate::simulation::Simulation;
use crate::text::Phrase;

impl JourneyBuilder {
    /// Starts a routing with `step`, which has its content.
    pub fn start_routing(
        &mut self,
        parent: Option<StepId>,
        round: Option<Round>,
        exchange: Option<ExchangeId>,
        step: Step,
    ) {
        self.current.content.clone_from(&step.content);
        let id = self.tree.add(parent, round, step);
        self.current.last_step = Some(id);
        self.current.exchanges.clear();
        self.current.exchanges.extend(exchange.map(|exchange| (exchange, id)));
    }

    pub fn publish(
        &mut self,
        simulation: &Simulation,
        message: MessageId,
        client: ClientId,
        exchange: Option<ExchangeId>,
        content: &Rc<Message>,
    ) {
        let place = exchange.map_or(Place::Client(client), Place::Exchange);
        let phrase = match self.request {
            Some(request) => words::reply_published(message.0, request.0, quoted(&content.routing_key)),
            None => describe::published(simulation, client, content),
        };
        let step = self.step(StepKind::Published, place, phrase);
        let leg = exchange.map(|id| Leg::Publish(client, id));
        self.start_routing(None, None, exchange, Step { leg, content: Some(content.clone()), ..step });
        self.routings.note_publish(simulation, client, content);
    }

    pub fn release(&mut self, simulation: &Simulation, exchange: ExchangeId, content: &Rc<Message>) {
        let (parent, phrase) =
            (self.take_delay(exchange), words::released(shown::exchange(simulation.broker(), exchange)));
        self.forward(simulation, parent, exchange, content, phrase, None);
    }

    pub fn replay(&mut self, simulation: &Simulation, exchange: ExchangeId, content: &Rc<Message>) {
        let parent = self.tree.last_where(|step| step.place == Place::Exchange(exchange));
        let phrase = words::replayed(shown::exchange(simulation.broker(), exchange));
        self.forward(simulation, parent, exchange, content, phrase, None);
    }

    pub fn cross_link(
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
        let phrase = match broker.federated_by(link, from, to) {
            Some(queue) => words::federated(shown::name(link), shown::queue(broker, queue), vhost),
            None => words::forwarded(shown::name(link), shown::exchange(broker, to), vhost),
        };
        self.forward(simulation, parent, to, content, phrase, Some(Leg::Forward(link.clone(), from, to)));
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
        self.start_routing(
            parent,
            Some(Round::Forward(to)),
            Some(to),
            Step { leg, content: Some(content.clone()), ..step },
        );
        self.routings.note(simulation, to, content, Place::Exchange(to));
    }

    pub fn hop(&mut self, broker: &Broker, hop: Hop) {
        let Some(how) = self.current.content.as_ref().map(|content| how(broker, hop, content)) else {
            return;
        };
        let to = shown::destination(broker, hop.to);
        let step = if matches!(hop.to, Destination::Queue(id) if broker.queue(id).is_reply_queue()) {
            self.step(StepKind::Routed, hop.to.into(), words::routed_directly())
        } else if hop.repeat {
            self.step(StepKind::Routed, Place::Exchange(hop.from), words::routed_again(to, how))
        } else {
            self.step(
                StepKind::Routed,
                hop.to.into(),
                words::routed(to, shown::exchange(broker, hop.from), how),
            )
        };
        let id =
            self.tree.add(self.current.step_at(hop.from), None, Step { leg: Some(Leg::Hop(hop)), ..step });
        self.current.last_step = Some(id);
        match hop.to {
            _ if hop.repeat => {}
            Destination::Exchange(exchange) => self.current.exchanges.push_back((exchange, id)),
            Destination::Queue(queue) => {
                self.current.arrivals.push_back((queue, id));
                self.queues.insert(queue);
            }
        }
    }

    pub fn dead_end(&mut self, broker: &Broker, exchange: ExchangeId) {
        let Some(content) = &self.current.content else { return };
        let step = self.step(
            StepKind::DeadEnd,
            Place::Exchange(exchange),
            describe::dead_end(broker, exchange, content),
        );
        self.current.last_step = Some(self.tree.add(self.current.step_at(exchange), None, step));
    }

    pub fn return_to_publisher(&mut self, broker: &Broker, exchange: ExchangeId) {
        let phrase = match self.queues.iter().any(|&queue| broker.queue(queue).is_reply_queue()) {
            true => words::direct_reply_returned(),
            false => words::returned(shown::exchange(broker, exchange)),
        };
        self.finish(
            self.current.last_step,
            self.step(StepKind::Returned, Place::Exchange(exchange), phrase),
            None,
        );
    }
}
