//! Changes a running broker until its topology is that of the [reference](super::reference) run. It compares the two
//! brokers, not the two texts, so it does not matter how the running one came to differ.

use rustc_hash::FxHashSet;

use super::nodes::Declared;
use super::rules::{self, AppliedRules};
use crate::broker::{
    self, Command, Destination, EditError, ExchangeDeclare, Place, QueueDeclare, QueueId, Refusal,
};
use crate::scenario::{Binding, NodeKey, NodeKind};
use crate::simulation::clients::Role;
use crate::simulation::update::Edit;
use crate::simulation::{ConsumerState, RefusedLine, Simulation};

fn exchange_declaration(exchange: &broker::Exchange) -> ExchangeDeclare {
    let &broker::Exchange { durable, auto_delete, internal, .. } = exchange;
    let (name, kind) = (exchange.name.to_string(), exchange.type_name().to_owned());
    let arguments = (*exchange.arguments).clone();
    ExchangeDeclare { name, kind, durable, auto_delete, internal, passive: false, arguments }
}

fn lines(refused: &[RefusedLine]) -> FxHashSet<usize> {
    refused.iter().filter_map(|refused| refused.line).collect()
}

impl Simulation {
    pub(in crate::simulation) fn update_topology(&mut self, edit: &Edit) {
        let mut reference = Self::declared(self.scenario.clone());
        let was_refused = lines(&std::mem::replace(&mut self.refused, reference.refused.clone()));
        let stop_reason = reference.guard.stop_reason.clone();
        if edit.changes_behaviour {
            let refused = lines(&self.refused);
            self.follow_renames(edit);
            self.follow_moves(edit);
            self.carry_over_rewiring(edit);
            self.catch_up(&mut reference);
            self.restore_expired_queues(&mut reference, edit, &refused);
            // The reference has accepted it all, so only one of Warren's own limits can refuse.
            if let Err(refusal) = self.reconcile(&reference, edit, &was_refused, &refused) {
                self.stop_if_limit(&refusal);
                self.refused.push(RefusedLine { line: None, at: Some(self.now()), refusal });
            }
        }
        self.guard.stop_reason = self.guard.stop_reason.take().or(stop_reason);
    }

    /// Queues get their new limits last, so that the messages which those limits dead-letter use the new bindings.
    fn reconcile(
        &mut self,
        reference: &Self,
        edit: &Edit,
        was_refused: &FxHashSet<usize>,
        refused: &FxHashSet<usize>,
    ) -> Result<(), Refusal> {
        let (before, after) = (AppliedRules::of(edit.old, was_refused), AppliedRules::of(edit.new, refused));
        let (rules, links) = rules::rules_and_links(edit.new);
        let (cleared_policies, set_policies) = self.policy_changes(reference);
        self.match_vhosts(reference)?;
        for rule in edit.old.rules.iter().filter(|rule| before.has(rule) && !after.has(rule)) {
            self.clear_rule(rule);
        }
        for rule in rules.into_iter().filter(|rule| after.has(rule) && !before.has(rule)) {
            if matches!(rule.command, Command::PermissionSet(_)) {
                self.set_rule(rule);
            }
        }
        cleared_policies.into_iter().try_for_each(|command| self.manage(command))?;

        let (exchanges, queues, bindings) = (reference.exchanges(), reference.queues(), reference.bindings());
        self.remove_queues(reference, edit, refused);
        let wanted: FxHashSet<_> = bindings.iter().map(Binding::identity).collect();
        for binding in self.bindings().iter().filter(|binding| !wanted.contains(&binding.identity())) {
            self.unbind(binding)?;
        }
        let mut declared_anew = FxHashSet::default();
        for (key, declare) in &exchanges {
            if self.match_exchange(key, declare)? {
                declared_anew.insert(key);
            }
        }
        for (key, id) in &queues {
            self.ensure_queue(key, reference, *id)?;
        }
        let present = self.bindings();
        let present: FxHashSet<_> = present.iter().map(Binding::identity).collect();
        for binding in bindings.iter().filter(|binding| !present.contains(&binding.identity())) {
            self.bind(binding)?;
        }
        for (key, id) in &queues {
            let (wanted, Some(id)) = (reference.queue_declaration(key, *id), self.find_queue(key)) else {
                continue;
            };
            if self.queue_declaration(key, id) != wanted
                && let Err(EditError::Refused(refusal)) = self.broker.reconfigure_queue(id, wanted)
            {
                return Err(refusal);
            }
        }
        set_policies.into_iter().try_for_each(|command| self.manage(command))?;
        for rule in links.into_iter().filter(|rule| after.has(rule)) {
            if !before.has(rule) || self.is_broken_shovel(rule, &declared_anew) {
                self.set_rule(rule);
            }
        }
        // Links come last, because a link declares what it needs, even if an `at` line has deleted that.
        self.remove_queues(reference, edit, refused);
        for (key, _) in self.exchanges().iter().filter(|(key, _)| reference.find(key).is_none()) {
            self.remove(key);
        }
        Ok(())
    }

