//! Declaring, purging and deleting queues. Neither of the last two dead-letters anything.

use std::rc::Rc;

use super::arguments::{check_queue_arguments, declared_type};
use super::machine::Operation;
use super::{Entry, Queue, QueueType};
use crate::broker::clock::Task;
use crate::broker::name::{check_unreserved, declared_name};
use crate::broker::refusal::Resource;
use crate::broker::{
    Broker, ClientId, Destination, DropReason, Notice, QueueDeclare, QueueId, Refusal, Right, VhostId, limits,
};
use crate::value::Value;

impl Broker {
    pub(in crate::broker) fn declare_queue(
        &mut self,
        client: ClientId,
        mut declare: QueueDeclare,
    ) -> Result<QueueId, Refusal> {
        declare.name = declared_name(declare.name)?;
        let id = if declare.passive {
            let vhost = self.vhost_of(client);
            self.check_passive_declare(client, vhost.queue(&declare.name))?;
            let id = vhost.queues.get(&declare.name).ok_or_else(|| vhost.queue(&declare.name).not_found())?;
            self.check_owner(client, id)?;
            id
        } else {
            self.ensure_queue(client, declare)?
        };
        if self.queues[id].capabilities().declare_is_use {
            self.touch(id);
        }
        self.clients[client].channel.last_declared = Some(self.queues[id].name.clone());
        Ok(id)
    }

    fn ensure_queue(&mut self, client: ClientId, mut declare: QueueDeclare) -> Result<QueueId, Refusal> {
        self.complete_declaration(self.clients[client].vhost, &mut declare)?;
        let vhost = self.vhost_of(client);
        if declare.name.is_empty() {
            let kind = declared_type(vhost.queue(""), &declare.arguments)?;
            if !self.version.capabilities(kind).temporary {
                return Err(Refusal::UnsupportedServerName { kind });
            }
            declare.name = generated_name("amq.gen", self.queues.created);
        } else {
            check_unreserved(vhost.queue(&declare.name))?;
        }
        let resource = vhost.queue(&declare.name);
        self.check_access(client, Right::Configure, resource)?;
        let owner = declare.exclusive.then(|| self.connection_of(client));
        let Some(id) = vhost.queues.get(&declare.name) else {
            let kind = self.check_new_queue(Some(client), resource, &declare)?;
            limits::check_room(self.queues.live_count(), limits::OBJECTS)?;
            return Ok(self.create_queue(self.clients[client].vhost, owner, kind, declare));
        };
        let current = &self.queues[id];
        if current.owner != owner {
            return Err(Refusal::Locked { resource: resource.owned() });
        }
        resource.require_same_flag("durable", declare.durable, current.durable)?;
        resource.require_same_flag("auto_delete", declare.auto_delete, current.auto_delete)?;
        for name in current.capabilities().all_arguments() {
            let values = [&declare.arguments, &*current.arguments].map(|arguments| arguments.get(name));
            // Where the type is not filled in, leaving it out is the same as saying `classic`.
            let is_classic =
                |value: &Option<&Value>| value.is_none_or(|value| value.as_text() == Some("classic"));
            if !(name == "x-queue-type" && values.iter().all(is_classic)) {
                resource.require_same(name, values[0], values[1])?;
            }
        }
        Ok(id)
    }

    /// Fills in the vhost's default type, where the flags allow it. An exclusive queue is never durable.
    pub(in crate::broker) fn complete_declaration(
        &self,
        vhost: VhostId,
        declare: &mut QueueDeclare,
    ) -> Result<(), Refusal> {
        limits::check_table(&declare.arguments)?;
        declare.durable &= !declare.exclusive;
        let fills_in = self.version.rules().fills_in_queue_type || self.vhosts[vhost].has_default_queue_type;
        if fills_in && declare.arguments.get("x-queue-type").is_none() {
            let lasting = declare.durable && !declare.auto_delete;
            let kind = if lasting { self.vhosts[vhost].default_queue_type } else { QueueType::Classic };
            declare.arguments.insert("x-queue-type", kind.name().into());
        }
        Ok(())
    }

