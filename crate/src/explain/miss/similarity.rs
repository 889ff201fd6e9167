//! How alike two words are.

use crate::scenario::{is_hidden, near_miss};

/// The distance of two words with nothing in common.
pub const UNRELATED: u32 = 100;
const NEAREST: u32 = 20;
/// The distance of two words that have half of their letters in common.
pub const HALF_ALIKE: u32 = (UNRELATED + NEAREST) / 2;

/// Zero for equal words, and small if they begin and end alike. Cheap enough to rank every binding by.
#[inline]
pub fn distance(a: &str, b: &str) -> u32 {
    if a == b {
        return 0;
    }
    let same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let head = a.bytes().zip(b.bytes()).take_while(same).count();
    let tail = a.bytes().rev().zip(b.bytes().rev()).take_while(same).count();
    let (shared, longest) = ((head + tail).min(a.len()).min(b.len()), a.len().max(b.len()));
    UNRELATED - ((UNRELATED - NEAREST) as usize * shared / longest) as u32
}

pub fn is_invisible(letter: char) -> bool {
    letter == ' ' || is_hidden(letter)
}

pub fn without_invisibles(text: &str) -> String {
    text.chars().filter(|&letter| !is_invisible(letter)).collect()
}

/// Whether two different words were probably intended to be the same. `eu` and `us`, or `v1` and `v2`, were not.
pub fn is_typo(a: &str, b: &str) -> bool {
    let (a, b) = (without_invisibles(a).to_lowercase(), without_invisibles(b).to_lowercase());
    let letters = |text: &str| text.chars().filter(|letter| !letter.is_ascii_digit()).collect::<String>();
    let are_long = a.chars().count().min(b.chars().count()) > 2;
    a == b || (are_long && letters(&a) != letters(&b) && near_miss(&a, [b.as_str()]).is_some())
}
