//! Rewinding, replaying and following one message.

use std::rc::Rc;

use proptest::prelude::*;
use warren::broker::{Event, EventKind, MessageId};
use warren::scenario::{Document, FieldName, Kind, Literal, Scenario, Statement};
use warren::simulation::{History, Point, Simulation};
use warren::time::{HOUR, MILLISECOND, MINUTE, Micros, SECOND};

use crate::scenarios::any_scenario;
use crate::support::{seeded, start};

const END: Micros = 6 * SECOND;
const STEADY: &str = "queue a\nproducer p -> \"\" key=a rate=1/s";
/// Enough work for several checkpoints, whatever it is added to.
const BUSY: &str =
    "\nqueue busy\nproducer busy -> \"\" key=busy rate=1000/s\nconsumer busy <- busy work=1ms fail=10%";

fn scenario(text: &str) -> Rc<Scenario> {
    Document::parse(text).scenario().into()
}

fn purge(queue: &str) -> Statement {
    Statement::new(Kind::Purge).with(FieldName::Queue, Literal::text(queue))
}

fn ready(history: &History) -> u64 {
    history.simulation().broker().counters().ready
}

/// Plays to the end with edits and actions that fall in mid-instant, and a plain traced simulation beside it.
fn meddled(first: &str, second: &str, stops: &[(Micros, u64)]) -> (History, Vec<Event>, Simulation) {
    let scenarios = [scenario(&format!("{first}{BUSY}")), scenario(&format!("{second}{BUSY}"))];
    let mut plain = Simulation::new(scenarios[0].clone());
    let mut history = History::new(plain.clone());
    plain.set_tracing(true);
    let mut time = 0;
    for (turn, &(gap, steps)) in stops.iter().enumerate() {
        time += gap;
        history.advance_to(time - 1);
        history.advance_within(time, steps);
        plain.advance_to(time - 1);
        plain.advance_within(time, steps);
        if steps % 2 == 0 {
            history.update(scenarios[(turn + 1) % 2].clone());
            plain.update(scenarios[(turn + 1) % 2].clone());
        } else {
            plain.schedule(history.act(0, purge("a")).unwrap(), purge("a").to_action().unwrap());
        }
    }
    history.advance_to(END);
    plain.advance_to(END);
    (history, plain.drain_events().collect(), plain)
}

fn any_stops() -> impl Strategy<Value = Vec<(Micros, u64)>> {
    prop::collection::vec(((1..3u64).prop_map(|halves| halves * SECOND / 2), 0..6u64), 0..5)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn rewinding_and_replaying_gives_the_same_run(
        first in any_scenario(), second in any_scenario(), stops in any_stops(), jumps in prop::collection::vec(0..END, 4),
    ) {
        let (mut history, events, plain) = meddled(&first, &second, &stops);
        let samples = history.samples().to_vec();
        prop_assert!(history.footprint().0 > 2);
        for time in jumps {
            history.seek(time);
            let mut ahead = history.present().clone();
            ahead.set_tracing(true);
            ahead.advance_within(END, u64::MAX);
            prop_assert!(ahead.drain_events().eq(events.iter().filter(|event| event.at > time).cloned()));
        }
        history.rewind();
        history.advance_to(END);
        prop_assert_eq!(history.simulation().stats(), plain.stats());
        prop_assert_eq!(history.samples(), samples);
    }

    #[test]
    fn a_follower_reads_the_events_of_the_run_in_any_number_of_goes(
        first in any_scenario(), second in any_scenario(), stops in any_stops(), message in 0..5_000u64,
    ) {
        let (history, events, _) = meddled(&first, &second, &stops);
        let (mut reader, mut read) = (history.read_events_of(MessageId(message)), Vec::new());
        while !reader.run(history.present().point(), |_, events| {
            read.extend_from_slice(events);
            read.len() % 7 > 0
        }) {}
        prop_assert!(events.ends_with(&read));
        prop_assert!(events[..events.len() - read.len()].iter().all(|event| event.message < MessageId(message)));
    }

    #[test]
    fn what_was_done_by_hand_replays_the_same_as_at_lines(text in any_scenario(), stops in any_stops()) {
        let mut history = History::new(Simulation::new(scenario(&text)));
        let actions = ["purge a", "crash consumer u", "pause consumer u", "resume consumer u", "publish x key=a", "unbind x -> a a"];
        for (gap, choice) in stops {
            let line = Document::parse(format!("at 0s {}", actions[choice as usize]));
            history.advance_within(history.now() + gap - choice, 4 * choice);
            history.act(0, line.statement(1).unwrap().clone()).unwrap();
        }
        let kept = history.manual_actions().fold(text, |text, action| format!("{text}\n{}", action.statement));
        let mut linked = Simulation::new(scenario(&kept));
        linked.set_tracing(true);
        linked.advance_to(END);
        let mut lived = Vec::new();
        history.read_events_from(|_| true).run(Point::after(END), |_, events| {
            lived.extend_from_slice(events);
            true
        });
        prop_assert!(linked.drain_events().eq(lived));
    }
}

#[test]
fn the_past_has_the_scenario_of_its_time_and_the_future_comes_again() {
    let mut history = History::new(start(STEADY));
    history.advance_to(5 * SECOND);
    history.update(scenario(&STEADY.replace("queue a", "queue a max-length=2")));
    history.advance_to(10 * SECOND);
    history.seek(4 * SECOND);
    assert_eq!((ready(&history), history.end()), (5, 10 * SECOND));
    assert!(history.simulation().scenario().queues[0].arguments.is_empty());
    history.seek(8 * SECOND);
    assert_eq!(ready(&history), 2);
}

