//! Chooses among the three answers: the message arrives, is blocked at a hop, or has no way to the queue.

use super::explainer::RouteExplainer;
use super::hop::how;
use super::words;
use crate::broker::{Carrier, Destination, Hop, QueueId, Via};
use crate::explain::explanation::Explanation;
use crate::explain::shown;
use crate::text::Phrase;

impl RouteExplainer<'_> {
    pub fn explain(&self, queue: QueueId) -> Explanation {
        let mut explanation = match (self.hop_to(Destination::Queue(queue)), self.route.not_simulated) {
            (Some(hop), _) => self.arrival(hop),
            (None, Some(exchange)) => {
                let cause = words::not_simulated(shown::exchange(self.broker, exchange));
                Explanation::miss(shown::queue(self.broker, queue), cause)
            }
            (None, None) => self
                .nearest_obstacle(queue)
                .map_or_else(|| self.unconnected(queue), |obstacle| self.blocked(queue, obstacle)),
        };
        if let Some(carrier) = &self.carrier {
            explanation.notes.push(self.carried_by(carrier));
            // A change beyond a link does not show that the link would then carry the message.
            explanation.remedies.retain(|_| carrier.link().is_none());
        }
        explanation
    }

    fn carried_by(&self, carrier: &Carrier) -> Phrase {
        let broker = self.broker;
        match carrier {
            Carrier::Delay(exchange) => words::after_delay(shown::exchange(broker, *exchange)),
            Carrier::Federation(link, _) => {
                let vhost = &broker.vhost(broker.exchange(self.start).vhost).name;
                words::by_federation(shown::name(link), shown::quoted(vhost))
            }
            Carrier::Shovel(shovel, source) => {
                let (shovel, to) = (shown::name(shovel), shown::exchange(broker, self.start));
                match broker.queue(*source).consumers.len() {
                    1 => words::by_shovel(shovel, to),
                    _ => words::by_competing_shovel(shovel, to, shown::queue(broker, *source)),
                }
            }
        }
    }

    fn arrival(&self, hop: Hop) -> Explanation {
        let (broker, content) = (self.broker, &self.content);
        let comparison = if let Via::Binding(id) = hop.via { self.compare(broker.binding(id)) } else { None };
        let cause = words::from_exchange(shown::exchange(broker, hop.from), how(broker, hop, content));
        Explanation { comparison, ..Explanation::hit(shown::destination(broker, hop.to), cause) }
    }
}
