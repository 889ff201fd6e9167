//! Why a key does not match a binding key.

use super::align::{Aligner, align, corrected_key, corrected_pattern, topic_matches};
use super::similarity::{self, is_invisible, without_invisibles};
use super::words;
use crate::broker::{limits, topic};
use crate::explain::explanation::{Verdict, WordPair};
use crate::explain::shown::quoted;
use crate::text::Phrase;

/// What people and input methods put between words in place of a dot.
const SEPARATORS: [char; 7] = ['/', '-', '_', ':', ',', '。', '．'];

/// A function that normalizes a key, and one that names the cause if the normalized key and pattern match.
/// The second takes the pattern, the key, and whether normalizing the key alone is enough.
type Normalization = (fn(&str) -> String, fn(&str, &str, bool) -> Phrase);

pub struct KeyMiss {
    pub cause: Phrase,
    pub pairs: Vec<WordPair>,
    pub is_typo: bool,
    /// A key that would match, unless only the binding is at fault.
    pub better_key: Option<String>,
    /// A binding key that would match, unless only the key is at fault.
    pub better_pattern: Option<String>,
    /// Whether a topic exchange would have matched.
    pub needs_topic: bool,
}

pub fn diagnose(pattern: &str, key: &str, wildcards: bool) -> KeyMiss {
    let matches = |pattern: &str, key: &str| Aligner::default().cost(pattern, key, wildcards) == 0;
    let pairs = align(pattern, key, wildcards);
    // Without a word that it asked for, what is left of a pattern could take in far too much.
    let keeps_its_words = !key.is_empty()
        && pairs.iter().all(|pair| pair.verdict != Verdict::Missing || pair.pattern.as_deref() == Some("*"));
    let corrected = Some(corrected_pattern(&pairs, wildcards))
        .filter(|corrected| keeps_its_words && corrected.len() <= limits::NAME_BYTES);
    let (cause, is_typo) = word_cause(pattern, key, &pairs, wildcards);
    let mut miss = KeyMiss {
        cause,
        is_typo,
        better_key: Some(corrected_key(&pairs)).filter(|key| matches(pattern, key) && !has_wildcard(key)),
        better_pattern: Some(corrected.unwrap_or_else(|| key.to_owned())).filter(|_| !has_wildcard(key)),
        needs_topic: !wildcards && topic_matches(pattern, key),
        pairs,
    };
    if miss.needs_topic {
        return KeyMiss { cause: words::wildcard_on_direct(quoted(pattern)), is_typo: true, ..miss };
    }
    let normalizations: [Normalization; 5] = [
        (without_invisibles, invisible_cause),
        (str::to_lowercase, |pattern, key, _| words::letter_case(quoted(key), quoted(pattern))),
        (without_empty_words, |pattern, key, in_key| {
            words::stray_dot(quoted(if in_key { key } else { pattern }))
        }),
        (with_ascii_dots, |pattern, key, _| words::separator(quoted(key), quoted(pattern))),
        (with_dots, |pattern, key, _| words::separator(quoted(key), quoted(pattern))),
    ];
    for (normalize, cause) in normalizations {
        let (normal_pattern, normal_key) = (normalize(pattern), normalize(key));
        if !matches(&normal_pattern, &normal_key) {
            continue;
        }
        let in_key = matches(pattern, &normal_key);
        (miss.cause, miss.is_typo) = (cause(pattern, key, in_key), true);
        if in_key {
            (miss.better_key, miss.better_pattern) = (Some(normal_key), None);
        } else if matches(&normal_pattern, key) {
            (miss.better_key, miss.better_pattern) = (None, Some(normal_pattern));
        }
        break;
    }
    miss
}

pub fn has_wildcard(text: &str) -> bool {
    topic::parts(text).any(|part| !matches!(part, topic::Part::Word(_)))
}

fn without_empty_words(text: &str) -> String {
    topic::words(text).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(".")
}

/// Replaces only the dots of Chinese input methods, since a key may well have a `-` or a `_` on purpose.
pub fn with_ascii_dots(text: &str) -> String {
    text.replace(['。', '．'], ".")
}

fn with_dots(text: &str) -> String {
    text.chars().map(|letter| if SEPARATORS.contains(&letter) { '.' } else { letter }).collect()
}

fn invisible_cause(pattern: &str, key: &str, in_key: bool) -> Phrase {
    let in_key = in_key || !pattern.contains(is_invisible);
    let text = if in_key { key } else { pattern };
    let what = match text.chars().find(|&letter| is_invisible(letter)) {
        Some(' ') => words::a_space(),
        Some('\n' | '\r') => words::a_line_break(),
        _ => words::an_invisible_character(),
    };
    if in_key { words::stray_in_key(quoted(text), what) } else { words::stray_in_binding(quoted(text), what) }
}

/// What is wrong with the first word that fails, and whether that looks like a mistake.
fn word_cause(pattern: &str, key: &str, pairs: &[WordPair], wildcards: bool) -> (Phrase, bool) {
    let fails = |pair: &&WordPair| !pair.verdict.holds();
    let (shown, first) = (quoted(pattern), pairs.iter().position(|pair| fails(&pair)).unwrap_or(0));
    let number = 1 + pairs[..first].iter().map(|pair| pair.key.len()).sum::<usize>();
    let pair = &pairs[first];
    let (wanted, found) =
        (pair.pattern.as_deref().unwrap_or(""), pair.key.first().map_or("", String::as_str));
    let mut failed = pairs.iter().filter(fails).filter_map(|pair| pair.pattern.as_deref());
    let is_alone = pairs.iter().filter(fails).count() == 1;
    let follows_star = pairs[..first].last().is_some_and(|before| before.pattern.as_deref() == Some("*"));

    if pattern.is_empty() {
        (words::empty_binding_key(quoted(key)), false)
    } else if key.is_empty() {
        (words::empty_key(shown), false)
    } else if has_wildcard(key) && topic_matches(key, pattern) {
        (words::wildcard_in_key(quoted(key)), false)
    } else if let Some(word) = failed.find(|word| wildcards && word.len() > 1 && word.contains(['*', '#'])) {
        (words::wildcard_in_word(quoted(word), shown), false)
    } else {
        match pair.verdict {
            Verdict::Differs if pairs.len() == 1 && similarity::is_typo(wanted, found) => {
                (words::near_miss_of_key(quoted(key), shown), true)
            }
            Verdict::Differs if pairs.len() == 1 => (words::key_differs(quoted(key), shown), false),
            Verdict::Differs if is_alone && similarity::is_typo(wanted, found) => {
                (words::near_miss(number, quoted(found), shown, quoted(wanted)), true)
            }
            Verdict::Missing if wildcards && wanted == "*" => {
                (words::star_needs_word(shown, quoted(key)), false)
            }
            Verdict::Missing => (words::word_missing(shown, quoted(wanted), quoted(key)), false),
            Verdict::Extra if wildcards && follows_star => {
                (words::star_takes_one(shown, number, quoted(found)), false)
            }
            Verdict::Extra => (words::word_extra(number, quoted(found), shown), false),
            _ => (words::word_differs(number, quoted(found), shown, quoted(wanted)), false),
        }
    }
}
