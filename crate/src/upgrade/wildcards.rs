//! Replaces a binding whose key has more `#` than the new version allows.

use crate::lint::context::LintContext;
use crate::lint::fixes::{self, Candidate};
use crate::scenario::{Edit, FieldName, Literal};

crate::phrases! {
    spelled_out(key, count, first, last, words) = "Replace {key} with {count} bindings, from {first} to {last}. A key with more than {words} words in the place of a replaced # no longer matches", "把 {key} 换成从 {first} 到 {last} 的 {count} 个绑定。在被替换的 # 处超过 {words} 个词的路由键将不再匹配";
}

/// The most words for which a `#` is spelled out as `*`.
const MOST_WORDS: usize = 4;
/// Each `#` that is spelled out multiplies the bindings.
const MOST_REPLACED: usize = 2;

/// An equal key if there is one, and otherwise a binding for each length of the inner `#`.
pub fn reduce(context: &LintContext, line: usize, key: &str, most: usize) -> Option<Candidate> {
    let words = fixes::without_spare_hashes(key);
    let hashes: Vec<_> = (0..words.len()).filter(|index| words[*index] == "#").collect();
    let replaced = match hashes.len().saturating_sub(most) {
        0 => return fixes::merge_hashes(context, line, key),
        excess @ 1..=MOST_REPLACED => hashes.get(1..=excess)?,
        _ => return None,
    };
    let mut keys = vec![Vec::new()];
    for (index, word) in words.iter().enumerate() {
        let (word, counts) = if replaced.contains(&index) { ("*", 0..=MOST_WORDS) } else { (*word, 1..=1) };
        keys = (keys.iter())
            .flat_map(|start| counts.clone().map(move |count| [start.clone(), vec![word; count]].concat()))
            .collect();
    }
    let keys: Vec<_> = keys.iter().map(|words| words.join(".")).collect();
    let statement = context.document?.statement(line)?;
    let mut edits = fixes::set(context, line, FieldName::Key, &keys[0])?.edits;
    for key in &keys[1..] {
        let mut binding = statement.clone();
        binding.set(FieldName::Key, Some(Literal::text(key)));
        edits.push(Edit::Add(binding));
    }
    Some(Candidate::new(spelled_out(key, keys.len(), &keys[0], keys.last()?, MOST_WORDS), edits))
}
