//! Names the things in a scenario that an incident or a finding can be about.

use std::fmt;

use crate::scenario::{Action, Binding, DEFAULT_VHOST, Kind, Literal, NodeKey, TimedAction, units};
use crate::time::Micros;

/// It holds no line number, so it is the same in two versions of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Node(NodeKey),
    Binding {
        source: String,
        destination: NodeKey,
        key: String,
    },
    /// A user, a policy or a shovel.
    Rule {
        kind: Kind,
        vhost: String,
        name: String,
    },
    /// An exchange or a queue, as one of the matches of a policy.
    PolicyMatch {
        policy: String,
        node: NodeKey,
    },
    /// An `at` line, with the exchange that it publishes to.
    Action {
        at: Micros,
        exchange: Option<NodeKey>,
    },
    /// A comment that accepts findings.
    Comment,
}

impl Item {
    /// The node that stands for it in the picture.
    pub fn node(&self) -> Option<&NodeKey> {
        match self {
            Self::Node(node) | Self::PolicyMatch { node, .. } | Self::Binding { destination: node, .. } => {
                Some(node)
            }
            Self::Action { exchange, .. } => exchange.as_ref(),
            Self::Rule { .. } | Self::Comment => None,
        }
    }

    pub fn vhost(&self) -> &str {
        match self {
            Self::Rule { vhost, .. } => vhost,
            _ => self.node().map_or(DEFAULT_VHOST, |node| &node.vhost),
        }
    }
}

/// Much as a scenario writes it: `queue jobs vhost=staging`, `bind orders -> queue billing paid`.
impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |node: &NodeKey| format!("{} {}", node.kind.keyword(), Literal::text(&node.name));
        match self {
            Self::Node(node) => out.write_str(&named(node))?,
            Self::Binding { source, destination, key } => {
                write!(
                    out,
                    "bind {} -> {} {}",
                    Literal::text(source),
                    named(destination),
                    Literal::text(key)
                )?;
            }
            Self::Rule { kind, name, .. } => write!(out, "{} {}", kind.keyword(), Literal::text(name))?,
            Self::PolicyMatch { policy, node } => {
                write!(out, "policy {}: {}", Literal::text(policy), named(node))?
            }
            Self::Comment => out.write_str("// accept")?,
            Self::Action { at, exchange } => {
                write!(out, "at {}", units::print_duration(*at))?;
                exchange.iter().try_for_each(|node| write!(out, " publish {}", Literal::text(&node.name)))?;
            }
        }
        match self.vhost() {
            DEFAULT_VHOST => Ok(()),
            vhost => write!(out, " vhost={}", Literal::text(vhost)),
        }
    }
}

/// An item, and the line that declares it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub line: usize,
    pub item: Item,
}

impl Location {
    pub fn node(line: usize, node: &NodeKey) -> Self {
        Self { line, item: Item::Node(node.clone()) }
    }

    pub fn binding(binding: &Binding) -> Self {
        let Binding { line, source, destination, routing_key, .. } = binding;
        let (source, destination, key) = (source.clone(), destination.clone(), routing_key.clone());
        Self { line: *line, item: Item::Binding { source, destination, key } }
    }

    pub fn action(timed: &TimedAction) -> Self {
        if let Some(node) = timed.action.declared() {
            return Self::node(timed.line, node);
        }
        let exchange =
            if let Action::Publish { exchange, .. } = &timed.action { Some(exchange.clone()) } else { None };
        Self { line: timed.line, item: Item::Action { at: timed.at, exchange } }
    }

    pub fn rule(line: usize, kind: Kind, vhost: &str, name: &str) -> Self {
        Self { line, item: Item::Rule { kind, vhost: vhost.to_owned(), name: name.to_owned() } }
    }
}
