//! Declaring and deleting exchanges.

use std::rc::Rc;

use super::{Destination, Exchange, ExchangeType, delay, hash, history};
use crate::broker::name::{check_unreserved, declared_name};
use crate::broker::refusal::Resource;
use crate::broker::{Broker, ClientId, ExchangeDeclare, ExchangeId, Refusal, Right, VhostId, limits};
use crate::value::Table;

const ALTERNATE: &str = "alternate-exchange";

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
            self.check_passive_declare(client, resource)?;
            return existing.ok_or_else(|| resource.not_found());
        }
        let kind = self.check_type(&declare.kind)?;
        check_not_default(&declare.name)?;
        limits::check_table(&declare.arguments)?;
        self.check_access(client, Right::Configure, resource)?;
        let Some(id) = existing else {
            self.check_new_exchange(Some(client), resource, kind, &declare.arguments)?;
            limits::check_room(self.exchanges.live_count(), limits::OBJECTS)?;
            return Ok(self.create_exchange(self.clients[client].vhost, declare, kind));
        };
        let current = &self.exchanges[id];
        resource.require_same(
            "type",
            Some(&declare.kind.as_str().into()),
            Some(&current.type_name().into()),
        )?;
        resource.require_same_flag("durable", declare.durable, current.durable)?;
        resource.require_same_flag("auto_delete", declare.auto_delete, current.auto_delete)?;
        resource.require_same_flag("internal", declare.internal, current.internal)?;
        resource.require_same(
            ALTERNATE,
            declare.arguments.get(ALTERNATE),
            current.arguments.get(ALTERNATE),
        )?;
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
        self.check_onward_exchange(client, resource, arguments, ALTERNATE)?;
        if kind == ExchangeType::Delayed {
            delay::check_arguments(arguments)?;
        }
        if kind == ExchangeType::RecentHistory {
            history::length(arguments)?;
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
        let id = self.exchanges.add(Exchange::new(vhost, &declare.name));
        self.vhosts[vhost].exchanges.insert(self.exchanges[id].name.clone(), id);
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
        exchange.plugin_type = (kind == ExchangeType::NotSimulated).then(|| declare.kind.into());
        exchange.durable = declare.durable;
        exchange.auto_delete = declare.auto_delete;
        exchange.internal = declare.internal;
        exchange.arguments = Rc::new(declare.arguments);
        if kind == ExchangeType::RecentHistory {
            self.histories.entry(id).or_default();
        } else {
            self.histories.remove(&id);
        }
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
            return Err(Refusal::SystemExchange { resource: resource.owned() });
        }
        self.check_access(client, Right::Configure, resource)?;
        let Some(id) = vhost.exchanges.get(&name) else { return Ok(()) };
        if if_unused && self.exchanges[id].outgoing.live > 0 {
            return Err(Refusal::InUse { resource: resource.owned() });
        }
        self.remove_exchanges(vec![id]);
        Ok(())
    }

    /// Also removes the auto-delete exchanges that this leaves without a binding, however long the chain.
    pub(in crate::broker) fn remove_exchanges(&mut self, mut ids: Vec<ExchangeId>) {
        while let Some(id) = ids.pop() {
            if !self.exchanges.retire(id) {
                continue;
            }
            self.forget_routes();
            let exchange = &mut self.exchanges[id];
            exchange.deleted = true;
            self.vhosts[exchange.vhost].exchanges.remove(&exchange.name);
            self.federation.stale = true;
            let mut bindings = exchange.incoming.take();
            bindings.extend_from_slice(&exchange.outgoing.bindings);
            self.drop_delayed(id);
            self.histories.remove(&id);
            ids.append(&mut self.retire_bindings(&bindings));
        }
    }

    pub(in crate::broker) fn exchange_resource(&self, id: ExchangeId) -> Resource<'_> {
        let exchange = &self.exchanges[id];
        self.vhosts[exchange.vhost].exchange(&exchange.name)
    }

    pub(in crate::broker) fn check_type(&self, name: &str) -> Result<ExchangeType, Refusal> {
        limits::check_name(name)?;
        match ExchangeType::of(name) {
            // Before it was built in, the sharding plugin had it.
            Some(kind @ ExchangeType::ModulusHash) if self.has_plugins => Ok(kind),
            Some(kind)
                if self.version.has_exchange_type(kind) && (self.has_plugins || !kind.needs_plugin()) =>
            {
                Ok(kind)
            }
            _ if self.version.rules().invalid_exchange_types.contains(&name) => {
                Err(Refusal::InvalidExchangeType { name: name.to_owned() })
            }
            _ => Err(Refusal::UnknownExchangeType { name: name.to_owned() }),
        }
    }
}

pub(in crate::broker) fn check_not_default(name: &str) -> Result<(), Refusal> {
    if name.is_empty() {
        return Err(Refusal::DefaultExchange);
    }
    Ok(())
}
