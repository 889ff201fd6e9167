use super::prelude::*;
use crate::broker::headers;

crate::phrases! {
    problem(target, header) = "The binding to {target} asks for the header {header}.", "通向 {target} 的绑定要求消息头 {header}。";
    consequence() = "Names that start with x- are skipped unless the mode ends in -with-x.", "x- 开头的名称会被跳过，除非匹配方式以 -with-x 结尾。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for binding in survey.bindings().filter(|binding| binding.matcher == ExchangeType::Headers) {
        let (line, arguments) = (binding.spec.line, &binding.spec.arguments);
        let is_compared = |name| headers::conditions(arguments).any(|(other, _)| other == name);
        if let Some((name, _)) = arguments
            .iter()
            .find(|(name, _)| name.starts_with("x-") && *name != "x-match" && !is_compared(*name))
        {
            report.add_fixable(
                Fault,
                binding.spot,
                problem(&binding.spec.destination.name, name),
                consequence(),
                || {
                    let mode = if headers::needs_all(arguments) { "all-with-x" } else { "any-with-x" };
                    fixes::replace(survey, line, Kind::Bind, FieldName::Match, mode)
                },
            );
        }
    }
}
