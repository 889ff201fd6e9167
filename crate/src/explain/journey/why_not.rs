//! Why a message that was really published missed a queue, judged by the broker as it stood then.

use super::routings::Routing;
use super::step::{End, StepKind};
use super::tracker::JourneyTracker;
use super::words;
use crate::broker::{Destination, Place, QueueId};
use crate::explain::explanation::Explanation;
use crate::explain::miss::words::no_such_queue;
use crate::explain::shown::{self, quoted};
use crate::explain::words::was_refused;
use crate::scenario::{Action, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::time::clock;

/// The queue that is asked about, as it is now.
#[derive(Clone, Copy)]
struct Target<'a> {
    now: &'a Simulation,
    node: &'a NodeKey,
    id: Option<QueueId>,
}

impl JourneyTracker {
    /// Why the message missed `queue`, or what became of it there. `now` is the run at present.
    pub fn why_not(&self, now: &Simulation, queue: &NodeKey) -> Explanation {
        let id = now.find_queue(queue);
        let (target, name) = (Target { now, node: queue, id }, shown::name(&queue.name));
        if let Some(end) = self.last_end_in(target) {
            let sentence = words::did_reach(&name, end.phrase.clone());
            return match self.failed_return(target).filter(|_| end.kind == StepKind::DeadLettered) {
                Some(mut miss) => {
                    miss.notes.push(sentence);
                    Explanation { reached: true, ..miss }
                }
                None => Explanation { sentence, ..Explanation::hit(name.into(), end.phrase) },
            };
        }
        if let Some(delay) = self.builder.delays.front() {
            let exchange = shown::exchange(self.reader.simulation().broker(), delay.exchange);
            let held = || Explanation::miss(&name, words::still_delayed(exchange, clock(delay.until)));
            return target.nearest_of(self.builder.routings.all.iter().rev().take(1)).unwrap_or_else(held);
        }
        let routings = &self.builder.routings;
        let miss = routings.all.iter().rev().find_map(|routing| target.not_shovelled(routing));
        let mut explanation =
            miss.or_else(|| target.nearest_of(routings.all.iter())).unwrap_or_else(|| {
                match (routings.refusal(), id) {
                    (None, _) if routings.all.iter().any(|routing| target.was_deleted_by(routing)) => {
                        Explanation::miss(name, words::deleted_early())
                    }
                    (Some(refusal), _) => Explanation::miss(name, was_refused(refusal.to_string())),
                    (None, Some(_)) => Explanation::miss(name, words::declared_late()),
                    (None, None) => Explanation::miss(name, no_such_queue()),
                }
            });
        explanation.notes.extend(self.builder.children.first().map(|child| words::goes_on_as(child.0)));
        explanation
    }

    fn last_end_in(&self, target: Target) -> Option<End> {
        let simulation = self.reader.simulation();
        let is_there = |place| matches!(place, Place::Queue(id) if Some(id) == target.id || simulation.node_at(place).as_ref() == Some(target.node));
        let ends = self.builder.ends_now(simulation, |_, _| ()).into_iter();
        ends.filter(|end| is_there(end.place)).max_by_key(|end| (end.at, end.kind != StepKind::DeadLettered))
    }

    /// Why a dead letter that was lost on its way back to the queue did not get there, as in a broken retry.
    fn failed_return(&self, target: Target) -> Option<Explanation> {
        let lost = self.builder.routings.all.iter().filter(|routing| routing.went_nowhere());
        target.nearest_of(lost).filter(|miss| miss.obstacle.is_some() || miss.is_typo)
    }

    pub fn was_routed_to(&self, queue: QueueId) -> bool {
        self.builder.queues.contains(&queue)
    }

    /// The queue that the message came nearest to without reaching it, by its present name.
    pub fn nearest_miss(&self, now: &Simulation) -> Option<NodeKey> {
        let nearest = self.builder.routings.all.iter().filter_map(|routing| {
            let ((distance, id), went_nowhere) = (routing.nearest_queue()?, routing.went_nowhere());
            let exists = now.broker().queues().any(|(other, _)| other == id);
            (exists && (went_nowhere || !self.was_routed_to(id))).then_some((!went_nowhere, distance, id))
        });
        now.node_at(Place::Queue(nearest.min()?.2))
    }
}

