use super::prelude::*;
use crate::lint::context::PolicyReach;

crate::phrases! {
    problem(one, other, name) = "The policies {one} and {other} both match {name}, with the same priority.", "策略 {one} 和 {other} 都匹配 {name}，而且优先级相同。";
    consequence() = "Only one applies, and RabbitMQ does not say which.", "只有一条会生效，而 RabbitMQ 不保证是哪一条。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for reach in &context.policies.all {
        for &(node, winner) in &reach.losses {
            let winner = &context.policies.all[winner];
            if winner.policy.priority != reach.policy.priority
                || winner.policy.definition == reach.policy.definition
            {
                continue;
            }
            // The narrower pattern is the special case, which is usually meant to win.
            let raise = |reach: &PolicyReach| {
                fixes::set(
                    context,
                    reach.line,
                    FieldName::Priority,
                    &reach.policy.priority.saturating_add(1).to_string(),
                )
            };
            let (narrower, wider) =
                if winner.matched <= reach.matched { (winner, reach) } else { (reach, winner) };
            let (cause, problem) = (
                format!("{} {}", reach.line, winner.line),
                problem(&winner.policy.name, &reach.policy.name, &node.name),
            );
            findings
                .add_by_cause(cause, Fault, reach.location_at(node), problem, consequence())
                .shared_fix(|| raise(narrower))
                .shared_fix(|| raise(wider).filter(|_| wider.matched == narrower.matched));
        }
    }
}
