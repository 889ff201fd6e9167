//! `warren sweep`.

use super::context::{Context, error_in};
use super::{CommandResult, Status, text, words};
use crate::commands::SweepReport;
use crate::scenario::units::print_duration;
use crate::sweep::{self, Sweep};
use crate::text::Language;

const BAR_WIDTH: usize = 20;
/// Queues that the heading names. JSON has them all.
const MOST_NAMED: usize = 5;

pub fn sweep(context: &Context) -> CommandResult {
    let source = context.source(context.value("file"))?;
    source.start().map_err(|error| error_in(&source, &error))?;
    let mut sweep = Sweep::read(source.document(), context.value("option"))?.lasting(context.value("for"))?;
    if let Some(queue) = context.option("queue") {
        sweep = sweep.at_queue(queue)?;
    }
    let report = SweepReport::new(&source, &sweep, context.language);
    let is_whole =
        report.gaps.not_checked.is_empty() && report.points.iter().all(|point| point.problem.is_none());
    Ok(context.answer(Status::of(false, is_whole), &report, || lines(&report, &sweep, context.language)))
}

fn lines(report: &SweepReport, sweep: &Sweep, language: Language) -> Vec<String> {
    let named = report.queues.iter().take(MOST_NAMED).map(String::as_str);
    let queues = Vec::from_iter(named.chain((report.queues.len() > MOST_NAMED).then_some("…"))).join(", ");
    let mut lines = vec![words::swept(queues, print_duration(sweep.duration)).say(language)];
    let width = report.points.iter().map(|point| point.value.chars().count()).max().unwrap_or(0);
    for (point, shares) in report.points.iter().zip(sweep::bars(&report.points)) {
        let [rate_bar, p99_bar] = shares.map(|share| "█".repeat((share * BAR_WIDTH as f64).ceil() as usize));
        let (rate, p99) = (point.shown_throughput(), point.shown_p99());
        let behind = (!point.keeps_up && point.behind > 0).then(|| words::behind(point.behind).say(language));
        let note = point.problem.clone().or(behind).unwrap_or_default();
        let line = format!(
            "  {:>width$} {rate:>9} {rate_bar:BAR_WIDTH$} {p99:>8} {p99_bar:BAR_WIDTH$} {note}",
            point.value
        );
        lines.push(line.trim_end().to_owned());
    }
    lines.push(report.summary.clone());
    lines.extend(text::gap_lines(&report.gaps, language));
    lines
}
