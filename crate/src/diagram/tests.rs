use super::*;
use crate::scenario::Document;
use crate::simulation::Simulation;

fn diagram(text: &str) -> Diagram {
    Diagram::of(&Simulation::new(Document::parse(text).scenario().clone()))
}

fn edges(text: &str) -> Vec<String> {
    let diagram = diagram(text);
    let name = |node: usize| {
        format!("{}{}", diagram.nodes[node].name, if diagram.nodes[node].is_missing { "?" } else { "" })
    };
    let line = |edge: &Edge| {
        format!(
            "{} {:?} {} {}",
            name(edge.from),
            edge.kind,
            name(edge.to),
            edge.code.as_deref().unwrap_or("-")
        )
    };
    diagram.edges.iter().map(line).collect()
}

#[test]
fn a_dead_letter_through_the_default_exchange_goes_straight_to_its_queue() {
    let text = "queue work dlx=\"\" dlx-key=wait\nqueue wait ttl=1s dlx=\"\" dlx-key=work";
    assert_eq!(edges(text), ["work DeadLetter wait wait", "wait DeadLetter work work"]);
    assert_eq!(diagram(text).nodes.len(), 2);
}

#[test]
fn what_is_named_but_missing_is_drawn_as_missing() {
    assert_eq!(
        edges("exchange e direct alternate=spare\nqueue a dlx=gone\nqueue b dlx=\"\" dlx-key=typo"),
        [
            "e Alternate spare? -",
            "a DeadLetter gone? -",
            "b DeadLetter (default) typo",
            "(default) Bind typo? typo"
        ]
    );
}

#[test]
fn built_in_exchanges_appear_when_used() {
    assert_eq!(
        edges(
            "queue q\nqueue idle\nproducer p -> \"\" key=q\nbind amq.fanout -> q\nbind amq.topic -> q \"a.b \""
        ),
        ["p Publish (default) -", "(default) Bind q q", "amq.fanout Bind q -", "amq.topic Bind q a.b␣"]
    );
}

#[test]
fn a_link_is_found_again_among_parallel_bindings() {
    let diagram = diagram("exchange e topic\nqueue q\nbind e -> q a\nbind e -> q b");
    assert_eq!(diagram.find_link(&diagram.link(&diagram.edges[1])), Some(1));
    assert_eq!(diagram.binding(0, 1, "b", &Table::new()), Some(1));
}

#[test]
fn too_many_nodes_are_refused_whole() {
    let text: String = (0..=MOST_NODES).map(|index| format!("queue q{index}\n")).collect();
    assert!(diagram(&text).too_large && diagram(&text).nodes.is_empty());
}

#[test]
fn consumers_that_publish_have_edges_of_their_own() {
    let text =
        "exchange next fanout\nqueue a\nqueue b\nconsumer c forward=next retry=\"\" retry-keys=[a, a, b]";
    assert_eq!(edges(text), ["c Forward next -", "c Retry a -", "c Retry b -"]);
}

#[test]
fn what_a_link_declares_is_not_missing() {
    let text =
        "vhost far\nupstream u <- far\npolicy p . upstream=u\nexchange e\nshovel s exchange e -> queue made";
    assert_eq!(edges(text), ["e Federation e -", "made Federation made -", "e Shovel made -"]);
    assert_eq!(diagram(text).vhosts, ["/", "far"]);
}

#[test]
fn the_diagram_follows_what_the_timeline_changes() {
    let text = "exchange e fanout\nqueue q\nqueue brief expires=3s\nbind e -> q\nat 1s unbind e -> q\n\
                at 2s policy p ^q dlx=e\nat 4s purge brief";
    let mut simulation = Simulation::new(Document::parse(text).scenario());
    let mut shown = Diagram::of(&simulation);
    let mut seen = Vec::new();
    for second in 0..6 {
        simulation.advance_to(second * crate::time::SECOND);
        let changed = shown.is_behind(&simulation);
        shown = Diagram::of(&simulation);
        let idle: Vec<_> = shown.edges.iter().map(|edge| edge.idle).collect();
        let callouts: Vec<_> = shown.callouts.iter().map(|callout| callout.node).collect();
        seen.push(format!("{changed} {idle:?} {} {callouts:?}", shown.nodes[2].former.is_some()));
    }
    assert_eq!(
        seen,
        [
            "false [false] false []",
            "true [true] false []",
            "true [true, false] false []",
            "true [true, false] true []",
            "true [true, false] true [Some(2)]",
            "false [true, false] true [Some(2)]",
        ]
    );
}

#[test]
fn a_queue_that_an_edit_gets_refused_is_not_drawn_as_it_was() {
    let mut simulation = Simulation::new(Document::parse("queue q max-priority=5").scenario());
    simulation.update(Document::parse("queue q quorum max-priority=5").scenario());
    let diagram = Diagram::of(&simulation);
    assert_eq!((diagram.nodes[0].former, diagram.callouts[0].node), (None, Some(0)));
}

#[test]
fn a_binding_is_in_effect_on_each_line_that_makes_it() {
    let text = "queue q\nbind amq.topic -> q a\nat 1s bind amq.topic -> q b\nat 2s bind amq.topic -> q a";
    assert_eq!(diagram(text).edges.iter().map(|edge| edge.idle).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn missing_nodes_count_towards_the_limit() {
    let queues = |count| (0..count).map(|queue| format!("queue q{queue} dlx=x{queue}\n")).collect::<String>();
    assert_eq!(
        [MOST_NODES / 2, MOST_NODES / 2 + 1].map(|count| diagram(&queues(count)).too_large),
        [false, true]
    );
}

#[test]
fn a_refusal_is_a_consequence_only_if_what_it_misses_was_refused() {
    let text = "rabbitmq 4.3\nqueue q transient\nconsumer follows <- q\nconsumer astray <- typo";
    let mut simulation = Simulation::new(Document::parse(text).scenario().clone());
    simulation.advance_to(1_000_000);
    let diagram = Diagram::of(&simulation);
    let callouts = diagram.callouts.iter();
    let callouts = callouts.map(|one| (&*diagram.nodes[one.node.unwrap()].name, one.is_consequence));
    assert_eq!(Vec::from_iter(callouts), [("q", false), ("astray", false), ("follows", true)]);
}
