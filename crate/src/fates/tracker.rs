//! Follows a run step by step, and folds its events into fates.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{End, Ending, Fate};
use crate::broker::{ClientId, CopyId, DropReason, Event, EventKind, MessageId, Place, Queue, QueueId};
use crate::scenario::AckMode;
use crate::simulation::{Actor, ConsumerInstance, Simulation};
use crate::time::Micros;

/// Watching this many consumers for one step is as much work as the step.
const CONSUMERS_PER_STEP: u64 = 16;

#[derive(Default)]
pub struct Tracker {
    fates: Vec<Fate>,
    /// Indexes into `fates`. A retry is a new message to the broker, and shares its parent's.
    by_message: FxHashMap<MessageId, usize>,
    /// Each producer's publishes so far, and the fate of its latest message.
    sent: FxHashMap<ClientId, (u64, usize)>,
    /// The copies that have not ended.
    open: BTreeMap<CopyId, OpenCopy>,
    /// The messages that are replies, sorted for a binary search.
    replies: Vec<MessageId>,
    ends: u64,
}

struct OpenCopy {
    fate: usize,
    is_reply: bool,
    queue: QueueId,
    since: Micros,
    /// The consumer that holds the copy.
    holder: Option<ClientId>,
    is_pending: bool,
}

/// A consumer's state before a step. The broker's events do not say whether work succeeded, so the consumer's
/// counters are compared instead.
struct Worker {
    client: ClientId,
    done: u64,
    /// The automatically acknowledged copy that it works on, and when that work will end.
    job: Option<(CopyId, Micros)>,
    /// The copies whose outcomes are on the network, and whether each succeeded.
    answers: Vec<(CopyId, bool)>,
}

impl Worker {
    fn of(instance: &ConsumerInstance) -> Self {
        let job = instance.jobs().front().filter(|job| job.auto_acked).map(|job| job.delivery.copy);
        Self {
            client: instance.client,
            done: instance.done,
            job: job.zip(instance.work_span().map(|(_, end)| end)),
            answers: instance.answers().map(|answer| (answer.job.delivery.copy, !answer.failed)).collect(),
        }
    }
}

impl Tracker {
    /// Plays up to `time`, and returns false if `steps` were not enough to reach it.
    pub fn follow(&mut self, run: &mut Simulation, time: Micros, steps: u64) -> bool {
        let (first, mut watching) = (run.steps(), 0);
        while run.steps() - first + watching / CONSUMERS_PER_STEP < steps {
            let instances = run.consumers().flat_map(|consumer| consumer.instances.iter());
            let workers: Vec<_> = instances.map(Worker::of).collect();
            watching += workers.iter().map(|worker| 1 + worker.answers.len() as u64).sum::<u64>();
            let is_reached = run.advance_within(time, 1);
            let events: Vec<_> = run.drain_events().collect();
            workers.iter().for_each(|worker| self.note_successes(run, worker, &events));
            events.iter().for_each(|event| self.note(run, &workers, event));
            if is_reached {
                return true;
            }
        }
        false
    }

    fn note_successes(&mut self, run: &Simulation, worker: &Worker, events: &[Event]) {
        let Some((_, now)) = run.consumer_instance(worker.client).filter(|(_, now)| now.done > worker.done)
        else {
            return;
        };
        let arrived = &worker.answers[..worker.answers.len().saturating_sub(now.answers().len())];
        let succeeded =
            arrived.iter().filter(|(_, succeeded)| *succeeded).take((now.done - worker.done) as usize);
        let at = events.first().map_or(run.now(), |event| event.at);
        succeeded.for_each(|(copy, _)| self.note_success(run, worker, *copy, at));
        let acked = events.iter().find_map(|event| match event.kind {
            EventKind::Acked { copy, client, .. } if client == worker.client => Some((copy, event.at)),
            _ => None,
        });
        if let Some((copy, at)) = worker.job.or(acked).filter(|_| arrived.is_empty()) {
            self.note_success(run, worker, copy, at);
        }
    }

    fn note_success(&mut self, run: &Simulation, worker: &Worker, copy: CopyId, at: Micros) {
        let Some(OpenCopy { fate, is_reply, queue, .. }) = self.open.remove(&copy) else { return };
        if let Some(queue) = run.node_at(Place::Queue(queue)) {
            self.end(run, (fate, is_reply), at, Place::Client(worker.client), Ending::Done { queue });
        }
    }

