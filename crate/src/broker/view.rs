//! Looking without touching. An id always resolves, even once its owner is deleted; lists show what is live.

use super::{
    Binding, BindingId, Broker, Client, ClientId, Consumer, ConsumerId, Counters, Destination, Entry,
    Exchange, ExchangeId, Place, Queue, QueueId, Vhost, VhostId,
};

impl Broker {
    pub fn counters(&self) -> &Counters {
        &self.ledger.totals
    }

    /// `None` for a client, and for an id that a later state of this broker gave out.
    pub fn counters_at(&self, place: Place) -> Option<&Counters> {
        match place {
            Place::Exchange(id) => (id.index() < self.exchanges.len()).then(|| &self.exchanges[id].counters),
            Place::Queue(id) => (id.index() < self.queues.len()).then(|| &self.queues[id].counters),
            Place::Client(_) => None,
        }
    }

    /// Every exchange and queue with its counters, deleted ones too.
    pub fn places(&self) -> impl Iterator<Item = (Place, &Counters)> {
        let exchanges = self.exchanges.iter().map(|(id, exchange)| (Place::Exchange(id), &exchange.counters));
        exchanges.chain(self.queues.iter().map(|(id, queue)| (Place::Queue(id), &queue.counters)))
    }

    /// How many steps the latest routing took.
    pub fn routing_effort(&self) -> usize {
        self.router.borrow().effort
    }

    pub fn vhost_id(&self, name: &str) -> Option<VhostId> {
        self.vhost_names.get(name)
    }

    pub fn exchange_id(&self, vhost: &str, name: &str) -> Option<ExchangeId> {
        self.vhosts[self.vhost_id(vhost)?].exchanges.get(name)
    }

    pub fn queue_id(&self, vhost: &str, name: &str) -> Option<QueueId> {
        self.vhosts[self.vhost_id(vhost)?].queues.get(name)
    }

    pub fn vhost(&self, id: VhostId) -> &Vhost {
        &self.vhosts[id]
    }

    pub fn exchange(&self, id: ExchangeId) -> &Exchange {
        &self.exchanges[id]
    }

    pub fn queue(&self, id: QueueId) -> &Queue {
        &self.queues[id]
    }

    /// The queue whose id has this `index`.
    #[cfg(feature = "js")]
    pub(crate) fn queue_at(&self, index: u32) -> &Queue {
        &self.queues[QueueId(index)]
    }

    pub fn binding(&self, id: BindingId) -> &Binding {
        &self.bindings.all[id]
    }

    pub fn client(&self, id: ClientId) -> &Client {
        &self.clients[id]
    }

    pub fn consumer(&self, id: ConsumerId) -> &Consumer {
        &self.consumers[id]
    }

    pub fn vhosts(&self) -> impl Iterator<Item = (VhostId, &Vhost)> {
        self.vhosts.iter()
    }

    /// Includes each vhost's nameless and `amq.*` exchanges.
    pub fn exchanges(&self) -> impl Iterator<Item = (ExchangeId, &Exchange)> {
        self.exchanges.iter().filter(|(_, exchange)| !exchange.deleted)
    }

    pub fn queues(&self) -> impl Iterator<Item = (QueueId, &Queue)> {
        self.queues.iter().filter(|(_, queue)| !queue.deleted)
    }

    /// Every exchange and queue that there has been, deleted ones too, each kind oldest first.
    pub fn destinations_ever(&self) -> impl DoubleEndedIterator<Item = Destination> {
        self.exchanges.ids().map(Destination::Exchange).chain(self.queues.ids().map(Destination::Queue))
    }

    pub fn bindings(&self) -> impl Iterator<Item = (BindingId, &Binding)> {
        self.bindings.all.iter().filter(|&(id, _)| self.is_bound(id))
    }

    /// The bindings whose source is `exchange`, oldest first.
    pub fn bindings_from(&self, exchange: ExchangeId) -> impl Iterator<Item = (BindingId, &Binding)> {
        let ids = self.exchanges[exchange].outgoing.bindings.iter();
        ids.filter(|&&id| self.is_bound(id)).map(|&id| (id, self.binding(id)))
    }

    /// The bindings that lead to `destination`, and those that [once did](Self::is_bound). Oldest first.
    pub fn bindings_ever_to(&self, destination: Destination) -> &[BindingId] {
        match destination {
            Destination::Exchange(id) => self.exchanges[id].incoming.ids(),
            Destination::Queue(id) => self.queues[id].incoming.ids(),
        }
    }

    pub fn is_bound(&self, id: BindingId) -> bool {
        self.bindings.destinations[id].is_some()
    }

    /// What a client has not settled, by delivery tag. [`Entry::consumer`] says who received each.
    pub fn unacked(&self, client: ClientId) -> impl Iterator<Item = (u64, &Entry)> {
        let held = self.clients[client].channel.unacked.iter();
        held.map(|(&tag, entry)| (tag, entry)).filter(|(_, entry)| !self.queues[entry.queue].deleted)
    }
}
