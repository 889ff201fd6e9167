use super::prelude::*;

crate::phrases! {
    problem(target, exchange, kind) = "The binding to {target} has x-match, but {exchange} is a {kind} exchange.", "通向 {target} 的绑定带有 x-match，但 {exchange} 是 {kind} 交换机。";
    consequence() = "Its headers are ignored, so they filter nothing.", "其中的消息头条件会被忽略，起不到任何过滤作用。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for binding in context.bindings().filter(|binding| binding.matcher != ExchangeType::Headers) {
        let spec = binding.spec;
        if spec.arguments.get("x-match").is_some() {
            let problem = problem(&spec.destination.name, &spec.source, binding.matcher.name());
            findings
                .add_by_cause(
                    format!("{:?}", binding.source),
                    Fault,
                    binding.location(),
                    problem,
                    consequence(),
                )
                .shared_fix(|| {
                    let siblings = || context.bindings().filter(|other| other.source == binding.source);
                    let unwanted = siblings().map(|other| other.spec.destination.clone()).collect();
                    let are_all_by_headers =
                        siblings().all(|other| other.spec.arguments.get("x-match").is_some());
                    let retype = fixes::retype(context, binding.source, ExchangeType::Headers)?;
                    are_all_by_headers.then_some(Candidate { unwanted, ..retype })
                });
        }
    }
}
