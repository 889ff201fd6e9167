//! `warren run`.

use super::context::{Context, error_in};
use super::{CommandResult, Status, text, words};
use crate::commands::RunReport;
use crate::scenario::{Literal, units};
use crate::simulation::{LatencyStats, ProducerStats, QueueStats};
use crate::text::{Language, Phrase};
use crate::time::from_milliseconds;

pub fn run(context: &Context) -> CommandResult {
    let duration = context.duration("for")?;
    let source = context.source(context.value("file"))?;
    let report =
        RunReport::new(&source, duration, context.language).map_err(|error| error_in(&source, &error))?;
    let has_failed = report.stopped.is_some() || report.expectations.iter().any(|line| !line.met);
    let status = Status::of(has_failed, report.gaps.not_checked.is_empty());
    Ok(context.answer(status, &report, || lines(&report, &source.name, context.language)))
}

fn lines(report: &RunReport, file: &str, language: Language) -> Vec<String> {
    let RunReport { stats, expectations, .. } = report;
    let time = units::print_duration(report.end);
    let totals =
        words::totals(time, stats.published, stats.acked, stats.dead_lettered, stats.dropped, stats.returned);
    let drops = stats.drops.iter().map(|(reason, count)| words::dropped(*count, reason));
    let lost = (stats.lost > 0).then(|| words::lost(stats.lost));
    let queues = stats.queues.iter().flat_map(|(name, queue)| queue_lines(name, queue));
    let producers = stats.producers.iter().flat_map(|(name, producer)| producer_lines(name, producer));
    let mut lines = vec![totals.say(language)];
    lines.extend(
        drops.chain(lost).chain(producers).chain(queues).map(|line| format!("    {}", line.say(language))),
    );
    for refusal in &report.refusals {
        let refused = words::refuses(&refusal.subject.name, &refusal.text);
        lines.push(words::in_file(text::place(file, refusal.subject.line), refused).say(language));
    }
    lines.extend(text::gap_lines(&report.gaps, language));
    lines.extend(report.stopped.clone());
    for expectation in expectations {
        lines.extend(
            expectation.failures.iter().map(|failure| format!("{file}:{}: {failure}", expectation.line)),
        );
    }
    let met = expectations.iter().filter(|expectation| expectation.met).count();
    lines.extend(
        (!expectations.is_empty()).then(|| words::expectations_met(met, expectations.len()).say(language)),
    );
    lines
}

/// What a full queue refused of a producer's messages, and what became of its requests, if there were any.
fn producer_lines(name: &str, stats: &ProducerStats) -> impl Iterator<Item = Phrase> + use<> {
    let &ProducerStats { replies, timeouts, abandoned, unanswered, late_replies, stray_replies, .. } = stats;
    let name = Literal::text(name).to_string();
    let lines = [
        (stats.nacked + stats.resent > 0)
            .then(|| words::confirms(&name, stats.confirmed, stats.nacked, stats.resent)),
        (stats.missed_nacks > 0).then(|| words::missed_nacks(&name, stats.missed_nacks)),
        (replies + timeouts + abandoned + unanswered > 0).then(|| {
            words::requests(&name, replies, timeouts, abandoned + unanswered, late_replies, stray_replies)
        }),
    ];
    lines.into_iter().flatten()
}

/// What a queue holds, if it has had a message, and its times, if one was finished.
fn queue_lines(name: &str, queue: &QueueStats) -> Vec<Phrase> {
    let counts = words::queue(Literal::text(name).to_string(), queue.ready, queue.unacked, queue.acked);
    let mut lines = Vec::from_iter((queue.enqueued > 0).then_some(counts));
    if queue.finished > 0 {
        let shown = |time| units::print_measured(from_milliseconds(time));
        let LatencyStats { mean, p50, p95, p99, max } = queue.latency;
        lines.push(words::latency(shown(mean), shown(p50), shown(p95), shown(p99), shown(max)));
        lines.push(match queue.catch_up {
            Some(time) => words::caught_up(queue.peak_backlog, shown(time), queue.out_of_order),
            None => words::still_behind(queue.peak_backlog, queue.out_of_order),
        });
    }
    lines
}
