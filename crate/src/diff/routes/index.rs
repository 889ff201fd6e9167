//! Finds the edges of a large exchange that some keys could take, without looking at them all.

use std::ops::Range;

use super::class::Keys;
use super::graph::{Edge, Rule};
use crate::broker::topic;

/// Ends the affix of a key that has no wildcard. It sorts before every other character.
const WHOLE: char = '\0';

/// Edges by the words that their keys must start with, and by those that they must end with.
pub struct EdgeIndex([Vec<(String, usize)>; 2]);

/// The words before the first wildcard, each with a dot after it, read from the start and from the end.
fn affixes(text: &str, has_wildcards: bool) -> [String; 2] {
    let mut words: Vec<_> = topic::words(text).collect();
    [(); 2].map(|()| {
        let fixed = words.iter().position(|word| has_wildcards && matches!(*word, "*" | "#"));
        let mut affix: String =
            words[..fixed.unwrap_or(words.len())].iter().flat_map(|word| [*word, "."]).collect();
        affix.extend(fixed.is_none().then_some(WHOLE));
        words.reverse();
        affix
    })
}

impl EdgeIndex {
    pub fn new(edges: &[Edge]) -> Self {
        let mut lists = [Vec::new(), Vec::new()];
        for (place, edge) in edges.iter().enumerate() {
            let both = match edge.rule {
                Rule::Key(key) => affixes(key, false),
                Rule::Pattern(pattern) => affixes(pattern, true),
                _ => Default::default(),
            };
            lists.iter_mut().zip(both).for_each(|(list, affix)| list.push((affix, place)));
        }
        lists.iter_mut().for_each(|list| list.sort_unstable());
        Self(lists)
    }

    /// The places of all the edges that `keys` could take, and of some others, in order.
    pub fn candidates(&self, keys: &Keys) -> Vec<usize> {
        let [start, end] = match keys {
            Keys::Exactly(key) => affixes(key, false),
            Keys::Matching(pattern) => affixes(pattern, true),
        };
        let both =
            [(&self.0[0], start), (&self.0[1], end)].map(|(list, affix)| (list, compatible(list, &affix)));
        let fewer = both.into_iter().min_by_key(|(_, ranges)| ranges.iter().map(Range::len).sum::<usize>());
        let entries =
            fewer.into_iter().flat_map(|(list, ranges)| ranges.into_iter().flat_map(|range| &list[range]));
        let mut places: Vec<_> = entries.map(|(_, place)| *place).collect();
        places.sort_unstable();
        places
    }
}

/// The entries whose affix is a shorter start of `affix`, and those that start with it.
fn compatible(list: &[(String, usize)], affix: &str) -> Vec<Range<usize>> {
    let range = |start: &str, belongs: &dyn Fn(&str) -> bool| {
        let first = list.partition_point(|(other, _)| **other < *start);
        first..first + list[first..].partition_point(|(other, _)| belongs(other))
    };
    let ends = std::iter::once(0)
        .chain(affix.match_indices('.').map(|(at, _)| at + 1))
        .filter(|&end| end < affix.len());
    let shorter = ends.map(|end| range(&affix[..end], &|other| other == &affix[..end]));
    shorter.chain([range(affix, &|other| other.starts_with(affix))]).collect()
}
