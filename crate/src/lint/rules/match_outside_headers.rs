use super::prelude::*;

crate::phrases! {
    problem(target, exchange, kind) = "The binding to {target} has x-match, but {exchange} is a {kind} exchange.", "通向 {target} 的绑定带有 x-match，但 {exchange} 是 {kind} 交换机。";
    consequence() = "Its headers are ignored, so they filter nothing.", "其中的消息头条件会被忽略，起不到任何过滤作用。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for binding in survey.bindings().filter(|binding| binding.matcher != ExchangeType::Headers) {
        let spec = binding.spec;
        if spec.arguments.get("x-match").is_some() {
            report.add_fixable(
                Fault,
                binding.spot,
                problem(&spec.destination.name, &spec.source, binding.matcher.name()),
                consequence(),
                || {
                    let all_by_headers = survey
                        .broker()
                        .bindings_from(binding.source)
                        .all(|(_, other)| other.arguments.get("x-match").is_some());
                    all_by_headers.then(|| fixes::retype(survey, binding.source, "headers"))?
                },
            );
        }
    }
}
