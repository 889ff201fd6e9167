//! A trail as it stands now: where each living copy is, and what holds it there.

use super::copies::{State, Stay};
use super::trail::Trail;
use super::tree::StepId;
use super::{End, Journey, Step, StepKind, fate, words};
use crate::broker::{DropReason, MessageId, Place, QueueType};
use crate::explain::shown;
use crate::scenario::AckMode;
use crate::simulation::{Actor, Simulation};
use crate::text::Phrase;
use crate::time::{Micros, clock};

/// Messages that one journey looks at to find its copies' places in line.
const MOST_LOOKS: usize = 50_000;

impl Step {
    pub(super) fn new(at: Micros, kind: StepKind, place: Place, phrase: Phrase) -> Self {
        Self { at, kind, phrase, place, leg: None, content: None, after: None, depth: 0 }
    }
}

/// Counts `step` among `ends`, which are in order of place and kind.
pub fn count(ends: &mut Vec<End>, step: &Step, drop: Option<DropReason>) {
    let order = |end: &End| {
        let place = match end.place {
            Place::Client(id) => (0, id.index()),
            Place::Exchange(id) => (1, id.index()),
            Place::Queue(id) => (2, id.index()),
        };
        (place, end.kind, end.drop)
    };
    let end =
        End { kind: step.kind, place: step.place, copies: 1, at: step.at, phrase: step.phrase.clone(), drop };
    match ends.binary_search_by_key(&order(&end), order) {
        Ok(index) => ends[index] = End { copies: ends[index].copies + 1, ..end },
        Err(index) => ends.insert(index, end),
    }
}

impl Trail {
    pub fn journey(&self, message: MessageId, simulation: &Simulation) -> Option<Journey> {
        let ((content, parent), latest) = (self.published.clone()?, self.walk.content.clone()?);
        let mut tree = self.tree.clone();
        let mut ends = self.ends_now(simulation, |parent, step| {
            tree.add(Some(parent), None, step);
        });
        ends.retain(|end| end.kind != StepKind::DeadLettered);
        let (children, is_over, left_out) = (self.children.clone(), self.is_over(), tree.left_out);
        Some(Journey {
            message,
            content,
            latest,
            parent,
            children,
            steps: tree.into_steps(),
            left_out,
            ends,
            is_over,
        })
    }

    /// The ends so far and the living copies, each of which also goes to `each` with its latest step.
    pub fn ends_now(&self, simulation: &Simulation, mut each: impl FnMut(StepId, Step)) -> Vec<End> {
        let mut looks = MOST_LOOKS;
        let stays =
            self.stays.iter().map(|stay| (stay.step, whereabouts(simulation, stay, self.now, &mut looks)));
        let delays = self.delays.iter().map(|delay| {
            let phrase =
                words::delayed(shown::exchange(simulation.broker(), delay.exchange), clock(delay.until));
            (delay.step, Step::new(delay.since, StepKind::Waiting, Place::Exchange(delay.exchange), phrase))
        });
        let mut ends = self.ends.clone();
        for (parent, step) in stays.chain(delays) {
            count(&mut ends, &step, None);
            each(parent, step);
        }
        ends
    }
}

fn whereabouts(simulation: &Simulation, stay: &Stay, now: Micros, looks: &mut usize) -> Step {
    let name = shown::queue(simulation.broker(), stay.queue);
    let (kind, phrase) = match stay.state {
        State::Ready => (StepKind::Waiting, in_line(simulation, stay, now, looks)),
        State::Retained => (StepKind::Waiting, words::still_retained(name)),
        State::With(client) => {
            let who = fate::who(simulation, client);
            let Some(Actor::Consumer(consumer)) = simulation.actor(client) else {
                return Step::new(
                    stay.since,
                    StepKind::Unacked,
                    Place::Queue(stay.queue),
                    words::held(who, name),
                );
            };
            let place = consumer.jobs().iter().take(*looks).position(|job| job.delivery.copy == stay.copy);
            let is_whole_search = consumer.jobs().len() <= *looks;
            *looks -= place.unwrap_or(consumer.jobs().len()).min(*looks);
            let phrase = match place {
                None if is_whole_search && consumer.spec.ack != AckMode::Never => {
                    words::never_answered(who, name)
                }
                Some(_) if consumer.paused => words::held_by_paused(who, name),
                Some(0) => words::being_worked_on(who, name),
                Some(ahead) => words::prefetched(who, name, ahead),
                None => words::held(who, name),
            };
            (StepKind::Unacked, phrase)
        }
    };
    Step::new(stay.since, kind, Place::Queue(stay.queue), phrase)
}

fn in_line(simulation: &Simulation, stay: &Stay, now: Micros, looks: &mut usize) -> Phrase {
    let (queue, name) =
        (simulation.broker().queue(stay.queue), shown::queue(simulation.broker(), stay.queue));
    if queue.kind == QueueType::Stream {
        return words::kept_in_stream(name);
    }
    let mut line = queue.ready_messages().take(*looks).inspect(|_| *looks -= 1).enumerate();
    let Some((ahead, entry)) = line.find(|(_, entry)| entry.copy == stay.copy) else {
        return words::waits(name);
    };
    let place = if ahead == 0 { words::first_in_line() } else { words::behind(ahead) };
    match entry.expires_at() {
        Some(at) if at <= now && ahead > 0 => words::waits_expired(name, place, clock(at)),
        Some(at) => words::waits_until(name, place, clock(at)),
        None if queue.consumers.is_empty() => words::waits_unconsumed(name, place),
        None => words::waits_in_line(name, place),
    }
}
