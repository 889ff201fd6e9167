//! Why a channel or a connection is closed. The texts are RabbitMQ's, where it has one for the case.

use std::fmt::Display;

use amq_protocol::protocol::AMQPHardError;

use super::words;
use crate::broker::Refusal;
use crate::text::Phrase;

/// A class and a method within it.
pub type MethodId = (u16, u16);

pub struct Exception {
    pub code: u16,
    pub text: String,
    pub closes_connection: bool,
    /// The method that caused it, or zeros.
    pub method: MethodId,
    /// What the person at the terminal can do about it.
    pub hint: Option<Box<Phrase>>,
}

/// Each row reads: `constructor = amq-protocol's variant, the name that the text starts with;`.
macro_rules! hard_errors {
    ($($constructor:ident = $variant:ident, $name:literal;)*) => {
        impl Exception {$(
            pub fn $constructor(detail: impl Display) -> Self {
                let (code, text) = (AMQPHardError::$variant.get_id(), format!("{} - {detail}", $name));
                Self { code, text, closes_connection: true, method: (0, 0), hint: None }
            }
        )*}
    };
}

hard_errors! {
    connection_forced = CONNECTIONFORCED, "CONNECTION_FORCED";
    frame_error = FRAMEERROR, "FRAME_ERROR";
    syntax_error = SYNTAXERROR, "SYNTAX_ERROR";
    command_invalid = COMMANDINVALID, "COMMAND_INVALID";
    channel_error = CHANNELERROR, "CHANNEL_ERROR";
    unexpected_frame = UNEXPECTEDFRAME, "UNEXPECTED_FRAME";
    resource_error = RESOURCEERROR, "RESOURCE_ERROR";
    not_allowed = NOTALLOWED, "NOT_ALLOWED";
}

impl Exception {
    /// Names the method that caused it, unless one is named already.
    pub fn caused_by(self, method: MethodId) -> Self {
        if self.method == (0, 0) { Self { method, ..self } } else { self }
    }
}

impl From<Refusal> for Exception {
    fn from(refusal: Refusal) -> Self {
        let hint = match &refusal {
            Refusal::UnknownVhost { vhost } => Some(Box::new(words::add_vhost(vhost))),
            Refusal::DeprecatedFeature { .. } => Some(Box::new(words::choose_version())),
            _ => None,
        };
        let closes_connection = refusal.closes_connection();
        Self { code: refusal.code(), text: refusal.to_string(), closes_connection, method: (0, 0), hint }
    }
}
