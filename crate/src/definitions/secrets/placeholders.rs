//! Placeholders that replace the secrets on which routing depends.

use rustc_hash::FxHashMap;

const PREFIX: &str = "removed-";

pub struct Placeholders {
    /// The highest number that the text had already.
    taken: u64,
    numbers: FxHashMap<String, u64>,
}

impl Placeholders {
    pub fn unused_in(text: &str) -> Self {
        Self { taken: numbers_in(text).max().unwrap_or(0).into(), numbers: FxHashMap::default() }
    }

    /// A placeholder maps to itself, so scrubbing a text twice changes nothing more.
    pub fn of(&mut self, secret: &str) -> String {
        if secret.is_empty()
            || secret.strip_prefix(PREFIX).is_some_and(|number| number.parse::<u64>().is_ok())
        {
            return secret.to_owned();
        }
        let next = self.taken + self.numbers.len() as u64 + 1;
        format!("{PREFIX}{}", self.numbers.entry(secret.to_owned()).or_insert(next))
    }
}

pub fn has_placeholder(text: &str) -> bool {
    numbers_in(text).next().is_some()
}

fn numbers_in(text: &str) -> impl Iterator<Item = u32> {
    text.split(PREFIX)
        .skip(1)
        .filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok())
}
