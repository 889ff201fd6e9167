//! Short strings, and the glue to amq-protocol's serializers.

use amq_protocol::frame::{SerializeFn, WriteContext};
use amq_protocol::types::{MAX_SHORT_STRING_LENGTH, ShortString};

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

/// Takes a short string's bytes from the front of `rest`.
#[inline]
pub fn read_short<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = *rest.split_off_first()?;
    rest.split_off(..length.into())
}
