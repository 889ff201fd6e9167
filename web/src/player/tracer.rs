//! Turns the scout's events into flights.
//!
//! A flight that ends in a queue, a drop or a return ends at its event. A delivery starts at its event.
//! When a copy's next flight needs the time that its delivery takes, the two share the gap, so that a
//! dot never leaves a place before it got there.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use warren::broker::{ClientId, CopyId, Destination, Event, EventKind, ExchangeId, Hop, Message, Place, Via};
use warren::scenario::{LinkKind, NodeKey, NodeKind};
use warren::simulation::Simulation;

use super::flights::{Course, Flight, Flights, Shape};
use super::journey::Journey;
use super::palette::Palette;
use super::places::Places;

/// A copy that a queue holds.
struct Stay {
    content: Rc<Message>,
    /// When it last arrived, or was delivered.
    since: f64,
    /// The ticket of its delivery's flight, if it has been delivered and that is drawn.
    delivery: Option<usize>,
}

/// A publish or a dead letter whose hops are being read.
struct Routing {
    /// What its flights have in common.
    flight: Flight,
    /// The node that it left, and for a dead letter, the copy that died there.
    origin: Option<usize>,
    copy: Option<CopyId>,
}

#[derive(Default)]
pub struct Tracer {
    stays: FxHashMap<CopyId, Stay>,
    routing: Option<Routing>,
    journey: Journey,
    /// The leg by which the routing reached each exchange.
    reached: Vec<(ExchangeId, usize)>,
}

/// What the tracer reads, and where it puts the flights.
pub struct Tracing<'a> {
    pub places: Places<'a>,
    pub palette: &'a Palette,
    pub flights: &'a mut Flights,
    pub hop: f64,
}

impl Tracing<'_> {
    /// A flight that starts at its event and takes one hop.
    fn flight(&self, event: &Event, course: Course, content: Option<&Message>) -> Flight {
        let at = event.at as f64;
        Flight {
            message: event.message,
            course,
            shape: if content.is_none_or(|content| content.deaths.is_empty()) {
                Shape::Dot
            } else {
                Shape::Diamond
            },
            colour: content.map_or(0, |content| self.palette.colour(&content.routing_key)),
            event: at,
            start: at,
            end: at + self.hop,
            lane: 0,
            copies: 1,
        }
    }
}

impl Tracer {
    /// Ready to follow a run on from where `simulation` is.
    pub fn joining(simulation: &Simulation) -> Self {
        let mut tracer = Self::default();
        for entry in simulation.held() {
            tracer.hold(entry.copy, &entry.content, entry.enqueued_at as f64);
        }
        tracer
    }

    fn hold(&mut self, copy: CopyId, content: &Rc<Message>, since: f64) {
        self.stays.insert(copy, Stay { content: content.clone(), since, delivery: None });
    }

    pub fn follow(&mut self, events: &[Event], tracing: &mut Tracing) {
        for event in events {
            self.read(event, tracing);
        }
        self.take_off(tracing);
    }

    fn read(&mut self, event: &Event, tracing: &mut Tracing) -> Option<()> {
        let at = event.at as f64;
        match &event.kind {
            EventKind::Published { client, exchange, content, .. } => {
                self.begin(event, content, tracing.places.node(Place::Client(*client)), None, tracing);
                self.publish(*exchange, content, &mut tracing.places);
            }
            EventKind::DeadLettered { copy, queue, exchange, content, .. } => {
                let origin = tracing.places.node(Place::Queue(*queue));
                self.begin(event, content, origin, Some(*copy), tracing);
                let edge = tracing.places.diagram.edge(
                    LinkKind::DeadLetter,
                    origin?,
                    tracing.places.node(Place::Exchange(*exchange))?,
                    None,
                )?;
                self.reached.push((*exchange, self.journey.add(Course::Along(edge), None)));
            }
            EventKind::Released { content, .. } | EventKind::Forwarded { content, .. } => {
                self.begin(event, content, None, None, tracing);
            }
            EventKind::Routed(hop) if !hop.repeat => self.route(*hop, &mut tracing.places)?,
            EventKind::Returned { exchange, client } => {
                self.give_back(*exchange, *client, &mut tracing.places)?
            }
            EventKind::Enqueued { copy, content, .. } => self.hold(*copy, content, at),
            EventKind::Delivered { copy, queue, client, .. } => {
                let (course, stay) =
                    (Course::Along(tracing.places.consume_edge(*queue, *client)?), self.stays.get_mut(copy));
                let flight = tracing.flight(event, course, stay.as_ref().map(|stay| &*stay.content));
                let delivery = tracing.flights.add(flight, tracing.hop);
                let stay = stay?;
                (stay.since, stay.delivery) = (at, delivery);
            }
            EventKind::Requeued { copy, queue, client, .. } => {
                let content = self.stays.get(copy)?.content.clone();
                let start = self.leave(*copy, at - tracing.hop, at, tracing.flights);
                self.hold(*copy, &content, at);
                let course = Course::Back(tracing.places.consume_edge(*queue, *client)?);
                let flight = tracing.flight(event, course, Some(&content));
                tracing.flights.add(Flight { shape: Shape::Ring, start, end: at, ..flight }, tracing.hop);
            }
            EventKind::Acked { copy, .. } => _ = self.stays.remove(copy),
            EventKind::Dropped { place, copy, .. } => {
                copy.and_then(|copy| self.stays.remove(&copy));
                let node = tracing.places.node(*place);
                tracing.flights.add(tracing.flight(event, Course::Out(node?), None), tracing.hop);
            }
            _ => (),
        }
        Some(())
    }

