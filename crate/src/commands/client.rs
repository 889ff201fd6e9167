//! Finds the producer or consumer that a user has named.

use super::words;
use crate::export::program::clients;
use crate::scenario::{Literal, NodeKey, Scenario};
use crate::text::Phrase;

/// `kind` and `vhost` are needed only where several clients share the name.
pub fn find_client<'a>(
    scenario: &'a Scenario,
    name: &str,
    kind: Option<&str>,
    vhost: Option<&str>,
) -> Result<&'a NodeKey, Phrase> {
    const MOST_LISTED: usize = 20;
    let mut found = clients(scenario).filter(|client| {
        client.name == name
            && kind.is_none_or(|kind| client.kind.keyword() == kind)
            && vhost.is_none_or(|vhost| client.vhost == vhost)
    });
    let name = Literal::text(name).to_string();
    match (found.next(), found.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) => Err(words::several_clients(name)),
        _ if clients(scenario).next().is_none() => Err(words::no_clients()),
        _ => {
            let described = |client: &NodeKey| {
                let name = Literal::text(&client.name_from(crate::scenario::DEFAULT_VHOST));
                format!("{} {name}", client.kind.keyword())
            };
            let known: Vec<_> = clients(scenario).take(MOST_LISTED).map(described).collect();
            Err(words::no_such_client(name, known.join(", ")))
        }
    }
}
