//! Judges `expect` lines.

use std::rc::Rc;

use super::run::STEP_EFFORT;
use super::{Consumer, Producer, Simulation, words};
use crate::broker::{Counters, Destination, Message, Queue};
use crate::scenario::{
    Claim, Comparison, Expectation, Literal, Metric, NodeKey, NodeKind, Scenario, in_order,
};
use crate::text::Phrase;
use crate::time::Micros;
use crate::value::{Table, Value};

/// A queue may hold millions; a message about it names only the first few.
const KEYS_SHOWN: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub line: usize,
    pub at: Micros,
    /// What was expected and what was found, for each claim that does not hold.
    pub failures: Vec<Phrase>,
}

/// Plays `scenario` from the start and judges each `expect` line, in order of time.
///
/// A line that is not reached within `steps` of work, or before the run stops, fails.
pub fn verdicts(scenario: &Rc<Scenario>, steps: u64) -> Vec<Verdict> {
    verdicts_worded(scenario, steps, &as_written)
}

/// Describes a claim that does not hold. It is given the actual value, or `None` if the node does not exist or
/// has no such time yet.
type Wording<'a> = &'a dyn Fn(&Expectation, &Claim, Option<String>) -> Phrase;

/// Does the same as [`verdicts`], with the caller's wording for failures.
pub fn verdicts_worded(scenario: &Rc<Scenario>, steps: u64, wording: Wording) -> Vec<Verdict> {
    if scenario.expectations.is_empty() {
        return Vec::new();
    }
    Simulation::new(scenario.clone()).judge_worded(steps, wording)
}

/// Quotes the claim in the scenario's language, for whoever wrote it.
fn as_written(_: &Expectation, claim: &Claim, found: Option<String>) -> Phrase {
    let expected = match claim {
        Claim::Count(metric, comparison) => format!("{}{comparison}", metric.field()),
        Claim::DroppedFor(reason, comparison) => format!("dropped{comparison} reason={}", reason.code()),
        Claim::Keys(keys) => format!("keys={}", listed(keys)),
        Claim::Pending(None, comparison) => format!("pending{comparison}"),
        Claim::Pending(Some(key), comparison) => format!("pending{comparison} key={}", Literal::text(key)),
        Claim::Headers(part) => format!("headers={}", Literal::from(part)),
        Claim::Exists(exists) => format!("exists={exists}"),
        Claim::Refusal(part) => format!("refusal={}", Literal::text(part)),
    };
    match (claim, found) {
        (_, Some(found)) => words::expected(expected, found),
        (Claim::Count(Metric::CatchUp, _), None) => words::expected_still_behind(expected),
        (Claim::Count(metric, _), None) if metric.is_duration() => words::expected_none_finished(expected),
        (_, None) => words::expected_of_missing(expected),
    }
}

impl Simulation {
    /// As [`verdicts`], for a run that is still at time zero. It ends at the last `expect` line.
    pub fn judge(&mut self, steps: u64) -> Vec<Verdict> {
        self.judge_worded(steps, &as_written)
    }

    fn judge_worded(&mut self, steps: u64, wording: Wording) -> Vec<Verdict> {
        let scenario = self.scenario.clone();
        let judge = |expectation: &Expectation| {
            // Checking the claims counts against the limit on steps too.
            self.steps += self.broker.take_effort() / STEP_EFFORT;
            let reached =
                steps.checked_sub(self.steps).is_some_and(|left| self.advance_within(expectation.at, left));
            self.broker.take_effort();
            let failures = match self.stop_reason() {
                Some(stop_reason) => vec![stop_reason.phrase()],
                None if reached => self.unmet_worded(expectation, wording),
                None => vec![words::too_long_to_judge()],
            };
            Verdict { line: expectation.line, at: expectation.at, failures }
        };
        in_order(&scenario.expectations, |expectation| expectation.at).into_iter().map(judge).collect()
    }

