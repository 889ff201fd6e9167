//! Explanations agree with what the broker does, and their fixes work.

use proptest::prelude::*;
use warren::broker::{MessageId, Place};
use warren::explain::{Comparison, JourneyTracker, KeyTest, StepKind, topic_matches};
use warren::scenario::{Document, Literal, NodeKind};
use warren::simulation::Simulation;
use warren::time::SECOND;
use warren::value::{Table, Value};

use crate::diff_properties;
use crate::scenarios::any_scenario;
use crate::support::{history, node, seeded, start};

fn any_key() -> impl Strategy<Value = String> {
    let words = ["order", "orders", "Order", "order ", "a", "b", "a-b", "", "*", "#", "a*", "订单"];
    prop::collection::vec(prop::sample::select(words.to_vec()), 0..4).prop_map(|words| words.join("."))
}

fn any_table() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec![
        "{}",
        "{n=1}",
        "{n=\"1\"}",
        "{N=1}",
        "{n=null, m=a}",
        "{m=A}",
        "{x-n=1}",
        "{CC=[a, q]}",
    ])
}

/// Exchanges x, y and z with any bindings and alternates, the queues q and r, and one message.
fn any_topology() -> impl Strategy<Value = String> {
    let pick = |choices: &[&'static str]| prop::sample::select(choices.to_vec());
    let exchange = || {
        (
            pick(&["direct", "topic", "topic", "headers", "fanout"]),
            pick(&["", "", "alternate=y", "alternate=z", "alternate=\"\""]),
        )
    };
    let targets = pick(&["q", "q", "r", "exchange x", "exchange y", "exchange z"]);
    let binding =
        (pick(&["x", "x", "y", "z"]), targets, any_key(), any_table(), pick(&["all", "any", "all-with-x"]));
    let message = (pick(&["x", "x", "x", "\"\""]), any_key(), any_table());
    ([exchange(), exchange(), exchange()], prop::collection::vec(binding, 0..6), message).prop_map(
        |(exchanges, bindings, message)| {
            let mut text = format!(
                "queue q\nqueue r\nproducer p -> {} key={} headers={} count=1\n",
                message.0,
                Literal::text(&message.1),
                message.2
            );
            for (name, (kind, alternate)) in ["x", "y", "z"].iter().zip(exchanges) {
                text += &format!("exchange {name} {kind} {alternate}\n");
            }
            for (source, target, key, headers, mode) in bindings {
                text += &format!(
                    "bind {source} -> {target} {} headers={headers} match={mode}\n",
                    Literal::Quoted(key)
                );
            }
            text
        },
    )
}

fn arrives(document: &Document) -> bool {
    let mut simulation = Simulation::checked(document).unwrap();
    simulation.advance_to(0);
    simulation.stats().queues["q"].enqueued > 0
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn alignment_matches_as_the_trie_does(pattern in any_key(), key in any_key()) {
        let simulation = start(&format!("exchange x topic\nqueue q\nbind x -> q {}", Literal::Quoted(pattern.clone())));
        let route = simulation.broker().route("/", "x", &key, &Table::new()).unwrap();
        prop_assert_eq!(topic_matches(&pattern, &key), !route.queues.is_empty());
    }

    #[test]
    fn why_not_agrees_with_routing_and_each_fix_works(text in any_topology()) {
        let (document, history, queue) = (Document::parse(&text), history(&text, 0), node(NodeKind::Queue, "q"));
        let explanation = JourneyTracker::new(&history, MessageId(0)).why_not(history.simulation(), &queue);
        prop_assert_eq!(explanation.reached, arrives(&document));
        for fix in explanation.fixes(&document) {
            prop_assert!(arrives(&document.edit(&fix.edit).unwrap().document), "{}", fix.label);
        }

        let producer = &document.scenario().producers[0];
        let (key, headers) = (&producer.messages.routing_key.choices[0], &producer.messages.headers.choices[0]);
        let tested = KeyTest::new(history.simulation().broker(), "/", &producer.exchanges[0], key, headers).unwrap().explain(&queue);
        prop_assert_eq!(tested.reached, explanation.reached);
        let holds = match &tested.comparison {
            Some(Comparison::Words { pairs }) => pairs.iter().all(|pair| pair.verdict.holds()),
            Some(Comparison::Headers { needs_all: true, checks }) => checks.iter().all(|check| check.verdict.holds()),
            Some(Comparison::Headers { checks, .. }) => checks.iter().any(|check| check.verdict.holds()),
            None => tested.reached,
        };
        prop_assert_eq!(holds, tested.reached);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_key_tester_and_why_not_agree_with_a_publish(
        topology in diff_properties::any_topology(),
        mut message in diff_properties::any_publish(),
        extra in prop::sample::select(vec!["", "", "CC", "CC list", "x-delay"]),
    ) {
        let mut topology = topology;
        match extra {
            "CC" => message.headers.insert("CC", "b".into()),
            "CC list" => message.headers.insert("CC", Value::List(vec!["b".into()])),
            "x-delay" => {
                message.headers.insert("x-delay", Value::Integer(100));
                topology = topology.replacen("exchange x ", "exchange x x-delayed-message delayed-type=", 1);
            }
            _ => {}
        }
        let (exchange, key) = (Literal::text(&message.exchange), Literal::text(&message.routing_key));
        // This shovel can pass a message round for ever.
        let topology = topology.replace("queue a -> exchange z", "queue a -> queue e to-vhost=far");
        let history = history(&format!("{topology}\nat 1s publish {exchange} key={key} headers={}", Literal::from(&message.headers)), 2 * SECOND);
        let (unused, tracker) = (start(&topology), JourneyTracker::new(&history, MessageId(0)));
        let test = KeyTest::new(unused.broker(), "/", &message.exchange, &message.routing_key, &message.headers).unwrap();
        for (id, queue) in history.simulation().broker().queues() {
            let node = history.simulation().node_at(Place::Queue(id)).unwrap();
            let said = [test.explain(&node).reached, tracker.why_not(history.simulation(), &node).reached, test.route.queues.contains(&id)];
            prop_assert_eq!(said, [queue.counters.enqueued > 0; 3], "{}", queue.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_ends_of_all_journeys_add_up_to_the_counters(text in any_scenario()) {
        let history = history(&text, 3 * SECOND);
        let (simulation, counters) = (history.simulation(), history.simulation().broker().counters());
        prop_assume!(simulation.stop_reason().is_none() && counters.copies < 2_000);
        let mut ends = Vec::new();
        for message in (0..counters.published).map(MessageId) {
            let tracker = JourneyTracker::new(&history, message);
            let journey = tracker.journey().unwrap();
            let is_whole = journey.steps.iter().all(|step| step.kind != StepKind::Repeated);
            prop_assert!(!is_whole || journey.left_out == 0);
            for (id, _) in simulation.broker().queues().filter(|_| is_whole) {
                let queue = simulation.node_at(Place::Queue(id)).unwrap();
                let was_there = journey.steps.iter().any(|step| simulation.node_at(step.place).as_ref() == Some(&queue));
                prop_assert_eq!(tracker.why_not(simulation, &queue).reached, was_there);
            }
            ends.extend(journey.ends);
        }
        let copies = |kind| ends.iter().filter(|end| end.kind == kind).map(|end| end.copies).sum::<u64>();
        prop_assert_eq!(
            [StepKind::Waiting, StepKind::Unacked, StepKind::Acked, StepKind::Lost, StepKind::Returned, StepKind::Dropped].map(copies),
            [counters.ready, counters.unacked, counters.acked - simulation.lost(), simulation.lost(), counters.returned, counters.dropped()]
        );
    }
}
