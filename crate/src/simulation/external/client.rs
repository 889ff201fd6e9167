//! A producer or a consumer that stands for the real connections of one name, and what it has been seen to do.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::broker::{Broker, ClientId, Entry, Message, Receipt, Settlement};
use crate::scenario::NodeKey;
use crate::time::Micros;
use crate::value::Table;

/// Past this many routes, a message is counted with an earlier one that went to the same queues, if there is one.
const DISTINCT_ROUTES: usize = 32;
const MOST_ROUTES: usize = 64;
/// The order of a producer's messages is kept for this many.
const MOST_IN_ORDER: usize = 200;
const MOST_QUEUES: usize = 64;
const MOST_FAILING_KEYS: usize = 16;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct ExternalClient {
    pub key: NodeKey,
    /// The name of its connections, which differs from its own if the scenario has taken that.
    pub(super) connection_name: Rc<str>,
    /// The channels that it has used, of the connections that are still open.
    pub channels: Vec<ClientId>,
    pub joined_at: Micros,
    /// When its last connection closed, unless it has one now.
    pub left_at: Option<Micros>,
    pub publishing: Publishing,
    pub subscribing: Subscribing,
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Publishing {
    pub published: u64,
    pub returned: u64,
    pub refused: u64,
    pub routes: Vec<Route>,
    /// The route of each of its first messages.
    pub order: Vec<u8>,
}

/// Messages that are alike in all that decides where they go.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Route {
    /// The first of them, with only the start of its body.
    pub sample: Rc<Message>,
    pub count: u64,
    pub first_at: Micros,
    pub last_at: Micros,
    /// A hash of the queues that the first one reached.
    destinations: u64,
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Subscribing {
    pub queues: Vec<Rc<str>>,
    /// This and the next four are those of its latest subscription.
    pub prefetch: u16,
    pub auto_ack: bool,
    pub exclusive: bool,
    pub arguments: Table,
    /// Whether it asks for each message with `basic.get`.
    pub polls: bool,
    pub received: u64,
    pub acked: u64,
    pub rejected: u64,
    pub requeued: u64,
    /// Whether its latest rejection or requeue was a `basic.nack`.
    pub nacks: bool,
    /// How often it has rejected or requeued each key.
    pub failing_keys: Vec<(Rc<str>, u64)>,
    /// The time for which its channels held a delivery that they went on to settle.
    pub busy: Micros,
}

impl ExternalClient {
    /// The deliveries that it has not settled.
    pub fn unacked<'a>(&'a self, broker: &'a Broker) -> impl Iterator<Item = &'a Entry> {
        self.channels.iter().flat_map(|&channel| broker.unacked(channel)).map(|(_, entry)| entry)
    }
}

impl Publishing {
    /// Whether a route may count messages with other keys than its sample's.
    pub fn merges_routes(&self) -> bool {
        self.routes.len() >= DISTINCT_ROUTES
    }

    /// Counts a publish, which was refused if it has no receipt. Returns whether it took a new route.
    #[inline]
    pub(super) fn count(
        &mut self,
        broker: &Broker,
        message: &Message,
        receipt: Option<&Receipt>,
        routing_headers: &[String],
    ) -> bool {
        self.published += 1;
        self.refused += u64::from(receipt.is_none());
        self.returned += u64::from(receipt.is_some_and(|receipt| receipt.returned));
        let destinations = || receipt.map_or(0, |_| broker.last_destinations());
        let routes = self.routes.len();
        let same = self.routes.iter().position(|route| is_alike(&route.sample, message, routing_headers));
        let similar = || {
            let destinations = (routes >= DISTINCT_ROUTES).then(destinations)?;
            let goes_the_same_way = |route: &Route| {
                route.destinations == destinations && route.sample.exchange == message.exchange
            };
            self.routes.iter().rposition(goes_the_same_way)
        };
        let (index, now) = (same.or_else(similar).unwrap_or(routes), broker.now());
        if index == routes && routes < MOST_ROUTES {
            let (sample, destinations) = (message.with_short_body(), destinations());
            self.routes.push(Route { sample, count: 0, first_at: now, last_at: now, destinations });
        }
        let Some(route) = self.routes.get_mut(index) else { return false };
        (route.count, route.last_at) = (route.count + 1, now);
        if self.order.len() < MOST_IN_ORDER {
            self.order.push(index as u8);
        }
        index == routes
    }
}

#[inline]
fn is_alike(one: &Message, other: &Message, routing_headers: &[String]) -> bool {
    let settings = |message: &Message| (message.priority, message.ttl, message.mandatory, message.persistent);
    one.routing_key == other.routing_key
        && one.exchange == other.exchange
        && settings(one) == settings(other)
        && ((one.headers.is_empty() && other.headers.is_empty())
            || routing_headers.iter().all(|name| one.headers.get(name) == other.headers.get(name)))
}

impl Subscribing {
    /// Returns whether the queue is new to it.
    pub(super) fn add_queue(&mut self, name: &Rc<str>) -> bool {
        let is_new = !self.queues.contains(name);
        if is_new {
            self.queues.drain(..self.queues.len().saturating_sub(MOST_QUEUES - 1));
            self.queues.push(name.clone());
        }
        is_new
    }

    #[inline]
    pub(super) fn count_settled(&mut self, settlement: Settlement, count: u64) {
        match settlement {
            Settlement::Ack => return self.acked += count,
            Settlement::Nack | Settlement::Reject => self.rejected += count,
            Settlement::Requeue | Settlement::RejectRequeue => self.requeued += count,
        }
        self.nacks = matches!(settlement, Settlement::Nack | Settlement::Requeue);
    }

    pub(super) fn count_failing_key(&mut self, key: &Rc<str>) {
        match self.failing_keys.iter().position(|(known, _)| known == key) {
            Some(index) => self.failing_keys[index].1 += 1,
            None if self.failing_keys.len() < MOST_FAILING_KEYS => self.failing_keys.push((key.clone(), 1)),
            None => {}
        }
    }
}
