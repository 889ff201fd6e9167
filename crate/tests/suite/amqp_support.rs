//! AMQP clients that talk to the session layer with no socket between.

use amq_protocol::frame::{AMQPContentHeader, AMQPFrame, WriteContext, gen_frame, parse_frame};
use amq_protocol::protocol::{AMQPClass, BasicProperties, basic, channel, connection, queue};
use amq_protocol::types::{AMQPValue, FieldTable};
use warren::amqp::{ConnectionId, Sessions};
use warren::live::LiveBroker;

use crate::support::start;

/// A method with the given fields, and defaults for the others.
macro_rules! method {
    ($class:ident $module:ident::$name:ident $({ $($field:ident: $value:expr),* })?) => {{
        #[allow(unused_mut)]
        let mut method = amq_protocol::protocol::$module::$name::default();
        $($(method.$field = $value;)*)?
        amq_protocol::protocol::AMQPClass::$class(amq_protocol::protocol::$module::AMQPMethod::$name(method))
    }};
}
pub(crate) use method;

pub const PROTOCOL_HEADER: &[u8] = b"AMQP\x00\x00\x09\x01";

pub fn encode(frame: &AMQPFrame) -> Vec<u8> {
    gen_frame(frame)(WriteContext::from(Vec::new())).unwrap().write
}

pub fn raw_frame(kind: u8, channel: u16, payload: &[u8]) -> Vec<u8> {
    [&[kind][..], &channel.to_be_bytes(), &(payload.len() as u32).to_be_bytes(), payload, &[0xCE]].concat()
}

pub fn header(channel: u16, body_size: u64, properties: BasicProperties) -> Vec<u8> {
    encode(&AMQPFrame::Header(channel, AMQPContentHeader { class_id: 60, body_size, properties }))
}

/// The frames of a message to the default exchange.
pub fn publish(channel: u16, key: &str, properties: BasicProperties, body: &[u8]) -> Vec<u8> {
    let method = method!(Basic basic::Publish { routing_key: key.into(), mandatory: true });
    let mut bytes =
        [encode(&AMQPFrame::Method(channel, method)), header(channel, body.len() as u64, properties)]
            .concat();
    body.chunks(8_000).for_each(|part| bytes.extend(raw_frame(3, channel, part)));
    bytes
}

pub fn start_ok(mechanism: &str, response: &[u8]) -> AMQPClass {
    let mut capabilities = FieldTable::default();
    for name in ["authentication_failure_close", "consumer_cancel_notify", "connection.blocked"] {
        capabilities.insert(name.into(), AMQPValue::Boolean(true));
    }
    let mut properties = FieldTable::default();
    properties.insert("capabilities".into(), AMQPValue::FieldTable(capabilities));
    method!(Connection connection::StartOk {
        client_properties: properties,
        mechanism: mechanism.into(),
        response: response.into()
    })
}

pub struct Server {
    pub live: LiveBroker,
    pub sessions: Sessions,
}

impl Server {
    pub fn new(scenario: &str) -> Self {
        Self::with(scenario, Sessions::new(None, 64 << 20))
    }

    pub fn with(scenario: &str, sessions: Sessions) -> Self {
        Self { live: LiveBroker::new(start(scenario), scenario), sessions }
    }

    pub fn accept(&mut self) -> ConnectionId {
        self.sessions.accept(self.live.broker(), "peer".into())
    }

    /// Gives what the server answers to the login.
    pub fn log_in(&mut self, start_ok: AMQPClass) -> (ConnectionId, Vec<String>) {
        let id = self.accept();
        self.send_bytes(id, PROTOCOL_HEADER);
        self.bytes(id);
        (id, self.ask(id, 0, start_ok))
    }

    /// A connection with a heartbeat of ten seconds, and channel 1 open.
    pub fn connect_as(&mut self, user: &str) -> ConnectionId {
        let (id, _) = self.log_in(start_ok("PLAIN", format!("\0{user}\0secret").as_bytes()));
        self.send(
            id,
            0,
            method!(Connection connection::TuneOk { channel_max: 3, frame_max: 8_192, heartbeat: 10 }),
        );
        self.send(id, 0, method!(Connection connection::Open { virtual_host: "/".into() }));
        assert_eq!(self.ask(id, 1, method!(Channel channel::Open)), ["OpenOk", "OpenOk"]);
        id
    }

    pub fn connect(&mut self) -> ConnectionId {
        self.connect_as("guest")
    }

    pub fn send_bytes(&mut self, id: ConnectionId, bytes: &[u8]) {
        self.sessions.receive(&mut self.live, id, bytes);
    }

    pub fn send(&mut self, id: ConnectionId, channel: u16, method: AMQPClass) {
        self.send_bytes(id, &encode(&AMQPFrame::Method(channel, method)));
    }

    pub fn ask(&mut self, id: ConnectionId, channel: u16, method: AMQPClass) -> Vec<String> {
        self.send(id, channel, method);
        self.read(id)
    }

    pub fn tick(&mut self, count: usize) {
        (0..count).for_each(|_| self.sessions.tick(&mut self.live));
    }

    /// Takes all that waits for a client.
    pub fn bytes(&mut self, id: ConnectionId) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let output @ [_, ..] = self.sessions.output(id) {
            let count = output.len();
            bytes.extend_from_slice(output);
            self.sessions.sent(&mut self.live, id, count);
        }
        bytes
    }

    pub fn frames(&mut self, id: ConnectionId) -> Vec<AMQPFrame> {
        let (bytes, mut frames) = (self.bytes(id), Vec::new());
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let (after, frame) = parse_frame(rest).expect("the server sends whole frames");
            frames.push(frame);
            rest = after;
        }
        frames
    }

    /// The methods and heartbeats that wait for a client, in brief.
    pub fn read(&mut self, id: ConnectionId) -> Vec<String> {
        self.frames(id).iter().filter_map(brief).collect()
    }

    pub fn reports(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.sessions.next_report()).map(|report| report.to_string()).collect()
    }
}

fn brief(frame: &AMQPFrame) -> Option<String> {
    let method = match frame {
        AMQPFrame::Method(_, method) => method,
        AMQPFrame::Heartbeat => return Some("heartbeat".into()),
        _ => return None,
    };
    Some(match method {
        AMQPClass::Connection(connection::AMQPMethod::Close(close)) => {
            format!(
                "connection {} {} ({}.{})",
                close.reply_code, close.reply_text, close.class_id, close.method_id
            )
        }
        AMQPClass::Channel(channel::AMQPMethod::Close(close)) => {
            format!(
                "channel {} {} ({}.{})",
                close.reply_code, close.reply_text, close.class_id, close.method_id
            )
        }
        AMQPClass::Basic(basic::AMQPMethod::Ack(ack)) => format!("Ack {} {}", ack.delivery_tag, ack.multiple),
        AMQPClass::Queue(queue::AMQPMethod::DeclareOk(ok)) => format!("DeclareOk {}", ok.message_count),
        other => format!("{other:?}").split('(').nth(1)?.to_owned(),
    })
}
