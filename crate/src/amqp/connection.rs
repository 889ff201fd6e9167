//! One client's connection, from its first byte to its close.

use std::mem;

use amq_protocol::protocol::constants::{FRAME_BODY, FRAME_HEADER, FRAME_HEARTBEAT, FRAME_METHOD};
use amq_protocol::protocol::{AMQPClass, channel, connection};
use rustc_hash::FxHashMap;

use super::channel::{Channel, not_a_method};
use super::context::{ConnectionId, Context};
use super::exception::Exception;
use super::frame::{Frame, method};
use super::handshake::{self, Login};
use super::output::Output;
use super::primitives::short;
use super::timers::{Due, Timers};
use super::{limits, protocol_header, words};
use crate::broker::{ClientId, Command, Notice, Refusal, Version};
use crate::text::Argument;

pub struct Connection {
    id: ConnectionId,
    /// The client's address.
    peer: String,
    phase: Phase,
    /// What has arrived and is not handled yet.
    pub input: Vec<u8>,
    pub output: Output,
    pub timers: Timers,
    login: Login,
    /// The broker's id for it, while it is open.
    client: Option<ClientId>,
    channels: FxHashMap<u16, Channel>,
    channel_max: u16,
    /// Whether it has tried to publish during the memory alarm.
    is_blocked: bool,
    /// Whether its socket is full, so that queues pass its consumers by.
    is_throttled: bool,
    /// The channel whose `tx.commit-ok` is due after the notices.
    committed: Option<u16>,
    /// Whether [`Sessions::next_woken`](super::Sessions::next_woken) is going to give it.
    pub is_woken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Greeting,
    Starting,
    Tuning,
    Opening,
    Running,
    /// One side has sent `connection.close`.
    Closing,
    /// As `Closing`, after bytes that were no frame.
    Discarding,
    /// The socket closes once the output is sent.
    Ended,
}

impl Connection {
    pub fn new(id: ConnectionId, peer: String, version: Version) -> Self {
        let mut timers = Timers::default();
        timers.set_deadline(Some(limits::HANDSHAKE_SECONDS));
        Self {
            id,
            peer,
            phase: Phase::Greeting,
            input: Vec::new(),
            output: Output::new(version.rules().least_frame_bytes),
            timers,
            login: Login::default(),
            client: None,
            channels: FxHashMap::default(),
            channel_max: 0,
            is_blocked: false,
            is_throttled: false,
            committed: None,
            is_woken: false,
        }
    }

    pub fn wants_input(&self) -> bool {
        !(self.is_blocked || self.output.has_too_many_replies() || self.phase == Phase::Ended)
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Ended && self.output.is_empty()
    }

    /// Handles the first frame of `input`, and gives its length. Zero means that it cannot yet.
    pub fn step(&mut self, input: &[u8], context: &mut Context) -> usize {
        match self.phase {
            Phase::Discarding | Phase::Ended => return input.len(),
            _ if !self.wants_input() => return 0,
            Phase::Greeting => return input.first_chunk().map_or(0, |header| self.greet(header, context)),
            _ => {}
        }
        match Frame::first(input, self.output.frame_max) {
            Ok(None) => 0,
            Ok(Some(frame)) if self.must_block(frame, context) => {
                self.set_blocked(true);
                0
            }
            Ok(Some(frame)) => {
                if let Err(exception) = self.on_frame(frame, context) {
                    self.raise(frame.channel, exception, context);
                }
                frame.wire_bytes()
            }
            Err(exception) => {
                self.close(exception, context);
                self.enter(Phase::Discarding);
                input.len()
            }
        }
    }

    /// Sends what had to wait for the notices of the last step.
    pub fn finish_step(&mut self) {
        if let Some(channel) = self.committed.take() {
            self.output.method(channel, method!(Tx tx::CommitOk));
        }
    }

