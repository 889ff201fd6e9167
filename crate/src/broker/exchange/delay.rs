//! The delayed-message exchange, from the plugin's documentation and source. It is not recorded.
//!
//! While it holds a message, routing sees no destination: a mandatory message is returned and an alternate
//! exchange gets it, and it is still routed later.

use std::rc::Rc;

use super::{Exchange, ExchangeType};
use crate::broker::clock::Timer;
use crate::broker::{Broker, DropReason, EventKind, ExchangeId, Message, MessageId, Place, Refusal};
use crate::time::{MILLISECOND, Micros};
use crate::value::{Table, Value};

/// Slots of waiting messages. A slot is free again once its timer has fired.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Delayed {
    slots: Vec<Option<Waiting>>,
    free: Vec<u32>,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Waiting {
    exchange: ExchangeId,
    message: MessageId,
    content: Rc<Message>,
}

impl Exchange {
    /// For how many milliseconds it would hold a message with these headers.
    #[inline]
    pub fn delay_for(&self, headers: &Table) -> Option<u32> {
        if self.kind != ExchangeType::Delayed {
            return None;
        }
        let milliseconds = match &*headers.get("x-delay")?.plain() {
            Value::Integer(integer) => *integer,
            Value::Float(float) => *float as i64,
            Value::Text(text) => text.parse().ok()?,
            _ => return None,
        };
        u32::try_from(milliseconds).ok().filter(|&milliseconds| milliseconds > 0)
    }

    /// A message after its delay. The plugin negates the header, so that no exchange delays the message again.
    pub(in crate::broker) fn released(&self, mut content: Rc<Message>) -> Rc<Message> {
        if let Some(milliseconds) = self.delay_for(&content.headers) {
            let headers = Rc::make_mut(&mut Rc::make_mut(&mut content).headers);
            headers.insert("x-delay", Value::Integer(-i64::from(milliseconds)));
        }
        content
    }
}

pub(super) fn check_arguments(arguments: &Table) -> Result<(), Refusal> {
    if ExchangeType::Delayed.matcher(arguments) == ExchangeType::Delayed {
        return Err(Refusal::InvalidDelayedType);
    }
    Ok(())
}

impl Broker {
    pub(in crate::broker) fn delay(
        &mut self,
        exchange: ExchangeId,
        message: MessageId,
        content: &Rc<Message>,
    ) {
        let Some(milliseconds) = self.exchanges[exchange].delay_for(&content.headers) else { return };
        let place = Place::Exchange(exchange);
        if !self.has_room() {
            return self.drop_message(message, content, place, DropReason::Limit);
        }
        let until = self.now() + Micros::from(milliseconds) * MILLISECOND;
        self.make_copy(place);
        self.count(place, |counters| counters.delayed += 1);
        self.trace(message, || EventKind::Delayed { exchange, until });
        let Delayed { slots, free } = &mut self.delayed;
        let slot = free.pop().unwrap_or_else(|| {
            slots.push(None);
            slots.len() as u32 - 1
        });
        slots[slot as usize] = Some(Waiting { exchange, message, content: content.clone() });
        self.clock.set((until, message), Timer::Release(slot));
    }

    pub(in crate::broker) fn release_delayed(&mut self, slot: u32) {
        self.delayed.free.push(slot);
        let Some(Waiting { exchange, message, content }) = self.delayed.slots[slot as usize].take() else {
            return;
        };
        let content = self.exchanges[exchange].released(content);
        self.count(Place::Exchange(exchange), |counters| {
            counters.delayed -= 1;
            counters.released += 1;
        });
        self.trace(message, || EventKind::Released { exchange, content: content.clone() });
        self.forward(exchange, message, &content, None);
    }

    pub(super) fn drop_delayed(&mut self, exchange: ExchangeId) {
        let place = Place::Exchange(exchange);
        for slot in 0..self.delayed.slots.len() {
            if self.exchanges[exchange].counters.delayed == 0 {
                break;
            }
            if let Some(waiting) = self.delayed.slots[slot].take_if(|waiting| waiting.exchange == exchange) {
                self.count(place, |counters| counters.delayed -= 1);
                self.record_drop(waiting.message, &waiting.content, None, place, DropReason::ExchangeDeleted);
            }
        }
    }
}
