//! A topic exchange's bindings as a trie. All paths are followed together, a word at a time, so that no key
//! costs more than its words times the nodes, however many `#` the bindings hold.

use rustc_hash::FxHashMap;

use super::Target;
use super::marks::Marks;
use super::topic::{self, Part};
use super::vocabulary::Vocabulary;
use crate::broker::limits::SEARCH;

/// The root, which is nobody's child.
const NONE: u32 = 0;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Trie {
    nodes: Vec<Node>,
    words: Vocabulary,
    edges: FxHashMap<(u32, u32), u32>,
    /// The bindings of the nodes that have more than one.
    lists: Vec<Vec<Target>>,
}

#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Node {
    any_word: u32,
    any_words: u32,
    /// One bit for each word that may have an edge here, by its number modulo 64. Saves most lookups.
    word_bits: u64,
    ends: Ends,
}

/// The bindings that end at a node. Most have one, and a list apart would cost two more cache misses.
#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
enum Ends {
    #[default]
    Nothing,
    One(Target),
    List(u32),
}

/// Memory that each search uses again.
#[derive(Clone, Default)]
pub(super) struct Search {
    /// The nodes reached so far, word by word.
    reached: Vec<u32>,
    /// The `#` nodes reached so far, which any further word leaves reached.
    looping: Vec<u32>,
    is_looping: Marks,
}

impl Default for Trie {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            words: Vocabulary::default(),
            edges: FxHashMap::default(),
            lists: Vec::new(),
        }
    }
}

impl Trie {
    pub fn insert(&mut self, binding_key: &str, target: Target) {
        let mut at = 0;
        for part in topic::parts(binding_key) {
            let fresh = self.nodes.len() as u32;
            let node = &mut self.nodes[at as usize];
            let child = match part {
                Part::AnyWord => &mut node.any_word,
                Part::AnyWords => &mut node.any_words,
                Part::Word(text) => {
                    let word = self.words.add(text);
                    node.word_bits |= 1 << (word % 64);
                    self.edges.entry((at, word)).or_insert(NONE)
                }
            };
            if *child == NONE {
                *child = fresh;
            }
            at = *child;
            if at == fresh {
                self.nodes.push(Node::default());
            }
        }
        let ends = &mut self.nodes[at as usize].ends;
        match *ends {
            Ends::Nothing => *ends = Ends::One(target),
            Ends::One(first) => {
                *ends = Ends::List(self.lists.len() as u32);
                self.lists.push(vec![first, target]);
            }
            Ends::List(list) => self.lists[list as usize].push(target),
        }
    }

    /// Calls `found` with the bindings that match, and adds to `effort` how many nodes that took.
    #[inline]
    pub(super) fn find(
        &self,
        key: &str,
        mut effort: usize,
        search: &mut Search,
        found: &mut impl FnMut(&[Target]),
    ) -> usize {
        search.reached.clear();
        search.looping.clear();
        search.is_looping.reset(self.nodes.len());
        self.enter(0, search);

        // Where the nodes that the latest word reached begin.
        let mut latest = 0;
        let mut rest = Some(key.as_bytes()).filter(|key| !key.is_empty());
        while let Some(text) = rest {
            let (end, looping) = (search.reached.len(), search.looping.len());
            if latest == end && looping == 0 {
                break;
            }
            effort += end - latest + looping;
            if effort > SEARCH {
                return effort;
            }
            let word;
            (word, rest) = self.words.read(text);
            for place in (0..looping).rev() {
                self.follow(search.looping[place], word, search);
            }
            for place in (latest..end).rev() {
                self.follow(search.reached[place], word, search);
            }
            latest = end;
        }
        for &at in search.reached[latest..].iter().chain(&search.looping) {
            match &self.nodes[at as usize].ends {
                Ends::Nothing => {}
                Ends::One(target) => found(std::slice::from_ref(target)),
                Ends::List(list) => found(&self.lists[*list as usize]),
            }
        }
        effort
    }

    /// Enters the children of a node that one more word leads to. `None` is a word that no binding has.
    #[inline(always)]
    fn follow(&self, at: u32, word: Option<u32>, search: &mut Search) {
        let node = &self.nodes[at as usize];
        if let Some(word) = word
            && node.word_bits & (1 << (word % 64)) != 0
            && let Some(&child) = self.edges.get(&(at, word))
        {
            self.enter(child, search);
        }
        if node.any_word != NONE {
            self.enter(node.any_word, search);
        }
    }

    #[inline(always)]
    fn enter(&self, at: u32, search: &mut Search) {
        search.reached.push(at);
        let mut next = self.nodes[at as usize].any_words;
        while next != NONE && search.is_looping.insert(next as usize) {
            search.looping.push(next);
            next = self.nodes[next as usize].any_words;
        }
    }
}
