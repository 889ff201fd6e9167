//! Finds the differences, and tries a fix for each on top of the fixes so far.

use rustc_hash::{FxHashMap, FxHashSet};

use super::comparison::{Comparison, Differences, Found, Key, keys, locations};
use super::runs::{self, Baseline, SYMPTOMS};
use super::{Difference, Effect, Report, advice, clients, policies, queues, refusals, words};
use crate::broker::Version;
use crate::lint::context::LintContext;
use crate::lint::fixes::Candidate;
use crate::lint::{can_try_fixes, trial_count};
use crate::probe::{Outcome, regressions, try_fix};
use crate::scenario::{Document, Edit, Scenario};
use crate::simulation::Simulation;
use crate::text::Phrase;

/// A copy of the scenario on the new version, beside the original on the old.
struct Attempt {
    /// It still names the old version, so that its lines stay where they were.
    document: Document,
    found: Vec<Found>,
    /// The differences that are certain.
    keys: FxHashSet<Key>,
    regressions: usize,
    /// Whether both versions refuse some line, which is then no difference.
    shares_refusal: bool,
    unchecked: Vec<Phrase>,
}

struct Upgrade<'a> {
    old: &'a Outcome<'a>,
    baseline: Baseline,
    to: Version,
}

pub fn report(document: &Document, to: Version) -> Report {
    let scenario = document.scenario();
    let start = Simulation::new(scenario);
    let old = Outcome::of(&start);
    let upgrade = Upgrade { old: &old, baseline: Baseline::of(scenario), to };
    let mut trials = 0..trial_count(scenario, 2 * old.steps + upgrade.baseline.steps());

    let mut attempt = upgrade.attempt(document.clone());
    let mut unchecked = attempt.unchecked.clone();
    let has_mistakes = document.checked().is_err()
        || attempt.shares_refusal
        || scenario.kept.iter().any(|kept| kept.refused.is_some());
    let mut differences: Vec<_> = attempt.found.iter().map(|found| found.difference.clone()).collect();
    let (mut tried, mut are_all_tried) =
        (FxHashSet::default(), can_try_fixes(scenario) || attempt.keys.is_empty());
    let mut proposed = FxHashSet::default();
    while let Some(found) = attempt
        .found
        .iter()
        .find(|found| found.candidates().next().is_some() && tried.insert(identity(found)))
    {
        proposed.extend(found.keys());
        let affordable = found.candidates().take_while(|_| {
            are_all_tried &= trials.next().is_some();
            are_all_tried
        });
        let passed = affordable.filter_map(|candidate| upgrade.trial(&attempt, found, candidate));
        if let Some((label, fixed)) = passed.min_by_key(|(_, fixed)| fixed.keys.len()) {
            let solved = identity(found);
            for listed in
                differences.iter_mut().filter(|listed| listed.fix.is_none() && is_part_of(listed, &solved))
            {
                listed.fix = Some(label.clone());
            }
            attempt = fixed;
            add_revealed(&mut differences, &attempt);
        }
    }

    let is_fixed = attempt.document != *document;
    let lines: FxHashMap<_, _> = locations(scenario).map(|at| (at.item, at.line)).collect();
    for difference in &mut differences {
        if difference.effect != Effect::Possible && keys(difference).all(|key| !attempt.keys.contains(&key)) {
            difference.fix.get_or_insert_with(words::by_other_fixes);
        }
        if difference.fix.is_none() {
            let was_proposed = keys(difference).any(|key| proposed.contains(&key));
            difference.advice = Some(advice::for_unfixed(difference, was_proposed, are_all_tried));
        }
        difference.subjects.iter_mut().for_each(|subject| subject.line = lines.get(&subject.item).copied());
    }
    differences.sort_by_key(|difference| (difference.effect, SYMPTOMS.contains(&difference.code)));
    unchecked.extend(
        has_mistakes.then(words::mistakes).into_iter().chain((!are_all_tried).then(words::untried_fixes)),
    );
    Report {
        from: scenario.version,
        to,
        differences,
        fixed: is_fixed.then(|| attempt.document.on_version(to).text().to_owned()),
        remaining: if is_fixed { remaining(&attempt) } else { Vec::new() },
        unchecked,
        messages: upgrade.baseline.messages(),
    }
}

/// A line may be refused for one reason after another, so the summary counts too.
type Identity = (String, Vec<Key>);

fn identity(found: &Found) -> Identity {
    let details = found.difference.subjects.iter().filter_map(|subject| subject.detail.as_ref());
    let words = std::iter::once(&found.difference.summary).chain(details).map(Phrase::to_string);
    (words.collect(), found.keys().collect())
}

fn is_part_of(listed: &Difference, (words, solved): &Identity) -> bool {
    listed.effect != Effect::Possible
        && words.starts_with(&listed.summary.to_string())
        && keys(listed).all(|key| solved.contains(&key))
}

