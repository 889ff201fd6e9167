//! Virtual hosts: each has its own names, policies and permissions.

use std::rc::Rc;

use super::ids::Names;
use super::link::StoredParameter;
use super::policy::Rule;
use super::refusal::Resource;
use super::{
    Broker, Client, ClientId, ExchangeDeclare, ExchangeId, ExchangeType, Feature, Pattern, Permission,
    QueueId, QueueType, Refusal, ResourceKind, VhostId, limits,
};
use crate::value::{Table, Value};

pub const DEFAULT_VHOST: &str = "/";
/// Who a client is that names no user.
const DEFAULT_USER: &str = "guest";

const STANDARD_EXCHANGES: [(&str, ExchangeType); 7] = [
    ("", ExchangeType::Direct),
    ("amq.direct", ExchangeType::Direct),
    ("amq.fanout", ExchangeType::Fanout),
    ("amq.topic", ExchangeType::Topic),
    ("amq.headers", ExchangeType::Headers),
    ("amq.match", ExchangeType::Headers),
    ("amq.rabbitmq.trace", ExchangeType::Topic),
];

/// Whether a vhost has an exchange of this name without anybody declaring it.
pub(crate) fn is_standard_exchange(name: &str) -> bool {
    STANDARD_EXCHANGES.iter().any(|(standard, _)| *standard == name) || Feature::SystemExchange.includes(name)
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Vhost {
    pub name: Rc<str>,
    pub default_queue_type: QueueType,
    /// Whether that type was set, and is not just the broker's own default.
    pub(super) has_default_queue_type: bool,
    pub(super) exchanges: Names<ExchangeId>,
    pub(super) queues: Names<QueueId>,
    pub(super) policies: Vec<Rc<Rule>>,
    grants: Vec<Rc<Grant>>,
    pub(super) parameters: Vec<Rc<StoredParameter>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Right {
    Configure,
    Write,
    Read,
}

impl Right {
    pub fn name(self) -> &'static str {
        ["configure", "write", "read"][self as usize]
    }
}

/// One user's permission in a vhost, with a pattern for each right.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Grant {
    user: String,
    patterns: [Pattern; 3],
}

impl Vhost {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            default_queue_type: QueueType::Classic,
            has_default_queue_type: false,
            exchanges: Names::default(),
            queues: Names::default(),
            policies: Vec::new(),
            grants: Vec::new(),
            parameters: Vec::new(),
        }
    }

    pub(super) fn exchange<'a>(&'a self, name: &'a str) -> Resource<'a> {
        Resource { kind: ResourceKind::Exchange, name, vhost: &self.name }
    }

    pub(super) fn queue<'a>(&'a self, name: &'a str) -> Resource<'a> {
        Resource { kind: ResourceKind::Queue, name, vhost: &self.name }
    }
}

impl Broker {
    pub(super) fn create_vhost(&mut self, name: &str) -> VhostId {
        let vhost = self.vhosts.add(Vhost::new(name));
        self.vhost_names.insert(name.into(), vhost);
        self.federation.invalidate();
        self.federation.invalidate_queues();
        for (name, kind) in STANDARD_EXCHANGES {
            self.create_standard_exchange(vhost, name, kind);
        }
        vhost
    }

    fn create_standard_exchange(&mut self, vhost: VhostId, name: &str, kind: ExchangeType) {
        let internal = Feature::SystemExchange.includes(name);
        let declare =
            ExchangeDeclare { name: name.to_owned(), durable: true, internal, ..Default::default() };
        self.create_exchange(vhost, declare, kind);
    }

    /// The event and log exchanges exist where a plugin or a setting puts them, which a binding is taken to show.
    pub(super) fn provide_system_exchange(&mut self, vhost: VhostId, name: &str) {
        if self.has_plugins
            && Feature::SystemExchange.includes(name)
            && self.vhosts[vhost].exchanges.get(name).is_none()
        {
            self.create_standard_exchange(vhost, name, ExchangeType::Topic);
        }
    }

