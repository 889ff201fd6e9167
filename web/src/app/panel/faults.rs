//! Everything wrong with the scenario: in its text, and what the broker refused to declare.

use warren::scenario::Diagnostic;
use yew::prelude::*;

use crate::app::workspace::Handle;
use crate::player::{Player, Signal, use_signal};

/// In the order of their lines.
#[hook]
pub fn use_faults(workspace: &Handle, player: &Player) -> Vec<Diagnostic> {
    use_signal(player, Signal::Edit);
    let mut faults = workspace.document().diagnostics().to_vec();
    for refusal in player.read(|simulation| simulation.diagnostics(workspace.document())) {
        faults.insert(faults.partition_point(|fault| fault.line <= refusal.line), refusal);
    }
    faults
}
