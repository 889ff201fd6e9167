use rustc_hash::FxHashSet;

use super::Change;
use crate::broker::{Bind, Command, Destination, Refusal};
use crate::scenario::{Binding, Literal, NodeKey};
use crate::simulation::Simulation;
use crate::simulation::update::{Succession, sorted};

pub(super) fn identity(binding: &Binding) -> (&str, &NodeKey, &str, String, Option<&str>) {
    let arguments = if binding.arguments.is_empty() {
        String::new()
    } else {
        Literal::from(&binding.arguments).to_string()
    };
    (&binding.source, &binding.destination, &binding.routing_key, arguments, binding.user.as_deref())
}

fn renamed(binding: &Binding, succession: &Succession) -> Binding {
    let source = succession.after(&binding.source_key()).map_or(&binding.source, |key| &key.name).clone();
    let destination = succession.after(&binding.destination).unwrap_or(&binding.destination).clone();
    Binding { source, destination, ..binding.clone() }
}

impl Simulation {
    pub(super) fn update_bindings(&mut self, change: &Change, fresh: &FxHashSet<&NodeKey>) {
        let old = change.old.bindings.iter().filter(|binding| !change.was_refused.contains(&binding.line));
        let old: Vec<_> = old.map(|binding| renamed(binding, change.succession)).collect();
        let standing: FxHashSet<_> = old.iter().map(identity).collect();
        let is_kept = |binding: &Binding| {
            !standing.is_empty()
                && standing.contains(&identity(binding))
                && !fresh.contains(&binding.destination)
                && !fresh.contains(&binding.source_key())
        };
        let mut bound = FxHashSet::default();
        // Binding comes before unbinding, which could take an auto-delete exchange with it.
        let new: Vec<_> = change.new.bindings.iter().map(|binding| (identity(binding), binding)).collect();
        for &(_, binding) in sorted(&new, |a, b| a.0.cmp(&b.0)) {
            let outcome = if is_kept(binding) || self.awaits_consumer(&binding.destination) {
                Ok(())
            } else {
                self.bind(binding)
            };
            match outcome {
                Ok(()) if old.is_empty() => {}
                Ok(()) => drop(bound.insert(identity_to_broker(binding))),
                Err(refusal) => self.refuse_line(binding.line, binding.user.as_deref(), refusal),
            }
        }
        for binding in old.iter().filter(|binding| !bound.contains(&identity_to_broker(binding))) {
            // It is refused only if it has gone already, with one of its ends.
            let _ = self.operate_on(&binding.destination, None, Command::Unbind(self.bind_command(binding)));
        }
    }

    /// Whether the broker has this binding now.
    pub fn is_bound(&self, binding: &Binding) -> bool {
        let Some(Destination::Exchange(source)) = self.find(&binding.source_key()) else { return false };
        let destination = self.find(&binding.destination);
        self.broker.bindings_from(source).any(|(_, bound)| {
            (Some(bound.destination), &*bound.routing_key, &bound.arguments)
                == (destination, &binding.routing_key, &binding.arguments)
        })
    }

    pub(in crate::simulation) fn bind(&mut self, binding: &Binding) -> Result<(), Refusal> {
        self.operate_on(
            &binding.destination,
            binding.user.as_deref(),
            Command::Bind(self.bind_command(binding)),
        )
    }

    pub(in crate::simulation) fn unbind(&mut self, binding: &Binding) -> Result<(), Refusal> {
        self.operate_on(
            &binding.destination,
            binding.user.as_deref(),
            Command::Unbind(self.bind_command(binding)),
        )
    }

    fn bind_command(&self, binding: &Binding) -> Bind {
        binding.declaration(self.broker_name(&binding.destination))
    }
}

/// The broker does not remember who made a binding.
fn identity_to_broker(binding: &Binding) -> (&str, &NodeKey, &str, String, Option<&str>) {
    let (source, destination, key, arguments, _) = identity(binding);
    (source, destination, key, arguments, None)
}
