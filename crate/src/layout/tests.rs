use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn graph(nodes: usize, edges: &[(usize, usize, bool)]) -> Graph {
    Graph {
        nodes: vec![Node { size: size(140.0, 60.0), ..Node::default() }; nodes],
        edges: edges
            .iter()
            .map(|&(from, to, is_side_route)| Edge {
                from,
                to,
                is_side_route,
                stroke: is_side_route.into(),
                label: Some(size(80.0, 22.0)),
            })
            .collect(),
        ..Graph::default()
    }
}

fn any_graph() -> impl Strategy<Value = Graph> {
    let node = (60..150_u32, 25..60_u32)
        .prop_map(|(x, y)| Node { size: size(f64::from(x * 2), f64::from(y * 2)), ..Node::default() });
    let edge = (0..99_usize, 0..99_usize, proptest::option::of(20..260_u32), any::<bool>());
    let flow = prop::sample::select(&[Flow::Right, Flow::Wrapped, Flow::Down][..]);
    let style = (flow, 320..1400_u32).prop_map(|(flow, width)| Style {
        flow,
        width: width.into(),
        ..Style::default()
    });
    (prop::collection::vec(node, 1..16), prop::collection::vec(edge, 0..24), style).prop_map(
        |(nodes, edges, style)| Graph {
            edges: (edges.into_iter())
                .map(|(from, to, width, is_side_route)| Edge {
                    from: from % nodes.len(),
                    to: to % nodes.len(),
                    label: width.map(|width| size(f64::from(width), 22.0)),
                    is_side_route,
                    stroke: is_side_route.into(),
                })
                .collect(),
            nodes,
            headings: Vec::new(),
            style,
        },
    )
}

fn assert_nothing_overlaps(layout: &Layout) {
    let labels = layout.routes.iter().filter_map(|route| route.label);
    let boxes: Vec<Rect> = layout.nodes.iter().copied().chain(labels).collect();
    for (index, a) in boxes.iter().enumerate() {
        assert_eq!(boxes[..index].iter().find(|b| a.grown(-0.01).overlaps(**b)), None, "{a:?} is covered");
    }
}

