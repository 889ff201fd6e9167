//! Exchanges and queues.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Change;
use crate::broker::{ClientId, Command, Destination, EditError, QueueId, Refusal, Reply};
use crate::scenario::{Exchange, NodeKey, Queue, Scenario};
use crate::simulation::Simulation;
use crate::simulation::update::sorted;

pub(super) struct Declared<'a> {
    key: &'a NodeKey,
    line: usize,
    user: Option<&'a str>,
    command: Command,
}

impl<'a> Declared<'a> {
    fn all_in(scenario: &'a Scenario) -> Vec<Self> {
        scenario.exchanges.iter().map(Self::exchange).chain(scenario.queues.iter().map(Self::queue)).collect()
    }

    pub fn exchange(spec: &'a Exchange) -> Self {
        let command = Command::ExchangeDeclare(spec.declaration());
        Self { key: &spec.key, line: spec.line, user: spec.user.as_deref(), command }
    }

    pub fn queue(spec: &'a Queue) -> Self {
        let mut declare = spec.declaration();
        if spec.server_named {
            declare.name.clear();
        }
        Self {
            key: &spec.key,
            line: spec.line,
            user: spec.user.as_deref(),
            command: Command::QueueDeclare(declare),
        }
    }

    fn is_server_named(&self) -> bool {
        matches!(&self.command, Command::QueueDeclare(declare) if declare.name.is_empty())
    }
}

/// A queue that names no type takes its vhost's.
fn default_queue_type<'a>(scenario: &'a Scenario, vhost: &str) -> Option<&'a str> {
    scenario.rules.iter().find_map(|rule| match &rule.command {
        Command::VhostAdd { name, default_queue_type } if name == vhost => default_queue_type.as_deref(),
        _ => None,
    })
}

impl Simulation {
    /// Returns the nodes that were declared anew, and so have no bindings yet.
    pub(super) fn update_nodes<'a>(&mut self, change: &Change<'a>) -> FxHashSet<&'a NodeKey> {
        let (before, after) = (Declared::all_in(change.old), Declared::all_in(change.new));
        for gone in before.iter().filter(|declared| change.succession.after(declared.key).is_none()) {
            self.remove(gone.key);
        }
        let places: FxHashMap<&NodeKey, usize> =
            before.iter().map(|declared| declared.key).zip(0..).collect();
        let same_rules = change.old.rules.iter().map(|rule| &rule.command).eq(change
            .new
            .rules
            .iter()
            .map(|rule| &rule.command));
        let mut fresh = FxHashSet::default();
        for declared in sorted(&after, |a, b| a.key.cmp(b.key)) {
            let was = change
                .succession
                .before(declared.key)
                .and_then(|key| places.get(key))
                .map(|place| &before[*place]);
            let stands = was.is_some_and(|was| {
                let vhost = &declared.key.vhost;
                (was.key, was.user, &was.command) == (declared.key, declared.user, &declared.command)
                    && !change.was_refused.contains(&was.line)
                    && (same_rules
                        || default_queue_type(change.old, vhost) == default_queue_type(change.new, vhost))
            });
            match if stands { Ok(false) } else { self.redeclare(was, declared) } {
                Ok(true) => drop(fresh.insert(declared.key)),
                Ok(false) => {}
                Err(refusal) => self.refuse_line(declared.line, declared.user, refusal),
            }
        }
        fresh
    }

    /// Changes the node in place if it can. True if it had to be declared anew.
    fn redeclare(&mut self, was: Option<&Declared>, declared: &Declared) -> Result<bool, Refusal> {
        if let Some(was) = was {
            match self.change_in_place(was, declared) {
                Ok(()) => return Ok(false),
                Err(EditError::Refused(refusal)) => return Err(refusal),
                Err(EditError::NeedsRedeclare) => self.remove(was.key),
            }
        }
        let client = self.operator(&declared.key.vhost, declared.user)?;
        self.declare(client, declared).map(|()| true)
    }

    fn change_in_place(&mut self, was: &Declared, declared: &Declared) -> Result<(), EditError> {
        let is_alike = !was.key.is_built_in()
            && was.user == declared.user
            && was.is_server_named() == declared.is_server_named();
        let target = self.find(was.key).filter(|_| is_alike).ok_or(EditError::NeedsRedeclare)?;
        if let Ok(place) = self.server_named_place(was.key) {
            let (_, id) = self.server_named.remove(place);
            self.note_server_named(declared.key, Some(id));
        } else if was.key != declared.key {
            self.broker.rename(target, &declared.key.name).map_err(|_| EditError::NeedsRedeclare)?;
        }
        match (target, declared.command.clone()) {
            (Destination::Exchange(id), Command::ExchangeDeclare(declare)) => {
                self.broker.reconfigure_exchange(id, declare)
            }
            (Destination::Queue(id), Command::QueueDeclare(declare)) => {
                self.broker.reconfigure_queue(id, declare)
            }
            _ => Err(EditError::NeedsRedeclare),
        }
    }

    pub(super) fn declare(&mut self, client: ClientId, declared: &Declared) -> Result<(), Refusal> {
        let reply = self.execute(client, declared.command.clone())?;
        if let Reply::Queue { id, .. } = reply {
            self.note_server_named(declared.key, declared.is_server_named().then_some(id));
        }
        Ok(())
    }

    fn note_server_named(&mut self, node: &NodeKey, id: Option<QueueId>) {
        match (self.server_named_place(node), id) {
            (Ok(place), Some(id)) => self.server_named[place].1 = id,
            (Ok(place), None) => drop(self.server_named.remove(place)),
            (Err(place), Some(id)) => self.server_named.insert(place, (node.clone(), id)),
            (Err(_), None) => {}
        }
    }

    pub(super) fn remove(&mut self, node: &NodeKey) {
        // Only the broker's own exchanges are refused, and they should stay.
        let _ = self.delete(node, false, false);
    }

    pub(in crate::simulation) fn delete(
        &mut self,
        node: &NodeKey,
        if_unused: bool,
        if_empty: bool,
    ) -> Result<(), Refusal> {
        let name = self.broker_name(node).to_owned();
        let command = match self.find(node) {
            Some(Destination::Queue(_)) => Command::QueueDelete { name, if_unused, if_empty },
            Some(Destination::Exchange(_)) => Command::ExchangeDelete { name, if_unused },
            None => return Ok(()),
        };
        self.operate_on(node, None, command)
    }
}
