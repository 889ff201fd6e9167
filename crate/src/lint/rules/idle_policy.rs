use rustc_hash::FxHashSet;

use super::prelude::*;

crate::phrases! {
    problem(policy, pattern) = "The pattern {pattern} of the policy {policy} matches nothing.", "策略 {policy} 的匹配模式 {pattern} 没有匹配任何对象。";
    consequence() = "It has no effect, unless apps declare such names as they run.", "除非应用在运行时声明这样的名称，否则它不起作用。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let mut idle = context.policies.all.iter().filter(|reach| reach.matched == 0).peekable();
    if idle.peek().is_none() || !context.policies.unchecked_lines.is_empty() {
        return;
    }
    // Where nothing at all is declared, the policies are waiting for the apps.
    let in_use: FxHashSet<_> = context.scenario.nodes().map(|(node, _)| &node.vhost).collect();
    for reach in idle.filter(|reach| in_use.contains(&reach.policy.vhost)) {
        let pattern = &reach.policy.pattern;
        // No line declares the `amq.` exchanges or the queues that the broker names.
        if !pattern.contains("amq") && !super::doubled_backslash::is_doubled(pattern) {
            findings.add(
                Advice,
                reach.location(),
                problem(&reach.policy.name, shown(pattern)),
                consequence(),
            );
        }
    }
}
