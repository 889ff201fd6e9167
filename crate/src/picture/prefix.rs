//! Finds the prefix that many names share, so that it can be shown once.

use std::collections::BTreeMap;

use crate::diagram::Node;

/// A name keeps at least this much of itself.
const LEAST_LEFT: usize = 4;
const LEAST_NAMES: usize = 4;
const LEAST_CHARACTERS: usize = 7;

/// The prefix, up to a separator, that saves the most characters. It is empty if none saves enough.
pub fn shared_by(nodes: &[Node]) -> String {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for name in nodes.iter().filter(|node| node.count == 1).map(|node| node.name.as_str()) {
        for (at, _) in
            name.match_indices(['.', '-', '_', ':', '/']).filter(|(at, _)| at + LEAST_LEFT < name.len())
        {
            *uses.entry(&name[..=at]).or_default() += 1;
        }
    }
    let shared = uses
        .into_iter()
        .filter(|&(prefix, names)| names >= LEAST_NAMES && prefix.chars().count() >= LEAST_CHARACTERS);
    shared
        .max_by_key(|&(prefix, names)| prefix.len() * (names - 1))
        .map(|(prefix, _)| prefix.to_owned())
        .unwrap_or_default()
}
