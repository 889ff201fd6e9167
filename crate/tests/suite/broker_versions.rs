//! What the version changes in a scenario, in an import and in a running simulation.

use warren::broker::{Counters, DropReason, Version};
use warren::definitions::{Input, import};
use warren::export::Format;
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::{MINUTE, Micros, SECOND};

fn play(text: &str, time: Micros) -> Simulation {
    let mut run = Simulation::checked(&Document::parse(text)).unwrap();
    run.advance_to(time);
    run
}

fn counters(run: &Simulation) -> &Counters {
    &run.broker().queue(run.broker().queue_id("/", "q").unwrap()).counters
}

#[test]
fn a_nack_loops_for_ever_only_on_4_3() {
    for (version, method, dropped) in
        [("4.2", "nack", 1), ("3.13", "nack", 1), ("4.3", "reject", 1), ("4.3", "nack", 0)]
    {
        let text = format!(
            "rabbitmq {version}\nqueue q quorum delivery-limit=2\nat 0s publish \"\" key=q\n\
             consumer c <- q work=100ms fail=100% on-fail=requeue fail-by={method}"
        );
        assert_eq!(
            counters(&play(&text, 5 * SECOND)).dropped_for(DropReason::DeliveryLimit),
            dropped,
            "{text}"
        );
    }
}

#[test]
fn a_delayed_retry_backs_off() {
    let text = "rabbitmq 4.3\nqueue q quorum delayed-retry=all delayed-retry-min=1s delayed-retry-max=1min\n\
                at 0s publish \"\" key=q\nconsumer c <- q fail=100% on-fail=requeue";
    let run = play(text, 7 * SECOND);
    assert_eq!((counters(&run).delivered, counters(&run).delayed), (4, 1));
}

#[test]
fn a_held_message_comes_back_after_half_an_hour() {
    for (version, kind, requeued) in
        [("4.2", "classic", 1), ("3.13", "quorum", 1), ("4.3", "quorum", 1), ("4.3", "classic", 0)]
    {
        let text = format!(
            "rabbitmq {version}\nqueue q {kind}\nat 0s publish \"\" key=q\nconsumer c <- q ack=never"
        );
        let requeues = [29, 32].map(|minutes| counters(&play(&text, minutes * MINUTE)).requeued);
        assert_eq!(requeues, [0, requeued], "{text}");
    }
}

#[test]
fn a_running_scenario_changes_version_and_keeps_its_messages() {
    let text = "queue q quorum\nqueue t transient\nat 0s publish \"\" key=t\n\
                at 0s publish \"\" key=q priority=[1, 5, 9] count=3";
    let mut run = play(text, SECOND);
    for (version, order, transient) in
        [("4.3", [9, 5, 1], None), ("3.13", [1, 5, 9], Some(1)), ("4.2", [5, 9, 1], Some(1))]
    {
        run.update(Document::parse(format!("rabbitmq {version}\n{text}")).scenario().clone());
        let queue = |name| run.broker().queue_id("/", name).map(|id| run.broker().queue(id));
        let priorities: Vec<_> =
            queue("q").unwrap().ready_messages().filter_map(|entry| entry.content.priority).collect();
        assert_eq!(
            (priorities, queue("t").map(|queue| queue.counters.ready)),
            (order.to_vec(), transient),
            "{version}"
        );
    }
}

#[test]
fn a_random_exchange_shares_its_messages_out() {
    let run = play(
        "exchange x x-random\nqueue q\nqueue r\nbind x -> q\nbind x -> r\nat 0s publish x count=1000",
        SECOND,
    );
    assert_eq!(run.broker().counters().ready, 1000);
    assert!((440..560).contains(&counters(&run).ready));
}

#[test]
fn an_import_takes_its_version_and_keeps_mirroring_policies() {
    use Version::{V3_13, V4_2, V4_3};
    for (release, version) in
        [("3.8.9", V3_13), ("4.0.5", V4_2), ("4.3.1", V4_3), ("5.0.0", V4_3), ("", V4_3)]
    {
        let file = serde_json::json!({
            "rabbitmq_version": release,
            "queues": [{"name": "q", "vhost": "/", "durable": true}],
            "policies": [
                {"name": "ha", "vhost": "/", "pattern": "q", "priority": 9, "definition": {"ha-mode": "all"}},
                {"name": "cap", "vhost": "/", "pattern": "q", "priority": 1, "definition": {"max-length": 1}},
            ],
        });
        let text = import(&file.to_string()).unwrap().scenario;
        let run = play(&text, 0);
        let policy = &run.broker().queue(run.broker().queue_id("/", "q").unwrap()).policy;
        assert_eq!((run.broker().version(), policy.name.as_deref()), (version, Some("ha")), "{text}");
    }
}

#[test]
fn a_version_can_be_forced_and_survives_an_export() {
    for text in ["queue q", "rabbitmq 4.2\r\nqueue q\r\n", r#"{"rabbitmq_version": "4.1.0", "queues": []}"#] {
        for version in Version::ALL {
            let document =
                Document::parse(Input::read_as(text.to_owned(), Some(version)).unwrap().into_scenario());
            assert_eq!(document.checked().unwrap().version, version, "{text}");
            let again = import(&Format::Definitions.export(&document).text).unwrap().scenario;
            assert_eq!(Document::parse(again).scenario().version, version, "{text}");
        }
    }
}
