//! Bindings. Indexes only ever grow: a removed binding is skipped until half of an index is stale, and then
//! the index is rebuilt, so that adding and removing take constant time on average.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::index::Index;
use super::{Destination, ExchangeType, check_not_default, hash, headers};
use crate::broker::direct_reply::reply_suffix;
use crate::broker::ids::{Id, Registry};
use crate::broker::name::declared_name;
use crate::broker::{
    Bind, BindingId, Broker, ClientId, DestinationType, ExchangeId, Refusal, Right, erlang, limits,
};
use crate::value::Table;

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Binding {
    pub source: ExchangeId,
    pub destination: Destination,
    pub routing_key: Rc<str>,
    pub arguments: Table,
}

/// Equal for two bindings exactly when the broker takes them for the same. The caller chooses how to name the ends.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub struct BindingIdentity<From, To, Key> {
    source: From,
    destination: To,
    routing_key: Key,
    /// As an Erlang term, which tells every two values apart and can be hashed, floats included.
    arguments: Box<str>,
}

impl<From, To, Key> BindingIdentity<From, To, Key> {
    pub fn new(source: From, destination: To, routing_key: Key, arguments: &Table) -> Self {
        let arguments = if arguments.is_empty() { Box::default() } else { erlang::table(arguments).into() };
        Self { source, destination, routing_key, arguments }
    }
}

type Identity = BindingIdentity<ExchangeId, Destination, Rc<str>>;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Bindings {
    pub all: Registry<BindingId, Binding>,
    by_identity: FxHashMap<Identity, BindingId>,
}

impl Default for Bindings {
    fn default() -> Self {
        let freed = Binding {
            source: Id::none(),
            destination: Destination::Queue(Id::none()),
            routing_key: Rc::default(),
            arguments: Table::new(),
        };
        Self { all: Registry::new(freed), by_identity: FxHashMap::default() }
    }
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Outgoing {
    pub bindings: Vec<BindingId>,
    pub live: usize,
    pub(super) index: Index,
}

/// The bindings that lead to a queue or an exchange, and removed ones until they are freed.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Incoming(Rc<Vec<BindingId>>);

impl Incoming {
    pub fn ids(&self) -> &[BindingId] {
        &self.0
    }

    pub fn forget_freed(&mut self, bindings: &Bindings) {
        if self.0.iter().any(|&id| bindings.all.get(id).is_none()) {
            Rc::make_mut(&mut self.0).retain(|&id| bindings.all.get(id).is_some());
        }
    }

