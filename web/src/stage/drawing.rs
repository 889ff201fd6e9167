//! The diagram as SVG: vhosts, edges and nodes, each named and able to take focus.

use warren::diagram::{Diagram, Edge};
use warren::layout::point;
use warren::scenario::LinkKind;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::level_of_detail::Detail;
use super::node::{self, Card, label, legible, shape};
use super::picture::Picture;
use super::{Editing, Selection, svg, words};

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
    pub fn draw(&self) -> Html {
        let diagram = &self.picture.diagram;
        html! {
            <>
                { self.picture.surroundings.draw(self.picture, self.language) }
                <g>{ for (0..diagram.edges.len()).map(|edge| self.edge(edge)) }</g>
                <g>{ for (0..diagram.nodes.len()).map(|node| self.node(node)) }</g>
            </>
        }
    }

    fn node(&self, index: usize) -> Html {
        let Self { picture, editing, language, .. } = *self;
        let (node, place, detail) =
            (&picture.diagram.nodes[index], picture.layout.nodes[index], picture.detail(index));
        let (id, name) = (node::id(node), format!("{} {}", node.caption.say(language), node.key.name));
        // Keyed, so that numbers written behind Yew's back never end up on another node or another element.
        let key = format!("{}:{}:{}:{id}", node.is_missing, node.key.vhost.len(), node.key.vhost);
        html! {
            <g
                {key}
                class={format!("node {}{}", node.key.kind.keyword(), if node.is_missing { " ghost" } else { "" })}
                transform={svg::translate(place.centre())}
                data-node={id}
                data-index={index.to_string()}
                role="button"
                tabindex="0"
                aria-label={name.clone()}
                aria-pressed={picture.selected.contains(&index).to_string()}
            >
                { tooltip(name, detail) }
                <Card key={detail as usize} node={node.clone()} size={place.size()} {detail} {editing} {language} />
            </g>
        }
    }

    fn edge(&self, index: usize) -> Html {
        let Self { picture, selected, language, .. } = *self;
        let (edge, route) = (&picture.diagram.edges[index], &picture.layout.routes[index]);
        let (name, detail) = (describe(&picture.diagram, edge, language), picture.edge_detail(index));
        let touched = matches!(selected, Some(Part::Node(node)) if node == edge.from || node == edge.to);
        let class =
            format!("edge{}{}", if touched { " touched" } else { "" }, if edge.idle { " idle" } else { "" });
        let line = (detail != Detail::Outline).then(|| svg::curve(&route.curve));
        let caption =
            route.label.filter(|&place| picture.level_of_detail.detail(place) == Detail::Full).map(|place| {
                let at = place.centre() - point(0.0, 12.0);
                match &edge.code {
                    Some(code) => label("label code", at, legible(code)),
                    None => label(
                        "label",
                        at,
                        edge.caption().map(|words| words.say(language)).unwrap_or_default().into(),
                    ),
                }
            });
        html! {
            <g
                {class}
                data-link={wording(edge.kind).0}
                data-index={index.to_string()}
                role="button"
                tabindex="0"
                aria-label={name.clone()}
                aria-pressed={(selected == Some(Part::Edge(index))).to_string()}
            >
                { tooltip(name, detail) }
                if let Some(line) = line {
                    { shape("reach", line.clone()) }
                    { shape("line", line) }
                    { shape("arrow", svg::arrowhead(&route.curve)) }
                }
                { caption.unwrap_or_default() }
            </g>
        }
    }
}

fn tooltip(name: String, detail: Detail) -> Html {
    html! { if detail != Detail::Outline { <title>{ name }</title> } }
}

/// An edge's name in the page, and what it does.
fn wording(kind: LinkKind) -> (&'static str, fn(String, String) -> Phrase) {
    match kind {
        LinkKind::Publish => ("publish", words::publishes),
        LinkKind::Bind => ("bind", words::is_bound),
        LinkKind::Consume => ("consume", words::consumes),
        LinkKind::DeadLetter => ("dead-letter", words::dead_letters),
        LinkKind::Alternate => ("alternate", words::falls_back),
        LinkKind::Forward => ("forward", words::forwards),
        LinkKind::Retry => ("retry", words::retries),
        LinkKind::Federation => ("federation", words::federates),
        LinkKind::Shovel => ("shovel", words::shovels),
    }
}

/// An edge as a sentence, with its key.
pub fn describe(diagram: &Diagram, edge: &Edge, language: Language) -> String {
    let name = |node: usize| diagram.nodes[node].name_in(language);
    let mut name = wording(edge.kind).1(name(edge.from), name(edge.to)).say(language);
    if let Some(key) = edge.key.as_ref().filter(|key| !key.is_empty()).or(edge.code.as_ref()) {
        name = format!("{name}: {key}");
    }
    if edge.idle { words::idle(name).say(language) } else { name }
}