/// Lists the causes that a fix has brought to light, such as the delivery limit of a queue that was refused.
fn add_revealed(differences: &mut Vec<Difference>, attempt: &Attempt) {
    for Found { difference, .. } in
        attempt.found.iter().filter(|found| !SYMPTOMS.contains(&found.difference.code))
    {
        let is_same = |listed: &Difference| {
            (listed.effect, &listed.summary) == (difference.effect, &difference.summary)
        };
        let listed: FxHashSet<_> = (differences.iter().filter(|listed| is_same(listed)))
            .flat_map(|listed| &listed.subjects)
            .map(|subject| (&subject.item, subject.detail.as_ref().map(Phrase::to_string)))
            .collect();
        let mut revealed = difference.clone();
        revealed
            .subjects
            .retain(|new| !listed.contains(&(&new.item, new.detail.as_ref().map(Phrase::to_string))));
        match differences.iter_mut().find(|listed| is_same(listed) && listed.fix.is_none()) {
            Some(listed) => listed.subjects.extend(revealed.subjects),
            None if revealed.subjects.is_empty() => {}
            None => differences.push(revealed),
        }
    }
}

fn remaining(attempt: &Attempt) -> Vec<Phrase> {
    let certain =
        attempt.found.iter().map(|found| &found.difference).filter(|found| found.effect != Effect::Possible);
    let said = certain.flat_map(|difference| match SYMPTOMS.contains(&difference.code) {
        true => (difference.subjects.iter())
            .filter_map(|subject| Some(words::about(subject.item.to_string(), subject.detail.clone()?)))
            .collect(),
        false => vec![difference.summary.clone()],
    });
    let mut listed = FxHashSet::default();
    said.chain(attempt.unchecked.iter().cloned()).filter(|phrase| listed.insert(phrase.to_string())).collect()
}

impl Upgrade<'_> {
    fn attempt(&self, document: Document) -> Attempt {
        let start = Simulation::new(Scenario { version: self.to, ..document.scenario().clone() });
        let outcome = Outcome::of(&start);
        let new =
            LintContext::new(&outcome, Some(&document).filter(|document| can_try_fixes(document.scenario())));
        let (comparison, mut differences) = (Comparison { old: self.old, new: &new }, Differences::default());
        // Fixes are tried in this order. One that lifts a delivery limit is safe only once requeues cannot block.
        for find in [refusals::find, policies::find, clients::find, queues::find] {
            find(&comparison, &mut differences);
        }
        let has_all_routes = runs::compare_routes(&comparison, &mut differences);
        let mut unchecked = self.baseline.compare(&comparison, &mut differences);
        let is_whole = has_all_routes && self.old.gaps.is_empty() && outcome.gaps.is_empty();
        unchecked.extend((!is_whole).then(words::probes_cut_short));

        let found = differences.found;
        let certain = found.iter().filter(|found| found.difference.effect != Effect::Possible);
        let (keys, regressions) =
            (certain.flat_map(Found::keys).collect(), regressions(self.old, &outcome, &[]).len());
        let [before, after] = [&*self.old.topology.simulation, &start]
            .map(|side| side.refused().iter().filter_map(|refused| refused.line).collect::<FxHashSet<_>>());
        let shares_refusal = !before.is_disjoint(&after);
        Attempt { document, found, keys, regressions, shares_refusal, unchecked }
    }

    /// A fix must remove its difference, and bring no other.
    ///
    /// Mending a refusal may bring to light what that hid. Such a fix must instead do no harm on the old version.
    fn trial(&self, before: &Attempt, found: &Found, candidate: Candidate) -> Option<(Phrase, Attempt)> {
        let (edit, is_refusal) =
            (Edit::Together(candidate.edits), found.difference.effect == Effect::Refused);
        let document = match is_refusal {
            true => try_fix(&before.document, self.old, &edit, &[], |_| true).ok()?,
            false => before.document.edit(&edit).ok()?.document,
        };
        let after = self.attempt(document);
        let (code, subjects) = (found.difference.code, &found.difference.subjects);
        let mut left = after
            .found
            .iter()
            .filter(|other| other.difference.code == code)
            .flat_map(|other| &other.difference.subjects);
        let is_solved = match is_refusal {
            true => !left.any(|subject| subjects.contains(subject)),
            false => found.keys().all(|key| !after.keys.contains(&key)),
        };
        // A timeout that comes back can only be the new version's, which is then listed.
        let is_known = |key @ (other, item): &Key| {
            before.keys.contains(key)
                || ((code, *other) == ("lost_timeout", "consumer_timeout")
                    && subjects.iter().any(|subject| subject.item == *item))
        };
        let is_harmless = after.keys.iter().all(is_known) && after.regressions <= before.regressions;
        let is_checked = after.unchecked.len() <= before.unchecked.len();
        (is_solved && is_checked && (is_refusal || is_harmless)).then_some((candidate.label, after))
    }
}
