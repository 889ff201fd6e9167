//! Declaring and deleting exchanges.

use std::rc::Rc;

use super::{Destination, Exchange, ExchangeType, delay, hash};
use crate::broker::access::Right;
use crate::broker::erlang::{require_same, require_same_argument, require_same_flag};
use crate::broker::refusal::{Resource, refuse};
use crate::broker::vhost::{check_unreserved, declared_name};
use crate::broker::{Broker, ClientId, ExchangeDeclare, ExchangeId, Refusal, VhostId, limits};
use crate::value::Table;

impl Broker {
    pub(in crate::broker) fn declare_exchange(
        &mut self,
        client: ClientId,
        mut declare: ExchangeDeclare,
    ) -> Result<ExchangeId, Refusal> {
        declare.name = declared_name(declare.name)?;
        let vhost = self.vhost_of(client);
        let (resource, existing) = (vhost.exchange(&declare.name), vhost.exchanges.get(&declare.name));
        if declare.passive {
            check_not_default(&declare.name)?;
            return existing.ok_or_else(|| resource.not_found());
        }
        let kind = check_type(&declare.kind)?;
        check_not_default(&declare.name)?;
        limits::check_table(&declare.arguments)?;
        self.check_access(client, Right::Configure, resource)?;
        let Some(id) = existing else {
            self.check_new_exchange(Some(client), resource, kind, &declare.arguments)?;
            limits::check_room(self.exchanges.len(), limits::OBJECTS)?;
            return Ok(self.create_exchange(self.clients[client].vhost, declare, kind));
        };
        let current = &self.exchanges[id];
        require_same(resource, "type", kind.name(), current.kind.name())?;
        require_same_flag(resource, "durable", declare.durable, current.durable)?;
        require_same_flag(resource, "auto_delete", declare.auto_delete, current.auto_delete)?;
        require_same_flag(resource, "internal", declare.internal, current.internal)?;
        require_same_argument(resource, "alternate-exchange", &declare.arguments, &current.arguments)?;
        Ok(id)
    }

    pub(in crate::broker) fn check_new_exchange(
        &self,
        client: Option<ClientId>,
        resource: Resource,
        kind: ExchangeType,
        arguments: &Table,
    ) -> Result<(), Refusal> {
        limits::check_table(arguments)?;
        check_unreserved(resource)?;
        self.check_onward_exchange(client, resource, arguments, "alternate-exchange")?;
        if kind == ExchangeType::Delayed {
            delay::check_arguments(arguments)?;
        }
        if kind.matcher(arguments) == ExchangeType::ConsistentHash {
            hash::check_arguments(arguments)?;
        }
        Ok(())
    }

    pub(in crate::broker) fn create_exchange(
        &mut self,
        vhost: VhostId,
        declare: ExchangeDeclare,
        kind: ExchangeType,
    ) -> ExchangeId {
        let name: Rc<str> = declare.name.as_str().into();
        let id = self.exchanges.add(Exchange {
            vhost,
            name: name.clone(),
            kind,
            durable: false,
            auto_delete: false,
            internal: false,
            arguments: Rc::default(),
            policy: Default::default(),
            alternate: None,
            counters: Default::default(),
            deleted: false,
            outgoing: Rc::default(),
            incoming: Default::default(),
            links: Vec::new(),
        });
        self.vhosts[vhost].exchanges.insert(name, id);
        self.redefine_exchange(id, declare, kind);
        id
    }

    pub(in crate::broker) fn redefine_exchange(
        &mut self,
        id: ExchangeId,
        declare: ExchangeDeclare,
        kind: ExchangeType,
    ) {
        let exchange = &mut self.exchanges[id];
        exchange.kind = kind;
        exchange.durable = declare.durable;
        exchange.auto_delete = declare.auto_delete;
        exchange.internal = declare.internal;
        exchange.arguments = Rc::new(declare.arguments);
        self.rebuild_index(id);
        self.apply_policies(Destination::Exchange(id));
    }

    pub(in crate::broker) fn delete_exchange(
        &mut self,
        client: ClientId,
        name: String,
        if_unused: bool,
    ) -> Result<(), Refusal> {
        let name = declared_name(name)?;
        let vhost = self.vhost_of(client);
        let resource = vhost.exchange(&name);
        check_not_default(&name)?;
        if name.starts_with("amq.") {
            return refuse!(AccessRefused, "deletion of system {resource} not allowed");
        }
        self.check_access(client, Right::Configure, resource)?;
        let Some(id) = vhost.exchanges.get(&name) else { return Ok(()) };
        if if_unused && self.exchanges[id].outgoing.live > 0 {
            return refuse!(PreconditionFailed, "{resource} in use");
        }
        self.remove_exchanges(vec![id]);
        Ok(())
    }

    /// Also removes the auto-delete exchanges that this leaves without a binding, however long the chain.
    pub(super) fn remove_exchanges(&mut self, mut doomed: Vec<ExchangeId>) {
        while let Some(id) = doomed.pop() {
            let exchange = &mut self.exchanges[id];
            if std::mem::replace(&mut exchange.deleted, true) {
                continue;
            }
            self.vhosts[exchange.vhost].exchanges.remove(&exchange.name);
            self.federation.stale = true;
            let mut bindings = exchange.incoming.take();
            bindings.extend_from_slice(&exchange.outgoing.bindings);
            self.drop_delayed(id);
            doomed.append(&mut self.cut_bindings(&bindings));
        }
    }

    pub(in crate::broker) fn exchange_resource(&self, id: ExchangeId) -> Resource<'_> {
        let exchange = &self.exchanges[id];
        self.vhosts[exchange.vhost].exchange(&exchange.name)
    }
}

pub(in crate::broker) fn check_type(name: &str) -> Result<ExchangeType, Refusal> {
    match ExchangeType::from_name(name) {
        Some(kind) => Ok(kind),
        None => refuse!(PreconditionFailed, "unknown exchange type '{name}'"),
    }
}

pub(in crate::broker) fn check_not_default(name: &str) -> Result<(), Refusal> {
    if name.is_empty() {
        return refuse!(AccessRefused, "operation not permitted on the default exchange");
    }
    Ok(())
}
