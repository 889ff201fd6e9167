//! How the broker compares arguments, and prints them in its errors.

use super::Refusal;
use super::refusal::{Resource, refuse};
use crate::value::{Table, Value};

/// The AMQP type that a client would send, which for an integer is the narrowest that fits.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "void",
        Value::Bool(_) => "bool",
        Value::Integer(-0x80..0x80) => "byte",
        Value::Integer(-0x8000..0x8000) => "short",
        Value::Integer(-0x8000_0000..0x8000_0000) => "signedint",
        Value::Integer(_) => "long",
        Value::Float(_) => "double",
        Value::Text(_) => "longstr",
        Value::List(_) => "array",
        Value::Table(_) => "table",
    }
}

/// Erlang's `~tp`.
pub fn term(value: &Value) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(","));
    let typed = |value| format!("{},{}", type_name(value), term(value));
    match value {
        Value::Null => "undefined".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Float(float) => decimal(*float),
        Value::Text(text) => binary(text),
        Value::List(items) => list(items.iter().map(|item| format!("{{{}}}", typed(item))).collect()),
        Value::Table(table) => {
            list(table.iter().map(|(name, item)| format!("{{{},{}}}", binary(name), typed(item))).collect())
        }
    }
}

pub fn binary(text: &str) -> String {
    match text {
        "" => "<<>>".to_owned(),
        _ if text.is_ascii() => format!("<<{}>>", string(text)),
        _ => format!("<<{}/utf8>>", string(text)),
    }
}

pub fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Up to nine decimals. The standard library's float printing would outweigh this whole module.
fn decimal(float: f64) -> String {
    let billionths = (float.abs().fract() * 1e9 + 0.5) as u64;
    let digits = format!("{:09}", billionths.min(999_999_999));
    let length = digits.trim_end_matches('0').len().max(1);
    format!("{}{}.{}", if float < 0.0 { "-" } else { "" }, float.abs() as u64, &digits[..length])
}

/// Refuses a redeclaration in which one property differs.
pub fn require_same(resource: Resource, field: &str, received: &str, current: &str) -> Result<(), Refusal> {
    if received == current {
        return Ok(());
    }
    inequivalent(resource, field, &format!("'{received}'"), &format!("'{current}'"))
}

pub fn require_same_flag(
    resource: Resource,
    field: &str,
    received: bool,
    current: bool,
) -> Result<(), Refusal> {
    require_same(resource, field, &received.to_string(), &current.to_string())
}

pub fn require_same_argument(
    resource: Resource,
    name: &str,
    received: &Table,
    current: &Table,
) -> Result<(), Refusal> {
    let plain = |value: &Value| value.as_text().map_or_else(|| term(value), str::to_owned);
    let typed = |value: Option<&Value>| match value {
        Some(value) => format!("the value '{}' of type '{}'", plain(value), type_name(value)),
        None => "none".to_owned(),
    };
    match (received.get(name), current.get(name)) {
        (received, current) if received == current => Ok(()),
        (Some(received), Some(current)) => {
            inequivalent(resource, name, &format!("'{}'", plain(received)), &format!("'{}'", plain(current)))
        }
        (received, current) => inequivalent(resource, name, &typed(received), &typed(current)),
    }
}

fn inequivalent(resource: Resource, field: &str, received: &str, current: &str) -> Result<(), Refusal> {
    refuse!(
        PreconditionFailed,
        "inequivalent arg '{field}' for {resource}: received {received} but current is {current}"
    )
}
