//! Reads a line as `[at TIME] KEYWORD VALUES… NAME=VALUE…`, led by the keyword's table of fields.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lookalikes::blame_lookalike;
use super::{Cursor, Entry, EntryName, Literal, Statement, blame_unclosed};
use crate::scenario::diagnostic::LineError;
use crate::scenario::{Arity, Comparison, Field, FieldName, Kind, Place, Shape, limits, near_miss, words};
use crate::text::Phrase;

#[derive(Default)]
pub struct ParsedLine {
    /// As much as was understood, even after a error.
    pub statement: Option<Statement>,
    pub error: Option<LineError>,
    /// Whether it starts with the `-` that, in a script, takes a line out.
    pub removes: bool,
    /// The line without its indent and comment.
    pub code: Range<usize>,
}

pub fn parse_line(line: &str, in_script: bool) -> ParsedLine {
    let mut cursor = Cursor::new(line);
    let removes = in_script && cursor.eat("- ");
    if cursor.at_end() {
        return ParsedLine::default();
    }
    let start = cursor.position();
    let mut parser = match opening(&mut cursor) {
        Ok(statement) => Parser { cursor, statement },
        Err(error) => return ParsedLine { error: Some(error), ..ParsedLine::default() },
    };
    let error = parser.unnamed_values().and_then(|()| parser.options()).err();
    let is_right = |mended: &str| parse_line(mended, in_script).error.is_none();
    let error =
        error.map(|error| blame_lookalike(line, is_right).unwrap_or_else(|| blame_unclosed(line, error)));
    // A large text has many short statements, whose spare room would add up.
    parser.statement.entries.shrink_to_fit();
    ParsedLine { statement: Some(parser.statement), error, removes, code: parser.cursor.since(start) }
}

fn opening(cursor: &mut Cursor) -> Result<Statement, LineError> {
    let mut entries = Vec::new();
    if cursor.peek_word().eq_ignore_ascii_case(FieldName::At.as_str()) {
        cursor.word();
        let start = cursor.position();
        entries.push(Entry {
            name: FieldName::At.into(),
            value: cursor.literal()?,
            span: cursor.since(start),
        });
    }
    let keyword = cursor.peek_word();
    let Some(kind) = Kind::ALL.iter().copied().find(|kind| kind.keyword().eq_ignore_ascii_case(keyword))
    else {
        let hint = if keyword.starts_with('#') {
            words::comments_use_slashes()
        } else {
            let known = Kind::ALL
                .iter()
                .filter(|kind| !kind.is_script() || near_miss(keyword, [kind.keyword()]).is_some());
            did_you_mean(keyword, known.map(|kind| kind.keyword()).collect())
        };
        return Err(if keyword.is_empty() {
            cursor.unexpected(hint)
        } else {
            cursor.error(words::unknown_statement(keyword), hint)
        });
    };
    match kind.field(FieldName::At) {
        None if !entries.is_empty() => {
            Err(cursor.error(words::takes_no_time(kind.keyword()), words::write_like(kind.example())))
        }
        Some(field) if field.required && entries.is_empty() => {
            Err(cursor.error(words::needs_time(kind.keyword()), words::write_like(kind.example())))
        }
        _ => {
            cursor.word();
            Ok(Statement { kind, entries })
        }
    }
}

fn did_you_mean(word: &str, known: Vec<&str>) -> Phrase {
    near_miss(word, known.iter().copied())
        .map_or_else(|| words::one_of(known.join(", ")), words::did_you_mean)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    statement: Statement,
}

