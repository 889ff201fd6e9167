//! A message's body.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::snapshot;
use crate::value::{Lossless, Typed, Value};

/// Bytes that all copies share. It remembers being given as text, so that JavaScript gets back what it published.
#[derive(Clone, Debug, Default, borsh::BorshDeserialize)]
pub struct Body {
    bytes: Rc<[u8]>,
    is_binary: bool,
    /// How many more bytes it has on the server. A page is sent only the start of a long body.
    omitted: u32,
}

impl Body {
    /// The bytes that count towards the broker's limits.
    #[inline]
    pub fn size(&self) -> usize {
        self.bytes.len() + self.omitted as usize
    }

    /// The same body, with only as much of it as a page is sent.
    pub(super) fn shortened(&self) -> Self {
        let bytes = snapshot::kept_part(self);
        Self { bytes: bytes.into(), omitted: (self.size() - bytes.len()) as u32, ..*self }
    }

    /// `None` if it is not UTF-8.
    pub fn as_text(&self) -> Option<&str> {
        str::from_utf8(self).ok()
    }

    /// Whether any other clone of it is left.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.bytes) > 1
    }

    fn given_text(&self) -> Option<&str> {
        if self.is_binary { None } else { self.as_text() }
    }

    pub(super) fn serialize_lossless<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.given_text() {
            Some(text) => serializer.serialize_str(text),
            None => Lossless(&**self).serialize(serializer),
        }
    }
}

impl Deref for Body {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl From<&[u8]> for Body {
    fn from(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), is_binary: true, omitted: 0 }
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        bytes.as_slice().into()
    }
}

impl From<&str> for Body {
    fn from(text: &str) -> Self {
        Self { bytes: text.as_bytes().into(), is_binary: false, omitted: 0 }
    }
}

impl From<String> for Body {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

/// Shows U+FFFD for what is not UTF-8.
impl fmt::Display for Body {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(self))
    }
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.given_text() {
            Some(text) => serializer.serialize_str(text),
            None => serializer.serialize_bytes(self),
        }
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Text(text) => Ok(text.into()),
            Value::Typed(Typed::Bytes(bytes)) => Ok(bytes[..].into()),
            _ => Err(D::Error::custom("a body must be a string or a Uint8Array")),
        }
    }
}

/// Writes what [`Body::shortened`] keeps.
impl borsh::BorshSerialize for Body {
    #[inline]
    fn serialize<W: std::io::Write>(&self, writer: &mut W) -> std::io::Result<()> {
        let bytes = snapshot::kept_part(self);
        borsh::BorshSerialize::serialize(&(bytes, self.is_binary, (self.size() - bytes.len()) as u32), writer)
    }
}
