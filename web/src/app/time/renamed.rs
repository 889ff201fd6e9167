//! Before a rename, the stage shows a node under its old name. The document and the selection have the new one.

use warren::scenario::NodeKey;

use crate::player::Player;
use crate::stage::{Gesture, Selection};

fn nodes_mut(selection: &mut Selection) -> Vec<&mut NodeKey> {
    match selection {
        Selection::Node(node) => vec![node],
        Selection::Nodes(nodes) => nodes.iter_mut().collect(),
        Selection::Link(_) => Vec::new(),
    }
}

/// A gesture on the stage, in the document's names.
pub fn with_latest_names(player: &Player, mut gesture: Gesture) -> Gesture {
    let nodes = match &mut gesture {
        Gesture::Select(Some(selection)) | Gesture::Delete(selection) => nodes_mut(selection),
        Gesture::Toggle(node) | Gesture::Extend { from: node, .. } => vec![node],
        Gesture::Move(moves) => moves.iter_mut().map(|(node, _)| node).collect(),
        Gesture::Connect { from, to, .. } => vec![from, to],
        Gesture::Select(None) | Gesture::Add { .. } => Vec::new(),
    };
    player.history(|history| nodes.into_iter().for_each(|node| *node = history.latest_name(node)));
    gesture
}

/// The selection, in the stage's names.
pub fn with_shown_names(player: &Player, mut selection: Selection) -> Selection {
    player.history(|history| {
        nodes_mut(&mut selection).into_iter().for_each(|node| *node = history.shown_name(node));
    });
    selection
}
