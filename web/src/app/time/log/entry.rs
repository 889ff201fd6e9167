//! An event as a line of the log.

use std::rc::Rc;

use warren::broker::{Event, EventKind, Message, MessageId, Place, ReplyMatch};
use warren::explain::{BodyPreview, properties};
use warren::playback::words::{late_replies, stray_replies};
use warren::simulation::words::{death_reason, drop_reason};
use warren::text::Phrase;
use warren::time::Micros;

use crate::app::time::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Published,
    Queued,
    Delivered,
    Acked,
    TimedOut,
    Requeued,
    DeadLettered,
    Dropped,
    Returned,
    Delayed,
    Forwarded,
    Replied,
}

impl Verb {
    pub const ALL: [Self; 12] = [
        Self::Published,
        Self::Queued,
        Self::Delivered,
        Self::Acked,
        Self::TimedOut,
        Self::Requeued,
        Self::DeadLettered,
        Self::Dropped,
        Self::Returned,
        Self::Delayed,
        Self::Forwarded,
        Self::Replied,
    ];

    pub fn phrase(self) -> Phrase {
        use crate::player::words::{acked, dead_lettered, dropped, published, returned};
        match self {
            Self::Published => published(),
            Self::Queued => words::queued(),
            Self::Delivered => words::delivered(),
            Self::Acked => acked(),
            Self::TimedOut => words::timed_out(),
            Self::Requeued => words::requeued(),
            Self::DeadLettered => dead_lettered(),
            Self::Dropped => dropped(),
            Self::Returned => returned(),
            Self::Delayed => words::delayed(),
            Self::Forwarded => words::forwarded(),
            Self::Replied => words::reply_received(),
        }
    }
}

pub struct Entry {
    pub at: Micros,
    pub message: MessageId,
    pub content: Option<Rc<Message>>,
    pub verb: Verb,
    /// Where it happened and, if it moved, where to.
    pub places: [Option<Place>; 2],
    pub reason: Option<Phrase>,
}

impl Entry {
    pub fn key(&self) -> &str {
        self.content.as_ref().map_or("", |content| &content.routing_key)
    }

    /// The body, and where the message is published its properties too.
    pub fn preview(&self) -> String {
        let Some(content) = &self.content else { return String::new() };
        let mut parts = Vec::from_iter((!content.body.is_empty()).then(|| BodyPreview::line(&content.body)));
        if self.verb == Verb::Published {
            parts.extend(properties(content).into_iter().map(|(name, value)| format!("{name}={value}")));
        }
        parts.join(" · ")
    }

    /// `None` for the hops within a routing, which a message's journey shows better.
    pub fn of(event: &Event, content: Option<Rc<Message>>) -> Option<Self> {
        use Place::{Client, Exchange, Queue};
        let (verb, from, to, reason) = match event.kind {
            EventKind::Published { client, exchange, .. } => {
                (Verb::Published, Client(client), exchange.map(Exchange), None)
            }
            EventKind::Enqueued { queue, .. } => (Verb::Queued, Queue(queue), None, None),
            EventKind::Delivered { queue, client, .. } => {
                (Verb::Delivered, Queue(queue), Some(Client(client)), None)
            }
            EventKind::Acked { queue, client, .. } => (Verb::Acked, Queue(queue), Some(Client(client)), None),
            EventKind::Requeued { queue, client, .. } => {
                (Verb::Requeued, Client(client), Some(Queue(queue)), None)
            }
            EventKind::DeadLettered { queue, exchange, reason, .. } => {
                (Verb::DeadLettered, Queue(queue), Some(Exchange(exchange)), Some(death_reason(reason)))
            }
            EventKind::DeadLetterPending { queue, reason, .. } => {
                (Verb::Delayed, Queue(queue), None, Some(death_reason(reason)))
            }
            EventKind::Dropped { place, reason, .. } => {
                (Verb::Dropped, place, None, Some(drop_reason(reason)))
            }
            EventKind::Returned { exchange, client } => {
                (Verb::Returned, Exchange(exchange), Some(Client(client)), None)
            }
            EventKind::Delayed { exchange, .. } => (Verb::Delayed, Exchange(exchange), None, None),
            EventKind::Forwarded { from, to, .. } => (Verb::Forwarded, from.into(), Some(Exchange(to)), None),
            EventKind::TimedOut { queue, client, .. } => {
                (Verb::TimedOut, Client(client), Some(Queue(queue)), None)
            }
            EventKind::ReplyReceived { client, matched, .. } => {
                let reason = match matched {
                    ReplyMatch::Awaited { request, .. } => words::reply_to_request(request.0),
                    ReplyMatch::Late => late_replies(),
                    ReplyMatch::Stray => stray_replies(),
                };
                (Verb::Replied, Client(client), None, Some(reason))
            }
            EventKind::GaveUp { client, timeout, .. } => {
                (Verb::TimedOut, Client(client), None, Some(timeout.map(|_| words::no_reply())?))
            }
            // The reply's own publish follows.
            EventKind::Replied { .. } => return None,
            EventKind::RetryDelayed { queue, .. } => (Verb::Delayed, Queue(queue), None, None),
            EventKind::Replayed { exchange, .. } => (Verb::Forwarded, Exchange(exchange), None, None),
            EventKind::Routed(_) | EventKind::DeadEnd { .. } | EventKind::Released { .. } => return None,
            // The log tells what the broker did, and it never hears of such a loss.
            EventKind::Lost { .. } => return None,
        };
        Some(Self { at: event.at, message: event.message, content, verb, places: [Some(from), to], reason })
    }
}
