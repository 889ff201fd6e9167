//! Changes made on the canvas or in a form, as changes to the text.

mod connect;
mod duplicate;
mod fields;
mod publish;
mod relocate;
mod remove;
mod rename;
mod rewrite;
mod target;

pub use connect::LinkKind;
use rewrite::Rewrite;
pub use target::Target;

use super::diagnostic::LineError;
use super::document::locate;
use super::references::{Name, Reference, Role};
use super::{Diagnostic, Document, EntryName, FieldName, Kind, Literal, NodeKey, Position, Statement, words};

/// An edit names what it changes and holds no line number, so it can be made later than it was worked out.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Goes after the last statement of its kind.
    Add(Statement),
    /// Sets or clears one field, or one raw `x-` argument.
    Set {
        target: Target,
        field: EntryName,
        value: Option<Literal>,
    },
    Replace {
        target: Target,
        statement: Statement,
    },
    Remove(Target),
    /// Renames a vhost, user, policy, upstream or shovel, in every line that names it.
    RenameRule {
        target: Target,
        to: String,
    },
    /// Also removes its name from other lines, and those that mean nothing without it: for a vhost, all in it.
    RemoveRule(Target),
    /// Moves a node and everything connected to it, except nodes whose names the other vhost already has.
    MoveNode {
        node: NodeKey,
        vhost: String,
    },
    /// Also rewrites every line that names the node.
    Rename {
        node: NodeKey,
        to: String,
    },
    /// Also removes its bindings, and its name from other lines.
    RemoveNode(NodeKey),
    Connect {
        link: LinkKind,
        from: NodeKey,
        to: NodeKey,
    },
    /// For [`LinkKind::Bind`], removes every binding between the two.
    Disconnect {
        link: LinkKind,
        from: NodeKey,
        to: NodeKey,
    },
    Pin {
        node: NodeKey,
        position: Position,
    },
    UnpinAll,
    /// Copies nodes under new names, with their bindings. Links among them lead to the copies.
    Duplicate(Vec<NodeKey>),
    /// Several edits in one pass. Each sees the lines and nodes as they were before any of them.
    Together(Vec<Edit>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edited {
    pub document: Document,
    /// The line of the statement that the edit added, if it added just one.
    pub added_line: Option<usize>,
}

impl Document {
    /// The document after `edit`, with its comments and order kept.
    ///
    /// Fails, and changes nothing, if a line would no longer load.
    pub fn edit(&self, edit: &Edit) -> Result<Edited, Diagnostic> {
        let mut rewrite = Rewrite::new(self);
        apply(&mut rewrite, edit).map_err(|fault| locate(self.text(), 1, 0, fault))?;
        let (text, added_line) = rewrite.finish();
        let document = Document::parse(text);
        let broken =
            |document: &Document| document.diagnostics().iter().filter(|found| !found.loaded).count();
        if broken(&document) > broken(self) {
            let is_new =
                |found: &&Diagnostic| self.diagnostics().iter().all(|old| old.problem != found.problem);
            let mut faults = document.diagnostics().iter().filter(|found| !found.loaded);
            if let Some(fault) = faults.clone().find(is_new).or_else(|| faults.next_back()) {
                return Err(fault.clone());
            }
        }
        Ok(Edited { document, added_line })
    }

    /// Whether any line but its own names `node`.
    pub fn mentions(&self, node: &NodeKey) -> bool {
        let name = Name::from(node);
        let is_mention = |found: &Reference| found.role != Role::Declaration && found.may_be(&name);
        self.statements().any(|(_, statement)| statement.references().iter().any(is_mention))
    }
}

fn apply(rewrite: &mut Rewrite, edit: &Edit) -> Result<(), LineError> {
    match edit {
        Edit::Add(statement) => rewrite.add(statement.clone()),
        Edit::Set { target, field, value } => {
            let line = rewrite.line_of(target)?;
            fields::set_with_dependents(rewrite.statement(line)?, field.clone(), value.clone());
            relocate::follow_rule(rewrite, line);
        }
        Edit::Replace { target, statement } => {
            let line = rewrite.line_of(target)?;
            *rewrite.statement(line)? = statement.clone();
            relocate::follow_rule(rewrite, line);
        }
        Edit::Remove(target) => rewrite.remove(rewrite.line_of(target)?),
        Edit::RenameRule { target, to } => rename::rename_rule(rewrite, rewrite.line_of(target)?, to)?,
        Edit::RemoveRule(target) => remove::remove_line(rewrite, rewrite.line_of(target)?),
        Edit::MoveNode { node, vhost } => relocate::relocate(rewrite, node, vhost)?,
        Edit::Rename { node, to } => rename::rename_node(rewrite, node, to)?,
        Edit::RemoveNode(node) => remove::remove(rewrite, &node.into()),
        Edit::Connect { link, from, to } => connect::connect(rewrite, *link, from, to)?,
        Edit::Disconnect { link, from, to } => connect::disconnect(rewrite, *link, from, to)?,
        Edit::Pin { node, position } => pin(rewrite, node, *position)?,
        Edit::UnpinAll => rewrite.document.scenario().pins.iter().for_each(|pin| rewrite.remove(pin.line)),
        Edit::Duplicate(nodes) => duplicate::duplicate(rewrite, nodes),
        Edit::Together(edits) => edits.iter().try_for_each(|edit| apply(rewrite, edit))?,
    }
    Ok(())
}

fn pin(rewrite: &mut Rewrite, node: &NodeKey, Position { x, y }: Position) -> Result<(), LineError> {
    let statement = Statement::new(Kind::Pin)
        .with(FieldName::Node, Literal::Node(node.kind, node.name.clone()))
        .with(FieldName::X, Literal::Word(x.to_string()))
        .with(FieldName::Y, Literal::Word(y.to_string()))
        .in_vhost(&node.vhost);
    match rewrite.document.scenario().pins.iter().rfind(|pin| pin.node == *node) {
        Some(pin) => *rewrite.statement(pin.line)? = statement,
        None => rewrite.add(statement),
    }
    Ok(())
}

fn not_declared(node: &NodeKey) -> LineError {
    let name = Literal::text(&node.name).to_string();
    LineError::new(
        words::not_declared(node.kind.noun(), &name),
        words::declare_it(format!("{} {name}", node.kind.keyword())),
    )
}
