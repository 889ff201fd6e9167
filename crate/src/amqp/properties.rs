//! The content header: a body's size and the message's properties.
//!
//! amq-protocol has this too, but allocates a name for each of the fourteen flags, twice a message, and refuses
//! properties that are not UTF-8, which RabbitMQ passes on.

use amq_protocol::types::generation::gen_field_table;
use amq_protocol::types::parsing::parse_field_table;
use bytes::{Buf, BufMut, TryGetError};

use super::exception::Exception;
use super::primitives::{append, fitted, read_short};
use super::table;
use crate::broker::Publish;
use crate::value::Table;

const BASIC_CLASS: u16 = 60;
const FIRST_FLAG: u16 = 1 << 15;
/// The first of the last 256 code points.
const ESCAPES: u32 = 0x10_FF00;

/// Fills in the properties of `message`, and gives the size of its body.
pub fn read(mut payload: &[u8], message: &mut Publish) -> Result<u64, Exception> {
    let (class, _weight, size) = (payload.try_get_u16()?, payload.try_get_u16()?, payload.try_get_u64()?);
    if class != BASIC_CLASS {
        return Err(Exception::unexpected_frame(format!(
            "expected content header for class {BASIC_CLASS}, got one for class {class} instead"
        )));
    }
    let mut reader = Reader { flags: payload.try_get_u16()?, rest: payload };
    let properties = &mut message.properties;
    properties.content_type = reader.text()?;
    properties.content_encoding = reader.text()?;
    let headers = reader.next(read_table)?;
    message.without_headers = headers.is_none();
    message.headers = headers.unwrap_or_default();
    message.delivery_mode = reader.next(|rest| Ok(rest.try_get_u8()?))?;
    message.priority = reader.next(|rest| Ok(rest.try_get_u8()?))?;
    properties.correlation_id = reader.text()?;
    properties.reply_to = reader.text()?;
    message.expiration = reader.text()?;
    properties.message_id = reader.text()?;
    properties.timestamp = reader.next(|rest| Ok(rest.try_get_u64()?))?;
    properties.kind = reader.text()?;
    properties.user_id = reader.text()?;
    properties.app_id = reader.text()?;
    properties.cluster_id = reader.text()?;
    if reader.rest.is_empty() { Ok(size) } else { Err(malformed()) }
}

pub fn write(out: &mut Vec<u8>, message: &Publish) {
    out.put_u16(BASIC_CLASS);
    out.put_u16(0);
    out.put_u64(message.body.len() as u64);
    let flags_at = out.len();
    out.put_u16(0);
    let (mut writer, properties) = (Writer { out, flags_at, flag: FIRST_FLAG }, &message.properties);
    writer.text(&properties.content_type);
    writer.text(&properties.content_encoding);
    writer.next((!message.without_headers).then_some(&message.headers), |out, headers| {
        append(out, gen_field_table(&table::to_wire(headers)));
    });
    writer.next(message.delivery_mode.or(message.persistent.then_some(2)), Vec::put_u8);
    writer.next(message.priority, Vec::put_u8);
    writer.text(&properties.correlation_id);
    writer.text(&properties.reply_to);
    writer.text(&message.expiration);
    writer.text(&properties.message_id);
    writer.next(properties.timestamp, Vec::put_u64);
    writer.text(&properties.kind);
    writer.text(&properties.user_id);
    writer.text(&properties.app_id);
    writer.text(&properties.cluster_id);
}

struct Reader<'a> {
    /// The flags of the properties not yet read, from the highest bit.
    flags: u16,
    rest: &'a [u8],
}

impl Reader<'_> {
    #[inline]
    fn next<T>(
        &mut self,
        read: impl FnOnce(&mut &[u8]) -> Result<T, Exception>,
    ) -> Result<Option<T>, Exception> {
        let is_present = self.flags & FIRST_FLAG != 0;
        self.flags <<= 1;
        is_present.then(|| read(&mut self.rest)).transpose()
    }

    #[inline]
    fn text(&mut self) -> Result<Option<String>, Exception> {
        self.next(|rest| read_short(rest).map(escape).ok_or_else(malformed))
    }
}

/// Some clients put binary ids in properties, and the engine's are text. So each byte that is not UTF-8 becomes a
/// private-use character, and so does each byte of such a character itself. [`unescape`] gives the same bytes back.
fn escape(bytes: &[u8]) -> String {
    let escaped = |byte: u8| char::from_u32(ESCAPES + u32::from(byte));
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.is_ascii()) {
        return text.to_owned();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match u32::from(letter) {
                ESCAPES.. => text.extend(letter.to_string().bytes().filter_map(escaped)),
                _ => text.push(letter),
            }
        }
        text.extend(chunk.invalid().iter().copied().filter_map(escaped));
    }
    text
}

fn unescape(out: &mut Vec<u8>, text: &str) {
    if text.is_ascii() {
        return out.put_slice(text.as_bytes());
    }
    for letter in text.chars() {
        match u32::from(letter).checked_sub(ESCAPES) {
            Some(byte) => out.put_u8(byte as u8),
            None => out.put_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

fn read_table(rest: &mut &[u8]) -> Result<Table, Exception> {
    // Most clients send an empty table where there are no headers.
    if let Some(after) = rest.strip_prefix(&[0; 4]) {
        *rest = after;
        return Ok(Table::new());
    }
    table::check_depth(rest)?;
    let (after, headers) = parse_field_table(*rest).map_err(|_| {
        Exception::frame_error("cannot decode the headers: they are malformed, or a name is not UTF-8")
    })?;
    *rest = after;
    table::from_wire(&headers)
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    flags_at: usize,
    /// The flag of the next property.
    flag: u16,
}

impl Writer<'_> {
    #[inline]
    fn next<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Vec<u8>, T)) {
        if let Some(value) = value {
            let [high, low] = self.flag.to_be_bytes();
            self.out[self.flags_at] |= high;
            self.out[self.flags_at + 1] |= low;
            write(self.out, value);
        }
        self.flag >>= 1;
    }

    #[inline]
    fn text(&mut self, text: &Option<String>) {
        self.next(text.as_deref().map(fitted), |out, text| {
            let length_at = out.len();
            out.put_u8(0);
            unescape(out, text);
            out[length_at] = (out.len() - length_at - 1) as u8;
        });
    }
}

fn malformed() -> Exception {
    Exception::frame_error("cannot decode the content header")
}

impl From<TryGetError> for Exception {
    fn from(_: TryGetError) -> Self {
        malformed()
    }
}
