//! A still, small picture of a diagram.

use std::rc::Rc;

use warren::diagram::{Diagram, Folding};
use warren::drawing::path::{self, number};
use warren::drawing::{Density, EstimatedWidths, Typesetter};
use warren::layout::point;
use warren::picture::{Arrangement, Picture, Pins, Subject};
use warren::text::Language;
use yew::prelude::*;

use super::items::{label, shape};

pub fn thumbnail(diagram: Diagram, language: Language) -> Html {
    let typesetter = Typesetter { measurer: &EstimatedWidths, language };
    let subject = Subject {
        source: &Rc::new(diagram),
        unfolded: &Default::default(),
        allows_overview: false,
        typesetter,
    };
    let arrangement = Arrangement {
        density: Density::Minimal,
        pins: Pins::Ignored,
        folding: Some(Folding::alike(6)),
        ..Arrangement::default()
    };
    let Picture { diagram, layout, graph, cards, .. } = Picture::new(subject, arrangement, None);
    let bounds = layout.bounds(graph.style).grown(12.0);
    let view = [bounds.left, bounds.top, bounds.size().width, bounds.size().height].map(number).join(" ");
    html! {
        <svg class="thumbnail" viewBox={view} aria-hidden="true">
            for route in &layout.routes {
                { shape("line", path::curve(&route.curve)) }
            }
            for ((node, place), card) in diagram.nodes.iter().zip(&layout.nodes).zip(&cards) {
                <g data-kind={node.key.kind.keyword()}>
                    { shape("card", path::outline(node.key.kind, *place)) }
                    { label("", place.centre() + point(0.0, 5.0), card.face[0].texts()[0].lines.concat()) }
                </g>
            }
        </svg>
    }
}
