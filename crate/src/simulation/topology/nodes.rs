//! Exchanges and queues.

use crate::broker::{ClientId, Command, Destination, QueueId, Refusal, Reply};
use crate::scenario::{Exchange, NodeKey, Queue, Scenario, in_order};
use crate::simulation::Simulation;

pub(in crate::simulation) struct Declared<'a> {
    pub key: &'a NodeKey,
    pub line: usize,
    pub user: Option<&'a str>,
    pub command: Command,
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

impl Simulation {
    pub(super) fn declare_nodes(&mut self, scenario: &Scenario) {
        for declared in in_order(&Declared::all_in(scenario), |declared| declared.key) {
            let effort = self.broker.effort();
            let client = self.operator(&declared.key.vhost, declared.user);
            if let Err(refusal) = client.and_then(|client| self.declare(client, declared)) {
                self.refuse_line(declared.line, declared.user, refusal);
            }
            self.broker.refund_declaration(effort);
        }
    }

    pub(super) fn declare(&mut self, client: ClientId, declared: &Declared) -> Result<(), Refusal> {
        let may_replace = self.started && matches!(declared.command, Command::QueueDeclare(_));
        let previous = may_replace.then(|| self.latest_queue(declared.key)).flatten();
        if let Reply::Queue { id, .. } = self.execute(client, declared.command.clone())? {
            self.note_server_named(declared.key, declared.is_server_named().then_some(id));
            if let Some(previous) = previous.filter(|&previous| previous != id) {
                self.carry_over_totals(previous, id);
            }
        }
        Ok(())
    }

    /// Declares from an `at` line, as an app does on a connection of its own. The broker accepts that for something
    /// that exists only if the two declarations are equivalent.
    pub(in crate::simulation) fn declare_again(&mut self, mut declared: Declared) -> Result<(), Refusal> {
        let client = self.operator(&declared.key.vhost, declared.user)?;
        if self.find(declared.key).is_none() {
            return self.declare(client, &declared);
        }
        if let Command::QueueDeclare(declare) = &mut declared.command {
            declare.name = self.broker_name(declared.key).to_owned();
        }
        self.execute(client, declared.command).map(drop)
    }

    pub(super) fn note_server_named(&mut self, node: &NodeKey, id: Option<QueueId>) {
        match id {
            Some(id) => self.server_named.insert(node.clone(), id),
            None => self.server_named.remove(node),
        };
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
