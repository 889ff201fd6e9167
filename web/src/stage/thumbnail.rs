//! A still, small picture of a diagram.

use warren::diagram::Diagram;
use warren::layout::{Layout, point};
use warren::text::Language;
use yew::prelude::*;

use super::node::{label, shape};
use super::svg::{self, number};

pub fn thumbnail(diagram: &Diagram, language: Language) -> Html {
    let layout = Layout::of(&diagram.graph());
    let bounds = layout.bounds().grown(24.0);
    let view = [bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top]
        .map(number)
        .join(" ");
    let edges = layout.routes.iter().map(|route| shape("line", svg::curve(&route.curve)));
    let nodes = diagram.nodes.iter().zip(&layout.nodes).map(|(node, place)| {
        let name = label("", place.centre() + point(0.0, 9.0), node.name_in(language).into());
        html! { <g data-kind={node.key.kind.keyword()}>{ shape("card", svg::outline(node.key.kind, *place)) }{ name }</g> }
    });
    html! { <svg class="thumbnail" viewBox={view} aria-hidden="true">{ Html::from_iter(edges.chain(nodes)) }</svg> }
}
