//! Secrets in the entries of a definitions file.

use super::Placeholders;
use super::names::{is_password_name, is_secret_name, starts_with_a_verb};
use super::uri::{remove_credentials, replace_credentials};
use crate::definitions::{Section, to_json, words};
use crate::text::Phrase;
use crate::value::{Table, Value};

/// All that is kept of a user.
const USER_KEYS: [&str; 4] = ["name", "tags", "limits", "administrator"];
/// How the keys of a parameter end that hold a name or a routing key.
const ROUTING_KEYS: [&str; 6] = ["vhost", "queue", "exchange", "exchange-key", "pattern", "upstream"];
/// These answer a question, as in the header `secret: yes`. Any other word may be a weak password.
const FLAGS: [&str; 8] = ["yes", "no", "true", "false", "on", "off", "0", "1"];
const LONGEST_PLAIN_WORD: usize = 12;

/// What the broker does with a value, which decides what becomes of a secret in it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Setting,
    /// It may be a name or a routing key.
    Routing,
    /// Messages are matched against it, names and all.
    Header,
}

/// Removes the secrets, and returns what to tell the user if there were any.
pub fn scrub(section: Option<Section>, value: &mut Value, placeholders: &mut Placeholders) -> Option<Phrase> {
    let role = match section {
        None | Some(Section::Users | Section::Vhosts | Section::Parameters | Section::GlobalParameters) => {
            Role::Setting
        }
        Some(_) => Role::Routing,
    };
    let headers_key = if section == Some(Section::Bindings) { "arguments" } else { "headers" };
    let mut scrubber = Scrubber { placeholders, headers_key, removed: false, replaced: false };
    if let (Some(Section::Users), Value::Table(user)) = (section, &mut *value) {
        let count = user.len();
        user.retain(|key, _| USER_KEYS.contains(&key));
        scrubber.removed = user.len() < count;
    }
    scrubber.value(value, role);
    scrubber.replaced.then(words::secret_replaced).or_else(|| scrubber.removed.then(words::secret_removed))
}

struct Scrubber<'a> {
    placeholders: &'a mut Placeholders,
    headers_key: &'static str,
    removed: bool,
    replaced: bool,
}

impl Scrubber<'_> {
    fn value(&mut self, value: &mut Value, role: Role) {
        match value {
            Value::Text(text) => drop(self.text(text, role)),
            Value::List(items) => {
                if let Some(mut text) = erlang_string(items) {
                    if self.text(&mut text, role) {
                        *value = Value::Text(text);
                    }
                    return;
                }
                // Erlang tools write a table as a list of pairs.
                if let [Value::Text(name), .., last] = items.as_mut_slice()
                    && !self.named(name, last, role)
                {
                    *last = Value::Null;
                }
                items.iter_mut().for_each(|item| self.value(item, role));
            }
            Value::Table(table) => self.table(table, role),
            _ => {}
        }
    }

    fn table(&mut self, table: &mut Table, role: Role) {
        // A global parameter is a name and a value, as in {"name": "api_token", "value": "…"}.
        let names_a_secret =
            table.text("name").is_some_and(is_secret_name) && table.get("component").is_none();
        if role == Role::Setting && names_a_secret {
            self.removed |= table.remove("value").is_some();
        }
        let mut renamed = Vec::new();
        table.retain(|name, value| {
            if !self.named(name, value, role) {
                return false;
            }
            self.value(value, self.role_of(name, role));
            let mut clean = name.to_owned();
            let is_changed = self.text(&mut clean, role);
            renamed.extend(is_changed.then(|| (clean, value.clone())));
            !is_changed
        });
        renamed.into_iter().for_each(|(name, value)| table.insert(name, value));
    }

    fn role_of(&self, name: &str, outer: Role) -> Role {
        match outer {
            _ if name == self.headers_key => Role::Header,
            Role::Setting if ROUTING_KEYS.iter().any(|key| name.ends_with(key)) => Role::Routing,
            _ => outer,
        }
    }

    /// Scrubs `value` according to its name. Returns false if the value must be removed.
    fn named(&mut self, name: &str, value: &mut Value, role: Role) -> bool {
        let is_token = looks_generated(value) && is_secret_name(name);
        let is_secret = match role {
            Role::Setting => is_secret_name(name),
            Role::Routing => is_password_name(name) || is_token,
            Role::Header => is_password_name(name) || name.eq_ignore_ascii_case("authorization") || is_token,
        };
        if !is_secret || matches!(value, Value::Null | Value::Bool(_)) {
            if role == Role::Setting && ["uri", "uris", "url"].iter().any(|end| name.ends_with(end)) {
                self.bare_addresses(value);
            }
        } else if role != Role::Header {
            self.removed = true;
            return false;
        } else if !(is_flag(value) || (starts_with_a_verb(name) && is_plain_word(value))) {
            let secret = value.as_text().map_or_else(|| to_json(value), str::to_owned);
            let placeholder = self.placeholders.of(&secret);
            self.replaced |= placeholder != secret;
            *value = Value::Text(placeholder);
        }
        true
    }

    /// `user:password@host`, with the scheme forgotten.
    fn bare_addresses(&mut self, value: &mut Value) {
        match value {
            Value::List(items) => match erlang_string(items) {
                Some(text) => {
                    *value = Value::Text(text);
                    self.bare_addresses(value);
                }
                None => items.iter_mut().for_each(|item| self.bare_addresses(item)),
            },
            Value::Text(text) if !text.contains("://") => {
                if let Some((_, host)) = text.rsplit_once('@') {
                    (*text, self.removed) = (host.to_owned(), true);
                }
            }
            _ => {}
        }
    }

    /// Scrubs a text, and returns whether it had a secret.
    fn text(&mut self, text: &mut String, role: Role) -> bool {
        if !text.contains([':', '=']) {
            return false;
        }
        let (clean, found) = match role {
            Role::Setting => (remove_credentials(text), &mut self.removed),
            Role::Routing | Role::Header => {
                (replace_credentials(text, self.placeholders), &mut self.replaced)
            }
        };
        let is_changed = clean != *text;
        *found |= is_changed;
        *text = clean;
        is_changed
    }
}

/// Erlang writes a string to JSON as the list of its characters' numbers.
fn erlang_string(items: &[Value]) -> Option<String> {
    let letter = |item: &Value| char::from_u32(item.as_integer()?.try_into().ok()?);
    items.iter().map(letter).collect::<Option<String>>().filter(|text| !text.is_empty())
}

fn is_flag(value: &Value) -> bool {
    matches!(value, Value::Integer(0 | 1))
        || value.as_text().is_some_and(|word| FLAGS.iter().any(|flag| flag.eq_ignore_ascii_case(word)))
}

/// A header such as `token: gold` names a kind of message, and one with a long value and a digit holds a credential.
fn looks_generated(value: &Value) -> bool {
    value.as_text().is_some_and(|text| {
        text.len() > LONGEST_PLAIN_WORD && text.contains(|letter: char| letter.is_ascii_digit())
    })
}

fn is_plain_word(value: &Value) -> bool {
    let Value::Text(word) = value else { return matches!(value, Value::Integer(0..1000)) };
    let is_in_one_case =
        word.chars().skip(1).all(|letter| letter.is_ascii_lowercase() || "-_".contains(letter))
            || word.chars().all(|letter| letter.is_ascii_uppercase());
    word.len() <= LONGEST_PLAIN_WORD && is_in_one_case
}
