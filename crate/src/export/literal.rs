//! Text and values as the literals of a programming language. The output is ASCII, so no encoding can change it.

use std::fmt::Write;

use crate::value::{Table, Value};

pub struct Syntax {
    /// The spellings of null, false and true.
    pub constants: [&'static str; 3],
    pub list: [&'static str; 2],
    /// What opens a table, comes between a name and its value, and closes it.
    pub table: [&'static str; 3],
    /// The suffix for a whole number that needs more than 32 bits.
    pub long: &'static str,
    /// Whether its strings are UTF-16.
    pub surrogates: bool,
}

impl Syntax {
    pub fn text(&self, text: &str) -> String {
        self.quoted(text, '"')
    }

    pub fn quoted(&self, text: &str, quote: char) -> String {
        let mut literal = String::from(quote);
        for letter in text.chars() {
            let _ = match letter {
                // Java would read these as `\u` escapes before it read the string.
                '\n' => write!(literal, "\\n"),
                '\r' => write!(literal, "\\r"),
                _ if letter == quote || letter == '\\' => write!(literal, "\\{letter}"),
                ' '..='~' => write!(literal, "{letter}"),
                '\u{10000}'.. if !self.surrogates => write!(literal, "\\U{:08x}", u32::from(letter)),
                _ => letter
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .try_for_each(|unit| write!(literal, "\\u{unit:04x}")),
            };
        }
        literal.push(quote);
        literal
    }

    pub fn text_or_null(&self, text: Option<&str>) -> String {
        text.map_or_else(|| self.constants[0].to_owned(), |text| self.text(text))
    }

    pub fn flag(&self, flag: bool) -> &'static str {
        self.constants[1 + usize::from(flag)]
    }

    pub fn table(&self, table: &Table) -> String {
        let [open, between, close] = self.table;
        let fields: Vec<_> = table
            .iter()
            .map(|(name, value)| format!("{}{between}{}", self.text(name), self.value(value)))
            .collect();
        format!("{open}{}{close}", fields.join(", "))
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Null => self.constants[0].to_owned(),
            Value::Bool(flag) => self.flag(*flag).to_owned(),
            Value::Integer(integer) => {
                format!("{integer}{}", if i32::try_from(*integer).is_ok() { "" } else { self.long })
            }
            Value::Float(_) => crate::definitions::to_json(value),
            Value::Text(text) => self.text(text),
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                format!("{}{}{}", self.list[0], items.join(", "), self.list[1])
            }
            Value::Table(table) => self.table(table),
            Value::Typed(typed) => self.value(&typed.plain()),
        }
    }
}
