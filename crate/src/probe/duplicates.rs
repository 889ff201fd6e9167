//! Notices when a run gives a queue a message that it already had.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::broker::{ClientId, Destination, Event, EventKind, Message, MessageId, Place, QueueId};
use crate::simulation::{Actor, Simulation};

#[derive(Default)]
pub struct Deliveries {
    /// For a consumer's retry or a producer's resend, the message that was first published.
    originals: FxHashMap<MessageId, MessageId>,
    /// What consumers have been given, and from where.
    delivered: FxHashMap<(ClientId, MessageId), (QueueId, Rc<Message>)>,
    /// The key of each original that a queue holds or has had acknowledged. One that failed or moved on may come back.
    had: FxHashMap<(MessageId, QueueId), Rc<str>>,
}

impl Deliveries {
    /// The queue and the key, if `event` is the arrival of a duplicate.
    pub fn duplicate(&mut self, run: &Simulation, event: &Event) -> Option<(QueueId, Rc<str>)> {
        let original = self.original(event.message);
        match &event.kind {
            EventKind::Enqueued { queue, content, .. } => {
                let key = &content.routing_key;
                if self.had.get(&(original, *queue)) == Some(key) {
                    return Some((*queue, key.clone()));
                }
                // A queue of dead letters or retries is meant to get one for each failure.
                if original == event.message && content.deaths.is_empty() {
                    self.had.insert((original, *queue), key.clone());
                }
            }
            EventKind::Delivered { queue, client, content, .. } => {
                self.delivered.insert((*client, event.message), (*queue, content.clone()));
            }
            EventKind::Published { client, content, parent: Some(parent), .. } => {
                let Actor::Consumer(consumer) = run.actor(*client)? else {
                    // A producer sends it again, also to the queues that took the first.
                    self.originals.insert(event.message, self.original(*parent));
                    return None;
                };
                let counter = &consumer.spec.retry.as_ref()?.header;
                let (queue, failed) = self.delivered.get(&(*client, *parent))?;
                if failed.headers.get(counter) != content.headers.get(counter) {
                    let original = self.original(*parent);
                    self.had.remove(&(original, *queue));
                    self.originals.insert(event.message, original);
                }
            }
            EventKind::DeadLettered { queue, .. }
            | EventKind::Forwarded { from: Destination::Queue(queue), .. }
            | EventKind::Dropped { place: Place::Queue(queue), copy: Some(_), .. } => {
                self.had.remove(&(original, *queue));
            }
            _ => {}
        }
        None
    }

    fn original(&self, message: MessageId) -> MessageId {
        self.originals.get(&message).copied().unwrap_or(message)
    }
}
