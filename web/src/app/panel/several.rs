//! With several nodes selected: which they are, and what can be done to all of them.

use warren::scenario::NodeKey;
use warren::text::Language;
use yew::prelude::*;

use super::connections::node_row;
use super::heading::heading;
use super::words;
use crate::app::parts::rows;
use crate::app::workspace::Handle;
use crate::icons;

pub fn several(workspace: &Handle, nodes: &[NodeKey], language: Language) -> Html {
    let icon = html! { <span class="kind-icon">{ icons::SEVERAL.html() }</span> };
    let title = words::nodes_selected(nodes.len()).say(language);
    Html::from_iter([
        heading(workspace, icon, title, words::about_several(), true, language),
        rows(nodes.iter().map(|node| node_row(workspace, node, language)), language),
    ])
}
