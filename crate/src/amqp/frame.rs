//! Cuts frames from a client's bytes, and writes them.

use amq_protocol::protocol::constants::{FRAME_BODY, FRAME_END, FRAME_HEADER, FRAME_METHOD};
use amq_protocol::protocol::{AMQPClass, gen_class, parse_class};
use amq_protocol::types::ShortString;
use bytes::BufMut;

use super::exception::{Exception, MethodId};
use super::primitives::{append, fitted, read_short};
use super::{properties, table};
use crate::broker::{Delivery, Publish};

pub const BASIC_PUBLISH: MethodId = (60, 40);
const BASIC_DELIVER: MethodId = (60, 60);
const BASIC_ACK: MethodId = (60, 80);

/// A frame's type, channel and size.
const PREFIX_BYTES: usize = 7;
/// Those and the end marker.
const EMPTY_FRAME_BYTES: usize = PREFIX_BYTES + 1;

/// Makes a method from its class, its name and its fields: `method!(Basic basic::Ack { delivery_tag, multiple })`.
macro_rules! method {
    ($class:ident $module:ident::$name:ident $($fields:tt)?) => {
        amq_protocol::protocol::AMQPClass::$class(amq_protocol::protocol::$module::AMQPMethod::$name(
            method!(@fields $module $name $($fields)?),
        ))
    };
    (@fields $module:ident $name:ident) => { Default::default() };
    (@fields $module:ident $name:ident $fields:tt) => { amq_protocol::protocol::$module::$name $fields };
}
pub(super) use method;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub kind: u8,
    pub channel: u16,
    pub payload: &'a [u8],
}

impl<'a> Frame<'a> {
    /// The first frame of `input`, if all of it is there. After an error, nobody can tell where the next begins.
    pub fn first(input: &'a [u8], frame_max: u32) -> Result<Option<Self>, Exception> {
        let Some((&[kind, high, low, ref size @ ..], rest)) = input.split_first_chunk::<PREFIX_BYTES>()
        else {
            return Ok(None);
        };
        let (channel, size) = (u16::from_be_bytes([high, low]), u32::from_be_bytes(*size));
        // RabbitMQ lets the payload alone be as large as a frame, since some clients count that way.
        if size > frame_max {
            let most = frame_max as usize - EMPTY_FRAME_BYTES;
            return Err(
                Self { kind, channel, payload: &[] }.error(&format!("{{frame_too_large,{size},{most}}}"))
            );
        }
        let Some((&end, payload)) = rest.get(..=size as usize).and_then(<[u8]>::split_last) else {
            return Ok(None);
        };
        let frame = Self { kind, channel, payload };
        if end == FRAME_END {
            Ok(Some(frame))
        } else {
            Err(frame.error(&format!("{{invalid_frame_end_marker,{end}}}")))
        }
    }

    pub fn wire_bytes(&self) -> usize {
        self.payload.len() + EMPTY_FRAME_BYTES
    }

    pub fn method(&self) -> Result<(AMQPClass, MethodId), Exception> {
        let Some(&[a, b, c, d]) = self.payload.first_chunk() else { return Err(self.error("unknown_frame")) };
        let id = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
        if let Some(method) = read_common_method(id, &self.payload[4..]) {
            return Ok((method, id));
        }
        table::check_depth(self.payload).map_err(|error| error.caused_by(id))?;
        match parse_class(self.payload) {
            Ok(([], method)) => Ok((method, id)),
            _ => Err(Exception::frame_error(format!(
                "cannot decode method {} of class {}: it is unknown or malformed, or has a name or key that is not UTF-8",
                id.1, id.0
            ))
            .caused_by(id)),
        }
    }

    pub fn error(&self, cause: &str) -> Exception {
        Exception::frame_error(format!("{}: {cause}", self.describe()))
    }

    pub fn unexpected(&self) -> Exception {
        Exception::unexpected_frame(self.describe())
    }

    fn describe(&self) -> String {
        let octets: Vec<_> = self.payload.iter().take(16).map(u8::to_string).collect();
        let which = if octets.len() == self.payload.len() { "all" } else { "first 16" };
        format!("type {}, {which} octets = <<{}>>", self.kind, octets.join(","))
    }
}

/// Reads the two methods that every message takes. amq-protocol allocates a name for each flag, and so would spend a
/// quarter of the server's time on these and on `basic.deliver`.
fn read_common_method(id: MethodId, fields: &[u8]) -> Option<AMQPClass> {
    match (id, fields) {
        (BASIC_PUBLISH, [_, _, rest @ ..]) => {
            let mut rest = rest;
            let mut text = || str::from_utf8(read_short(&mut rest)?).ok().map(ShortString::from);
            let (exchange, routing_key) = (text()?, text()?);
            let &[flags] = rest else { return None };
            let (mandatory, immediate) = (flags & 1 != 0, flags & 2 != 0);
            Some(method!(Basic basic::Publish { exchange, routing_key, mandatory, immediate }))
        }
        (BASIC_ACK, [tag @ .., flags]) => {
            let delivery_tag = u64::from_be_bytes(tag.try_into().ok()?);
            Some(method!(Basic basic::Ack { delivery_tag, multiple: flags & 1 != 0 }))
        }
        _ => None,
    }
}

/// See [`read_common_method`] for why this is not amq-protocol's.
pub fn write_deliver(out: &mut Vec<u8>, channel: u16, consumer: &str, delivery: &Delivery) {
    let put_short = |out: &mut Vec<u8>, text| {
        let text = fitted(text);
        out.put_u8(text.len() as u8);
        out.put_slice(text.as_bytes());
    };
    write(out, FRAME_METHOD, channel, |out| {
        out.put_u16(BASIC_DELIVER.0);
        out.put_u16(BASIC_DELIVER.1);
        put_short(out, consumer);
        out.put_u64(delivery.tag);
        out.put_u8(delivery.redelivered.into());
        put_short(out, &delivery.content.exchange);
        put_short(out, &delivery.content.routing_key);
    });
}

pub fn write(out: &mut Vec<u8>, kind: u8, channel: u16, payload: impl FnOnce(&mut Vec<u8>)) {
    out.put_u8(kind);
    out.put_u16(channel);
    out.put_u32(0);
    let start = out.len();
    payload(out);
    let size = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&size.to_be_bytes());
    out.put_u8(FRAME_END);
}

pub fn write_method(out: &mut Vec<u8>, channel: u16, method: &AMQPClass) {
    write(out, FRAME_METHOD, channel, |out| append(out, gen_class(method)));
}

/// Writes the header and body frames that follow a method with content.
pub fn write_content(out: &mut Vec<u8>, channel: u16, message: &Publish, frame_max: u32) {
    write(out, FRAME_HEADER, channel, |out| properties::write(out, message));
    for part in message.body.chunks(frame_max as usize - EMPTY_FRAME_BYTES) {
        write(out, FRAME_BODY, channel, |out| out.put_slice(part));
    }
}
