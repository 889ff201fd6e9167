//! Warning signs on nodes. What they warn of is the caller's business.

use warren::scenario::NodeKey;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::scene::Picture;
use super::sight::Detail;
use super::svg;
use crate::layout::point;

const OCTAGON: &str = "M-4.5-11h9l6.5 6.5v9l-6.5 6.5h-9l-6.5-6.5v-9z";
const TRIANGLE: &str = "M0-14l13 23h-26z";

#[derive(Clone, PartialEq)]
pub struct Flag {
    pub node: NodeKey,
    pub is_severe: bool,
    pub words: Phrase,
}

pub fn html(flags: &[Flag], picture: &Picture, language: Language) -> Html {
    let sign = |flag: &Flag| {
        let node =
            picture.diagram.find(&flag.node).filter(|&node| picture.detail(node) != Detail::Outline)?;
        let card = picture.layout.nodes[node];
        let (severity, outline) = if flag.is_severe { ("fault", OCTAGON) } else { ("risk", TRIANGLE) };
        let place = svg::translate(point(card.left + 2.0, card.top + 2.0));
        Some(html! {
            <g class="flag" role="img" aria-label={flag.words.say(language)} data-severity={severity} transform={place}>
                <path d={outline} /><text y="5">{"!"}</text>
            </g>
        })
    };
    flags.iter().filter_map(sign).collect()
}
