//! What links are dragged from: a knob on a node's right, and a named one at its corner for the side route.

use warren::diagram::{self, Node};
use warren::drawing::{EstimatedWidths, Font, TextMeasurer, path};
use warren::layout::{Point, Rect, point, size};
use warren::scenario::{LinkKind, NodeKind};
use warren::text::Language;
use yew::prelude::*;

use super::{within, words};
use crate::stage::items::{label, shape};
use crate::stage::node::Handles;

/// The handles that a node has.
pub fn of(node: &Node) -> Handles {
    Handles { kind: node.key.kind, has: [Handle::Main, Handle::Side].map(|handle| handle.is_on(node)), draw }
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
        exists && (self == Self::Main || (side_route(node.key.kind).is_some() && !node.key.is_built_in()))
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

fn draw(Handles { kind, has, .. }: Handles, card: Rect, language: Language) -> Html {
    let [main, side] = [Handle::Main, Handle::Side].map(|handle| {
        let (class, parts) = match handle {
            _ if !has[handle as usize] => return None,
            Handle::Main => ("handle", knob(16.0, 8.0)),
            Handle::Side => ("side-handle", Html::from_iter([tab(kind, language), knob(12.0, 7.5)])),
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

fn tab(kind: NodeKind, language: Language) -> Html {
    let name = match kind {
        NodeKind::Exchange => diagram::words::alternate(),
        NodeKind::Consumer => words::retry_tab(),
        _ => diagram::words::dead_letters(),
    };
    let name = name.say(language);
    let width = EstimatedWidths.width(&name, Font::CAPTION) + 16.0;
    let tab = Rect::around(point(-width / 2.0, 7.0), size(width, 18.0));
    Html::from_iter([
        shape("tab", path::rounded_rect(tab, 8.0)),
        label("", tab.centre() + point(-3.0, 4.0), name),
    ])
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
