//! Makes the simulation follow the workspace.

use yew::prelude::*;

use super::address;
use super::workspace::Handle;
use crate::player::Player;

/// A player that starts each opened scenario, and takes edits as it runs.
#[hook]
pub fn use_player(workspace: &Handle) -> Player {
    let player = (*use_memo((), |()| Player::new(workspace.staged().clone()))).clone();
    let loaded_run = use_mut_ref(|| 0);
    let (follower, cue, document) = (player.clone(), workspace.cue, workspace.document().clone());
    use_effect_with((workspace.run(), workspace.staged().clone()), move |(run, scenario)| {
        if loaded_run.replace(*run) == *run {
            follower.update(scenario.clone());
        } else {
            follower.load(scenario.clone());
            cue.start(&follower);
            follower.open_at(address::bookmark_for(document.text()));
        }
    });
    player
}
