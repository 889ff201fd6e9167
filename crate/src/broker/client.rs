//! Clients. Each is one connection with one channel, in confirm mode.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use super::ids::Names;
use super::{Broker, ClientId, ConsumerId, Entry, ExchangeId, QueueId, Refusal, Vhost, VhostId};

#[derive(Clone)]
pub struct Client {
    pub name: Rc<str>,
    pub vhost: VhostId,
    pub user: Option<Rc<str>>,
    pub connected: bool,
    /// The shovel that reads through this client.
    pub(super) shovel: Option<u32>,
    pub(super) exclusive_queues: Vec<QueueId>,
    pub(super) channel: Channel,
}

#[derive(Clone, Default)]
pub(super) struct Channel {
    /// Tells this channel from the client's earlier ones.
    pub number: u32,
    pub last_tag: u64,
    pub unacked: BTreeMap<u64, Entry>,
    /// May include some that the broker has cancelled.
    pub consumers: Vec<ConsumerId>,
    pub consumer_tags: Names<ConsumerId>,
    pub prefetch: u16,
    pub global_prefetch: u16,
    pub global_used: usize,
    /// What an empty queue name stands for.
    pub last_declared: Option<Rc<str>>,
    /// The exchange last published to, which has passed the checks.
    pub checked_exchange: Option<ExchangeId>,
    /// The names of quorum queues that it has read, and that were deleted without its being told.
    pub stale_queues: Vec<Rc<str>>,
}

impl Channel {
    pub fn is_globally_full(&self) -> bool {
        self.global_prefetch > 0 && self.global_used >= usize::from(self.global_prefetch)
    }
}

impl Broker {
    /// The client of this name, made on first use. It keeps its id for good, and any command reconnects it
    /// to the vhost of its last `Connect`, or to `/`.
    pub fn client_named(&mut self, name: &str) -> ClientId {
        self.client_names.get(name).unwrap_or_else(|| {
            let client = self.add_client(name, VhostId::DEFAULT);
            self.client_names.insert(name.into(), client);
            client
        })
    }

    pub(super) fn add_client(&mut self, name: &str, vhost: VhostId) -> ClientId {
        self.clients.add(Client {
            name: name.into(),
            vhost,
            user: None,
            connected: false,
            shovel: None,
            exclusive_queues: Vec::new(),
            channel: Channel::default(),
        })
    }

    pub(super) fn vhost_of(&self, client: ClientId) -> &Vhost {
        &self.vhosts[self.clients[client].vhost]
    }

    pub(super) fn connect(&mut self, id: ClientId, vhost: &str, user: Option<&str>) -> Result<(), Refusal> {
        let vhost = self.check_login(vhost, user)?;
        self.disconnect(id);
        let client = &mut self.clients[id];
        (client.vhost, client.user, client.connected) = (vhost, user.map(Rc::from), true);
        Ok(())
    }

    pub(super) fn disconnect(&mut self, client: ClientId) {
        self.close_channel(client);
        self.clients[client].connected = false;
        for queue in mem::take(&mut self.clients[client].exclusive_queues) {
            self.remove_queue(queue);
        }
    }

    /// Runs an AMQP method to its end. A refusal closes the channel or the connection.
    #[inline]
    pub(super) fn on_channel<T>(
        &mut self,
        client: ClientId,
        method: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.clients[client].connected = true;
        let result = method(self);
        match &result {
            Ok(_) => {}
            Err(refusal) if refusal.closes_connection() => self.disconnect(client),
            Err(_) => self.close_channel(client),
        }
        self.finish_instant();
        result
    }

    /// Each queue loses the channel's consumers and takes back what it held, in one step.
    fn close_channel(&mut self, client: ClientId) {
        let channel = &mut self.clients[client].channel;
        let fresh = Channel { number: channel.number.wrapping_add(1), ..Channel::default() };
        let Channel { mut unacked, consumers, .. } = mem::replace(channel, fresh);
        let mut held = Vec::new();
        while let Some(delivery) = unacked.pop_first() {
            held.push(delivery);
        }
        for &consumer in &consumers {
            self.stop_consumer(consumer);
        }
        self.take_back(client, held);
        for consumer in consumers {
            self.after_consumer_left(self.consumers[consumer].queue);
        }
    }

    pub(super) fn set_prefetch(&mut self, client: ClientId, prefetch: u16, global: bool) {
        let channel = &mut self.clients[client].channel;
        if channel.global_prefetch == 0 {
            channel.global_used = channel.unacked.len();
        }
        // Setting the per-consumer limit lifts the global one.
        (channel.prefetch, channel.global_prefetch) =
            if global { (channel.prefetch, prefetch) } else { (prefetch, 0) };
        self.resume_channel(client);
    }

    pub(super) fn forget_checked_exchanges(&mut self) {
        for client in self.clients.ids() {
            self.clients[client].channel.checked_exchange = None;
        }
    }
}
