//! Builds a producer's messages. Each distinct one is built once and shared by all its publishes.

use std::rc::Rc;

use super::rng::Rng;
use crate::broker::{Body, Broker, Message, Properties, Publish};
use crate::scenario::{Messages, Property};
use crate::value::Table;

const MAX_KEPT: u64 = 256;
/// Routing keys, those of `CC` included, in what all producers keep together.
const MAX_KEYS_KEPT: usize = 65_536;

/// Which choice a message takes from each of its producer's distributions.
#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Choices {
    key: usize,
    headers: usize,
    priority: usize,
    expiration: usize,
    body: usize,
    properties: PropertyChoices,
}

/// In the order of [`Messages::properties`].
type PropertyChoices = [u16; Property::ALL.len()];

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct MessageCache {
    parts: Rc<Parts>,
    /// Each message is cached at the index of its number, modulo the length.
    kept: Vec<Option<(u64, PropertyChoices, Rc<Message>)>>,
}

/// The large parts are shared even by messages that differ in the rest.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Parts {
    messages: Messages,
    exchanges: Vec<String>,
    headers: Vec<Rc<Table>>,
    bodies: Vec<Body>,
    varieties: u64,
}

impl MessageCache {
    /// `senders` is the number of producers that share the limit on cached keys.
    pub fn new(messages: &Messages, exchanges: &[String], senders: usize) -> Self {
        let mut keys = 1;
        let headers = messages.headers.choices.iter().map(|headers| {
            let message = Message::new(Publish { headers: headers.clone(), ..Publish::default() });
            keys = message.routing_keys().count().max(keys);
            message.headers.clone()
        });
        let headers = headers.collect();
        let bodies = messages.body.choices.iter().map(|body| padded(body, messages.size));
        let properties = messages.properties.iter().map(|(_, texts)| texts.choices.len());
        let varieties = lengths(messages)
            .into_iter()
            .chain(properties)
            .fold(1_u64, |product, length| product.saturating_mul(length as u64));
        let room = ((MAX_KEYS_KEPT / senders / keys) as u64).clamp(1, MAX_KEPT);
        let kept = vec![
            None;
            varieties.saturating_mul(exchanges.len() as u64).clamp(1, room).next_power_of_two()
                as usize
        ];
        let (messages, exchanges) = (messages.clone(), exchanges.to_vec());
        Self {
            parts: Rc::new(Parts { headers, bodies: bodies.collect(), messages, exchanges, varieties }),
            kept,
        }
    }

    #[inline]
    pub fn choose(&self, turn: u64, rng: &mut Rng) -> Choices {
        if self.parts.varieties == 1 {
            return Choices::default();
        }
        let messages = &self.parts.messages;
        Choices {
            key: messages.routing_key.index(turn, |total| rng.below(total)),
            headers: messages.headers.index(turn, |total| rng.below(total)),
            priority: messages.priority.index(turn, |total| rng.below(total)),
            expiration: messages.expiration.index(turn, |total| rng.below(total)),
            body: messages.body.index(turn, |total| rng.below(total)),
            properties: std::array::from_fn(|place| {
                let texts = messages.properties.get(place);
                texts.map_or(0, |(_, texts)| texts.index(turn, |total| rng.below(total)) as u16)
            }),
        }
    }

    #[inline]
    pub fn message(&mut self, exchange: usize, choices: Choices, broker: &mut Broker) -> &Rc<Message> {
        let Choices { key, headers, priority, expiration, body, properties } = choices;
        let digits =
            [key, headers, priority, expiration, body].into_iter().zip(lengths(&self.parts.messages));
        let number =
            digits.fold(exchange as u64, |number, (digit, base)| number * base as u64 + digit as u64);
        // All the choices together would not fit a number, so those of the properties only help to pick the place.
        let digits = properties.iter().zip(&self.parts.messages.properties);
        let place = digits.fold(number as usize, |place, (&digit, (_, texts))| {
            place.wrapping_mul(texts.choices.len()).wrapping_add(digit.into())
        }) & (self.kept.len() - 1);
        let kept = &mut self.kept[place];
        kept.take_if(|(other, its_properties, _)| (*other, *its_properties) != (number, properties));
        &kept.get_or_insert_with(|| (number, properties, self.parts.build(exchange, choices, broker))).2
    }
}

impl Parts {
    fn build(&self, exchange: usize, choices: Choices, broker: &mut Broker) -> Rc<Message> {
        let messages = &self.messages;
        let mut properties = Properties {
            reply_to: messages.reply_to.clone(),
            timestamp: messages.timestamp,
            ..Properties::default()
        };
        for ((property, texts), choice) in messages.properties.iter().zip(choices.properties) {
            property.set(&mut properties, texts.choices[usize::from(choice)].clone());
        }
        let mut message = Message::new(Publish {
            properties,
            exchange: self.exchanges[exchange].clone(),
            routing_key: messages.routing_key.choices[choices.key].clone(),
            mandatory: messages.mandatory,
            headers: messages.headers.choices[choices.headers].clone(),
            priority: messages.priority.choices[choices.priority],
            expiration: messages.expiration.choices[choices.expiration]
                .map(|milliseconds| milliseconds.to_string()),
            persistent: messages.persistent,
            ..Publish::default()
        });
        let content = Rc::make_mut(&mut message);
        content.headers = self.headers[choices.headers].clone();
        content.body = self.bodies[choices.body].clone();
        broker.charge_memory(content, Some(&content.headers));
        message
    }
}

#[inline]
fn lengths(messages: &Messages) -> [usize; 5] {
    [
        messages.routing_key.choices.len(),
        messages.headers.choices.len(),
        messages.priority.choices.len(),
        messages.expiration.choices.len(),
        messages.body.choices.len(),
    ]
}

/// A body that is text stays text, which is what JavaScript then gets.
fn padded(body: &[u8], size: usize) -> Body {
    let mut bytes = body.to_vec();
    bytes.resize(size.max(body.len()), b' ');
    str::from_utf8(&bytes).map_or_else(|_| bytes.as_slice().into(), Body::from)
}
