//! Follows each key that can be in a queue through dead-lettering, as far as it goes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Survey, is_lost};
use crate::broker::topic::{self, Part};
use crate::broker::{Destination, ExchangeType, QueueId};
use crate::value::Table;

/// Of a queue's bindings, so many are tried.
const KEYS_PER_QUEUE: usize = 8;
const DEEPEST: usize = 64;
/// Stands for a wildcard, and for a key that nothing tells.
const ANY_WORD: &str = "…";

/// A message with some key, in some queue.
pub struct Arrival {
    pub queue: QueueId,
    /// The key that it is dead-lettered with.
    pub key: Rc<str>,
    /// Whether its dead letter certainly reaches no queue.
    pub is_lost: bool,
    /// The most queues with a TTL that it can pass from here on, this one included.
    pub waits: usize,
    is_open: bool,
}

impl Arrival {
    /// False for a key made up from a pattern.
    pub fn is_exact(&self) -> bool {
        !self.key.contains(ANY_WORD)
    }
}

#[derive(Default)]
pub struct Trails {
    pub arrivals: Vec<Arrival>,
    /// Each once, from its oldest queue on.
    pub cycles: Vec<Vec<QueueId>>,
    /// By queue index: whether dead letters can reach it.
    gets_dead_letters: Vec<bool>,
    known: FxHashMap<(QueueId, Rc<str>), usize>,
    path: Vec<usize>,
}

impl Trails {
    pub fn of(survey: &Survey) -> Self {
        let mut trails = Self { gets_dead_letters: vec![false; survey.specs.len()], ..Self::default() };
        let mut tried = vec![0; survey.specs.len()];
        for sending in &survey.sendings {
            for queue in &sending.route.queues {
                tried[queue.index()] = KEYS_PER_QUEUE;
                trails.follow(survey, *queue, sending.key);
            }
        }
        for (_, binding) in survey.broker().bindings() {
            if let Destination::Queue(queue) = binding.destination
                && tried[queue.index()] < KEYS_PER_QUEUE
            {
                tried[queue.index()] += 1;
                trails.follow(
                    survey,
                    queue,
                    &sample_key(survey.matcher(binding.source), &binding.routing_key),
                );
            }
        }
        for queue in survey.queues().filter(|queue| tried[queue.id.index()] == 0) {
            // Only its name leads to it.
            trails.follow(survey, queue.id, queue.name);
        }
        trails
    }

    pub fn gets_dead_letters(&self, queue: QueueId) -> bool {
        self.gets_dead_letters[queue.index()]
    }

    /// Returns the arrival's `waits`.
    fn follow(&mut self, survey: &Survey, queue: QueueId, key: &str) -> usize {
        let broker = survey.broker();
        let (settings, vhost) =
            (&broker.queue(queue).settings, &broker.vhost(broker.queue(queue).vhost).name);
        let Some(exchange) = settings.dead_letter_exchange.as_ref().filter(|_| self.path.len() < DEEPEST)
        else {
            return 0;
        };
        let key = settings.dead_letter_routing_key.clone().unwrap_or_else(|| key.into());
        if let Some(&place) = self.known.get(&(queue, key.clone())) {
            if self.arrivals[place].is_open {
                self.close_cycle(place);
            }
            return self.arrivals[place].waits;
        }
        let Some(route) = survey.route(vhost, exchange, &key, &Table::new()) else { return 0 };
        let needs_headers = route.dead_ends.iter().any(|id| survey.matcher(*id) == ExchangeType::Headers);
        let place = self.arrivals.len();
        self.arrivals.push(Arrival {
            queue,
            key: key.clone(),
            is_lost: is_lost(&route) && !needs_headers,
            waits: 0,
            is_open: true,
        });
        self.known.insert((queue, key.clone()), place);
        self.path.push(place);
        let mut waits = 0;
        for next in route.queues {
            self.gets_dead_letters[next.index()] = true;
            waits = waits.max(self.follow(survey, next, &key));
        }
        self.path.pop();
        let arrival = &mut self.arrivals[place];
        (arrival.is_open, arrival.waits) = (false, waits + usize::from(settings.message_ttl.is_some()));
        arrival.waits
    }

    fn close_cycle(&mut self, start: usize) {
        let mut cycle: Vec<_> = self
            .path
            .iter()
            .skip_while(|place| **place != start)
            .map(|place| self.arrivals[*place].queue)
            .collect();
        let oldest = (0..cycle.len()).min_by_key(|index| cycle[*index]).unwrap_or(0);
        cycle.rotate_left(oldest);
        if self.cycles.len() < 1_000 && !self.cycles.contains(&cycle) {
            self.cycles.push(cycle);
        }
    }
}

fn sample_key(matcher: ExchangeType, binding_key: &str) -> String {
    match matcher {
        ExchangeType::Direct => binding_key.to_owned(),
        ExchangeType::Topic => {
            let words = topic::parts(binding_key)
                .map(|part| if let Part::Word(word) = part { word } else { ANY_WORD });
            words.collect::<Vec<_>>().join(".")
        }
        _ => ANY_WORD.to_owned(),
    }
}
