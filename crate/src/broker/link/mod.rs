//! Runtime parameters, and the links between vhosts that they define.

mod federation;
mod queue_federation;
mod settings;
mod shovel;

use std::rc::Rc;

pub(super) use federation::Federation;
pub use federation::FederationLink;
use settings::Definition;
pub(crate) use settings::local_vhost;
pub use shovel::{Shovel, ShovelEnd};

use super::{Broker, Parameter, Refusal, VhostId, limits};
use crate::value::Table;

/// A runtime parameter whose value has been read.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct StoredParameter {
    component: String,
    name: String,
    definition: Definition,
}

impl Broker {
    pub(super) fn set_parameter(&mut self, parameter: Parameter) -> Result<(), Refusal> {
        limits::check_name(&parameter.name)?;
        limits::check_table(&Table::from_iter([("value", parameter.value.clone())]))?;
        let vhost = self.managed_vhost(&parameter.vhost)?;
        let definition = Definition::read(&parameter, self.version)?;
        limits::check_room(self.shovels.live_count(), limits::OBJECTS)?;
        limits::check_room(self.vhosts[vhost].parameters.len(), limits::RULES)?;
        let Parameter { component, name, .. } = parameter;
        self.remove_parameter(vhost, &component, &name);
        let stored = Rc::new(StoredParameter { component, name, definition });
        self.vhosts[vhost].parameters.push(stored.clone());
        match &stored.definition {
            Definition::Shovel(Some(settings)) => _ = self.add_shovel(vhost, &stored.name, settings.clone()),
            Definition::Shovel(None) | Definition::NotSimulated => {}
            Definition::Upstream(_) | Definition::UpstreamSet(_) => {
                self.federation.in_use = true;
                self.federation.invalidate();
                self.federation.invalidate_queues();
            }
        }
        Ok(())
    }

    pub(super) fn clear_parameter(
        &mut self,
        vhost: &str,
        component: &str,
        name: &str,
    ) -> Result<(), Refusal> {
        let removed = self.vhost_id(vhost).and_then(|vhost| self.remove_parameter(vhost, component, name));
        self.federation.stale = true;
        self.federation.invalidate_queues();
        removed.ok_or(Refusal::ObjectNotFound)
    }

    fn remove_parameter(&mut self, vhost: VhostId, component: &str, name: &str) -> Option<()> {
        let parameters = &mut self.vhosts[vhost].parameters;
        let place = parameters.iter().position(|other| other.component == component && other.name == name)?;
        if let Definition::Shovel(_) = parameters.remove(place).definition {
            self.remove_shovel(vhost, name);
        }
        Some(())
    }
}
