//! The exchanges, queues and bindings, and what was done to them.

use rustc_hash::FxHashSet;

use super::{Writer, flag};
use crate::broker::{
    Bind, BindingId, BindingIdentity, Command, Destination, DestinationType, ExchangeDeclare, QueueDeclare,
    QueueType, Via,
};
use crate::definitions::{Item, statement};
use crate::scenario::{FieldName, Kind, Literal, NodeKey, NodeKind, Statement};
use crate::simulation::TopologyChange;
use crate::time::Micros;

impl Writer<'_> {
    pub(super) fn write_topology(&mut self) {
        let (simulation, broker) = (self.simulation, self.simulation.broker());
        let seen = simulation.seen_destinations();
        self.end_paragraph();
        for (key, destination) in &seen {
            if key.is_built_in() || self.declared.contains(key) {
                continue;
            }
            let Some(line) = self.declaration(key, *destination) else { continue };
            // What was published to a server-named queue by its name has no line, so the checks would call it empty.
            if self.queue_name(&key.name).starts_with("amq.")
                && matches!(*destination, Destination::Queue(id) if broker.queue(id).counters.enqueued > 0)
            {
                self.text.push_str("// accept unreached_queue, unmatched_queue\n");
            }
            if self.add(line) {
                self.declared.insert(key.clone());
            }
        }
        self.end_paragraph();
        let written = simulation.scenario().all_bindings().map(|binding| {
            let (source, destination) = (binding.source_key(), binding.destination.clone());
            BindingIdentity::new(source, destination, binding.routing_key.clone(), &binding.arguments)
        });
        let mut written: FxHashSet<_> = written.collect();
        for (id, source, key) in simulation.seen_bindings(&seen) {
            let binding = broker.binding(id);
            // A binding that was taken from a queue that is still there is no longer meant.
            let is_withdrawn =
                !broker.is_bound(id) && [key, &source].iter().all(|end| simulation.find(end).is_some());
            let bind = Bind {
                source: source.name.clone(),
                destination: key.name.clone(),
                destination_type: match binding.destination {
                    Destination::Queue(_) => DestinationType::Queue,
                    Destination::Exchange(_) => DestinationType::Exchange,
                },
                routing_key: binding.routing_key.to_string(),
                arguments: binding.arguments.clone(),
            };
            let is_wanted = !is_withdrawn
                || (self.is_replay() && self.was_done(&Command::Unbind(bind.clone())).is_some());
            let has_ends = [&source, key].iter().all(|end| end.is_built_in() || self.declared.contains(end));
            let identity =
                BindingIdentity::new(source, key.clone(), bind.routing_key.clone(), &bind.arguments);
            if is_wanted && has_ends && written.insert(identity) {
                self.write_binding(&key.vhost, id, bind);
            }
        }
    }

    fn declaration(&self, key: &NodeKey, destination: Destination) -> Option<Statement> {
        let (broker, vhost) = (self.simulation.broker(), key.vhost.clone());
        match destination {
            Destination::Exchange(id) => {
                let exchange = broker.exchange(id);
                let declare = ExchangeDeclare {
                    name: key.name.clone(),
                    kind: exchange.type_name().to_owned(),
                    durable: exchange.durable,
                    auto_delete: exchange.auto_delete,
                    internal: exchange.internal,
                    passive: false,
                    arguments: (*exchange.arguments).clone(),
                };
                statement(&Item::Exchange(vhost, declare))
            }
            Destination::Queue(id) => {
                let (queue, name) = (broker.queue(id), self.queue_name(&key.name).to_owned());
                let is_server_named = name.starts_with("amq.");
                // The broker fills the type in, and `classic` goes without saying.
                let mut arguments = (*queue.arguments).clone();
                if broker.vhost(queue.vhost).default_queue_type == QueueType::Classic
                    && queue.kind == QueueType::Classic
                {
                    arguments.remove("x-queue-type");
                }
                let declare = QueueDeclare {
                    name,
                    durable: queue.durable,
                    auto_delete: queue.auto_delete,
                    arguments,
                    ..QueueDeclare::default()
                };
                let mut line = statement(&Item::Queue(vhost, declare))?;
                line.set(FieldName::Exclusive, flag(queue.owner.is_some()));
                line.set(FieldName::ServerNamed, flag(is_server_named));
                Some(line)
            }
        }
    }

    /// A binding that came too late for a message is made at its time, so that the replay loses that message too.
    fn write_binding(&mut self, vhost: &str, id: BindingId, bind: Bind) {
        let made_at = self.was_done(&Command::Bind(bind.clone()));
        let late = made_at.filter(|&at| self.is_replay() && self.would_have_taken(vhost, id, at));
        match (self.binding_line(vhost, &bind), late) {
            (Some(line), Some(at)) => self.timeline.push((at, line)),
            (Some(line), None) => _ = self.add(line),
            (None, _) => self.left_out += 1,
        }
    }

    fn binding_line(&self, vhost: &str, bind: &Bind) -> Option<Statement> {
        let mut bind = bind.clone();
        if bind.destination_type == DestinationType::Queue {
            bind.destination = self.queue_name(&bind.destination).to_owned();
        }
        statement(&Item::Binding(vhost.to_owned(), bind))
    }

    /// When `command` first changed the topology, if that was after the first publish.
    fn was_done(&self, command: &Command) -> Option<Micros> {
        let mut changes = self.external.changes.iter().filter(|change| match (&change.command, command) {
            (Command::Bind(done) | Command::Unbind(done), Command::Bind(bind)) => done == bind,
            (done, _) => done == command,
        });
        changes.next().filter(|change| change.command == *command).map(|change| change.at)
    }

    /// Whether a message that was published before `at` goes along the binding now. One that is gone
    /// cannot be asked, and is taken to match all that reached its exchange.
    fn would_have_taken(&self, vhost: &str, id: BindingId, at: Micros) -> bool {
        let clients = self.external.clients().iter().filter(|client| client.key.vhost == vhost);
        let earlier =
            clients.flat_map(|client| &client.publishing.routes).filter(|route| route.first_at < at);
        let broker = self.simulation.broker();
        earlier.map(|route| &route.sample).any(|sample| {
            if !broker.is_bound(id) {
                return sample.exchange == broker.exchange(broker.binding(id).source).name;
            }
            let route = broker.route(vhost, &sample.exchange, &sample.routing_key, &sample.headers);
            route.is_ok_and(|route| route.hops.iter().any(|hop| hop.via == Via::Binding(id)))
        })
    }

    /// Adds the unbinds, purges and deletes that made a difference to some message.
    pub(super) fn plan_changes(&mut self) {
        let last_publish = self.last_publish();
        for change in
            self.external.changes.iter().filter(|change| change.removed > 0 || change.at < last_publish)
        {
            self.timeline.extend(self.change_line(change).map(|line| (change.at, line)));
        }
    }

    fn change_line(
        &self,
        TopologyChange { vhost, command, removed, .. }: &TopologyChange,
    ) -> Option<Statement> {
        let (kind, name) = match command {
            Command::Unbind(bind) => {
                let is_bound_again =
                    self.external.changes.iter().rev().find_map(|later| match &later.command {
                        Command::Bind(other) | Command::Unbind(other) if other == bind => {
                            Some(later.command != *command)
                        }
                        _ => None,
                    });
                let mut line = self.binding_line(vhost, bind).filter(|_| is_bound_again != Some(true))?;
                line.kind = Kind::Unbind;
                return Some(line);
            }
            Command::QueuePurge { name } | Command::QueueDelete { name, .. } => (NodeKind::Queue, name),
            Command::ExchangeDelete { name, .. } => (NodeKind::Exchange, name),
            _ => return None,
        };
        let key = Some(NodeKey::new(kind, vhost, name)).filter(|key| self.declared.contains(key))?;
        // A scenario cannot declare a queue again, so one that came back is only emptied.
        let stays = matches!(command, Command::QueuePurge { .. }) || self.simulation.find(&key).is_some();
        let line = match self.queue_name(name) {
            name if stays => Statement::new(Kind::Purge).with(FieldName::Queue, Literal::text(name)),
            name => Statement::new(Kind::Delete).with(FieldName::Node, Literal::Node(kind, name.to_owned())),
        };
        (!stays || *removed > 0).then(|| line.in_vhost(vhost))
    }

    pub(super) fn last_publish(&self) -> Micros {
        let routes = self.external.clients().iter().flat_map(|client| &client.publishing.routes);
        routes.map(|route| route.last_at).max().unwrap_or(0)
    }
}
