//! The order in which a scenario is declared, by a run and by every export.
//!
//! It goes by name, so that moving a line changes nothing. It matters because a consistent-hash exchange builds its
//! ring in the order of its bindings. Exchanges and queues are declared in the order of their [`NodeKey`]s.

use super::{Binding, DEFAULT_VHOST, NodeKey, Rule};
use crate::broker::{BindingIdentity, Command};
use crate::sort;

impl Binding {
    /// What tells bindings apart, and orders them: source, destination, key, arguments and user.
    pub(crate) fn identity(&self) -> (BindingIdentity<&str, &NodeKey, &str>, Option<&str>) {
        let Self { source, destination, routing_key, arguments, user, .. } = self;
        (BindingIdentity::new(source, destination, routing_key, arguments), user.as_deref())
    }
}

impl Rule {
    /// What tells rules apart, and orders them: rank, vhost, component and name.
    pub(crate) fn identity(&self) -> (u8, &str, &str, &str) {
        match &self.command {
            Command::VhostAdd { name, .. } => (0, name, "", ""),
            Command::PermissionSet(permission) => (1, &permission.vhost, "", &permission.user),
            Command::PolicySet(policy) => (2 + u8::from(policy.operator), &policy.vhost, "", &policy.name),
            Command::ParameterSet(parameter) => (4, &parameter.vhost, &parameter.component, &parameter.name),
            _ => (5, DEFAULT_VHOST, "", ""),
        }
    }
}

/// `items` in the order of their `identity`.
pub(crate) fn in_order<'a, T, K: Ord>(items: &'a [T], identity: impl Fn(&'a T) -> K) -> Vec<&'a T> {
    let mut sorted = Vec::from_iter(items);
    sort::by_key(&mut sorted, |item| identity(item));
    sorted
}

/// As [`in_order`] by [`Binding::identity`], but with no identity in memory for each of a large file's bindings.
pub(crate) fn bindings_in_order(bindings: &[Binding]) -> Vec<&Binding> {
    fn ends_and_key(binding: &Binding) -> (&str, &NodeKey, &str) {
        (&binding.source, &binding.destination, &binding.routing_key)
    }
    let mut sorted = Vec::from_iter(bindings);
    sort::by(&mut sorted, |one, other| ends_and_key(one).cmp(&ends_and_key(other)));
    for alike in sorted.chunk_by_mut(|a, b| ends_and_key(a) == ends_and_key(b)) {
        sort::by_key(alike, |&binding| binding.identity());
    }
    sorted
}
