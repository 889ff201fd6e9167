//! The AMQP field types that JSON and scenarios cannot tell apart, kept so that a header arrives as it was sent.

use super::Value;

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Typed {
    I8(i8),
    U8(u8),
    I16(i16),
    U16(u16),
    I32(i32),
    U32(u32),
    I64(i64),
    F32(
        #[borsh(
            serialize_with = "crate::snapshot::write_f32",
            deserialize_with = "crate::snapshot::read_f32"
        )]
        f32,
    ),
    /// `digits`, divided by ten to the power of `places`.
    Decimal {
        places: u8,
        digits: u32,
    },
    /// Seconds since 1970.
    Timestamp(u64),
    /// A byte array.
    Bytes(Box<[u8]>),
    /// A long string that is not UTF-8.
    BinaryText(Box<[u8]>),
}

impl Typed {
    pub fn as_integer(&self) -> Option<i64> {
        Some(match *self {
            Self::I8(integer) => integer.into(),
            Self::U8(integer) => integer.into(),
            Self::I16(integer) => integer.into(),
            Self::U16(integer) => integer.into(),
            Self::I32(integer) => integer.into(),
            Self::U32(integer) => integer.into(),
            Self::I64(integer) => integer,
            _ => return None,
        })
    }

    pub fn as_bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) | Self::BinaryText(bytes) = self { Some(bytes) } else { None }
    }

    /// An integer or a float without its width.
    pub(super) fn as_number(&self) -> Option<Value> {
        if let Self::F32(float) = *self {
            Some(Value::Float(float.into()))
        } else {
            self.as_integer().map(Value::Integer)
        }
    }

    /// The nearest value that a scenario can hold.
    pub fn plain(&self) -> Value {
        match self {
            Self::Decimal { places, digits } => {
                Value::Float(f64::from(*digits) / 10_f64.powi((*places).into()))
            }
            Self::Timestamp(seconds) => Value::Integer(*seconds as i64),
            Self::Bytes(bytes) | Self::BinaryText(bytes) => {
                Value::Text(String::from_utf8_lossy(bytes).into_owned())
            }
            number => number.as_number().unwrap_or(Value::Null),
        }
    }
}
