//! The nodes and edges that stand out while a message or a key is explained.

use std::rc::Rc;

use crate::broker::{Destination, Hop, Place, Via};
use crate::diagram::Diagram;
use crate::explain::{Journey, KeyTest, Leg, StepKind};
use crate::scenario::NodeKey;
use crate::simulation::Simulation;

use super::places::{Known, Places};

/// In rising order of what shows, where one part has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Glow {
    Dim,
    /// A queue that is asked about and was missed, or the hop on the way to it that was not made.
    Missed,
    Path,
    /// Where a copy was dropped.
    Lost,
}

#[derive(Clone)]
pub struct Light {
    pub diagram: Rc<Diagram>,
    pub nodes: Vec<Glow>,
    pub edges: Vec<Glow>,
}

impl PartialEq for Light {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.diagram, &other.diagram)
            && (&self.nodes, &self.edges) == (&other.nodes, &other.edges)
    }
}

impl Light {
    fn new(diagram: &Rc<Diagram>) -> Self {
        let [nodes, edges] = [diagram.nodes.len(), diagram.edges.len()].map(|count| vec![Glow::Dim; count]);
        Self { diagram: diagram.clone(), nodes, edges }
    }

    pub fn of_journey(diagram: &Rc<Diagram>, simulation: &Simulation, journey: &Journey) -> Self {
        let (mut light, places) =
            (Self::new(diagram), &mut Places { simulation, diagram, known: &mut Known::default() });
        for step in &journey.steps {
            let before = step.after.and_then(|index| journey.steps[index].leg.as_ref());
            light.edge(step.leg.as_ref().and_then(|leg| edge_of(places, leg, before)), Glow::Path);
        }
        light.node(journey.steps.first().and_then(|step| places.node(step.place)), Glow::Path);
        for end in &journey.ends {
            light.node(
                places.node(end.place),
                if matches!(end.kind, StepKind::Dropped | StepKind::Lost) { Glow::Lost } else { Glow::Path },
            );
        }
        light
    }

    pub fn of_route(diagram: &Rc<Diagram>, simulation: &Simulation, start: &NodeKey, hops: &[Hop]) -> Self {
        let (mut light, places) =
            (Self::new(diagram), &mut Places { simulation, diagram, known: &mut Known::default() });
        light.node(diagram.find(start), Glow::Path);
        for &hop in hops {
            light.edge(places.hop(hop), Glow::Path);
            light.node(places.destination(hop.to), Glow::Path);
        }
        light
    }

    /// Adds the shovels and federation links that a tested message would cross.
    pub fn with_links(mut self, simulation: &Simulation, test: &KeyTest) -> Self {
        let diagram = self.diagram.clone();
        let mut places = Places { simulation, diagram: &diagram, known: &mut Known::default() };
        test.links().for_each(|(name, from, to)| self.edge(places.link(name, from, to), Glow::Path));
        self
    }

    pub fn with_miss(mut self, simulation: &Simulation, queue: &NodeKey, obstacle: Option<Hop>) -> Self {
        let diagram = self.diagram.clone();
        let mut places = Places { simulation, diagram: &diagram, known: &mut Known::default() };
        // A binding that has been changed since is no longer on the stage.
        let standing =
            obstacle.filter(|hop| !matches!(hop.via, Via::Binding(id) if !simulation.broker().is_bound(id)));
        self.edge(standing.and_then(|hop| places.hop(hop)), Glow::Missed);
        self.node(diagram.find(queue), Glow::Missed);
        self
    }

    fn node(&mut self, node: Option<usize>, glow: Glow) {
        node.into_iter().for_each(|node| self.nodes[node] = self.nodes[node].max(glow));
    }

    fn edge(&mut self, edge: Option<usize>, glow: Glow) {
        let Some(edge) = edge else { return };
        self.edges[edge] = self.edges[edge].max(glow);
        let ends = &self.diagram.edges[edge];
        for node in [ends.from, ends.to] {
            self.node(Some(node), glow);
        }
    }
}

fn edge_of(places: &mut Places, leg: &Leg, before: Option<&Leg>) -> Option<usize> {
    let mut sent = |by: &Leg, to: Place| {
        let (from, to) = match *by {
            Leg::Publish(client, _) => (Place::Client(client), places.node(to)?),
            Leg::DeadLetter(queue, _) => (Place::Queue(queue), places.node(to)?),
            Leg::Forward(ref link, from, exchange) => {
                let edge = places.link(link, from, exchange)?;
                return (places.node(to)? == places.diagram.edges[edge].to).then_some(edge);
            }
            Leg::Hop(_) | Leg::Deliver(..) => return None,
        };
        let from = places.node(from)?;
        places.sent(from, to)
    };
    match *leg {
        // What goes by the default exchange may be drawn straight to its queue.
        Leg::Hop(hop @ Hop { via: Via::Default, to: Destination::Queue(queue), .. }) => {
            before.and_then(|before| sent(before, Place::Queue(queue))).or_else(|| places.hop(hop))
        }
        Leg::Hop(hop) => places.hop(hop),
        Leg::Deliver(queue, client) => places.consume_edge(queue, client),
        Leg::Forward(ref link, from, to) => places.link(link, from, to),
        Leg::Publish(_, exchange) | Leg::DeadLetter(_, exchange) => sent(leg, Place::Exchange(exchange)),
    }
}
