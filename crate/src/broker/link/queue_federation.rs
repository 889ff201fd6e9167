//! Queue federation. A link is a [shovel](Shovel) that consumes only while the downstream queue is empty and has a
//! consumer with room.

use std::rc::Rc;

use super::Shovel;
use super::federation::RECEIVED_FROM;
use super::settings::ShovelSettings;
use crate::broker::{Broker, Delivery, Destination, ExchangeId, Limit, Queue, QueueId, ShovelId, limits};
use crate::value::{Table, Value};

impl Queue {
    pub(in crate::broker) fn is_federated(&self) -> bool {
        self.policy.definition.iter().any(|(key, _)| key.starts_with("federation-upstream"))
    }
}

impl Broker {
    /// The links of federated queues. Each has its upstream's name, and [ends](Shovel::ends) that are both queues.
    pub fn queue_links(&self) -> impl Iterator<Item = &Shovel> {
        self.shovels.iter().map(|(_, link)| link).filter(|link| link.federated_queue().is_some())
    }

    /// The federated queue that a [`Forwarded`](crate::broker::EventKind::Forwarded) event leads to, if any.
    pub fn federated_by(&self, name: &str, from: Destination, to: ExchangeId) -> Option<QueueId> {
        let (Destination::Queue(from), vhost) = (from, self.exchanges[to].vhost) else { return None };
        let mut links = self.queue_links().filter(|link| &*link.name == name && link.vhost == vhost);
        links.find(|link| self.upstream_queue(link) == Some(from))?.federated_queue()
    }

    pub fn upstream_queue(&self, link: &Shovel) -> Option<QueueId> {
        self.queue_id(&link.settings.source.vhost, link.settings.source.queue.as_ref()?)
    }

    /// Starts the links that policies now ask for, and stops those that they no longer do.
    pub(in crate::broker) fn refresh_queue_links(&mut self) {
        self.federation.are_queues_stale = false;
        let most_effort = self.effort() + limits::FEDERATION;
        self.charge(self.queues.slot_count());
        for id in self.queues.ids() {
            let mut wanted = self.wanted_links(id, most_effort);
            for link in std::mem::take(&mut self.queues[id].links) {
                match wanted.iter().position(|(name, settings)| self.is_working_as(link, name, settings)) {
                    Some(place) => {
                        wanted.remove(place);
                        self.queues[id].links.push(link);
                    }
                    None => self.retire_shovel(link),
                }
            }
            for (name, settings) in wanted {
                if let Err(limit) = limits::check_room(self.shovels.live_count(), limits::OBJECTS) {
                    self.limit_reached = Some(limit);
                    break;
                }
                let link = self.add_shovel(self.queues[id].vhost, &name, Rc::new(settings));
                self.queues[id].links.push(link);
            }
        }
        let is_orphan =
            |link: &Shovel| link.federated_queue().is_some_and(|queue| !self.queues.is_live(queue));
        let orphans: Vec<_> =
            self.shovels.iter().filter(|(_, link)| is_orphan(link)).map(|(id, _)| id).collect();
        orphans.into_iter().for_each(|link| self.retire_shovel(link));
        if self.effort() > most_effort {
            self.limit_reached = Some(Limit::Effort);
        }
    }

    fn wanted_links(&self, id: QueueId, most_effort: u64) -> Vec<(Rc<str>, ShovelSettings)> {
        let queue = &self.queues[id];
        // No link could declare a server-named queue upstream.
        let is_exempt =
            queue.name.starts_with("amq.") || queue.arguments.text("x-internal-purpose").is_some();
        if queue.deleted || is_exempt || !queue.is_federated() {
            return Vec::new();
        }
        let upstreams = self.upstreams_of(queue.vhost, &queue.policy, most_effort).into_iter();
        let vhost = &self.vhosts[queue.vhost].name;
        upstreams
            .filter_map(|(name, upstream)| Some((name, upstream.queue_link(id, queue, vhost)?)))
            .collect()
    }

    fn is_working_as(&self, id: ShovelId, name: &str, settings: &ShovelSettings) -> bool {
        let link = &self.shovels[id];
        (&*link.name, &*link.settings) == (name, settings)
            && link.failure.is_none()
            && link
                .consumer
                .is_none_or(|consumer| Some(self.consumers[consumer].queue) == self.upstream_queue(link))
    }

    /// Runs or pauses each link of a federated queue that has changed.
    pub(in crate::broker) fn follow_demand(&mut self, queue: QueueId) {
        self.charge(self.queues[queue].links.len());
        for link in self.queues[queue].links.clone() {
            self.match_demand(link, queue);
        }
    }

    pub(super) fn match_demand(&mut self, id: ShovelId, queue: QueueId) {
        let queue = &self.queues[queue];
        // Another link is a consumer of priority -1, so demand does not travel along a chain.
        let has_demand =
            queue.counters.ready == 0 && queue.machine.top_priority_with_room(&self.consumers) >= Some(0);
        let Shovel { reader, consumer, .. } = self.shovels[id];
        match consumer {
            None if has_demand && self.clients[reader].connected => {
                self.subscribe_shovel(id, String::new())
                    .unwrap_or_else(|refusal| self.fail_shovel(id, refusal));
            }
            Some(consumer) if !has_demand => {
                self.shovels[id].consumer = None;
                self.cancel(reader, &self.consumers[consumer].tag.clone());
            }
            _ => {}
        }
    }
}

/// Says where a delivery came from, and keeps its `CC` from routing it again.
pub(super) fn mark_origin(headers: &mut Table, delivery: &Delivery, vhost: &str, queue: &str) {
    let mut visits = match headers.remove(RECEIVED_FROM) {
        Some(Value::List(visits)) => visits,
        _ => {
            headers.insert("x-original-exchange", Value::from(&*delivery.content.exchange));
            headers.insert("x-original-routing-key", Value::from(&*delivery.content.routing_key));
            Vec::new()
        }
    };
    let is_here = |visit: &Table| (visit.text("vhost"), visit.text("queue")) == (Some(vhost), Some(queue));
    let earlier = visits.iter().position(|visit| visit.as_table().is_some_and(is_here));
    let count = earlier.and_then(|place| visits.remove(place).as_table()?.get("visit-count")?.as_integer());
    let visit = [
        ("vhost", vhost.into()),
        ("queue", queue.into()),
        ("redelivered", Value::Bool(delivery.redelivered)),
        ("visit-count", Value::Integer(count.unwrap_or(0).saturating_add(1))),
    ];
    visits.insert(0, Value::Table(Table::from_iter(visit)));
    headers.insert(RECEIVED_FROM, Value::List(visits));
    if let Some(keys) = headers.remove("CC") {
        headers.insert("x-original-cc", keys);
    }
}
