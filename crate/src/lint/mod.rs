//! Finds what goes wrong in a topology.
//!
//! [`probe`](crate::probe) runs it, and the rules name the causes of what happened. Whatever no rule explains is
//! a finding too.

pub(crate) mod context;
mod findings;
pub(crate) mod fixes;
mod report;
mod rules;
mod trials;
mod words;

pub use report::{Finding, Fix, Report, Severity, Subject, Unchecked};
pub use trials::can_try_fixes;
pub(crate) use trials::trial_count;

pub use crate::probe::Item;
use crate::probe::{Gap, Outcome};
use crate::scenario::{Document, units};
use crate::simulation::Simulation;
use context::LintContext;
use findings::Findings;

/// Checks the document's scenario, and tries a fix for each finding that has one.
pub fn check(document: &Document) -> Report {
    check_simulation(&Simulation::new(document.scenario()), Some(document))
}

/// As [`check`], for a caller that has a new simulation of the scenario already. Fixes need the `document`.
pub fn check_simulation(start: &Simulation, document: Option<&Document>) -> Report {
    let outcome = Outcome::of(start);
    let editable = document.filter(|document| can_try_fixes(document.scenario()));
    let context = LintContext::new(&outcome, editable);
    let mut findings = Findings::of(&context, rules::ALL);
    let are_all_tried = editable.is_some_and(|document| trials::try_fixes(document, &outcome, &mut findings));
    Report {
        has_untried_fixes: findings.has_fixes && !are_all_tried,
        findings: findings.groups.into_iter().map(|group| group.finding).collect(),
        unchecked: unchecked(start, document, &context),
    }
}

/// The code of every rule.
pub fn rule_codes() -> impl Iterator<Item = &'static str> {
    rules::ALL.iter().map(|(code, _)| *code)
}

fn unchecked(start: &Simulation, document: Option<&Document>, context: &LintContext) -> Vec<Unchecked> {
    let misread = document.into_iter().flat_map(Document::diagnostics).map(|mistake| mistake.line);
    let mut mistakes: Vec<_> = misread.chain(start.mistakes().filter_map(|refused| refused.line)).collect();
    mistakes.sort_unstable();
    mistakes.dedup();
    let of_lines = [
        (Unchecked::MISTAKES, mistakes, words::mistakes()),
        ("policies", context.policies.unchecked_lines.clone(), words::policies_cut_short()),
    ];
    let of_lines = of_lines.into_iter().filter(|(_, lines, _)| !lines.is_empty());
    let by_rules =
        Some(&Gap::Probes).filter(|gap| !context.has_routed_all() && !context.outcome.gaps.contains(gap));
    let gaps = context.outcome.gaps.iter().chain(by_rules).map(|gap| match gap {
        Gap::Probes => ("probes", Vec::new(), words::probes_cut_short()),
        Gap::Run { at, stop: None } => ("run", Vec::new(), words::run_cut_short(units::print_duration(*at))),
        Gap::Run { stop: Some(stop), .. } => ("run", Vec::new(), words::run_halted(stop.phrase())),
    });
    let not_simulated = (context.scenario.not_simulated().into_iter())
        .map(|(part, lines)| (Unchecked::NOT_SIMULATED, lines, part.phrase()));
    of_lines
        .chain(not_simulated)
        .chain(gaps)
        .map(|(code, lines, reason)| Unchecked { code, lines, reason })
        .collect()
}
