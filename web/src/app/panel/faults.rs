//! Everything wrong with the scenario: in its text, and what the broker refused to declare.

use warren::scenario::Diagnostic;
use warren::text::Language;
use yew::prelude::*;

use crate::app::workspace::Handle;
use crate::player::{Player, Signal, use_signal};

/// The mistakes and refusals of the scenario, in the order of their lines.
#[hook]
pub fn use_faults(workspace: &Handle, player: &Player) -> Vec<Diagnostic> {
    use_signal(player, Signal::Edit);
    let mut faults = workspace.document().diagnostics().to_vec();
    // Before an edit, the run knows its lines by numbers that they may no longer have.
    let refusals = player.history(|history| {
        history.plays_latest().then(|| history.simulation().diagnostics(workspace.document()))
    });
    faults.extend(refusals.into_iter().flatten());
    faults.sort_by_key(|fault| fault.line);
    faults
}

/// Those of one line.
pub fn faults_on(faults: &[Diagnostic], line: Option<usize>, language: Language) -> Html {
    let said = |fault: &Diagnostic| {
        html! { <p class="error" role="alert">{ fault.problem.say(language) }<span>{ fault.hint.say(language) }</span></p> }
    };
    faults.iter().filter(|fault| Some(fault.line) == line).map(said).collect()
}
