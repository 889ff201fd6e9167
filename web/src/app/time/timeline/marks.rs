//! How long the timeline is, and what is marked on it.

use warren::scenario::Scenario;
use warren::simulation::{Change, History, Sample, Verdict};
use warren::time::{HOUR, MINUTE, Micros, SECOND};

use crate::app::time::loss_kind::LossKind;

/// Marks of one sort that fall in the same one of these are drawn as one.
const COLUMNS: u64 = 60;
/// A line that waits longer than this does not stretch the timeline until the run gets there.
const FORESIGHT: Micros = 2 * MINUTE;
const SPANS: [Micros; 7] = [30 * SECOND, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR];

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub at: Micros,
    pub sort: MarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind {
    /// `count` of them, of which the first is number `first` in the run. It happened shortly before the mark.
    Losses {
        loss: LossKind,
        first: u64,
        count: u64,
    },
    /// An `at` line, by its number.
    Line(usize),
    Edit,
    /// Something done by hand, as a line.
    ManualAction(String),
    Check {
        line: usize,
        holds: bool,
    },
}

/// A round length that covers the run from the start of its history. It grows in jumps, so that marks stay where they are.
pub fn span(history: &History, scenario: &Scenario) -> Micros {
    let planned = scenario.timeline.iter().map(|timed| timed.at);
    let planned = planned.chain(scenario.expectations.iter().map(|expectation| expectation.at));
    let needed =
        planned.filter(|&at| at <= FORESIGHT).fold(history.end(), Micros::max) - history.start().now();
    let in_hours = || needed.div_ceil(HOUR).next_power_of_two().saturating_mul(HOUR);
    SPANS.into_iter().find(|&span| span >= needed).unwrap_or_else(in_hours)
}

pub fn marks(history: &History, scenario: &Scenario, verdicts: &[Verdict], span: Micros) -> Vec<Mark> {
    let mut marks = incidents(history, span, LossKind::Drop(None, None), |sample| sample.dropped);
    marks.extend(incidents(history, span, LossKind::DeadLetter(None), |sample| sample.dead_lettered));

    // Sorts that matter more come first, and keep their column.
    let mut taken = [false; COLUMNS as usize + 1];
    let mut add = |at: Micros, sort: &dyn Fn() -> Option<MarkKind>| {
        let offset = at.checked_sub(history.start().now()).filter(|&offset| offset <= span);
        if let Some(taken) =
            offset.and_then(|offset| taken.get_mut(column(offset, span))).filter(|taken| !**taken)
        {
            let sort = sort();
            *taken = sort.is_some();
            marks.extend(sort.map(|sort| Mark { at, sort }));
        }
    };
    let check =
        |verdict: &Verdict| MarkKind::Check { line: verdict.line, holds: verdict.failures.is_empty() };
    for verdict in verdicts.iter().filter(|verdict| !verdict.failures.is_empty()) {
        add(verdict.at, &|| Some(check(verdict)));
    }
    for made in history.interventions() {
        match &made.change {
            Change::Act(action) => {
                add(action.at, &|| Some(MarkKind::ManualAction(action.statement.to_string())))
            }
            Change::Edit(_) => add(made.point.time, &|| made.point.started.then_some(MarkKind::Edit)),
        }
    }
    for timed in &scenario.timeline {
        // A line written after its time had passed did nothing in this run.
        let counted = || history.scenario_for(timed.at).timeline.iter().any(|then| then.at == timed.at);
        add(timed.at, &|| counted().then_some(MarkKind::Line(timed.line)));
    }
    verdicts.iter().for_each(|verdict| add(verdict.at, &|| Some(check(verdict))));
    marks
}

fn column(at: Micros, span: Micros) -> usize {
    (at.min(span) / (span / COLUMNS)) as usize
}

fn incidents(history: &History, span: Micros, loss: LossKind, total: fn(&Sample) -> u64) -> Vec<Mark> {
    let samples = history.samples();
    let is_newer = samples.last().is_none_or(|last| last.at < history.now());
    let present = is_newer.then(|| Sample::of(history.simulation()));
    let start = Sample::of(history.start());
    let (mut marks, mut before) = (Vec::<Mark>::new(), total(&start));
    for sample in samples.iter().chain(&present) {
        let (at, new) = (sample.at, total(sample) - before);
        match marks.last_mut() {
            _ if new == 0 => {}
            Some(Mark { at: last, sort: MarkKind::Losses { count, .. } })
                if column(*last - start.at, span) == column(at - start.at, span) =>
            {
                *count += new;
            }
            _ => marks.push(Mark { at, sort: MarkKind::Losses { loss, first: before + 1, count: new } }),
        }
        before += new;
    }
    marks
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use warren::scenario::Document;
    use warren::simulation::Simulation;

    use super::*;

    fn scenario(text: &str) -> Rc<Scenario> {
        Document::parse(text).checked().unwrap().into()
    }

    #[test]
    fn the_span_is_round_and_waits_for_distant_lines() {
        let scenario = scenario("queue q\nat 45s purge q\nat 3h purge q");
        let mut history = History::new(Simulation::new(scenario.clone()));
        for (played, expected) in
            [(0, MINUTE), (MINUTE, MINUTE), (MINUTE + 1, 2 * MINUTE), (3 * HOUR, 4 * HOUR)]
        {
            history.advance_to(played);
            assert_eq!(span(&history, &scenario), expected);
        }
    }

    #[test]
    fn marks_count_every_drop_and_leave_out_a_line_written_too_late() {
        let text = "queue q\nproducer p -> amq.direct rate=50/s\nat 2s purge q";
        let mut history = History::new(Simulation::new(scenario(text)));
        history.advance_to(10 * SECOND);
        let edited = scenario(&format!("{text}\nat 5s purge q\nat 20s purge q"));
        history.update(edited.clone());
        history.advance_to(12_345_678);
        let (mut dropped, mut others) = (0, Vec::new());
        for Mark { at, sort } in marks(&history, &edited, &[], 30 * SECOND) {
            match sort {
                MarkKind::Losses { loss, first, count } => {
                    assert_eq!(first, dropped + 1);
                    assert!(at - loss.nth(&history, first).unwrap().at < SECOND / 10);
                    dropped += count;
                }
                sort => others.push((at / SECOND, sort)),
            }
        }
        assert_eq!(dropped, history.simulation().stats().dropped);
        assert_eq!(others, [(10, MarkKind::Edit), (2, MarkKind::Line(3)), (20, MarkKind::Line(5))]);
    }
}
