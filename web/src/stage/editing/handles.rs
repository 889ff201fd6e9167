//! What links are dragged from: a knob on a node's right, and a named one at its corner for the side route.

use warren::diagram::{self, Node};
use warren::drawing::{EstimatedWidths, Font, TextMeasurer, path};
use warren::layout::{Point, Rect, Size, point, size};
use warren::scenario::{LinkKind, NodeKind};
use warren::text::Language;
use yew::prelude::*;

use super::{within, words};
use crate::stage::items::{label, shape};
use crate::stage::node::Handles;
use crate::stage::picture::ShownPicture;

/// The handles that a node has.
pub fn of(picture: &ShownPicture, index: usize, language: Language) -> Handles {
    let node = &picture.diagram.nodes[index];
    let (kind, has) = (node.key.kind, [Handle::Main, Handle::Side].map(|handle| handle.is_on(node)));
    let (layout, size) = (&picture.layout, tab_size(&tab_name(kind, language)));
    let is_clear = |&centre: &Point| {
        let tab = Rect::around(Handle::Side.place(layout.nodes[index]) + centre, size).grown(-1.0);
        let cards = layout.nodes.iter().enumerate().filter(|(other, _)| *other != index);
        !layout.labels().chain(cards.map(|(_, card)| *card)).any(|other| other.overlaps(tab))
    };
    let tab = tab_places(size).into_iter().filter(|_| has[Handle::Side as usize]).find(is_clear);
    Handles { kind, has, tab, draw }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// The way that messages usually go on.
    Main,
    /// The way that they go when that fails.
    Side,
}

impl Handle {
    pub fn is_on(self, node: &Node) -> bool {
        let exists = node.count == 1 && !node.is_missing && !node.key.name.is_empty();
        // A stream never dead-letters.
        let has_side_route =
            side_route(node.key.kind).is_some() && !node.key.is_built_in() && !node.is_stream;
        exists && (self == Self::Main || has_side_route)
    }

    pub fn place(self, card: Rect) -> Point {
        match self {
            // A little outside, so that it covers no text on a small card.
            Self::Main => point(card.right + 3.0, card.centre().y),
            Self::Side => point(card.right - 4.0, card.bottom + 1.0),
        }
    }
}

pub fn side_route(kind: NodeKind) -> Option<LinkKind> {
    match kind {
        NodeKind::Producer => None,
        NodeKind::Exchange => Some(LinkKind::Alternate),
        NodeKind::Queue => Some(LinkKind::DeadLetter),
        NodeKind::Consumer => Some(LinkKind::Retry),
    }
}

pub fn under(event: &Event) -> Option<Handle> {
    let main = within(event, ".handle").map(|_| Handle::Main);
    main.or_else(|| within(event, ".side-handle").map(|_| Handle::Side))
}

fn draw(Handles { kind, has, tab: place, .. }: Handles, card: Rect, language: Language) -> Html {
    let [main, side] = [Handle::Main, Handle::Side].map(|handle| {
        let (class, parts) = match handle {
            _ if !has[handle as usize] => return None,
            Handle::Main => ("handle", knob(16.0, 8.0)),
            Handle::Side => ("side-handle", Html::from_iter([tab(kind, place, language), knob(12.0, 7.5)])),
        };
        let title = words::drag_to(purpose(kind, handle)).say(language);
        Some(html! { <g {class} transform={path::translate(handle.place(card))}><title>{title}</title>{parts}</g> })
    });
    main.into_iter().chain(side).collect()
}

fn knob(reach: f64, radius: f64) -> Html {
    let disc = |radius: f64| path::rounded_rect(Rect::at(Point::default()).grown(radius), radius);
    Html::from_iter([
        shape("reach", disc(reach)),
        shape("knob", disc(radius)),
        shape("plus", "M-4 0h8M0-4v8".to_owned()),
    ])
}

fn tab_name(kind: NodeKind, language: Language) -> String {
    let name = match kind {
        NodeKind::Exchange => diagram::words::alternate(),
        NodeKind::Consumer => words::retry_tab(),
        _ => diagram::words::dead_letters(),
    };
    name.say(language)
}

fn tab_size(name: &str) -> Size {
    size(EstimatedWidths.width(name, Font::CAPTION) + 16.0, 18.0)
}

/// Where the tab's middle may be, from the knob: on its left, or on its right.
fn tab_places(size: Size) -> [Point; 2] {
    [-0.5, 0.5].map(|side| point(side * size.width, 7.0))
}

/// Without a clear place, the style sheet shows the tab only while the pointer is on its knob.
fn tab(kind: NodeKind, clear: Option<Point>, language: Language) -> Html {
    let name = tab_name(kind, language);
    let size = tab_size(&name);
    let middle = clear.unwrap_or(tab_places(size)[0]);
    html! {
        <g class={clear.is_none().then_some("crowded")}>
            { shape("tab", path::rounded_rect(Rect::around(middle, size), 8.0)) }
            { label("", middle + point(3.0_f64.copysign(middle.x), 4.0), name) }
        </g>
    }
}

fn purpose(kind: NodeKind, handle: Handle) -> warren::text::Phrase {
    match (kind, handle) {
        (NodeKind::Producer, _) => words::to_publish(),
        (NodeKind::Exchange, Handle::Main) => words::to_bind(),
        (NodeKind::Exchange, Handle::Side) => words::to_fall_back(),
        (NodeKind::Queue, Handle::Main) => words::to_consume(),
        (NodeKind::Queue, Handle::Side) => words::to_dead_letter(),
        (NodeKind::Consumer, Handle::Main) => words::to_forward(),
        (NodeKind::Consumer, Handle::Side) => words::to_retry(),
    }
}
