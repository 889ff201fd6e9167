//! Renames a node or a rule wherever the text names it.

use std::collections::BTreeMap;

use super::Rewrite;
use crate::scenario::diagnostic::LineError;
use crate::scenario::references::{Location, Name, Namespace, Reference, Role, keys};
use crate::scenario::{Document, FieldName, Kind, Literal, NodeKey, NodeKind, Statement, words};

pub fn rename_node(rewrite: &mut Rewrite, node: &NodeKey, to: &str) -> Result<(), LineError> {
    let name = Name::from(node);
    rewrite.document.declaration_of(&name).ok_or_else(|| super::not_declared(node))?;
    rename(rewrite, &name, to)
}

pub fn rename_rule(rewrite: &mut Rewrite, line: usize, to: &str) -> Result<(), LineError> {
    let name = rewrite.statement(line)?.declared_name();
    rename(
        rewrite,
        &name.ok_or_else(|| LineError::new(words::no_statement(line), words::fix_text_first()))?,
        to,
    )
}

fn rename(rewrite: &mut Rewrite, name: &Name, to: &str) -> Result<(), LineError> {
    let document = rewrite.document;
    if to == name.text {
        return Ok(());
    }
    if to.is_empty() {
        return Err(LineError::new(words::bad_value(FieldName::Name, "\"\""), words::needs_a_name()));
    }
    // A later scene or a line with a mistake may have the name, and reading the text again would not tell.
    if let Some(line) = document.declaration_of(&Name { text: to.to_owned(), ..name.clone() }) {
        return Err(LineError::new(words::declared_twice(to, line), words::keep_one()));
    }
    // Earlier edits of the same pass may have moved what is in a line.
    let lines: Vec<(usize, Statement)> =
        document.written().filter_map(|(line, _)| Some((line, rewrite.current(line)?.clone()))).collect();
    let lines = lines.iter().map(|(line, statement)| (*line, statement));
    let renaming = Renaming::new(document, name);
    let mut changes: BTreeMap<usize, Vec<Location>> =
        lines.clone().map(|(line, statement)| (line, renaming.locations(statement))).collect();
    if name.namespace == Namespace::Node(NodeKind::Queue) {
        for (line, key) in
            keys::tied_to(&NodeKey::new(NodeKind::Queue, &name.vhost, &name.text), lines.clone())
        {
            changes.entry(line).or_default().push(key);
        }
    }
    let is_other_key = |(line, statement): (usize, &Statement)| {
        statement.routing_keys().any(|key| key.text == name.text && !changes[&line].contains(&key.location))
    };
    if renaming.namesakes.is_empty() && !to.contains('`') && !lines.clone().any(is_other_key) {
        for (line, statement) in lines {
            let code = statement.code_in_prose().into_iter().filter(|code| code.text == name.text);
            changes.entry(line).or_default().extend(code.map(|code| code.location));
        }
    }
    for (line, locations) in changes.into_iter().filter(|(_, locations)| !locations.is_empty()) {
        rewrite.written(line).into_iter().for_each(|statement| statement.write(locations.clone(), to));
    }
    if name.namespace == Namespace::Node(NodeKind::Exchange) {
        keep_federated(rewrite, name, to);
    }
    Ok(())
}

struct Renaming<'a> {
    name: &'a Name,
    /// The vhost of the renamed thing, and the vhosts to which a script moves it.
    vhosts: Vec<String>,
    /// Other things that are called the same.
    namesakes: Vec<Name>,
}

