//! Bindings.

use crate::broker::{Command, Destination, Refusal};
use crate::scenario::{Binding, Scenario, bindings_in_order};
use crate::simulation::Simulation;

impl Simulation {
    pub(super) fn declare_bindings(&mut self, scenario: &Scenario) {
        for binding in bindings_in_order(&scenario.bindings) {
            let effort = self.broker.effort();
            if let Err(refusal) = self.bind(binding) {
                self.refuse_line(binding.line, binding.user.as_deref(), refusal);
            }
            self.broker.refund_declaration(effort);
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
        let command = |name: &str| Command::Bind(binding.declaration(name));
        self.operate_on_each(&binding.destination, binding.user.as_deref(), &command)
    }

    pub(in crate::simulation) fn unbind(&mut self, binding: &Binding) -> Result<(), Refusal> {
        let command = |name: &str| Command::Unbind(binding.declaration(name));
        self.operate_on_each(&binding.destination, binding.user.as_deref(), &command)
    }
}
