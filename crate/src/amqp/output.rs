//! What waits to be sent to one client.

use std::collections::VecDeque;
use std::rc::Rc;

use amq_protocol::protocol::constants::FRAME_HEARTBEAT;
use amq_protocol::protocol::{AMQPClass, basic};

use super::frame::{self, method};
use super::limits;
use super::primitives::short;
use crate::broker::{Delivery, Message, NO_ROUTE, Publish};

/// How much is encoded ahead of the socket.
const BUFFER_BYTES: usize = 64 << 10;

pub struct Output {
    pub frame_max: u32,
    buffer: Vec<u8>,
    /// How much of the buffer has been sent.
    sent: usize,
    /// What follows the buffer.
    backlog: VecDeque<Waiting>,
    /// The bytes of the replies in the backlog.
    reply_bytes: usize,
    /// A confirm that later ones on its channel can still join.
    confirm: Option<(u16, basic::Ack)>,
}

enum Waiting {
    Reply(Vec<u8>),
    /// It is encoded only when its turn comes, so that a backlog shares its bodies with the queues.
    Delivery(u16, Rc<str>, Delivery),
}

impl Output {
    pub fn new(frame_max: u32) -> Self {
        Self {
            frame_max,
            buffer: Vec::new(),
            sent: 0,
            backlog: VecDeque::new(),
            reply_bytes: 0,
            confirm: None,
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.reply(|out| out.extend_from_slice(bytes));
    }

    pub fn heartbeat(&mut self) {
        self.reply(|out| frame::write(out, FRAME_HEARTBEAT, 0, |_| {}));
    }

    pub fn method(&mut self, channel: u16, method: AMQPClass) {
        self.reply(|out| frame::write_method(out, channel, &method));
    }

    pub fn content(&mut self, channel: u16, method: AMQPClass, message: &Publish) {
        let frame_max = self.frame_max;
        self.method(channel, method);
        self.reply(|out| frame::write_content(out, channel, message, frame_max));
    }

    pub fn return_message(&mut self, channel: u16, message: &Message) {
        let (reply_code, text) = NO_ROUTE;
        let method = method!(Basic basic::Return {
            reply_code,
            reply_text: short(text),
            exchange: short(&message.exchange),
            routing_key: short(&message.routing_key),
        });
        self.content(channel, method, &message.to_publish());
    }

    /// Confirms that follow one another go as one, with `multiple`, as RabbitMQ's do.
    pub fn confirm(&mut self, channel: u16, delivery_tag: u64) {
        let multiple = self.confirm.as_ref().is_some_and(|(earlier, _)| *earlier == channel);
        if !multiple {
            self.write_confirm();
        }
        self.confirm = Some((channel, basic::Ack { delivery_tag, multiple }));
    }

    pub fn deliver(&mut self, channel: u16, consumer: &Rc<str>, delivery: Delivery) {
        if self.has_room() {
            self.write_delivery(channel, consumer, &delivery);
        } else {
            self.backlog.push_back(Waiting::Delivery(channel, consumer.clone(), delivery));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.buffer.is_empty() && self.backlog.is_empty() && self.confirm.is_none()
    }

    pub fn has_too_many_replies(&self) -> bool {
        self.reply_bytes > limits::UNREAD_REPLY_BYTES
    }

    /// The next bytes to send. None are left if it is empty.
    pub fn pending(&mut self) -> &[u8] {
        self.write_confirm();
        while self.buffer.len() < BUFFER_BYTES
            && let Some(waiting) = self.backlog.pop_front()
        {
            match waiting {
                Waiting::Delivery(channel, consumer, delivery) => {
                    self.write_delivery(channel, &consumer, &delivery)
                }
                Waiting::Reply(bytes) => {
                    self.reply_bytes -= bytes.len();
                    self.buffer.extend_from_slice(&bytes);
                }
            }
        }
        &self.buffer[self.sent..]
    }

    /// The first `count` of the pending bytes have been sent.
    pub fn advance(&mut self, count: usize) {
        self.sent += count;
        if self.sent == self.buffer.len() {
            self.sent = 0;
            self.buffer.clear();
            self.buffer.shrink_to(2 * BUFFER_BYTES);
            if self.backlog.is_empty() {
                self.backlog.shrink_to(1_024);
            }
        }
    }

    fn has_room(&self) -> bool {
        self.backlog.is_empty() && self.buffer.len() < BUFFER_BYTES
    }

    fn reply(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.write_confirm();
        if self.has_room() {
            return write(&mut self.buffer);
        }
        let mut bytes = Vec::new();
        write(&mut bytes);
        self.reply_bytes += bytes.len();
        self.backlog.push_back(Waiting::Reply(bytes));
    }

    fn write_confirm(&mut self) {
        if let Some((channel, ack)) = self.confirm.take() {
            self.method(channel, AMQPClass::Basic(basic::AMQPMethod::Ack(ack)));
        }
    }

    fn write_delivery(&mut self, channel: u16, consumer: &str, delivery: &Delivery) {
        frame::write_deliver(&mut self.buffer, channel, consumer, delivery);
        frame::write_content(&mut self.buffer, channel, &delivery.to_publish(), self.frame_max);
    }
}
