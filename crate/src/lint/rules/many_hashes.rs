use super::prelude::*;

crate::phrases! {
    problem(key) = "The binding {key} has more than two # wildcards.", "绑定 {key} 里的 # 通配符超过了两个。";
}

const MOST: usize = 2;

pub fn check(context: &LintContext, findings: &mut Findings) {
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Topic) {
        let key = &binding.spec.routing_key;
        if topic::words(key).filter(|word| *word == "#").count() > MOST {
            findings
                .add(Risk, binding.location(), problem(shown(key)), super::refused_by_next_version())
                .fix(|| {
                    let mut words: Vec<_> = topic::words(key).collect();
                    words.dedup_by(|a, b| *a == "#" && *b == "#");
                    fixes::set(context, binding.spec.line, FieldName::Key, &words.join("."))
                });
        }
    }
}
