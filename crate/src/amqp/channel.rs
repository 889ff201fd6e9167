//! One open channel: it puts messages together from their frames, and passes methods on to the broker.

use std::mem;

use amq_protocol::protocol::constants::{FRAME_BODY, FRAME_HEADER};
use amq_protocol::protocol::{AMQPClass, access, basic, tx};

use super::context::Context;
use super::exception::Exception;
use super::frame::{BASIC_PUBLISH, Frame, method};
use super::output::Output;
use super::{limits, methods, properties, words};
use crate::broker::{Body, ClientId, Command, Message, NotSimulated, Publish, Refusal};

/// How many different things are reported as not simulated.
const MOST_NOT_SIMULATED: usize = 100;

pub struct Channel {
    pub id: ClientId,
    number: u16,
    expects: Expects,
    /// The message whose frames are arriving.
    message: Publish,
    header_bytes: usize,
    /// Its body so far, if that takes several frames.
    body: Vec<u8>,
    has_consumed: bool,
    is_throttled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expects {
    Method,
    Header,
    /// Holds how many bytes of the body are still to come.
    Body(usize),
    /// The server has closed it, and ignores all else.
    CloseOk,
}

/// A transaction is committed. Its `tx.commit-ok` must wait for the returns among the broker's notices.
pub struct Committed;

impl Channel {
    pub fn new(id: ClientId, number: u16) -> Self {
        let (message, body) = Default::default();
        Self {
            id,
            number,
            expects: Expects::Method,
            message,
            header_bytes: 0,
            body,
            has_consumed: false,
            is_throttled: false,
        }
    }

    pub fn is_closing(&self) -> bool {
        self.expects == Expects::CloseOk
    }

    pub fn expects_header(&self) -> bool {
        self.expects == Expects::Header
    }

    pub fn set_throttled(&mut self, on: bool, context: &mut Context) {
        if self.has_consumed && !self.is_closing() && mem::replace(&mut self.is_throttled, on) != on {
            // A throttle is never refused.
            let _ = context.live.execute(self.id, Command::Throttle { on });
        }
    }

    /// Forgets any half-received message, and from now on waits for `channel.close-ok`.
    pub fn stop(&mut self, context: &mut Context) {
        self.take_body(context);
        self.expects = Expects::CloseOk;
    }

    /// Fails if a frame of this type cannot come next.
    pub fn check_order(&self, kind: u8) -> Result<(), Exception> {
        let problem = match (self.expects, kind) {
            (Expects::CloseOk, _) | (Expects::Header, FRAME_HEADER) | (Expects::Body(_), FRAME_BODY) => {
                return Ok(());
            }
            (Expects::Method, FRAME_HEADER | FRAME_BODY) => return Err(not_a_method()),
            (Expects::Method, _) => return Ok(()),
            (Expects::Header, _) => {
                "expected content header for class 60, got non content header frame instead"
            }
            (Expects::Body(_), _) => "expected content body, got non content body frame instead",
        };
        Err(Exception::unexpected_frame(problem).caused_by(BASIC_PUBLISH))
    }

    pub fn on_method(
        &mut self,
        method: AMQPClass,
        frame: Frame,
        output: &mut Output,
        context: &mut Context,
    ) -> Result<Option<Committed>, Exception> {
        match method {
            _ if self.is_closing() => {}
            AMQPClass::Basic(basic::AMQPMethod::Publish(publish)) => {
                if publish.immediate {
                    return Err(Refusal::ImmediatePublish.into());
                }
                self.message.exchange = publish.exchange.into();
                self.message.routing_key = publish.routing_key.into();
                self.message.mandatory = publish.mandatory;
                self.expects = Expects::Header;
            }
            // Clients from the days of AMQP 0-8 still ask for a ticket, which means nothing.
            AMQPClass::Access(access::AMQPMethod::Request(_)) => {
                output.method(self.number, method!(Access access::RequestOk));
            }
            method => {
                let (command, answer) = methods::to_call(method, frame.payload)?;
                self.has_consumed |= matches!(command, Command::Consume(_));
                report_not_simulated(&command, context);
                let reply = context.live.execute(self.id, command)?;
                match answer {
                    Some(AMQPClass::Tx(tx::AMQPMethod::CommitOk(_))) => return Ok(Some(Committed)),
                    Some(answer) => {
                        methods::send_answer(output, self.number, answer, reply, context.live.broker())
                    }
                    None => {}
                }
            }
        }
        Ok(None)
    }

