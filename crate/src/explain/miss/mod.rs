//! Why a routing does or does not reach a queue.

mod align;
mod blocked;
mod header;
mod key;
pub(super) mod likeness;
mod search;
mod unconnected;
pub(super) mod words;

use std::cell::OnceCell;
use std::rc::Rc;

pub use align::{Verdict, WordPair, topic_matches};
pub use header::HeaderCheck;

use super::{Explanation, shown};
use crate::broker::{
    Binding, Broker, Destination, ExchangeId, ExchangeType, Hop, Message, Publish, QueueId, Refusal, Route,
    Via, headers,
};
use crate::scenario::NodeKey;
use crate::text::{Argument, Phrase};
use crate::value::Table;

/// A message beside one binding.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum Comparison {
    Words { pairs: Vec<WordPair> },
    Headers { needs_all: bool, checks: Vec<HeaderCheck> },
}

/// One routing of a message that is not published.
pub struct KeyTest<'a> {
    pub route: Route,
    broker: &'a Broker,
    start: ExchangeId,
    content: Rc<Message>,
    /// The producer that published it, or the queue that dead-lettered it.
    sender: Option<NodeKey>,
    /// The exchange that would first hold it back. `route` is then the one that it takes after the delay.
    delayed_by: Option<ExchangeId>,
    /// By exchange.
    passed: Vec<bool>,
    fallbacks: OnceCell<Vec<Vec<ExchangeId>>>,
}

impl<'a> KeyTest<'a> {
    pub fn new(
        broker: &'a Broker,
        vhost: &str,
        exchange: &str,
        key: &str,
        headers: &Table,
    ) -> Result<Self, Refusal> {
        let start = broker.check_route(vhost, exchange, key, headers)?;
        let (exchange, routing_key, headers) = (exchange.to_owned(), key.to_owned(), headers.clone());
        Ok(Self::of(
            broker,
            start,
            Message::new(Publish { exchange, routing_key, headers, ..Publish::default() }),
            None,
        ))
    }

    pub(super) fn of(
        broker: &'a Broker,
        start: ExchangeId,
        mut content: Rc<Message>,
        sender: Option<NodeKey>,
    ) -> Self {
        let mut route = broker.route_from(start, &content);
        let delayed_by = route.delayed.first().copied();
        if delayed_by.is_some() {
            Rc::make_mut(&mut Rc::make_mut(&mut content).headers).remove("x-delay");
            route = broker.route_from(start, &content);
        }
        let mut passed =
            vec![false; broker.exchanges().last().map_or(0, |(id, _)| id.index()).max(start.index()) + 1];
        passed[start.index()] = true;
        for hop in &route.hops {
            if let Destination::Exchange(id) = hop.to {
                passed[id.index()] = true;
            }
        }
        Self { route, broker, start, content, sender, delayed_by, passed, fallbacks: OnceCell::new() }
    }

    pub fn explain(&self, queue: &NodeKey) -> Explanation {
        let broker = self.broker;
        match broker.queue_id(&queue.vhost, &queue.name) {
            Some(id) => self.explain_id(id),
            None => Explanation::miss(shown::name(&queue.name), words::no_such_queue()),
        }
    }

    /// The queue that the message comes nearest to without reaching it.
    pub fn nearest_miss(&self) -> Option<NodeKey> {
        self.nearest_queue().map(|(_, queue)| shown::node(self.broker, Destination::Queue(queue)))
    }

    /// For a queue that the scenario calls `node`, though the broker may have made up its own name for it.
    pub fn explain_as(&self, queue: QueueId, node: &NodeKey) -> Explanation {
        self.explain_id(queue).about(node)
    }

    pub(super) fn explain_id(&self, queue: QueueId) -> Explanation {
        let mut explanation = match self.hop_to(Destination::Queue(queue)) {
            Some(hop) => self.arrival(hop),
            None => self
                .nearest_obstacle(queue)
                .map_or_else(|| self.unconnected(queue), |obstacle| self.blocked(queue, obstacle)),
        };
        explanation
            .notes
            .extend(self.delayed_by.map(|id| words::after_delay(shown::exchange(self.broker, id))));
        explanation
    }