    fn follow_renames(&mut self, edit: &Edit) {
        for (key, _) in edit.new.nodes() {
            let Some(was) = edit.renames.before(key).filter(|was| *was != key) else { continue };
            for (name, _) in self.suspended.iter_mut().filter(|(name, _)| name == was) {
                name.clone_from(key);
            }
            if let Some(id) = self.server_named.remove(was) {
                self.note_server_named(key, Some(id));
            } else if let Some(target) = self.find(was)
                && self.broker.rename(target, &key.name).is_err()
                && let Destination::Queue(id) = target
            {
                self.suspend(key, id);
            }
        }
    }

    /// Suspends each queue that goes to another vhost, so that it resumes there with its messages.
    fn follow_moves(&mut self, edit: &Edit) {
        for was in edit.old.queues.iter().map(|queue| &queue.key) {
            let Some(key) = edit.renames.moved(was) else { continue };
            if let Some((name, _)) = self.suspended.iter_mut().find(|(name, _)| name == was) {
                name.clone_from(key);
            } else if let Some(id) = self.find_queue(was) {
                self.note_server_named(was, None);
                self.suspend(key, id);
            }
        }
    }

    /// Removes the queues that `reference` lacks, and suspends those that are refused or cannot change in place.
    fn remove_queues(&mut self, reference: &Self, edit: &Edit, refused: &FxHashSet<usize>) {
        let refused: FxHashSet<_> = edit
            .new
            .queues
            .iter()
            .filter(|queue| refused.contains(&queue.line))
            .map(|queue| &queue.key)
            .collect();
        let fixed = |run: &Self, key: &NodeKey, id: QueueId| {
            let queue = run.broker.queue(id);
            (queue.kind, queue.owner.is_some(), run.server_named.contains_key(key))
        };
        for (key, id) in self.queues() {
            match reference.find_queue(&key) {
                Some(wanted) if fixed(reference, &key, wanted) == fixed(self, &key, id) => {}
                None if !refused.contains(&key) => self.remove(&key),
                _ => self.suspend(&key, id),
            }
        }
        for (key, id) in std::mem::take(&mut self.suspended) {
            if self.find(&key).is_none() && (refused.contains(&key) || reference.find(&key).is_some()) {
                self.suspended.push((key, id));
            } else {
                self.broker.discard_queue(id);
            }
        }
    }

    /// The queue's consumers disconnect first, so that their unacknowledged messages are requeued.
    fn suspend(&mut self, key: &NodeKey, id: QueueId) {
        for subscription in self.broker.queue(id).consumers.clone() {
            match self.role(self.broker.consumer(subscription).client) {
                // The consumer still counts as connected, so the edit finds its subscriptions missing and reconnects
                // it.
                Some(Role::Consumer(instance)) => {
                    self.disconnect_for_edit(instance, ConsumerState::Connected)
                }
                Some(Role::Producer(instance)) => self.stop_listening(instance),
                None => {}
            }
        }
        self.broker.suspend_queue(id);
        self.suspended.push((key.clone(), id));
    }

