//! Connections. A client is one channel of a connection, and the client of channel 1 stands for the connection too.

use std::mem;
use std::rc::Rc;

use super::channel::Channel;
use super::queue::Departure;
use super::{Broker, ClientId, QueueId, Refusal, ShovelId, Vhost, VhostId};
use crate::time::Micros;

const FIRST_CHANNEL: u16 = 1;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Client {
    /// This and the next three are the connection's.
    pub name: Rc<str>,
    pub vhost: VhostId,
    pub user: Option<Rc<str>>,
    pub connected: bool,
    /// The channel's number.
    pub number: u16,
    /// Whether no permission and no password was checked for `user`.
    pub(super) has_all_permissions: bool,
    /// `None` for channel 1.
    pub(super) connection: Option<ClientId>,
    /// A connection's other channels, in order of their numbers.
    pub(super) channels: Vec<(u16, ClientId)>,
    /// The shovel that reads through this client.
    pub(super) shovel: Option<ShovelId>,
    /// The client that a queue's [`Inflow`](super::queue::Inflow) credits with its messages, if not itself.
    pub(super) counted_as: Option<ClientId>,
    /// Whether nobody holds its id, so that it can be freed while it is not connected.
    pub(super) is_temporary: bool,
    pub(super) exclusive_queues: Vec<QueueId>,
    pub(super) channel: Channel,
    /// When its deliveries are next checked for a consumer timeout.
    pub(super) timeout_check: Micros,
}

impl Client {
    pub(super) fn new(name: &str, vhost: VhostId) -> Self {
        Self {
            name: name.into(),
            vhost,
            user: None,
            connected: false,
            number: FIRST_CHANNEL,
            has_all_permissions: false,
            connection: None,
            channels: Vec::new(),
            shovel: None,
            counted_as: None,
            is_temporary: false,
            exclusive_queues: Vec::new(),
            channel: Channel::default(),
            timeout_check: Micros::MAX,
        }
    }
}

impl Broker {
    /// The client of this name, made on first use. It keeps its id for good, and any command reconnects it
    /// to the vhost of its last `Connect`, or to `/`.
    pub fn client_named(&mut self, name: &str) -> ClientId {
        let id = self.temporary_client(name);
        self.clients[id].is_temporary = false;
        id
    }

    /// Makes queues count what `client` publishes as coming from `origin`.
    pub fn count_as(&mut self, client: ClientId, origin: ClientId) {
        self.clients[client].counted_as = Some(origin);
    }

    /// Lets a client and its channels be freed once it is not connected. Their ids must not be used after that.
    pub fn forget_client(&mut self, id: ClientId) {
        let connection = self.connection_of(id);
        self.clients[connection].is_temporary = true;
    }

    /// The channel of this number on the connection of `client`, made on first use.
    pub fn channel(&mut self, client: ClientId, number: u16) -> ClientId {
        let id = self.connection_of(client);
        let connection = &self.clients[id];
        match connection.channels.binary_search_by_key(&number, |channel| channel.0) {
            _ if number == FIRST_CHANNEL => id,
            Ok(place) => connection.channels[place].1,
            Err(place) => {
                let channel = Client {
                    number,
                    connection: Some(id),
                    ..Client::new(&connection.name, connection.vhost)
                };
                let channel = self.clients.add(channel);
                self.clients[id].channels.insert(place, (number, channel));
                channel
            }
        }
    }

    /// The client that stands for the connection of this channel.
    #[inline]
    pub fn connection_of(&self, channel: ClientId) -> ClientId {
        self.clients[channel].connection.unwrap_or(channel)
    }

    /// Connects the connection of a channel that is opening, and gives the channel its login.
    pub(super) fn join_connection(&mut self, id: ClientId) {
        let connection = self.connection_of(id);
        self.clients[connection].connected = true;
        let Client { vhost, ref user, has_all_permissions, .. } = self.clients[connection];
        let login = (vhost, user.clone(), has_all_permissions, true);
        let client = &mut self.clients[id];
        (client.vhost, client.user, client.has_all_permissions, client.connected) = login;
    }

    /// As `client_named`, for one command.
    pub(super) fn temporary_client(&mut self, name: &str) -> ClientId {
        self.client_names.get(name).unwrap_or_else(|| {
            let id = self.clients.add(Client { is_temporary: true, ..Client::new(name, VhostId::DEFAULT) });
            self.client_names.insert(name.into(), id);
            id
        })
    }

    pub(super) fn vhost_of(&self, client: ClientId) -> &Vhost {
        &self.vhosts[self.clients[client].vhost]
    }

    pub(super) fn connect(
        &mut self,
        id: ClientId,
        vhost: &str,
        user: Option<&str>,
        all_permissions: bool,
    ) -> Result<(), Refusal> {
        let vhost = self.check_login(vhost, user.filter(|_| !all_permissions))?;
        let id = self.connection_of(id);
        self.disconnect(id);
        let client = &mut self.clients[id];
        (client.vhost, client.user, client.has_all_permissions) =
            (vhost, user.map(Rc::from), all_permissions);
        client.connected = true;
        Ok(())
    }

    pub(super) fn disconnect(&mut self, client: ClientId) {
        let connection = self.connection_of(client);
        let others = self.clients[connection].channels.clone();
        // Every channel goes at once, so none is sent what another gives back.
        for &(_, channel) in &others {
            for consumer in self.clients[channel].channel.consumers.clone() {
                self.stop_consumer(consumer, Departure::ChannelClosed);
            }
        }
        for channel in std::iter::once(connection).chain(others.into_iter().map(|(_, channel)| channel)) {
            self.close_channel(channel);
            self.clients[channel].connected = false;
        }
        for queue in mem::take(&mut self.clients[connection].exclusive_queues) {
            self.remove_queue(queue);
        }
    }
}