fn assert_edges_miss_nodes(graph: &Graph, layout: &Layout) {
    for (edge, route) in graph.edges.iter().zip(&layout.routes) {
        assert!(layout.nodes[edge.from].grown(1.0).contains(route.curve.points()[0]));
        assert!(layout.nodes[edge.to].grown(1.0).contains(route.curve.end()));
        for at in route.curve.track().samples(8.0) {
            let under = layout.nodes.iter().position(|node| node.grown(-1.0).contains(at));
            assert!(under.is_none_or(|node| node == edge.from), "{edge:?} runs through node {under:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_lies_over_anything(graph in any_graph()) {
        let layout = Layout::of(&graph);
        assert_nothing_overlaps(&layout);
        assert_edges_miss_nodes(&graph, &layout);
        prop_assert!(!graph.style.is_down() || layout.bounds(graph.style).size().width < graph.style.width + 0.01);
        for (edge, route) in graph.edges.iter().zip(&layout.routes) {
            prop_assert_eq!(route.label.map(|label| label.size().width.round()), edge.label.map(|label| label.width));
        }
    }

    #[test]
    fn a_pinned_node_stays_put_and_covers_nothing(mut graph in any_graph(), x in 0..900_u32, y in 0..500_u32) {
        graph.edges.retain(|edge| edge.from != edge.to);
        let mut pins = vec![None; graph.nodes.len()];
        pins[0] = Some(point(x.into(), y.into()));
        let layout = Layout::of(&graph).pinned(&graph, &pins);
        prop_assert_eq!(Some(layout.nodes[0].centre()), pins[0]);
        assert_nothing_overlaps(&layout);
    }
}

#[test]
fn a_retry_loop_or_a_dead_letter_queue_adds_no_column() {
    let main = [(0, 1, false), (1, 2, false)];
    let retry = [(2, 3, true), (3, 4, false), (4, 1, true)];
    for (count, side) in [(4, &retry[..1]), (5, &retry[..2]), (5, &retry[..])] {
        let nodes = Layout::of(&graph(count, &[&main, side].concat())).nodes;
        assert!(nodes[..3].is_sorted_by(|a, b| a.right < b.left && a.top == b.top));
        assert!(nodes[3..].iter().all(|node| node.right <= nodes[2].right && node.top > nodes[2].bottom));
    }
}

#[test]
fn a_long_chain_wraps() {
    let mut graph = graph(12, &Vec::from_iter((1..12).map(|node| (node - 1, node, false))));
    graph.style = Style { flow: Flow::Wrapped, width: 1_100.0, ..graph.style };
    let layout = Layout::of(&graph);
    let mut tops: Vec<f64> = layout.nodes.iter().map(|node| node.top).collect();
    tops.dedup();
    assert!(tops.len() == 3 && tops.is_sorted() && layout.bounds(graph.style).size().width <= 1_100.0);
}

#[test]
fn a_wrapped_chain_keeps_each_queue_on_a_line_with_its_retry_queue() {
    let queues = [2, 5, 8, 11];
    // A queue is followed by its retry queue and its worker, which forwards to the next queue.
    let stage = |at| [(at - 1, at, false), (at, at + 1, true), (at + 1, at, true), (at, at + 2, false)];
    let mut graph = graph(14, &[&[(0, 1, false)], queues.map(stage).as_flattened()].concat());
    for width in (700..1_500).step_by(100) {
        graph.style = Style { flow: Flow::Wrapped, width: width.into(), ..graph.style };
        let layout = Layout::of(&graph);
        let longest = layout.routes.iter().zip(&graph.edges).filter(|(_, edge)| edge.is_side_route);
        let longest = longest.map(|(route, _)| route.curve.bounds().size().width).fold(0.0, f64::max);
        assert!(longest < 300.0, "a side route is {longest} wide in {width}");
    }
}

#[test]
fn downwards_a_consumer_stays_under_its_queue() {
    let edges = (1..=6).flat_map(|queue| [(0, queue, false), (queue, queue + 6, false)]);
    let mut graph = graph(13, &Vec::from_iter(edges));
    graph.style = Style { flow: Flow::Down, width: 360.0, ..graph.style };
    let nodes = Layout::of(&graph).nodes;
    for queue in 1..=6 {
        assert!(nodes.iter().all(|other| other.top <= nodes[queue].top || other.top >= nodes[queue + 6].top));
    }
}

#[test]
fn a_chain_is_level() {
    let layout = Layout::of(&graph(4, &[(0, 1, false), (1, 2, false), (2, 3, false)]));
    assert!(layout.nodes.iter().all(|node| node.top == layout.nodes[0].top));
}

#[test]
fn crossed_edges_are_untangled() {
    let edges = [(0, 3, false), (0, 4, false), (1, 5, false), (2, 4, false), (2, 5, false)];
    let nodes = Layout::of(&graph(6, &edges)).nodes;
    for (a, b) in edges.iter().flat_map(|a| edges.iter().map(move |b| (a, b))) {
        assert!(
            (nodes[a.0].top - nodes[b.0].top) * (nodes[a.1].top - nodes[b.1].top) >= 0.0,
            "{a:?} crosses {b:?}"
        );
    }
}

#[test]
fn adding_or_pinning_a_node_leaves_the_others_alone() {
    let before = Layout::of(&graph(4, &[(1, 2, false), (1, 3, false), (0, 1, false)]));
    let graph = graph(5, &[(2, 3, false), (2, 4, false), (1, 2, false)]);
    let after = Layout::of(&graph);
    assert_eq!(after.nodes[1..], before.nodes);
    let pinned = after.pinned(&graph, &[None, Some(point(-500.0, -500.0)), None, None, None]);
    assert_eq!(pinned.nodes[2..], after.nodes[2..]);
}

#[test]
fn an_edge_goes_round_a_node_pinned_in_its_way() {
    let graph = graph(3, &[(0, 1, false)]);
    let pins = [0.0, 800.0, 400.0].map(|x| Some(point(x, 0.0)));
    assert_edges_miss_nodes(&graph, &Layout::of(&graph).pinned(&graph, &pins));
}

#[test]
fn a_group_stands_left_of_the_one_that_it_feeds_and_above_any_other() {
    let mut graph = graph(5, &[(0, 2, false), (1, 3, false), (3, 2, false)]);
    [0, 1, 0, 1, 2].into_iter().zip(&mut graph.nodes).for_each(|(group, node)| node.group = group);
    graph.headings = vec![size(80.0, 20.0); 3];
    let [fed, feeding, apart] = Layout::of(&graph).groups[..] else { panic!() };
    assert!(feeding.right < fed.left && apart.right < fed.left && feeding.bottom < apart.top);
}

#[test]
fn a_thousand_nodes_with_cycles_stay_apart() {
    let tree = (1..1000).map(|node| (node / 6, node, false));
    let returns = (200..1000).step_by(3).map(|node| (node, node % 7, true));
    assert_nothing_overlaps(&Layout::of(&graph(1000, &tree.chain(returns).collect::<Vec<_>>())));
}

#[test]
fn many_labels_between_two_pinned_nodes_stay_apart() {
    let graph = graph(2, &[(0, 1, false); 300]);
    assert_nothing_overlaps(&Layout::of(&graph).pinned(&graph, &[0.0, 400.0].map(|x| Some(point(x, 0.0)))));
}

#[test]
fn cells_do_not_grow_as_edges_times_ranks() {
    let chain = (1..1000).map(|node| (node - 1, node, false));
    let leaps = (0..4000).map(|edge| (edge % 970, edge % 970 + 20, false));
    let graph = graph(1000, &chain.chain(leaps).collect::<Vec<_>>());
    let layers = layers::Layers::new(&graph, &rank::in_line(&graph));
    assert!(layers.cells.len() < 25_000 && layers.chains[..999].iter().all(Option::is_some));
}

fn unlabelled(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut graph = graph(nodes, &Vec::from_iter(edges.into_iter().map(|(from, to)| (from, to, false))));
    graph.edges.iter_mut().for_each(|edge| edge.label = None);
    graph
}

#[test]
fn where_each_leads_to_each_the_edges_run_together_and_none_cross() {
    let all = (0..4).flat_map(|from| (4..9).map(move |to| (from, to)));
    let some = (0..2).flat_map(|from| (9..12).map(move |to| (from, to)));
    let graph = unlabelled(12, all.chain(some));
    assert_eq!(search::best_layers(&graph).0.crossings(), 0);
    assert_edges_miss_nodes(&graph, &Layout::of(&graph));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(60) })]

    #[test]
    fn the_ways_through_junctions_are_the_real_edges_and_no_others(
        edges in prop::collection::btree_set((0..6_usize, 3..9_usize), 8..28),
        flow in prop::sample::select(&[Flow::Right, Flow::Wrapped, Flow::Down][..]),
    ) {
        let mut real = unlabelled(9, edges.iter().copied());
        real.style = Style { flow, width: 500.0, ..real.style };
        let joined = junctions::Junctions::of(&real).map_or(real.clone(), |junctions| junctions.graph);
        let mut pending = Vec::from_iter(joined.edges.iter().filter(|edge| edge.from < 9).map(|edge| (edge.from, edge.to)));
        let mut traced = Vec::new();
        while let Some((from, to)) = pending.pop() {
            match to {
                ..9 => traced.push((from, to)),
                _ => pending.extend(joined.edges.iter().filter(|edge| edge.from == to).map(|edge| (from, edge.to))),
            }
        }
        traced.sort();
        prop_assert_eq!(traced, Vec::from_iter(edges));
        let layout = Layout::of(&real);
        assert_nothing_overlaps(&layout);
        assert_edges_miss_nodes(&real, &layout);
    }
}

