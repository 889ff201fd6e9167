//! Builds a producer's messages. Each distinct one is built once and shared by all its publishes.

use std::rc::Rc;

use super::rng::Rng;
use crate::broker::{Body, Broker, Message, Properties, Publish, RouteCache};
use crate::scenario::{Messages, Property};
use crate::value::Table;

const MAX_KEPT: u64 = 256;
/// Routing keys, those of `CC` included, in what all producers keep together.
const MAX_KEYS_KEPT: usize = 65_536;

/// Which choice a message takes from each of its producer's distributions.
#[derive(Clone, Copy, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Choices {
    /// The choices as the digits of one number, which wraps if there are too many.
    number: u32,
    key: u16,
    headers: u16,
    priority: u16,
    expiration: u16,
    body: u16,
    /// In the order of [`Messages::properties`].
    properties: [u16; Property::ALL.len()],
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct MessageCache {
    parts: Rc<Parts>,
    /// Each message is cached at the index of its number, modulo the length.
    kept: Vec<Option<CachedMessage>>,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct CachedMessage {
    exchange: usize,
    choices: Choices,
    pub content: Rc<Message>,
    #[borsh(skip)]
    pub route: RouteCache,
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

    #[inline(always)]
    pub fn choose(&self, turn: u64, rng: &mut Rng) -> Choices {
        if self.parts.varieties == 1 { Choices::default() } else { self.parts.choose(turn, rng) }
    }

    #[inline(always)]
    pub fn message(&mut self, exchange: usize, choices: &Choices, broker: &mut Broker) -> &mut CachedMessage {
        let number =
            (choices.number as usize).wrapping_mul(self.parts.exchanges.len()).wrapping_add(exchange);
        let place = number & (self.kept.len() - 1);
        let kept = &mut self.kept[place];
        kept.take_if(|kept| kept.exchange != exchange || kept.choices != *choices);
        kept.get_or_insert_with(|| CachedMessage {
            exchange,
            choices: *choices,
            content: self.parts.build(exchange, choices, broker),
            route: RouteCache::default(),
        })
    }
}

impl Parts {
    #[inline(never)]
    fn choose(&self, turn: u64, rng: &mut Rng) -> Choices {
        let (messages, mut number) = (&self.messages, 0_u32);
        macro_rules! choose {
            ($distribution:expr) => {{
                let index = $distribution.index(turn, |total| rng.below(total));
                number = number.wrapping_mul($distribution.choices.len() as u32).wrapping_add(index as u32);
                index as u16
            }};
        }
        Choices {
            key: choose!(messages.routing_key),
            headers: choose!(messages.headers),
            priority: choose!(messages.priority),
            expiration: choose!(messages.expiration),
            body: choose!(messages.body),
            properties: std::array::from_fn(|place| {
                messages.properties.get(place).map_or(0, |(_, texts)| choose!(texts))
            }),
            number,
        }
    }

    #[cold]
    fn build(&self, exchange: usize, choices: &Choices, broker: &mut Broker) -> Rc<Message> {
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
            routing_key: messages.routing_key.choices[usize::from(choices.key)].clone(),
            mandatory: messages.mandatory,
            headers: messages.headers.choices[usize::from(choices.headers)].clone(),
            priority: messages.priority.choices[usize::from(choices.priority)],
            expiration: messages.expiration.choices[usize::from(choices.expiration)]
                .map(|milliseconds| milliseconds.to_string()),
            persistent: messages.persistent,
            ..Publish::default()
        });
        let content = Rc::make_mut(&mut message);
        content.headers = self.headers[usize::from(choices.headers)].clone();
        content.body = self.bodies[usize::from(choices.body)].clone();
        broker.charge_memory(content, Some(&content.headers));
        message
    }
}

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
