//! A node's SVG: everything about it that changes only with an edit. `counters` fills in the numbers.

use warren::scenario::NodeKind;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::svg::{self, number};
use super::{Editing, words};
use crate::diagram::{Node, TagStyle, card, text};
use crate::layout::{Point, Rect, Size, point, size};
use crate::player;

#[derive(Properties)]
pub struct CardProps {
    pub node: Node,
    pub size: Size,
    pub editing: Option<Editing>,
    pub language: Language,
}

impl PartialEq for CardProps {
    fn eq(&self, other: &Self) -> bool {
        self.node.looks_like(&other.node)
            && (self.size, self.editing, self.language) == (other.size, other.editing, other.language)
    }
}

/// A component, so that an edit or a drag renders only the cards that it changes.
#[component]
pub fn Card(&CardProps { ref node, size, editing, language }: &CardProps) -> Html {
    let card = Rect::around(Point::default(), size);
    Html::from_iter([
        face(node, card, language),
        tally(id(node), card),
        if node.key.kind == NodeKind::Queue { growth(card) } else { Html::default() },
        editing.map(|editing| (editing.handles)(node, card, language)).unwrap_or_default(),
    ])
}

/// What the page calls a node, as in `queue:billing`.
pub fn id(node: &Node) -> String {
    format!("{}:{}", node.key.kind.keyword(), node.key.name)
}

/// `card` is the node's rectangle around the origin.
fn face(node: &Node, card: Rect, language: Language) -> Html {
    let kind = node.key.kind;
    let inside = card.grown(-card::padding(kind));
    let centred = kind == NodeKind::Exchange || node.ghost;
    let (x, y) = if centred { (0.0, card.top + 24.0) } else { (inside.left, card.top + 22.0) };
    let count = |name, unit: Phrase, at: Point| {
        let parts = html! { <><tspan data-count={name} />{" "}{unit.say(language)}</> };
        label(classes!("count", name), at, parts)
    };
    let tags_top = card.top + node.size_without_tags().height - 4.0;
    let foot = tags_top - 10.0;
    let counts = match kind {
        _ if centred => vec![],
        NodeKind::Producer => vec![count("published", words::sent(), point(x, foot))],
        NodeKind::Consumer => vec![count("acked", player::words::acked(), point(inside.right, foot - 1.0))],
        _ => vec![
            count(
                "ready",
                if node.is_stream { words::stored() } else { words::ready() },
                point(x, foot + 3.0),
            ),
            count("unacked", words::unacked(), point(inside.right, foot + 3.0)),
        ],
    };
    let mut parts = vec![
        shape("halo", svg::outline(kind, card.grown(5.0))),
        shape("card", svg::outline(kind, card)),
        label(classes!("caption"), point(x, y), node.caption.say(language).into()),
        label(classes!("name"), point(x, y + 22.0), legible(&node.name)),
    ];
    let mut right = inside.right + if kind == NodeKind::Producer { -8.0 } else { 4.0 };
    for chip in node.chips.iter().rev() {
        let width = card::chip_width(chip);
        let centre = point(right - width / 2.0, y - 4.0);
        parts.push(pill("limit", Rect::around(centre, size(width, card::CHIP_HEIGHT)), chip.say(language)));
        right -= width + card::CHIP_GAP;
    }
    for (tag, place) in node.tags.iter().zip(node.tag_places(card.size().width)) {
        let style = match tag.style {
            TagStyle::Setting => "setting",
            TagStyle::Policy => "policy",
            TagStyle::Live => "live",
        };
        parts.push(pill(style, place.moved(point(0.0, tags_top)), tag.words.say(language)));
    }
    // Empty slots on a consumer with no prefetch limit would suggest one.
    if !centred && (kind == NodeKind::Queue || node.capacity.is_some()) {
        parts
            .push(shape("slots", node.slots(card).iter().map(|slot| svg::rounded_rect(slot, 3.0)).collect()));
    }
    parts.into_iter().chain(counts).collect()
}

fn pill(style: &'static str, place: Rect, said: String) -> Html {
    // `counters` writes a live one's text.
    let said = if style == "live" { Html::default() } else { said.into() };
    html! {
        <g data-tag={style}>
            {shape("chip", svg::rounded_rect(place, 6.0))}
            {label(classes!("chip-text"), place.centre() + point(0.0, 4.0), said)}
        </g>
    }
}

/// The empty tally of what a node has dropped, hidden until `counters` has something to put in it.
fn tally(id: String, card: Rect) -> Html {
    html! {
        <g class="tally" data-drops={id} transform={svg::translate(point(0.0, card.top - 4.0))}>
            <path />
            <text y="-6.5" />
            <text y="-22.5" />
        </g>
    }
}

/// A queue's mark for why it is growing, hidden until `marks` has something to put in it.
fn growth(card: Rect) -> Html {
    html! { <g class="growth" transform={svg::translate(point(card.left - 10.0, card.bottom + 5.0))}><path /><text x="7" y="4" /></g> }
}

pub fn shape(class: &'static str, outline: String) -> Html {
    html! { <path {class} d={outline} /> }
}

pub fn label(class: Classes, at: Point, content: Html) -> Html {
    html! { <text {class} x={number(at.x)} y={number(at.y)}>{content}</text> }
}

/// Text in which the signs that stand for blanks catch the eye.
pub fn legible(shown: &str) -> Html {
    let run = |run: &str| {
        let plain = run.trim_end_matches(text::BLANKS);
        let blank = (plain != run).then(|| html! { <tspan class="blank">{&run[plain.len()..]}</tspan> });
        html! { <>{plain}{blank}</> }
    };
    shown.split_inclusive(text::BLANKS).map(run).collect()
}
