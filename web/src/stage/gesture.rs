//! What people do on the stage. The stage only reports it: whoever owns the document makes the edit.

use warren::diagram::Link;
use warren::scenario::{LinkKind, NodeKey, NodeKind, Position};

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Node(NodeKey),
    /// Two or more.
    Nodes(Vec<NodeKey>),
    Link(Link),
}

impl Selection {
    pub fn of(mut nodes: Vec<NodeKey>) -> Option<Self> {
        if nodes.len() > 1 { Some(Self::Nodes(nodes)) } else { nodes.pop().map(Self::Node) }
    }

    pub fn nodes(&self) -> &[NodeKey] {
        match self {
            Self::Node(node) => std::slice::from_ref(node),
            Self::Nodes(nodes) => nodes,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Select(Option<Selection>),
    /// Adds a node to the selection, or takes it away.
    Toggle(NodeKey),
    Add {
        kind: NodeKind,
        position: Position,
    },
    Move(Vec<(NodeKey, Position)>),
    Connect {
        kind: LinkKind,
        from: NodeKey,
        to: NodeKey,
    },
    /// A new node of this kind, at the far end of a link.
    Extend {
        from: NodeKey,
        link: LinkKind,
        kind: NodeKind,
    },
    Delete(Selection),
}