    pub(super) fn add_vhost(&mut self, name: &str, default_queue_type: Option<&str>) -> Result<(), Refusal> {
        limits::check_name(name)?;
        let unknown = |kind| Refusal::UnknownDefaultQueueType { name: str::to_owned(kind) };
        let kind = default_queue_type
            .map(|kind| QueueType::from_name(kind).ok_or_else(|| unknown(kind)))
            .transpose()?;
        let vhost = match self.vhost_names.get(name) {
            Some(vhost) => vhost,
            None => {
                limits::check_room(self.vhosts.live_count(), limits::VHOSTS)?;
                self.create_vhost(name)
            }
        };
        if let Some(kind) = kind {
            self.vhosts[vhost].default_queue_type = kind;
            self.vhosts[vhost].has_default_queue_type = true;
        }
        Ok(())
    }

    /// The vhost that a management command names.
    pub(super) fn managed_vhost(&self, name: &str) -> Result<VhostId, Refusal> {
        self.vhost_names.get(name).ok_or(Refusal::VhostNotFound)
    }

    pub(super) fn set_permission(&mut self, permission: Permission) -> Result<(), Refusal> {
        let Permission { user, vhost, configure, write, read } = permission;
        limits::check_name(&user)?;
        let vhost = self.managed_vhost(&vhost)?;
        let compile = |text: &str| Pattern::on(self.version, if text.is_empty() { "^$" } else { text });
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

    /// Whether this user has a permission in any vhost.
    pub fn has_user(&self, user: &str) -> bool {
        self.vhosts.iter().any(|(vhost, _)| self.grant(vhost, user).is_some())
    }

    /// The vhost, if the user may connect to it.
    pub(super) fn check_login(&self, vhost: &str, user: Option<&str>) -> Result<VhostId, Refusal> {
        if user.is_some_and(|user| !self.has_user(user)) {
            return Err(Refusal::LoginRefused);
        }
        match (self.vhost_names.get(vhost), user) {
            (None, _) => Err(Refusal::UnknownVhost { vhost: vhost.to_owned() }),
            (Some(id), Some(user)) if self.grant(id, user).is_none() => {
                Err(Refusal::VhostDenied { vhost: vhost.to_owned(), user: user.to_owned() })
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
        let Some(user) = client.user.as_ref().filter(|_| !client.has_all_permissions) else { return Ok(()) };
        if resource.kind == ResourceKind::Exchange && resource.name.is_empty() {
            resource.name = "amq.default";
        }
        if let Some(grant) = self.grant(client.vhost, user)
            && let pattern = &grant.patterns[right as usize]
            && (!pattern.is_simulated() || self.matches(pattern, resource.name)?)
        {
            return Ok(());
        }
        Err(Refusal::PermissionDenied { right, resource: resource.owned(), user: user.to_string() })
    }

    /// The broker's own links have no user, and may pass on any `user_id`.
    pub(super) fn check_user_id(&self, client: ClientId, claimed: &str) -> Result<(), Refusal> {
        let user = match &self.clients[client] {
            Client { user: Some(user), .. } => user,
            Client { has_all_permissions: true, .. } => return Ok(()),
            _ => DEFAULT_USER,
        };
        if claimed != user {
            return Err(Refusal::WrongUserId { claimed: claimed.to_owned(), user: user.to_owned() });
        }
        Ok(())
    }

    /// Where a passive declare needs a permission, any of the three will do.
    pub(super) fn check_passive_declare(&self, client: ClientId, resource: Resource) -> Result<(), Refusal> {
        if !self.version.rules().passive_declare_needs_permission {
            return Ok(());
        }
        let check = |right| self.check_access(client, right, resource);
        check(Right::Read).or_else(|_| check(Right::Write)).or_else(|_| check(Right::Configure))
    }

    /// Naming a dead-letter or alternate exchange needs the rights that moving the messages by hand would.
    pub(super) fn check_onward_exchange(
        &self,
        client: Option<ClientId>,
        resource: Resource,
        arguments: &Table,
        argument: &'static str,
    ) -> Result<(), Refusal> {
        match (arguments.get(argument), client) {
            (Some(Value::Text(name)), Some(client)) => {
                self.check_access(client, Right::Read, resource)?;
                self.check_access(
                    client,
                    Right::Write,
                    Resource { kind: ResourceKind::Exchange, name, ..resource },
                )
            }
            (None | Some(Value::Text(_)), _) => Ok(()),
            (Some(value), _) => Err(Refusal::InvalidArgumentType {
                resource: resource.owned(),
                argument,
                value: value.clone(),
            }),
        }
    }
}
