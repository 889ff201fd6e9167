//! A producer's message keeps its route, so each change to the topology must make it find the route again.

use warren::scenario::Document;
use warren::time::SECOND;

use crate::support::start;

const TOPOLOGY: &str = "exchange x topic\nexchange middle fanout\nexchange spare fanout
queue a\nqueue b\nqueue c\nbind x -> exchange middle k.*\nbind middle -> a\nbind spare -> c
producer p -> x key=k.1 rate=10/s\nproducer direct -> \"\" key=b rate=10/s";

/// A traced run routes every message afresh.
fn assert_plays_as_traced(before: &str, after: &str) {
    let play = |is_traced| {
        let mut run = start(before);
        run.set_tracing(is_traced);
        run.advance_to(SECOND);
        run.update(Document::parse(after).checked().unwrap());
        run.advance_to(5 * SECOND);
        (run.stats(), run.steps())
    };
    assert_eq!(play(false), play(true), "{after}");
}

#[test]
fn an_action_that_changes_a_route_is_followed() {
    for actions in [
        "at 2s bind middle -> b",
        "at 2s unbind middle -> a",
        "at 2s delete queue a",
        "at 2s delete queue b\nat 3s queue b",
        "at 2s delete exchange middle",
        "at 2s delete exchange x\nat 3s exchange x topic\nat 3s bind x -> c #",
        "at 2s unbind x -> exchange middle k.*\nat 3s policy other ^x$ alternate=spare\nat 4s clear-policy other",
        "at 2s restart",
    ] {
        let text = format!("{TOPOLOGY}\n{actions}");
        assert_plays_as_traced(&text, &text);
    }
}

#[test]
fn an_edit_that_changes_a_route_is_followed() {
    for (from, to) in [
        ("x topic", "x direct"),
        ("x topic", "x direct alternate=spare"),
        ("middle fanout", "middle x-random\nbind middle -> b"),
        ("middle fanout", "middle x-recent-history\nat 3s bind middle -> b"),
        ("queue b", "queue renamed"),
        ("queue b", "queue b quorum"),
        (
            "queue c",
            "queue c\nvhost eu\nexchange x topic vhost=eu\nqueue d vhost=eu\nbind x -> d # vhost=eu
upstream home <- / vhost=eu\npolicy pull ^x$ upstream=home vhost=eu",
        ),
    ] {
        assert_plays_as_traced(TOPOLOGY, &TOPOLOGY.replace(from, to));
    }
}
