use super::prelude::*;

crate::phrases! {
    problem(one, other, name) = "The policies {one} and {other} both match {name}, with the same priority.", "策略 {one} 和 {other} 都匹配 {name}，而且优先级相同。";
    consequence() = "Only one applies, and RabbitMQ does not say which.", "只有一条会生效，而 RabbitMQ 不保证是哪一条。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for (place, reach) in survey.policies.iter().enumerate() {
        let ties = |winner: usize| {
            let other = survey.policies[winner].policy;
            other.priority == reach.policy.priority && other.definition != reach.policy.definition
        };
        if let Some((matched, winner)) = reach.losses(place).find(|(_, winner)| ties(*winner)) {
            let winner = &survey.policies[winner];
            // The narrower pattern is the special case, which is usually meant to win.
            let narrower = if winner.matches.len() < reach.matches.len() { winner } else { reach };
            let fix = || {
                fixes::set(
                    survey,
                    narrower.line,
                    FieldName::Priority,
                    &narrower.policy.priority.saturating_add(1).to_string(),
                )
            };
            let problem = problem(&winner.policy.name, &reach.policy.name, &matched.node.name);
            report.add_fixable(Fault, (reach.line, Some(matched.node)), problem, consequence(), fix);
        }
    }
}
