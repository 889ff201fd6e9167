//! What stands around the nodes: each vhost's region, and the callouts.

use warren::diagram::callouts::{Callout, LINE, PADDING};
use warren::diagram::text;
use warren::layout::{Curve, Graph, Point, Rect, Size, point, size};
use warren::scenario::DEFAULT_VHOST;
use warren::text::Language;
use yew::prelude::*;

use super::level_of_detail::Detail;
use super::node::{label, shape};
use super::picture::Picture;
use super::{svg, words};

/// The room between a vhost's border and what is in it.
const VHOST_MARGIN: f64 = 36.0;
const EMPTY_VHOST: Size = size(240.0, 90.0);
const GAP: f64 = 14.0;
/// How far the marks on a card's edge stick out.
const MARKS: f64 = 14.0;
/// What a node's tally, or a vhost's name, takes above it.
pub const HEADROOM: f64 = 28.0;

/// Places, in the order of the diagram's vhosts and callouts.
#[derive(Default)]
pub struct Surroundings {
    /// Empty if there is only the default vhost.
    regions: Vec<Rect>,
    callouts: Vec<Rect>,
}

fn with_headroom(rect: Rect) -> Rect {
    Rect { top: rect.top - HEADROOM, ..rect }
}

fn from_corner(corner: Point, size: Size) -> Rect {
    Rect::around(corner + point(size.width, size.height) * 0.5, size)
}

/// Room for a callout in every language, so that changing language moves nothing.
fn room_for(callout: &Callout) -> Size {
    let [one, other] = [Language::English, Language::Chinese].map(|language| callout.size(language));
    size(one.width.max(other.width), one.height.max(other.height))
}

impl Surroundings {
    pub fn of(picture: &Picture, graph: &Graph) -> Self {
        let Picture { diagram, layout, tracks, .. } = picture;
        let is_plain = diagram.vhosts.iter().all(|vhost| vhost == DEFAULT_VHOST);
        let groups = 0..if is_plain { 0 } else { diagram.vhosts.len() };
        let mut regions: Vec<Rect> =
            groups.map_while(|group| Some(layout.group_bounds(graph, group)?.grown(VHOST_MARGIN))).collect();
        let mut whole = regions.iter().copied().fold(layout.bounds(), Rect::union);
        let mut taken: Vec<Rect> = layout.nodes.iter().map(|card| with_headroom(card.grown(MARKS))).collect();
        let mut callouts = vec![Rect::default(); diagram.callouts.len()];
        for (callout, place) in diagram.callouts.iter().zip(&mut callouts) {
            let Some(node) = callout.node else { continue };
            let (card, size, group) = (layout.nodes[node], room_for(callout), graph.nodes[node].group);
            // Its region will grow around it, and must stay clear of the others.
            let grown = |spot: Rect| regions.get(group).map(|region| region.union(spot.grown(GAP)));
            let allowed = |spot| {
                let mut others = regions.iter().enumerate().filter(|(other, _)| *other != group);
                grown(spot).is_none_or(|own| {
                    own == regions[group]
                        || others.all(|(_, other)| !with_headroom(*other).overlaps(with_headroom(own)))
                })
            };
            let spot = layout.room_beside(card, size, tracks, &taken, allowed);
            if let Some(region) = spot.and_then(grown) {
                regions[group] = region;
            }
            *place = spot.unwrap_or_else(|| from_corner(point(whole.right + 2.0 * GAP, card.top), size));
            whole = whole.union(place.grown(GAP));
            taken.push(*place);
        }
        for empty in 0..if is_plain { 0 } else { diagram.vhosts.len() - regions.len() } {
            let by = point(
                (empty % 4) as f64 * (EMPTY_VHOST.width + GAP),
                (empty / 4) as f64 * (EMPTY_VHOST.height + 3.0 * GAP),
            );
            regions.push(from_corner(point(whole.left, whole.bottom + 3.0 * GAP) + by, EMPTY_VHOST));
        }
        let mut top = whole.top - HEADROOM;
        for (callout, place) in
            diagram.callouts.iter().zip(&mut callouts).rev().filter(|(callout, _)| callout.node.is_none())
        {
            let size = room_for(callout);
            top -= size.height + GAP;
            *place = from_corner(point(whole.left, top), size);
        }
        Self { regions, callouts }
    }

    pub fn around(&self, bounds: Rect) -> Rect {
        self.regions.iter().chain(&self.callouts).copied().fold(bounds, Rect::union)
    }

    pub fn draw(&self, picture: &Picture, language: Language) -> Html {
        let diagram = &picture.diagram;
        let vhosts = diagram.vhosts.iter().zip(self.regions.iter().copied());
        html! {
            <g>
                for (name, region) in vhosts.filter(|(_, region)| picture.level_of_detail.detail(*region) != Detail::Outline) {
                    <g data-vhost={name.clone()}>
                        { shape("vhost", svg::rounded_rect(region, 20.0)) }
                        { label("vhost-name", point(region.left + 14.0, region.top - 8.0), words::vhost(text::name(name)).say(language).into()) }
                    </g>
                }
                for (callout, room) in diagram.callouts.iter().zip(&self.callouts) {
                    { speak(callout, *room, callout.node.map(|node| picture.layout.nodes[node]), language) }
                }
            </g>
        }
    }
}

fn nearest(within: Rect, to: Point) -> Point {
    point(to.x.max(within.left).min(within.right), to.y.max(within.top).min(within.bottom))
}

fn speak(callout: &Callout, room: Rect, card: Option<Rect>, language: Language) -> Html {
    // In a language that needs less than its room, it keeps to the side that faces its node.
    let size = callout.size(language);
    let slack = Rect::around(
        room.centre(),
        warren::layout::size(room.size().width - size.width, room.size().height - size.height),
    );
    let place = Rect::around(nearest(slack, card.map_or(point(room.left, room.bottom), Rect::centre)), size);
    let sort = if callout.quote.is_some() { "refusal" } else { "note" };
    let mut drawn = Vec::new();
    if let Some(card) = card {
        let mut line = Curve::starting_at(nearest(place.grown(-12.0), card.centre()));
        let end = nearest(card.grown(-20.0), line.end());
        line.bend_to(line.end(), end, end);
        drawn.push(shape("leader", svg::curve(&line)));
    }
    drawn.push(shape("bubble", svg::rounded_rect(place, 9.0)));
    let mut start = point(place.left + PADDING, place.top + PADDING + 13.0);
    for (lines, class) in callout.lines(language).iter().zip(["said", "quote"]) {
        for line in lines {
            drawn.push(label(class, start, line.clone().into()));
            start.y += LINE;
        }
    }
    html! { <g role="note" data-callout={sort}>{ for drawn }</g> }
}
