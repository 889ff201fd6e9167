//! Finishes a journey with where each live copy is now, and what holds it there.

use super::builder::JourneyBuilder;
use super::state::{CopyState, LiveCopy};
use super::step::{End, Journey, Step, StepKind, count_end};
use super::tree::StepId;
use super::{describe, words};
use crate::broker::{Entry, MessageId, Place, QueueType};
use crate::explain::{pending, shown};
use crate::scenario::AckMode;
use crate::simulation::Simulation;
use crate::text::Phrase;
use crate::time::{Micros, clock};

/// Messages that one journey looks at to find its copies' places in line.
const MOST_SEARCHED: usize = 50_000;

impl JourneyBuilder {
    pub fn journey(&self, message: MessageId, simulation: &Simulation) -> Option<Journey> {
        let ((content, parent), latest) = (self.published.clone()?, self.current.content.clone()?);
        let mut tree = self.tree.clone();
        let mut ends = self.ends_now(simulation, |parent, step| {
            tree.add(Some(parent), None, step);
        });
        ends.retain(|end| end.kind != StepKind::DeadLettered);
        let (children, is_over, left_out) =
            (self.children.clone(), self.is_over(message, simulation), tree.left_out);
        let mut journey = Journey {
            message,
            content,
            latest,
            parent,
            children,
            request: self.request,
            replies: self.replies.clone(),
            steps: tree.into_steps(),
            left_out,
            ends,
            is_over,
        };
        self.join_followers(&mut journey, simulation);
        Some(journey)
    }

    /// The ends so far and the living copies, each of which also goes to `each` with its latest step.
    pub fn ends_now(&self, simulation: &Simulation, mut each: impl FnMut(StepId, Step)) -> Vec<End> {
        let mut budget = MOST_SEARCHED;
        let copies =
            self.copies.iter().map(|live| (live.step, current_step(simulation, live, self.now, &mut budget)));
        let delays = self.delays.iter().map(|delay| {
            let phrase =
                words::delayed(shown::exchange(simulation.broker(), delay.exchange), clock(delay.until));
            (delay.step, Step::new(delay.since, StepKind::Waiting, Place::Exchange(delay.exchange), phrase))
        });
        let on_network = self.on_network.map(|(client, step)| {
            let phrase = words::reply_on_network(describe::who(simulation, client));
            (step, self.step(StepKind::Waiting, Place::Client(client), phrase))
        });
        let mut ends = self.ends.clone();
        for (parent, step) in copies.chain(delays).chain(on_network) {
            count_end(&mut ends, &step, None);
            each(parent, step);
        }
        ends
    }
}

fn current_step(simulation: &Simulation, live: &LiveCopy, now: Micros, budget: &mut usize) -> Step {
    if let Some(phrase) = pending_dead_letter(simulation, live, budget) {
        return Step::new(live.since, StepKind::Waiting, Place::Queue(live.queue), phrase);
    }
    let name = shown::queue(simulation.broker(), live.queue);
    let (kind, phrase) = match live.state {
        CopyState::RetryDelayed(until) if until > now => {
            (StepKind::Waiting, words::awaits_retry(name, clock(until)))
        }
        CopyState::Ready | CopyState::TimedOut | CopyState::RetryDelayed(_) => {
            (StepKind::Waiting, queue_position(simulation, live, now, budget))
        }
        CopyState::PendingDeadLetter => (StepKind::Waiting, words::still_retained(name)),
        CopyState::Unacked(client) => {
            let who = describe::who(simulation, client);
            let Some((consumer, instance)) = simulation.consumer_instance(client) else {
                return Step::new(
                    live.since,
                    StepKind::Unacked,
                    Place::Queue(live.queue),
                    words::held(who, name),
                );
            };
            let found = instance.unanswered().take(*budget).position(|job| job.delivery.copy == live.copy);
            let is_whole_search = instance.unanswered_count() <= *budget;
            *budget -= found.unwrap_or(instance.unanswered_count()).min(*budget);
            let place = found.and_then(|found| found.checked_sub(instance.answers().len()));
            let phrase = match place {
                None if found.is_some() => words::answer_on_network(who, name),
                Some(place) if instance.jobs()[place].received_at > simulation.now() => {
                    words::delivery_on_network(who, name)
                }
                None if is_whole_search && consumer.spec.ack != AckMode::Never => {
                    words::never_answered(who, name)
                }
                Some(_) if instance.paused => words::held_by_paused(who, name),
                Some(0) => words::being_worked_on(who, name),
                Some(ahead) => words::prefetched(who, name, ahead),
                None => words::held(who, name),
            };
            (StepKind::Unacked, phrase)
        }
    };
    Step::new(live.since, kind, Place::Queue(live.queue), phrase)
}

/// A dead letter that waits behind others has had no event yet, so only its queue knows that it has died.
fn pending_dead_letter(simulation: &Simulation, live: &LiveCopy, budget: &mut usize) -> Option<Phrase> {
    let (broker, name) = (simulation.broker(), shown::queue(simulation.broker(), live.queue));
    let queue = broker.queue(live.queue);
    let mut letters = queue.pending_entries().take(*budget).inspect(|_| *budget -= 1).enumerate();
    let (ahead, (entry, reason, was_tried)) = letters.find(|(_, (entry, ..))| entry.copy == live.copy)?;
    if was_tried {
        return Some(words::cannot_hand_over(name, pending::obstacle(broker, entry, reason)));
    }
    let (oldest, its_reason, _) = queue.pending_entries().next()?;
    let death = describe::death(simulation, live.queue, reason, Some(live));
    Some(words::behind_dead_letters(death, name, ahead, pending::obstacle(broker, oldest, its_reason)))
}

fn queue_position(simulation: &Simulation, live: &LiveCopy, now: Micros, budget: &mut usize) -> Phrase {
    let (queue, name) =
        (simulation.broker().queue(live.queue), shown::queue(simulation.broker(), live.queue));
    if queue.kind == QueueType::Stream {
        return words::kept_in_stream(name);
    }
    let mut line = queue.ready_messages().take(*budget).inspect(|_| *budget -= 1).enumerate();
    let Some((ahead, entry)) = line.find(|(_, entry)| entry.copy == live.copy) else {
        return words::waits(name);
    };
    let lane =
        |entry: &Entry| simulation.broker().version().rules().quorum_priorities.lane(entry.content.priority);
    let is_outranked = queue.kind == QueueType::Quorum
        && queue.ready_messages().next().is_some_and(|head| lane(head) > lane(entry));
    let place = match ahead {
        0 => words::first_in_line(),
        _ if is_outranked => words::outranked(ahead),
        _ => words::behind(ahead),
    };
    match entry.expires_at() {
        Some(at) if at <= now && ahead > 0 => words::waits_expired(name, place, clock(at)),
        Some(at) => words::waits_until(name, place, clock(at)),
        None if queue.consumers.is_empty() => words::waits_unconsumed(name, place),
        None => words::waits_in_line(name, place),
    }
}
