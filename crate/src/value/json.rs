//! Values as JSON, typed as a JavaScript client would send them. A type that JSON lacks is written as amqplib
//! does: `{"!": "timestamp", "value": 1700000000}`.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Table, Typed, Value};

/// About as many as fit in one AMQP frame.
const MAX_FIELDS: usize = 20_000;
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;
const TYPE_FIELD: &str = "!";

/// As a client library shows it: numbers lose their widths.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Integer(integer) if integer.unsigned_abs() > MAX_SAFE_INTEGER => {
                serializer.serialize_f64(*integer as f64)
            }
            Self::Integer(integer) => serializer.serialize_i64(*integer),
            Self::Float(float) => serializer.serialize_f64(*float),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Table(table) => table.serialize(serializer),
            Self::Typed(Typed::Timestamp(seconds)) => {
                with_type("timestamp", Self::Integer(*seconds as i64), serializer)
            }
            Self::Typed(Typed::Decimal { places, digits }) => {
                let fields = [("places", i64::from(*places)), ("digits", i64::from(*digits))];
                let fields = fields.map(|(name, number)| (name, Self::Integer(number)));
                with_type("decimal", Table::from_iter(fields), serializer)
            }
            Self::Typed(Typed::Bytes(bytes) | Typed::BinaryText(bytes)) => serializer.serialize_bytes(bytes),
            Self::Typed(number) => number.plain().serialize(serializer),
        }
    }
}

fn with_type<S: Serializer>(kind: &str, value: impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(2))?;
    map.serialize_entry(TYPE_FIELD, kind)?;
    map.serialize_entry("value", &value)?;
    map.end()
}

/// Serializes what it wraps so that it reads back exactly.
pub struct Lossless<'a, T: ?Sized>(pub &'a T);

impl Serialize for Lossless<'_, [u8]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_type("bytes", BASE64_STANDARD.encode(self.0), serializer)
    }
}

impl Serialize for Lossless<'_, Table> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries = self.0.iter().map(|(name, value)| (name, Lossless(value)));
        match self.0.get(TYPE_FIELD) {
            Some(_) => with_type("entries", Vec::from_iter(entries), serializer),
            None => serializer.collect_map(entries),
        }
    }
}

impl Serialize for Lossless<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Integer(integer) => serializer.serialize_i64(*integer),
            Value::Float(float) => with_type("double", float.to_string(), serializer),
            Value::List(items) => serializer.collect_seq(items.iter().map(Lossless)),
            Value::Table(table) => Lossless(table).serialize(serializer),
            Value::Typed(typed) => match typed {
                Typed::I8(integer) => with_type("int8", integer, serializer),
                Typed::U8(integer) => with_type("uint8", integer, serializer),
                Typed::I16(integer) => with_type("int16", integer, serializer),
                Typed::U16(integer) => with_type("uint16", integer, serializer),
                Typed::I32(integer) => with_type("int32", integer, serializer),
                Typed::U32(integer) => with_type("uint32", integer, serializer),
                Typed::I64(integer) => with_type("int64", integer, serializer),
                Typed::F32(float) => with_type("float", f64::from(*float).to_string(), serializer),
                Typed::Timestamp(seconds) => with_type("timestamp", seconds.to_string(), serializer),
                Typed::Bytes(bytes) => Lossless(&**bytes).serialize(serializer),
                Typed::BinaryText(bytes) => with_type("longstr", BASE64_STANDARD.encode(bytes), serializer),
                Typed::Decimal { .. } => self.0.serialize(serializer),
            },
            plain => plain.serialize(serializer),
        }
    }
}

/// `None` if there is no such type, or the value does not fit it. A number that JSON cannot hold is given as text.
fn read_with_type(kind: &str, value: &Value) -> Option<Value> {
    let integer = || value.as_integer().map(i128::from).or_else(|| value.as_text()?.parse().ok());
    let float = || match value {
        Value::Float(float) => Some(*float),
        Value::Integer(integer) => Some(*integer as f64),
        _ => value.as_text()?.parse().ok(),
    };
    let bytes = || BASE64_STANDARD.decode(value.as_text()?).ok().map(Box::from);
    let part = |name| value.as_table()?.get(name)?.as_integer();
    let entry = |pair: &Value| match pair.as_list()? {
        [Value::Text(name), value] => Some((name.clone(), value.clone())),
        _ => None,
    };
    Some(Value::Typed(match kind {
        "int8" => Typed::I8(integer()?.try_into().ok()?),
        "uint8" => Typed::U8(integer()?.try_into().ok()?),
        "int16" => Typed::I16(integer()?.try_into().ok()?),
        "uint16" => Typed::U16(integer()?.try_into().ok()?),
        "int32" => Typed::I32(integer()?.try_into().ok()?),
        "uint32" => Typed::U32(integer()?.try_into().ok()?),
        "int64" => Typed::I64(integer()?.try_into().ok()?),
        "timestamp" => Typed::Timestamp(integer()?.try_into().ok()?),
        "float" => Typed::F32(float()? as f32),
        "decimal" => Typed::Decimal {
            places: part("places")?.try_into().ok()?,
            digits: part("digits")?.try_into().ok()?,
        },
        "bytes" => Typed::Bytes(bytes()?),
        "longstr" => Typed::BinaryText(bytes()?),
        "double" => return float().map(Value::Float),
        "entries" => return value.as_list()?.iter().map(entry).collect::<Option<_>>().map(Value::Table),
        _ => return None,
    }))
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Table(table) => Ok(table),
            Value::Null => Ok(Self::new()),
            _ => Err(D::Error::custom("headers, arguments and definitions must be objects")),
        }
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, integer: i64) -> Result<Value, E> {
        Ok(Value::Integer(integer))
    }

    fn visit_u64<E>(self, integer: u64) -> Result<Value, E> {
        Ok(i64::try_from(integer).map_or(Value::Float(integer as f64), Value::Integer))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Value, E> {
        Ok(Value::Float(float))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut table = Table::new();
        while let Some((name, value)) = fields.next_entry::<String, Value>()? {
            if table.len() == MAX_FIELDS {
                return Err(A::Error::custom(format_args!("an object has more than {MAX_FIELDS} fields")));
            }
            table.insert(name, value);
        }
        match (table.text(TYPE_FIELD), table.get("value"), table.len()) {
            (Some(kind), Some(value), 2) => read_with_type(kind, value).ok_or_else(|| {
                A::Error::custom(format_args!("`{kind}` is no field type, or its value does not fit it"))
            }),
            _ => Ok(Value::Table(table)),
        }
    }
}