    fn greet(&mut self, header: &[u8; 8], context: &mut Context) -> usize {
        match protocol_header::check(header) {
            Ok(()) => {
                let version = context.live.broker().version();
                self.output.method(0, handshake::start(version, context.shared.password.is_some()));
                self.phase = Phase::Starting;
            }
            Err(reason) => {
                self.report_closed(reason, context);
                self.output.bytes(protocol_header::AMQP_0_9_1);
                self.enter(Phase::Ended);
            }
        }
        header.len()
    }

    fn must_block(&self, frame: Frame, context: &Context) -> bool {
        context.shared.memory.is_on()
            && frame.kind == FRAME_HEADER
            && self.channels.get(&frame.channel).is_some_and(Channel::expects_header)
    }

    pub fn set_blocked(&mut self, is_blocked: bool) {
        if mem::replace(&mut self.is_blocked, is_blocked) != is_blocked && self.login.hears_of_blocking {
            let notice = match is_blocked {
                true => method!(Connection connection::Blocked { reason: short("low on memory") }),
                false => method!(Connection connection::Unblocked),
            };
            self.output.method(0, notice);
        }
    }

    pub fn set_throttled(&mut self, on: bool, context: &mut Context) {
        if mem::replace(&mut self.is_throttled, on) || on {
            self.channels.values_mut().for_each(|channel| channel.set_throttled(on, context));
        }
    }

    fn on_frame(&mut self, frame: Frame, context: &mut Context) -> Result<(), Exception> {
        match (frame.kind, frame.channel) {
            (FRAME_METHOD, 0) => {
                let (method, id) = frame.method()?;
                self.on_connection_method(method, context).map_err(|error| error.caused_by(id))
            }
            _ if self.phase == Phase::Closing => Ok(()),
            (FRAME_METHOD | FRAME_HEADER | FRAME_BODY, 1..) if self.phase == Phase::Running => {
                self.on_channel_frame(frame, context)
            }
            (FRAME_HEARTBEAT, 0) if frame.payload.is_empty() => Ok(()),
            (FRAME_METHOD | FRAME_HEADER | FRAME_BODY, _) | (FRAME_HEARTBEAT, 1..) => Err(frame.unexpected()),
            _ => Err(frame.error("unknown_frame")),
        }
    }

    fn on_connection_method(&mut self, method: AMQPClass, context: &mut Context) -> Result<(), Exception> {
        use connection::AMQPMethod as Method;
        let version = context.live.broker().version();
        let method = if let AMQPClass::Connection(method) = method { Some(method) } else { None };
        match (self.phase, method) {
            (Phase::Starting, Some(Method::StartOk(start_ok))) => {
                self.login.check(&start_ok, version, context.shared.password.as_deref())?;
                self.output.method(0, handshake::tune());
                self.phase = Phase::Tuning;
            }
            (Phase::Tuning, Some(Method::TuneOk(tune_ok))) => {
                handshake::check_tuning(&tune_ok, version)?;
                (self.output.frame_max, self.channel_max) = (tune_ok.frame_max, tune_ok.channel_max);
                self.timers.heartbeat_seconds = tune_ok.heartbeat;
                self.phase = Phase::Opening;
            }
            (Phase::Opening, Some(Method::Open(open))) => self.open(open.virtual_host.as_str(), context)?,
            (Phase::Running, Some(Method::UpdateSecret(_))) => {
                self.output.method(0, method!(Connection connection::UpdateSecretOk));
            }
            (_, Some(Method::Close(_))) => {
                self.leave_broker(context);
                self.output.method(0, method!(Connection connection::CloseOk));
                self.enter(Phase::Closing);
            }
            (Phase::Closing, Some(Method::CloseOk(_))) => self.enter(Phase::Ended),
            (Phase::Closing, _) => {}
            (phase, _) => {
                let state = match phase {
                    Phase::Starting => "starting",
                    Phase::Tuning => "tuning",
                    Phase::Opening => "opening",
                    _ => "running",
                };
                return Err(Exception::channel_error(format!(
                    "unexpected method in connection state {state}"
                )));
            }
        }
        Ok(())
    }