    /// The claims that do not hold now, whatever the expectation's time.
    pub fn unmet(&self, expectation: &Expectation) -> Vec<Phrase> {
        self.unmet_worded(expectation, &as_written)
    }

    fn unmet_worded(&self, expectation: &Expectation, wording: Wording) -> Vec<Phrase> {
        let worded =
            |claim| Some(wording(expectation, claim, self.check(expectation.node.as_ref(), claim).err()?));
        expectation.claims.iter().filter_map(worded).collect()
    }

    /// Checks one claim. The error holds the actual value.
    fn check(&self, node: Option<&NodeKey>, claim: &Claim) -> Result<(), Option<String>> {
        let compared = |count: u64, wanted: &Comparison| (wanted.holds_for(count), wanted.show(count));
        let (holds, found) = match claim {
            Claim::Count(metric, wanted) => compared(self.count(node, *metric).ok_or(None)?, wanted),
            Claim::DroppedFor(reason, wanted) => {
                compared(self.counters_of(node).ok_or(None)?.dropped_for(*reason), wanted)
            }
            Claim::Pending(key, wanted) => compared(self.pending(key.as_deref()), wanted),
            Claim::Keys(keys) => {
                let waiting = self.waiting_keys(node, keys.len() + KEYS_SHOWN).ok_or(None)?;
                (waiting == *keys, listed(&waiting))
            }
            Claim::Headers(part) => {
                let head = self.queue_of(node).and_then(|queue| queue.ready_messages().next()).ok_or(None)?;
                let headers = head.content.headers_with_deaths();
                (has_fields(&headers, part), Literal::from(&headers).to_string())
            }
            Claim::Exists(exists) => {
                (node.is_none_or(|node| self.find(node).is_some() == *exists), (!exists).to_string())
            }
            Claim::Refusal(part) => {
                let texts = self.refusals(node);
                (texts.iter().any(|text| text.contains(part)), listed(&texts))
            }
        };
        if holds { Ok(()) } else { Err(Some(found)) }
    }

    fn counters_of(&self, node: Option<&NodeKey>) -> Option<&Counters> {
        let Some(node) = node else { return Some(self.broker.counters()) };
        Some(match self.find(node)? {
            Destination::Exchange(id) => &self.broker.exchange(id).counters,
            Destination::Queue(id) => &self.broker.queue(id).counters,
        })
    }

    fn queue_of(&self, node: Option<&NodeKey>) -> Option<&Queue> {
        Some(self.broker.queue(self.find_queue(node?)?))
    }

    fn pending(&self, key: Option<&str>) -> u64 {
        self.broker.charge(
            (self.broker.counters().held() + self.guard.jobs) as usize
                + self.scenario.queues.len()
                + self.consumers.len(),
        );
        let mut count = 0;
        let mut add =
            |message: &Message| count += u64::from(key.is_none_or(|key| *key == *message.routing_key));
        for (_, queue) in self.broker.queues() {
            queue.ready_messages().for_each(|entry| add(&entry.content));
        }
        for consumer in self.consumers() {
            self.unacked(consumer).for_each(|entry| add(&entry.content));
            let jobs = consumer.instances.iter().flat_map(|instance| instance.unanswered());
            jobs.filter(|job| job.auto_acked).for_each(|job| add(&job.delivery.content));
        }
        count
    }

