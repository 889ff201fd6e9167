//! No exchange that the message passes has any way to the queue.

use std::collections::VecDeque;

use super::align::align;
use super::explainer::RouteExplainer;
use super::search::DistanceMeter;
use super::similarity::{self, UNRELATED};
use super::words;
use crate::broker::{Carrier, DeathReason, Destination, ExchangeId, QueueId, Routing, Settings, Shovel};
use crate::explain::explanation::{Change, Comparison, Explanation};
use crate::explain::shown::{self, quoted};

/// Dead-letter routings that one explanation tries.
const MOST_DEAD_LETTERINGS: usize = 64;
const MOST_SHOVELS: usize = 64;

/// The distance of a queue that no binding leads to. It exceeds that of most obstacles.
const ELSEWHERE: u32 = 100_000;
const BY_DEAD_LETTERING: u32 = ELSEWHERE + 1;

impl RouteExplainer<'_> {
    pub(super) fn unconnected(&self, queue: QueueId) -> Explanation {
        let broker = self.broker;
        let (start, target) = (broker.exchange(self.start), broker.queue(queue));
        let miss = |cause| Explanation::miss(shown::queue(broker, queue), cause);
        if let Some((shovel, source)) = self.shovel_to(queue) {
            let cause = words::shovel_source_missed(shown::name(&shovel.name), shown::queue(broker, source));
            let obstacle = self.nearest_obstacle(source);
            let notes = Vec::from_iter(obstacle.map(|obstacle| self.blocked(source, obstacle).sentence));
            return Explanation {
                notes,
                obstacle: obstacle.map(|obstacle| obstacle.hop),
                distance: ELSEWHERE - 1,
                ..miss(cause)
            };
        }
        if start.vhost != target.vhost {
            return self.across_vhosts(queue);
        }
        let key = &*self.content.routing_key;
        let by_name = || Some(Comparison::Words { pairs: align(&target.name, key, false) });
        if start.is_default() && similarity::is_typo(&target.name, key) {
            let remedies = self.resend(Change::Key(target.name.to_string()), queue).into_iter().collect();
            let (cause, distance) =
                (words::near_queue_name(quoted(key)), similarity::distance(&target.name, key));
            return Explanation { comparison: by_name(), remedies, is_typo: true, distance, ..miss(cause) };
        }
        if let Some(source) = self.dead_letter_source(queue) {
            return Explanation {
                distance: BY_DEAD_LETTERING,
                ..miss(words::only_dead_letters(shown::queue(broker, source)))
            };
        }
        let feeder = broker.queues().find(|(_, other)| {
            let Settings { dead_letter_exchange: exchange, dead_letter_routing_key: key, .. } =
                &other.settings;
            other.vhost == target.vhost
                && exchange.as_deref() == Some("")
                && key.as_ref() == Some(&target.name)
        });
        let (here, elsewhere) = (shown::exchange(broker, self.start), self.nearest_source(queue));
        let mut explanation = match elsewhere {
            Some(other) => self.bound_elsewhere(queue, other),
            None if start.is_default() => {
                Explanation { comparison: by_name(), ..miss(words::other_queue_name(quoted(key))) }
            }
            None => match feeder {
                Some((feeder, _)) => return miss(words::others_dead_letters(shown::queue(broker, feeder))),
                None => miss(words::not_bound(here)),
            },
        };
        if start.is_default() && self.route.queues.is_empty() {
            explanation.remedies.extend(self.resend(Change::Key(target.name.to_string()), queue));
        }
        explanation.remedies.extend(self.new_binding(self.start, queue));
        explanation.notes.extend(self.missing_alternate());
        explanation
    }

    /// Of the exchanges that `queue` is bound to, the one whose binding comes nearest.
    fn nearest_source(&self, queue: QueueId) -> Option<ExchangeId> {
        let (broker, mut meter) = (self.broker, DistanceMeter::new(self));
        let bound =
            broker.bindings_ever_to(Destination::Queue(queue)).iter().filter(|&&id| broker.is_bound(id));
        bound
            .map(|&id| broker.binding(id))
            .map(|binding| (meter.measure(binding).0, binding.source))
            .min()
            .map(|(_, source)| source)
    }

    fn bound_elsewhere(&self, queue: QueueId, other: ExchangeId) -> Explanation {
        let broker = self.broker;
        let (start, name) = (broker.exchange(self.start), &broker.exchange(other).name);
        let cause =
            words::bound_elsewhere(shown::exchange(broker, other), shown::exchange(broker, self.start));
        let is_typo = similarity::is_typo(&start.name, name);
        let mut explanation = Explanation::miss(shown::queue(broker, queue), cause);
        (explanation.is_typo, explanation.distance) = (is_typo, if is_typo { UNRELATED } else { ELSEWHERE });
        if (is_typo || self.route.queues.is_empty()) && !broker.exchange(other).internal {
            explanation.remedies.extend(self.resend(Change::Exchange(name.to_string()), queue));
        }
        explanation
    }

    fn missing_alternate(&self) -> Option<crate::text::Phrase> {
        self.route.dead_ends.iter().find_map(|&id| {
            let alternate = self.broker.exchange(id).alternate.as_ref()?;
            Some(words::alternate_missing(shown::exchange(self.broker, id), shown::name(alternate)))
        })
    }

    fn across_vhosts(&self, queue: QueueId) -> Explanation {
        let broker = self.broker;
        let (here, there) = (broker.exchange(self.start).vhost, broker.queue(queue).vhost);
        let vhost = |id| quoted(&broker.vhost(id).name);
        let other_vhost =
            || Explanation::miss(shown::queue(broker, queue), words::other_vhost(vhost(there), vhost(here)));
        for link in broker.queue_links().filter(|link| link.federated_queue() == Some(queue)) {
            if let Some(upstream) = broker.upstream_queue(link).filter(|id| self.route.queues.contains(id)) {
                let cause = words::only_on_demand(shown::queue(broker, upstream), shown::name(&link.name));
                return Explanation::miss(shown::queue(broker, queue), cause);
            }
        }
        let mut links = broker.federation_links().iter();
        let Some(link) = links
            .find(|link| self.has_passed(link.upstream) && broker.exchange(link.downstream).vhost == there)
        else {
            return other_vhost();
        };
        let routing = Routing {
            carrier: Some(Carrier::Federation(link.name.clone(), link.upstream)),
            start: link.downstream,
            content: self.content.clone(),
            route: broker.route_from(link.downstream, &self.content),
        };
        let beyond = RouteExplainer::new(broker, routing, None).explain(queue);
        if beyond.reached {
            Explanation::miss(shown::queue(broker, queue), words::out_of_hops(shown::name(&link.name)))
        } else {
            beyond
        }
    }

    /// A shovel that would bring the message to `target`, with its source queue, which the message misses.
    fn shovel_to(&self, target: QueueId) -> Option<(&Shovel, QueueId)> {
        let broker = self.broker;
        broker.shovels().take(MOST_SHOVELS).find_map(|shovel| {
            let source = Some(broker.consumer(shovel.consumer?).queue)
                .filter(|source| *source != target && !self.route.queues.contains(source))?;
            let (exchange, content) = broker.shovelled(shovel, &self.content)?;
            self.reaches(exchange, &content, target).then_some((shovel, source))
        })
    }

    /// The queue whose dead letters would reach `target`, if the message died at each stop on the way.
    fn dead_letter_source(&self, target: QueueId) -> Option<QueueId> {
        let mut open: VecDeque<_> =
            self.route.queues.iter().map(|&queue| (queue, self.content.clone())).collect();
        let mut tried = Vec::new();
        while tried.len() < MOST_DEAD_LETTERINGS {
            let (id, content) = open.pop_front()?;
            let dead = self.broker.dead_letter_of(id, &content, DeathReason::Rejected);
            let Some((exchange, dead)) = dead.filter(|_| !tried.contains(&id)) else { continue };
            tried.push(id);
            for Routing { route, content, .. } in self.broker.preview(exchange, dead) {
                if route.queues.contains(&target) {
                    return Some(id);
                }
                open.extend(route.queues.into_iter().map(|queue| (queue, content.clone())));
            }
        }
        None
    }
}