    pub fn take(&mut self) -> Vec<BindingId> {
        Rc::unwrap_or_clone(std::mem::take(&mut self.0))
    }
}

impl Binding {
    fn identity(&self) -> Identity {
        BindingIdentity::new(self.source, self.destination, self.routing_key.clone(), &self.arguments)
    }
}

impl Broker {
    pub(in crate::broker) fn check_binding(
        &self,
        matcher: ExchangeType,
        binding: &Binding,
    ) -> Result<(), Refusal> {
        let key = &*binding.routing_key;
        match matcher {
            ExchangeType::Headers => headers::check(&binding.arguments),
            ExchangeType::ConsistentHash => hash::weight(key).map(|_| ()),
            ExchangeType::LocalRandom => self.check_local_random(binding),
            ExchangeType::Topic => {
                let count = key.split('.').filter(|&word| word == "#").count();
                let most = self.version.rules().most_hash_wildcards;
                if count > most {
                    Err(Refusal::TooManyWildcards { key: key.to_owned(), count, most })
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    pub(in crate::broker) fn bind(&mut self, client: ClientId, bind: Bind) -> Result<BindingId, Refusal> {
        self.provide_system_exchange(self.clients[client].vhost, &bind.source);
        let binding = self.resolve_binding(client, bind)??;
        let source = &self.exchanges[binding.source];
        self.check_binding(source.matcher(), &binding)?;
        self.check_destination_owner(client, binding.destination)?;
        let identity = binding.identity();
        if let Some(&id) = self.bindings.by_identity.get(&identity) {
            return Ok(id);
        }
        limits::check_room(self.bindings.all.live_count(), limits::BINDINGS)?;
        if source.matcher().picks_one() {
            limits::check_room(source.outgoing.live, limits::RING_BINDINGS)?;
        }

        let bindings = Rc::make_mut(&mut self.bindings);
        let id = bindings.all.add(binding);
        let binding = &bindings.all[id];
        bindings.by_identity.insert(identity, id);
        let incoming = match binding.destination {
            Destination::Exchange(exchange) => &mut self.exchanges[exchange].incoming,
            Destination::Queue(queue) => &mut self.queues[queue].incoming,
        };
        Rc::make_mut(&mut incoming.0).push(id);
        Rc::make_mut(&mut self.exchanges[binding.source].outgoing).add(id, binding);
        self.forget_routes();
        self.sort_destinations(self.binding(id).source);
        self.federate_binding(id);
        self.replay_history(id);
        Ok(id)
    }

    pub(in crate::broker) fn unbind(&mut self, client: ClientId, bind: Bind) -> Result<(), Refusal> {
        let Ok(binding) = self.resolve_binding(client, bind)? else { return Ok(()) };
        if let Some(&id) = self.bindings.by_identity.get(&binding.identity()) {
            self.check_destination_owner(client, binding.destination)?;
            self.remove_bindings(&[id]);
        }
        Ok(())
    }

    /// The inner error is a missing end, which `unbind` ignores.
    fn resolve_binding(&self, client: ClientId, mut bind: Bind) -> Result<Result<Binding, Refusal>, Refusal> {
        limits::check_name(&bind.routing_key)?;
        limits::check_table(&bind.arguments)?;
        let to_queue = bind.destination_type == DestinationType::Queue;
        if to_queue && bind.destination.is_empty() {
            bind.destination = self.queue_name_for(client, "")?.to_owned();
            if bind.routing_key.is_empty() {
                bind.routing_key.clone_from(&bind.destination);
            }
        }
        let (source, target) = (declared_name(bind.source)?, declared_name(bind.destination)?);
        if to_queue && reply_suffix(&target).is_some() && self.version.rules().refuses_reply_bindings {
            return Err(Refusal::BindingToReplyQueue);
        }
        let vhost = self.vhost_of(client);
        let (target_resource, destination) = if to_queue {
            (vhost.queue(&target), vhost.queues.get(&target).map(Destination::Queue))
        } else {
            (vhost.exchange(&target), vhost.exchanges.get(&target).map(Destination::Exchange))
        };
        self.check_access(client, Right::Write, target_resource)?;
        if !to_queue {
            check_not_default(&target)?;
        }
        check_not_default(&source)?;
        self.check_access(client, Right::Read, vhost.exchange(&source))?;
        Ok(match (vhost.exchanges.get(&source), destination) {
            (None, _) => Err(vhost.exchange(&source).not_found()),
            (_, None) => Err(target_resource.not_found()),
            (Some(source), Some(destination)) => Ok(Binding {
                source,
                destination,
                routing_key: bind.routing_key.into(),
                arguments: bind.arguments,
            }),
        })
    }

    fn check_destination_owner(&self, client: ClientId, destination: Destination) -> Result<(), Refusal> {
        match destination {
            Destination::Queue(queue)
                if self.queues[queue].is_reply_queue() && !self.is_past_routing(queue) =>
            {
                Ok(())
            }
            Destination::Queue(queue) => self.check_owner(client, queue),
            Destination::Exchange(_) => Ok(()),
        }
    }

    pub(in crate::broker) fn remove_bindings(&mut self, ids: &[BindingId]) {
        let unused = self.retire_bindings(ids);
        self.remove_exchanges(unused);
    }

    /// Removes those of `ids` that still exist, and returns the auto-delete exchanges left with no binding.
    pub(super) fn retire_bindings(&mut self, ids: &[BindingId]) -> Vec<ExchangeId> {
        let mut unused = Vec::new();
        for &id in ids {
            if !self.is_bound(id) {
                continue;
            }
            self.forget_routes();
            let bindings = Rc::make_mut(&mut self.bindings);
            bindings.all.retire(id);
            bindings.by_identity.remove(&bindings.all[id].identity());
            let source = bindings.all[id].source;
            let exchange = &mut self.exchanges[source];
            let outgoing = Rc::make_mut(&mut exchange.outgoing);
            outgoing.live -= 1;
            if outgoing.live == 0 && exchange.auto_delete && !self.editing {
                unused.push(source);
            }
            if let Index::Picker(picker) = &mut outgoing.index {
                picker.remove(id);
            }
            if let Index::Ring(ring) = &mut outgoing.index {
                // A ring depends on its history, so it cannot be rebuilt.
                ring.remove(bindings.all[id].destination);
                outgoing.bindings.retain(|&other| other != id);
            } else if outgoing.live * 2 < outgoing.bindings.len() {
                self.rebuild_index(source);
            }
        }
        unused
    }

    pub(super) fn rebuild_index(&mut self, id: ExchangeId) {
        let exchange = &self.exchanges[id];
        let index = Index::new(exchange.kind, &exchange.arguments);
        let mut outgoing = Outgoing { index, ..Outgoing::default() };
        for (id, binding) in self.bindings_from(id) {
            outgoing.add(id, binding);
        }
        self.exchanges[id].outgoing = Rc::new(outgoing);
        self.forget_routes();
        self.sort_destinations(id);
    }
}

impl Outgoing {
    fn add(&mut self, id: BindingId, binding: &Binding) {
        self.bindings.push(id);
        self.live += 1;
        self.index.insert(id, binding);
    }
}
