//! What the server offers a new client, and what it makes of the answers.

use amq_protocol::protocol::{AMQPClass, connection};
use amq_protocol::types::parsing::parse_field_table;

use super::exception::Exception;
use super::frame::method;
use super::primitives::fitted;
use super::{limits, table};
use crate::broker::{Refusal, Version};
use crate::value::{Table, Value};

const CAPABILITIES: [&str; 9] = [
    "publisher_confirms",
    "exchange_exchange_bindings",
    "basic.nack",
    "consumer_cancel_notify",
    "connection.blocked",
    "consumer_priorities",
    "authentication_failure_close",
    "per_consumer_qos",
    "direct_reply_to",
];

/// Who a client says that it is, and which of RabbitMQ's extensions it understands.
#[derive(Default)]
pub struct Login {
    pub user: String,
    /// The name that the app gave the connection, or else that of its library.
    pub name: String,
    pub hears_of_failure: bool,
    pub hears_of_cancels: bool,
    pub hears_of_blocking: bool,
}

pub fn start(version: Version, has_password: bool) -> AMQPClass {
    // Clients such as kombu choose their behaviour by the product and its version.
    let properties = Table::from_iter([
        (
            "capabilities",
            Value::Table(CAPABILITIES.into_iter().map(|name| (name, Value::Bool(true))).collect()),
        ),
        ("product", "RabbitMQ".into()),
        ("version", version.release().into()),
        ("cluster_name", "warren".into()),
        ("platform", concat!("Warren ", env!("CARGO_PKG_VERSION")).into()),
        ("copyright", "Warren is not made by the makers of RabbitMQ.".into()),
        ("information", "A simulation of RabbitMQ for development. It keeps messages in memory.".into()),
    ]);
    method!(Connection connection::Start {
        version_major: 0,
        version_minor: 9,
        server_properties: table::to_wire(&properties),
        mechanisms: mechanisms(version, has_password).join(" ").into(),
        locales: "en_US".into(),
    })
}

fn mechanisms(version: Version, has_password: bool) -> &'static [&'static str] {
    match version.rules().anonymous_login && !has_password {
        true => &["PLAIN", "AMQPLAIN", "ANONYMOUS"],
        false => &["PLAIN", "AMQPLAIN"],
    }
}

impl Login {
    /// Reads the client's properties even if it then refuses the login, since they say how to refuse it.
    pub fn check(
        &mut self,
        start_ok: &connection::StartOk,
        version: Version,
        password: Option<&str>,
    ) -> Result<(), Exception> {
        let properties = table::from_wire(&start_ok.client_properties)?;
        let capabilities = properties.get("capabilities").and_then(Value::as_table);
        let can = |name| capabilities.and_then(|all| all.get(name)) == Some(&Value::Bool(true));
        self.hears_of_failure = can("authentication_failure_close");
        self.hears_of_cancels = can("consumer_cancel_notify");
        self.hears_of_blocking = can("connection.blocked");
        let name = properties.text("connection_name").filter(|name| !name.is_empty());
        self.name = fitted(name.or(properties.text("product")).unwrap_or_default()).to_owned();

        let mechanism = start_ok.mechanism.as_str();
        if !mechanisms(version, password.is_some()).contains(&mechanism) {
            return Err(Exception::command_invalid(format!(
                "unknown authentication mechanism '{mechanism}'"
            )));
        }
        let (user, given) = credentials(mechanism, start_ok.response.as_bytes())
            .ok_or_else(|| Exception::syntax_error(format!("the response to {mechanism} is invalid")))?;
        self.user = user;
        match password {
            Some(password) if !is_same_secret(password.as_bytes(), given.as_bytes()) => Err(Exception {
                closes_connection: true,
                text: Refusal::LoginRefused.to_string().replace("PLAIN", mechanism),
                ..Refusal::LoginRefused.into()
            }),
            _ => Ok(()),
        }
    }
}

/// The user and the password.
fn credentials(mechanism: &str, response: &[u8]) -> Option<(String, String)> {
    match mechanism {
        "PLAIN" => match String::from_utf8_lossy(response).split('\0').collect::<Vec<_>>()[..] {
            [_, user, password] => Some((user.to_owned(), password.to_owned())),
            _ => None,
        },
        "AMQPLAIN" => {
            // The response is a table without its length.
            let bytes = [&(response.len() as u32).to_be_bytes(), response].concat();
            let fields = table::from_wire(&parse_field_table(&bytes[..]).ok()?.1).ok()?;
            Some((fields.text("LOGIN")?.to_owned(), fields.text("PASSWORD")?.to_owned()))
        }
        _ => Some(("guest".to_owned(), String::new())),
    }
}

/// Takes as long wherever the two differ.
pub fn is_same_secret(ours: &[u8], theirs: &[u8]) -> bool {
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}

pub fn tune() -> AMQPClass {
    method!(Connection connection::Tune {
        channel_max: limits::CHANNELS_PER_CONNECTION,
        frame_max: limits::FRAME_BYTES,
        heartbeat: limits::HEARTBEAT_SECONDS,
    })
}

pub fn check_tuning(tune_ok: &connection::TuneOk, version: Version) -> Result<(), Exception> {
    let least_frame = version.rules().least_frame_bytes;
    check_negotiated("frame_max", tune_ok.frame_max, "", least_frame, limits::FRAME_BYTES)?;
    let channels = limits::CHANNELS_PER_CONNECTION.into();
    check_negotiated("channel_max", tune_ok.channel_max.into(), " (no limit)", 1, channels)
}

fn check_negotiated(field: &str, value: u32, if_zero: &str, least: u32, most: u32) -> Result<(), Exception> {
    let (remark, comparison, bound) = match value {
        0 => (if_zero, "higher than the maximum", most),
        _ if value > most => ("", "higher than the maximum", most),
        _ if value < least => ("", "lower than the minimum", least),
        _ => return Ok(()),
    };
    let text = format!("negotiated {field} = {value}{remark} is {comparison} allowed value ({bound})");
    Err(Exception::not_allowed(text).caused_by((10, 30)))
}
