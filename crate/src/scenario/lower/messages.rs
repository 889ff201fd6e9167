//! The messages of a producer or a `publish` line.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::settings::{Settings, unsigned};
use crate::scenario::diagnostic::LineError;
use crate::scenario::{BodyEncoding, Distribution, FieldName, Literal, Messages, Property, words};
use crate::value::Value;

pub fn messages(settings: &Settings) -> Result<Messages, LineError> {
    let properties = Property::ALL.iter().filter(|property| settings.has(property.field()));
    Ok(Messages {
        routing_key: settings.texts(FieldName::Key),
        headers: settings.distribution(FieldName::Headers, |value| {
            if let Value::Table(table) = value { Some(table.clone()) } else { None }
        }),
        priority: settings.distribution(FieldName::Priority, |value| Some(Some(unsigned(value)? as u8))),
        expiration: settings.distribution(FieldName::Ttl, |value| Some(unsigned(value))),
        body: bodies(settings)?,
        size: settings.number(FieldName::Size) as usize,
        mandatory: settings.flag(FieldName::Mandatory),
        persistent: !settings.flag(FieldName::Transient),
        properties: properties.map(|&property| (property, settings.texts(property.field()))).collect(),
        reply_to: settings.maybe_text(FieldName::ReplyTo),
        timestamp: settings.has(FieldName::Timestamp).then(|| settings.number(FieldName::Timestamp)),
    })
}

fn bodies(settings: &Settings) -> Result<Distribution<Vec<u8>>, LineError> {
    let (Distribution { choices, weights }, encoding) =
        (settings.texts(FieldName::Body), settings.keyword(FieldName::BodyEncoding));
    let mut bodies = Vec::new();
    for text in choices {
        let (bytes, example) = match encoding {
            BodyEncoding::Text => (Some(text.as_bytes().to_vec()), ""),
            BodyEncoding::Hex => (from_hex(&text), "body=00ff10"),
            BodyEncoding::Base64 => (BASE64.decode(&text).ok(), "body=\"AP8=\""),
        };
        bodies.push(bytes.ok_or_else(|| {
            let written = words::shortened(&Literal::text(&text).to_string());
            LineError::new(words::bad_body(written, encoding.word()), words::write_like(example))
        })?);
    }
    Ok(Distribution { choices: bodies, weights })
}

/// Spaces between the digits do not count, as hex dumps have them.
fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|letter| *letter != ' ').map(|digit| digit.to_digit(16));
    let digits = digits.collect::<Option<Vec<_>>>()?;
    digits.chunks(2).map(|pair| Some((pair[0] * 16 + pair.get(1)?) as u8)).collect()
}
