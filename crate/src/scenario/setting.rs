//! Checks a written value against its field, and gives its meaning.

use super::diagnostic::LineError;
use super::units::{self, Rate};
use super::{Arity, Comparison, Distribution, Field, Literal, NodeKind, Shape, limits, near_miss, words};
use crate::broker::Version;
use crate::text::Phrase;
use crate::time::{MILLISECOND, SECOND};
use crate::value::Value;

const HEAVIEST_WEIGHT: u64 = 1_000_000;

#[derive(Clone)]
pub enum Setting {
    /// Text, a flag, a table, or a number in its shape's smallest unit.
    Value(Value),
    Rate(Rate),
    Node(NodeKind, String),
    Several(Distribution<Setting>),
}

impl Setting {
    pub fn as_value(&self) -> Option<&Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub fn as_several(&self) -> Option<&Distribution<Self>> {
        if let Self::Several(distribution) = self { Some(distribution) } else { None }
    }
}

pub fn read(field: &Field, value: &Literal) -> Result<Setting, LineError> {
    let mut distribution = Distribution { choices: Vec::new(), weights: Vec::new() };
    match (field.arity, value) {
        (Arity::One, _) => return read_one(field, value),
        (Arity::Distribution, Literal::Table(weighted)) if field.shape != Shape::Table => {
            for (choice, weight) in weighted {
                distribution.choices.push(read_one(field, &Literal::Word(choice.clone()))?);
                distribution.weights.push(read_weight(weight)?);
            }
        }
        _ => {
            distribution.choices =
                value.items().iter().map(|item| read_one(field, item)).collect::<Result<_, _>>()?
        }
    }
    if distribution.choices.is_empty() {
        return Err(invalid_value(field, value, words::write_like(field.example())));
    }
    Ok(Setting::Several(distribution))
}

pub fn read_value(value: &Literal) -> Result<Value, LineError> {
    value.to_value().ok_or_else(|| LineError::new(words::number_too_large(), words::quote_number()))
}

fn read_weight(weight: &Literal) -> Result<u32, LineError> {
    let number = weight.as_text().and_then(|text| units::parse_count(text.strip_suffix('%').unwrap_or(text)));
    number.filter(|number| (1..=HEAVIEST_WEIGHT).contains(number)).map(|number| number as u32).ok_or_else(
        || LineError::new(words::bad_weight(weight.to_string()), words::whole_number(1_u64, HEAVIEST_WEIGHT)),
    )
}

fn read_one(field: &Field, value: &Literal) -> Result<Setting, LineError> {
    let setting = match (field.shape, value) {
        (Shape::Table, Literal::Table(_)) => return read_value(value).map(Setting::Value),
        (Shape::Scalar, Literal::Word(_) | Literal::Quoted(_)) => {
            return read_value(value).map(Setting::Value);
        }
        (Shape::BrokerChoice(_), Literal::Quoted(text)) => name(text).map(Setting::Value),
        (Shape::Node(kinds), Literal::Node(kind, text)) if kinds.contains(kind) => {
            name(text).map(|_| Setting::Node(*kind, text.clone()))
        }
        (Shape::Rate, Literal::Word(text) | Literal::Quoted(text)) => rate(text).map(Setting::Rate),
        (_, Literal::Word(text) | Literal::Quoted(text)) => scalar(field, text).map(Setting::Value),
        _ => Err(words::write_like(field.example())),
    };
    setting.map_err(|hint| invalid_value(field, value, hint))
}

/// Reads a single value. The error is a hint on how to write it.
fn scalar(field: &Field, text: &str) -> Result<Value, Phrase> {
    let number = |number: u64| Value::Integer(number as i64);
    match field.shape {
        Shape::Name if text.is_empty() => Err(words::needs_a_name()),
        Shape::Name | Shape::Key | Shape::Reference(_) => name(text),
        Shape::Text => Ok(text.into()),
        Shape::Flag => choice(&["true", "false"], text).map(|truth| Value::Bool(truth == "true")),
        Shape::Choice(choices) | Shape::BrokerChoice(choices) => choice(choices, text).map(Value::from),
        Shape::Count { least, most } => units::parse_count(text)
            .filter(|count| (least..=most).contains(count))
            .map(number)
            .ok_or_else(|| {
                if most > u32::MAX.into() {
                    words::any_whole_number()
                } else {
                    words::whole_number(least, most)
                }
            }),
        Shape::Integer => text
            .parse::<i32>()
            .map(|integer| Value::Integer(integer.into()))
            .map_err(|_| words::any_whole_number()),
        Shape::Duration => duration(text).map(number),
        Shape::Milliseconds => match duration(text)? {
            micros if micros.is_multiple_of(MILLISECOND) => Ok(number(micros / MILLISECOND)),
            _ => Err(words::whole_milliseconds()),
        },
        Shape::Age => match duration(text)? {
            micros if micros.is_multiple_of(SECOND) => Ok(Value::Text(format!("{}s", micros / SECOND))),
            _ => Err(words::whole_seconds()),
        },
        Shape::Comparison => Comparison::parse(text).map(|_| text.into()).ok_or_else(words::any_whole_number),
        Shape::DurationComparison => duration(Comparison::split(text).1).map(|_| text.into()),
        Shape::Chance => units::parse_chance(text).map(number).ok_or_else(words::percentage),
        Shape::Size { most } => match units::parse_size(text) {
            Some(size) if size <= most => Ok(number(size)),
            Some(_) => Err(words::at_most_bytes(most)),
            None => Err(words::write_like(field.example())),
        },
        Shape::Rate | Shape::Scalar | Shape::Table | Shape::Node(_) => {
            Err(words::write_like(field.example()))
        }
    }
}

fn name(text: &str) -> Result<Value, Phrase> {
    if text.len() > limits::NAME_BYTES {
        Err(words::at_most_bytes(limits::NAME_BYTES))
    } else {
        Ok(text.into())
    }
}

fn choice(choices: &[&'static str], text: &str) -> Result<&'static str, Phrase> {
    choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(text)).ok_or_else(|| {
        // The version that behaves like a release need not be the one that is spelt most like it.
        let version = Version::nearest(text).map(Version::name).filter(|name| choices.contains(name));
        version
            .or_else(|| near_miss(text, choices.iter().copied()))
            .map_or_else(|| words::one_of(choices.join(", ")), words::did_you_mean)
    })
}

fn duration(text: &str) -> Result<u64, Phrase> {
    match units::parse_duration(text) {
        Some(micros) if micros <= limits::DURATION => Ok(micros),
        Some(_) => Err(words::at_most(units::print_duration(limits::DURATION))),
        None if units::parse_count(text).is_some() => Err(words::add_time_unit(text)),
        None => Err(words::write_like("250ms, 10s, 5min")),
    }
}

fn rate(text: &str) -> Result<Rate, Phrase> {
    match units::parse_rate(text) {
        Some(rate) if rate.exceeds(limits::MESSAGES_PER_SECOND) => {
            Err(words::at_most(format!("{}/s", limits::MESSAGES_PER_SECOND)))
        }
        Some(rate) if rate.per <= limits::DURATION => Ok(rate),
        _ => Err(words::write_like("5/s, 30/min, 1/10s")),
    }
}

fn invalid_value(field: &Field, value: &Literal, hint: Phrase) -> LineError {
    LineError::new(words::bad_value(field.name, words::shortened(&value.to_string())), hint)
}
