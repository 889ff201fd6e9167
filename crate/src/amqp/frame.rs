//! Cuts frames from a client's bytes, and writes them.

use amq_protocol::frame::{SerializeFn, WriteContext};
use amq_protocol::protocol::constants::{FRAME_BODY, FRAME_END, FRAME_HEADER, FRAME_METHOD};
use amq_protocol::protocol::{AMQPClass, gen_class, parse_class};
use amq_protocol::types::{MAX_SHORT_STRING_LENGTH, ShortString};
use bytes::BufMut;

use super::exception::{Exception, MethodId};
use super::{properties, table};
use crate::broker::Publish;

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

/// Runs one of amq-protocol's serializers at the end of `out`.
pub fn append(out: &mut Vec<u8>, serializer: impl SerializeFn<Vec<u8>>) {
    let written = serializer(WriteContext::from(std::mem::take(out)));
    *out = written.expect("a Vec takes every write").write;
}

/// As much of `text` as a short string holds.
pub fn fitted(text: &str) -> &str {
    let most = text.len().min(MAX_SHORT_STRING_LENGTH);
    &text[..(0..=most).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

/// amq-protocol's own conversion panics on a longer text.
pub fn short(text: &str) -> ShortString {
    fitted(text).into()
}
