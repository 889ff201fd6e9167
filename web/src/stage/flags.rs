//! Warning signs on nodes. What they warn of is the caller's business.

use warren::layout::point;
use warren::scenario::NodeKey;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::level_of_detail::Detail;
use super::node::label;
use super::picture::Picture;
use super::svg;

const OCTAGON: &str = "M-4.5-11h9l6.5 6.5v9l-6.5 6.5h-9l-6.5-6.5v-9z";
const TRIANGLE: &str = "M0-14l13 23h-26z";

#[derive(Clone, PartialEq)]
pub struct Flag {
    pub node: NodeKey,
    pub is_severe: bool,
    pub words: Phrase,
}

pub fn draw(flags: &[Flag], picture: &Picture, language: Language) -> Html {
    let signs = flags.iter().filter_map(|flag| {
        let node = picture.diagram.find(&flag.node).filter(|&node| picture.detail(node) != Detail::Outline)?;
        let card = picture.layout.nodes[node];
        let transform = svg::translate(point(card.left + 2.0, card.top + 2.0));
        let (severity, outline) = if flag.is_severe { ("fault", OCTAGON) } else { ("risk", TRIANGLE) };
        Some(html! {
            <g class="flag" {transform} role="img" aria-label={flag.words.say(language)} data-severity={severity}>
                <path d={outline} />
                { label("", point(0.0, 5.0), "!".into()) }
            </g>
        })
    });
    html! { <g>{ for signs }</g> }
}
