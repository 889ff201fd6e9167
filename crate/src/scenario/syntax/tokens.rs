//! Splits a line into tokens without judging it, and finds what it leaves open.

use std::ops::Range;

use super::cursor::MISTAKEN_QUOTES;
use super::{Cursor, Literal};
use crate::scenario::diagnostic::LineError;
use crate::scenario::words;

pub struct Token<'a> {
    pub span: Range<usize>,
    pub source: &'a str,
    /// `None` for a symbol. A quote that is never closed is one, so that the rest of the line is still read.
    pub value: Option<Literal>,
}

impl Token<'_> {
    pub fn text(&self) -> Option<&str> {
        self.value.as_ref()?.as_text()
    }
}

pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let (mut cursor, mut tokens) = (Cursor::new(line), Vec::new());
    let mut lacks_a_quote = line.matches('"').count() % 2 == 1;
    let mut has_closing_quotes = true;
    while !cursor.at_end() {
        let (start, word) = (cursor.position(), cursor.peek_word());
        let mut value = None;
        if cursor.sees("\"") {
            let mut after = cursor.clone();
            let quoted = if has_closing_quotes { after.literal().ok() } else { None };
            has_closing_quotes = quoted.is_some();
            // In `key="a body="b"`, the second quote opens a text of its own.
            let runs_on = lacks_a_quote && !after.follows_space() && !after.peek_word().is_empty();
            if has_closing_quotes && !runs_on {
                (cursor, value) = (after, quoted);
            } else {
                lacks_a_quote = false;
                cursor.eat("\"");
            }
        } else {
            cursor.skip();
        }
        let mut span = cursor.since(start);
        let name = word.trim_matches(MISTAKEN_QUOTES);
        if !name.is_empty() {
            span.start += word.len() - word.trim_start_matches(MISTAKEN_QUOTES).len();
            span.end = span.start + name.len();
            value = Some(Literal::Word(name.to_owned()));
        }
        tokens.push(Token { source: &line[span.clone()], span, value });
    }
    tokens
}

/// An unclosed bracket or quote makes the parser fail further along the line. If that is what caused `error`, this
/// returns an error at the bracket or quote instead.
pub fn blame_unclosed(line: &str, error: LineError) -> LineError {
    // These errors stop the parser before it can reach the closing symbol.
    let is_cause = [words::too_deep(), words::too_many_items(), words::comment_in_address()];
    if is_cause.contains(&error.problem) || !line.contains(['"', '[', '{']) {
        return error;
    }
    unclosed(line).filter(|cause| cause.span.start <= error.span.end).unwrap_or(error)
}

fn unclosed(line: &str) -> Option<LineError> {
    let mut open: Vec<(Token, &str)> = Vec::new();
    for token in tokens(line) {
        match token.source {
            "\"" => {
                let error = LineError::new(words::open_quote(), words::close_with("\""));
                return Some(error.at(token.span.start..line.len()));
            }
            "[" => open.push((token, "]")),
            "{" => open.push((token, "}")),
            "]" | "}" if open.last().is_some_and(|(_, close)| *close != token.source) => break,
            "]" | "}" => drop(open.pop()),
            _ => {}
        }
    }
    let (token, close) = open.pop()?;
    Some(LineError::new(words::open_bracket(token.source), words::close_with(close)).at(token.span))
}
