//! The statements that build one of a producer's messages.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::dialect::{ItemType, Publish};
use super::writer::{Block, Writer, literals};
use crate::scenario::{Distribution, Messages, Property};
use crate::value::Table;

/// The variable that counts messages from 0.
pub const NUMBER: &str = "number";

pub struct Message<'a> {
    writer: &'a Writer<'a>,
    /// The lists of its mixes, which go before the loop.
    pub lists: Block,
    /// What goes inside the loop.
    pub statements: Block,
    /// The variables that are worth printing.
    pub shown: Vec<&'static str>,
    /// The variable that holds it, if the message is a request.
    pub correlation_id: Option<String>,
    key: String,
    body: String,
    properties: Option<String>,
    mandatory: bool,
}

impl<'a> Message<'a> {
    /// `reply_to` is an expression. A request with no correlation id gets a new one.
    pub fn new(
        writer: &'a Writer<'a>,
        messages: &Messages,
        reply_to: Option<String>,
        is_request: bool,
    ) -> Self {
        let mut message = Self {
            writer,
            lists: Block::new(),
            statements: Block::new(),
            shown: Vec::new(),
            correlation_id: None,
            key: String::new(),
            body: String::new(),
            properties: None,
            mandatory: messages.mandatory,
        };
        message.set_key(&messages.routing_key);
        message.set_body(messages);
        message.set_properties(messages, reply_to, is_request);
        message
    }

    pub fn publish(&self, exchange: &str) -> String {
        let Self { writer, key, body, mandatory, .. } = self;
        let publish =
            Publish { exchange, key, body, properties: self.properties.as_deref(), mandatory: *mandatory };
        (writer.dialect.publish)(writer.syntax(), &publish)
    }

    fn set_key(&mut self, keys: &Distribution<String>) {
        self.key = self.choose_text("keys", keys);
        if keys.choices.len() > 1 {
            self.key = self.writer.define(&mut self.statements, "key", &self.key);
            self.shown.push("key");
        }
    }

    fn set_body(&mut self, messages: &Messages) {
        let (writer, dialect) = (self.writer, self.writer.dialect);
        let is_text = messages.body.choices.iter().all(|body| str::from_utf8(body).is_ok());
        let texts = literals(&messages.body, |body| match is_text {
            true => String::from_utf8_lossy(body).into_owned(),
            false => STANDARD.encode(body),
        });
        let text = self.choose_text("bodies", &texts);
        let to_bytes = if is_text { dialect.encode } else { dialect.decode_base64 };
        self.body = to_bytes(&writer.define(&mut self.statements, "body", &text));
        if messages.size > 0 {
            self.body = (dialect.pad)(&self.body, messages.size);
        }
        self.shown.push("body");
    }

    fn set_properties(&mut self, messages: &Messages, reply_to: Option<String>, is_request: bool) {
        let (writer, dialect) = (self.writer, self.writer.dialect);
        let (persistent, yes) = dialect.persistent;
        let mut properties = Vec::from_iter(messages.persistent.then(|| (persistent, yes.to_owned())));
        if !messages.headers.choices.iter().all(Table::is_empty) {
            let tables = literals(&messages.headers, |headers| writer.syntax().table(headers));
            properties.push((
                "headers",
                writer.choose(&mut self.lists, "header_sets", ItemType::Table, &tables, NUMBER),
            ));
        }
        if messages.priority.choices.iter().any(Option::is_some) {
            let numbers = literals(&messages.priority, |priority| priority.unwrap_or(0).to_string());
            properties.push((
                "priority",
                writer.choose(&mut self.lists, "priorities", ItemType::Plain, &numbers, NUMBER),
            ));
        }
        if messages.expiration.choices.iter().any(Option::is_some) {
            let texts = literals(&messages.expiration, |ttl| ttl.unwrap_or(0).to_string());
            properties.push(("expiration", self.choose_text("expirations", &texts)));
        }
        properties.extend(messages.timestamp.map(|seconds| ("timestamp", (dialect.timestamp)(seconds))));
        properties.extend(reply_to.map(|queue| ("reply_to", queue)));
        for (property, texts) in
            messages.properties.iter().filter(|(property, _)| dialect.lacks != Some(*property))
        {
            properties.push((property.name(), self.choose_text(&format!("{}s", property.name()), texts)));
        }
        if is_request {
            let name = Property::CorrelationId.name();
            let given = properties
                .iter()
                .position(|(other, _)| *other == name)
                .map(|place| properties.remove(place).1);
            let id = writer.define(
                &mut self.statements,
                name,
                given.as_deref().unwrap_or(dialect.requests.new_id),
            );
            properties.push((name, id.clone()));
            self.correlation_id = Some(id);
        }
        if !properties.is_empty() {
            let value = (dialect.properties)(writer.syntax(), &properties);
            self.properties = Some(writer.define(&mut self.statements, "properties", &value));
        }
    }

    fn choose_text(&mut self, list: &str, mix: &Distribution<String>) -> String {
        let mix = literals(mix, |text| self.writer.text(text));
        self.writer.choose(&mut self.lists, list, ItemType::Plain, &mix, NUMBER)
    }
}
