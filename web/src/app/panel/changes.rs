//! The edit that a change in a form makes. Some changes must take others along, or a name would be left dangling.

use std::collections::BTreeSet;

use warren::scenario::{
    Document, Edit, Field, FieldName, Kind, LinkKind, Literal, NodeKey, Scenario, Shape, Statement, Target,
};

use crate::app::form::can_be_expected;

pub fn edit_for(document: &Document, target: Target, field: &Field, value: Option<Literal>) -> Edit {
    let text = value.as_ref().and_then(Literal::as_text).or(field.default).unwrap_or_default().to_owned();
    let set = Edit::Set { target: target.clone(), field: field.name.into(), value: value.clone() };
    let written = document.line_of(&target).and_then(|line| document.statement(line));
    let Some(mut statement) = written.cloned() else { return set };
    statement.set(field.name, value.clone());
    let node = if let Target::Node(node) = &target { Some(node.clone()) } else { None };
    match (node, statement.kind, field.name) {
        (Some(node), _, FieldName::Name) => return Edit::Rename { node, to: text },
        (Some(node), _, FieldName::Vhost) => return Edit::MoveNode { node, vhost: text },
        // The dead-letter key has to go with the exchange, or the broker would refuse the queue.
        (Some(node), _, FieldName::Dlx) if value.is_none() => {
            return Edit::Disconnect { link: LinkKind::DeadLetter, from: node.clone(), to: node };
        }
        (None, _, FieldName::Name) if value.is_some() && !statement.has(FieldName::At) => {
            return Edit::RenameRule { target, to: text };
        }
        (_, Kind::Exchange, FieldName::Type) => fit_exchange_type(&mut statement, &text),
        (_, Kind::Expect, FieldName::Node) => fit_claims(&mut statement),
        (_, _, name) if name.is_vhost() => retarget(&mut statement, document.scenario()),
        _ => return set,
    }
    Edit::Replace { target, statement }
}

fn fit_exchange_type(exchange: &mut Statement, kind: &str) {
    let needs_type = kind == "x-delayed-message" && exchange.raw_form(FieldName::DelayedType).is_none();
    let inner = exchange.get(FieldName::DelayedType).cloned().unwrap_or_else(|| Literal::text("direct"));
    exchange.set(FieldName::DelayedType, needs_type.then_some(inner));
    if kind != "x-consistent-hash" {
        exchange.set(FieldName::HashHeader, None);
        exchange.set(FieldName::HashProperty, None);
    }
}

/// Keeps the claims that the line's node has, and at least one.
fn fit_claims(expect: &mut Statement) {
    let claims =
        || Kind::Expect.fields().iter().filter(|field| field.is_option() && field.name != FieldName::Vhost);
    for claim in claims() {
        if !can_be_expected(expect, claim.name) {
            expect.set(claim.name, None);
        }
    }
    if claims().all(|claim| !expect.has(claim.name))
        && let Some(first) = claims().find(|claim| can_be_expected(expect, claim.name))
    {
        expect.set(first.name, Some(Literal::Word(">0".to_owned())));
    }
}

/// Points each name that its new vhost lacks at a node that is there, or clears it if it may be left out.
fn retarget(statement: &mut Statement, scenario: &Scenario) {
    for field in statement.kind.fields() {
        let (kind, name) = match (field.shape, statement.get(field.name)) {
            (_, Some(Literal::Node(kind, name))) => (*kind, name.as_str()),
            (Shape::Reference(kind), Some(name)) => (kind, name.as_text().unwrap_or_default()),
            _ => continue,
        };
        let named = NodeKey::new(kind, statement.text(field.vhost_field).unwrap_or(statement.vhost()), name);
        if named.is_built_in() || scenario.line_of(&named).is_some() {
            continue;
        }
        let other = scenario
            .nodes()
            .map(|(node, _)| node)
            .find(|node| (node.kind, &node.vhost) == (kind, &named.vhost));
        match other {
            Some(other) if field.argument.is_none() => statement.set(field.name, Some(naming(field, other))),
            _ if !field.required && field.argument.is_some() => statement.set(field.name, None),
            _ => (),
        }
    }
}

/// How `field` names `node`.
pub fn naming(field: &Field, node: &NodeKey) -> Literal {
    if let Shape::Node(_) = field.shape {
        Literal::Node(node.kind, node.name.clone())
    } else {
        Literal::text(&node.name)
    }
}

/// How many lines `edit` rewrites or removes.
pub fn lines_changed(document: &Document, edit: &Edit) -> usize {
    let Ok(edited) = document.edit(edit) else { return 0 };
    let kept: BTreeSet<&str> = edited.document.text().lines().collect();
    document.text().lines().filter(|line| !kept.contains(line)).count()
}