impl Target<'_> {
    fn not_shovelled(self, routing: &Routing) -> Option<Explanation> {
        let (shovel, source) = routing.shovel_to(routing.queue_then(self.id, self.node)?)?;
        let cause = words::not_shovelled(shown::name(&shovel), shown::queue(&routing.broker, source));
        Some(Explanation::miss(shown::name(&self.node.name), cause))
    }

    /// Whether the queue had existed before `routing`, and was gone by then.
    fn was_deleted_by(self, routing: &Routing) -> bool {
        let broker = &routing.broker;
        broker.destinations_ever().any(|destination| {
            matches!(destination, Destination::Queue(id) if broker.queue(id).deleted)
                && shown::node(broker, destination) == *self.node
        })
    }

    /// The nearest of the misses of `routings`. Of equal ones the later counts: the message had come further.
    fn nearest_of<'r>(self, routings: impl DoubleEndedIterator<Item = &'r Routing>) -> Option<Explanation> {
        let misses = routings.rev().filter_map(|routing| {
            let then = routing.queue_then(self.id, self.node)?;
            Some((routing, then, routing.explain(then).filter(|explanation| !explanation.reached)?))
        });
        let (routing, then, explanation) = misses.min_by_key(|(.., explanation)| explanation.distance)?;
        let explanation = explanation.about(self.node);
        Some(
            self.by_timing(routing, then, &explanation)
                .unwrap_or_else(|| self.in_context(routing, explanation)),
        )
    }

    /// The explanation if the message missed because a binding was made too late or removed too early.
    fn by_timing(self, routing: &Routing, then: QueueId, explanation: &Explanation) -> Option<Explanation> {
        let (at, miss) = (clock(routing.at), |cause| Explanation::miss(shown::name(&self.node.name), cause));
        let scheduled = self.now.scenario().timeline.iter().find(|timed| {
            let is_it = matches!(&timed.action, Action::Bind(binding) if binding.destination == *self.node && routing.would_match(binding));
            is_it && timed.at >= routing.at
        });
        if let Some(timed) = scheduled {
            return Some(miss(words::bound_later(clock(timed.at), at)));
        }
        if explanation.obstacle.is_some() || explanation.is_typo {
            return None;
        }
        if let Some(key) = routing.removed_binding(then) {
            return Some(Explanation {
                remedies: explanation.remedies.clone(),
                ..miss(words::unbound_early(quoted(key), at))
            });
        }
        let broker = self.now.broker();
        let binding = broker.binding(routing.would_arrive(broker, self.id?)??);
        Some(miss(words::bound_late(shown::exchange(broker, binding.source), at)))
    }

    /// Adds what the routing alone does not show: that it was a dead letter's, and what has changed since.
    fn in_context(self, routing: &Routing, mut explanation: Explanation) -> Explanation {
        let (broker, at, content) = (self.now.broker(), clock(routing.at), &routing.content);
        if let Some(source) = routing.sender.as_ref().filter(|sender| sender.kind == NodeKind::Queue) {
            let (source, queue) = (shown::name(&source.name), shown::name(&self.node.name));
            explanation.sentence = words::dead_letter_misses(source, queue, explanation.cause.clone());
            let note = words::as_dead_letter(
                &at,
                shown::exchange_named(&content.exchange),
                quoted(&content.routing_key),
            );
            explanation.notes.insert(0, note);
        }
        if let Some(binding) = self.id.and_then(|id| routing.would_arrive(broker, id)) {
            explanation.remedies.clear();
            explanation.notes.push(match binding {
                Some(id) => words::bound_since(quoted(&broker.binding(id).routing_key), at),
                None => words::would_arrive_now(),
            });
        } else if explanation
            .remedies
            .iter()
            .any(|remedy| remedy.was_made(&routing.scenario, self.now.scenario()))
        {
            explanation.remedies.clear();
            explanation.notes.push(words::sender_changed());
        }
        explanation
    }
}
