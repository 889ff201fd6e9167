//! What the value of an argument, a policy key or a parameter must be, and the broker's words for what is wrong with it.

use std::fmt;

use super::erlang;
use crate::snapshot::Field;
use crate::time::{DAY, HOUR, MINUTE, Micros, SECOND};
use crate::value::{Typed, Value};

const TEN_YEARS_IN_MILLISECONDS: i64 = 315_360_000_000;

#[derive(Clone, Copy)]
pub(super) enum Check {
    Anything,
    Integer,
    Count,
    PositiveCount,
    Ttl,
    PositiveTtl,
    Priority,
    /// The versions of classic queue that may be asked for.
    Version(&'static [i64]),
    Flag,
    Text,
    /// The choices, and the error for any other text.
    OneOf(&'static [&'static str], &'static str),
    Mode,
    Age,
    StreamOffset,
}

/// What is wrong with a value. `Display` gives the Erlang term that the broker prints.
#[derive(Clone, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum ArgumentError {
    /// This and the next hold the AMQP type that was given.
    WrongType(#[borsh(deserialize_with = "Field::read")] &'static str),
    NotInteger(#[borsh(deserialize_with = "Field::read")] &'static str),
    Zero,
    Negative(i64),
    /// The digits, which may not fit an integer.
    TooLarge(Box<str>),
    PriorityTooHigh(i64),
    /// A text that is not among the choices, with the broker's name for that error.
    InvalidChoice(#[borsh(deserialize_with = "Field::read")] &'static str),
    UnknownQueueType(Box<str>),
    UnknownMode(Box<str>),
    UnknownVersion(i64),
    InvalidAge,
    InvalidOffset(Box<str>),
    NoDeadLetterExchange,
    NoDigits,
    TextAfterDigits(Box<str>),
}

impl fmt::Display for ArgumentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::WrongType(kind) => format!("{{unacceptable_type,{kind}}}"),
            Self::NotInteger(kind) => format!("\"expected integer, got {kind}\""),
            Self::Zero => "{value_zero,0}".to_owned(),
            Self::Negative(number) => format!("{{value_negative,{number}}}"),
            Self::TooLarge(digits) => format!("{{value_too_large,{digits}}}"),
            Self::PriorityTooHigh(number) => format!("{{max_value_exceeded,{number}}}"),
            Self::InvalidChoice(error) => (*error).to_owned(),
            Self::UnknownQueueType(name) => erlang::string(&format!("unsupported queue type '{name}'")),
            Self::UnknownMode(mode) => erlang::string(&format!("unsupported queue mode '{mode}'")),
            Self::UnknownVersion(number) => format!("\"unsupported queue version '{number}'\""),
            Self::InvalidAge => "invalid_max_age".to_owned(),
            Self::InvalidOffset(text) => {
                format!("{{invalid_stream_offset_arg,{{longstr,{}}}}}", erlang::binary(text))
            }
            Self::NoDeadLetterExchange => "routing_key_but_no_dlx_defined".to_owned(),
            Self::NoDigits => "no_integer".to_owned(),
            Self::TextAfterDigits(rest) => format!("{{leftover_string,{}}}", erlang::string(rest)),
        })
    }
}

impl Check {
    pub const OVERFLOW: Self =
        Self::OneOf(&["drop-head", "reject-publish", "reject-publish-dlx"], "invalid_overflow");
    pub const STRATEGY: Self = Self::OneOf(&["at-most-once", "at-least-once"], "invalid_dlx_strategy");
    pub const LEADER_LOCATOR: Self =
        Self::OneOf(&["client-local", "balanced", "random", "least-leaders"], "invalid_queue_locator_arg");
    /// Also takes the value that only `queue-master-locator` used to have.
    pub const LOCATOR: Self = Self::OneOf(
        &["client-local", "balanced", "random", "least-leaders", "min-masters"],
        "invalid_queue_locator_arg",
    );

    pub const QUEUE_VERSION: Self = Self::Version(&[1, 2]);

    /// For a policy's value, whose refusal does not name an error.
    pub const fn one_of(choices: &'static [&'static str]) -> Self {
        Self::OneOf(choices, "")
    }

    pub fn run(self, value: &Value) -> Result<(), ArgumentError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        match (self, value) {
            (Self::Anything, _) | (Self::Flag, Value::Bool(_)) | (Self::Text, Value::Text(_)) => Ok(()),
            (Self::OneOf(choices, error), Value::Text(text)) => {
                require(choices.contains(&text.as_str()), ArgumentError::InvalidChoice(error))
            }
            (Self::Mode, Value::Text(mode)) => {
                require(mode == "default" || mode == "lazy", ArgumentError::UnknownMode(mode[..].into()))
            }
            (Self::Age, Value::Text(age)) => require(parse_age(age).is_some(), ArgumentError::InvalidAge),
            (Self::StreamOffset, Value::Text(offset)) => require(
                ["first", "last", "next"].contains(&offset.as_str()) || parse_age(offset).is_some(),
                ArgumentError::InvalidOffset(offset[..].into()),
            ),
            (Self::Flag | Self::Text | Self::OneOf(..) | Self::Mode | Self::Age, _) => {
                Err(ArgumentError::WrongType(erlang::type_name(value)))
            }
            (Self::StreamOffset, Value::Typed(Typed::Timestamp(_))) => Ok(()),
            _ => self.run_on_integer(
                value.as_integer().ok_or(ArgumentError::NotInteger(erlang::type_name(value)))?,
            ),
        }
    }

    fn run_on_integer(self, number: i64) -> Result<(), ArgumentError> {
        Err(match (self, number) {
            (Self::Integer | Self::StreamOffset, _) => return Ok(()),
            (_, ..=-1) => ArgumentError::Negative(number),
            (Self::PositiveCount | Self::PositiveTtl, 0) => ArgumentError::Zero,
            (Self::Ttl | Self::PositiveTtl, _) if number > TEN_YEARS_IN_MILLISECONDS => {
                ArgumentError::TooLarge(number.to_string().into())
            }
            (Self::Priority, 256..) => ArgumentError::PriorityTooHigh(number),
            (Self::Version(known), _) if !known.contains(&number) => ArgumentError::UnknownVersion(number),
            _ => return Ok(()),
        })
    }
}

/// A stream's way of writing an age, such as `7D` or `30s`.
pub(super) fn parse_age(text: &str) -> Option<Micros> {
    let units = [('Y', 365 * DAY), ('M', 30 * DAY), ('D', DAY), ('h', HOUR), ('m', MINUTE), ('s', SECOND)];
    let (digits, unit) = units.iter().find_map(|&(letter, unit)| Some((text.strip_suffix(letter)?, unit)))?;
    let count = digits.parse::<u64>().ok().filter(|&count| count > 0 && !digits.starts_with('+'))?;
    Some(count.saturating_mul(unit))
}
