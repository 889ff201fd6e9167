//! Edits to a scenario while it runs.

use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::support::play;

const BACKLOG: &str = "exchange x topic\nqueue q\nqueue dead\nbind x -> q a.#\nproducer p -> x key=a.b";

/// `BACKLOG` with ten messages waiting, then edited.
fn edited(changes: &[(&str, &str)]) -> Simulation {
    let mut simulation = play(BACKLOG, 9 * SECOND);
    simulation.update(Document::parse(changed(changes)).scenario());
    simulation
}

fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(BACKLOG.to_owned(), |text, (from, to)| text.replace(from, to))
}

fn a_second_later(mut simulation: Simulation) -> warren::simulation::Stats {
    simulation.advance_to(simulation.now() + SECOND);
    simulation.stats()
}

#[test]
fn a_new_limit_applies_to_what_already_waits() {
    let stats = edited(&[("queue q", "queue q max-length=4 dlx=\"\" dlx-key=dead")]).stats();
    assert_eq!((stats.queues["q"].ready, stats.queues["dead"].ready), (4, 6));
}

#[test]
fn renamed_nodes_keep_their_messages_bindings_and_counts() {
    let stats = a_second_later(edited(&[(" q", " jobs"), (" x", " events"), (" p ", " shop ")]));
    assert_eq!((stats.queues["jobs"].ready, stats.producers["shop"].published, stats.dropped), (11, 11, 0));
}

#[test]
fn a_changed_binding_or_type_routes_the_next_message() {
    for change in [("a.#", "b.#"), ("topic", "direct")] {
        let stats = a_second_later(edited(&[change]));
        assert_eq!((stats.queues["q"].ready, stats.drops["unroutable"]), (10, 1));
    }
}

#[test]
fn a_removed_queue_drops_its_messages_with_that_reason() {
    assert_eq!(edited(&[("queue q\n", ""), ("bind x -> q a.#", "")]).stats().drops["queue_deleted"], 10);
}

#[test]
fn a_refused_change_is_reported_until_it_is_mended_and_loses_nothing() {
    let mut simulation = edited(&[("queue q", "queue q dlx-key=dead")]);
    for (queue, refused) in [("queue q dlx-key=dead // again", 2), ("queue q dlx-key=dead dlx=\"\"", 0)] {
        simulation.update(Document::parse(changed(&[("queue q", queue)])).scenario());
        assert_eq!((simulation.refused().len(), simulation.stats().ready), (refused, 10));
    }
}

#[test]
fn a_new_prefetch_makes_a_consumer_give_back_its_hoard() {
    let mut simulation = edited(&[("key=a.b", "key=a.b\nconsumer c <- q work=1h")]);
    assert_eq!(simulation.stats().unacked, 10);
    simulation.update(
        Document::parse(changed(&[("key=a.b", "key=a.b\nconsumer c <- q work=1h prefetch=2")])).scenario(),
    );
    assert_eq!((simulation.stats().unacked, simulation.stats().ready), (2, 8));
}

#[test]
fn a_binding_written_before_its_queue_takes_effect_with_it() {
    let mut simulation = edited(&[("a.#", "a.#\nbind x -> later #")]);
    simulation.update(Document::parse(changed(&[("a.#", "a.#\nbind x -> later #\nqueue later")])).scenario());
    assert_eq!(a_second_later(simulation).queues["later"].ready, 1);
}

#[test]
fn a_new_rate_starts_now_and_a_higher_count_wakes_a_finished_producer() {
    assert_eq!(a_second_later(edited(&[("a.b", "a.b rate=100/s")])).published, 111);
    let mut simulation = edited(&[("a.b", "a.b count=3")]);
    simulation.advance_to(20 * SECOND);
    simulation.update(Document::parse(changed(&[("a.b", "a.b count=11")])).scenario());
    assert_eq!(a_second_later(simulation).published, 11);
}

#[test]
fn a_policy_applies_when_written_and_lifts_when_removed() {
    let mut simulation = edited(&[("queue dead", "queue dead\npolicy cap ^q$ max-length=2")]);
    assert_eq!(simulation.stats().ready, 2);
    simulation.update(Document::parse(BACKLOG).scenario());
    assert_eq!(a_second_later(simulation).ready, 3);
}

#[test]
fn a_refused_binding_takes_effect_once_the_user_may_make_it() {
    let text = |rights: &str| {
        format!("user app {rights}\nqueue q\nbind amq.fanout -> q user=app\nproducer p -> amq.fanout")
    };
    let mut simulation = play(&text("read=\"\""), 0);
    simulation.update(Document::parse(text("")).scenario());
    assert_eq!(simulation.refused(), []);
    assert_eq!(a_second_later(simulation).ready, 1);
}

#[test]
fn a_new_default_queue_type_changes_the_queues_that_name_none() {
    let simulation = edited(&[("queue dead", "queue dead classic\nvhost / default-queue-type=quorum")]);
    let kinds: Vec<_> =
        simulation.broker().queues().map(|(_, queue)| (&*queue.name, queue.kind.name())).collect();
    assert_eq!(kinds, [("dead", "classic"), ("q", "quorum")]);
}

#[test]
fn a_queue_takes_its_messages_to_another_vhost() {
    for queue in ["queue q", "queue q quorum", "queue q exclusive"] {
        let text = |vhost: &str| {
            format!(
                "{queue} vhost={vhost}\nproducer p -> \"\" key=q vhost={vhost}\n\
                 consumer c <- q prefetch=2 ack=never vhost={vhost}"
            )
        };
        let mut simulation = play(&text("old"), 9 * SECOND);
        simulation.update(Document::parse(text("new")).scenario());
        let stats = a_second_later(simulation);
        assert_eq!((stats.dropped, stats.unacked, stats.ready + 2), (0, 2, stats.published), "{queue}");
    }
}
