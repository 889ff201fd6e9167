use super::prelude::*;
use crate::explain::with_ascii_dots;

crate::phrases! {
    problem(key, word) = "The binding {key} has a wildcard inside the word {word}.", "绑定 {key} 的单词 {word} 里夹着通配符。";
    consequence() = "A wildcard counts only as a whole word between dots, so this one is an ordinary character.", "通配符只有独占点号之间的一个单词时才生效，这里的只是普通字符。";
}

const WILDCARDS: [char; 2] = ['*', '#'];

pub fn check(context: &LintContext, findings: &mut Findings) {
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Topic) {
        let key = &binding.spec.routing_key;
        if let Some(word) = word_with_wildcard(key) {
            let meant = meant(key);
            findings
                .add_by_cause(
                    key.clone(),
                    Fault,
                    binding.location(),
                    problem(shown(key), shown(word)),
                    consequence(),
                )
                .explains(binding.source, meant.as_ref().unwrap_or(key))
                .fix(|| fixes::set(context, binding.spec.line, FieldName::Key, meant.as_ref()?));
        }
    }
}

fn word_with_wildcard(key: &str) -> Option<&str> {
    topic::words(key).find(|word| word.trim().len() > 1 && word.contains(WILDCARDS))
}

/// The key with a dot before its wildcard, in place of any other separator.
fn meant(key: &str) -> Option<String> {
    let key = with_ascii_dots(key);
    let Some(word) = word_with_wildcard(&key) else { return Some(key) };
    let stem = word.strip_suffix(WILDCARDS).filter(|stem| !stem.contains(WILDCARDS))?;
    let wildcard = &word[stem.len()..];
    Some(key.replacen(word, &format!("{}.{wildcard}", stem.trim_end_matches(['/', '-', '_', ':'])), 1))
}
