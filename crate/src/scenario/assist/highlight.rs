use std::ops::Range;

use crate::scenario::syntax::{Cursor, parse_line};
use crate::scenario::{FieldName, Literal, NodeKind, Shape, Statement};

/// What a word does in its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Keyword,
    Option,
    Node(NodeKind),
    Key,
    Value,
    Symbol,
    Comment,
    /// The parser stopped before it.
    Unread,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Option => "option",
            Self::Node(kind) => kind.keyword(),
            Self::Key => "key",
            Self::Value => "value",
            Self::Symbol => "symbol",
            Self::Comment => "comment",
            Self::Unread => "unread",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// Bytes of the line.
    pub span: Range<usize>,
    pub role: Role,
}

/// Every token of one line, in order.
pub fn highlight(line: &str) -> Vec<Token> {
    let statement = parse_line(line, true).statement;
    let (mut cursor, mut tokens) = (Cursor::new(line), Vec::new());
    while !cursor.at_end() {
        let start = cursor.position();
        let is_symbol = cursor.peek_word().is_empty() && !cursor.sees("\"");
        cursor.skip();
        let span = cursor.since(start);
        let role = match &statement {
            _ if is_symbol => Role::Symbol,
            Some(statement) => role(statement, &line[span.clone()], &span),
            None => Role::Unread,
        };
        tokens.push(Token { span, role });
    }
    if cursor.position() < line.len() {
        tokens.push(Token { span: cursor.position()..line.len(), role: Role::Comment });
    }
    tokens
}

fn role(statement: &Statement, word: &str, span: &Range<usize>) -> Role {
    let kind = statement.kind;
    let Some(entry) = statement.entries.iter().find(|entry| entry.span.contains(&span.start)) else {
        let word = word.to_ascii_lowercase();
        return match kind.field_spelled(&word) {
            _ if word == FieldName::At.as_str() || word == kind.keyword() => Role::Keyword,
            None if !word.starts_with("x-") => Role::Unread,
            _ => Role::Option,
        };
    };
    match (entry.field(kind).map(|field| field.shape), &entry.value) {
        (_, Literal::Node(..)) if span.end < entry.span.end => Role::Keyword,
        (_, &Literal::Node(kind, _)) | (Some(Shape::Reference(kind)), _) => Role::Node(kind),
        (Some(Shape::Name), _) if entry.name == FieldName::Name => {
            kind.node_kind().map_or(Role::Value, Role::Node)
        }
        (Some(Shape::Flag), _) if word.eq_ignore_ascii_case(entry.name.as_str()) => Role::Option,
        (Some(Shape::Key), _) => Role::Key,
        _ => Role::Value,
    }
}
