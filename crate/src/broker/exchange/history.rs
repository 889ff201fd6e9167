//! The recent-history exchange: a fanout that keeps its latest messages, and sends them along each new binding.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::{Binding, Destination};
use crate::broker::{
    BindingId, Broker, EventKind, ExchangeId, Hop, Message, MessageId, Refusal, Via, cost, limits,
};
use crate::value::{Table, Value};

const DEFAULT_LENGTH: usize = 20;

/// The messages that each recent-history exchange keeps, oldest first. They count as no copies.
pub(in crate::broker) type Histories = BTreeMap<ExchangeId, VecDeque<(MessageId, Rc<Message>)>>;

pub(super) fn length(arguments: &Table) -> Result<usize, Refusal> {
    let Some(value) = arguments.get("x-recent-history-length") else { return Ok(DEFAULT_LENGTH) };
    match value.as_integer() {
        Some(length @ 1..) => {
            let length = usize::try_from(length).unwrap_or(usize::MAX);
            limits::check_room(length - 1, limits::HISTORY)?;
            Ok(length)
        }
        _ => Err(Refusal::InvalidHistoryLength { value: value.clone() }),
    }
}

impl Broker {
    /// Keeps a message in each recent-history exchange that the latest routing visited.
    pub(in crate::broker) fn remember(&mut self, message: MessageId, content: &Rc<Message>) {
        if content.headers.get("x-recent-history-no-store") == Some(&Value::Bool(true)) {
            return;
        }
        for &id in self.router.get_mut().visited() {
            if let Some(history) = self.histories.get_mut(&id) {
                history.push_back((message, content.clone()));
                let most = length(&self.exchanges[id].arguments).unwrap_or(DEFAULT_LENGTH);
                history.drain(..history.len().saturating_sub(most));
            }
        }
    }

    /// Whether a recent-history exchange still keeps the message, so that a new binding would bring it back.
    pub(crate) fn can_replay(&self, message: MessageId) -> bool {
        self.histories.values().flatten().any(|(kept, _)| *kept == message)
    }

    /// A queue gets the history oldest first, and an exchange newest first.
    pub(super) fn replay_history(&mut self, id: BindingId) {
        let Binding { source, destination, .. } = *self.binding(id);
        let Some(mut history) = self.histories.get(&source).cloned() else { return };
        if let Destination::Exchange(_) = destination {
            history.make_contiguous().reverse();
        }
        self.charge(cost::FORWARD * history.len());
        for (message, content) in history {
            self.trace(message, || EventKind::Replayed { exchange: source, content: content.clone() });
            let hop = Hop { from: source, via: Via::Binding(id), to: destination, repeat: false };
            self.trace(message, || EventKind::Routed(hop));
            match destination {
                Destination::Queue(queue) => self.enqueue(queue, message, &content, None),
                Destination::Exchange(exchange) => self.forward(exchange, message, &content, None),
            };
        }
    }
}
