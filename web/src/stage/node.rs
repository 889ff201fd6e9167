//! A node's SVG: everything about it that changes only with an edit. `counters` fills in the numbers.

use std::rc::Rc;

use warren::drawing::{BadgeRoom, Card, Font, path};
use warren::layout::{Point, Rect};
use warren::scenario::NodeKind;
use warren::text::Language;
use yew::prelude::*;

use super::items::{items, shape};
use super::level_of_detail::Detail;
use super::picture::{Face, ShownPicture};

/// What links are dragged from on a node. Editing gives the function that draws them, so a figure does not download it.
#[derive(Clone, Copy)]
pub struct Handles {
    pub kind: NodeKind,
    /// The main handle, and that of the side route.
    pub has: [bool; 2],
    /// Where the side route's name stands, from its handle, if there is a place where it covers nothing.
    pub tab: Option<Point>,
    pub draw: fn(Handles, Rect, Language) -> Html,
}

pub type HandlesOf = fn(&ShownPicture, usize, Language) -> Handles;

impl PartialEq for Handles {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.has, self.tab) == (other.kind, other.has, other.tab)
    }
}

#[derive(PartialEq, Properties)]
pub struct NodeViewProps {
    pub id: String,
    pub kind: NodeKind,
    pub card: Rc<Card>,
    pub face: Face,
    pub detail: Detail,
    pub handles: Option<Handles>,
    pub language: Language,
}

/// A component, so that an edit or a drag renders only the cards that it changes.
#[component]
pub fn NodeView(props: &NodeViewProps) -> Html {
    let NodeViewProps { id, kind, card, face, detail, handles, language } = props;
    if *detail == Detail::Outline {
        return items(&card.outline);
    }
    let place = Rect::from_corner(Point::default(), card.size);
    let is_name = |item: &&warren::drawing::Item| item.texts().iter().any(|text| text.class == "name");
    let content = match detail {
        Detail::Full => items(&face.card.face),
        _ => items(&Vec::from_iter(face.card.face.iter().filter(is_name).cloned())),
    };
    let transform =
        (face.scale != 1.0).then(|| format!("{}scale({})", path::translate(face.corner), face.scale));
    let handles = handles.map(|handles| (handles.draw)(handles, place, *language));
    let badge = |class: &'static str, drops: Option<String>, font: Font| {
        html! {
            <g {class} data-drops={drops} font-size={font.size.to_string()} font-weight={font.weight.to_string()}>
                <path /><text /><text />
            </g>
        }
    };
    html! {
        <>
            { shape("halo", path::outline(*kind, place.grown(3.0))) }
            { items(&card.outline) }
            <g {transform}>{ content }</g>
            { badge("tally", Some(id.clone()), BadgeRoom::FONTS[0]) }
            if *kind == NodeKind::Queue {
                { badge("growth", None, BadgeRoom::FONTS[1]) }
            }
            { handles.unwrap_or_default() }
        </>
    }
}