    pub(in crate::broker) fn check_new_queue(
        &self,
        client: Option<ClientId>,
        resource: Resource,
        declare: &QueueDeclare,
    ) -> Result<QueueType, Refusal> {
        self.check_onward_exchange(client, resource, &declare.arguments, "x-dead-letter-exchange")?;
        let kind = declared_type(resource, &declare.arguments)?;
        check_queue_arguments(resource, self.version, kind, &declare.arguments)?;
        let rules = self.version.rules();
        if !(declare.durable || declare.exclusive || rules.transient_queues) {
            return Err(Refusal::DeprecatedFeature { feature: "transient_nonexcl_queues" });
        }
        if declare.arguments.get("x-queue-master-locator").is_some() && !rules.master_locator_argument {
            return Err(Refusal::DeprecatedFeature { feature: "queue_master_locator" });
        }

        let flags = [
            ("auto-delete", declare.auto_delete),
            ("exclusive-owner", declare.exclusive),
            ("non-durable", !declare.durable),
        ];
        match flags.into_iter().find(|&(_, set)| set && !self.version.capabilities(kind).temporary) {
            Some((property, _)) => Err(Refusal::UnsupportedProperty { resource: resource.owned(), property }),
            None => Ok(kind),
        }
    }

    pub(in crate::broker) fn create_queue(
        &mut self,
        vhost: VhostId,
        owner: Option<ClientId>,
        kind: QueueType,
        declare: QueueDeclare,
    ) -> QueueId {
        let id = self
            .queues
            .add(Queue { owner, ..Queue::new(vhost, &declare.name, kind, self.version, self.now()) });
        self.vhosts[vhost].queues.insert(self.queues[id].name.clone(), id);
        self.forget_routes();
        if let Some(owner) = owner {
            self.clients[owner].exclusive_queues.push(id);
        }
        self.redefine_queue(id, declare);
        id
    }

    pub(in crate::broker) fn redefine_queue(&mut self, id: QueueId, declare: QueueDeclare) {
        let queue = &mut self.queues[id];
        queue.had_consumers = !queue.consumers.is_empty();
        (queue.durable, queue.auto_delete) = (declare.durable, declare.auto_delete);
        queue.arguments = Rc::new(declare.arguments);
        queue.single_active = queue.arguments.get("x-single-active-consumer") == Some(&Value::Bool(true));
        self.apply_policies(Destination::Queue(id));
    }

    pub(in crate::broker) fn delete_queue(
        &mut self,
        client: ClientId,
        name: &str,
        if_unused: bool,
        if_empty: bool,
    ) -> Result<u64, Refusal> {
        let name = declared_name(self.queue_name_for(client, name)?.to_owned())?;
        let vhost = self.vhost_of(client);
        let resource = vhost.queue(&name);
        self.check_access(client, Right::Configure, resource)?;
        let Some(id) = vhost.queues.get(&name).filter(|&id| !self.queues[id].is_reply_queue()) else {
            return Ok(0);
        };
        self.check_owner(client, id)?;
        self.check_operation(id, Operation::Delete { if_unused, if_empty })?;
        let queue = &self.queues[id];
        let ready = if queue.capabilities().counts_deleted { queue.counters.ready } else { 0 };
        self.remove_queue(id);
        Ok(ready)
    }

    pub(in crate::broker) fn purge_queue(&mut self, client: ClientId, name: &str) -> Result<u64, Refusal> {
        let id = self.readable_queue(client, name)?;
        self.check_operation(id, Operation::Purge)?;
        let count = self.queues[id].machine.purge_count(self.version.rules());
        self.on_queue(id, |machine, context| machine.purge(DropReason::Purged, context));
        Ok(count)
    }

    pub(in crate::broker) fn remove_queue(&mut self, id: QueueId) {
        if !self.queues[id].deleted {
            self.queues[id].auto_deleted = self.queues[id].is_abandoned();
            self.discard_queue(id);
            self.detach_queue(id);
        }
    }

