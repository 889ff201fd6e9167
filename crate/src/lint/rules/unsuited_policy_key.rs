use super::prelude::*;

crate::phrases! {
    problem(policy, key, kind, queue) = "The policy {policy} has {key}, which the {kind} queue {queue} does not take.", "策略 {policy} 含有 {key}，而 {kind} 队列 {queue} 不支持它。";
    consequence() = "That keeps the whole policy away from the queue, its other keys too.", "这会让整条策略对该队列失效，其他设置也不例外。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for reach in &context.policies.all {
        let (policy, is_all_in_vain) = (reach.policy, reach.unsuited.len() == reach.matched);
        for &(node, kind) in &reach.unsuited {
            let has_useful_key = policy
                .definition
                .iter()
                .any(|(key, _)| kind.takes_policy_key(key, context.broker().version()));
            if let Some(key) = policy
                .key_unsuited_to(Some(kind), context.broker().version())
                .filter(|_| has_useful_key || is_all_in_vain)
            {
                let problem = problem(&policy.name, key, kind.name(), &node.name);
                findings.add_by_cause(
                    reach.line.to_string(),
                    Fault,
                    reach.location_at(node),
                    problem,
                    consequence(),
                );
            }
        }
    }
}
