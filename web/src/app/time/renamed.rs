//! Before a rename, the stage shows a node under its old name. The document and the selection have the new one.

use std::rc::Rc;

use warren::scenario::{NodeKey, NodeKind, Target};
use warren::simulation::RenameMap;

use crate::app::workspace::Workspace;
use crate::player::Player;
use crate::stage::{Gesture, Selection};

fn rename_in(selection: &mut Selection, name: impl Fn(&NodeKey) -> NodeKey) {
    let nodes = match selection {
        Selection::Node(node) => vec![node],
        Selection::Nodes(nodes) => nodes.iter_mut().collect(),
        Selection::Link(link) => {
            if let Some(Target::Binding { source, destination, .. }) = &mut link.statement {
                *source = name(&NodeKey::new(NodeKind::Exchange, &destination.vhost, source)).name;
                *destination = name(destination);
            }
            vec![&mut link.from, &mut link.to]
        }
    };
    nodes.into_iter().for_each(|node| *node = name(node));
}

/// What the player's latest scenario calls a node of the document. The page renders an edit before the player takes
/// it, and the click that commits a new name can come in between.
pub fn players_name(workspace: &Workspace, player: &Player, node: &NodeKey) -> NodeKey {
    let (taken, staged) = (player.latest_scenario(), workspace.staged());
    let renames = (!Rc::ptr_eq(&taken, staged)).then(|| RenameMap::between(&taken, staged));
    renames.and_then(|renames| renames.before(node)).unwrap_or(node).clone()
}

/// What the run on screen calls a node of the document.
pub fn shown_name(workspace: &Workspace, player: &Player, node: &NodeKey) -> NodeKey {
    let node = players_name(workspace, player, node);
    player.history(|history| history.shown_name(&node))
}

/// A gesture on the stage, in the document's names.
pub fn with_latest_names(player: &Player, mut gesture: Gesture) -> Gesture {
    let name = |node: &NodeKey| player.history(|history| history.latest_name(node));
    match &mut gesture {
        Gesture::Select(Some(selection)) | Gesture::Delete(selection) => rename_in(selection, name),
        Gesture::Toggle(node) | Gesture::Extend { from: node, .. } => *node = name(node),
        Gesture::Move(moves) => moves.iter_mut().for_each(|(node, _)| *node = name(node)),
        Gesture::Connect { from, to, .. } => (*from, *to) = (name(from), name(to)),
        Gesture::Select(None) | Gesture::Add { .. } => {}
    }
    gesture
}

/// The selection, in the stage's names.
pub fn with_shown_names(player: &Player, mut selection: Selection) -> Selection {
    rename_in(&mut selection, |node| player.history(|history| history.shown_name(node)));
    selection
}
