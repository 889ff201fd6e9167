//! The form of whatever is selected.

use warren::scenario::{LinkKind, NodeKey, NodeKind, Target};
use warren::text::{Language, Phrase};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::connections::{Connections, node_row};
use super::faults::{ClientRefusals, faults_on, use_faults};
use super::heading::heading;
use super::line_form::form;
use super::new_binding::new_binding;
use super::outcomes::Outcomes;
use super::overview::Overview;
use super::rules::Effective;
use super::several::several;
use super::words;
use crate::app::findings::SelectedFindings;
use crate::app::parts::{kind_icon, look, node_name};
use crate::app::time::ByHand;
use crate::app::workspace::{Command, Handle, declaration, is_implicit, on};
use crate::app::{PlayerProps, words as app_words};
use crate::explain::Growing;
use crate::icons;
use crate::language::use_language;
use crate::player::Player;
use crate::stage::{Link, Selection, is_touched};

#[component]
pub fn Details(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let sheet = use_node_ref();
    // A lesson's step must not take focus here, which would scroll a narrow page away from its words and its picture.
    let (just_added, replaced_a_form) =
        (workspace.asks.is_some(), workspace.form_key > 0 && workspace.is_selected_by_reader);
    use_effect_with(sheet.clone(), move |sheet| {
        sheet.cast::<Element>().filter(|_| replaced_a_form).inspect(|sheet| take_focus(sheet, just_added));
    });
    let faults = use_faults(workspace, player);
    let line = workspace.selection().and_then(|selection| match selection {
        Selection::Node(node) => workspace.staged().line_of(node),
        Selection::Nodes(_) => None,
        Selection::Link(link) => link.line_in(workspace.document().scenario()),
    });
    let faults = faults_on(&faults, line, language);
    let content = match workspace.selection() {
        None => html! {
            <>
                <Overview workspace={workspace.clone()} player={player.clone()} />
                <ByHand workspace={workspace.clone()} player={player.clone()} />
            </>
        },
        Some(Selection::Node(node)) => node_details(workspace, player, node, faults, language),
        Some(Selection::Nodes(nodes)) => several(workspace, nodes, language),
        Some(Selection::Link(link)) => link_details(workspace, player, link, faults, language),
    };
    html! { <div ref={sheet} class="sheet" tabindex="-1">{ content }</div> }
}

/// A new thing is ready to be named. Otherwise focus only comes here if it went with the last form.
fn take_focus(sheet: &Element, just_added: bool) {
    // On a touch screen, focus would raise the keyboard and scroll the stage away.
    // In an iframe that the reader has not entered, it would scroll the page around it.
    if is_touched() || gloo::utils::document().has_focus() != Ok(true) {
        return;
    }
    if let Some(input) = sheet.query_selector("input[type=text]").ok().flatten().filter(|_| just_added) {
        let input: HtmlInputElement = input.unchecked_into();
        let _ = input.focus();
        input.select();
    } else if gloo::utils::document().active_element().is_none_or(|focused| focused.tag_name() == "BODY") {
        let _ = sheet.unchecked_ref::<HtmlElement>().focus();
    }
}

