use warren::scenario::Document;
use warren::simulation::Simulation;

use super::*;

fn diagram(text: &str) -> Diagram {
    Diagram::of(&Simulation::new(Document::parse(text).scenario().clone()))
}

fn edges(text: &str) -> Vec<String> {
    let diagram = diagram(text);
    let name = |node: usize| {
        format!("{}{}", diagram.nodes[node].name, if diagram.nodes[node].ghost { "?" } else { "" })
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
fn what_is_named_but_missing_is_a_ghost() {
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
    assert_eq!(diagram.edge(LinkKind::Bind, 0, 1, Some(("b", &Table::new()))), Some(1));
}

#[test]
fn too_many_nodes_are_refused_whole() {
    let text: String = (0..=MOST_NODES).map(|index| format!("queue q{index}\n")).collect();
    assert!(diagram(&text).too_large && diagram(&text).nodes.is_empty());
}
