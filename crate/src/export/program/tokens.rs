//! Splits a line of one of our programs into tokens. None of their strings or comments spans two lines.

use super::dialect::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    String,
    Number,
    Keyword,
    /// A name that is called or defined as a function.
    Function,
    Name,
    Other,
}

pub fn tokens<'a>(
    dialect: &'static Dialect,
    mut rest: &'a str,
) -> impl Iterator<Item = (TokenKind, &'a str)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let run = |belongs: fn(char) -> bool| rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        let (kind, length) = match first {
            _ if rest.starts_with(dialect.comment) => (TokenKind::Comment, rest.len()),
            '"' => (TokenKind::String, string_length(rest)),
            '0'..='9' => (TokenKind::Number, run(|letter| is_in_name(letter) || letter == '.')),
            ' ' => (TokenKind::Other, run(|letter| letter == ' ')),
            _ if is_in_name(first) => {
                let (name, after) = rest.split_at(run(is_in_name));
                let kind = match after.starts_with('(') {
                    _ if dialect.keywords.split(' ').any(|keyword| keyword == name) => TokenKind::Keyword,
                    true => TokenKind::Function,
                    false => TokenKind::Name,
                };
                (kind, name.len())
            }
            _ => (TokenKind::Other, first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some((kind, token))
    })
}

/// Whether `code` has `name` outside its strings and comments.
pub fn uses(dialect: &'static Dialect, code: &str, name: &str) -> bool {
    let lines = code.lines().filter(|line| line.contains(name));
    lines.flat_map(|line| tokens(dialect, line)).any(|(_, token)| token == name)
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The length of the string literal that `text` starts with, both quotes included.
fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let closing = text.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    closing.map_or(text.len(), |place| place + 1)
}
