//! After any edit, undo or redo, the broker has the topology of a fresh run, and waiting messages are kept.

use std::collections::BTreeSet;

use proptest::prelude::*;
use warren::broker::{Destination, Place};
use warren::scenario::{Document, NodeKey, NodeKind};
use warren::simulation::Simulation;
use warren::time::{MILLISECOND, Micros, SECOND};

use crate::scenarios::any_text;
use crate::support::{node, play, seeded};

/// An edit gives one line another of its forms. No message fails, so none decides what the topology is.
const TEMPLATE: &str = r#"(vhost / default-queue-type=quorum|vhost / default-queue-type=stream|||)
(user app|user app configure=^a read=^a|user app read="")
(exchange x|exchange x|exchange z|exchange amq.topic) (direct|topic|fanout|headers|x-consistent-hash) (auto-delete|) (user=app||)
(exchange y fanout|exchange y topic auto-delete|exchange y direct alternate=x internal|)
(queue a|queue a|queue a|queue d|queue amq.a) (quorum|stream|classic||) (ttl=1h|dlx-key=k|max-priority=2|||) (user=app||)
(queue b|queue b|// b) (auto-delete|exclusive|exclusive server-named|transient|expires=1s|quorum|)
(queue c|queue c expires=1s|queue c auto-delete|)
(bind x -> a 1|bind z -> a 1|bind amq.topic -> d 1|bind x -> a k user=app|)
(bind x -> b 2|bind y -> b 2|bind x -> b k headers={match=bad}|)
(bind x -> exchange y 3|bind y -> c 3|bind amq.fanout -> c|)
(policy m . max-length=1000|policy m ^c expires=1s|policy m . upstream=far|policy m "[" ttl=1s|)
(upstream far <- other||)
(shovel s queue c -> queue made|shovel s exchange x -> queue a|||)
producer p -> "" key=[a, b, c, d] rate=10/s
(consumer u <- b|consumer u <- b, c|consumer u <- a|// u) prefetch=(1|2) work=1h (start=2s||) (user=app|||)
(consumer v <- b|consumer v <- c||) 
(at 1s unbind x -> a 1|at 1s bind y -> a 4|at 2s delete queue c|at 1s delete exchange y|at 1s policy n ^a ttl=1h|at 1s restart|||)"#;

/// All that the broker has, under the scenario's names, but for the queues in `except` and their bindings.
fn topology(run: &Simulation, except: &[NodeKey]) -> BTreeSet<String> {
    let broker = run.broker();
    let name = |place: Place| {
        run.node_at(place).filter(|key| !except.contains(key) && !key.name.starts_with("amq.gen"))
    };
    let exchanges = broker.exchanges().filter_map(|(id, it)| {
        let key = name(Place::Exchange(id)).filter(|key| !key.is_built_in())?;
        Some(format!("{key:?} {:?}", (it.kind, it.auto_delete, it.internal, &it.arguments, &it.policy)))
    });
    let queues = broker.queues().filter_map(|(id, it)| {
        let flags = (it.durable, it.auto_delete, it.owner.is_some(), it.name.starts_with("amq.gen"));
        Some(format!("{:?} {:?}", name(Place::Queue(id))?, (it.kind, flags, &it.arguments, &it.settings)))
    });
    let bindings = broker.bindings().filter_map(|(_, it)| {
        let ends = (name(Place::Exchange(it.source))?, name(it.destination.into())?);
        Some(format!("{ends:?} {} {:?}", it.routing_key, it.arguments))
    });
    let policies = broker.vhosts().flat_map(|(id, _)| broker.policies(id)).map(|it| format!("{it:?}"));
    let shovels = broker.shovels().map(|it| format!("shovel {}", it.name));
    exchanges.chain(queues).chain(bindings).chain(policies).chain(shovels).collect()
}

fn fresh(text: &str, until: Micros) -> Simulation {
    let mut run = Simulation::new(Document::parse(text).scenario());
    run.advance_to(until);
    run
}

fn edit(run: &mut Simulation, text: &str) {
    run.update(Document::parse(text).scenario());
}

fn check_edit(run: &mut Simulation, text: &str) -> Result<(), TestCaseError> {
    let held = |run: &Simulation, key: &NodeKey| {
        let queue = run.broker().queue(run.find_queue(key)?);
        // A shovel moves messages on, and a stream's deliveries are copies.
        let is_still = run.broker().shovels().next().is_none() && queue.kind.name() != "stream";
        is_still.then_some(queue.counters.ready + queue.counters.unacked)
    };
    let before: Vec<_> =
        run.scenario().queues.iter().map(|it| (it.key.clone(), held(run, &it.key))).collect();
    edit(run, text);
    let referee = fresh(text, run.now());

    // What time took from the fresh run may be younger here, and with it the auto-delete exchanges that feed it.
    let scenario = run.scenario().clone();
    let was_lost = |key: &NodeKey| referee.find(key).is_none() && referee.latest_queue(key).is_some();
    // The consumers of an auto-delete queue declare it again, and an edit makes them do so at once.
    let stays_deleted =
        text.contains("delete queue c") && !text.contains("queue c auto-delete") && run.now() >= 2 * SECOND;
    let is_deleted = |key: &NodeKey| key.name == "c" && stays_deleted;
    let queues = scenario.queues.iter().map(|queue| queue.key.clone());
    let mut exempt: Vec<_> =
        queues.filter(|key| was_lost(key) && !is_deleted(key) && run.find(key).is_some()).collect();
    // An edit makes a consumer try again at once. If it is turned away, its temporary queues go now and not later.
    let refused = run.consumers().filter(|it| it.refusal().is_some());
    let abandoned: Vec<_> = refused.flat_map(|it| &it.spec.queues).collect();
    let temporary = scenario.queues.iter().filter(|it| it.auto_delete || it.exclusive).map(|it| &it.key);
    exempt.extend(temporary.filter(|key| abandoned.contains(&&key.name) && run.find(key).is_none()).cloned());
    if !exempt.is_empty() {
        exempt.extend(scenario.exchanges.iter().filter(|it| it.auto_delete).map(|it| it.key.clone()));
    }
    let (ours, theirs) = (topology(run, &exempt), topology(&referee, &exempt));
    let differences: Vec<_> = ours.symmetric_difference(&theirs).map(|it| (ours.contains(it), it)).collect();
    prop_assert!(differences.is_empty(), "at {}:\n{text}\n{differences:#?}", run.now());
    let refused = |run: &Simulation| run.refused().iter().map(|it| it.line).collect::<Vec<_>>();
    prop_assert_eq!(refused(run), refused(&Simulation::new(scenario)));
    for (key, count) in before {
        if let (Some(before), Some(after)) = (count, held(run, &key)) {
            prop_assert_eq!(before, after, "{:?} in\n{}", key, text);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_edits_undos_and_redos_give_the_topology_of_a_fresh_run(
        first in any_text(TEMPLATE.to_owned()),
        steps in prop::collection::vec((any_text(TEMPLATE.to_owned()), 0..24usize, 0..1_500u64), 1..10),
    ) {
        let mut run = fresh(&first, 0);
        let (mut texts, mut place) = (vec![first], 0);
        for (other, choice, wait) in steps {
            run.advance_to(run.now() + wait * MILLISECOND);
            let previous = Document::parse(&texts[place]);
            match other.split('\n').nth(choice) {
                Some(line) => {
                    let mut lines: Vec<_> = texts[place].split('\n').collect();
                    lines[choice] = line;
                    let text = lines.join("\n");
                    texts.truncate(place + 1);
                    texts.push(text);
                    place += 1;
                }
                None if choice % 3 == 0 => place = (place + 1).min(texts.len() - 1),
                None => place = place.saturating_sub(1),
            }
            if Document::parse(&texts[place]).scenario() != previous.scenario() {
                check_edit(&mut run, &texts[place])?;
            }
        }
    }
}

/// Plays the first text for three seconds, and then each of the others.
fn through(texts: &[&str]) -> Simulation {
    let mut run = play(texts[0], 3 * SECOND);
    for text in &texts[1..] {
        edit(&mut run, text);
        run.advance_to(run.now() + 3 * SECOND);
    }
    run
}

#[test]
fn an_auto_delete_exchange_outlives_an_edit_of_its_only_queue() {
    let text = "exchange ex fanout auto-delete\nqueue q\nbind ex -> q\nproducer p -> ex";
    let retyped = through(&[text, &text.replace("queue q", "queue q quorum"), text]).stats();
    assert_eq!((retyped.queues["q"].ready, retyped.dropped), (10, 0));
    let deleted = through(&[text, &text.replace("queue q\nbind ex -> q\n", ""), text]).stats();
    assert_eq!((deleted.queues["q"].ready, deleted.drops["unroutable"]), (3, 3));
}

#[test]
fn an_expired_queue_comes_back_with_its_consumer_or_a_new_declaration_and_not_otherwise() {
    let (used, idle) = ("queue q expires=1s\nconsumer c <- q", "queue q expires=1s");
    let exists = |run: &Simulation| run.find(&node(NodeKind::Queue, "q")).is_some();
    assert_eq!(through(&[used, idle, used]).stats().queues["q"].consumers, 1);
    for (text, expected) in [("queue q expires=1s\nqueue other", false), ("queue q expires=2s", true)] {
        let mut run = play(idle, 3 * SECOND);
        edit(&mut run, text);
        assert_eq!(exists(&run), expected);
    }
}

#[test]
fn a_rename_to_a_built_in_exchange_and_back_leaves_no_binding_on_it() {
    let text = "exchange ex topic\nqueue q\nbind ex -> q k";
    let run = through(&[text, &text.replace(" ex ", " amq.topic "), text]);
    assert_eq!(topology(&run, &[]), topology(&play(text, 0), &[]));
}

#[test]
fn queues_are_classic_again_once_the_default_type_is_removed() {
    let text = "queue q\nat 0s publish \"\" key=q count=4";
    let run = through(&[&format!("{text}\nvhost / default-queue-type=quorum"), text]);
    let (_, queue) = run.broker().queues().next().unwrap();
    assert_eq!((queue.kind.name(), queue.counters.ready), ("classic", 4));
}

#[test]
fn a_refused_queue_is_gone_and_its_messages_come_back_when_it_is_mended() {
    let text = "queue q ttl=1h\nat 0s publish \"\" key=q count=4\nconsumer c <- q prefetch=1 ack=never";
    let refused = text.replace("q ttl", "q stream ttl");
    assert_eq!(through(&[text, &refused]).stats().queues.len(), 0);
    let mended = through(&[text, &refused, text]).stats();
    assert_eq!((mended.queues["q"].ready, mended.queues["q"].unacked), (3, 1));
    assert_eq!(through(&[text, &refused, ""]).stats().drops["queue_deleted"], 4);
}

#[test]
fn a_queue_that_becomes_a_stream_can_be_read_from_its_first_message() {
    let text = "queue q\nat 0s publish \"\" key=q count=4\nconsumer c <- q prefetch=2 ack=never";
    let stream = text.replace("queue q", "queue q stream").replace("ack=never", "offset=first");
    assert_eq!(through(&[text, &stream]).stats().consumers["c"].acked, 4);
}

#[test]
fn a_temporary_queue_keeps_its_messages_when_its_consumer_is_edited() {
    for flag in ["auto-delete", "exclusive", "exclusive server-named"] {
        let text = format!("queue q {flag}\nbind amq.fanout -> q\nat 0s publish amq.fanout count=4");
        let with = |consumer: &str| format!("{text}\nconsumer {consumer} ack=never");
        let stats =
            through(&[&with("c <- q prefetch=1"), &with("c <- q prefetch=2"), &text, &with("d <- q")])
                .stats();
        assert_eq!((stats.unacked, stats.dropped), (4, 0), "{flag}");
    }
}

#[test]
fn lines_whose_time_has_passed_count_as_they_now_stand() {
    let text = "queue q\nbind amq.fanout -> q\nproducer p -> amq.fanout";
    for line in ["at 500ms unbind amq.fanout -> q", "at 500ms pause producer p"] {
        let with_line = format!("{text}\n{line}");
        assert_eq!(through(&[&with_line, &format!("{with_line}\nqueue other")]).stats().ready, 1);
        assert!(through(&[&with_line, text]).stats().ready >= 4);
        assert_eq!(through(&[text, &with_line]).stats().ready, 4);
    }
}

#[test]
fn an_unbind_by_hand_lasts_through_edits_until_its_line_is_removed() {
    let text = |queue: &str| format!("queue {queue}\nbind amq.fanout -> {queue}");
    let mut run = play(&text("q"), SECOND);
    run.schedule(0, warren::scenario::Action::Unbind(run.scenario().bindings[0].clone()));
    run.advance_to(2 * SECOND);
    for (text, bindings) in [(text("r"), 0), ("queue r".to_owned(), 0), (text("r"), 1)] {
        edit(&mut run, &text);
        assert_eq!(run.broker().bindings().count(), bindings);
    }
}

#[test]
fn a_queue_that_is_declared_again_goes_on_from_its_old_counts() {
    let text =
        "queue q transient auto-delete\nconsumer c <- q\nproducer p -> \"\" key=q start=500ms\nat 2s restart";
    let run = play(text, 5 * SECOND);
    let Some(Destination::Queue(id)) = run.find(&node(NodeKind::Queue, "q")) else { panic!("it is back") };
    let totals = run.queue_totals(id);
    assert_eq!((totals.id.index(), id.index(), totals.acked), (0, 1, run.stats().acked));
    assert!(totals.acked > run.broker().queue(id).counters.acked);
}
