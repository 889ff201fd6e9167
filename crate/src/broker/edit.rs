//! Changing a queue or an exchange in place. AMQP has no such thing: a real broker needs a delete and a
//! declare, and loses the waiting messages. These exist so that a form can edit a running simulation.

use super::name::{check_unreserved, declared_name};
use super::{
    Broker, Destination, ExchangeDeclare, ExchangeId, QueueDeclare, QueueId, Refusal, Version, exchange,
};

#[derive(Clone, Debug, PartialEq)]
pub enum EditError {
    /// Declaring it so would be refused too. Nothing changed.
    Refused(Refusal),
    /// It cannot be done in place: delete and declare instead. Nothing changed.
    NeedsRedeclare,
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Broker {
    /// While this is on, an auto-delete queue or exchange outlives its last consumer or binding.
    pub(crate) fn set_editing(&mut self, on: bool) {
        self.editing = on;
        if !on && self.federation.in_use {
            self.federation.invalidate_queues();
            self.finish_instant();
        }
    }

    /// Becomes another version, with every object and message that it has, even those that it would now refuse.
    pub(crate) fn set_version(&mut self, version: Version) {
        if std::mem::replace(&mut self.version, version) == version {
            return;
        }
        self.forget_routes();
        for id in self.queues.ids() {
            self.queues[id].version = version;
            if !self.queues[id].deleted {
                self.apply_policies(Destination::Queue(id));
            }
        }
        self.finish_instant();
    }

    /// Takes on all of `declare` but its name, keeping messages, bindings and consumers. As with a policy,
    /// new limits apply at once and a new TTL only to later messages. Type and exclusivity cannot change.
    pub fn reconfigure_queue(&mut self, id: QueueId, mut declare: QueueDeclare) -> Result<(), EditError> {
        let queue = &self.queues[id];
        self.complete_declaration(queue.vhost, &mut declare)?;
        let kind = self.check_new_queue(None, self.queue_resource(id), &declare)?;
        if queue.deleted || kind != queue.kind || declare.exclusive != queue.owner.is_some() {
            return Err(EditError::NeedsRedeclare);
        }
        self.redefine_queue(id, declare);
        self.finish_instant();
        Ok(())
    }

    /// Takes on all of `declare` but its name, keeping bindings, if the new type accepts them all.
    pub fn reconfigure_exchange(
        &mut self,
        id: ExchangeId,
        declare: ExchangeDeclare,
    ) -> Result<(), EditError> {
        let kind = self.check_type(&declare.kind)?;
        let resource = self.exchange_resource(id);
        exchange::check_not_default(resource.name)?;
        self.check_new_exchange(None, resource, kind, &declare.arguments)?;
        let unfit = |binding| self.check_binding(kind.matcher(&declare.arguments), binding).is_err();
        if self.exchanges[id].deleted || self.bindings_from(id).any(|(_, binding)| unfit(binding)) {
            return Err(EditError::NeedsRedeclare);
        }
        self.redefine_exchange(id, declare, kind);
        self.forget_checked_exchanges();
        self.finish_instant();
        Ok(())
    }

    /// Policies are matched anew. Arguments and messages that hold the old name keep it.
    pub fn rename(&mut self, target: Destination, name: &str) -> Result<(), EditError> {
        let name = declared_name(name.to_owned())?;
        let (old, vhost, deleted) = match target {
            Destination::Exchange(id) => {
                (self.exchange_resource(id), self.exchanges[id].vhost, self.exchanges[id].deleted)
            }
            Destination::Queue(id) => {
                (self.queue_resource(id), self.queues[id].vhost, self.queues[id].deleted)
            }
        };
        check_unreserved(super::refusal::Resource { name: &name, ..old })?;
        if deleted || name.is_empty() || old.name.is_empty() || check_unreserved(old).is_err() {
            return Err(EditError::NeedsRedeclare);
        }
        let vhost = &mut self.vhosts[vhost];
        let name = name.as_str().into();
        match target {
            Destination::Exchange(id) => vhost.exchanges.rename(&mut self.exchanges[id].name, name),
            Destination::Queue(id) => vhost.queues.rename(&mut self.queues[id].name, name),
        }
        .ok_or(EditError::NeedsRedeclare)?;
        self.forget_routes();
        for binding in self.bindings_ever_to(target).to_vec() {
            self.sort_destinations(self.binding(binding).source);
        }
        self.apply_policies(target);
        self.finish_instant();
        Ok(())
    }
}
