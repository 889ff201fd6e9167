//! What holds for any scenario, at every instant.

use std::collections::BTreeMap;

use proptest::prelude::*;
use warren::broker::{CopyId, Event, EventKind};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::{MILLISECOND, Micros, SECOND};

use crate::scenarios::any_scenario;
use crate::support::seeded;

const END: Micros = 6 * SECOND;

fn traced(text: &str) -> Simulation {
    let mut simulation = Simulation::new(Document::parse(text).scenario());
    simulation.set_tracing(true);
    simulation
}

fn trace(text: &str, stops: &[Micros]) -> Vec<Event> {
    let mut simulation = traced(text);
    for stop in stops {
        while !simulation.advance_within(*stop, 1 + stop % 7) {}
    }
    simulation.advance_to(END);
    simulation.drain_events().collect()
}

/// Where each copy is, worked out from the events alone.
#[derive(Default)]
struct Books {
    is_unacked: BTreeMap<CopyId, bool>,
    acked: u64,
    returned: u64,
    dead_lettered: u64,
    dropped: u64,
}

impl Books {
    fn enter(&mut self, event: Event) {
        match event.kind {
            EventKind::Enqueued { copy, .. } => assert_eq!(self.is_unacked.insert(copy, false), None),
            EventKind::Delivered { copy, .. } => assert_eq!(self.is_unacked.insert(copy, true), Some(false)),
            EventKind::Requeued { copy, .. } => assert_eq!(self.is_unacked.insert(copy, false), Some(true)),
            EventKind::Acked { copy, .. } => {
                assert_eq!(self.is_unacked.remove(&copy), Some(true));
                self.acked += 1;
            }
            EventKind::DeadLettered { copy, .. } => {
                self.is_unacked.remove(&copy);
                self.dead_lettered += 1;
            }
            EventKind::Dropped { copy, .. } => {
                copy.map(|copy| self.is_unacked.remove(&copy));
                self.dropped += 1;
            }
            EventKind::Returned { .. } => self.returned += 1,
            _ => {}
        }
    }

    fn audit(&mut self, simulation: &mut Simulation) {
        simulation.drain_events().for_each(|event| self.enter(event));
        let (stats, broker) = (simulation.stats(), simulation.broker());
        let unacked = self.is_unacked.values().filter(|unacked| **unacked).count() as u64;
        let ready = self.is_unacked.len() as u64 - unacked;
        let booked = [ready, unacked, self.acked, self.returned, self.dead_lettered, self.dropped];
        assert_eq!(
            booked,
            [stats.ready, stats.unacked, stats.acked, stats.returned, stats.dead_lettered, stats.dropped]
        );
        assert_eq!(stats.copies, booked.iter().sum::<u64>());
        assert_eq!(stats.dropped, stats.drops.values().sum::<u64>());
        assert_eq!(
            ready,
            broker.queues().map(|(_, queue)| queue.ready_messages().count() as u64).sum::<u64>()
        );
        assert_eq!(unacked, stats.consumers.values().map(|consumer| consumer.unacked).sum::<u64>());
        for consumer in simulation.consumers().filter(|consumer| consumer.spec.prefetch > 0) {
            let allowed = usize::from(consumer.spec.prefetch) * consumer.spec.queues.len();
            assert!(consumer.instances.iter().all(|one| broker.unacked(one.client).count() <= allowed));
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_copy_is_accounted_for_after_every_step_and_edit(first in any_scenario(), second in any_scenario()) {
        let (mut simulation, mut books) = (traced(&first), Books::default());
        prop_assert_eq!(simulation.diagnostics(&Document::parse(&first)), []);
        for (text, end) in [(&first, END / 2), (&second, END)] {
            simulation.update(Document::parse(text).checked().unwrap());
            while !simulation.advance_within(end, 1) {
                books.audit(&mut simulation);
            }
            books.audit(&mut simulation);
        }
    }

    #[test]
    fn one_long_advance_equals_many_short_ones(text in any_scenario(), gaps in prop::collection::vec(0..300 * MILLISECOND, 20)) {
        let stops: Vec<_> = (1..=gaps.len()).map(|count| gaps[..count].iter().sum()).collect();
        prop_assert_eq!(trace(&text, &stops), trace(&text, &[]));
    }

    #[test]
    fn the_order_of_lines_does_not_matter(text in any_scenario()) {
        let (timeline, mut rest): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with("at "));
        rest.reverse();
        prop_assert_eq!(trace(&[timeline, rest].concat().join("\n"), &[]), trace(&text, &[]));
    }

    #[test]
    fn neither_tracing_nor_an_edit_of_comments_changes_a_run(text in any_scenario(), time in 0..END) {
        let (mut watched, mut unwatched) = (traced(&text), Simulation::new(Document::parse(&text).scenario()));
        watched.advance_to(time);
        watched.update(Document::parse(format!("// a note\n{text}")).scenario());
        watched.advance_to(END);
        unwatched.advance_to(END);
        prop_assert_eq!(watched.stats(), unwatched.stats());
    }
}
