//! Tells the host page how each copy of a message ends.

use warren::broker::{Event, EventKind, Place};
use warren::scenario::NodeKey;
use warren::simulation::{EventReader, History, Point, Simulation};

pub struct Ending<'a> {
    pub event: &'a Event,
    pub fate: &'static str,
    pub reason: Option<&'static str>,
    pub node: Option<NodeKey>,
}

impl<'a> Ending<'a> {
    fn of(event: &'a Event, simulation: &Simulation) -> Option<Self> {
        let (fate, reason, place) = match event.kind {
            EventKind::Acked { queue, .. } => ("acked", None, Place::Queue(queue)),
            EventKind::DeadLettered { queue, reason, .. } => {
                ("dead-lettered", Some(reason.code()), Place::Queue(queue))
            }
            EventKind::Returned { exchange, .. } => ("returned", None, Place::Exchange(exchange)),
            EventKind::Dropped { place, reason, .. } => ("dropped", Some(reason.code()), place),
            _ => return None,
        };
        Some(Self { event, fate, reason, node: simulation.node_at(place) })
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
        let mut follower = history.read_events_from(&|simulation| simulation.now() >= point.time);
        follower.run(point, &mut |_, _| true);
        Self { follower }
    }

    /// Reports what has ended since the last call. After a jump back, it starts again from there.
    pub fn catch_up(&mut self, history: &History, report: &mut dyn FnMut(Ending)) {
        let goal = history.present().point();
        if !self.follower.can_reach(history, goal) {
            *self = Self::after(history, self.follower.point().min(goal));
        }
        self.follower.run(goal, &mut |simulation, events| {
            events.iter().filter_map(|event| Ending::of(event, simulation)).for_each(&mut *report);
            true
        });
    }
}
