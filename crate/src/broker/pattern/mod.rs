//! The regular expressions of policies and permissions: PCRE on bytes, as the broker runs them.
//!
//! Only whether a name matches is ever asked, and a name has at most 255 bytes. So each part of a pattern maps
//! one set of positions to the next, and nothing backtracks.
//!
//! No Rust library gives the broker's answers. fancy-regex matches characters where Erlang matches bytes, differs
//! in what it accepts, and adds 164 kB to the widget. regex-lite has no look-ahead, which real policies use.

mod class;
mod parse;
mod prefilter;
mod set;

pub(crate) use prefilter::BytePairs;
use prefilter::Prefilter;
use set::Set;

use super::{Limit, Refusal, Version, limits};

/// Positions that one match may visit. Only repeats nested in repeats come near it.
const STEP_LIMIT: u32 = 400_000;
/// What a part of the pattern counts for, beside the positions that it looks at.
const STEP_COST: u32 = 4;

#[derive(Clone, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Pattern {
    /// `None` if it is not simulated.
    node: Option<Node>,
    prefilter: Prefilter,
}

#[derive(Clone, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
enum Node {
    Byte(Set),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat { node: Box<Node>, min: u32, max: u32 },
    Look { node: Box<Node>, ahead: bool, wanted: bool },
}

#[derive(Clone, Copy, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
enum Anchor {
    Start,
    End,
    /// At the end, or before a line feed there.
    LastLineEnd,
    LineStart,
    LineEnd,
    WordBoundary(bool),
}

impl Node {
    /// How many bytes it matches, if that is always the same.
    fn fixed_length(&self) -> Option<u32> {
        match self {
            Self::Byte(_) => Some(1),
            Self::Anchor(_) | Self::Look { .. } => Some(0),
            Self::Sequence(nodes) => {
                nodes.iter().try_fold(0_u32, |sum, node| sum.checked_add(node.fixed_length()?))
            }
            Self::Either(nodes) => {
                nodes.iter().map(Self::fixed_length).reduce(|a, b| a.filter(|_| a == b))?
            }
            Self::Repeat { node, min, max } => node.fixed_length().filter(|_| min == max)?.checked_mul(*min),
        }
    }
}

impl Pattern {
    /// Refuses only what PCRE would.
    pub fn new(text: &str) -> Result<Self, Refusal> {
        match parse::parse(text) {
            Ok(node) => Ok(Self { prefilter: Prefilter::of(&node), node: Some(node) }),
            Err(parse::Error::Unsupported) => Ok(Self { prefilter: Prefilter::default(), node: None }),
            Err(parse::Error::Invalid(problem)) => {
                Err(Refusal::InvalidPattern { pattern: text.to_owned(), problem })
            }
        }
    }

    /// Also refuses what is too long for `version`.
    pub(super) fn on(version: Version, text: &str) -> Result<Self, Refusal> {
        let most = version.rules().most_pattern_bytes;
        if text.len() > most { Err(Refusal::PatternTooLong { most }) } else { Self::new(text) }
    }

    /// False if it needs backtracking, as a back-reference does, or is too large. Then it matches nothing.
    pub fn is_simulated(&self) -> bool {
        self.node.is_some()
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
        let Some(node) = &self.node else { return Ok(false) };
        let mut search = Search { name: name.as_bytes(), everywhere: Set::range(0, name.len() as u8), steps };
        Ok(!search.step(node, search.everywhere, true)?.is_empty())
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
        *self.steps += STEP_COST
            + if matches!(
                node,
                Node::Byte(_) | Node::Anchor(Anchor::LineStart | Anchor::LineEnd | Anchor::WordBoundary(_))
            ) {
                from.len()
            } else {
                0
            };
        if *self.steps > STEP_LIMIT {
            return Err(Limit::Pattern);
        }
        Ok(match node {
            Node::Byte(bytes) => from.map(|at| {
                let crossed = if forward { Some(at) } else { at.checked_sub(1) };
                self.byte(crossed).filter(|&byte| bytes.contains(byte)).and(if forward {
                    at.checked_add(1)
                } else {
                    crossed
                })
            }),
            Node::Anchor(anchor) => self.anchored(*anchor, from),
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

    fn byte(&self, position: Option<u8>) -> Option<u8> {
        self.name.get(usize::from(position?)).copied()
    }

    /// The positions of `from` at which `anchor` holds.
    fn anchored(&self, anchor: Anchor, from: Set) -> Set {
        let end = self.name.len() as u8;
        let between = |test: &dyn Fn(Option<u8>, Option<u8>) -> bool| {
            from.map(|at| test(self.byte(at.checked_sub(1)), self.byte(Some(at))).then_some(at))
        };
        match anchor {
            Anchor::Start => from & Set::of(0),
            Anchor::LastLineEnd if self.name.ends_with(b"\n") => from & Set::range(end - 1, end),
            Anchor::End | Anchor::LastLineEnd => from & Set::of(end),
            Anchor::LineStart => {
                between(&|before, after| before.is_none_or(|byte| byte == b'\n' && after.is_some()))
            }
            Anchor::LineEnd => between(&|_, after| after.is_none_or(|byte| byte == b'\n')),
            Anchor::WordBoundary(wanted) => between(&|before, after| {
                (before.is_some_and(class::is_word) != after.is_some_and(class::is_word)) == wanted
            }),
        }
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

    #[test]
    fn each_class_holds_the_bytes_that_it_does_on_the_broker() {
        let recorded: serde_json::Value =
            serde_json::from_str(include_str!("../../../../tests/cases/patterns.json")).unwrap();
        for class in recorded["classes"].as_array().unwrap() {
            let node = Pattern::new(class["pattern"].as_str().unwrap()).unwrap().node.unwrap();
            let holds = |byte| {
                let mut search = Search { name: &[byte], everywhere: Set::range(0, 1), steps: &mut 0 };
                if search.step(&node, Set::of(0), true).unwrap().is_empty() { '0' } else { '1' }
            };
            assert_eq!(class["bytes"], (0..=255).map(holds).collect::<String>(), "{}", class["pattern"]);
        }
    }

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
