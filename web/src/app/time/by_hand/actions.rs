//! What has been done by hand, and writing it into the scenario.

use warren::definitions::without_secrets;
use warren::scenario::Document;
use warren::simulation::{Change, History};
use warren::text::Language;
use yew::prelude::*;

use super::{button, refusal, restart};
use crate::app::PlayerProps;
use crate::app::parts::rows;
use crate::app::time::words;
use crate::app::workspace::{Command, Handle, Notice};
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

/// At the end and in the order of doing, since lines with the same time run in the order written.
pub fn with_manual_actions(text: &str, history: &History) -> String {
    if history.manual_actions().next().is_none() {
        return text.to_owned();
    }
    let lines = history.manual_actions().map(|action| format!("{}\n", action.statement));
    let text = format!("{}\n\n{}", text.trim_end(), lines.collect::<String>());
    // What is published by hand has never been in the document, so it may still hold a password.
    without_secrets(&text).unwrap_or(text)
}

/// An edit in mid-run cannot be written down.
pub fn was_edited(history: &History) -> bool {
    history.interventions().iter().any(|made| made.point.started && matches!(made.change, Change::Edit(_)))
}

/// Plays the new scenario from its start up to the same moment. So each action happens once, as a line, and what
/// is shown is what a link will show.
fn keep(workspace: &Handle, player: &Player) -> Notice {
    let text = player.history(|history| with_manual_actions(workspace.document().text(), history));
    let (started, was_edited) =
        player.history(|history| (history.present().point().started, was_edited(history)));
    let now = player.position();
    let document = Document::parse(&text);
    let has_new_errors = document.diagnostics().len() > workspace.document().diagnostics().len();
    player.load(document.scenario().into());
    if started {
        player.seek(now);
    }
    workspace.dispatch(Command::Rewrite(text));
    match (has_new_errors, was_edited) {
        (true, _) => Notice::Problem(words::kept_with_errors()),
        (_, true) => Notice::Done(words::kept_after_edits()),
        _ => Notice::Done(words::kept()),
    }
}

pub fn keep_button(PlayerProps { workspace, player }: &PlayerProps, language: Language) -> Html {
    let count = player.history(|history| history.manual_actions().count());
    let (workspace, player) = (workspace.clone(), player.clone());
    let onclick = move |_| workspace.dispatch(keep(&workspace, &player).into());
    html! {
        if count > 0 {
            <button type="button" class="button keep" title={words::about_keep().say(language)} {onclick}>
                { words::keep().say(language) }<span class="count" aria-hidden="true">{ count }</span>
            </button>
        }
    }
}

#[component]
pub fn ManualActions(props @ PlayerProps { player, .. }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let lines: Vec<_> = player.history(|history| {
        let lines = history.manual_actions().map(|action| {
            let (player, at) = (player.clone(), action.at);
            html! {
                <li><button type="button" class="row" onclick={move |_| player.pause_at(at)}><code>{ action.statement.to_string() }</code></button></li>
            }
        });
        lines.collect()
    });
    let about = if lines.is_empty() { words::no_manual_actions() } else { words::about_keep() };
    html! {
        <div class="manual-actions">
            <div class="actions">{ button(props, restart(), language) }{ keep_button(props, language) }</div>
            { refusal(player) }
            <p class="hint">{ about.say(language) }</p>
            { rows(lines.into_iter(), language) }
        </div>
    }
}
