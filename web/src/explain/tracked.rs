//! What is known so far of the selected message. It is kept between renders, because it takes a replay.

use warren::broker::{DropReason, MessageId, Place};
use warren::explain::{Explanation, Journey, JourneyTracker, StepKind};
use warren::scenario::NodeKey;
use warren::simulation::Simulation;
use warren::time::Micros;

use super::parts::TopologyStamp;
use crate::player::{Light, Player};

/// Events that one render reads. A longer replay goes on in the next.
const EVENTS_AT_ONCE: usize = 100_000;

/// A queue, and why the message is not in it.
type Miss = (NodeKey, Explanation);

/// All that the answer about a missed queue depends on.
#[derive(PartialEq)]
struct CacheKey {
    message: MessageId,
    queue: Option<NodeKey>,
    progress: Option<(usize, Option<Micros>)>,
    topology: TopologyStamp,
}

pub struct TrackedMessage {
    pub tracker: JourneyTracker,
    /// Whether the replay has reached the present.
    pub is_ready: bool,
    pub miss: Option<Miss>,
    cache_key: Option<CacheKey>,
}

impl TrackedMessage {
    pub fn new(player: &Player, message: MessageId) -> Self {
        let tracker = player.history(|history| JourneyTracker::begin(history, message));
        Self { tracker, is_ready: false, miss: None, cache_key: None }
    }

    /// Replays some more of the run. There is no journey until that is done, or if the message is not yet published.
    pub fn catch_up(&mut self, player: &Player, message: MessageId) -> Option<Journey> {
        if self.tracker.message() != message {
            *self = Self::new(player, message);
        }
        let (tracker, ahead) = (&mut self.tracker, player.view(|moment| moment.horizon()));
        self.is_ready = player.history(|history| tracker.update(history, ahead, EVENTS_AT_ONCE));
        let journey = tracker.journey().filter(|_| self.is_ready);
        let progress = journey
            .as_ref()
            .map(|journey| (journey.steps.len(), journey.ends.iter().map(|end| end.at).max()));
        let key =
            CacheKey { message, queue: player.asked_about(), progress, topology: TopologyStamp::of(player) };
        if self.cache_key.as_ref() != Some(&key) {
            self.miss = player.read(|now| miss(tracker, journey.as_ref()?, now, player.asked_about()));
            self.cache_key = Some(key);
        }
        journey
    }

    pub fn light(&self, player: &Player, journey: &Journey) -> Light {
        player.view(|moment| {
            let names = self.tracker.names(moment.simulation);
            let light = Light::of_journey(moment.diagram, names, journey);
            match &self.miss {
                Some((queue, explanation)) => light.with_miss(names, queue, explanation.obstacle),
                None => light,
            }
        })
    }

    pub fn missed_queues(&self, now: &Simulation) -> Vec<NodeKey> {
        let missed = now
            .broker()
            .queues()
            .filter(|&(id, _)| !self.tracker.was_routed_to(id) && !now.is_private_queue(id));
        missed.filter_map(|(id, _)| now.node_at(Place::Queue(id))).collect()
    }
}

/// The queue that was asked about or, if the message went nowhere or a miss looks like a mistake, the nearest.
fn miss(
    tracker: &JourneyTracker,
    journey: &Journey,
    now: &Simulation,
    asked: Option<NodeKey>,
) -> Option<Miss> {
    use DropReason::{DeadLetterUnroutable, MissingDeadLetterExchange, MissingExchange, Unroutable};
    let went_nowhere = journey.ends.iter().any(|end| {
        end.kind == StepKind::Returned
            || matches!(
                end.drop,
                Some(Unroutable | DeadLetterUnroutable | MissingExchange | MissingDeadLetterExchange)
            )
    });
    let is_asked = asked.is_some();
    let queue = asked.or_else(|| tracker.nearest_miss(now))?;
    let explanation = tracker.why_not(now, &queue);
    (is_asked || went_nowhere || explanation.is_typo).then_some((queue, explanation))
}
