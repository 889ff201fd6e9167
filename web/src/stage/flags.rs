//! Warning signs on nodes. What they warn of is the caller's business.

use rustc_hash::FxHashSet;
use warren::drawing::path;
use warren::scenario::NodeKey;
use yew::prelude::*;

use super::level_of_detail::Detail;
use super::picture::ShownPicture;

const EXCLAMATION_MARK: &str = "M0-5v5M0 4.5v.1";
const OCTAGON: &str = "M-4.5-11h9l6.5 6.5v9l-6.5 6.5h-9l-6.5-6.5v-9z";
const TRIANGLE: &str = "M0-14l13 23h-26z";

#[derive(Clone, PartialEq)]
pub struct Flag {
    pub node: NodeKey,
    pub is_severe: bool,
    pub words: String,
}

/// A folded node shows the first of its members' signs.
pub fn draw(flags: &[Flag], picture: &ShownPicture) -> Html {
    let mut flagged = FxHashSet::default();
    let signs = flags.iter().filter_map(|flag| {
        let node = picture
            .diagram
            .find(&flag.node)
            .filter(|&node| picture.detail(node) != Detail::Outline && flagged.insert(node))?;
        let transform = format!("{}scale(.8)", path::translate(picture.layout.nodes[node].corner()));
        let (severity, outline) = if flag.is_severe { ("fault", OCTAGON) } else { ("risk", TRIANGLE) };
        Some(html! {
            <g class="flag" {transform} role="img" aria-label={flag.words.clone()} data-severity={severity}>
                <path d={outline} />
                <path class="flag-mark" d={EXCLAMATION_MARK} />
            </g>
        })
    });
    html! { <g>{ for signs }</g> }
}
