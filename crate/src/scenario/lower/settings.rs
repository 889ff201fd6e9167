//! A statement's checked values, read by field name.

use rustc_hash::FxHashSet;

use crate::scenario::diagnostic::LineError;
use crate::scenario::setting::{self, Setting};
use crate::scenario::syntax::Entry;
use crate::scenario::units::Rate;
use crate::scenario::{Distribution, FieldName, Keyword, Kind, Literal, NodeKey, NodeKind, Statement, words};
use crate::value::{Table, Value};

/// A field that is left out and has no default reads as its type's empty value. Reading a field that the statement
/// does not take, or reading one as the wrong type, is a bug and fails an assertion in debug builds.
/// A test sets every field of every statement, so that none escapes.
pub struct Settings {
    kind: Kind,
    values: Vec<(FieldName, Setting)>,
    /// Everything that reaches the broker as an argument, under the broker's names.
    pub arguments: Table,
}

impl Settings {
    pub fn read(statement: &Statement) -> Result<Self, LineError> {
        let mut settings = Self { kind: statement.kind, values: Vec::new(), arguments: Table::new() };
        for entry in &statement.entries {
            settings.add(entry).map_err(|error| error.at(entry.span.clone()))?;
        }
        for field in statement.kind.fields() {
            if let Some(default) = field.default
                && !statement.has(field.name)
            {
                settings.values.push((field.name, setting::read(field, &Literal::text(default))?));
            }
        }
        Ok(settings)
    }

    fn add(&mut self, entry: &Entry) -> Result<(), LineError> {
        let Some(field) = entry.field(self.kind) else {
            return self.add_argument(entry.name.as_str(), setting::read_value(&entry.value)?);
        };
        match (field.argument, setting::read(field, &entry.value)?) {
            (Some(argument), Setting::Value(value)) => self.add_argument(argument, value),
            // A binding's `headers`, and any `arguments` or `definition`. A message's headers are a mix.
            (None, Setting::Value(Value::Table(table))) => {
                table.iter().try_for_each(|(name, value)| self.add_argument(name, value.clone()))
            }
            (_, setting) => {
                self.values.push((field.name, setting));
                Ok(())
            }
        }
    }

    fn add_argument(&mut self, name: &str, value: Value) -> Result<(), LineError> {
        if self.arguments.get(name).is_some() {
            return Err(LineError::new(words::given_twice(name), words::keep_one()));
        }
        self.arguments.insert(name, value);
        Ok(())
    }

    fn get(&self, name: FieldName) -> Option<&Setting> {
        debug_assert!(
            self.kind.field(name).is_some_and(|field| field.argument.is_none()),
            "{:?} does not keep {name}",
            self.kind
        );
        self.values.iter().find(|(field, _)| *field == name).map(|(_, setting)| setting)
    }

    fn value<'a, T>(&'a self, name: FieldName, convert: impl Fn(&'a Value) -> Option<T>) -> Option<T> {
        typed(name, self.get(name)?.as_value().and_then(convert))
    }

    pub fn keyword<K: Keyword>(&self, name: FieldName) -> K {
        self.value(name, |value| K::parse(value.as_text()?)).expect("the table gives a keyword a default")
    }

    pub fn text(&self, name: FieldName) -> &str {
        self.value(name, Value::as_text).unwrap_or_default()
    }

    pub fn maybe_text(&self, name: FieldName) -> Option<String> {
        self.has(name).then(|| self.text(name).to_owned())
    }

    pub fn has(&self, name: FieldName) -> bool {
        self.get(name).is_some()
    }

    pub fn flag(&self, name: FieldName) -> bool {
        self.value(name, |value| if let Value::Bool(flag) = value { Some(*flag) } else { None })
            .unwrap_or_default()
    }

    pub fn integer(&self, name: FieldName) -> Option<i64> {
        self.value(name, Value::as_integer)
    }

    pub fn number(&self, name: FieldName) -> u64 {
        self.integer(name).unwrap_or_default() as u64
    }

    pub fn rate(&self, name: FieldName) -> Rate {
        let Some(Setting::Rate(rate)) = self.get(name) else {
            unreachable!("the table gives a rate a default")
        };
        *rate
    }

    /// The node that a field names, which is of the kind `unmarked` unless the field says.
    pub fn node(&self, name: FieldName, unmarked: NodeKind) -> NodeKey {
        match self.get(name) {
            Some(Setting::Node(kind, name)) => NodeKey::new(*kind, self.text(FieldName::Vhost), name),
            _ => NodeKey::new(unmarked, self.text(FieldName::Vhost), self.text(name)),
        }
    }

    pub fn distribution<T: Default>(
        &self,
        name: FieldName,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Distribution<T> {
        let several = self.get(name).and_then(|setting| typed(name, setting.as_several()));
        let Some(distribution) = several else { return Distribution::default() };
        let convert = |choice: &Setting| typed(name, choice.as_value().and_then(&convert));
        let choices = distribution.choices.iter().map(|choice| convert(choice).unwrap_or_default()).collect();
        Distribution { choices, weights: distribution.weights.clone() }
    }

    pub fn texts(&self, name: FieldName) -> Distribution<String> {
        self.distribution(name, |value| value.as_text().map(str::to_owned))
    }

    /// A list of names, each once.
    pub fn names(&self, name: FieldName) -> Vec<String> {
        let (mut names, mut seen) =
            (self.get(name).map(|_| self.texts(name).choices).unwrap_or_default(), FxHashSet::default());
        names.retain(|name| seen.insert(name.clone()));
        names
    }
}

fn typed<T>(name: FieldName, converted: Option<T>) -> Option<T> {
    debug_assert!(converted.is_some(), "{name} has another type");
    converted
}

pub fn unsigned(value: &Value) -> Option<u64> {
    value.as_integer().map(|integer| integer as u64)
}
