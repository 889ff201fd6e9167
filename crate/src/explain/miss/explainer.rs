//! One routing of a message, as the broker would do it.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::broker::{
    Broker, Carrier, Destination, ExchangeId, ExchangeType, Hop, Message, QueueId, Route, Routing,
};
use crate::scenario::NodeKey;

/// Explains one walk from an exchange to queues.
pub struct RouteExplainer<'a> {
    pub route: Route,
    pub broker: &'a Broker,
    pub start: ExchangeId,
    pub content: Rc<Message>,
    pub carrier: Option<Carrier>,
    /// The producer that published the message, or the queue that dead-lettered it.
    pub(super) sender: Option<NodeKey>,
    passed: FxHashSet<ExchangeId>,
    /// For each alternate exchange, the exchanges that fall back on it.
    pub(super) alternate_of: OnceCell<FxHashMap<ExchangeId, Vec<ExchangeId>>>,
}

impl<'a> RouteExplainer<'a> {
    pub fn new(broker: &'a Broker, routing: Routing, sender: Option<NodeKey>) -> Self {
        let Routing { carrier, start, content, route } = routing;
        let reached = route.hops.iter().filter_map(|hop| match hop.to {
            Destination::Exchange(id) => Some(id),
            Destination::Queue(_) => None,
        });
        let passed = reached.chain([start]).collect();
        Self { route, broker, start, content, sender, carrier, passed, alternate_of: OnceCell::new() }
    }

    pub(in crate::explain) fn hop_to(&self, to: Destination) -> Option<Hop> {
        self.route.hops.iter().copied().find(|hop| hop.to == to && !hop.repeat)
    }

    pub fn has_passed(&self, exchange: ExchangeId) -> bool {
        self.passed.contains(&exchange)
    }

    pub(super) fn matcher(&self, id: ExchangeId) -> ExchangeType {
        self.broker.exchange(id).matcher()
    }

    pub(super) fn reaches(&self, start: ExchangeId, content: &Message, queue: QueueId) -> bool {
        let routings = self.broker.preview(start, Rc::new(content.clone()));
        routings.iter().any(|routing| routing.route.queues.contains(&queue))
    }
}