#[test]
fn a_source_stays_first_although_replies_lead_back_to_it() {
    let mut graph = graph(5, &[(0, 2, false), (1, 2, false), (2, 3, false), (3, 4, true), (4, 1, false)]);
    graph.nodes[1].is_source = true;
    let nodes = Layout::of(&graph).nodes;
    assert!(nodes[0].left == nodes[1].left && nodes[1].right < nodes[2].left);
}

#[test]
fn a_reply_queue_stands_under_the_request_queue() {
    let mut graph = graph(4, &[(0, 1, false), (1, 2, false), (2, 3, true), (3, 0, false)]);
    graph.nodes[0].is_source = true;
    let nodes = Layout::of(&graph).nodes;
    assert!(nodes[3].left == nodes[1].left && nodes[3].top > nodes[1].bottom);
}

#[test]
fn an_edge_between_groups_keeps_off_headings_borders_and_other_groups() {
    for (flow, width) in [(Flow::Right, 700.0), (Flow::Right, 1_400.0), (Flow::Down, 360.0)] {
        let mut graph =
            graph(6, &[(0, 1, false), (2, 3, false), (4, 5, false), (1, 4, false), (3, 4, false)]);
        graph.nodes.iter_mut().enumerate().for_each(|(index, node)| node.group = index / 2);
        (graph.headings, graph.style) = (vec![size(130.0, 20.0); 3], Style { flow, width, ..graph.style });
        let layout = Layout::of(&graph);
        for (route, other_group) in layout.routes[3..].iter().zip([1, 0]) {
            let points = Vec::from_iter(route.curve.track().samples(4.0));
            let solid = [layout.headings(&graph), vec![layout.groups[other_group]]].concat();
            assert!(points.iter().all(|&at| solid.iter().all(|rect| !rect.contains(at))), "{flow:?} {width}");
            for group in &layout.groups {
                let on_border = points
                    .iter()
                    .filter(|&&at| group.grown(7.0).contains(at) && !group.grown(-7.0).contains(at));
                assert!(on_border.count() < 10, "{flow:?} {width}");
            }
        }
    }
}
