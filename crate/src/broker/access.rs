//! Users' permissions.

use std::rc::Rc;

use super::refusal::{Resource, refuse};
use super::{Broker, ClientId, Pattern, Permission, Refusal, VhostId, erlang, limits};
use crate::value::{Table, Value};

#[derive(Clone, Copy)]
pub(super) enum Right {
    Configure,
    Write,
    Read,
}

pub(super) struct Grant {
    user: String,
    patterns: [Pattern; 3],
}

impl Broker {
    pub(super) fn set_permission(&mut self, permission: Permission) -> Result<(), Refusal> {
        let Permission { user, vhost, configure, write, read } = permission;
        limits::check_name(&user)?;
        let vhost = self.managed_vhost(&vhost)?;
        let compile = |text: &str| Pattern::new(if text.is_empty() { "^$" } else { text });
        let grant = Grant { patterns: [compile(&configure)?, compile(&write)?, compile(&read)?], user };
        let grants = &mut self.vhosts[vhost].grants;
        grants.retain(|other| other.user != grant.user);
        limits::check_room(grants.len(), limits::RULES)?;
        grants.push(Rc::new(grant));
        self.forget_checked_exchanges();
        Ok(())
    }

    pub(super) fn clear_permission(&mut self, user: &str, vhost: &str) -> Result<(), Refusal> {
        let vhost = self.managed_vhost(vhost)?;
        self.vhosts[vhost].grants.retain(|grant| grant.user != user);
        self.forget_checked_exchanges();
        Ok(())
    }

    fn grant(&self, vhost: VhostId, user: &str) -> Option<&Grant> {
        self.charge(1 + self.vhosts[vhost].grants.len());
        self.vhosts[vhost].grants.iter().find(|grant| grant.user == user).map(|grant| &**grant)
    }

    /// The vhost, if the user may connect to it.
    pub(super) fn check_login(&self, vhost: &str, user: Option<&str>) -> Result<VhostId, Refusal> {
        if user.is_some_and(|user| self.vhosts.ids().all(|vhost| self.grant(vhost, user).is_none())) {
            return refuse!(
                AccessRefused,
                "Login was refused using authentication mechanism PLAIN. For details see the broker logfile."
            );
        }
        match (self.vhost_names.get(vhost), user) {
            (None, _) => refuse!(NotAllowed, "vhost {vhost} not found"),
            (Some(id), Some(user)) if self.grant(id, user).is_none() => {
                refuse!(NotAllowed, "access to vhost '{vhost}' refused for user '{user}'")
            }
            (Some(id), _) => Ok(id),
        }
    }

    pub(super) fn check_access(
        &self,
        client: ClientId,
        right: Right,
        mut resource: Resource,
    ) -> Result<(), Refusal> {
        let client = &self.clients[client];
        let Some(user) = &client.user else { return Ok(()) };
        if resource.kind == "exchange" && resource.name.is_empty() {
            resource.name = "amq.default";
        }
        if let Some(grant) = self.grant(client.vhost, user)
            && self.matches(&grant.patterns[right as usize], resource.name)?
        {
            return Ok(());
        }
        let right = ["configure", "write", "read"][right as usize];
        refuse!(AccessRefused, "{right} access to {resource} refused for user '{user}'")
    }

    /// Naming a dead-letter or alternate exchange needs the rights that moving the messages by hand would.
    pub(super) fn check_onward_exchange(
        &self,
        client: Option<ClientId>,
        resource: Resource,
        arguments: &Table,
        argument: &str,
    ) -> Result<(), Refusal> {
        match (arguments.get(argument), client) {
            (Some(Value::Text(name)), Some(client)) => {
                self.check_access(client, Right::Read, resource)?;
                self.check_access(client, Right::Write, Resource { kind: "exchange", name, ..resource })
            }
            (None | Some(Value::Text(_)), _) => Ok(()),
            (Some(other), _) => {
                let kind = erlang::type_name(other);
                refuse!(PreconditionFailed, "invalid type '{kind}' for arg '{argument}' in {resource}")
            }
        }
    }
}
