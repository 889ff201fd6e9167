//! No exchange that the message passes has any way to the queue.

use std::collections::VecDeque;
use std::rc::Rc;

use super::align::align;
use super::key_test::KeyTest;
use super::search::DistanceMeter;
use super::similarity::{self, UNRELATED};
use super::words;
use crate::broker::{Destination, ExchangeId, Message, Publish, QueueId, Settings};
use crate::explain::explanation::{Change, Comparison, Explanation};
use crate::explain::shown::{self, quoted};

/// Dead-letter routings that one explanation tries.
const MOST_DEAD_LETTERINGS: usize = 64;

/// The distance of a queue that no binding leads to. It exceeds that of most obstacles.
const ELSEWHERE: u32 = 100_000;
const BY_DEAD_LETTERING: u32 = ELSEWHERE + 1;

impl KeyTest<'_> {
    pub(super) fn unconnected(&self, queue: QueueId) -> Explanation {
        let broker = self.broker;
        let (start, target) = (broker.exchange(self.start), broker.queue(queue));
        let miss = |cause| Explanation::miss(shown::queue(broker, queue), cause);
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
        let mut links = broker.federation_links().iter();
        let Some(link) = links
            .find(|link| self.has_passed(link.upstream) && broker.exchange(link.downstream).vhost == there)
        else {
            return other_vhost();
        };
        let mut beyond = KeyTest::of(broker, link.downstream, self.content.clone(), None).explain_id(queue);
        if beyond.reached && !self.route.federated.contains(&link.downstream) {
            return other_vhost();
        }
        // A change downstream does not show that the link would then carry the message.
        beyond.remedies.clear();
        beyond.notes.insert(0, words::by_federation(shown::name(&link.name), vhost(there)));
        beyond
    }

    /// The queue whose dead letters would reach `target`, if the message died at each stop on the way.
    fn dead_letter_source(&self, target: QueueId) -> Option<QueueId> {
        let broker = self.broker;
        let mut open: VecDeque<_> =
            self.route.queues.iter().map(|&queue| (queue, self.content.clone())).collect();
        let mut tried = Vec::new();
        while tried.len() < MOST_DEAD_LETTERINGS {
            let (id, mut content) = open.pop_front()?;
            let queue = broker.queue(id);
            let exchange = queue.settings.dead_letter_exchange.as_ref().filter(|_| !tried.contains(&id));
            let Some(exchange) =
                exchange.and_then(|name| broker.exchange_id(&broker.vhost(queue.vhost).name, name))
            else {
                continue;
            };
            tried.push(id);
            if let Some(key) = &queue.settings.dead_letter_routing_key {
                let mut rekeyed =
                    Message::new(Publish { routing_key: key.to_string(), ..Publish::default() });
                Rc::make_mut(&mut rekeyed).headers = content.headers.clone();
                content = rekeyed;
            }
            let queues = broker.route_from(exchange, &content).queues;
            if queues.contains(&target) {
                return Some(id);
            }
            open.extend(queues.into_iter().map(|queue| (queue, content.clone())));
        }
        None
    }
}