    /// Returns whether the exchange had to be declared again.
    fn match_exchange(&mut self, key: &NodeKey, wanted: &ExchangeDeclare) -> Result<bool, Refusal> {
        if let Some(Destination::Exchange(id)) = self.find(key) {
            if exchange_declaration(self.broker.exchange(id)) == *wanted
                || self.broker.reconfigure_exchange(id, wanted.clone()).is_ok()
            {
                return Ok(false);
            }
            self.remove(key);
        }
        self.operate_on(key, None, Command::ExchangeDeclare(wanted.clone())).map(|()| true)
    }

    /// Resumes or declares the queue that is `wanted` in `reference`, if this run lacks it.
    fn ensure_queue(&mut self, key: &NodeKey, reference: &Self, wanted: QueueId) -> Result<(), Refusal> {
        if self.find(key).is_some() {
            return Ok(());
        }
        let (declare, operator) =
            (reference.queue_declaration(key, wanted), self.operator(&key.vhost, None)?);
        let Some(place) = self.suspended.iter().position(|(name, _)| name == key) else {
            return self.declare(
                operator,
                &Declared { key, line: 0, user: None, command: Command::QueueDeclare(declare) },
            );
        };
        let (_, id) = self.suspended.remove(place);
        self.note_server_named(key, declare.name.is_empty().then_some(id));
        self.broker.resume_queue(id, operator, reference.broker.queue(wanted).kind, declare);
        Ok(())
    }

    fn queue_declaration(&self, key: &NodeKey, id: QueueId) -> QueueDeclare {
        let queue = self.broker.queue(id);
        QueueDeclare {
            name: if self.server_named.contains_key(key) { String::new() } else { queue.name.to_string() },
            durable: queue.durable,
            exclusive: queue.owner.is_some(),
            auto_delete: queue.auto_delete,
            passive: false,
            arguments: (*queue.arguments).clone(),
        }
    }

    /// The exchanges of a broker, without the built-in ones.
    fn exchanges(&self) -> Vec<(NodeKey, ExchangeDeclare)> {
        let exchanges = self.broker.exchanges().filter_map(|(id, exchange)| {
            let key = self.node_at(Place::Exchange(id)).filter(|key| !key.is_built_in())?;
            Some((key, exchange_declaration(exchange)))
        });
        exchanges.collect()
    }

    /// The node of an exchange or a queue. The queue that a shovel makes for itself has none, nor has one that
    /// is only for one connection.
    fn topology_node(&self, destination: Destination) -> Option<NodeKey> {
        if matches!(destination, Destination::Queue(id) if self.is_private_queue(id)) {
            return None;
        }
        let key = self.node_at(destination.into())?;
        let is_made_up = key.kind == NodeKind::Queue && key.name.starts_with("amq.gen-");
        (!is_made_up || self.server_named.contains_key(&key)).then_some(key)
    }

    fn queues(&self) -> Vec<(NodeKey, QueueId)> {
        self.broker
            .queues()
            .filter_map(|(id, _)| Some((self.topology_node(Destination::Queue(id))?, id)))
            .collect()
    }

    fn bindings(&self) -> Vec<Binding> {
        let bindings = self.broker.bindings().filter_map(|(_, binding)| {
            Some(Binding {
                line: 0,
                user: None,
                source: self.broker.exchange(binding.source).name.to_string(),
                destination: self.topology_node(binding.destination)?,
                routing_key: binding.routing_key.to_string(),
                arguments: binding.arguments.clone(),
            })
        });
        bindings.collect()
    }
}
