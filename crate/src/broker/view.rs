//! Reading the broker's state. Lists show what is live. An id always resolves: to a deleted object for
//! [a while](super::limits::KEPT_AFTER_DELETION), and then to a deleted placeholder named `amq.deleted`.

use super::{
    Binding, BindingId, Broker, Client, ClientId, Consumer, ConsumerId, Counters, Destination, Entry,
    Exchange, ExchangeId, Place, Queue, QueueId, Version, Vhost, VhostId,
};

impl Broker {
    pub fn version(&self) -> Version {
        self.version
    }

    pub fn counters(&self) -> &Counters {
        &self.ledger.totals
    }

    /// `None` for a client, for what has been freed, and for an id that a later state of this broker gave out.
    pub fn counters_at(&self, place: Place) -> Option<&Counters> {
        match place {
            Place::Exchange(id) => self.exchanges.get(id).map(|exchange| &exchange.counters),
            Place::Queue(id) => self.queues.get(id).map(|queue| &queue.counters),
            Place::Client(_) => None,
        }
    }

    /// Every exchange and queue with its counters, recently deleted ones too.
    pub fn places(&self) -> impl Iterator<Item = (Place, &Counters)> {
        let exchanges = self
            .exchanges
            .iter_with_retired()
            .map(|(id, exchange)| (Place::Exchange(id), &exchange.counters));
        exchanges
            .chain(self.queues.iter_with_retired().map(|(id, queue)| (Place::Queue(id), &queue.counters)))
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
        self.queues.at_index(index as usize)
    }

    /// How often a queue has been given the index of an earlier one.
    #[cfg(feature = "js")]
    pub(crate) fn reused_queue_indexes(&self) -> u64 {
        self.queues.created - self.queues.slot_count() as u64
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
        self.exchanges.iter()
    }

    pub fn queues(&self) -> impl Iterator<Item = (QueueId, &Queue)> {
        self.queues.iter().filter(|(_, queue)| !queue.deleted)
    }

    /// Every exchange and queue, recently deleted ones too, each kind oldest first.
    pub fn destinations_ever(&self) -> impl DoubleEndedIterator<Item = Destination> {
        let exchanges = self.exchanges.ids_by_age().into_iter().map(Destination::Exchange);
        exchanges.chain(self.queues.ids_by_age().into_iter().map(Destination::Queue))
    }

    pub fn bindings(&self) -> impl Iterator<Item = (BindingId, &Binding)> {
        self.bindings.all.iter()
    }

    /// Includes those that were recently removed.
    pub fn bindings_ever(&self) -> impl Iterator<Item = (BindingId, &Binding)> {
        self.bindings.all.iter_with_retired()
    }

    pub fn consumer_count(&self) -> usize {
        self.consumers.live_count()
    }

    pub fn binding_count(&self) -> usize {
        self.bindings.all.live_count()
    }

    /// The bindings whose source is `exchange`, oldest first.
    pub fn bindings_from(&self, exchange: ExchangeId) -> impl Iterator<Item = (BindingId, &Binding)> {
        let ids = self.exchanges[exchange].outgoing.bindings.iter();
        ids.filter(|&&id| self.is_bound(id)).map(|&id| (id, self.binding(id)))
    }

    /// The bindings that lead to `destination`, and those that [recently did](Self::is_bound). Oldest first.
    pub fn bindings_ever_to(&self, destination: Destination) -> &[BindingId] {
        match destination {
            Destination::Exchange(id) => self.exchanges[id].incoming.ids(),
            Destination::Queue(id) => self.queues[id].incoming.ids(),
        }
    }

    pub fn is_bound(&self, id: BindingId) -> bool {
        self.bindings.all.is_live(id)
    }

    /// The queue that a channel may read under `name`, which stands for its last declared one if it is empty.
    pub fn queue_named_by(&self, client: ClientId, name: &str) -> Option<QueueId> {
        self.readable_queue(client, name).ok()
    }

    /// A number that is the same for two routings if they reached the same queues, for the latest routing.
    pub(crate) fn last_destinations(&self) -> u64 {
        let router = self.router.borrow();
        router.queues.iter().fold(1, |hash, queue| hash.wrapping_mul(1_000_003) ^ queue.index() as u64)
    }

    #[inline]
    pub fn unacked_count(&self, client: ClientId) -> usize {
        self.clients[client].channel.unacked.len()
    }

    /// How many of a channel's deliveries no longer wait for an answer.
    #[inline]
    pub(crate) fn settled_count(&self, client: ClientId) -> u64 {
        self.clients[client].channel.last_tag - self.unacked_count(client) as u64
    }

    /// What a client has not settled, by delivery tag. [`Entry::consumer`] says who received each.
    pub fn unacked(&self, client: ClientId) -> impl Iterator<Item = (u64, &Entry)> {
        let held = self.clients[client].channel.unacked.iter();
        held.filter(|(_, entry)| !self.queues[entry.queue].deleted)
    }
}
