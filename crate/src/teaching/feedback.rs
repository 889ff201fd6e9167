//! Tells a reader, who never sees an `expect` line, why one does not hold.

use super::words;
use crate::fates::node_name;
use crate::scenario::{Claim, Comparison, Expectation, Literal, Metric, units};
use crate::simulation::words::drop_reason;
use crate::text::Phrase;

/// `found` is `None` if the node does not exist.
pub fn unmet(expectation: &Expectation, claim: &Claim, found: Option<String>) -> Phrase {
    let at = units::print_duration(expectation.at);
    let subject = expectation.node.as_ref().map_or_else(|| words::the_broker().into(), node_name);
    let count = |what, found: String, wanted: &Comparison| {
        words::wrong_count(&at, what, subject.clone(), found, bound(*wanted))
    };
    match (claim, found) {
        (Claim::Headers(_), None) => words::none_waits(&at, subject),
        (Claim::Count(Metric::CatchUp, _), None) => words::still_behind(&at, subject),
        (Claim::Count(metric, _), None) if metric.is_duration() => words::none_finished(&at, subject),
        (Claim::Count(metric, wanted), Some(found)) if metric.is_duration() => {
            words::wrong_time(&at, counted(*metric), subject, found, bound(*wanted))
        }
        (_, None) | (Claim::Exists(true), _) => words::does_not_exist(&at, subject),
        (Claim::Exists(false), _) => words::still_exists(&at, subject),
        (Claim::Count(metric, wanted), Some(found)) => count(counted(*metric), found, wanted),
        (Claim::DroppedFor(reason, wanted), Some(found)) => {
            count(words::dropped_for(drop_reason(*reason)), found, wanted)
        }
        (Claim::Pending(None, wanted), Some(found)) => count(words::pending(), found, wanted),
        (Claim::Pending(Some(key), wanted), Some(found)) => count(words::pending_with(key), found, wanted),
        (Claim::Keys(keys), Some(found)) => {
            let wanted = Literal::List(keys.iter().map(|key| Literal::text(key)).collect());
            words::wrong_keys(&at, subject, found, wanted.to_string())
        }
        (Claim::Headers(part), Some(found)) => {
            words::wrong_headers(&at, subject, found, Literal::from(part).to_string())
        }
        (Claim::Refusal(text), _) if expectation.node.is_none() => words::nothing_refused(text),
        (Claim::Refusal(text), _) => words::not_refused(subject, text),
    }
}

pub fn bound(comparison: Comparison) -> Phrase {
    let written = comparison.to_string();
    let number = written.trim_start_matches(['<', '>', '=']);
    match &written[..written.len() - number.len()] {
        ">=" => words::at_least(number),
        "<=" => words::at_most(number),
        ">" => words::more_than(number),
        "<" => words::fewer_than(number),
        _ => words::exactly(number),
    }
}

fn counted(metric: Metric) -> Phrase {
    match metric {
        Metric::Published => words::published(),
        Metric::Enqueued => words::enqueued(),
        Metric::Ready => words::ready(),
        Metric::Unacked => words::unacked(),
        Metric::Delivered => words::delivered(),
        Metric::Acked => words::acked(),
        Metric::Requeued => words::requeued(),
        Metric::DeadLettered => words::dead_lettered(),
        Metric::Returned => words::returned(),
        Metric::Dropped => words::dropped(),
        Metric::Consumers => words::consumers(),
        Metric::Confirmed => words::confirmed(),
        Metric::Nacked => words::nacked(),
        Metric::Refused => words::refused(),
        Metric::MissedNacks => words::missed_nacks(),
        Metric::Resent => words::resent(),
        Metric::Replies => words::replies(),
        Metric::Timeouts => words::timeouts(),
        Metric::Unanswered => words::unanswered(),
        Metric::LateReplies => words::late_replies(),
        Metric::StrayReplies => words::stray_replies(),
        Metric::Failed => words::failed(),
        Metric::Lost => words::lost(),
        Metric::MeanLatency => words::mean_latency(),
        Metric::P50 | Metric::P95 | Metric::P99 => words::percentile(metric.field()),
        Metric::MaxLatency => words::max_latency(),
        Metric::PeakBacklog => words::peak_backlog(),
        Metric::CatchUp => words::catch_up(),
        Metric::OutOfOrder => words::out_of_order(),
    }
}
