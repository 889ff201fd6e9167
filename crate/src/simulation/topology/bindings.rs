//! Bindings.

use crate::broker::{Bind, Command, Destination, Refusal};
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
