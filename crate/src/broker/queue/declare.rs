//! Declaring queues.

use std::rc::Rc;

use super::arguments::{check_queue_arguments, declared_type};
use super::expiry::Timers;
use super::ready::{Order, Ready};
use super::{Queue, QueueType, Settings};
use crate::broker::access::Right;
use crate::broker::erlang::{require_same_argument, require_same_flag};
use crate::broker::refusal::{Resource, refuse};
use crate::broker::vhost::{check_unreserved, declared_name};
use crate::broker::{Broker, ClientId, Destination, QueueDeclare, QueueId, Refusal, VhostId, limits};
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
            let id = vhost.queues.get(&declare.name).ok_or_else(|| vhost.queue(&declare.name).not_found())?;
            self.check_owner(client, id)?;
            id
        } else {
            self.ensure_queue(client, declare)?
        };
        if self.queues[id].kind == QueueType::Classic {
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
            if kind != QueueType::Classic {
                let kind = kind.name();
                return refuse!(
                    PreconditionFailed,
                    "Cannot declare a server-named queue for type rabbit_{kind}_queue"
                );
            }
            declare.name = generated_name("amq.gen", self.queues.len());
        } else {
            check_unreserved(vhost.queue(&declare.name))?;
        }
        let resource = vhost.queue(&declare.name);
        self.check_access(client, Right::Configure, resource)?;
        let owner = declare.exclusive.then_some(client);
        let Some(id) = vhost.queues.get(&declare.name) else {
            let kind = self.check_new_queue(Some(client), resource, &declare)?;
            limits::check_room(self.queues.len(), limits::OBJECTS)?;
            return Ok(self.create_queue(self.clients[client].vhost, owner, kind, declare));
        };
        let current = &self.queues[id];
        if current.owner != owner {
            return locked(resource);
        }
        require_same_flag(resource, "durable", declare.durable, current.durable)?;
        require_same_flag(resource, "auto_delete", declare.auto_delete, current.auto_delete)?;
        for name in current.kind.compared_arguments() {
            require_same_argument(resource, name, &declare.arguments, &current.arguments)?;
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
        if declare.arguments.get("x-queue-type").is_none() {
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
        check_queue_arguments(resource, kind, &declare.arguments)?;

        let flags = [
            ("auto-delete", declare.auto_delete),
            ("exclusive-owner", declare.exclusive),
            ("non-durable", !declare.durable),
        ];
        match flags.into_iter().find(|&(_, set)| set && kind != QueueType::Classic) {
            Some((flag, _)) => refuse!(PreconditionFailed, "invalid property '{flag}' for {resource}"),
            None => Ok(kind),
        }
    }

    fn create_queue(
        &mut self,
        vhost: VhostId,
        owner: Option<ClientId>,
        kind: QueueType,
        declare: QueueDeclare,
    ) -> QueueId {
        let name: Rc<str> = declare.name.as_str().into();
        let id = self.queues.add(Queue {
            vhost,
            name: name.clone(),
            kind,
            durable: false,
            auto_delete: false,
            owner,
            arguments: Rc::default(),
            policy: Default::default(),
            settings: Settings::default(),
            single_active: false,
            consumers: Vec::new(),
            active_consumer: None,
            counters: Default::default(),
            deleted: false,
            expired: false,
            exclusive_consumer: None,
            lingering: 0,
            ready: Ready::new(Order::Quorum),
            incoming: Default::default(),
            last_death: None,
            had_consumers: false,
            rotation: Default::default(),
            timers: Timers::starting_at(self.now()),
            quorum: Default::default(),
            retained: Default::default(),
            log: Default::default(),
        });
        self.vhosts[vhost].queues.insert(name, id);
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

        let order = Order::Classic { max_priority: Settings::of(queue).max_priority.unwrap_or(0) };
        if queue.kind != QueueType::Quorum && queue.ready.order != order {
            let waiting = std::iter::from_fn(|| queue.ready.pop()).collect();
            queue.ready = Ready::new(order);
            queue.ready.refill(waiting);
        }
        let single_active = queue.arguments.get("x-single-active-consumer") == Some(&Value::Bool(true));
        if std::mem::replace(&mut queue.single_active, single_active) != single_active {
            (queue.rotation, queue.active_consumer, queue.quorum.handing_over) = Default::default();
            for consumer in queue.consumers.clone() {
                self.line_up(consumer);
            }
        }
        self.apply_policies(Destination::Queue(id));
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
            None => refuse!(NotFound, "no previously declared queue"),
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

    pub(in crate::broker) fn check_owner(&self, client: ClientId, id: QueueId) -> Result<(), Refusal> {
        match self.queues[id].owner {
            Some(owner) if owner != client => locked(self.queue_resource(id)),
            _ => Ok(()),
        }
    }
}

fn locked<T>(resource: Resource) -> Result<T, Refusal> {
    refuse!(
        ResourceLocked,
        "cannot obtain exclusive access to locked {resource}. It could be originally declared on another \
         connection or the exclusive property value does not match that of the original declaration."
    )
}

/// Looks like the broker's random names, but is the same in every run.
pub(in crate::broker) fn generated_name(prefix: &str, number: usize) -> String {
    use base64::Engine;
    let scrambled = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bytes = [scrambled.to_be_bytes(), scrambled.wrapping_mul(scrambled).to_be_bytes()];
    format!("{prefix}-{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes.as_flattened()))
}
