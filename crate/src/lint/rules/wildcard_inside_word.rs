use super::prelude::*;

crate::phrases! {
    problem(key, word) = "The binding {key} has a wildcard inside the word {word}.", "绑定 {key} 的单词 {word} 里夹着通配符。";
    consequence() = "A wildcard counts only as a whole word between dots, so this one is an ordinary character.", "通配符只有独占点号之间的一个单词时才生效，这里的只是普通字符。";
}

const WILDCARDS: [char; 2] = ['*', '#'];

pub fn check(context: &LintContext, findings: &mut Findings) {
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Topic) {
        let key = &binding.spec.routing_key;
        if let Some(word) = topic::words(key).find(|word| word.trim().len() > 1 && word.contains(WILDCARDS)) {
            let stem = word.strip_suffix(WILDCARDS).filter(|stem| !stem.contains(WILDCARDS));
            let meant = stem.map(|stem| key.replacen(word, &format!("{stem}.{}", &word[stem.len()..]), 1));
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