    /// One of the numbers that an `expect` line can claim, if the node exists and has it.
    pub fn count(&self, node: Option<&NodeKey>, metric: Metric) -> Option<u64> {
        let times = || Some(self.queue_times(self.find_queue(node?)?));
        match (node.map(|node| node.kind), metric) {
            (Some(NodeKind::Producer), _) => producer_count(self.producer(node?)?, metric),
            (Some(NodeKind::Consumer), Metric::Unacked) => {
                Some(self.unacked(self.consumer(node?)?).count() as u64)
            }
            (Some(NodeKind::Consumer), _) => consumer_count(self.consumer(node?)?, metric, self.now()),
            (_, Metric::PeakBacklog) => Some(times()?.peak_backlog),
            (_, Metric::OutOfOrder) => Some(times()?.out_of_order),
            (_, Metric::CatchUp) => times()?.catch_up,
            (_, Metric::MeanLatency) => Some(times()?.latency?.mean),
            (_, Metric::P50) => Some(times()?.latency?.p50),
            (_, Metric::P95) => Some(times()?.latency?.p95),
            (_, Metric::P99) => Some(times()?.latency?.p99),
            (_, Metric::MaxLatency) => Some(times()?.latency?.max),
            (_, Metric::Consumers) => Some(self.queue_of(node)?.consumers.len() as u64),
            _ => broker_count(self.counters_of(node)?, metric),
        }
    }

    fn waiting_keys(&self, node: Option<&NodeKey>, most: usize) -> Option<Vec<String>> {
        Some(
            self.queue_of(node)?
                .ready_messages()
                .take(most)
                .map(|entry| entry.content.routing_key.to_string())
                .collect(),
        )
    }

    fn refusals(&self, node: Option<&NodeKey>) -> Vec<String> {
        let Some(node) = node else {
            return self.refused.iter().map(|refused| refused.refusal.to_string()).collect();
        };
        let refusal =
            self.consumer(node).and_then(Consumer::refusal).or_else(|| self.producer(node)?.refusal.as_ref());
        refusal.map(|refusal| refusal.to_string()).into_iter().collect()
    }
}

fn has_fields(table: &Table, part: &Table) -> bool {
    part.iter().all(|(name, wanted)| table.get(name).is_some_and(|value| includes(value, wanted)))
}

/// A table may have more fields than are asked for, and a list more items after them.
fn includes(value: &Value, part: &Value) -> bool {
    match (value, part) {
        (Value::Table(table), Value::Table(part)) => has_fields(table, part),
        (Value::List(items), Value::List(part)) => {
            items.len() >= part.len() && items.iter().zip(part).all(|(item, part)| includes(item, part))
        }
        _ => value == part,
    }
}

fn listed(texts: &[String]) -> String {
    Literal::List(texts.iter().take(KEYS_SHOWN).map(|text| Literal::text(text)).collect()).to_string()
}

fn broker_count(counters: &Counters, metric: Metric) -> Option<u64> {
    Some(match metric {
        Metric::Published => counters.published,
        Metric::Enqueued => counters.enqueued,
        Metric::Ready => counters.ready,
        Metric::Unacked => counters.unacked,
        Metric::Delivered => counters.delivered,
        Metric::Acked => counters.acked,
        Metric::Requeued => counters.requeued,
        Metric::DeadLettered => counters.dead_lettered,
        Metric::Returned => counters.returned,
        Metric::Dropped => counters.dropped(),
        _ => return None,
    })
}

fn producer_count(producer: &Producer, metric: Metric) -> Option<u64> {
    Some(match metric {
        Metric::Published => producer.published,
        Metric::Confirmed => producer.confirmed,
        Metric::Nacked => producer.nacked,
        Metric::Returned => producer.returned,
        Metric::Refused => producer.refused,
        Metric::MissedNacks => producer.missed_nacks,
        Metric::Resent => producer.resent,
        Metric::Replies => producer.requests.replies,
        Metric::Timeouts => producer.requests.timeouts,
        Metric::Unanswered => producer.requests.unanswered,
        Metric::LateReplies => producer.requests.late_replies,
        Metric::StrayReplies => producer.requests.stray_replies,
        _ => return None,
    })
}

fn consumer_count(consumer: &Consumer, metric: Metric, now: Micros) -> Option<u64> {
    Some(match metric {
        Metric::Delivered => consumer.received_by(now),
        Metric::Acked => consumer.done,
        Metric::Failed => consumer.failed,
        Metric::Lost => consumer.lost,
        Metric::Replies => consumer.replies,
        Metric::Returned => consumer.returned,
        _ => return None,
    })
}