fn node_details(
    workspace: &Handle,
    player: &Player,
    node: &NodeKey,
    faults: Html,
    language: Language,
) -> Html {
    let line = workspace.document().scenario().line_of(node);
    let body = match line {
        Some(_) => form(workspace, Target::Node(node.clone()), language),
        None if node.name.is_empty() => html! { <p>{ words::about_default_exchange().say(language) }</p> },
        None if node.is_built_in() => html! { <p>{ words::about_built_in().say(language) }</p> },
        None if let Some(timed) = (workspace.document().scenario().timeline.iter())
            .find(|timed| timed.action.declared() == Some(node)) =>
        {
            let action = Box::new(timed.action.without_line());
            form(workspace, Target::Action { at: timed.at, action, repeat: 0 }, language)
        }
        None if player.history(|history| {
            !history.plays_latest() && history.simulation().scenario().line_of(node).is_some()
        }) =>
        {
            html! { <p>{ words::removed_later().say(language) }</p> }
        }
        None if player.read(|simulation| simulation.find(node).is_some())
            && workspace.staged().line_of(node).is_none() =>
        {
            html! { <p>{ words::declared_by_a_link().say(language) }</p> }
        }
        None if workspace.staged().line_of(node).is_some() => {
            html! { <p class="error">{ words::line_is_broken().say(language) }</p> }
        }
        None => {
            let declare = declaration(node);
            html! {
                <>
                    <p class="error">{ words::not_declared().say(language) }</p>
                    <button type="button" class="button" onclick={on(workspace, move || Command::Edit(declare.clone()))}>
                        { words::declare().say(language) }
                    </button>
                </>
            }
        }
    };
    let state = html! {
        <>
            // First, since those below come and go as the run plays, and would move its buttons.
            <ByHand workspace={workspace.clone()} player={player.clone()} />
            <ClientRefusals player={player.clone()} node={node.clone()} />
            <Outcomes player={player.clone()} node={node.clone()} />
            <Growing player={player.clone()} node={node.clone()} />
            <SelectedFindings workspace={workspace.clone()} />
            <Effective workspace={workspace.clone()} player={player.clone()} node={node.clone()} />
        </>
    };
    let look = look(node.kind);
    let about = words::kind_and_purpose(look.title, look.purpose);
    html! {
        <>
            { heading(workspace, kind_icon(node.kind), node_name(node, language), about, line.is_some(), language) }
            { faults }
            { new_binding(workspace, node).unwrap_or_default() }
            // What has just been made wants its settings, and is not finished enough to be judged.
            if workspace.asks.is_some() { { body }{ state } } else { { state }{ body } }
            <Connections workspace={workspace.clone()} player={player.clone()} node={node.clone()} />
        </>
    }
}

fn link_details(workspace: &Handle, player: &Player, link: &Link, faults: Html, language: Language) -> Html {
    let (title, about): (Phrase, Phrase) = match link.kind {
        _ if is_implicit(link) => (app_words::binding(), words::about_default_exchange()),
        LinkKind::Bind => (app_words::binding(), app_words::binding_purpose()),
        LinkKind::Publish => (words::publishing(), words::about_publishing()),
        LinkKind::Consume if link.to.kind == NodeKind::Producer => {
            (words::replying(), words::about_awaiting_replies())
        }
        LinkKind::Reply => (words::replying(), words::about_replying()),
        LinkKind::Consume => (words::consuming(), words::about_consuming()),
        LinkKind::DeadLetter => (words::dead_letter_route(), words::about_dead_letter_route()),
        LinkKind::Alternate => (words::alternate_route(), words::about_alternate_route()),
        LinkKind::Forward => (words::forwarding(), words::about_forwarding()),
        LinkKind::Retry => (words::retrying(), words::about_retrying()),
        LinkKind::Federation => (words::federation_link(), words::about_federation_link()),
        LinkKind::Shovel => (words::shovel(), words::about_shovel()),
    };
    let written =
        link.statement.clone().filter(|statement| workspace.document().line_of(statement).is_some());
    let icon = html! { <span class="kind-icon">{ icons::BINDING.html() }</span> };
    html! {
        <>
            { heading(workspace, icon, title.say(language), about, !is_implicit(link), language) }
            { faults }
            if let Some(statement) = written { { form(workspace, statement, language) } }
            <SelectedFindings workspace={workspace.clone()} />
            <ByHand workspace={workspace.clone()} player={player.clone()} />
            <section>
                <h3>{ words::joins().say(language) }</h3>
                <ul class="rows">
                    for end in [&link.from, &link.to] { { node_row(workspace, end, language) } }
                </ul>
            </section>
        </>
    }
}
