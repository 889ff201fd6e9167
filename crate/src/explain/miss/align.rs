//! Lines a key up with a binding key, word by word, at the least cost in mismatches.

use super::similarity::{self, UNRELATED};
use crate::broker::topic::{self, Part};
use crate::explain::explanation::{Verdict, WordPair};

/// The cost of an unpaired word. It exceeds that of any pair, so that words are paired where they can be.
const GAP: u32 = UNRELATED + 10;

/// Keeps its buffers from one alignment to the next.
#[derive(Default)]
pub struct Aligner<'a> {
    parts: Vec<Part<'a>>,
    words: Vec<&'a str>,
    /// The cost of what is left, by part and word.
    costs: Vec<u32>,
    pub effort: usize,
}

/// Whether a topic exchange would match `key` with the binding key `pattern`.
pub fn topic_matches(pattern: &str, key: &str) -> bool {
    Aligner::default().cost(pattern, key, true) == 0
}

impl<'a> Aligner<'a> {
    /// Zero for a match. Without `wildcards`, `*` and `#` are words like any other.
    pub fn cost(&mut self, pattern: &'a str, key: &'a str, wildcards: bool) -> u32 {
        self.parts.clear();
        if wildcards {
            self.parts.extend(topic::parts(pattern));
        } else {
            self.parts.extend(topic::words(pattern).map(Part::Word));
        }
        self.words.clear();
        self.words.extend(topic::words(key));
        let width = self.words.len() + 1;
        self.costs.clear();
        self.costs.resize((self.parts.len() + 1) * width, 0);
        self.effort += self.costs.len();
        for cell in (0..self.costs.len() - 1).rev() {
            self.costs[cell] = self.best_move(cell / width, cell % width).0;
        }
        self.costs[0]
    }

    /// The cost from a cell on, and how many parts and words the first move takes.
    #[inline]
    fn best_move(&self, at: usize, word: usize) -> (u32, usize, usize) {
        let mut best = (u32::MAX, 0, 0);
        let mut consider = |cost: u32, parts: usize, words: usize| {
            let total = cost + self.costs[(at + parts) * (self.words.len() + 1) + word + words];
            if total < best.0 {
                best = (total, parts, words);
            }
        };
        let (part, text) = (self.parts.get(at), self.words.get(word));
        match (part, text) {
            (Some(Part::Word(wanted)), Some(text)) => consider(similarity::distance(wanted, text), 1, 1),
            (Some(Part::AnyWord), Some(_)) => consider(0, 1, 1),
            _ => {}
        }
        let gap = if part == Some(&Part::AnyWords) { 0 } else { GAP };
        if text.is_some() {
            consider(gap, 0, 1);
        }
        if part.is_some() {
            consider(gap, 1, 0);
        }
        best
    }
}

pub fn align(pattern: &str, key: &str, wildcards: bool) -> Vec<WordPair> {
    let mut aligner = Aligner::default();
    aligner.cost(pattern, key, wildcards);
    let (mut pairs, mut taken) = (Vec::new(), Vec::new());
    let (mut at, mut word) = (0, 0);
    while at < aligner.parts.len() || word < aligner.words.len() {
        let (_, parts, words) = aligner.best_move(at, word);
        let part = aligner.parts.get(at).copied();
        taken.extend(aligner.words[word..word + words].iter().map(|text| (*text).to_owned()));
        (at, word) = (at + parts, word + words);
        let (pattern, verdict) = match (part, parts, taken.first()) {
            (Some(Part::AnyWords), 0, _) => continue,
            (Some(Part::AnyWords), ..) => (Some("#"), Verdict::Wildcard),
            (None, ..) | (_, 0, _) => (None, Verdict::Extra),
            (Some(Part::AnyWord), _, None) => (Some("*"), Verdict::Missing),
            (Some(Part::AnyWord), ..) => (Some("*"), Verdict::Wildcard),
            (Some(Part::Word(wanted)), _, None) => (Some(wanted), Verdict::Missing),
            (Some(Part::Word(wanted)), _, Some(text)) if text == wanted => (Some(wanted), Verdict::Same),
            (Some(Part::Word(wanted)), ..) => (Some(wanted), Verdict::Differs),
        };
        pairs.push(WordPair {
            pattern: pattern.map(str::to_owned),
            key: std::mem::take(&mut taken),
            verdict,
        });
    }
    pairs
}

/// The binding key nearest to that of `pairs` that matches their key. A `*` beside a gap becomes `#`.
pub fn corrected_pattern(pairs: &[WordPair], wildcards: bool) -> String {
    let mut words: Vec<&str> = Vec::new();
    for pair in pairs {
        match (pair.verdict, pair.pattern.as_deref(), words.last_mut()) {
            (Verdict::Same | Verdict::Wildcard, Some(word), _) => words.push(word),
            (Verdict::Missing, Some("*"), _) if wildcards => words.push("#"),
            (Verdict::Extra, _, Some(last @ &mut ("*" | "#"))) if wildcards => *last = "#",
            _ => words.extend(pair.key.iter().map(String::as_str)),
        }
    }
    words.join(".")
}

/// The key of `pairs`, with each word that differs as the binding spells it.
pub fn corrected_key(pairs: &[WordPair]) -> String {
    let words = pairs.iter().flat_map(|pair| match pair.verdict {
        Verdict::Differs => pair.pattern.as_slice(),
        _ => &pair.key,
    });
    words.map(String::as_str).collect::<Vec<_>>().join(".")
}
