//! Rules out nearly all of many patterns for a name, at one comparison each.
//!
//! A name is reduced to the set of its pairs of adjacent bytes, hashed. A pattern's literal parts say which pairs any
//! name that it matches must have.

use super::{Anchor, Node, Set};

/// Past this many, a pattern's alternatives are reduced to what they have in common.
const MAX_ALTERNATIVES: usize = 16;
/// Stands before a name's first byte, so that `^` takes part in a pair.
const START: u8 = 0;

#[derive(Clone, Copy)]
pub struct BytePairs(Set);

impl BytePairs {
    pub fn of(name: &str) -> Self {
        let before = std::iter::once(START).chain(name.bytes());
        Self(before.zip(name.bytes()).fold(Set::EMPTY, |pairs, (first, second)| pairs | pair(first, second)))
    }
}

/// A name can match only if it has all the pairs of one of these.
#[derive(Clone, Debug, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Prefilter(Vec<Set>);

impl Prefilter {
    pub fn of(node: &Node) -> Self {
        Self(required(node))
    }

    #[inline]
    pub fn admits(&self, name: BytePairs) -> bool {
        self.0.iter().any(|&pairs| pairs & name.0 == pairs)
    }
}

/// Letter case is ignored, so that `(?i)` needs nothing more.
fn pair(first: u8, second: u8) -> Set {
    let both = u16::from_be_bytes([first.to_ascii_lowercase(), second.to_ascii_lowercase()]);
    Set::of((u32::from(both).wrapping_mul(0x9e37_79b1) >> 24) as u8)
}

fn required(node: &Node) -> Vec<Set> {
    match node {
        Node::Sequence(nodes) => {
            let adjacent = nodes.windows(2).filter_map(|two| {
                let first =
                    if matches!(two[0], Node::Anchor(Anchor::Start)) { START } else { literal(&two[0])? };
                Some(pair(first, literal(&two[1])?))
            });
            nodes.iter().map(required).fold(
                vec![adjacent.fold(Set::EMPTY, |all, pair| all | pair)],
                |so_far, next| {
                    bounded(so_far.iter().flat_map(|&a| next.iter().map(move |&b| a | b)).collect())
                },
            )
        }
        Node::Either(choices) => bounded(choices.iter().flat_map(required).collect()),
        Node::Repeat { node, min: 1.., .. } => required(node),
        _ => vec![Set::EMPTY],
    }
}

fn bounded(alternatives: Vec<Set>) -> Vec<Set> {
    if alternatives.len() <= MAX_ALTERNATIVES {
        return alternatives;
    }
    vec![alternatives.into_iter().fold(!Set::EMPTY, |common, pairs| common & pairs)]
}

/// The one byte that `node` matches, whatever its case.
fn literal(node: &Node) -> Option<u8> {
    let Node::Byte(bytes) = node else { return None };
    let least = (!bytes.is_empty()).then(|| bytes.least())?;
    (*bytes & !(Set::of(least) | Set::of(least.to_ascii_lowercase()))).is_empty().then_some(least)
}
