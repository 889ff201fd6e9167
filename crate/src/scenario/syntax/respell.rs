//! Writes a changed statement into its line, touching only the words that changed.

use std::ops::Range;

use super::statement::is_node_keyword;
use super::tokens::{Token, tokens};
use super::{Entry, Literal, Statement};

type Splice = (Range<usize>, String);

/// `line`, which was read as `old`, changed to say `new`. Spacing, letter case and mistakes stay as they are.
pub fn respell(line: &str, old: &Statement, new: &Statement) -> String {
    let tokens = tokens(line);
    let mut splices = Vec::new();
    let mut wanted = new.entries.iter().peekable();
    for entry in &old.entries {
        let first = tokens.partition_point(|token| token.span.start < entry.span.start);
        let end = tokens.partition_point(|token| token.span.start < entry.span.end);
        match wanted.next_if(|other| other.name == entry.name) {
            Some(other) if other.value == entry.value => {}
            Some(other) => splices.extend(change(entry, &other.value, &tokens[first..end])),
            None => splices.push((end_before_name(&tokens[..first])..entry.span.end, String::new())),
        }
    }
    let end = tokens.last().map_or(0, |token| token.span.end);
    splices.extend(wanted.map(|entry| (end..end, format!(" {}={}", entry.name, entry.value))));
    let (mut text, mut copied) = (String::new(), 0);
    for (span, replacement) in splices {
        text.extend([&line[copied..span.start.max(copied)], &replacement]);
        copied = span.end;
    }
    text + &line[copied..]
}

/// Where `tokens` end, less the `name=` or the arrow that leads to a value.
fn end_before_name(tokens: &[Token]) -> usize {
    let lead = match tokens.last().map(|token| token.source) {
        Some("=") => 2,
        Some("->" | "<-") => 1,
        _ => 0,
    };
    tokens.iter().rev().nth(lead).map_or(0, |token| token.span.end)
}

fn change(entry: &Entry, value: &Literal, tokens: &[Token]) -> Vec<Splice> {
    if let (Literal::Node(..), Literal::Node(_, name), [keyword @ .., token]) = (&entry.value, value, tokens)
    {
        // With no keyword before it, a name like `exchange` would be taken for one.
        let needs_quotes = |name: &str| keyword.is_empty() && is_node_keyword(name);
        let spelled = match token.text() {
            _ if needs_quotes(name) => Literal::Quoted(name.clone()),
            Some(old) if needs_quotes(old) => Literal::text(name),
            _ => quoted_like(token, name),
        };
        return vec![(token.span.clone(), spelled.to_string())];
    }
    let [old, new] = [&entry.value, value].map(Literal::leaves);
    if old.len() != new.len() {
        return vec![(entry.span.clone(), value.to_string())];
    }
    let mut tokens = tokens.iter();
    let splices = old.into_iter().zip(new).filter_map(|(old, new)| {
        let token = tokens.find(|token| token.text() == Some(old.0)).filter(|_| old != new)?;
        Some((token.span.clone(), new.1.cloned().unwrap_or_else(|| quoted_like(token, new.0)).to_string()))
    });
    splices.collect()
}

fn quoted_like(token: &Token, name: &str) -> Literal {
    token.value.as_ref().map_or_else(|| Literal::text(name), |old| old.replaced(name, Literal::text))
}
