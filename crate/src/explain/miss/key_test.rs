//! One routing of a message, as the broker would do it.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::broker::{
    Broker, Destination, ExchangeId, ExchangeType, Hop, Message, Publish, QueueId, Refusal, Route,
};
use crate::scenario::NodeKey;
use crate::value::Table;

/// One routing of a message that is not published.
pub struct KeyTest<'a> {
    pub route: Route,
    pub(super) broker: &'a Broker,
    pub(super) start: ExchangeId,
    pub(super) content: Rc<Message>,
    /// The producer that published it, or the queue that dead-lettered it.
    pub(super) sender: Option<NodeKey>,
    /// The exchange that would first hold it back. `route` is then the one that it takes after the delay.
    pub(super) delayed_by: Option<ExchangeId>,
    /// By exchange.
    pub(super) passed: Vec<bool>,
    pub(super) alternate_of: OnceCell<Vec<Vec<ExchangeId>>>,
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

    pub(in crate::explain) fn of(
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
        Self { route, broker, start, content, sender, delayed_by, passed, alternate_of: OnceCell::new() }
    }

    pub(in crate::explain) fn hop_to(&self, to: Destination) -> Option<Hop> {
        self.route.hops.iter().copied().find(|hop| hop.to == to && !hop.repeat)
    }

    pub(super) fn has_passed(&self, exchange: ExchangeId) -> bool {
        self.passed.get(exchange.index()) == Some(&true)
    }

    pub(super) fn matcher(&self, id: ExchangeId) -> ExchangeType {
        self.broker.exchange(id).matcher()
    }

    pub(super) fn reaches(&self, start: ExchangeId, content: &Message, queue: QueueId) -> bool {
        self.broker.route_from(start, content).queues.contains(&queue)
    }
}
