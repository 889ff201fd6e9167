//! Turns the lookahead's events into flights.
//!
//! A flight that ends in a queue, a drop or a return ends at its event. A delivery starts at its event.
//! When a copy's next flight needs the time that its delivery takes, the two share the gap, so that a
//! dot never leaves a place before it got there.

use std::rc::Rc;

use crate::broker::{ClientId, CopyId, Event, EventKind, ExchangeId, Hop, Message, MessageId, Place, Via};
use crate::scenario::{NodeKey, NodeKind};
use crate::simulation::Simulation;
use rustc_hash::FxHashMap;

use super::flights::{Course, Flight, Flights, Shape};
use super::journey::Journey;
use super::palette::Palette;
use super::places::Places;

/// A copy past these in a backlog is forgotten until it is delivered. Its dot may then set off a little early.
const MOST_WAITING: usize = 100_000;

/// A copy that a queue holds.
struct Stay {
    content: Rc<Message>,
    /// When it last arrived, or was delivered.
    since: f64,
    /// The id of its delivery's flight, if it has been delivered and that is drawn.
    delivery: Option<usize>,
}

/// A publish or a dead letter whose hops are being read.
struct Routing {
    /// What its flights have in common.
    flight: Flight,
    /// The node that it left, and the copy that ended there: a dead letter's, or a consumer's delivery.
    origin: Option<usize>,
    copy: Option<CopyId>,
    /// The message that a consumer was working on.
    parent: Option<MessageId>,
    /// While it passes the default exchange by an edge that goes straight to the queue.
    shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy)]
enum Shortcut {
    /// The edge is known once the queue is.
    Ahead,
    Taken,
}

