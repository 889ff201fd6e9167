//! The broker's clients that a simulation plays.

use super::Simulation;
use super::instances::InstanceId;
use crate::broker::{ClientId, Command, Refusal, Reply, cost};
use crate::scenario::NodeKey;

#[derive(Clone, Copy, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) enum Role {
    Producer(InstanceId),
    Consumer(InstanceId),
}

impl Simulation {
    #[inline]
    pub(super) fn role(&self, client: ClientId) -> Option<Role> {
        self.roles.get(client.index()).copied().flatten()
    }

    pub(super) fn add_client(&mut self, role: Role) -> ClientId {
        let client = self.broker.client_named(&match role {
            Role::Producer(id) => format!("producer {}.{}", id.stack(), id.number()),
            Role::Consumer(id) => format!("consumer {}.{}", id.stack(), id.number()),
        });
        self.roles.resize(self.roles.len().max(client.index() + 1), None);
        self.roles[client.index()] = Some(role);
        client
    }

    pub(super) fn execute(&mut self, client: ClientId, command: Command) -> Result<Reply, Refusal> {
        self.check_effort()?;
        self.broker.charge(cost::COMMAND);
        self.broker.execute(client, command)
    }

    /// Connects a client, and first creates its vhost if that does not exist.
    pub(super) fn log_in(
        &mut self,
        client: ClientId,
        vhost: &str,
        user: Option<&str>,
    ) -> Result<(), Refusal> {
        if self.broker.vhost_id(vhost).is_none() {
            self.execute(client, Command::VhostAdd { name: vhost.to_owned(), default_queue_type: None })?;
        }
        let connect = Command::Connect {
            vhost: vhost.to_owned(),
            user: user.map(str::to_owned),
            all_permissions: false,
        };
        self.execute(client, connect).map(drop)
    }

    pub(super) fn log_out(&mut self, client: ClientId) {
        // A disconnect is never refused.
        let _ = self.broker.execute(client, Command::Disconnect);
    }

    /// The client that declares the topology and acts by hand in `vhost`, as `user` or with every permission.
    pub(super) fn operator(&mut self, vhost: &str, user: Option<&str>) -> Result<ClientId, Refusal> {
        let name = ["operator", vhost, user.unwrap_or_default()].join("\0");
        let client = self.broker.client_named(&name);
        if !self.broker.client(client).connected {
            self.log_in(client, vhost, user)?;
        }
        Ok(client)
    }

    /// Runs a command that touches `node`, through the connection that owns it if it is exclusive.
    pub(super) fn operate_on(
        &mut self,
        node: &NodeKey,
        user: Option<&str>,
        command: Command,
    ) -> Result<(), Refusal> {
        self.operate_through(self.owner(node), node, user, command)
    }

    /// Runs a command through `owner`, or else through the operator client of the node's vhost.
    pub(super) fn operate_through(
        &mut self,
        owner: Option<ClientId>,
        node: &NodeKey,
        user: Option<&str>,
        command: Command,
    ) -> Result<(), Refusal> {
        let client = owner.map_or_else(|| self.operator(&node.vhost, user), Ok)?;
        let outcome = self.execute(client, command).map(drop);
        if let (Err(refusal), Some(Role::Consumer(id))) = (&outcome, self.role(client)) {
            self.refuse_consumer(id, refusal.clone());
        }
        outcome
    }
}