    fn begin(
        &mut self,
        event: &Event,
        content: &Message,
        origin: Option<usize>,
        copy: Option<CopyId>,
        tracing: &mut Tracing,
    ) {
        self.take_off(tracing);
        self.routing =
            Some(Routing { flight: tracing.flight(event, Course::Into(0), Some(content)), origin, copy });
    }

    /// The first leg of a publish: from its producer, or from outside the picture.
    fn publish(
        &mut self,
        exchange: Option<ExchangeId>,
        content: &Message,
        places: &mut Places,
    ) -> Option<()> {
        let (diagram, producer) = (places.diagram, self.routing.as_ref()?.origin);
        let ghost = || {
            diagram.find(&NodeKey::new(
                NodeKind::Exchange,
                &diagram.nodes[producer?].key.vhost,
                &content.exchange,
            ))
        };
        let node = exchange.map_or_else(ghost, |exchange| places.node(Place::Exchange(exchange)))?;
        let edge = producer.and_then(|producer| diagram.edge(LinkKind::Publish, producer, node, None));
        let leg = self.journey.add(edge.map_or(Course::Into(node), Course::Along), None);
        self.reached.push((exchange?, leg));
        Some(())
    }

    fn route(&mut self, hop: Hop, places: &mut Places) -> Option<()> {
        let (origin, to) = (self.routing.as_ref()?.origin, places.destination(hop.to)?);
        let shortcut = origin
            .filter(|_| hop.via == Via::Default)
            .and_then(|from| places.diagram.edge(LinkKind::DeadLetter, from, to, None));
        let course = shortcut.or_else(|| places.hop(hop)).map_or(Course::Into(to), Course::Along);
        let leg = self.journey.add(course, self.leg_to(hop.from));
        if let Destination::Exchange(exchange) = hop.to {
            self.reached.push((exchange, leg));
        }
        Some(())
    }

    fn give_back(&mut self, exchange: ExchangeId, client: ClientId, places: &mut Places) -> Option<()> {
        let edge = places.diagram.edge(
            LinkKind::Publish,
            places.node(Place::Client(client))?,
            places.node(Place::Exchange(exchange))?,
            None,
        )?;
        self.journey.add(Course::Back(edge), self.reached.last().map(|&(_, leg)| leg));
        Some(())
    }

    fn leg_to(&self, exchange: ExchangeId) -> Option<usize> {
        self.reached.iter().find(|(other, _)| *other == exchange).map(|&(_, leg)| leg)
    }

    /// Makes the flights of the routing that has been read.
    fn take_off(&mut self, tracing: &mut Tracing) {
        let Some(Routing { flight, copy, .. }) = self.routing.take() else { return };
        let wanted = self.journey.natural_start(flight.event, tracing.hop);
        let start = copy.map_or(wanted, |copy| self.leave(copy, wanted, flight.event, tracing.flights));
        self.journey.fly(start, flight.event, |course, start, end| {
            let shape = if let Course::Back(_) = course { Shape::Ring } else { flight.shape };
            tracing.flights.add(Flight { course, shape, start, end, ..flight }, tracing.hop);
        });
        self.reached.clear();
    }

    /// When a copy that must be somewhere else by `arrival` can set off: at `wanted`, unless it has not
    /// yet got to where it leaves from.
    fn leave(&mut self, copy: CopyId, wanted: f64, arrival: f64, flights: &mut Flights) -> f64 {
        let Some(stay) = self.stays.remove(&copy) else { return wanted };
        let Some(delivery) = stay.delivery.and_then(|ticket| flights.get_mut(ticket)) else {
            return wanted.max(stay.since);
        };
        delivery.end = delivery.end.min(wanted.max((stay.since + arrival) / 2.0));
        wanted.max(delivery.end)
    }
}
