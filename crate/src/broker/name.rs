//! The rules for the names of queues and exchanges.

use super::refusal::Resource;
use super::{Refusal, limits};

/// Declarations and bindings lose any line breaks in a name.
pub(super) fn declared_name(mut name: String) -> Result<String, Refusal> {
    limits::check_name(&name)?;
    name.retain(|character| !matches!(character, '\r' | '\n'));
    Ok(name)
}

pub(super) fn check_unreserved(resource: Resource) -> Result<(), Refusal> {
    if resource.name.starts_with("amq.") {
        return Err(Refusal::ReservedName { resource: resource.owned() });
    }
    Ok(())
}
