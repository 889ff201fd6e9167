//! The verdict on each `expect` line.

use std::rc::Rc;

use warren::simulation::Verdict;
use yew::prelude::*;

use super::words;
use crate::app::parts::rows;
use crate::app::workspace::Handle;
use crate::icons;
use crate::language::use_language;
use crate::player::Player;

#[derive(Properties, PartialEq)]
pub struct VerdictProps {
    pub workspace: Handle,
    pub player: Player,
    pub verdicts: Rc<Vec<Verdict>>,
}

/// What `line` says, without its comment.
pub fn line_text(workspace: &Handle, line: usize) -> String {
    workspace.document().statement(line).map(ToString::to_string).unwrap_or_default()
}

#[component]
pub fn Checks(VerdictProps { workspace, player, verdicts }: &VerdictProps) -> Html {
    let language = use_language();
    let held = verdicts.iter().filter(|verdict| verdict.failures.is_empty()).count();
    let check = |verdict: &Verdict| {
        let (class, icon, outcome) = match verdict.failures.is_empty() {
            true => ("holds", icons::CHECK, words::check_holds()),
            false => ("fails", icons::WARNING, words::check_fails()),
        };
        let (player, at) = (player.clone(), verdict.at);
        html! {
            <li>
                <button type="button" class={classes!("row", class)} onclick={move |_| player.pause_at(at)}>
                    { icon.html() }
                    <span class="visually-hidden">{ outcome.say(language) }</span>
                    <code>{ line_text(workspace, verdict.line) }</code>
                    for failure in &verdict.failures { <span class="failure">{ failure.say(language) }</span> }
                </button>
            </li>
        }
    };
    html! {
        <div class="checks">
            <p class="hint">{ words::checks_held(held, verdicts.len()).say(language) }</p>
            { rows(verdicts.iter().map(check), language) }
        </div>
    }
}
