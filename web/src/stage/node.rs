//! A node's SVG: everything about it that changes only with an edit. `counters` fills in the numbers.

use warren::diagram::{Node, TagStyle, card, text};
use warren::layout::{Point, Rect, Size, point, size};
use warren::scenario::NodeKind;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::level_of_detail::Detail;
use super::svg::{self, number};
use super::{Editing, words};
use crate::player;

#[derive(Properties)]
pub struct CardProps {
    pub node: Node,
    pub size: Size,
    pub detail: Detail,
    pub editing: Option<Editing>,
    pub language: Language,
}

impl PartialEq for CardProps {
    fn eq(&self, other: &Self) -> bool {
        self.node.looks_like(&other.node)
            && (self.size, self.detail, self.editing, self.language)
                == (other.size, other.detail, other.editing, other.language)
    }
}

/// A component, so that an edit or a drag renders only the cards that it changes.
#[component]
pub fn Card(&CardProps { ref node, size, detail, editing, language }: &CardProps) -> Html {
    let card = Rect::around(Point::default(), size);
    let (kind, outline) = (node.key.kind, |class, card| shape(class, svg::outline(node.key.kind, card)));
    if detail == Detail::Outline {
        return outline("card", card);
    }
    let name = label("name", caption_place(node, card) + point(0.0, 22.0), legible(&node.name_in(language)));
    // Each part keeps its place in the list, or Yew would reuse an element that `counters` has written in.
    let (mut face, mut mark, mut handles) = (Vec::new(), Html::default(), Html::default());
    if detail == Detail::Full {
        add_face(&mut face, node, card, language);
        if kind == NodeKind::Queue {
            mark = growth(card);
        }
        if let Some(editing) = editing {
            handles = (editing.handles)(node, card, language);
        }
    }
    html! {
        <>
            { outline("halo", card.grown(5.0)) }
            { outline("card", card) }
            { name }
            <>{ for face }</>
            { tally(id(node), card) }
            { mark }
            { handles }
        </>
    }
}

/// What the page calls a node, as in `queue:billing`.
pub fn id(node: &Node) -> String {
    format!("{}:{}", node.key.kind.keyword(), node.key.name)
}

fn is_centred(node: &Node) -> bool {
    node.key.kind == NodeKind::Exchange || node.is_missing
}

/// `card` is the node's rectangle around the origin.
fn caption_place(node: &Node, card: Rect) -> Point {
    let left = card.left + card::padding(node.key.kind);
    if is_centred(node) { point(0.0, card.top + 24.0) } else { point(left, card.top + 22.0) }
}

/// The small print: caption, limits, tags, slots and counts.
fn add_face(parts: &mut Vec<Html>, node: &Node, card: Rect, language: Language) {
    let kind = node.key.kind;
    let inside = card.grown(-card::padding(kind));
    let Point { x, y } = caption_place(node, card);
    let tags_top = card.top + node.size_without_tags().height - 4.0;
    parts.push(label("caption", point(x, y), node.caption.say(language).into()));
    let mut right = inside.right + if kind == NodeKind::Producer { -8.0 } else { 4.0 };
    for chip in node.limits.iter().rev() {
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
    if is_centred(node) {
        return;
    }
    // Empty slots on a consumer with no prefetch limit would suggest one.
    if kind == NodeKind::Queue || node.capacity.is_some() {
        parts
            .push(shape("slots", node.slots(card).iter().map(|slot| svg::rounded_rect(slot, 3.0)).collect()));
    }
    let mut count = |name: &'static str, unit: Phrase, x, above_tags| {
        let words = html! { <><tspan data-count={name} />{ format!(" {}", unit.say(language)) }</> };
        parts.push(label(
            if x < inside.right { "count" } else { "count right" },
            point(x, tags_top - above_tags),
            words,
        ));
    };
    match kind {
        NodeKind::Producer => count("published", words::sent(), x, 10.0),
        NodeKind::Consumer => count("acked", player::words::acked(), inside.right, 11.0),
        _ => {
            count("ready", if node.is_stream { words::stored() } else { words::ready() }, x, 7.0);
            count("unacked", words::unacked(), inside.right, 7.0);
        }
    }
}

fn pill(style: &'static str, place: Rect, said: String) -> Html {
    // `counters` writes a live one's text, so its elements must not become another's.
    let said = if style == "live" { Html::default() } else { said.into() };
    html! {
        <g key={style} data-tag={style}>
            { shape("chip", svg::rounded_rect(place, 6.0)) }
            { label("chip-text", place.centre() + point(0.0, 4.0), said) }
        </g>
    }
}

/// The empty tally of what a node has dropped, hidden until `counters` has something to put in it.
fn tally(id: String, card: Rect) -> Html {
    html! {
        <g class="tally" transform={svg::translate(point(0.0, card.top - 4.0))} data-drops={id}>
            <path /><text y="-6.5" /><text y="-22.5" />
        </g>
    }
}

/// A queue's mark for why it is growing, hidden in the same way.
fn growth(card: Rect) -> Html {
    html! {
        <g class="growth" transform={svg::translate(point(card.left - 10.0, card.bottom + 5.0))}>
            <path /><text x="7" y="4" />
        </g>
    }
}

pub fn shape(class: &'static str, outline: String) -> Html {
    html! { <path {class} d={outline} /> }
}

pub fn label(class: &'static str, at: Point, content: Html) -> Html {
    html! { <text {class} x={number(at.x)} y={number(at.y)}>{ content }</text> }
}

/// Text in which the signs that stand for blanks catch the eye.
pub fn legible(shown: &str) -> Html {
    let mut parts = Vec::<Html>::new();
    for run in shown.split_inclusive(text::BLANKS) {
        let plain = run.trim_end_matches(text::BLANKS);
        parts.push(plain.to_owned().into());
        if plain != run {
            parts.push(html! { <tspan class="blank">{ &run[plain.len()..] }</tspan> });
        }
    }
    parts.into_iter().collect()
}
