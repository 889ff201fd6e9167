//! Field tables, between amq-protocol's types and the engine's.

use amq_protocol::types::{AMQPValue, DecimalValue, FieldTable};

use super::exception::Exception;
use super::primitives::short;
use crate::value::{MAX_DEPTH, Table, Typed, Value};

/// amq-protocol parses by recursion and has no limit, so this must come first.
///
/// Where a method has its table is not known yet. So every byte that could begin a table or an array, and is
/// followed by a length that fits, is taken to. That can only count too deep, and only inside a binary string.
pub fn check_depth(payload: &[u8]) -> Result<(), Exception> {
    let mut ends = Vec::new();
    for (at, window) in payload.windows(5).enumerate() {
        let &[b'F' | b'A', a, b, c, d] = window else { continue };
        let end = (at + 5).saturating_add(u32::from_be_bytes([a, b, c, d]) as usize);
        if end <= payload.len() {
            ends.retain(|&outer| outer > at);
            ends.push(end);
            // The broker has the exact limit, which is lower.
            if ends.len() > 2 * MAX_DEPTH {
                return Err(Exception::resource_error(format!(
                    "Warren takes tables nested at most {MAX_DEPTH} deep"
                )));
            }
        }
    }
    Ok(())
}

pub fn from_wire(table: &FieldTable) -> Result<Table, Exception> {
    table.into_iter().map(|(name, value)| Ok((name.as_str(), value_from_wire(value)?))).collect()
}

fn value_from_wire(value: &AMQPValue) -> Result<Value, Exception> {
    Ok(Value::Typed(match *value {
        AMQPValue::Void => return Ok(Value::Null),
        AMQPValue::Boolean(flag) => return Ok(Value::Bool(flag)),
        AMQPValue::Double(number) if number.is_finite() => return Ok(Value::Float(number)),
        AMQPValue::Float(number) if number.is_finite() => Typed::F32(number),
        // Erlang has no such floats, so RabbitMQ closes the connection too.
        AMQPValue::Double(_) | AMQPValue::Float(_) => {
            return Err(Exception::frame_error("a field table holds NaN or an infinity"));
        }
        AMQPValue::ShortString(ref text) => return Ok(text.as_str().into()),
        AMQPValue::LongString(ref text) => match str::from_utf8(text.as_bytes()) {
            Ok(text) => return Ok(text.into()),
            Err(_) => Typed::BinaryText(text.as_bytes().into()),
        },
        AMQPValue::FieldArray(ref items) => {
            return items.as_slice().iter().map(value_from_wire).collect::<Result<_, _>>().map(Value::List);
        }
        AMQPValue::FieldTable(ref table) => return from_wire(table).map(Value::Table),
        AMQPValue::ShortShortInt(number) => Typed::I8(number),
        AMQPValue::ShortShortUInt(number) => Typed::U8(number),
        AMQPValue::ShortInt(number) => Typed::I16(number),
        AMQPValue::ShortUInt(number) => Typed::U16(number),
        AMQPValue::LongInt(number) => Typed::I32(number),
        AMQPValue::LongUInt(number) => Typed::U32(number),
        AMQPValue::LongLongInt(number) => Typed::I64(number),
        AMQPValue::DecimalValue(DecimalValue { scale, value }) => {
            Typed::Decimal { places: scale, digits: value }
        }
        AMQPValue::Timestamp(seconds) => Typed::Timestamp(seconds),
        AMQPValue::ByteArray(ref bytes) => Typed::Bytes(bytes.as_slice().into()),
    }))
}

pub fn to_wire(table: &Table) -> FieldTable {
    let mut wire = FieldTable::default();
    for (name, value) in table.iter() {
        wire.insert(short(name), value_to_wire(value));
    }
    wire
}

fn value_to_wire(value: &Value) -> AMQPValue {
    match value {
        Value::Null => AMQPValue::Void,
        Value::Bool(flag) => AMQPValue::Boolean(*flag),
        Value::Integer(number) => AMQPValue::LongLongInt(*number),
        Value::Float(number) => AMQPValue::Double(*number),
        Value::Text(text) => AMQPValue::LongString(text.as_str().into()),
        Value::List(items) => {
            AMQPValue::FieldArray(items.iter().map(value_to_wire).collect::<Vec<_>>().into())
        }
        Value::Table(table) => AMQPValue::FieldTable(to_wire(table)),
        Value::Typed(typed) => match *typed {
            Typed::I8(number) => AMQPValue::ShortShortInt(number),
            Typed::U8(number) => AMQPValue::ShortShortUInt(number),
            Typed::I16(number) => AMQPValue::ShortInt(number),
            Typed::U16(number) => AMQPValue::ShortUInt(number),
            Typed::I32(number) => AMQPValue::LongInt(number),
            Typed::U32(number) => AMQPValue::LongUInt(number),
            Typed::I64(number) => AMQPValue::LongLongInt(number),
            Typed::F32(number) => AMQPValue::Float(number),
            Typed::Decimal { places, digits } => {
                AMQPValue::DecimalValue(DecimalValue { scale: places, value: digits })
            }
            Typed::Timestamp(seconds) => AMQPValue::Timestamp(seconds),
            Typed::Bytes(ref bytes) => AMQPValue::ByteArray(bytes[..].into()),
            Typed::BinaryText(ref bytes) => AMQPValue::LongString(bytes[..].into()),
        },
    }
}
