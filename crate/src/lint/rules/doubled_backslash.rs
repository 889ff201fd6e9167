use super::prelude::*;
use crate::broker::Command;
use crate::scenario::Kind;

crate::phrases! {
    problem(pattern, owner) = "The pattern {pattern} of {owner} has a doubled backslash.", "{owner} 的匹配模式 {pattern} 里有成对的反斜杠。";
    consequence() = "That asks for a backslash in the name, and no name has one. It was probably escaped twice on its way through JSON or a shell.", "这要求名称里有反斜杠，但没有这样的名称。它多半是经过 JSON 或 shell 时被转义了两次。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let policies = context
        .policies
        .all
        .iter()
        .map(|reach| (reach.location(), FieldName::Pattern, &reach.policy.pattern));
    let permissions = context.scenario.rules.iter().filter_map(|rule| {
        let Command::PermissionSet(rights) = &rule.command else { return None };
        let fields = [
            (FieldName::Configure, &rights.configure),
            (FieldName::Write, &rights.write),
            (FieldName::Read, &rights.read),
        ];
        Some(fields.map(|(field, pattern)| {
            (Location::rule(rule.line, Kind::User, &rights.vhost, &rights.user), field, pattern)
        }))
    });
    let mut patterns =
        policies.chain(permissions.flatten()).filter(|(_, _, pattern)| is_doubled(pattern)).peekable();
    // Where names do have backslashes, as those of PHP classes do, the pattern may be right.
    if patterns.peek().is_none() || context.scenario.nodes().any(|(node, _)| node.name.contains('\\')) {
        return;
    }
    for (at, field, pattern) in patterns {
        let (line, problem) = (at.line, problem(pattern, at.item.to_string()));
        findings
            .add(Fault, at, problem, consequence())
            .fix(|| fixes::set(context, line, field, &pattern.replace(r"\\", r"\")));
    }
}

pub fn is_doubled(pattern: &str) -> bool {
    pattern.contains(r"\\")
}
