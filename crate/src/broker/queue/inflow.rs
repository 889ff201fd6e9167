//! Where a queue's messages come from.

use std::rc::Rc;

use crate::broker::{ClientId, Message};

/// A queue tells this many origins apart. Messages from any others count only as enqueued.
const MOST_ORIGINS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Origin {
    /// A producer, a consumer that republishes, or a shovel.
    Client(ClientId),
    /// Dead letters of the queue of this name.
    DeadLetters(Rc<str>),
    /// A federation link or the end of a delay, by the name of the exchange that the message was published to.
    Forwarded(Rc<str>),
}

/// How many messages a queue has taken from each origin.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Inflow(Vec<(Origin, u64)>);

impl Inflow {
    #[inline]
    pub(super) fn count(&mut self, content: &Message, publisher: Option<ClientId>) {
        // Most queues have one producer, and this finds it without building an origin.
        if let Some((Origin::Client(first), count)) = self.0.first_mut()
            && publisher == Some(*first)
            && content.deaths.is_empty()
        {
            *count += 1;
        } else {
            self.count_among_all(content, publisher);
        }
    }

    #[inline(never)]
    fn count_among_all(&mut self, content: &Message, publisher: Option<ClientId>) {
        let origin = match (content.deaths.first(), publisher) {
            (Some(death), _) => Origin::DeadLetters(death.queue.clone()),
            (None, Some(client)) => Origin::Client(client),
            (None, None) => Origin::Forwarded(content.exchange.clone()),
        };
        if let Some((_, count)) = self.0.iter_mut().find(|(known, _)| *known == origin) {
            *count += 1;
        } else if self.0.len() < MOST_ORIGINS {
            self.0.push((origin, 1));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Origin, u64)> {
        self.0.iter()
    }
}
