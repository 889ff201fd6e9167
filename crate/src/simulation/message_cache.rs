//! Builds a producer's messages. Each distinct one is built once and shared by all its publishes.

use std::rc::Rc;

use super::rng::Rng;
use crate::broker::{Body, Broker, Message, Publish};
use crate::scenario::Messages;
use crate::value::Table;

const MAX_KEPT: u64 = 256;
/// Routing keys, those of `CC` included, in what all producers keep together.
const MAX_KEYS_KEPT: usize = 65_536;

/// Which choice a message takes from each of its producer's distributions.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    key: usize,
    headers: usize,
    priority: usize,
    expiration: usize,
    body: usize,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct MessageCache {
    parts: Rc<Parts>,
    /// Each message is cached at the index of its number, modulo the length.
    kept: Vec<Option<(u64, Rc<Message>)>>,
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
        let bodies = messages.body.choices.iter().map(|body| {
            (String::from_utf8_lossy(body).into_owned()
                + &" ".repeat(messages.size.saturating_sub(body.len())))
                .into()
        });
        let varieties: u64 = lengths(messages).into_iter().map(|length| length as u64).product();
        let room = ((MAX_KEYS_KEPT / senders / keys) as u64).clamp(1, MAX_KEPT);
        let kept =
            vec![None; (varieties * exchanges.len() as u64).clamp(1, room).next_power_of_two() as usize];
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
        }
    }

    #[inline]
    pub fn message(&mut self, exchange: usize, choices: Choices, broker: &mut Broker) -> &Rc<Message> {
        let Choices { key, headers, priority, expiration, body } = choices;
        let digits =
            [key, headers, priority, expiration, body].into_iter().zip(lengths(&self.parts.messages));
        let number =
            digits.fold(exchange as u64, |number, (digit, base)| number * base as u64 + digit as u64);
        let place = number as usize & (self.kept.len() - 1);
        let kept = &mut self.kept[place];
        kept.take_if(|(other, _)| *other != number);
        &kept.get_or_insert_with(|| (number, self.parts.build(exchange, choices, broker))).1
    }
}

impl Parts {
    fn build(&self, exchange: usize, choices: Choices, broker: &mut Broker) -> Rc<Message> {
        let messages = &self.messages;
        let mut message = Message::new(Publish {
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