    /// Drops the ready messages of a queue that is going or suspended, and lets it be freed.
    pub(crate) fn discard_queue(&mut self, id: QueueId) {
        self.on_queue(id, |machine, context| machine.purge(DropReason::QueueDeleted, context));
        self.queues.retire(id);
    }

    /// All of a deletion, except that the ready messages stay where they are.
    pub(super) fn detach_queue(&mut self, id: QueueId) {
        let name = self.queues[id].name.clone();
        self.on_queue(id, |machine, context| machine.detach(&name, context));
        // The delivery tags of its unacked messages stay valid, and settling one does nothing.
        if self.queues[id].counters.unacked > 0 {
            let held =
                self.clients.iter().flat_map(|(client, _)| self.unacked(client)).map(|(_, entry)| entry);
            let held = held.filter(|entry| entry.queue == id).take(self.queues[id].counters.unacked as usize);
            for entry in held.cloned().collect::<Vec<Entry>>() {
                self.count_in(id, |counters| counters.unacked -= 1);
                self.drop_copy(&entry, DropReason::QueueDeleted);
            }
        }
        self.forget_routes();
        let queue = &mut self.queues[id];
        (queue.deleted, queue.last_death) = (true, None);
        if !queue.links.is_empty() {
            self.federation.invalidate_queues();
        }
        self.vhosts[queue.vhost].queues.remove(&name);
        if let Some(worker) = queue.dead_letter_worker.take() {
            self.clients.retire(worker);
        }
        for consumer in std::mem::take(&mut queue.consumers) {
            self.consumers.retire(consumer);
            (self.consumers[consumer].cancelled, self.consumers[consumer].unacked) = (true, 0);
            match self.clients[self.consumers[consumer].client].shovel {
                Some(shovel) => self.clock.tasks.push_back(Task::ShovelCancelled(shovel, id)),
                None => self.outbox.push_back(Notice::Cancelled(consumer)),
            }
        }
        let bindings = queue.incoming.take();
        self.remove_bindings(&bindings);
    }

    pub(in crate::broker) fn queue_resource(&self, id: QueueId) -> Resource<'_> {
        let queue = &self.queues[id];
        self.vhosts[queue.vhost].queue(&queue.name)
    }

    /// An empty name stands for the queue last declared on the channel.
    pub(in crate::broker) fn queue_name_for<'a>(
        &'a self,
        client: ClientId,
        name: &'a str,
    ) -> Result<&'a str, Refusal> {
        limits::check_name(name)?;
        match &self.clients[client].channel.last_declared {
            _ if !name.is_empty() => Ok(name),
            Some(last) => Ok(last),
            None => Err(Refusal::NoPreviousQueue),
        }
    }

    pub(in crate::broker) fn readable_queue(&self, client: ClientId, name: &str) -> Result<QueueId, Refusal> {
        let vhost = self.vhost_of(client);
        let resource = vhost.queue(self.queue_name_for(client, name)?);
        self.check_access(client, Right::Read, resource)?;
        let id = vhost.queues.get(resource.name).ok_or_else(|| resource.not_found())?;
        self.check_owner(client, id)?;
        Ok(id)
    }

    /// A reply queue can only be published to.
    pub(in crate::broker) fn check_owner(&self, client: ClientId, id: QueueId) -> Result<(), Refusal> {
        match self.queues[id].owner {
            _ if self.queues[id].is_reply_queue() => Err(self.queue_resource(id).not_found()),
            Some(owner) if owner != self.connection_of(client) => {
                Err(Refusal::Locked { resource: self.queue_resource(id).owned() })
            }
            _ => Ok(()),
        }
    }
}

/// Looks like the broker's random names, but is the same in every run.
pub(in crate::broker) fn generated_name(prefix: &str, number: u64) -> String {
    use base64::Engine;
    let scrambled = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bytes = [scrambled.to_be_bytes(), scrambled.wrapping_mul(scrambled).to_be_bytes()];
    format!("{prefix}-{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes.as_flattened()))
}
