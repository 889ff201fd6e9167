//! What holds after every command of any log.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::{Value, json};
use warren::broker::{Broker, ClientId, ConsumerId, Counters, Event, EventKind, QueueType, Version, headers};
use warren::value::Table;

use crate::broker_logs::any_log;
use crate::broker_support::{apply, bind, broker_after, queue, run, wait, with};
use crate::support::seeded;

/// The log's tags count among those that the client holds, so that most are valid.
fn aimed(broker: &mut Broker, command: &Value) -> Value {
    let Some(place) = command["delivery_tag"].as_u64() else { return command.clone() };
    let client = broker.client_named(command["client"].as_str().unwrap());
    let client = broker.channel(client, command["channel"].as_u64().unwrap() as u16);
    let held: Vec<_> = broker.unacked(client).map(|(tag, _)| tag).collect();
    match held.get(place as usize % held.len().max(1)) {
        Some(tag) => with(command.clone(), json!({ "delivery_tag": tag })),
        None if place == 0 => command.clone(),
        None => wait(0),
    }
}

/// The ends of copies, counted from events alone.
fn tally(counted: &mut [u64; 5], events: &[Event]) {
    for event in events {
        match event.kind {
            EventKind::Published { .. } => counted[0] += 1,
            EventKind::Acked { .. } => counted[1] += 1,
            EventKind::Returned { .. } => counted[2] += 1,
            EventKind::DeadLettered { .. } => counted[3] += 1,
            EventKind::Dropped { .. } => counted[4] += 1,
            _ => {}
        }
    }
}

fn check_holdings(broker: &Broker, clients: &BTreeSet<ClientId>) {
    let totals = broker.counters();
    assert_eq!(totals.accounted_for(), totals.copies);
    let unacked: Vec<_> =
        clients.iter().flat_map(|&client| broker.unacked(client)).map(|(_, entry)| entry).collect();
    let mut copies: BTreeSet<_> = unacked.iter().map(|entry| entry.copy).collect();
    let mut retained = 0;
    for (id, queue) in broker.queues() {
        let Counters { ready, unacked: held, copies: made, .. } = queue.counters;
        assert_eq!(queue.counters.accounted_for(), made);
        assert_eq!(queue.ready_messages().count() as u64, ready);
        assert_eq!(
            unacked.iter().filter(|entry| entry.queue == id).count() as u64 + queue.pending_dead_letters(),
            held
        );
        copies.extend(queue.ready_messages().map(|entry| entry.copy));
        retained += queue.pending_dead_letters();
        if queue.kind != QueueType::Stream && !queue.single_active && ready > 0 {
            let idle = |&id| broker.consumer(id).auto_ack && queue.kind == QueueType::Quorum;
            assert!(!queue.consumers.iter().any(idle), "{} holds messages back", queue.name);
        }
    }
    assert_eq!(copies.len() as u64 + retained, totals.ready + totals.unacked);
}

/// The matching rule as the tutorial gives it.
fn topic_matches(pattern: &[&str], key: &[&str]) -> bool {
    match (pattern, key) {
        (["#", rest @ ..], _) => (0..=key.len()).any(|skipped| topic_matches(rest, &key[skipped..])),
        ([part, rest @ ..], [word, later @ ..]) => {
            (*part == "*" || part == word) && topic_matches(rest, later)
        }
        _ => pattern.is_empty() && key.is_empty(),
    }
}

fn words(choices: &'static [&'static str]) -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(choices), 0..5)
        .prop_filter("reads as no word", |words| words != &[""])
}

fn fields() -> impl Strategy<Value = Value> {
    let value = prop::sample::select(vec![json!("u"), json!("v"), json!(1), json!(null)]);
    prop::collection::btree_map(prop::sample::select(&["a", "b", "x-c"][..]), value, 0..4)
        .prop_map(|map| json!(map))
}

