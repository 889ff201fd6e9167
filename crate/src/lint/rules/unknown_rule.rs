use super::prelude::*;
use crate::probe::Item;
use crate::scenario::near_miss;

crate::phrases! {
    problem(word, nearest) = "A comment accepts {word}, which is not a rule. The nearest is {nearest}.", "注释接受的 {word} 不是规则名。最接近的是 {nearest}。";
    consequence() = "That name accepts no finding.", "这个名称不会接受任何问题。";
}

/// Only so much of a word is compared, which bounds the work.
const LONGEST_WORD: usize = 64;

pub fn check(context: &LintContext, findings: &mut Findings) {
    let codes = || super::ALL.iter().map(|(code, _)| *code);
    for (line, word) in context.scenario.accepted.named() {
        if codes().any(|code| code == word) {
            continue;
        }
        let start = &word[..word.len().min(LONGEST_WORD)];
        // A comment such as "accept payments here" is prose: its word is like no rule, and has no underscore.
        let nearest = near_miss(word, codes()).or_else(|| {
            codes().filter(|_| word.contains('_')).min_by_key(|code| strsim::osa_distance(start, code))
        });
        if let Some(nearest) = nearest {
            let location = Location { line: *line, item: Item::Comment };
            findings.add(Advice, location, problem(word.as_str(), nearest), consequence());
        }
    }
}