impl<'a> Renaming<'a> {
    fn new(document: &Document, name: &'a Name) -> Self {
        let alike = |statement: &Statement| statement.declared_name().filter(|other| other.text == name.text);
        let script = document.script().map_or(&[][..], |script| &script.lines);
        let is_taken_out =
            script.iter().any(|line| line.removes && alike(&line.statement).as_ref() == Some(name));
        let opening: Vec<Name> =
            document.above_script().filter_map(|(_, statement)| alike(statement)).collect();
        let is_itself = |other: &Name| {
            let is_moved = is_taken_out && !opening.contains(other);
            other.namespace == name.namespace && (other.vhost == name.vhost || is_moved || is_global(name))
        };
        let (own, namesakes): (Vec<Name>, _) =
            document.written().filter_map(|(_, statement)| alike(statement)).partition(is_itself);
        Self { name, vhosts: own.into_iter().map(|own| own.vhost).collect(), namesakes }
    }

    fn is_meant_by(&self, reference: &Reference) -> bool {
        let is_here = || match &reference.vhost {
            Some(vhost) => self.vhosts.iter().any(|own| *own == vhost.text),
            None => self.namesakes.iter().all(|other| other.namespace != self.name.namespace),
        };
        (reference.namespace, &*reference.name.text) == (self.name.namespace, &self.name.text)
            && (is_global(self.name) || is_here())
    }

    fn locations(&self, statement: &Statement) -> Vec<Location> {
        let references = statement.references();
        let location = |reference: &Reference| {
            let location = reference.name.location.clone();
            // A pattern may spell out a queue and an exchange at once.
            let is_shared = reference.role == Role::Pattern
                && references.iter().any(|other| {
                    other.name.location == location && self.namesakes.iter().any(|name| other.may_be(name))
                });
            if is_shared { location.beside() } else { location }
        };
        references.iter().filter(|reference| self.is_meant_by(reference)).map(location).collect()
    }
}

fn is_global(name: &Name) -> bool {
    matches!(name.namespace, Namespace::Vhost | Namespace::User)
}

/// An upstream without `exchange=` joins two exchanges of one name, so it needs one while their names differ.
fn keep_federated(rewrite: &mut Rewrite, exchange: &Name, to: &str) {
    let of_kind = |kind| rewrite.document.written().filter(move |(_, statement)| statement.kind == kind);
    let policies: Vec<&Statement> = of_kind(Kind::Policy).map(|(_, policy)| policy).collect();
    for (line, upstream) in of_kind(Kind::Upstream).collect::<Vec<_>>() {
        let Some(local) = federated_by(upstream, &policies) else { continue };
        let remote = upstream.slot(FieldName::Exchange).map_or(local.clone(), |slot| slot.text.into_owned());
        let renamed = |vhost: Option<&str>, name: &str| {
            (if (vhost, name) == (Some(&exchange.vhost), &exchange.text) { to } else { name }).to_owned()
        };
        let new_remote = renamed(upstream.text(FieldName::FromVhost), &remote);
        let Some(changed) = rewrite.written(line) else { continue };
        match (remote == local, new_remote == renamed(Some(upstream.vhost()), &local)) {
            (false, true) => changed.unset(FieldName::Exchange),
            (true, false) if changed.slot(FieldName::Exchange).is_none() => {
                changed.set(FieldName::Exchange, Some(Literal::text(&new_remote)))
            }
            _ => {}
        }
    }
}

/// The exchange that `upstream` feeds, if its policies spell out just one.
fn federated_by(upstream: &Statement, policies: &[&Statement]) -> Option<String> {
    let uses_it = |policy: &&&Statement| {
        let says = |field, name| policy.slot(field).is_some_and(|slot| Some(&*slot.text) == name);
        policy.vhost() == upstream.vhost()
            && (says(FieldName::Upstream, upstream.text(FieldName::Name))
                || says(FieldName::UpstreamSet, Some("all")))
    };
    let mut names = policies.iter().filter(uses_it).map(|policy| {
        let spelled = policy.references().into_iter().find(|found| found.role == Role::Pattern)?;
        (!policy.text(FieldName::Pattern)?.contains('|')).then(|| spelled.name.text.into_owned())
    });
    let first = names.next()?;
    names.all(|other| other == first).then_some(first)?
}
