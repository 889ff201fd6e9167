//! What an exchange or a queue receives from and sends to, with a way to add more that needs no dragging.

use warren::scenario::{Edit, LinkKind, NodeKey, NodeKind};
use warren::text::Language;
use yew::prelude::*;

use super::words;
use crate::app::form::Select;
use crate::app::parts::{kind_icon, node_name, row, rows};
use crate::app::words::name_and_kind;
use crate::app::workspace::{Command, Handle, is_implicit, on, removal};
use crate::icons;
use crate::language::use_language;
use crate::player::{Player, Signal, use_signal};
use crate::stage::{Link, Selection};

#[derive(Properties, PartialEq)]
pub struct ConnectionsProps {
    pub workspace: Handle,
    pub player: Player,
    pub node: NodeKey,
}

#[component]
pub fn Connections(ConnectionsProps { workspace, player, node }: &ConnectionsProps) -> Html {
    let language = use_language();
    use_signal(player, Signal::Edit);
    // A producer's exchanges and a consumer's queues are fields of its form.
    if matches!(node.kind, NodeKind::Producer | NodeKind::Consumer) && !workspace.is_live() {
        return Html::default();
    }
    let scenario = workspace.document().scenario();
    let diagram = player.diagram();
    let index = diagram.find(node);
    let section = |incoming: bool| {
        let edges: Vec<_> = diagram
            .edges
            .iter()
            .filter(|edge| Some(if incoming { edge.to } else { edge.from }) == index)
            .collect();
        let listed = edges.into_iter().map(|edge| {
            let detail = edge.caption().map(|caption| caption.say(language)).or_else(|| edge.code.clone());
            link_row(workspace, &diagram.link(edge), incoming, detail.unwrap_or_default(), language)
        });

        let (title, prompt) = if incoming {
            (words::receives_from(), words::add_source())
        } else {
            (words::sends_to(), words::add_target())
        };
        let offers = scenario.nodes().filter(|(other, _)| *other != node && !workspace.is_live()).filter_map(
            |(other, _)| {
                let (from, to) = if incoming { (other, node) } else { (node, other) };
                let link = LinkKind::between(from, to).filter(|link| *link != LinkKind::DeadLetter)?;
                let label = name_and_kind(&other.name, other.kind.noun()).say(language);
                Some((label, Edit::Connect { link, from: from.clone(), to: to.clone() }))
            },
        );
        let (mut options, edits): (Vec<_>, Vec<_>) = offers.unzip();
        options.insert(0, prompt.say(language));
        let (dispatcher, can_add) = (workspace.dispatcher(), !edits.is_empty());
        let on_choose = Callback::from(move |chosen: usize| {
            edits
                .get(chosen.wrapping_sub(1))
                .inspect(|&edit| dispatcher.dispatch(Command::Edit(edit.clone())));
        });
        html! {
            if can_add || listed.len() > 0 {
                <section>
                    <h3>{ title.say(language) }</h3>
                    { rows(listed, language) }
                    if can_add { <Select label={prompt.say(language)} {options} chosen=0 {on_choose} /> }
                </section>
            }
        }
    };
    html! { <>{ section(true) }{ section(false) }</> }
}

/// A binding's row leads to the binding, and any other to the node at the far end.
fn link_row(workspace: &Handle, link: &Link, incoming: bool, detail: String, language: Language) -> Html {
    let other = if incoming { &link.from } else { &link.to };
    let selection = Selection::Link(link.clone());
    let target = if link.kind == LinkKind::Bind { selection.clone() } else { Selection::Node(other.clone()) };
    let name = node_name(other, language);
    let onclick = on(workspace, move || Command::Edit(removal(selection.clone())));
    let remove = icons::CLOSE.button(
        "quiet",
        words::disconnect(&name).say(language),
        (!is_implicit(link)).then_some(onclick),
    );
    row(
        kind_icon(other.kind),
        name,
        detail,
        on(workspace, move || Command::Select(Some(target.clone()))),
        if workspace.is_live() { Html::default() } else { remove },
    )
}

pub fn node_row(workspace: &Handle, node: &NodeKey, language: Language) -> Html {
    let selection = Selection::Node(node.clone());
    let select = on(workspace, move || Command::Select(Some(selection.clone())));
    row(
        kind_icon(node.kind),
        node_name(node, language),
        node.kind.noun().say(language),
        select,
        Html::default(),
    )
}
