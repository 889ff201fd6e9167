//! The broker's clients that a simulation plays.

use super::Simulation;
use crate::broker::{ClientId, Command, Refusal, Reply};

#[derive(Clone, Copy)]
pub(super) enum Role {
    Producer(usize),
    Consumer(usize),
}

impl Simulation {
    #[inline]
    pub(super) fn role(&self, client: ClientId) -> Option<Role> {
        self.roles.get(client.index()).copied().flatten()
    }

    pub(super) fn add_client(&mut self, role: Role) -> ClientId {
        let client = self.broker.client_named(&match role {
            Role::Producer(index) => format!("producer {index}"),
            Role::Consumer(index) => format!("consumer {index}"),
        });
        self.roles.resize(client.index() + 1, None);
        self.roles[client.index()] = Some(role);
        client
    }

    pub(super) fn log_in(&mut self, client: ClientId, vhost: &str) -> Result<(), Refusal> {
        self.broker.execute(client, Command::Connect { vhost: vhost.to_owned(), user: None }).map(drop)
    }

    pub(super) fn log_out(&mut self, client: ClientId) {
        // A disconnect is never refused.
        let _ = self.broker.execute(client, Command::Disconnect);
    }

    /// The client, with every permission, that declares the topology and acts by hand in `vhost`.
    pub(super) fn operator(&mut self, vhost: &str) -> Result<ClientId, Refusal> {
        let client = self.broker.client_named(&format!("operator {vhost}"));
        if !self.broker.client(client).connected {
            self.add_vhost(client, vhost)?;
            self.log_in(client, vhost)?;
        }
        Ok(client)
    }

    pub(super) fn operate(&mut self, vhost: &str, command: Command) -> Result<Reply, Refusal> {
        let client = self.operator(vhost)?;
        self.broker.execute(client, command)
    }

    /// Naming a vhost is enough to make it exist.
    fn add_vhost(&mut self, client: ClientId, name: &str) -> Result<(), Refusal> {
        if self.broker.vhost_id(name).is_none() {
            self.broker
                .execute(client, Command::VhostAdd { name: name.to_owned(), default_queue_type: None })?;
        }
        Ok(())
    }
}
