//! Which node or edge of the picture an event is about.

use yew::prelude::*;

use super::gesture::Selection;
use super::picture::ShownPicture;

/// A node or an edge, by its index in the picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Node(usize),
    Edge(usize),
}

/// The number in this attribute of the element that an event happened on, or of one around it.
pub fn index_under(event: &Event, attribute: &str) -> Option<(web_sys::Element, usize)> {
    let element = event.target_dyn_into::<web_sys::Element>()?.closest(&format!("[{attribute}]")).ok()??;
    let index = element.get_attribute(attribute)?.parse().ok()?;
    Some((element, index))
}

impl Part {
    /// The part that an event happened on.
    pub fn under(event: &Event) -> Option<Self> {
        let (element, index) = index_under(event, "data-index")?;
        Some(if element.has_attribute("data-node") { Self::Node(index) } else { Self::Edge(index) })
    }

    /// What choosing it selects. Of several edges that are drawn as one, that is `member` or else the first.
    pub fn selection(self, picture: &ShownPicture, member: Option<usize>) -> Option<Selection> {
        Some(match self {
            Self::Node(node) => {
                Selection::Node(picture.diagram.nodes.get(node).filter(|node| node.count == 1)?.key.clone())
            }
            Self::Edge(edge) => {
                let members = picture.folded.edge_members.get(edge)?;
                let member = member.filter(|member| members.contains(member)).unwrap_or(members[0]);
                Selection::Link(picture.source.link(&picture.source.edges[member]))
            }
        })
    }
}
