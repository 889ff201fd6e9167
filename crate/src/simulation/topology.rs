//! Makes the broker's exchanges, queues and bindings those of the scenario.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Simulation;
use super::update::{Succession, sorted};
use crate::broker::{
    Bind, Command, Destination, DestinationType, EditError, ExchangeDeclare, QueueDeclare, Refusal,
};
use crate::scenario::{Binding, Exchange, Literal, NodeKey, NodeKind, Queue, Scenario};
use crate::time::Micros;

/// Something that the scenario asked for and the broker refused.
#[derive(Clone, Debug, PartialEq)]
pub struct RefusedLine {
    /// `None` for the latest thing done by hand.
    pub line: Option<usize>,
    /// `None` for a declaration.
    pub at: Option<Micros>,
    pub refusal: Refusal,
}

#[derive(PartialEq)]
enum Declaration {
    Exchange(ExchangeDeclare),
    Queue(QueueDeclare),
}

/// A declaration and where it stands. Its name is in the key.
struct Declared<'a> {
    key: &'a NodeKey,
    line: usize,
    declaration: Declaration,
}

impl<'a> Declared<'a> {
    fn all_in(scenario: &'a Scenario) -> Vec<Self> {
        scenario.exchanges.iter().map(Self::exchange).chain(scenario.queues.iter().map(Self::queue)).collect()
    }

    fn exchange(spec: &'a Exchange) -> Self {
        let &Exchange { line, durable, auto_delete, internal, .. } = spec;
        let (name, kind, arguments) = (spec.key.name.clone(), spec.kind.clone(), spec.arguments.clone());
        let declare =
            ExchangeDeclare { name, kind, durable, auto_delete, internal, passive: false, arguments };
        Self { key: &spec.key, line, declaration: Declaration::Exchange(declare) }
    }

    fn queue(spec: &'a Queue) -> Self {
        let &Queue { line, durable, auto_delete, .. } = spec;
        let (name, arguments) = (spec.key.name.clone(), spec.arguments.clone());
        let declare =
            QueueDeclare { name, durable, exclusive: false, auto_delete, passive: false, arguments };
        Self { key: &spec.key, line, declaration: Declaration::Queue(declare) }
    }
}

pub(super) fn bind_command(binding: &Binding) -> Bind {
    let to_exchange = binding.destination.kind == NodeKind::Exchange;
    Bind {
        source: binding.source.clone(),
        destination: binding.destination.name.clone(),
        destination_type: if to_exchange { DestinationType::Exchange } else { DestinationType::Queue },
        routing_key: binding.routing_key.clone(),
        arguments: binding.arguments.clone(),
    }
}

fn source_of(binding: &Binding) -> NodeKey {
    NodeKey::new(NodeKind::Exchange, &binding.destination.vhost, &binding.source)
}

fn identity(binding: &Binding) -> (&str, &NodeKey, &str, String) {
    let arguments = if binding.arguments.is_empty() {
        String::new()
    } else {
        Literal::from(&binding.arguments).to_string()
    };
    (&binding.source, &binding.destination, &binding.routing_key, arguments)
}

impl Simulation {
    pub(super) fn update_topology(&mut self, old: &Scenario, succession: &Succession) {
        let refused = std::mem::take(&mut self.refused);
        let was_refused: FxHashSet<usize> = refused.iter().filter_map(|refused| refused.line).collect();
        let scenario = self.scenario.clone();
        let (before, after) = (Declared::all_in(old), Declared::all_in(&scenario));
        for gone in before.iter().filter(|declared| succession.after(declared.key).is_none()) {
            self.delete(gone.key);
        }
        let places: FxHashMap<&NodeKey, usize> =
            before.iter().map(|declared| declared.key).zip(0..).collect();
        let mut fresh = FxHashSet::default();
        for declared in sorted(&after, |a, b| a.key.cmp(b.key)) {
            let was =
                succession.before(declared.key).and_then(|key| places.get(key)).map(|place| &before[*place]);
            if was.is_some_and(|was| {
                was.declaration == declared.declaration && !was_refused.contains(&was.line)
            }) {
                continue;
            }
            match self.redeclare(was.map_or(declared.key, |was| was.key), declared) {
                Ok(true) => drop(fresh.insert(declared.key)),
                Ok(false) => {}
                Err(refusal) => self.refuse_line(declared.line, refusal),
            }
        }
        let standing = old.bindings.iter().filter(|binding| !was_refused.contains(&binding.line));
        self.update_bindings(
            &standing.map(|binding| renamed(binding, succession)).collect::<Vec<_>>(),
            &fresh,
        );
    }

