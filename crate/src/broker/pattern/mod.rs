//! The regular expressions of policies and permissions: PCRE on bytes, as the broker runs them.
//!
//! Only whether a name matches is ever asked, and a name has at most 255 bytes. So each part of a pattern maps
//! one set of positions to the next, and nothing backtracks.
//!
//! It is written here because fancy-regex, with no features, is 164 kB of wasm after brotli: more than the widget
//! has left. regex-lite has no look-ahead, which real policies use.

mod parse;
mod prefilter;
mod set;

pub(crate) use prefilter::BytePairs;
use prefilter::Prefilter;
use set::Set;

use super::{Limit, Refusal, limits};

/// Positions that one match may visit. Only repeats nested in repeats come near it.
const STEP_LIMIT: u32 = 400_000;
/// What a part of the pattern counts for, beside the positions that it looks at.
const STEP_COST: u32 = 4;

#[derive(Clone, Debug)]
pub struct Pattern {
    node: Node,
    prefilter: Prefilter,
}

#[derive(Clone, Debug)]
enum Node {
    Byte(Set),
    Start,
    End,
    WordBoundary(bool),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat { node: Box<Node>, min: u32, max: u32 },
    Look { node: Box<Node>, ahead: bool, wanted: bool },
}

impl Pattern {
    /// Refuses what PCRE would, and back-references, atomic groups, conditions and recursion.
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let node = parse::parse(text)
            .map_err(|problem| Refusal::InvalidPattern { pattern: text.to_owned(), problem })?;
        Ok(Self { prefilter: Prefilter::of(&node), node })
    }

    /// False only if it does not match. Among many policies, this cheaply rules out nearly all.
    #[inline]
    pub(crate) fn may_match(&self, name: BytePairs) -> bool {
        self.prefilter.admits(name)
    }

    /// Whether it matches anywhere in `name`.
    pub fn is_match(&self, name: &str) -> Result<bool, Limit> {
        self.count_match(name, &mut 0)
    }

    /// As `is_match`, counting its steps.
    pub(super) fn count_match(&self, name: &str, steps: &mut u32) -> Result<bool, Limit> {
        limits::check_name(name)?;
        let mut search = Search { name: name.as_bytes(), everywhere: Set::range(0, name.len() as u8), steps };
        Ok(!search.step(&self.node, search.everywhere, true)?.is_empty())
    }
}

struct Search<'a> {
    name: &'a [u8],
    everywhere: Set,
    steps: &'a mut u32,
}

impl Search<'_> {
    /// Where `node` can end if it starts at one of `from`; or, going backward, where it can start.
    fn step(&mut self, node: &Node, from: Set, forward: bool) -> Result<Set, Limit> {
        if from.is_empty() {
            return Ok(from);
        }
        *self.steps +=
            STEP_COST + if matches!(node, Node::Byte(_) | Node::WordBoundary(_)) { from.len() } else { 0 };
        if *self.steps > STEP_LIMIT {
            return Err(Limit::Pattern);
        }
        let byte = |position: Option<u8>| self.name.get(usize::from(position?)).copied();
        Ok(match node {
            Node::Byte(bytes) => from.map(|at| {
                let crossed = if forward { Some(at) } else { at.checked_sub(1) };
                byte(crossed).filter(|&byte| bytes.contains(byte)).and(if forward {
                    at.checked_add(1)
                } else {
                    crossed
                })
            }),
            Node::Start => from & Set::of(0),
            Node::End => from & Set::of(self.name.len() as u8),
            Node::WordBoundary(wanted) => from.map(|at| {
                let [before, after] =
                    [at.checked_sub(1), Some(at)].map(|at| byte(at).is_some_and(parse::is_word));
                ((before != after) == *wanted).then_some(at)
            }),
            Node::Sequence(nodes) => (0..nodes.len()).try_fold(from, |from, index| {
                self.step(&nodes[if forward { index } else { nodes.len() - 1 - index }], from, forward)
            })?,
            Node::Either(nodes) => {
                nodes.iter().try_fold(Set::EMPTY, |all, node| Ok(all | self.step(node, from, forward)?))?
            }
            Node::Repeat { node, min, max } => self.repeat(node, from, *min, *max, forward)?,
            Node::Look { node, ahead, wanted } => {
                let holds = self.step(node, self.everywhere, !ahead)?;
                from & if *wanted { holds } else { !holds }
            }
        })
    }

    fn repeat(
        &mut self,
        node: &Node,
        mut from: Set,
        min: u32,
        max: u32,
        forward: bool,
    ) -> Result<Set, Limit> {
        for _ in 0..min {
            from = self.step(node, from, forward)?;
            if from.is_empty() {
                break;
            }
        }
        let mut reached = from;
        for _ in min..max {
            from = self.step(node, from, forward)? & !reached;
            if from.is_empty() {
                break;
            }
            reached = reached | from;
        }
        Ok(reached)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PARTS: [&str; 16] =
        ["a", "b", "A", "é", r"\.", ".", "^", "$", "|", "?", "*", "{0}", "[a]", "(?i)", "(?!ab)", "(a|b)"];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_prefilter_never_rules_out_a_match(
            parts in prop::collection::vec(prop::sample::select(&PARTS[..]), 0..6),
            name in "[abAé.]{0,6}",
        ) {
            if let Ok(pattern) = Pattern::new(&parts.concat()) {
                prop_assert!(pattern.may_match(BytePairs::of(&name)) || pattern.is_match(&name) == Ok(false));
            }
        }
    }
}
