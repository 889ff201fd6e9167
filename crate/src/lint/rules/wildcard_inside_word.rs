use super::prelude::*;

crate::phrases! {
    problem(key, word) = "The binding {key} has a wildcard inside the word {word}.", "绑定 {key} 的单词 {word} 里夹着通配符。";
    consequence() = "A wildcard counts only as a whole word between dots, so this one is an ordinary character.", "通配符只有独占点号之间的一个单词时才生效，这里的只是普通字符。";
}

const WILDCARDS: [char; 2] = ['*', '#'];

pub fn check(survey: &Survey, report: &mut Report) {
    for binding in survey.bindings().filter(|binding| binding.matcher == ExchangeType::Topic) {
        let key = &binding.spec.routing_key;
        if let Some(word) = topic::words(key).find(|word| word.trim().len() > 1 && word.contains(WILDCARDS)) {
            report.add_fixable(Fault, binding.spot, problem(shown(key), shown(word)), consequence(), || {
                let stem = word.strip_suffix(WILDCARDS).filter(|stem| !stem.contains(WILDCARDS))?;
                fixes::set(
                    survey,
                    binding.spec.line,
                    FieldName::Key,
                    &key.replacen(word, &format!("{stem}.{}", &word[stem.len()..]), 1),
                )
            });
        }
    }
}
