//! A topic exchange's bindings as a trie. All paths are followed together, a word at a time, so that no key
//! costs more than its words times the nodes, however many `#` the bindings hold.

use rustc_hash::FxHashMap;

use super::marks::Marks;
use super::topic::{self, Part};
use crate::broker::BindingId;
use crate::broker::ids::Names;
use crate::broker::limits::SEARCH;

/// The root, which is nobody's child.
const NONE: u32 = 0;

#[derive(Clone)]
pub(in crate::broker) struct Trie {
    nodes: Vec<Node>,
    words: Names<u32>,
    edges: FxHashMap<(u32, u32), u32>,
    /// The bindings of the nodes that have more than one.
    lists: Vec<Vec<BindingId>>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    any_word: u32,
    any_words: u32,
    /// One bit for each word that may have an edge here, by its number modulo 64. Saves most lookups.
    word_bits: u64,
    ends: Ends,
}

/// The bindings that end at a node. Most have one, and a list apart would cost two more cache misses.
#[derive(Clone, Copy, Default)]
enum Ends {
    #[default]
    Nothing,
    One(BindingId),
    List(u32),
}

/// Memory that each search uses again.
#[derive(Clone, Default)]
pub(super) struct Walk {
    /// The nodes reached by the latest word.
    current: Vec<u32>,
    previous: Vec<u32>,
    /// The `#` nodes reached so far, which any further word leaves reached.
    looping: Vec<u32>,
    is_looping: Marks,
}

impl Default for Trie {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            words: Names::default(),
            edges: FxHashMap::default(),
            lists: Vec::new(),
        }
    }
}

impl Trie {
    pub fn insert(&mut self, binding_key: &str, id: BindingId) {
        let mut at = 0;
        for part in topic::parts(binding_key) {
            let fresh = self.nodes.len() as u32;
            let node = &mut self.nodes[at as usize];
            let child = match part {
                Part::AnyWord => &mut node.any_word,
                Part::AnyWords => &mut node.any_words,
                Part::Word(text) => {
                    let word = self.words.get(text).unwrap_or_else(|| {
                        let word = self.words.len() as u32;
                        self.words.insert(text.into(), word);
                        word
                    });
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
            Ends::Nothing => *ends = Ends::One(id),
            Ends::One(first) => {
                *ends = Ends::List(self.lists.len() as u32);
                self.lists.push(vec![first, id]);
            }
            Ends::List(list) => self.lists[list as usize].push(id),
        }
    }

    /// Calls `found` with the bindings that match, and adds to `effort` how many nodes that took.
    #[inline]
    pub(super) fn find(
        &self,
        key: &str,
        mut effort: usize,
        walk: &mut Walk,
        found: &mut impl FnMut(&[BindingId]),
    ) -> usize {
        walk.current.clear();
        walk.looping.clear();
        walk.is_looping.reset(self.nodes.len());
        self.enter(0, walk);

        for text in topic::words(key) {
            std::mem::swap(&mut walk.current, &mut walk.previous);
            walk.current.clear();
            walk.previous.extend_from_slice(&walk.looping);
            if walk.previous.is_empty() {
                break;
            }
            effort += walk.previous.len();
            if effort > SEARCH {
                walk.previous.clear();
                return effort;
            }
            let word = self.words.get(text);
            while let Some(at) = walk.previous.pop() {
                let node = self.nodes[at as usize];
                if let Some(word) = word
                    && node.word_bits & (1 << (word % 64)) != 0
                    && let Some(&child) = self.edges.get(&(at, word))
                {
                    self.enter(child, walk);
                }
                if node.any_word != NONE {
                    self.enter(node.any_word, walk);
                }
            }
        }
        for &at in walk.current.iter().chain(&walk.looping) {
            match self.nodes[at as usize].ends {
                Ends::Nothing => {}
                Ends::One(id) => found(&[id]),
                Ends::List(list) => found(&self.lists[list as usize]),
            }
        }
        effort
    }

    #[inline]
    fn enter(&self, at: u32, walk: &mut Walk) {
        walk.current.push(at);
        let mut next = self.nodes[at as usize].any_words;
        while next != NONE && walk.is_looping.insert(next as usize) {
            walk.looping.push(next);
            next = self.nodes[next as usize].any_words;
        }
    }
}
