use super::prelude::*;

crate::phrases! {
    problem(policy, key, kind, queue) = "The policy {policy} has {key}, which the {kind} queue {queue} does not take.", "策略 {policy} 含有 {key}，而 {kind} 队列 {queue} 不支持它。";
    consequence() = "That keeps the whole policy away from the queue, its other keys too.", "这会让整条策略对该队列失效，其他设置也不例外。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for reach in &survey.policies {
        let is_all_in_vain = reach
            .matches
            .iter()
            .all(|other| reach.policy.key_unsuited_to(other.kind, reach.version).is_some());
        let spoiled = reach.matches.iter().find_map(|matched| {
            let kind = matched.kind?;
            let has_useful_key =
                reach.policy.definition.iter().any(|(key, _)| kind.takes_policy_key(key, reach.version));
            Some((matched.node, kind, reach.policy.key_unsuited_to(matched.kind, reach.version)?))
                .filter(|_| has_useful_key || is_all_in_vain)
        });
        if let Some((node, kind, key)) = spoiled {
            report.add(
                Fault,
                (reach.line, Some(node)),
                problem(&reach.policy.name, key, kind.name(), &node.name),
                consequence(),
            );
        }
    }
}