    fn open(&mut self, vhost: &str, context: &mut Context) -> Result<(), Exception> {
        if context.shared.connections.len() >= limits::CONNECTIONS {
            let most = limits::CONNECTIONS;
            return Err(Exception::not_allowed(format!(
                "connection refused: node connection limit ({most}) is reached"
            )));
        }
        let Login { name, user, .. } = &self.login;
        // Only a user that the scenario gives permissions to is held to them.
        let all_permissions = !context.live.broker().has_user(user);
        let login = Command::Connect { vhost: vhost.to_owned(), user: Some(user.clone()), all_permissions };
        let client = context.live.connect(name, login)?;
        context.shared.connections.insert(client, self.id);
        self.client = Some(client);
        self.output.method(0, method!(Connection connection::OpenOk));
        self.enter(Phase::Running);
        Ok(())
    }

    fn on_channel_frame(&mut self, frame: Frame, context: &mut Context) -> Result<(), Exception> {
        use channel::AMQPMethod as Method;
        let number = frame.channel;
        let mut channel = self.channels.get_mut(&number);
        channel.as_ref().map_or(Ok(()), |channel| channel.check_order(frame.kind))?;
        if frame.kind != FRAME_METHOD {
            return channel.ok_or_else(not_a_method)?.on_content(frame.payload, &mut self.output, context);
        }
        let (method, id) = frame.method()?;
        let is_closing = channel.as_ref().is_some_and(|channel| channel.is_closing());
        let result = match (method, &mut channel) {
            (AMQPClass::Channel(Method::Open(_)), _) if !is_closing => self.open_channel(number, context),
            (AMQPClass::Channel(Method::Close(_)), Some(channel)) => {
                // When both sides close at once, each still answers the other.
                if !is_closing {
                    context.live.execute(channel.id, Command::ChannelClose)?;
                    self.forget_channel(number, context);
                }
                self.output.method(number, method!(Channel channel::CloseOk));
                Ok(())
            }
            (AMQPClass::Channel(Method::CloseOk(_)), Some(_)) if is_closing => {
                self.forget_channel(number, context);
                Ok(())
            }
            (method, Some(channel)) => channel
                .on_method(method, frame, &mut self.output, context)
                .map(|committed| self.committed = committed.map(|_| number)),
            (_, None) => Err(Refusal::ChannelNotOpen.into()),
        };
        result.map_err(|error| error.caused_by(id))
    }

    fn open_channel(&mut self, number: u16, context: &mut Context) -> Result<(), Exception> {
        let (open, most) = (self.channels.len(), self.channel_max);
        if open >= most.into() {
            return Err(Refusal::TooManyChannels { open, most }.into());
        }
        if context.shared.open_channels >= limits::CHANNELS {
            return Err(Exception::not_allowed(format!(
                "number of channels opened on node 'warren' has reached the maximum allowed limit of ({})",
                limits::CHANNELS
            )));
        }
        let id = context.live.channel(self.client.ok_or(Refusal::ChannelNotOpen)?, number);
        context.live.execute(id, Command::ChannelOpen)?;
        self.channels.insert(number, Channel::new(id, number));
        context.shared.open_channels += 1;
        self.output.method(number, method!(Channel channel::OpenOk));
        Ok(())
    }

    fn forget_channel(&mut self, number: u16, context: &mut Context) {
        if let Some(mut channel) = self.channels.remove(&number) {
            channel.stop(context);
            context.shared.open_channels -= 1;
        }
    }

    /// Passes on what the broker has to say to the channel `number`.
    pub fn on_notice(&mut self, number: u16, notice: Notice, context: &mut Context) {
        if self.channels.get(&number).is_none_or(Channel::is_closing) {
            return;
        }
        let broker = context.live.broker();
        match notice {
            Notice::Delivery(consumer, delivery) => {
                self.output.deliver(number, &broker.consumer(consumer).tag, delivery)
            }
            Notice::Returned(_, message) => self.output.return_message(number, &message),
            Notice::Cancelled(consumer) if self.login.hears_of_cancels => {
                let consumer_tag = short(&broker.consumer(consumer).tag);
                self.output.method(number, method!(Basic basic::Cancel { consumer_tag, nowait: true }));
            }
            Notice::Cancelled(_) => {}
            Notice::ChannelClosed(_, refusal) => self.raise(number, (*refusal).into(), context),
        }
    }

