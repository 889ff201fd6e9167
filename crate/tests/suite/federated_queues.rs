//! Queue federation in a scenario. The broker's own behaviour is in the recorded cases.

use warren::diagram::Diagram;
use warren::scenario::{Document, LinkKind};
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::support::play;

const LINKED: &str = "queue jobs\nqueue jobs vhost=eu\nproducer p -> \"\" key=jobs rate=10/s count=5\n\
                      upstream home <- / vhost=eu\n";
const POLICY: &str = "policy pull ^jobs$ upstream=home vhost=eu\n";
const CONSUMER: &str = "consumer c <- jobs vhost=eu prefetch=1 work=10ms\n";

/// The messages that wait upstream, and those that were acknowledged downstream.
fn progress(run: &Simulation) -> (u64, u64) {
    let counters = |vhost| &run.broker().queue(run.broker().queue_id(vhost, "jobs").unwrap()).counters;
    (counters("/").ready, counters("eu").acked)
}

#[test]
fn messages_cross_only_once_a_policy_and_a_consumer_are_there() {
    for (first, added) in [(POLICY, CONSUMER), (CONSUMER, POLICY)] {
        let mut run = play(&format!("{LINKED}{first}"), 2 * SECOND);
        assert_eq!(progress(&run), (5, 0));
        run.update(Document::parse(format!("{LINKED}{first}{added}")).scenario());
        run.advance_to(4 * SECOND);
        assert_eq!(progress(&run), (0, 5));
    }
}

#[test]
fn a_link_survives_a_restart_and_the_loss_of_its_upstream_queue() {
    for event in ["restart", "delete queue jobs"] {
        let text = format!("{LINKED}{POLICY}{CONSUMER}at 2s {event}\nat 20s publish \"\" key=jobs");
        assert_eq!(progress(&play(&text, 30 * SECOND)), (0, 6), "{event}");
    }
}

#[test]
fn a_link_is_drawn_between_its_queues() {
    let diagram = Diagram::of(&play(&format!("{LINKED}{POLICY}"), 0));
    let links = diagram.edges.iter().filter(|edge| edge.kind == LinkKind::Federation);
    let ends: Vec<_> =
        links.map(|edge| [edge.from, edge.to].map(|end| &*diagram.nodes[end].key.vhost)).collect();
    assert_eq!(ends, [["/", "eu"]]);
}
