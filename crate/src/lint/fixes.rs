//! Fixes that several rules offer.

use super::Fix;
use super::survey::Survey;
use crate::broker::ExchangeId;
use crate::scenario::{Edit, EntryName, FieldName, Kind, Literal, NodeKey, NodeKind, Statement, Target};

crate::phrases! {
    setting(option) = "Set {option}", "设置 {option}";
    clearing(option) = "Remove {option}", "移除 {option}";
    retyping(exchange, kind) = "Make {exchange} a {kind} exchange", "把 {exchange} 改为 {kind} 交换机";
}

/// A name or key as the text would have it, so that stray spaces show.
pub fn shown(text: &str) -> String {
    Literal::text(text).to_string()
}

/// Sets or clears a field of the statement that the surveyed scenario has on `line`.
pub fn change(
    survey: &Survey,
    line: usize,
    field: impl Into<EntryName>,
    value: Option<&str>,
) -> Option<Edit> {
    let target = Target::at(survey.scenario, line)?;
    Some(Edit::Set { target, field: field.into(), value: value.map(Literal::text) })
}

pub fn set(survey: &Survey, line: usize, field: FieldName, value: &str) -> Option<Fix> {
    Some(Fix {
        label: setting(format!("{field}={}", shown(value))),
        edits: vec![change(survey, line, field, Some(value))?],
    })
}

/// Also takes out the `x-` argument by which the line may set the same field.
pub fn replace(survey: &Survey, line: usize, kind: Kind, field: FieldName, value: &str) -> Option<Fix> {
    let mut fix = set(survey, line, field, value)?;
    let raw = kind.field(field)?.argument.filter(|argument| argument.starts_with("x-"));
    fix.edits.splice(..0, raw.and_then(|raw| change(survey, line, EntryName::Raw(raw.to_owned()), None)));
    Some(fix)
}

pub fn clear(survey: &Survey, line: usize, field: impl Into<EntryName>) -> Option<Fix> {
    let field = field.into();
    Some(Fix { label: clearing(field.as_str()), edits: vec![change(survey, line, field, None)?] })
}

pub fn retype(survey: &Survey, id: ExchangeId, kind: &str) -> Option<Fix> {
    let exchange =
        survey.exchanges().find(|exchange| exchange.id == id && exchange.live.kind == survey.matcher(id))?;
    Some(Fix {
        label: retyping(exchange.name, kind),
        edits: vec![change(survey, exchange.spec.line, FieldName::Type, Some(kind))?],
    })
}

pub fn declare(node: &NodeKey) -> Statement {
    Statement::new(node.kind.into()).with(FieldName::Name, Literal::text(&node.name)).in_vhost(&node.vhost)
}

pub fn bind(exchange: &str, queue: &NodeKey, key: &str) -> Edit {
    Edit::Add(Statement::bind(exchange, queue.kind, &queue.name, key).in_vhost(&queue.vhost))
}

/// A node beside `beside` that is named after it, unless that name is taken.
pub fn companion(survey: &Survey, kind: NodeKind, beside: &NodeKey, suffix: &str) -> Option<NodeKey> {
    let node = NodeKey::new(kind, &beside.vhost, &format!("{}{suffix}", beside.name));
    survey.scenario.line_of(&node).is_none().then_some(node)
}
