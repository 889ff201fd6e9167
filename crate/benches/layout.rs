//! Prints the graph of each scenario or definitions file named, and Warren's layout of it, as a line of JSON.
//! tests/bench/layouts.mjs compares those with other engines' layouts.

use std::rc::Rc;

use serde_json::json;
use warren::diagram::{Diagram, Folding};
use warren::drawing::{EstimatedWidths, Typesetter};
use warren::layout::{Layout, Rect};
use warren::picture::{Arrangement, Picture, Pins, Subject};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::text::Language;

fn main() {
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let mut text = std::fs::read_to_string(&path).expect("a readable file");
        if path.ends_with(".json") {
            let Ok(imported) = warren::definitions::import(&text) else {
                eprintln!("Left out, since it cannot be imported: {path}");
                continue;
            };
            text = imported.scenario;
        }
        let source = Rc::new(Diagram::of(&Simulation::new(Document::parse(text).scenario())));
        let typesetter = Typesetter { measurer: &EstimatedWidths, language: Language::English };
        let subject =
            Subject { source: &source, unfolded: &Default::default(), allows_overview: false, typesetter };
        let folding = source.is_large().then_some(Folding::alike(6));
        let mut graph = Picture::new(
            subject,
            Arrangement { pins: Pins::Ignored, folding, ..Arrangement::default() },
            None,
        )
        .graph;
        // The other engines are not asked to keep vhosts apart, so neither is this one.
        graph.headings.clear();
        graph.nodes.iter_mut().for_each(|node| node.group = 0);
        let layout = Layout::of(&graph);
        let place = |rect: Rect| json!({"x": rect.left, "y": rect.top, "width": rect.size().width, "height": rect.size().height});
        let edges = graph.edges.iter().zip(&layout.routes).map(|(edge, route)| {
            let points =
                Vec::from_iter(route.curve.track().corners().map(|at| json!({"x": at.x, "y": at.y})));
            json!({"from": edge.from, "to": edge.to, "label": route.label.map(place), "points": points})
        });
        let nodes = Vec::from_iter(layout.nodes.iter().copied().map(place));
        println!("{}", json!({"path": path, "nodes": nodes, "edges": Vec::from_iter(edges)}));
    }
}