    /// Takes a content header or a part of a body, once [`check_order`](Self::check_order) has passed it.
    pub fn on_content(
        &mut self,
        payload: &[u8],
        output: &mut Output,
        context: &mut Context,
    ) -> Result<(), Exception> {
        let body = match self.expects {
            Expects::Header => self.on_header(payload, context),
            Expects::Body(left) => self.on_body(payload, left, context),
            Expects::Method | Expects::CloseOk => Ok(None),
        };
        body.and_then(|body| body.map_or(Ok(()), |body| self.publish(body, output, context)))
            .map_err(|error| error.caused_by(BASIC_PUBLISH))
    }

    /// Gives the body if it is empty.
    fn on_header(&mut self, payload: &[u8], context: &mut Context) -> Result<Option<Body>, Exception> {
        let size = properties::read(payload, &mut self.message)?;
        if size > limits::BODY_BYTES {
            // The broker never sees this publish, so it has to be told that the channel is gone.
            context.live.execute(self.id, Command::ChannelClose)?;
            let most = context.live.broker().version().rules().max_body_bytes;
            return Err(Refusal::MessageTooLarge { size: size.try_into().unwrap_or(usize::MAX), most }.into());
        }
        self.header_bytes = payload.len();
        self.expects = Expects::Body(size as usize);
        Ok((size == 0).then(|| Body::from(&[][..])))
    }

    /// Gives the body if it is whole.
    fn on_body(
        &mut self,
        payload: &[u8],
        left: usize,
        context: &mut Context,
    ) -> Result<Option<Body>, Exception> {
        let left = left
            .checked_sub(payload.len())
            .ok_or_else(|| Exception::frame_error("the body is longer than its content header says"))?;
        if left == 0 && self.body.is_empty() {
            return Ok(Some(payload.into()));
        }
        self.expects = Expects::Body(left);
        self.body.extend_from_slice(payload);
        context.shared.unfinished_bytes += payload.len();
        if context.shared.unfinished_bytes > limits::UNFINISHED_BYTES {
            let most = limits::UNFINISHED_BYTES >> 20;
            return Err(Exception::resource_error(format!(
                "Warren holds at most {most} MB of unfinished bodies"
            )));
        }
        Ok((left == 0).then(|| self.take_body(context).into()))
    }

    fn take_body(&mut self, context: &mut Context) -> Vec<u8> {
        context.shared.unfinished_bytes -= self.body.len();
        mem::take(&mut self.body)
    }

    fn publish(&mut self, body: Body, output: &mut Output, context: &mut Context) -> Result<(), Exception> {
        self.expects = Expects::Method;
        self.message.body = body.clone();
        let message = Message::new(mem::take(&mut self.message));
        let receipt = context.live.publish(self.id, message.clone())?;
        context.shared.memory.add(body, self.header_bytes, context.live.broker());
        if receipt.returned {
            output.return_message(self.number, &message);
        }
        match receipt.confirm_tag {
            Some(tag) if receipt.confirmed => output.confirm(self.number, tag),
            // RabbitMQ sets `multiple` when every earlier publish is confirmed, which here is always.
            Some(delivery_tag) => {
                output.method(
                    self.number,
                    method!(Basic basic::Nack { delivery_tag, multiple: true, requeue: true }),
                );
            }
            None => {}
        }
        Ok(())
    }
}

pub fn not_a_method() -> Exception {
    Exception::unexpected_frame("expected method frame, got non method frame instead")
}

fn report_not_simulated(command: &Command, context: &mut Context) {
    for part in NotSimulated::in_command(command) {
        let reported = &mut context.shared.not_simulated;
        if reported.len() < MOST_NOT_SIMULATED && !reported.contains(&part) {
            context.shared.reports.push_back(words::not_simulated(part.phrase()));
            reported.push(part);
        }
    }
}
