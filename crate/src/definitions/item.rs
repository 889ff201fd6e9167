//! What a definitions file and a scenario have in common.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{NoteKind, Notes, words};
use crate::broker::{Bind, Command, ExchangeDeclare, Parameter, Permission, Policy, QueueDeclare};
use crate::scenario::{Binding, DEFAULT_VHOST, Rule, Scenario, bindings_in_order, in_order};

/// One thing that a broker holds. Exchanges, queues and bindings come with their vhost.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Vhost { name: String, default_queue_type: Option<String> },
    Permission(Permission),
    Policy(Policy),
    Exchange(String, ExchangeDeclare),
    Queue(String, QueueDeclare),
    Binding(String, Bind),
    Parameter(Parameter),
}

impl Item {
    pub fn vhost(&self) -> &str {
        match self {
            Self::Vhost { name: vhost, .. }
            | Self::Permission(Permission { vhost, .. })
            | Self::Policy(Policy { vhost, .. })
            | Self::Exchange(vhost, _)
            | Self::Queue(vhost, _)
            | Self::Binding(vhost, _)
            | Self::Parameter(Parameter { vhost, .. }) => vhost,
        }
    }

    pub(crate) fn vhost_mut(&mut self) -> &mut String {
        match self {
            Self::Vhost { name: vhost, .. }
            | Self::Permission(Permission { vhost, .. })
            | Self::Policy(Policy { vhost, .. })
            | Self::Exchange(vhost, _)
            | Self::Queue(vhost, _)
            | Self::Binding(vhost, _)
            | Self::Parameter(Parameter { vhost, .. }) => vhost,
        }
    }

    pub(crate) fn command(&self) -> Command {
        match self.clone() {
            Self::Vhost { name, default_queue_type } => Command::VhostAdd { name, default_queue_type },
            Self::Permission(permission) => Command::PermissionSet(permission),
            Self::Policy(policy) => Command::PolicySet(policy),
            Self::Exchange(_, declare) => Command::ExchangeDeclare(declare),
            Self::Queue(_, declare) => Command::QueueDeclare(declare),
            Self::Binding(_, bind) => Command::Bind(bind),
            Self::Parameter(parameter) => Command::ParameterSet(parameter),
        }
    }

    pub(crate) fn of_binding(binding: &Binding) -> Self {
        Self::Binding(binding.destination.vhost.clone(), binding.declaration(&binding.destination.name))
    }

    pub(crate) fn of_rule(command: &Command) -> Option<Self> {
        Some(match command.clone() {
            Command::VhostAdd { name, default_queue_type } => Self::Vhost { name, default_queue_type },
            Command::PermissionSet(permission) => Self::Permission(permission),
            Command::PolicySet(policy) => Self::Policy(policy),
            Command::ParameterSet(parameter) => Self::Parameter(parameter),
            _ => return None,
        })
    }
}

/// What a scenario has put on the broker at time zero, in the order in which a run declares it.
pub struct Topology {
    pub items: Vec<Item>,
}

impl Topology {
    /// Leaves out, with a note, the queues that live only as long as one connection.
    pub fn of(scenario: &Scenario, notes: &mut Notes) -> Self {
        for rule in &scenario.rules {
            if let Command::PolicySet(policy) = &rule.command
                && policy.has_mirroring_keys_unknown_to(scenario.version)
            {
                notes.add(
                    NoteKind::Refused,
                    words::mirroring_removed(),
                    Item::Policy(policy.clone()).subject(),
                );
            }
        }
        let rules = in_order(&scenario.rules, Rule::identity)
            .into_iter()
            .filter_map(|rule| Item::of_rule(&rule.command));
        let (links, mut items): (Vec<_>, Vec<_>) = rules.partition(|item| matches!(item, Item::Parameter(_)));
        items.extend(
            in_order(&scenario.exchanges, |exchange| &exchange.key)
                .into_iter()
                .map(|spec| Item::Exchange(spec.key.vhost.clone(), spec.declaration())),
        );

        let mut fleeting = FxHashSet::default();
        for queue in in_order(&scenario.queues, |queue| &queue.key) {
            let item = Item::Queue(queue.key.vhost.clone(), queue.declaration());
            if queue.exclusive || queue.server_named {
                fleeting.insert(&queue.key);
                notes.add(NoteKind::LeftOut, words::belongs_to_a_connection(), item.subject());
            } else {
                items.push(item);
            }
        }
        let lasting = bindings_in_order(&scenario.bindings)
            .into_iter()
            .filter(|binding| !fleeting.contains(&binding.destination));
        items.extend(lasting.map(Item::of_binding));
        items.extend(links);
        Self { items: with_vhosts_first(items) }
    }
}

/// In a scenario, naming a vhost makes it exist. A broker has to be told.
fn with_vhosts_first(items: Vec<Item>) -> Vec<Item> {
    let mut vhosts = BTreeMap::new();
    for item in &items {
        let known = vhosts.entry(item.vhost()).or_insert(None);
        if let Item::Vhost { default_queue_type, .. } = item {
            known.clone_from(default_queue_type);
        }
    }
    if vhosts.is_empty() {
        vhosts.insert(DEFAULT_VHOST, None);
    }
    let vhost =
        |(name, default_queue_type): (&str, _)| Item::Vhost { name: name.to_owned(), default_queue_type };
    let mut ordered: Vec<_> = vhosts.into_iter().map(vhost).collect();
    ordered.extend(items.into_iter().filter(|item| !matches!(item, Item::Vhost { .. })));
    ordered
}
