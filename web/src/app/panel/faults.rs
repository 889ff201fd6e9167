//! Everything wrong with the scenario: in its text, and what the broker refused.

use warren::scenario::{Diagnostic, NodeKey, NodeKind};
use warren::text::Language;
use yew::prelude::*;

use crate::app::workspace::Handle;
use crate::language::use_language;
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

#[derive(PartialEq, Properties)]
pub struct ClientRefusalsProps {
    pub player: Player,
    pub node: NodeKey,
}

/// Why the broker refuses a client. Its callouts say the same, but may be out of view or left out.
#[component]
pub fn ClientRefusals(ClientRefusalsProps { player, node }: &ClientRefusalsProps) -> Html {
    use_signal(player, Signal::Edit);
    let (language, diagram) = (use_language(), player.diagram());
    let client = diagram.find(node).filter(|_| matches!(node.kind, NodeKind::Producer | NodeKind::Consumer));
    let callouts = diagram.callouts.iter().filter(|callout| client.is_some() && callout.node == client);
    Html::from_iter(callouts.filter_map(|callout| {
        let quote = callout.quote.as_ref()?;
        Some(html! { <p class="error">{ callout.said.say(language) }<span>{ quote }</span></p> })
    }))
}
