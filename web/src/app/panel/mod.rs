//! The side panel. Every tab stays mounted, so that it keeps what was typed into it.

mod changes;
mod code;
mod connections;
mod details;
mod editor;
mod explain;
mod faults;
mod fixes;
mod heading;
mod line_form;
mod live;
mod new_binding;
mod observed;
mod outcomes;
mod overview;
mod publish;
mod rules;
mod several;
mod words;

pub use live::LivePanel;
use yew::prelude::*;

use super::form::{OnDiscard, draft};
use super::workspace::{Command, Notice, Tab, on};
use super::{PlayerProps, tabs};
use crate::icons;
use crate::language::use_say;

const TABS: [Tab; 5] = [Tab::Details, Tab::Text, Tab::Publish, Tab::Explain, Tab::Code];

#[component]
pub fn Panel(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    draft::use_committing();
    let on_discard = use_callback(workspace.dispatcher(), |why, dispatcher| {
        dispatcher.dispatch(Notice::Problem(why).into())
    });
    let errors = faults::use_faults(workspace, player).len();
    let tab_button = |(index, tab): (usize, Tab)| {
        let (icon, label) = match tab {
            Tab::Details => (icons::SLIDERS, words::details()),
            Tab::Text => (icons::TEXT, words::text()),
            Tab::Publish => (icons::SEND, words::publish()),
            Tab::Explain => (icons::QUESTION, crate::explain::words::explain()),
            Tab::Code => (icons::EXPORT, code::code()),
        };
        let label = html! {
            <>
                { icon.html() }{ say(label) }
                if tab == Tab::Text && errors > 0 {
                    <span class="error-count" title={say(words::errors())}>{ errors }</span>
                }
            </>
        };
        tabs::tab(tab_id(index), workspace.tab == tab, on(workspace, move || Command::ShowTab(tab)), label)
    };
    let tab_panel = |(index, tab): (usize, Tab)| {
        let (run, form_key, hidden) = (workspace.run(), workspace.form_key, workspace.tab != tab);
        let (workspace, player) = (workspace.clone(), player.clone());
        let (key, content) = match tab {
            Tab::Details => {
                (format!("details {run} {form_key}"), html! { <details::Details {workspace} {player} /> })
            }
            Tab::Text => (format!("text {run}"), html! { <editor::Editor {workspace} {player} /> }),
            Tab::Publish => (format!("publish {run}"), html! { <publish::Publish {workspace} {player} /> }),
            Tab::Explain => {
                (format!("explain {run}"), html! { <explain::ExplainTab {workspace} {player} /> })
            }
            Tab::Code => ("code".to_owned(), html! { <code::CodeTab {workspace} /> }),
        };
        html! { <div {key} class="tab-panel" role="tabpanel" aria-labelledby={tab_id(index)} {hidden}>{ content }</div> }
    };
    // On a phone, a raised panel shares the screen with the picture. Any other is reached by scrolling.
    let is_raised = match workspace.tab {
        Tab::Details => workspace.selection().is_some() && workspace.is_selected_by_reader,
        _ => workspace.lesson.is_some(),
    };
    let class = classes!(
        "panel",
        matches!(workspace.tab, Tab::Text | Tab::Code).then_some("wide"),
        is_raised.then_some("raised")
    );
    html! {
        <aside {class} aria-label={say(words::side_panel())} hidden={workspace.panel_hidden}>
            <div class="tabs" role="tablist">{ for TABS.into_iter().enumerate().map(tab_button) }</div>
            <ContextProvider<OnDiscard> context={OnDiscard(on_discard)}>
                { TABS.into_iter().enumerate().map(tab_panel).collect::<Html>() }
            </ContextProvider<OnDiscard>>
        </aside>
    }
}

fn tab_id(index: usize) -> String {
    format!("tab-{index}")
}
