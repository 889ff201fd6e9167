use super::prelude::*;

crate::phrases! {
    problem(key) = "The binding {key} has more than two # wildcards.", "绑定 {key} 里的 # 通配符超过了两个。";
}

const MOST: usize = 2;

fn is_excessive(words: &[&str]) -> bool {
    words.iter().filter(|word| **word == "#").count() > MOST
}

pub fn check(survey: &Survey, report: &mut Report) {
    for binding in survey
        .bindings()
        .filter(|binding| binding.matcher == ExchangeType::Topic && binding.spec.routing_key.contains('#'))
    {
        let mut words: Vec<_> = topic::words(&binding.spec.routing_key).collect();
        if is_excessive(&words) {
            words.dedup_by(|a, b| *a == "#" && *b == "#");
            let fix = || {
                fixes::set(survey, binding.spec.line, FieldName::Key, &words.join("."))
                    .filter(|_| !is_excessive(&words))
            };
            report.add_fixable(
                Risk,
                binding.spot,
                problem(shown(&binding.spec.routing_key)),
                super::refused_by_next_version(),
                fix,
            );
        }
    }
}