    fn note(&mut self, run: &Simulation, workers: &[Worker], Event { at, message, kind }: &Event) {
        if let EventKind::Published { client, content, parent, .. } = kind {
            let inherited = parent.and_then(|parent| self.by_message.get(&parent).copied());
            let fate = inherited.unwrap_or_else(|| self.begin(run, *client, &content.routing_key, *at));
            self.by_message.insert(*message, fate);
            if inherited.is_some() && matches!(run.actor(*client), Some(Actor::Producer(_))) {
                self.fates[fate].ends.retain(|end| !end.how.is_told_to_publisher());
            }
            // A consumer with automatic acks has passed its job on.
            if let Some(worker) = workers.iter().find(|worker| worker.client == *client) {
                let copies =
                    worker.answers.iter().map(|(copy, _)| *copy).chain(worker.job.map(|(copy, _)| copy));
                let mut open =
                    copies.filter(|copy| self.open.get(copy).is_some_and(|open| open.fate == fate));
                if let Some(copy) = open.next().filter(|_| acks_automatically(run, *client)) {
                    self.open.remove(&copy);
                }
            }
        }
        let Some(&fate) = self.by_message.get(message) else { return };
        self.fates[fate].last_moved = *at;
        let is_reply = self.replies.binary_search(message).is_ok();
        let open = |queue, holder| OpenCopy { fate, is_reply, queue, since: *at, holder, is_pending: false };
        match *kind {
            EventKind::Enqueued { copy, queue, .. } => {
                self.open.insert(copy, open(queue, None));
                self.visit(run, fate, Place::Queue(queue));
            }
            EventKind::Delivered { copy, queue, client, .. } => {
                self.open.insert(copy, open(queue, Some(client)));
                self.visit(run, fate, Place::Client(client));
            }
            EventKind::Requeued { copy, queue, .. } => drop(self.open.insert(copy, open(queue, None))),
            EventKind::DeadLetterPending { copy, queue, .. } => {
                self.open.insert(copy, OpenCopy { is_pending: true, ..open(queue, None) });
            }
            // The broker no longer has the message, but the consumer has yet to process it.
            EventKind::Acked { client, .. } if acks_automatically(run, client) => {}
            EventKind::Acked { copy, .. } | EventKind::DeadLettered { copy, .. } => {
                self.open.remove(&copy);
            }
            EventKind::Dropped { copy, place, reason } => {
                copy.and_then(|copy| self.open.remove(&copy));
                self.end(run, (fate, is_reply), *at, place, Ending::Dropped(reason));
            }
            EventKind::Replied { reply, .. } => self.replies.push(reply),
            EventKind::Returned { exchange, .. } => {
                self.end(run, (fate, is_reply), *at, Place::Exchange(exchange), Ending::Returned)
            }
            _ => {}
        }
    }

    /// A producer with several exchanges publishes one message to each in turn.
    fn begin(&mut self, run: &Simulation, client: ClientId, key: &Rc<str>, at: Micros) -> usize {
        let mut origin = None;
        if let Some(Actor::Producer(producer)) = run.actor(client) {
            let exchanges = producer.spec.exchanges.len().max(1) as u64;
            let (publishes, latest) = self.sent.entry(producer.client()).or_default();
            let earlier = std::mem::replace(publishes, *publishes + 1);
            if earlier % exchanges > 0 {
                return *latest;
            }
            *latest = self.fates.len();
            origin = Some((producer.spec.key.clone(), earlier / exchanges));
        }
        let (visits, ends) = Default::default();
        self.fates.push(Fate { origin, key: key.clone(), sent_at: at, visits, ends, last_moved: at });
        self.fates.len() - 1
    }

    fn visit(&mut self, run: &Simulation, fate: usize, place: Place) {
        if let Some(node) = run.node_at(place) {
            *self.fates[fate].visits.entry(node).or_default() += 1;
        }
    }

    /// An `at` line that publishes to a missing exchange has no node, and so leaves its message with no end.
    fn end(
        &mut self,
        run: &Simulation,
        (fate, is_reply): (usize, bool),
        at: Micros,
        place: Place,
        how: Ending,
    ) {
        self.ends += 1;
        self.fates[fate].ends.extend(run.node_at(place).map(|node| End {
            at,
            node,
            how,
            is_reply,
            sequence: self.ends,
        }));
    }

    /// A copy that was sent after `late` is part of traffic that would have gone on.
    pub fn finish(mut self, run: &Simulation, late: Micros) -> Vec<Fate> {
        let mut open = std::mem::take(&mut self.open);
        let in_line: Vec<_> = run.held().filter_map(|entry| open.remove(&entry.copy)).collect();
        for OpenCopy { fate, is_reply, queue, since, holder, is_pending } in
            in_line.into_iter().chain(open.into_values())
        {
            let (place, how) = match holder.filter(|client| run.actor(*client).is_some()) {
                Some(client) if acks_automatically(run, client) => (Place::Client(client), Ending::Lost),
                Some(client) => (Place::Client(client), Ending::Unacked),
                None if self.fates[fate].sent_at > late && is_short_of_its_limit(run, queue) => {
                    (Place::Queue(queue), Ending::WillOverflow)
                }
                None => (
                    Place::Queue(queue),
                    if is_pending { Ending::PendingDeadLetter } else { Ending::Waiting },
                ),
            };
            self.end(run, (fate, is_reply), since, place, how);
        }
        self.fates
    }
}

fn acks_automatically(run: &Simulation, client: ClientId) -> bool {
    matches!(run.actor(client), Some(Actor::Consumer(consumer)) if consumer.spec.ack == AckMode::Auto)
}

/// Whether the queue has a length limit that it has not reached yet, and nowhere to send what overflows.
fn is_short_of_its_limit(run: &Simulation, id: QueueId) -> bool {
    let Queue { settings, counters, .. } = run.broker().queue(id);
    let is_limited = settings.max_length.or(settings.max_bytes).is_some();
    is_limited && settings.dead_letter_exchange.is_none() && counters.dropped() == 0
}

impl Ending {
    /// Whether a producer hears of it, so that it is no end for one that sends the message again.
    fn is_told_to_publisher(&self) -> bool {
        use DropReason::{MissingExchange, QueueFull, RefusedPublish};
        matches!(self, Self::Returned | Self::Dropped(QueueFull | MissingExchange | RefusedPublish))
    }
}