    /// `fresh` nodes were just declared, and so have no bindings yet.
    fn update_bindings(&mut self, old: &[Binding], fresh: &FxHashSet<&NodeKey>) {
        let scenario = self.scenario.clone();
        let standing: FxHashSet<_> = old.iter().map(identity).collect();
        // Binding comes before unbinding, which could take an auto-delete exchange with it.
        for binding in sorted(&scenario.bindings, |a, b| identity(a).cmp(&identity(b))) {
            let stands = standing.contains(&identity(binding))
                && !fresh.contains(&binding.destination)
                && !fresh.contains(&source_of(binding));
            if !stands
                && let Err(refusal) =
                    self.operate(&binding.destination.vhost, Command::Bind(bind_command(binding)))
            {
                self.refuse_line(binding.line, refusal);
            }
        }
        if old.is_empty() {
            return;
        }
        let wanted: FxHashSet<_> = scenario.bindings.iter().map(identity).collect();
        for binding in old.iter().filter(|binding| !wanted.contains(&identity(binding))) {
            // It is refused only if it has gone already, with one of its ends.
            let _ = self.operate(&binding.destination.vhost, Command::Unbind(bind_command(binding)));
        }
    }

    /// Changes the node that was called `was` in place if it can. True if it had to be declared anew.
    fn redeclare(&mut self, was: &NodeKey, declared: &Declared) -> Result<bool, Refusal> {
        match self.change_in_place(was, declared) {
            Ok(()) => return Ok(false),
            Err(EditError::Refused(refusal)) => return Err(refusal),
            Err(EditError::NeedsRedeclare) => {}
        }
        self.delete(was);
        self.delete(declared.key);
        self.declare(declared).map(|()| true)
    }

    fn change_in_place(&mut self, was: &NodeKey, declared: &Declared) -> Result<(), EditError> {
        let target = self.find(was).filter(|_| !was.is_built_in()).ok_or(EditError::NeedsRedeclare)?;
        if was != declared.key {
            self.broker.rename(target, &declared.key.name).map_err(|_| EditError::NeedsRedeclare)?;
        }
        match (target, &declared.declaration) {
            (Destination::Exchange(id), Declaration::Exchange(declare)) => {
                self.broker.reconfigure_exchange(id, declare.clone())
            }
            (Destination::Queue(id), Declaration::Queue(declare)) => {
                self.broker.reconfigure_queue(id, declare.clone())
            }
            _ => Err(EditError::NeedsRedeclare),
        }
    }

    fn declare(&mut self, declared: &Declared) -> Result<(), Refusal> {
        let command = match &declared.declaration {
            Declaration::Exchange(declare) => Command::ExchangeDeclare(declare.clone()),
            Declaration::Queue(declare) => Command::QueueDeclare(declare.clone()),
        };
        self.operate(&declared.key.vhost, command).map(drop)
    }

    fn delete(&mut self, node: &NodeKey) {
        let name = node.name.clone();
        let command = match self.find(node) {
            Some(Destination::Queue(_)) => Command::QueueDelete { name, if_unused: false, if_empty: false },
            Some(Destination::Exchange(_)) => Command::ExchangeDelete { name, if_unused: false },
            None => return,
        };
        // Only the broker's own exchanges are refused, and they should stay.
        let _ = self.operate(&node.vhost, command);
    }

    /// A queue that goes with its consumers comes back with them, as it does when an app declares what it uses.
    pub(super) fn restore_temporary_queue(&mut self, vhost: &str, name: &str) {
        if self.broker.queue_id(vhost, name).is_some() {
            return;
        }
        let (scenario, key) = (self.scenario.clone(), NodeKey::new(NodeKind::Queue, vhost, name));
        let temporary = scenario.queues.iter().find(|queue| queue.auto_delete && queue.key == key);
        if temporary.is_none_or(|queue| self.declare(&Declared::queue(queue)).is_err()) {
            return;
        }
        let bindings: Vec<_> =
            scenario.bindings.iter().filter(|binding| binding.destination == key).collect();
        for binding in sorted(&bindings, |a, b| identity(a).cmp(&identity(b))) {
            let source = source_of(binding);
            let exchange =
                scenario.exchanges.iter().find(|exchange| exchange.auto_delete && exchange.key == source);
            // Whatever is refused here was reported when the scenario was loaded.
            let _ = exchange.map(|exchange| self.declare(&Declared::exchange(exchange)));
            let _ = self.operate(vhost, Command::Bind(bind_command(binding)));
        }
    }

    fn refuse_line(&mut self, line: usize, refusal: Refusal) {
        self.refused.push(RefusedLine { line: Some(line), at: None, refusal });
    }
}

fn renamed(binding: &Binding, succession: &Succession) -> Binding {
    let source = succession.after(&source_of(binding)).map_or(&binding.source, |key| &key.name).clone();
    let destination = succession.after(&binding.destination).unwrap_or(&binding.destination).clone();
    Binding { source, destination, ..binding.clone() }
}