impl Parser<'_> {
    fn unnamed_values(&mut self) -> Result<(), LineError> {
        for field in self.statement.kind.fields() {
            let present = match field.place {
                Place::Position => self.cursor.sees_value() && (field.required || self.fits_optional(field)),
                Place::Arrow(arrow) => self.cursor.eat(arrow),
                Place::Time | Place::Named => continue,
            };
            if present {
                let start = self.cursor.position();
                let value = self.unnamed_value(field)?;
                self.statement.entries.push(Entry {
                    name: field.name.into(),
                    value,
                    span: self.cursor.since(start),
                });
            } else if field.required {
                return Err(self.misplaced());
            }
        }
        Ok(())
    }

    /// Whether the value here is the optional `field`, and not what may come after it.
    fn fits_optional(&self, field: &Field) -> bool {
        match field.shape {
            Shape::Node(kinds) => self.cursor.sees_node(kinds),
            Shape::Choice(choices) | Shape::BrokerChoice(choices) => {
                let word = self.cursor.peek_word();
                word.is_empty() || choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
            }
            _ => !self.sees_flag(),
        }
    }

    fn unnamed_value(&mut self, field: &Field) -> Result<Literal, LineError> {
        if !self.cursor.sees_value() {
            return Err(self.misplaced());
        }
        if let Shape::Node(kinds) = field.shape {
            return self.cursor.node(kinds, field.unmarked()).unwrap_or_else(|| Err(self.misplaced()));
        }
        let mut items = vec![self.cursor.literal()?];
        while field.arity == Arity::List && self.cursor.eat(",") {
            if items.len() == limits::ITEMS {
                return Err(self.cursor.error(words::too_many_items(), words::at_most(limits::ITEMS)));
            }
            items.push(self.cursor.literal()?);
        }
        Ok(if items.len() == 1 { items.remove(0) } else { Literal::List(items) })
    }

    fn options(&mut self) -> Result<(), LineError> {
        let mut raw_names = FxHashSet::default();
        while !self.cursor.at_end() {
            let (name, field) = self.option_name()?;
            if field.map_or_else(
                || !raw_names.insert(name.as_str().to_owned()),
                |field| self.statement.has(field.name),
            ) {
                return Err(self.cursor.error(words::given_twice(name.as_str()), words::keep_one()));
            }
            if self.statement.entries.len() == limits::ITEMS {
                return Err(self.cursor.error(words::too_many_items(), words::at_most(limits::ITEMS)));
            }
            let entry = self.option(name, field)?;
            self.statement.entries.push(entry);
        }
        Ok(())
    }

    fn option_name(&self) -> Result<(EntryName, Option<&'static Field>), LineError> {
        let word = self.cursor.peek_word();
        let kind = self.statement.kind;
        match self.field_here() {
            Some(field) => Ok((field.name.into(), Some(field))),
            None if word.starts_with("x-")
                && self.cursor.sees_option()
                && kind.field(FieldName::Arguments).is_some() =>
            {
                Ok((EntryName::Raw(word.to_owned()), None))
            }
            None => Err(self.unknown_option(word)),
        }
    }

    fn option(&mut self, name: EntryName, field: Option<&Field>) -> Result<Entry, LineError> {
        let name_start = self.cursor.position();
        self.cursor.word();
        let name_span = self.cursor.since(name_start);
        if field.is_some_and(|field| field.shape.is_comparison())
            && let Some(operator) =
                Comparison::OPERATORS.into_iter().find(|operator| self.cursor.eat(operator))
        {
            let value = Literal::Word(format!("{operator}{}", self.cursor.word()));
            return Ok(Entry { name, value, span: self.cursor.since(name_span.end) });
        }
        let spaced = self.cursor.follows_space();
        let has_equals = self.cursor.eat("=");
        if !has_equals && field.is_some_and(|field| field.shape == Shape::Flag) {
            return Ok(Entry { name, value: Literal::flag(), span: name_span });
        }
        // `key= mandatory` is a forgotten value, not the key FieldName::Mandatory.
        let forgotten = !spaced && self.cursor.follows_space() && self.sees_flag();
        let takes_next = self.cursor.follows_space() && self.cursor.sees_option();
        if !has_equals || self.cursor.at_end() || forgotten || takes_next {
            let example = format!("{name}={}", field.map_or("1", Field::example));
            return Err(
                LineError::new(words::no_value(name.as_str()), words::write_like(example)).at(name_span)
            );
        }
        let start = self.cursor.position();
        Ok(Entry { name, value: self.cursor.literal()?, span: self.cursor.since(start) })
    }

    /// The field that the word here names, if it may be given by name.
    fn field_here(&self) -> Option<&'static Field> {
        let word = self.cursor.peek_word();
        self.statement
            .kind
            .fields()
            .iter()
            .find(|field| field.is_option() && field.name.as_str().eq_ignore_ascii_case(word))
    }

    fn sees_flag(&self) -> bool {
        self.field_here().is_some_and(|field| field.shape == Shape::Flag)
    }

    fn unknown_option(&self, word: &str) -> LineError {
        let kind = self.statement.kind;
        if self.cursor.sees(",") || self.cursor.sees("，") {
            return self.cursor.unexpected(words::lists_use_brackets());
        }
        if word.is_empty() {
            return if self.cursor.follows_space() {
                self.misplaced()
            } else {
                self.cursor.unexpected(words::use_quotes())
            };
        }
        let is_option = self.cursor.sees_option() || (kind == Kind::Expect && self.cursor.sees_comparison());
        let mut known = Vec::new();
        for field in kind.fields().iter().filter(|field| field.is_option()) {
            match field.shape {
                Shape::BrokerChoice(choices) if field.place == Place::Position && !is_option => {
                    known.extend(choices)
                }
                shape if is_option || shape == Shape::Flag => known.push(field.name.as_str()),
                _ => {}
            }
        }
        let hint = match kind.field_also_called(word) {
            _ if word.eq_ignore_ascii_case("durable") || word.eq_ignore_ascii_case("persistent") => {
                words::durable_by_default()
            }
            Some(field) => words::did_you_mean(field.name),
            None if is_option || near_miss(word, known.iter().copied()).is_some() => {
                did_you_mean(word, known)
            }
            None if self.follows_number() => words::join_unit(),
            None => return self.cursor.unexpected(words::quote_spaces(kind.example())),
        };
        self.cursor.error(words::unknown_option(word, kind.keyword()), hint)
    }

    fn follows_number(&self) -> bool {
        let last = self.statement.entries.last().and_then(|entry| entry.value.as_text());
        last.is_some_and(|text| text.ends_with(|letter: char| letter.is_ascii_digit()))
            && self.statement.entries.len() > 1
    }

    fn misplaced(&self) -> LineError {
        self.cursor.unexpected(words::write_like(self.statement.kind.example()))
    }
}