#[test]
fn acting_in_the_past_cuts_the_future_off_but_keeps_the_latest_scenario() {
    let mut history = History::new(start(STEADY));
    history.act(SECOND / 2, purge("a")).unwrap();
    history.advance_to(5 * SECOND);
    history.update(scenario(&format!("{STEADY}\nqueue b")));
    history.act(7 * SECOND, purge("a")).unwrap();
    history.advance_to(10 * SECOND);
    history.seek(2 * SECOND);
    history.act(2_500 * MILLISECOND, purge("a")).unwrap();
    assert_eq!(history.end(), 2 * SECOND);
    assert!(history.samples().iter().all(|sample| sample.at <= 2 * SECOND));
    history.advance_to(10 * SECOND);
    assert_eq!((ready(&history), history.simulation().stats().queues.len()), (8, 2));
}

#[test]
fn rewinding_keeps_the_edits_made_before_the_start() {
    let mut history = History::new(start("queue a"));
    history.update(scenario(STEADY));
    history.advance_to(SECOND);
    history.rewind();
    assert_eq!((ready(&history), history.simulation().producers().count()), (0, 1));
}

#[test]
fn steps_go_from_event_to_event_in_both_directions() {
    let mut history = History::new(start(&format!("{STEADY} count=2")));
    history.advance_to(3 * SECOND);
    history.act(4 * SECOND, purge("a")).unwrap();
    history.advance_to(HOUR);
    let back = std::iter::from_fn(|| history.previous_event_time().inspect(|&time| history.seek(time)));
    assert_eq!(back.collect::<Vec<_>>(), [4 * SECOND, SECOND, 0]);
    let forth = std::iter::from_fn(|| history.next_event_time().inspect(|&time| history.seek(time)));
    assert_eq!(forth.collect::<Vec<_>>(), [SECOND, 4 * SECOND]);
}

#[test]
fn the_nth_drop_is_found_and_a_follower_knows_when_it_is_outdated() {
    let text = "producer p -> amq.direct rate=1000/s";
    let mut history = History::new(start(text));
    history.advance_to(MINUTE);
    let present = history.present().point();
    let is_drop = |event: &Event| matches!(event.kind, EventKind::Dropped { .. });
    let nth = |count| history.find_event(present, |run| run.broker().counters().dropped() >= count, is_drop);
    assert_eq!(nth(30_001).map(|event| (event.at, event.message)), Some((30 * SECOND, MessageId(30_000))));
    assert_eq!(nth(70_000), None);

    let reader = history.read_events_of(MessageId(50_000));
    assert!(reader.can_reach(&history, present) && !reader.can_reach(&history, Point::after(SECOND)));
    history.update(scenario(text));
    assert!(!reader.can_reach(&history, present));
}

#[test]
fn memory_levels_off_over_an_hour() {
    let mut history = History::new(start("queue a max-length=500\nproducer p -> \"\" key=a rate=100/s"));
    for minute in 1..=60 {
        history.advance_to(minute * MINUTE);
        let (checkpoints, copies) = history.footprint();
        assert!(checkpoints <= 48 && copies <= 48 * 520 && history.samples().len() <= 400);
    }
    assert!(history.footprint().0 >= 32 && history.samples().len() >= 200);
}

#[test]
fn checkpoints_of_a_growing_queue_hold_less_than_twice_what_it_does() {
    let mut history = History::new(start("queue a\nproducer p -> \"\" key=a rate=100/s"));
    history.advance_to(20 * MINUTE);
    assert!((ready(&history) / 2..2 * ready(&history)).contains(&history.footprint().1));
}

#[test]
fn stepping_passes_over_what_moves_no_message() {
    let text =
        "queue q ttl=1s\nconsumer c <- q start=500ms\nat 0s publish \"\" key=q\nat 7s publish \"\" key=q";
    let mut history = History::new(start(text));
    let times = std::iter::from_fn(|| history.next_event_time().inspect(|&time| history.advance_to(time)));
    assert_eq!(times.collect::<Vec<_>>(), [0, 500 * MILLISECOND, 7 * SECOND]);
}

#[test]
fn an_action_is_replaced_by_one_made_after_stepping_back_over_it() {
    let text =
        "queue a dlx=\"\" dlx-key=parked\nqueue parked\nproducer p -> \"\" key=a\nconsumer c <- a ack=never";
    let line = |text: &str| Document::parse(format!("at 0s {text}")).statement(1).unwrap().clone();
    for first in ["ack consumer c tag=1", "purge a", "restart"] {
        let mut history = crate::support::history(text, 4 * SECOND);
        let at = history.act(0, line(first)).unwrap();
        history.advance_to(at);
        history.seek(history.previous_event_time().unwrap());
        history.act(0, line("reject consumer c tag=1")).unwrap();
        for _ in 0..2 {
            history.advance_to(5 * SECOND);
            let stats = history.simulation().stats();
            assert_eq!((history.manual_actions().count(), stats.dead_lettered, stats.unacked), (1, 1, 5));
            history.rewind();
        }
    }
}

#[test]
fn a_node_is_followed_through_the_renames_that_lie_ahead() {
    let queue = |name| crate::support::node(warren::scenario::NodeKind::Queue, name);
    let mut history = crate::support::history("queue a", SECOND);
    history.update(scenario("queue b"));
    history.update(scenario("queue c"));
    history.seek(SECOND / 2);
    assert_eq!((history.latest_name(&queue("a")), history.shown_name(&queue("c"))), (queue("c"), queue("a")));
}
