//! The diagram as SVG: vhosts, edges and nodes, each named and able to take focus.

use warren::scenario::LinkKind;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::node::{self, Card, label, legible, shape};
use super::scene::Picture;
use super::sight::Detail;
use super::{Editing, Selection, svg, words};
use crate::diagram::{Diagram, Edge};
use crate::layout::point;

/// A node or an edge, by its index in the diagram.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Node(usize),
    Edge(usize),
}

impl Part {
    /// The part that an event happened on.
    pub fn under(event: &Event) -> Option<Self> {
        let element = event.target_dyn_into::<web_sys::Element>()?.closest("[data-index]").ok()??;
        let index = element.get_attribute("data-index")?.parse().ok()?;
        Some(if element.has_attribute("data-node") { Self::Node(index) } else { Self::Edge(index) })
    }

    pub fn of(selection: &Selection, diagram: &Diagram) -> Option<Self> {
        match selection {
            Selection::Node(key) => diagram.find(key).map(Self::Node),
            Selection::Nodes(_) => None,
            Selection::Link(link) => diagram.find_link(link).map(Self::Edge),
        }
    }

    pub fn selection(self, diagram: &Diagram) -> Option<Selection> {
        Some(match self {
            Self::Node(node) => Selection::Node(diagram.nodes.get(node)?.key.clone()),
            Self::Edge(edge) => Selection::Link(diagram.link(diagram.edges.get(edge)?)),
        })
    }
}

pub struct Drawing<'a> {
    pub picture: &'a Picture,
    pub selected: Option<Part>,
    pub editing: Option<Editing>,
    pub language: Language,
}

impl Drawing<'_> {
    pub fn html(&self) -> Html {
        let diagram = &self.picture.diagram;
        html! {
            <>
                <g>{self.picture.surroundings.html(self.picture, self.language)}</g>
                <g>{for diagram.edges.iter().enumerate().map(|(index, edge)| self.edge(index, edge))}</g>
                <g>{for (0..diagram.nodes.len()).map(|index| self.node(index))}</g>
            </>
        }
    }

    fn node(&self, index: usize) -> Html {
        let (node, place) = (&self.picture.diagram.nodes[index], self.picture.layout.nodes[index]);
        let kind = node.key.kind;
        let id = node::id(node);
        let name = format!("{} {}", node.caption.say(self.language), node.key.name);
        let (selected, detail) = (self.picture.selected.contains(&index), self.picture.detail(index));
        html! {
            // Keyed, so that numbers written behind Yew's back never end up on another node.
            <g key={format!("{}:{}:{}:{id}", node.ghost, node.key.vhost.len(), node.key.vhost)}
                class={classes!("node", kind.keyword(), node.ghost.then_some("ghost"))}
                transform={svg::translate(place.centre())} data-node={id.clone()} data-index={index.to_string()}
                role="button" tabindex="0" aria-label={name.clone()} aria-pressed={selected.to_string()}>
                {title(name, detail)}
                <Card key={detail as u8} node={node.clone()} size={place.size()} {detail} editing={self.editing} language={self.language} />
            </g>
        }
    }

    fn edge(&self, index: usize, edge: &Edge) -> Html {
        let (diagram, route) = (&self.picture.diagram, &self.picture.layout.routes[index]);
        let name = describe(diagram, edge, self.language);
        let (sight, mut parts) = (self.picture.sight, Vec::new());
        let detail = self.picture.edge_detail(index);
        if detail != Detail::Outline {
            let line = svg::curve(&route.curve);
            parts = vec![
                title(name.clone(), detail),
                shape("reach", line.clone()),
                shape("line", line),
                shape("arrow", svg::arrowhead(&route.curve)),
            ];
        }
        if let Some(place) = route.label.filter(|&place| sight.detail(place) == Detail::Full) {
            let at = place.centre() - point(0.0, 12.0);
            parts.push(match &edge.code {
                Some(code) => label("label code", at, legible(code)),
                None => label(
                    "label",
                    at,
                    edge.caption().map(|words| words.say(self.language)).unwrap_or_default().into(),
                ),
            });
        }
        let selected = self.selected == Some(Part::Edge(index));
        let touched = [edge.from, edge.to].map(|node| Some(Part::Node(node))).contains(&self.selected);
        html! {
            <g class={classes!("edge", touched.then_some("touched"), edge.idle.then_some("idle"))} data-link={wording(diagram, edge).0} data-index={index.to_string()}
                role="button" tabindex="0" aria-label={name} aria-pressed={selected.to_string()}>
                {parts}
            </g>
        }
    }
}

fn title(name: String, detail: Detail) -> Html {
    if detail == Detail::Outline {
        Html::default()
    } else {
        html! { <title>{name}</title> }
    }
}

/// An edge's name in the page, and what it does.
fn wording(diagram: &Diagram, edge: &Edge) -> (&'static str, Phrase) {
    let (from, to) = (&diagram.nodes[edge.from].name, &diagram.nodes[edge.to].name);
    match edge.kind {
        LinkKind::Publish => ("publish", words::publishes(from, to)),
        LinkKind::Bind => ("bind", words::is_bound(from, to)),
        LinkKind::Consume => ("consume", words::consumes(from, to)),
        LinkKind::DeadLetter => ("dead-letter", words::dead_letters(from, to)),
        LinkKind::Alternate => ("alternate", words::falls_back(from, to)),
        LinkKind::Forward => ("forward", words::forwards(from, to)),
        LinkKind::Retry => ("retry", words::retries(from, to)),
        LinkKind::Federation => ("federation", words::federates(from, to)),
        LinkKind::Shovel => ("shovel", words::shovels(from, to)),
    }
}

/// An edge as a sentence, with its key.
pub fn describe(diagram: &Diagram, edge: &Edge, language: Language) -> String {
    let mut name = wording(diagram, edge).1.say(language);
    if let Some(key) = edge.key.as_ref().filter(|key| !key.is_empty()).or(edge.code.as_ref()) {
        name = format!("{name}: {key}");
    }
    if edge.idle { words::idle(name).say(language) } else { name }
}
