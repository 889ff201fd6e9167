//! Acting on the run by hand. Each button does what an `at` line would, so that it can be kept as one.

mod actions;
mod held;
mod instances;
mod rows;

pub use actions::{ManualActions, was_edited, with_manual_actions};
use instances::{InstanceCounts, Instances};
use warren::scenario::{Binding, FieldName, Kind, Literal, NodeKey, NodeKind, Statement};
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::renamed::{players_name, shown_name};
use super::words;
use crate::app::PlayerProps;
use crate::app::workspace::{Handle, Notice};
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};
use crate::stage::{Link, Selection};

/// A button's label, and what it does if it can do anything now.
type Offer = (Phrase, Option<Statement>);

/// What can be done to the selection, or with none, to the broker.
#[component]
pub fn ByHand(props @ PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let offers = player.read(|simulation| match workspace.selection() {
        None => vec![restart()],
        Some(Selection::Nodes(_)) => Vec::new(),
        Some(Selection::Node(node)) => for_node(simulation, node, &shown_name(workspace, player, node)),
        Some(Selection::Link(link)) => for_binding(simulation, workspace, player, link).into_iter().collect(),
    });
    let held = workspace.selected_node().map(|node| html! { <held::Deliveries workspace={workspace.clone()} player={player.clone()} node={node.clone()} /> });
    html! {
        if !offers.is_empty() {
            <section class="by-hand">
                <h3>{ words::act_now().say(language) }</h3>
                <div class="actions">{ for offers.into_iter().map(|offer| button(props, offer, language)) }</div>
                if let Some(node) = workspace.selected_node() {
                    <Instances workspace={workspace.clone()} player={player.clone()} node={node.clone()} />
                }
                { held }
                { refusal(player) }
                { actions::keep_button(props, language) }
            </section>
        }
    }
}

fn restart() -> Offer {
    (words::restart_broker(), Some(Statement::new(Kind::Restart)))
}

fn on_node(kind: Kind, node: &NodeKey) -> Statement {
    Statement::new(kind)
        .with(FieldName::Node, Literal::Node(node.kind, node.name.clone()))
        .in_vhost(&node.vhost)
}

/// `shown` is what `simulation` calls the node, if a rename lies ahead.
fn for_node(simulation: &Simulation, node: &NodeKey, shown: &NodeKey) -> Vec<Offer> {
    let offers = match node.kind {
        NodeKind::Producer | NodeKind::Consumer => {
            InstanceCounts::of(simulation, shown).map(|counts| counts.offers(node))
        }
        NodeKind::Queue => simulation.find(shown).map(|_| {
            let purge = Statement::new(Kind::Purge).with(FieldName::Queue, Literal::text(&node.name));
            vec![(words::purge(), Some(purge.in_vhost(&node.vhost)))]
        }),
        NodeKind::Exchange => None,
    };
    offers.unwrap_or_default()
}

fn for_binding(simulation: &Simulation, workspace: &Handle, player: &Player, link: &Link) -> Option<Offer> {
    let line = link.line_in(workspace.document().scenario())?;
    let binding = workspace.document().scenario().all_bindings().find(|binding| binding.line == line)?;
    let mut statement = workspace.document().statement(line)?.clone();
    let [source, destination] =
        [&binding.source_key(), &binding.destination].map(|node| shown_name(workspace, player, node));
    if !simulation.is_bound(&Binding { source: source.name, destination, ..binding.clone() }) {
        return Some((words::bind(), Some(statement)));
    }
    statement.kind = Kind::Unbind;
    Some((words::unbind(), Some(statement)))
}

fn button(
    PlayerProps { workspace, player }: &PlayerProps,
    (label, statement): Offer,
    language: Language,
) -> Html {
    let (workspace, player) = (workspace.clone(), player.clone());
    let onclick = statement.map(|statement| {
        Callback::from(move |click: MouseEvent| {
            // The second click of a double click would meet the opposite button, such as Resume after Pause.
            if click.detail() < 2 || statement.kind == Kind::Scale {
                act(&workspace, &player, statement.clone());
            }
        })
    });
    html! { <button type="button" class="button" disabled={onclick.is_none()} {onclick}>{ label.say(language) }</button> }
}

/// The broker's words, if it refused the last thing that was done by hand.
fn refusal(player: &Player) -> Html {
    player.read(|simulation| {
        let refused = simulation.refused().iter().find(|refused| refused.line.is_none());
        html! { if let Some(refused) = refused { <p class="error" role="alert">{ refused.refusal.to_string() }</p> } }
    })
}

fn act(workspace: &Handle, player: &Player, statement: Statement) {
    let statement = statement.with_nodes_renamed(&|node| Some(players_name(workspace, player, node)));
    if let Err(problem) = player.act(statement) {
        workspace.dispatch(Notice::Problem(problem).into());
    }
}
