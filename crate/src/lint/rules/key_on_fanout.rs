use super::prelude::*;

crate::phrases! {
    problem(key, exchange) = "The binding {key} has a key, but {exchange} is a fanout exchange.", "绑定带有路由键 {key}，但 {exchange} 是 fanout 交换机。";
    consequence(target) = "The key is ignored: {target} gets every message.", "路由键会被忽略：{target} 会收到所有消息。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for binding in survey.bindings().filter(|binding| binding.matcher == ExchangeType::Fanout) {
        let (key, source, target) = (
            binding.spec.routing_key.as_str(),
            binding.spec.source.as_str(),
            binding.spec.destination.name.as_str(),
        );
        // `#` asks for everything anyway, and client libraries fill in a name where no key is given.
        if !["", "#", source, target].contains(&key) {
            let severity = if key.contains(['*', '#']) { Risk } else { Advice };
            let fix = || {
                if severity == Risk {
                    fixes::retype(survey, binding.source, "topic")
                } else {
                    fixes::clear(survey, binding.spec.line, FieldName::Key)
                }
            };
            report.add_fixable(severity, binding.spot, problem(shown(key), source), consequence(target), fix);
        }
    }
}
