use super::prelude::*;

crate::phrases! {
    problem(key, exchange) = "The binding {key} has a wildcard, but {exchange} is a direct exchange.", "绑定 {key} 含有通配符，但 {exchange} 是 direct 交换机。";
    consequence() = "It matches only a key that is spelled exactly like that.", "它只会匹配逐字相同的路由键。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Direct) {
        let key = &binding.spec.routing_key;
        if topic::parts(key).any(|part| !matches!(part, topic::Part::Word(_))) {
            let problem = problem(shown(key), &binding.spec.source);
            findings
                .add_by_cause(
                    format!("{:?}", binding.source),
                    Fault,
                    binding.location(),
                    problem,
                    consequence(),
                )
                .explains(binding.source, key)
                .shared_fix(|| fixes::retype(context, binding.source, ExchangeType::Topic));
        }
    }
}