fn reached(broker: &Broker, exchange: &str, key: &str, headers: &Table) -> BTreeSet<String> {
    let route = broker.route("/", exchange, key, headers).unwrap();
    assert_eq!(route.hops.len(), route.queues.len(), "each queue has one binding, which is reported once");
    route.queues.iter().map(|&id| broker.queue(id).name.to_string()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_copy_is_lost_or_made_up(log in any_log(), version in prop::sample::select(&Version::ALL)) {
        let (mut broker, mut counted, mut clients) = (Broker::with_version(version), [0; 5], BTreeSet::new());
        broker.set_tracing(true);
        for command in &log {
            let command = aimed(&mut broker, command);
            apply(&mut broker, command);
            let events: Vec<_> = broker.drain_events().collect();
            tally(&mut counted, &events);
            clients.extend(events.iter().filter_map(|event| match event.kind {
                EventKind::Delivered { client, .. } => Some(client),
                _ => None,
            }));
            let totals = broker.counters();
            prop_assert_eq!(counted, [totals.published, totals.acked, totals.returned, totals.dead_lettered, totals.dropped()]);
            check_holdings(&broker, &clients);
            prop_assert!(broker.next_deadline() > broker.now());
        }
    }

    /// Each consumer has a tag of its own here: a classic queue lets a reused tag exceed its prefetch.
    #[test]
    fn prefetch_is_never_exceeded(log in any_log(), version in prop::sample::select(&Version::ALL)) {
        let mut broker = Broker::with_version(version);
        for (index, command) in log.iter().enumerate() {
            let own_tag = if command["op"] == "consume" { json!({ "consumer": index.to_string() }) } else { json!({}) };
            let command = with(aimed(&mut broker, command), own_tag);
            apply(&mut broker, command);
            let mut held = BTreeMap::<ConsumerId, u32>::new();
            for client in ["one", "two"].map(|name| broker.client_named(name)) {
                broker.unacked(client).filter_map(|(_, entry)| entry.consumer).for_each(|id| *held.entry(id).or_default() += 1);
            }
            for (id, count) in held {
                let consumer = broker.consumer(id);
                prop_assert_eq!(consumer.unacked, count);
                prop_assert!(consumer.prefetch == 0 || count <= consumer.prefetch.into());
            }
        }
    }

    #[test]
    fn a_clone_that_waits_in_short_steps_and_traces_ends_the_same(log in any_log(), version in prop::sample::select(&Version::ALL), step in 1..4_u64) {
        let mut broker = Broker::with_version(version);
        for command in &log {
            let command = aimed(&mut broker, command);
            let mut twin = broker.clone();
            twin.set_tracing(true);
            let ms = command["ms"].as_u64().unwrap_or(0);
            let early: Vec<_> = (0..3).filter(|n| (n + 1) * step <= ms).map(|_| apply(&mut twin, wait(step))).collect();
            let rest = if ms > 0 { wait(ms - step * early.len() as u64) } else { command.clone() };
            let in_steps: Vec<_> = early.into_iter().chain([apply(&mut twin, rest)]).flat_map(|outcome| outcome.deliveries).collect();
            prop_assert_eq!(apply(&mut broker, command).deliveries, in_steps);
            prop_assert_eq!(broker.counters(), twin.counters());
        }
    }

    #[test]
    fn the_trie_follows_the_topic_rule(
        patterns in prop::collection::vec((words(&["a", "b", "", "*", "#", "#"]), any::<bool>()), 0..12),
        key in words(&["a", "b", "", "#"]),
    ) {
        let binding = |index: usize| bind("amq.topic", &index.to_string(), &patterns[index].0.join("."));
        let all = 0..patterns.len();
        let mut broker = broker_after(all.clone().flat_map(|index| [queue(&index.to_string(), json!({})), binding(index)]));
        run(&mut broker, all.clone().filter(|&index| !patterns[index].1).map(|index| with(binding(index), json!({ "op": "unbind" }))));
        let expected = all.filter(|&index| patterns[index].1 && topic_matches(&patterns[index].0, &key));
        prop_assert_eq!(reached(&broker, "amq.topic", &key.join("."), &Table::new()), expected.map(|index| index.to_string()).collect());
    }

    #[test]
    fn the_headers_index_misses_no_binding(
        rules in prop::collection::vec((fields(), prop::sample::select(&["all", "any", "all-with-x", "any-with-x"][..])), 0..12),
        sent in fields(),
    ) {
        let table = |value: &Value| serde_json::from_value::<Table>(value.clone()).unwrap();
        let (mut broker, mut expected) = (Broker::new(), BTreeSet::new());
        for (index, (rule, mode)) in rules.into_iter().enumerate() {
            let (name, rule) = (index.to_string(), with(rule, json!({ "x-match": mode })));
            run(&mut broker, [queue(&name, json!({})), with(bind("amq.headers", &name, ""), json!({ "arguments": rule }))]);
            expected.extend(headers::matches(&table(&rule), &table(&sent)).then_some(name));
        }
        prop_assert_eq!(reached(&broker, "amq.headers", "", &table(&sent)), expected);
    }
}
