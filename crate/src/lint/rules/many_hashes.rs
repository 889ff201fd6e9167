use super::prelude::*;

crate::phrases! {
    problem(key) = "The binding {key} has more than two # wildcards.", "绑定 {key} 里的 # 通配符超过了两个。";
}

const MOST: usize = 2;

pub fn check(context: &LintContext, findings: &mut Findings) {
    // Where the broker refuses the line, that is reported as a mistake.
    let is_accepted = context.scenario.version.rules().most_hash_wildcards > MOST;
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Topic && is_accepted)
    {
        let key = &binding.spec.routing_key;
        if topic::words(key).filter(|word| *word == "#").count() > MOST {
            findings
                .add(Risk, binding.location(), problem(shown(key)), super::refused_by_next_version())
                .fix(|| fixes::merge_hashes(context, binding.spec.line, key));
        }
    }
}
