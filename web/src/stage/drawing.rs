//! The picture as SVG: vhosts, callouts, edges and nodes, each named and able to take focus.

use warren::drawing::{describe, edge_line, link_keyword, node_classes, node_id, path};
use warren::text::Language;
use yew::prelude::*;

use super::items::{items, items_with_selection, shape};
use super::level_of_detail::Detail;
use super::node::{HandlesOf, NodeView};
use super::picture::ShownPicture;
use super::words;

/// An edge that stands for more than this many is named by their count.
const MOST_NAMED: usize = 3;

pub struct Drawing<'a> {
    pub picture: &'a ShownPicture,
    /// `None` where nothing can be edited.
    pub handles: Option<HandlesOf>,
    pub language: Language,
}

impl Drawing<'_> {
    pub fn draw(&self) -> Html {
        let picture = self.picture;
        let vhosts = picture.vhosts().zip(&picture.layout.groups);
        let vhosts =
            vhosts.filter(|(_, border)| picture.level_of_detail().detail(**border) != Detail::Outline);
        html! {
            <>
                <g>
                    for ((name, parts), _) in vhosts {
                        <g data-vhost={name.to_owned()}>{ items(&parts) }</g>
                    }
                    for note in &picture.notes {
                        <g role="note" data-callout={note.kind.keyword()}>{ items(&note.items) }</g>
                    }
                </g>
                <g>{ for (0..picture.diagram.edges.len()).map(|edge| self.edge(edge)) }</g>
                <g>{ for (0..picture.diagram.nodes.len()).map(|node| self.node(node)) }</g>
            </>
        }
    }

    fn node(&self, index: usize) -> Html {
        let Self { picture, handles, language, .. } = *self;
        let (node, detail) = (&picture.diagram.nodes[index], picture.detail(index));
        let (id, caption) = (node_id(node), node.caption.say(language));
        let name = match node.count {
            1 => format!("{caption} {}", node.key.name),
            count => words::unfold(count, caption, &node.name).say(language),
        };
        // Keyed, so that numbers written behind Yew's back never end up on another node or another element.
        html! {
            <g
                key={format!("{}:{}:{}:{id}", node.is_missing, node.key.vhost.len(), node.key.vhost)}
                class={node_classes(node)}
                transform={path::translate(picture.layout.nodes[index].corner())}
                data-node={id.clone()}
                data-index={index.to_string()}
                role="button"
                tabindex="0"
                aria-label={name.clone()}
                aria-pressed={picture.selected.contains(&index).to_string()}
            >
                if detail != Detail::Outline {
                    <title>{ name }</title>
                }
                <NodeView
                    key={detail as usize}
                    {id}
                    kind={node.key.kind}
                    card={picture.cards[index].clone()}
                    face={picture.faces[index].clone()}
                    {detail}
                    handles={handles.filter(|_| detail == Detail::Full).map(|handles_of| handles_of(picture, index, language))}
                    {language}
                />
            </g>
        }
    }

    fn edge(&self, index: usize) -> Html {
        let (picture, selected_edge, language) = (self.picture, self.picture.selected_edge, self.language);
        let (edge, route, members) = (
            &picture.diagram.edges[index],
            &picture.layout.routes[index],
            &picture.folded.edge_members[index],
        );
        let sentences =
            members.iter().map(|&member| describe(&picture.source, &picture.source.edges[member], language));
        let name = match Vec::from_iter(sentences.take(MOST_NAMED)).join("; ") {
            first if members.len() > MOST_NAMED => {
                warren::drawing::words::and_more(first, members.len() - MOST_NAMED).say(language)
            }
            all => all,
        };
        let is_touched = matches!(picture.selected[..], [node] if node == edge.from || node == edge.to);
        let is_selected = selected_edge.is_some_and(|member| picture.folded.edge_of[member] == Some(index));
        html! {
            <g
                class={classes!("edge", is_touched.then_some("touched"), edge.idle.then_some("idle"))}
                data-link={link_keyword(edge.kind)}
                data-index={index.to_string()}
                role="button"
                tabindex="0"
                aria-label={name.clone()}
                aria-pressed={is_selected.to_string()}
            >
                if picture.edge_detail(index) != Detail::Outline {
                    <title>{ name }</title>
                    { shape("reach", path::curve(&route.curve)) }
                    { items(&edge_line(&route.curve)) }
                }
                if route.label.is_some_and(|place| picture.level_of_detail().detail(place) == Detail::Full) {
                    { items_with_selection(&picture.label(index), selected_edge) }
                }
            </g>
        }
    }
}
