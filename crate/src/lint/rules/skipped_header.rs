use super::prelude::*;
use crate::broker::headers;

crate::phrases! {
    problem(target, header) = "The binding to {target} asks for the header {header}.", "通向 {target} 的绑定要求消息头 {header}。";
    consequence() = "Names that start with x- are skipped unless the mode ends in -with-x.", "x- 开头的名称会被跳过，除非匹配方式以 -with-x 结尾。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Headers) {
        let spec = binding.spec;
        let is_compared = |name| headers::conditions(&spec.arguments).any(|(other, _)| other == name);
        let mut names = spec.arguments.iter().map(|(name, _)| name);
        if let Some(name) =
            names.find(|name| name.starts_with("x-") && *name != "x-match" && !is_compared(*name))
        {
            findings
                .add(Fault, binding.location(), problem(&spec.destination.name, name), consequence())
                .fix(|| {
                    let mode = if headers::needs_all(&spec.arguments) { "all-with-x" } else { "any-with-x" };
                    let set = fixes::set(context, spec.line, FieldName::Match, mode)?;
                    Some(Candidate { unwanted: vec![spec.destination.clone()], ..set })
                });
        }
    }
}
