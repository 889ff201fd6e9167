use super::prelude::*;

crate::phrases! {
    problem(policy, name, winner) = "The policy {policy} matches {name}, but {winner} has a higher priority.", "策略 {policy} 匹配 {name}，但 {winner} 的优先级更高。";
    consequence(name, key) = "Policies do not merge, so {name} goes without {key}.", "策略不会合并，所以 {name} 得不到 {key} 设置。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for (place, reach) in survey.policies.iter().enumerate() {
        let loss = reach.losses(place).find_map(|(matched, winner)| {
            let winner = Some(survey.policies[winner].policy)
                .filter(|winner| winner.priority > reach.policy.priority)?;
            let concerns = |key: &str| {
                key.starts_with("federation") || (key == "alternate-exchange") == matched.kind.is_none()
            };
            let mut keys = reach.policy.definition.iter().map(|(key, _)| key);
            Some((
                matched.node,
                winner,
                keys.find(|key| concerns(key) && winner.definition.get(key).is_none())?,
            ))
        });
        if let Some((node, winner, key)) = loss {
            report.add(
                Risk,
                (reach.line, Some(node)),
                problem(&reach.policy.name, &node.name, &winner.name),
                consequence(&node.name, key),
            );
        }
    }
}
