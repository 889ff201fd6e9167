//! Refusals, in the broker's own words.

use std::fmt;

use super::Limit;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Refusal {
    /// An AMQP reply code, or an HTTP status for what only the management API does.
    pub code: u16,
    pub text: String,
    /// Set if the cause is one of Warren's limits, not a rule of RabbitMQ's.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limit: Option<Limit>,
}

#[derive(Clone, Copy)]
pub(super) enum Code {
    AccessRefused = 403,
    NotFound = 404,
    ResourceLocked = 405,
    PreconditionFailed = 406,
    NotAllowed = 530,
    NotImplemented = 540,
}

/// `refuse!(NotFound, "no {resource}")` is the `Err` that the broker would answer.
macro_rules! refuse {
    ($code:ident, $($text:tt)*) => {
        Err($crate::broker::Refusal::amqp($crate::broker::refusal::Code::$code, format_args!($($text)*)))
    };
}
pub(super) use refuse;

impl Refusal {
    pub(super) fn amqp(code: Code, explanation: fmt::Arguments) -> Self {
        let name = match code {
            Code::AccessRefused => "ACCESS_REFUSED",
            Code::NotFound => "NOT_FOUND",
            Code::ResourceLocked => "RESOURCE_LOCKED",
            Code::PreconditionFailed => "PRECONDITION_FAILED",
            Code::NotAllowed => "NOT_ALLOWED",
            Code::NotImplemented => "NOT_IMPLEMENTED",
        };
        let mut text = format!("{name} - {explanation}");
        // The reply text is an AMQP short string.
        if text.len() > 255 {
            text.truncate((0..=252).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0));
            text.push_str("...");
        }
        Self { code: code as u16, text, limit: None }
    }

    pub(super) fn bad_request(text: String) -> Self {
        Self { code: 400, text, limit: None }
    }

    /// The channel's process crashed.
    pub(super) fn internal_error() -> Self {
        Self { code: 541, text: "INTERNAL_ERROR".to_owned(), limit: None }
    }

    pub(super) fn object_not_found() -> Self {
        Self { code: 404, text: "Object Not Found".to_owned(), limit: None }
    }

    /// AMQP's hard errors close the connection; the others close only the channel.
    pub fn closes_connection(&self) -> bool {
        self.code >= 500 && self.limit.is_none()
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self { code: 506, text: format!("RESOURCE_ERROR - {}", limit.phrase()), limit: Some(limit) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Refusal {}

/// A queue or an exchange by name, which need not exist.
#[derive(Clone, Copy)]
pub(super) struct Resource<'a> {
    pub kind: &'static str,
    pub name: &'a str,
    pub vhost: &'a str,
}

impl Resource<'_> {
    pub fn not_found(self) -> Refusal {
        Refusal::amqp(Code::NotFound, format_args!("no {self}"))
    }
}

impl fmt::Display for Resource<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} '{}' in vhost '{}'", self.kind, self.name, self.vhost)
    }
}