    /// Closes the channel `number`, which the broker has closed already, or else the connection.
    fn raise(&mut self, number: u16, exception: Exception, context: &mut Context) {
        let Some(channel) = self.channels.get_mut(&number).filter(|_| !exception.closes_connection) else {
            return self.close(exception, context);
        };
        channel.stop(context);
        let Exception { code, text, method: (class_id, method_id), .. } = exception;
        let close = method!(Channel channel::Close { reply_code: code, reply_text: short(&text), class_id, method_id });
        self.output.method(number, close);
        context.shared.reports.push_back(words::closed_channel(u32::from(number), self.describe(), text));
    }

    pub fn close(&mut self, exception: Exception, context: &mut Context) {
        if !matches!(self.phase, Phase::Closing | Phase::Discarding | Phase::Ended) {
            self.report_closed(&exception.text, context);
            context.shared.reports.extend(exception.hint.as_deref().cloned());
            self.close_quietly(exception, context);
        }
    }

    pub fn close_quietly(&mut self, exception: Exception, context: &mut Context) {
        self.leave_broker(context);
        let Exception { code, text, method: (class_id, method_id), .. } = exception;
        match self.phase {
            Phase::Closing | Phase::Discarding | Phase::Ended => {}
            // The specification refuses a login by closing the socket, and only some clients expect more.
            Phase::Greeting | Phase::Starting if !self.login.hears_of_failure => self.enter(Phase::Ended),
            _ => {
                let reply_text = short(&text);
                let close = method!(Connection connection::Close { reply_code: code, reply_text, class_id, method_id });
                self.output.method(0, close);
                self.enter(Phase::Closing);
            }
        }
    }

    pub fn is_open(&self) -> bool {
        self.client.is_some()
    }

    pub fn leave_broker(&mut self, context: &mut Context) {
        context.shared.open_channels -= self.channels.len();
        self.channels.drain().for_each(|(_, mut channel)| channel.stop(context));
        self.is_blocked = false;
        if let Some(client) = self.client.take() {
            context.shared.connections.remove(&client);
            context.live.disconnect(client);
        }
    }

    /// The broker's ids for its channels.
    pub fn channel_ids(&self) -> impl Iterator<Item = ClientId> {
        self.channels.values().map(|channel| channel.id)
    }

    pub fn tick(&mut self, context: &mut Context) {
        // A client that is not read from cannot be heard, so the memory alarm must not count against it.
        if self.is_blocked {
            self.timers.since_received = 0;
        }
        let reason = match self.timers.tick() {
            None => return,
            Some(Due::Heartbeat) if self.output.is_empty() => return self.output.heartbeat(),
            Some(Due::Heartbeat) => return,
            Some(Due::MissedHeartbeats) => {
                Some(words::missed_heartbeats(u32::from(self.timers.heartbeat_seconds)))
            }
            Some(Due::Deadline) => matches!(self.phase, Phase::Starting | Phase::Tuning | Phase::Opening)
                .then(|| words::slow_handshake(limits::HANDSHAKE_SECONDS)),
        };
        if let Some(reason) = reason {
            self.report_closed(reason, context);
        }
        self.leave_broker(context);
        self.output = Output::new(self.output.frame_max);
        self.enter(Phase::Ended);
    }

    /// Begins a phase after the handshake, with its deadline.
    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.timers.set_deadline(match phase {
            Phase::Running => None,
            Phase::Closing => Some(limits::CLOSING_SECONDS),
            _ => Some(limits::DISCARDING_SECONDS),
        });
    }

    fn report_closed(&self, reason: impl Into<Argument>, context: &mut Context) {
        context.shared.reports.push_back(words::closed_connection(self.describe(), reason));
    }

    fn describe(&self) -> Argument {
        match self.login.name.as_str() {
            "" => self.peer.as_str().into(),
            name => words::named_peer(name, &self.peer).into(),
        }
    }
}
