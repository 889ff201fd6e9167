//! What each policy's pattern matches, whether or not the policy then applies.

use super::Survey;
use crate::broker::{AppliedPolicy, Command, Pattern, Policy, QueueType, Version};
use crate::scenario::NodeKey;

/// Names that one check may try patterns on. Policies past it are not looked at.
const MATCH_BUDGET: usize = 500_000;
/// The same, for patterns that are slow to match.
const MOST_EFFORT: u64 = 30_000_000;

pub struct PolicyReach<'a> {
    pub line: usize,
    pub policy: &'a Policy,
    pub version: Version,
    pub matches: Vec<Matched<'a>>,
}

pub struct Matched<'a> {
    pub node: &'a NodeKey,
    /// `None` for an exchange.
    pub kind: Option<QueueType>,
    /// The place in the survey of the policy that applies instead, or of this one.
    pub winner: Option<usize>,
}

impl PolicyReach<'_> {
    /// What it would apply to but for another policy, with that policy's place.
    pub fn losses(&self, own_place: usize) -> impl Iterator<Item = (&Matched<'_>, usize)> {
        let suited = self
            .matches
            .iter()
            .filter(|matched| self.policy.key_unsuited_to(matched.kind, self.version).is_none());
        suited
            .filter_map(move |matched| Some((matched, matched.winner.filter(|winner| *winner != own_place)?)))
    }
}

pub fn reaches<'a>(survey: &Survey<'a>) -> Vec<PolicyReach<'a>> {
    let broker = survey.broker();
    let exchanges = survey.exchanges.iter().map(|(spec, id)| (&spec.key, None, &broker.exchange(*id).policy));
    let queues = survey
        .queues
        .iter()
        .map(|(spec, id)| (&spec.key, Some(broker.queue(*id).kind), &broker.queue(*id).policy));
    let targets: Vec<(&NodeKey, Option<QueueType>, &AppliedPolicy)> = exchanges.chain(queues).collect();
    let is_accepted = |line| survey.topology.refused().iter().all(|refused| refused.line != Some(line));
    let policies: Vec<_> = (survey.scenario.rules.iter())
        .filter_map(|rule| {
            if let Command::PolicySet(policy) = &rule.command { Some((rule.line, policy)) } else { None }
        })
        .take((MATCH_BUDGET / (targets.len() + 1)).min(200))
        .filter(|(line, _)| is_accepted(*line))
        .collect();
    let reach = |&(line, policy): &(usize, &'a Policy)| {
        let pattern = Pattern::new(&policy.pattern).ok();
        let matches = targets.iter().filter(|(node, kind, _)| {
            node.vhost == policy.vhost
                && policy.is_aimed_at(*kind)
                && pattern.as_ref().is_some_and(|pattern| {
                    broker.effort() < MOST_EFFORT && broker.matches(pattern, &node.name) == Ok(true)
                })
        });
        let matches = matches.map(|&(node, kind, applied)| {
            let name = if policy.operator { &applied.operator_name } else { &applied.name };
            let is_winner = |other: &Policy| {
                (Some(&*other.name), &other.vhost, other.operator)
                    == (name.as_deref(), &policy.vhost, policy.operator)
            };
            Matched { node, kind, winner: policies.iter().position(|(_, other)| is_winner(other)) }
        });
        PolicyReach { line, policy, version: broker.version(), matches: matches.collect() }
    };
    broker.take_effort();
    policies.iter().map(reach).take_while(|_| broker.effort() < MOST_EFFORT).collect()
}
