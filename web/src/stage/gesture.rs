//! What people do on the stage. The stage only reports it: whoever owns the document makes the edit.

use warren::scenario::{LinkKind, NodeKey, Position};

use crate::diagram::Link;

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Node(NodeKey),
    Link(Link),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Select(Option<Selection>),
    Move { node: NodeKey, position: Position },
    Connect { kind: LinkKind, from: NodeKey, to: NodeKey },
    Delete(Selection),
}
