//! Runtime parameters, and the links between vhosts that they define.

mod federation;
mod fields;
mod shovel;

use std::rc::Rc;

pub(super) use federation::Federation;
pub use federation::FederationLink;
pub(crate) use fields::local_vhost;
pub use shovel::{Shovel, ShovelEnd};

use super::{Broker, Parameter, Refusal, VhostId, limits};
use crate::value::{Table, Value};

impl Broker {
    pub(super) fn set_parameter(&mut self, parameter: Parameter) -> Result<(), Refusal> {
        limits::check_name(&parameter.name)?;
        limits::check_table(&Table::from_iter([("value", parameter.value.clone())]))?;
        let vhost = self.managed_vhost(&parameter.vhost)?;
        fields::check(&parameter).map_err(Refusal::bad_request)?;
        limits::check_room(self.shovels.len(), limits::OBJECTS)?;
        limits::check_room(self.vhosts[vhost].parameters.len(), limits::RULES)?;
        self.take_parameter(vhost, &parameter.component, &parameter.name);
        let parameter = Rc::new(parameter);
        self.vhosts[vhost].parameters.push(parameter.clone());
        match &parameter.value {
            Value::Table(fields) if parameter.component == "shovel" => {
                self.add_shovel(vhost, &parameter.name, fields)
            }
            _ => {
                self.federation.in_use = true;
                self.federation.reconsider();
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
        let removed = self.vhost_id(vhost).and_then(|vhost| self.take_parameter(vhost, component, name));
        self.federation.stale = true;
        removed.map(|_| ()).ok_or_else(Refusal::object_not_found)
    }

    fn take_parameter(&mut self, vhost: VhostId, component: &str, name: &str) -> Option<Rc<Parameter>> {
        let parameters = &mut self.vhosts[vhost].parameters;
        let place = parameters.iter().position(|other| other.component == component && other.name == name)?;
        let removed = parameters.remove(place);
        if component == "shovel" {
            self.remove_shovel(vhost, name);
        }
        Some(removed)
    }
}