#[derive(Default)]
pub struct Tracer {
    stays: FxHashMap<CopyId, Stay>,
    routing: Option<Routing>,
    journey: Journey,
    /// The node that each of the journey's legs reached.
    reached: Vec<usize>,
    /// By node, the latest leg to it. That may have been one of an earlier journey.
    last_leg: Vec<usize>,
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
    fn flight(&self, event: &Event, course: Course, content: Option<&Rc<Message>>) -> Flight {
        let at = event.at as f64;
        Flight {
            message: event.message,
            content: content.cloned(),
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
    /// A tracer that follows a run from the point that `simulation` has reached.
    pub fn joining(simulation: &Simulation) -> Self {
        let mut tracer = Self::default();
        for entry in simulation.held().take(MOST_WAITING) {
            tracer.hold(entry.copy, &entry.content, entry.enqueued_at as f64);
        }
        tracer
    }

    fn hold(&mut self, copy: CopyId, content: &Rc<Message>, since: f64) {
        if self.stays.len() < MOST_WAITING {
            self.stays.insert(copy, Stay { content: content.clone(), since, delivery: None });
        }
    }

    /// Forgets the copies that queues hold. After events were left out, it might never see them leave.
    pub fn lose_track(&mut self) {
        self.stays.clear();
    }

    pub fn follow(&mut self, events: &[Event], tracing: &mut Tracing) {
        for event in events {
            self.read(event, tracing);
        }
        self.finish_routing(tracing);
    }

    fn read(&mut self, event: &Event, tracing: &mut Tracing) -> Option<()> {
        let at = event.at as f64;
        match &event.kind {
            EventKind::Published { client, exchange, content, parent } => {
                self.begin(event, content, tracing.places.node(Place::Client(*client)), None, tracing)
                    .parent = *parent;
                self.add_first_leg(*exchange, content, &mut tracing.places);
            }
            EventKind::DeadLettered { copy, queue, exchange, content, .. } => {
                self.begin(event, content, tracing.places.node(Place::Queue(*queue)), Some(*copy), tracing);
                self.add_first_leg(Some(*exchange), content, &mut tracing.places);
            }
            EventKind::Released { content, .. } | EventKind::Replayed { content, .. } => {
                _ = self.begin(event, content, None, None, tracing)
            }
            EventKind::Forwarded { link, from, to, content } => {
                // It goes on from where its routing has just brought it, if that is how it came.
                let same =
                    |routing: &Routing| (routing.flight.message, routing.flight.event) == (event.message, at);
                if !self.routing.as_ref().is_some_and(same) {
                    self.begin(event, content, None, None, tracing);
                }
                let edge = tracing.places.link(link, *from, *to);
                let diagram = tracing.places.diagram;
                let to_queue = edge
                    .is_some_and(|edge| diagram.nodes[diagram.edges[edge].to].key.kind == NodeKind::Queue);
                self.routing.as_mut()?.shortcut = to_queue.then_some(Shortcut::Taken);
                self.go(Course::Along(edge?), Some(diagram.edges[edge?].from), diagram.edges[edge?].to);
            }
            EventKind::Routed(hop) if !hop.repeat => self.route(*hop, &mut tracing.places)?,
            EventKind::Returned { exchange, client } => {
                self.add_return_leg(*exchange, *client, &mut tracing.places)?
            }
            EventKind::Enqueued { copy, content, .. } => self.hold(*copy, content, at),
            EventKind::Delivered { copy, queue, client, content, .. } => {
                let course = Course::Along(tracing.places.consume_edge(*queue, *client)?);
                let delivery = tracing.flights.add(tracing.flight(event, course, Some(content)), tracing.hop);
                self.stays.insert(*copy, Stay { content: content.clone(), since: at, delivery });
            }
            EventKind::Requeued { copy, queue, client, .. } => {
                let content = self.stays.get(copy)?.content.clone();
                let start = self.leave(*copy, at - tracing.hop, at, tracing.flights);
                self.hold(*copy, &content, at);
                let course = Course::Back(tracing.places.consume_edge(*queue, *client)?);
                let flight = tracing.flight(event, course, Some(&content));
                tracing.flights.add(Flight { shape: Shape::Ring, start, end: at, ..flight }, tracing.hop);
            }
            EventKind::Acked { copy, client, .. } => match &mut self.routing {
                // What a consumer has just published leaves it only after this delivery has got there.
                Some(routing)
                    if routing.parent == Some(event.message)
                        && routing.copy.is_none()
                        && routing.origin == tracing.places.node(Place::Client(*client)) =>
                {
                    routing.copy = Some(*copy);
                }
                _ => _ = self.stays.remove(copy),
            },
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
        content: &Rc<Message>,
        origin: Option<usize>,
        copy: Option<CopyId>,
        tracing: &mut Tracing,
    ) -> &mut Routing {
        self.finish_routing(tracing);
        let flight = tracing.flight(event, Course::Into(0), Some(content));
        self.routing.insert(Routing { flight, origin, copy, parent: None, shortcut: None })
    }

    /// The first leg: from a client or a queue, or from outside the picture.
    fn add_first_leg(
        &mut self,
        exchange: Option<ExchangeId>,
        content: &Message,
        places: &mut Places,
    ) -> Option<()> {
        let (diagram, routing) = (places.diagram, self.routing.as_mut()?);
        let origin = routing.origin;
        let from = origin.map(|origin| &diagram.nodes[origin].key);
        if content.exchange.is_empty() && from.is_some_and(|from| from.kind != NodeKind::Producer) {
            routing.shortcut = Some(Shortcut::Ahead);
        }
        let ghost = || diagram.find(&NodeKey::new(NodeKind::Exchange, &from?.vhost, &content.exchange));
        let node = exchange.map_or_else(ghost, |exchange| places.node(Place::Exchange(exchange)))?;
        // A reply names its queue as the broker does, which for a server-named one is not what the diagram calls it.
        let mut named = || match places.simulation.broker().queue_id(&from?.vhost, &content.routing_key) {
            Some(queue) => places.node(Place::Queue(queue)),
            None => diagram.find(&NodeKey::new(NodeKind::Queue, &from?.vhost, &content.routing_key)),
        };
        if routing.shortcut.is_some() && named().and_then(|queue| places.sent(origin?, queue)).is_some() {
            return None;
        }
        let edge = origin.and_then(|origin| places.sent(origin, node));
        self.go(edge.map_or(Course::Into(node), Course::Along), None, node);
        Some(())
    }

    fn route(&mut self, hop: Hop, places: &mut Places) -> Option<()> {
        let (routing, to) = (self.routing.as_ref()?, places.destination(hop.to)?);
        let shortcut = match routing.shortcut.filter(|_| hop.via == Via::Default) {
            Some(Shortcut::Taken) => return None,
            Some(Shortcut::Ahead) => routing.origin.and_then(|origin| places.sent(origin, to)),
            None => None,
        };
        let course = shortcut.or_else(|| places.hop(hop)).map_or(Course::Into(to), Course::Along);
        self.go(course, places.node(Place::Exchange(hop.from)), to);
        Some(())
    }

    /// Adds a leg to the node `to`, after the one that reached `from`.
    fn go(&mut self, course: Course, from: Option<usize>, to: usize) {
        let before = from.and_then(|from| self.last_leg.get(from).copied());
        self.journey.add(course, before.filter(|&leg| self.reached.get(leg).copied() == from));
        self.last_leg.resize(self.last_leg.len().max(to + 1), 0);
        self.last_leg[to] = self.reached.len();
        self.reached.push(to);
    }

    fn add_return_leg(&mut self, exchange: ExchangeId, client: ClientId, places: &mut Places) -> Option<()> {
        let (client, exchange) =
            (places.node(Place::Client(client))?, places.node(Place::Exchange(exchange))?);
        let edge = places.sent(client, exchange)?;
        self.go(Course::Back(edge), self.reached.last().copied(), client);
        Some(())
    }

    /// Makes the flights of the routing that has been read.
    fn finish_routing(&mut self, tracing: &mut Tracing) {
        let Some(Routing { flight, copy, .. }) = self.routing.take() else { return };
        let wanted = self.journey.natural_start(flight.event, tracing.hop);
        let start = copy.map_or(wanted, |copy| self.leave(copy, wanted, flight.event, tracing.flights));
        self.journey.fly(start, flight.event, |course, start, end| {
            let shape = if let Course::Back(_) = course { Shape::Ring } else { flight.shape };
            tracing.flights.add(Flight { course, shape, start, end, ..flight.clone() }, tracing.hop);
        });
        self.reached.clear();
    }

    /// When a copy that must be somewhere else by `arrival` can set off: at `wanted`, unless it has not
    /// yet got to where it leaves from.
    fn leave(&mut self, copy: CopyId, wanted: f64, arrival: f64, flights: &mut Flights) -> f64 {
        let Some(stay) = self.stays.remove(&copy) else { return wanted };
        let Some(delivery) = stay.delivery.and_then(|flight_id| flights.get_mut(flight_id)) else {
            return wanted.max(stay.since);
        };
        delivery.end = delivery.end.min(wanted.max((stay.since + arrival) / 2.0));
        wanted.max(delivery.end)
    }
}
