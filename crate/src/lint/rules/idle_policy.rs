use super::prelude::*;

crate::phrases! {
    problem(policy, pattern) = "The pattern {pattern} of the policy {policy} matches nothing.", "策略 {policy} 的匹配模式 {pattern} 没有匹配任何对象。";
    consequence() = "It has no effect, unless apps declare such names as they run.", "除非应用在运行时声明这样的名称，否则它不起作用。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for reach in survey.policies.iter().filter(|reach| reach.matches.is_empty()) {
        // Where nothing at all is declared, the policies are waiting for the apps.
        if survey.scenario.nodes().any(|(node, _)| node.vhost == reach.policy.vhost) {
            report.add(
                Advice,
                (reach.line, None),
                problem(&reach.policy.name, shown(&reach.policy.pattern)),
                consequence(),
            );
        }
    }
}
