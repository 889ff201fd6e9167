//! Reads what a line with a mistake most likely means. The result never runs: it tells which names the line
//! declares and uses, so that other lines are not blamed for them and a rename reaches them.

use super::tokens::{Token, tokens};
use super::{Entry, EntryName, Literal, Statement};
use crate::scenario::{Arity, Field, FieldName, Kind, NodeKind, Place, Shape, limits, near_miss};

/// `None` if no keyword is even close.
pub fn recover(line: &str) -> Option<Statement> {
    let mut tokens = tokens(line);
    tokens.retain(|token| token.source != "\"");
    let last_brace = tokens.iter().rposition(|token| token.source == "}");
    let mut reader = Reader { tokens: &tokens, next: 0, last_brace };
    let kind = reader.keyword()?;
    let mut entries = Vec::new();
    for field in kind.fields() {
        match field.place {
            Place::Position => {}
            Place::Arrow(_) => reader.pass_arrow(),
            Place::Time | Place::Named => continue,
        }
        entries.extend(reader.entry(field.name.into(), Some(field)));
    }
    while reader.next < tokens.len() && entries.len() < limits::ITEMS {
        let word = reader.source(0);
        if !reader.is_option(reader.next) {
            reader.next += 1;
            continue;
        }
        reader.next += 2;
        let field = option_like(kind, word);
        entries.extend(
            reader.entry(field.map_or_else(|| EntryName::parse(word), |field| field.name.into()), field),
        );
    }
    Some(Statement { kind, entries })
}

fn option_like(kind: Kind, word: &str) -> Option<&'static Field> {
    let names = kind.fields().iter().map(|field| field.name.as_str());
    kind.field_also_called(word).or_else(|| kind.field_spelled(near_miss(word, names)?))
}

struct Reader<'a> {
    tokens: &'a [Token<'a>],
    next: usize,
    last_brace: Option<usize>,
}

impl<'a> Reader<'a> {
    fn source_at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.source)
    }

    fn source(&self, ahead: usize) -> &'a str {
        self.source_at(self.next + ahead)
    }

    fn eat(&mut self, symbols: &[&str]) -> bool {
        let seen = symbols.contains(&self.source(0));
        self.next += usize::from(seen);
        seen
    }

    fn is_option(&self, index: usize) -> bool {
        self.source_at(index + 1) == "=" && self.source_at(index + 2) != ">"
    }

    /// The name or key at `index`, unless it starts an option.
    fn text_at(&self, index: usize) -> Option<&'a Literal> {
        self.tokens.get(index).filter(|_| !self.is_option(index))?.value.as_ref()
    }

    fn keyword(&mut self) -> Option<Kind> {
        self.eat(&["-"]);
        // The time may be missing, or in two words.
        let reach = if self.source(0).eq_ignore_ascii_case(FieldName::At.as_str()) { 1..4 } else { 0..1 };
        let (ahead, keyword) = reach.into_iter().find_map(|ahead| {
            let word = Some(self.source(ahead)).filter(|word| word.len() > 1)?;
            Some((ahead, near_miss(word, Kind::ALL.iter().map(|kind| kind.keyword()))?))
        })?;
        self.next += ahead + 1;
        Kind::ALL.iter().copied().find(|kind| kind.keyword() == keyword)
    }

    fn pass_arrow(&mut self) {
        let mut unnamed = (self.next..self.tokens.len()).take_while(|index| !self.is_option(*index));
        if let Some(arrow) = unnamed.find(|index| ["->", "<-", ">", "<"].contains(&self.source_at(*index))) {
            self.next = arrow + 1;
        }
    }

    fn entry(&mut self, name: EntryName, field: Option<&Field>) -> Option<Entry> {
        let start = self.tokens.get(self.next)?.span.start;
        let value = match field {
            Some(field @ &Field { shape: Shape::Node(kinds), .. }) => self.node(kinds, field.unmarked())?,
            _ => {
                let mut items = vec![self.value(0)?];
                while field.is_some_and(|field| field.arity != Arity::One) && self.eat(&[",", "，"]) {
                    items.extend(self.value(0));
                }
                Literal::list(items)?
            }
        };
        Some(Entry { name, value, span: start..self.tokens[self.next - 1].span.end })
    }

    fn node(&mut self, kinds: &[NodeKind], unmarked: Option<NodeKind>) -> Option<Literal> {
        let word = self.source(0);
        let is_meant = |kind: &NodeKind| {
            kind.keyword().eq_ignore_ascii_case(word)
                || (unmarked.is_none() && near_miss(word, [kind.keyword()]).is_some())
        };
        let marked = kinds.iter().copied().find(is_meant).filter(|_| self.text_at(self.next + 1).is_some());
        let index = self.next + usize::from(marked.is_some());
        let node = Literal::Node(marked.or(unmarked)?, self.text_at(index)?.as_text()?.to_owned());
        self.next = index + 1;
        Some(node)
    }

    fn value(&mut self, depth: usize) -> Option<Literal> {
        if depth <= limits::NESTING && self.eat(&["["]) {
            Some(self.list(depth))
        } else if depth <= limits::NESTING && self.eat(&["{"]) {
            Some(self.table(depth))
        } else {
            self.text_at(self.next).cloned().inspect(|_| self.next += 1)
        }
    }

    fn is_inside(&mut self) -> bool {
        self.next < self.tokens.len() && !self.eat(&["]", "}"])
    }

    /// One that is left open ends at the next option.
    fn list(&mut self, depth: usize) -> Literal {
        let mut items = Vec::new();
        while self.is_inside() && !self.is_option(self.next) {
            match self.value(depth + 1) {
                Some(item) => items.push(item),
                None => self.next += 1,
            }
        }
        Literal::List(items)
    }

    /// One that is left open ends at the first `name=` that has no comma before it.
    fn table(&mut self, depth: usize) -> Literal {
        let mut members = Vec::new();
        while self.is_inside() {
            let name = self.tokens[self.next].text().filter(|_| self.is_option(self.next));
            let Some(name) = name else {
                self.next += 1;
                continue;
            };
            if self.last_brace < Some(self.next) && !["{", ","].contains(&self.source_at(self.next - 1)) {
                break;
            }
            self.next += 2;
            members.extend(self.value(depth + 1).map(|value| (name.to_owned(), value)));
        }
        Literal::Table(members)
    }
}
