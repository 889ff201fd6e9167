//! How the broker sees values: their AMQP types and sizes, and the Erlang terms in its errors.

use crate::value::{Table, Typed, Value};

/// The AMQP type that a client would send, which for an integer is the narrowest that fits.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "void",
        Value::Bool(_) => "bool",
        Value::Integer(-0x80..0x80) => "byte",
        Value::Integer(-0x8000..0x8000) => "short",
        Value::Integer(-0x8000_0000..0x8000_0000) => "signedint",
        Value::Integer(_) => "long",
        Value::Float(_) => "double",
        Value::Text(_) => "longstr",
        Value::List(_) => "array",
        Value::Table(_) => "table",
        Value::Typed(typed) => match typed {
            Typed::I8(_) => "byte",
            Typed::U8(_) => "unsignedbyte",
            Typed::I16(_) => "short",
            Typed::U16(_) => "unsignedshort",
            Typed::I32(_) => "signedint",
            Typed::U32(_) => "unsignedint",
            Typed::I64(_) => "long",
            Typed::F32(_) => "float",
            Typed::Decimal { .. } => "decimal",
            Typed::Timestamp(_) => "timestamp",
            Typed::Bytes(_) => "binary",
            Typed::BinaryText(_) => "longstr",
        },
    }
}

pub fn encoded_table_bytes(table: &Table) -> usize {
    4 + table.iter().map(|(name, value)| 1 + name.len() + encoded_bytes(value)).sum::<usize>()
}

fn encoded_bytes(value: &Value) -> usize {
    1 + match (value, type_name(value)) {
        (Value::Text(text), _) => 4 + text.len(),
        (Value::List(items), _) => 4 + items.iter().map(encoded_bytes).sum::<usize>(),
        (Value::Table(table), _) => encoded_table_bytes(table),
        (Value::Typed(Typed::Bytes(bytes) | Typed::BinaryText(bytes)), _) => 4 + bytes.len(),
        (_, "void") => 0,
        (_, "bool" | "byte" | "unsignedbyte") => 1,
        (_, "short" | "unsignedshort") => 2,
        (_, "signedint" | "unsignedint" | "float") => 4,
        (_, "decimal") => 5,
        _ => 8,
    }
}

/// Erlang's `~tp`.
pub fn term(value: &Value) -> String {
    match value {
        Value::Null => "undefined".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Float(float) => decimal(*float),
        Value::Text(text) => binary(text),
        Value::List(items) => list(items.iter().map(|item| format!("{{{}}}", typed(item))).collect()),
        Value::Table(fields) => table(fields),
        Value::Typed(Typed::Decimal { places, digits }) => format!("{{{places},{digits}}}"),
        Value::Typed(Typed::Bytes(bytes) | Typed::BinaryText(bytes)) if str::from_utf8(bytes).is_err() => {
            format!("<<{}>>", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(","))
        }
        Value::Typed(typed) => term(&typed.plain()),
    }
}

pub fn table(table: &Table) -> String {
    list(table.iter().map(|(name, item)| format!("{{{},{}}}", binary(name), typed(item))).collect())
}

fn list(items: Vec<String>) -> String {
    format!("[{}]", items.join(","))
}

fn typed(value: &Value) -> String {
    format!("{},{}", type_name(value), term(value))
}

pub fn binary(text: &str) -> String {
    match text {
        "" => "<<>>".to_owned(),
        _ if text.is_ascii() => format!("<<{}>>", string(text)),
        _ => format!("<<{}/utf8>>", string(text)),
    }
}

pub fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// The fewest digits that tell it from every other float. Adding zero turns -0 into 0, which it equals.
fn decimal(float: f64) -> String {
    format!("{}{}", float + 0.0, if float.fract() == 0.0 { ".0" } else { "" })
}
