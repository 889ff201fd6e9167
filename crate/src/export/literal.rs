//! Text and values as the literals of a programming language.

use std::fmt::Write;

use crate::value::{Table, Value};

/// A list or a table whose items are longer than this goes on several lines, where the syntax has an `indent`.
const ONE_LINE: usize = 56;

pub struct Syntax {
    /// The spellings of null, false and true.
    pub constants: [&'static str; 3],
    pub list: [&'static str; 2],
    /// What opens a table, comes between a name and its value, and closes it.
    pub table: [&'static str; 3],
    /// Another way to open a table, for one with at most ten entries and no null.
    pub small_table: Option<&'static str>,
    /// The suffix for a whole number that needs more than 32 bits.
    pub long: &'static str,
    /// Whether its strings are UTF-16.
    pub surrogates: bool,
    /// Whether letters of every script stay readable. Otherwise the output is ASCII, which no encoding can change.
    pub keeps_letters: bool,
    /// Whether a value that JavaScript would take for another is written with its type, in amqplib's notation.
    pub names_types: bool,
    /// One level of indentation. With none, every literal is on one line.
    pub indent: &'static str,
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
                _ if self.keeps_letters && letter.is_alphanumeric() => write!(literal, "{letter}"),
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

    pub fn integer(&self, integer: i64) -> String {
        format!("{integer}{}", if i32::try_from(integer).is_ok() { "" } else { self.long })
    }

    pub fn table(&self, table: &Table) -> String {
        self.table_of(table.iter().map(|(name, value)| (name, self.value(value))).collect())
    }

    /// A table whose values are expressions.
    pub fn table_of(&self, entries: Vec<(&str, String)>) -> String {
        let [open, between, close] = self.table;
        let is_small = entries.len() <= 10 && entries.iter().all(|(_, value)| value != self.constants[0]);
        let field = |(name, value): &(&str, String)| match self.text(name) {
            // Without the brackets, this name would set the object's prototype.
            key if self.names_types && *name == "__proto__" => format!("[{key}]{between}{value}"),
            key => format!("{key}{between}{value}"),
        };
        let fields: Vec<_> = entries.iter().map(field).collect();
        self.enclosed(self.small_table.filter(|_| is_small).unwrap_or(open), &fields, close)
    }

    /// `items` with commas between them, each on a line of its own if together they are long.
    pub fn enclosed(&self, open: &str, items: &[String], close: &str) -> String {
        let line = items.join(", ");
        if items.is_empty() {
            [open.trim_end(), close.trim_start()].concat()
        } else if self.indent.is_empty()
            || items.len() == 1
            || (line.len() <= ONE_LINE && !line.contains('\n'))
        {
            format!("{open}{line}{close}")
        } else {
            format!("{}\n{}\n{}", open.trim_end(), self.indented(&items.join(",\n")), close.trim_start())
        }
    }

    /// No literal holds a raw line break, so code can be indented line by line.
    pub fn indented(&self, code: &str) -> String {
        let line = |line: &str| if line.is_empty() { String::new() } else { [self.indent, line].concat() };
        code.split('\n').map(line).collect::<Vec<_>>().join("\n")
    }

    fn value(&self, value: &Value) -> String {
        let typed = |name: &str, literal: String| format!(r#"{{ "!": "{name}", value: {literal} }}"#);
        match value {
            Value::Null => self.constants[0].to_owned(),
            Value::Bool(flag) => self.flag(*flag).to_owned(),
            Value::Integer(integer) if self.names_types && integer.unsigned_abs() >= 1 << 50 => {
                typed("long", format!("{integer}n"))
            }
            Value::Integer(integer) => self.integer(*integer),
            Value::Float(float) if self.names_types && float.fract() == 0.0 => {
                typed("double", crate::definitions::to_json(value))
            }
            Value::Float(_) => crate::definitions::to_json(value),
            Value::Text(text) => self.text(text),
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                self.enclosed(self.list[0], &items, self.list[1])
            }
            Value::Table(table) if self.names_types && table.get("!").is_some() => {
                typed("object", self.table(table))
            }
            Value::Table(table) => self.table(table),
            Value::Typed(typed) => self.value(&typed.plain()),
        }
    }
}
