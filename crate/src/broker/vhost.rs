//! Virtual hosts: each has its own names, policies and permissions.

use std::rc::Rc;

use super::access::Grant;
use super::ids::Names;
use super::policy::Rule;
use super::refusal::Resource;
use super::{
    Broker, ExchangeDeclare, ExchangeId, ExchangeType, Parameter, QueueId, QueueType, Refusal, VhostId,
    limits,
};

pub const DEFAULT_VHOST: &str = "/";

const STANDARD_EXCHANGES: [(&str, ExchangeType); 7] = [
    ("", ExchangeType::Direct),
    ("amq.direct", ExchangeType::Direct),
    ("amq.fanout", ExchangeType::Fanout),
    ("amq.topic", ExchangeType::Topic),
    ("amq.headers", ExchangeType::Headers),
    ("amq.match", ExchangeType::Headers),
    ("amq.rabbitmq.trace", ExchangeType::Topic),
];

/// Whether every vhost starts with an exchange of this name.
pub(crate) fn is_standard_exchange(name: &str) -> bool {
    STANDARD_EXCHANGES.iter().any(|(standard, _)| *standard == name)
}

#[derive(Clone)]
pub struct Vhost {
    pub name: Rc<str>,
    pub default_queue_type: QueueType,
    pub(super) exchanges: Names<ExchangeId>,
    pub(super) queues: Names<QueueId>,
    pub(super) policies: Vec<Rc<Rule>>,
    pub(super) grants: Vec<Rc<Grant>>,
    pub(super) parameters: Vec<Rc<Parameter>>,
}

impl VhostId {
    pub const DEFAULT: Self = Self(0);
}

impl Vhost {
    pub(super) fn exchange<'a>(&'a self, name: &'a str) -> Resource<'a> {
        Resource { kind: "exchange", name, vhost: &self.name }
    }

    pub(super) fn queue<'a>(&'a self, name: &'a str) -> Resource<'a> {
        Resource { kind: "queue", name, vhost: &self.name }
    }
}

impl Broker {
    pub(super) fn create_vhost(&mut self, name: &str) -> VhostId {
        let vhost = self.vhosts.add(Vhost {
            name: name.into(),
            default_queue_type: QueueType::Classic,
            exchanges: Names::default(),
            queues: Names::default(),
            policies: Vec::new(),
            grants: Vec::new(),
            parameters: Vec::new(),
        });
        self.vhost_names.insert(name.into(), vhost);
        self.federation.reconsider();
        for (name, kind) in STANDARD_EXCHANGES {
            let internal = name == "amq.rabbitmq.trace";
            let declare =
                ExchangeDeclare { name: name.to_owned(), durable: true, internal, ..Default::default() };
            self.create_exchange(vhost, declare, kind);
        }
        vhost
    }

    pub(super) fn add_vhost(&mut self, name: &str, default_queue_type: Option<&str>) -> Result<(), Refusal> {
        limits::check_name(name)?;
        let unknown = |kind| Refusal::bad_request(format!("unsupported queue type '{kind}'"));
        let kind = default_queue_type
            .map(|kind| QueueType::from_name(kind).ok_or_else(|| unknown(kind)))
            .transpose()?;
        let vhost = match self.vhost_names.get(name) {
            Some(vhost) => vhost,
            None => {
                limits::check_room(self.vhosts.len(), limits::VHOSTS)?;
                self.create_vhost(name)
            }
        };
        if let Some(kind) = kind {
            self.vhosts[vhost].default_queue_type = kind;
        }
        Ok(())
    }

    /// The vhost that a management command names.
    pub(super) fn managed_vhost(&self, name: &str) -> Result<VhostId, Refusal> {
        self.vhost_names.get(name).ok_or_else(|| Refusal::bad_request("vhost_not_found".to_owned()))
    }
}

/// Declarations and bindings lose any line breaks in a name.
pub(super) fn declared_name(mut name: String) -> Result<String, Refusal> {
    limits::check_name(&name)?;
    name.retain(|character| !matches!(character, '\r' | '\n'));
    Ok(name)
}

pub(super) fn check_unreserved(resource: Resource) -> Result<(), Refusal> {
    let Resource { kind, name, .. } = resource;
    if name.starts_with("amq.") {
        return super::refusal::refuse!(
            AccessRefused,
            "{kind} name '{name}' contains reserved prefix 'amq.*'"
        );
    }
    Ok(())
}
