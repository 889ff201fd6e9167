//! Fixes that several rules offer.

use super::Fix;
use super::survey::Survey;
use crate::broker::ExchangeId;
use crate::scenario::{Edit, Literal, NodeKey, NodeKind, Statement, Target};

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
pub fn change(survey: &Survey, line: usize, field: &str, value: Option<&str>) -> Option<Edit> {
    let target = Target::at(survey.scenario, line)?;
    Some(Edit::Set { target, field: field.to_owned(), value: value.map(Literal::text) })
}

pub fn set(survey: &Survey, line: usize, field: &str, value: &str) -> Option<Fix> {
    Some(Fix {
        label: setting(format!("{field}={}", shown(value))),
        edits: vec![change(survey, line, field, Some(value))?],
    })
}

/// `spellings` are the ways in which the line may have it.
pub fn clear(survey: &Survey, line: usize, spellings: &[&str]) -> Option<Fix> {
    Some(Fix {
        label: clearing(spellings[0]),
        edits: spellings.iter().map(|field| change(survey, line, field, None)).collect::<Option<_>>()?,
    })
}

pub fn retype(survey: &Survey, id: ExchangeId, kind: &str) -> Option<Fix> {
    let exchange =
        survey.exchanges().find(|exchange| exchange.id == id && exchange.live.kind == survey.matcher(id))?;
    Some(Fix {
        label: retyping(exchange.name, kind),
        edits: vec![change(survey, exchange.spec.line, "type", Some(kind))?],
    })
}

pub fn declare(node: &NodeKey) -> Statement {
    Statement::new(node.kind.into()).with("name", Literal::text(&node.name)).in_vhost(&node.vhost)
}

pub fn bind(exchange: &str, queue: &NodeKey, key: &str) -> Edit {
    Edit::Add(Statement::bind(exchange, queue.kind, &queue.name, key).in_vhost(&queue.vhost))
}

/// A node beside `beside` that is named after it, unless that name is taken.
pub fn companion(survey: &Survey, kind: NodeKind, beside: &NodeKey, suffix: &str) -> Option<NodeKey> {
    let node = NodeKey::new(kind, &beside.vhost, &format!("{}{suffix}", beside.name));
    survey.scenario.line_of(&node).is_none().then_some(node)
}