    pub(super) fn hop_to(&self, to: Destination) -> Option<Hop> {
        self.route.hops.iter().copied().find(|hop| hop.to == to && !hop.repeat)
    }

    fn arrival(&self, hop: Hop) -> Explanation {
        let (broker, content) = (self.broker, &self.content);
        let comparison = if let Via::Binding(id) = hop.via { self.compare(broker.binding(id)) } else { None };
        let cause = words::from_exchange(shown::exchange(broker, hop.from), how(broker, hop, content));
        Explanation { comparison, ..Explanation::hit(shown::destination(broker, hop.to), cause) }
    }

    fn compare(&self, binding: &Binding) -> Option<Comparison> {
        let Binding { arguments, routing_key, .. } = binding;
        match self.matcher(binding.source) {
            ExchangeType::Headers => Some(Comparison::Headers {
                needs_all: headers::needs_all(arguments),
                checks: header::checks(arguments, &self.content.headers),
            }),
            kind @ (ExchangeType::Direct | ExchangeType::Topic) => {
                let (_, key) = search::Ruler::new(self).measure(binding);
                Some(Comparison::Words { pairs: align::align(routing_key, key, kind == ExchangeType::Topic) })
            }
            _ => None,
        }
    }

    /// Whether the message would take `binding`, if it were bound.
    pub(super) fn would_match(&self, binding: &Binding) -> bool {
        self.has_passed(binding.source) && search::Ruler::new(self).measure(binding).0 == 0
    }

    pub(super) fn would_match_written(&self, written: &crate::scenario::Binding) -> bool {
        self.broker.exchange_id(&written.destination.vhost, &written.source).is_some_and(|source| {
            let (routing_key, arguments) = (written.routing_key.as_str().into(), written.arguments.clone());
            self.would_match(&Binding {
                source,
                destination: Destination::Exchange(source),
                routing_key,
                arguments,
            })
        })
    }

    fn has_passed(&self, exchange: ExchangeId) -> bool {
        self.passed.get(exchange.index()) == Some(&true)
    }

    fn matcher(&self, id: ExchangeId) -> ExchangeType {
        self.broker.exchange(id).matcher()
    }

    fn reaches(&self, start: ExchangeId, content: &Message, queue: QueueId) -> bool {
        self.broker.route_from(start, content).queues.contains(&queue)
    }
}

/// What let a message make `hop`.
pub(super) fn how(broker: &Broker, hop: Hop, content: &Message) -> Phrase {
    let binding = match hop.via {
        Via::Alternate => return words::as_alternate(),
        Via::Default => return words::by_name(),
        Via::Binding(id) => broker.binding(id),
    };
    let (pattern, kind) = (&*binding.routing_key, broker.exchange(hop.from).matcher());
    let is_by_own_key = || {
        if kind == ExchangeType::Topic {
            topic_matches(pattern, &content.routing_key)
        } else {
            pattern == &*content.routing_key
        }
    };
    match kind {
        ExchangeType::Fanout => words::by_fanout(),
        ExchangeType::Headers => {
            words::by_headers(shown::value(&crate::value::Value::Table(binding.arguments.clone())))
        }
        ExchangeType::ConsistentHash => words::by_hash(),
        _ if content.routing_keys().nth(1).is_none() || is_by_own_key() => {
            words::by_binding(shown::quoted(pattern))
        }
        _ => words::by_copy_key(shown::quoted(pattern)),
    }
}

impl Explanation {
    pub(super) fn miss(queue: impl Into<Argument>, cause: Phrase) -> Self {
        Self {
            reached: false,
            sentence: words::misses(queue, cause.clone()),
            cause,
            notes: Vec::new(),
            comparison: None,
            obstacle: None,
            remedies: Vec::new(),
            is_slip: false,
            distance: u32::MAX,
        }
    }

    pub(super) fn hit(queue: Argument, cause: Phrase) -> Self {
        Self {
            reached: true,
            sentence: words::reaches(queue.clone(), cause.clone()),
            distance: 0,
            ..Self::miss(queue, cause)
        }
    }
}
