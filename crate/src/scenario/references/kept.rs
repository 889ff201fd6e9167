//! The names in a `keep` line, which holds an entry of a definitions file.

use super::slot::{Part, Slot};
use super::{EXCHANGE, Found, Namespace, PERMISSIONS, QUEUE, Role, embedded};
use crate::scenario::{DEFAULT_VHOST, FieldName, Statement};

/// A text at the top level of the entry, whether that is written as a table or as JSON.
pub fn member<'a>(keep: &'a Statement, key: &str) -> Option<Slot<'a>> {
    let in_json =
        || embedded::in_json(&keep.slot(FieldName::Json)?).into_iter().find(|(name, _)| name == key);
    keep.part(FieldName::Entry)
        .map_or_else(|| in_json().map(|(_, value)| value), |entry| entry.get(key)?.slot())
}

pub fn vhost(keep: &Statement) -> Slot<'_> {
    member(keep, "vhost").unwrap_or_else(|| Slot::implied(DEFAULT_VHOST))
}

pub fn find<'a>(keep: &'a Statement, found: &mut Found<'a>) {
    let (member, vhost) = (|key: &str| member(keep, key), vhost(keep));
    let table = |key: &str| keep.part(FieldName::Entry)?.get(key);
    let mut subject = |namespace, key| found.add(namespace, Role::Subject, Some(&vhost), member(key));
    match keep.text(FieldName::Section).unwrap_or_default() {
        "vhosts" => found.add(Namespace::Vhost, Role::Subject, None, member("name")),
        "users" | "users_without_passwords" => {
            found.add(Namespace::User, Role::Subject, None, member("name"))
        }
        "permissions" => {
            subject(Namespace::User, "user");
            PERMISSIONS
                .iter()
                .for_each(|right| found.add_pattern(member(right.as_str()), None, Some(&vhost)));
        }
        "topic_permissions" => {
            subject(Namespace::User, "user");
            subject(EXCHANGE, "exchange");
        }
        "exchanges" => {
            subject(EXCHANGE, "name");
            add_routes(found, table("arguments"), "", &vhost);
        }
        "queues" => {
            subject(QUEUE, "name");
            add_routes(found, table("arguments"), "x-", &vhost);
        }
        "bindings" => {
            let to_exchange = member("destination_type").is_some_and(|kind| kind.text == "exchange");
            subject(EXCHANGE, "source");
            subject(if to_exchange { EXCHANGE } else { QUEUE }, "destination");
        }
        "policies" => {
            subject(Namespace::Policy { operator: false }, "name");
            found.add_pattern(member("pattern"), member("apply-to"), Some(&vhost));
            add_routes(found, table("definition"), "", &vhost);
        }
        "parameters" => {
            let namespace = match member("component").as_ref().map(|component| &*component.text) {
                Some("shovel") => Some(Namespace::Shovel),
                Some("federation-upstream") => Some(Namespace::Upstream),
                Some("operator_policy") => Some(Namespace::Policy { operator: true }),
                _ => None,
            };
            namespace.into_iter().for_each(|namespace| subject(namespace, "name"));
            table("value")
                .into_iter()
                .flat_map(Part::items)
                .for_each(|value| add_parameter(found, value, &vhost));
        }
        _ => {}
    }
    found.add(Namespace::Vhost, Role::Subject, None, member("vhost"));
}

/// A queue's arguments have the `prefix` `x-`, and a policy's keys have none.
fn add_routes<'a>(found: &mut Found<'a>, settings: Option<Part<'a>>, prefix: &str, vhost: &Slot<'a>) {
    let text = |key: &str| settings?.get(key)?.slot();
    let dlx = text(&format!("{prefix}dead-letter-exchange"));
    if dlx.as_ref().is_some_and(|exchange| exchange.text.is_empty()) {
        found.add(QUEUE, Role::Mention, Some(vhost), text(&format!("{prefix}dead-letter-routing-key")));
    }
    found.add(EXCHANGE, Role::Mention, Some(vhost), dlx.into_iter().chain(text("alternate-exchange")));
    found.add(Namespace::Upstream, Role::Mention, Some(vhost), text("federation-upstream"));
}

/// The value of a shovel, an upstream or an operator policy, or one member of a set of upstreams.
fn add_parameter<'a>(found: &mut Found<'a>, value: Part<'a>, vhost: &Slot<'a>) {
    let text = |key: &str| value.get(key)?.slot();
    found.add(Namespace::Upstream, Role::Mention, Some(vhost), text("upstream"));
    found.add_pattern(text("pattern"), text("apply-to"), Some(vhost));
    for end in ["", "src-", "dest-"] {
        for uri in value.get(&format!("{end}uri")).into_iter().flat_map(Part::choices) {
            let Some(there) = embedded::in_uri(&uri, DEFAULT_VHOST) else { continue };
            found.add(QUEUE, Role::Mention, Some(&there), text(&format!("{end}queue")));
            found.add(EXCHANGE, Role::Mention, Some(&there), text(&format!("{end}exchange")));
            found.add(Namespace::Vhost, Role::Mention, None, [there]);
        }
    }
}
