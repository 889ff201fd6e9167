use super::prelude::*;

crate::phrases! {
    problem(policy, name, winner) = "The policy {policy} matches {name}, but {winner} has a higher priority.", "策略 {policy} 匹配 {name}，但 {winner} 的优先级更高。";
    consequence(key) = "Policies do not merge, so it goes without {key}.", "策略不会合并，所以它得不到 {key} 设置。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for reach in &context.policies.all {
        for &(node, winner) in &reach.losses {
            let (winner, queue) = (context.policies.all[winner].policy, context.queue_named(node));
            let concerns =
                |key: &str| key.starts_with("federation") || (key == "alternate-exchange") == queue.is_none();
            let is_missed = |key: &&str| {
                concerns(key)
                    && winner.definition.get(key).is_none()
                    && queue.is_none_or(|queue| queue.configured(key).is_none())
            };
            if winner.priority > reach.policy.priority
                && let Some(key) = reach.policy.definition.iter().map(|(key, _)| key).find(is_missed)
            {
                let problem = problem(&reach.policy.name, &node.name, &winner.name);
                findings.add_by_cause(
                    reach.line.to_string(),
                    Risk,
                    reach.location_at(node),
                    problem,
                    consequence(key),
                );
            }
        }
    }
}
