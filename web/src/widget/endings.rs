//! Tells the host page how each copy of a message ends.

use serde::Serialize;
use warren::broker::{Event, EventKind, Place};
use warren::scenario::NodeKind;
use warren::simulation::{EventReader, History, Point, Simulation};
use warren::time::MILLISECOND;

/// The `detail` of a `messageend` event.
#[derive(Serialize)]
pub struct Ending {
    message: u64,
    /// Milliseconds since the start.
    time: f64,
    fate: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(flatten)]
    node: Option<Node>,
}

/// Where it ended, as in `"queue": "billing"`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Node {
    Producer(String),
    Exchange(String),
    Queue(String),
    Consumer(String),
}

impl Ending {
    fn of(event: &Event, simulation: &Simulation) -> Option<Self> {
        let (fate, reason, place) = match event.kind {
            EventKind::Acked { queue, .. } => ("acked", None, Place::Queue(queue)),
            EventKind::DeadLettered { queue, reason, .. } => {
                ("dead-lettered", Some(reason.code()), Place::Queue(queue))
            }
            EventKind::Returned { exchange, .. } => ("returned", None, Place::Exchange(exchange)),
            EventKind::Dropped { place, reason, .. } => ("dropped", Some(reason.code()), place),
            _ => return None,
        };
        let node = simulation.node_at(place).map(|node| match node.kind {
            NodeKind::Producer => Node::Producer(node.name),
            NodeKind::Exchange => Node::Exchange(node.name),
            NodeKind::Queue => Node::Queue(node.name),
            NodeKind::Consumer => Node::Consumer(node.name),
        });
        Some(Self {
            message: event.message.0,
            time: event.at as f64 / MILLISECOND as f64,
            fate,
            reason,
            node,
        })
    }
}

/// Plays the run again, just behind the picture, since the shown simulation keeps no events.
pub struct Endings {
    follower: EventReader,
}

impl Endings {
    pub fn from_now(history: &History) -> Self {
        Self::after(history, history.present().point())
    }

    fn after(history: &History, point: Point) -> Self {
        let mut follower = history.read_events_from(|simulation| simulation.now() >= point.time);
        follower.run(point, |_, _| true);
        Self { follower }
    }

    /// What has ended since the last call. After a jump back, it starts again from there.
    pub fn catch_up(&mut self, history: &History) -> Vec<Ending> {
        let goal = history.present().point();
        if !self.follower.can_reach(history, goal) {
            *self = Self::after(history, self.follower.point().min(goal));
        }
        let mut ended = Vec::new();
        self.follower.run(goal, |simulation, events| {
            ended.extend(events.iter().filter_map(|event| Ending::of(event, simulation)));
            true
        });
        ended
    }
}
