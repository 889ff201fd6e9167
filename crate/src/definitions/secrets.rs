//! Takes passwords, hashes and credentials out of a file before anything else looks at it.

use super::Section;
use crate::value::{Table, Value};

const PASSWORDS: [&str; 5] = ["password", "passwd", "passphrase", "secret", "passwordhash"];
/// Outside routing, these are secrets too. A headers binding may well match on a `token`.
const OTHER_SECRETS: [&str; 13] = [
    "pass",
    "pwd",
    "token",
    "credential",
    "credentials",
    "authorization",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "signingkey",
    "signingkeys",
    "signature",
];
/// All that is kept of a user.
const USER_KEYS: [&str; 4] = ["name", "tags", "limits", "administrator"];

/// Whether anything had to go.
pub fn scrub(section: Option<Section>, value: &mut Value) -> bool {
    let routes =
        matches!(section, Some(Section::Exchanges | Section::Queues | Section::Bindings | Section::Policies));
    let mut scrubber = Scrubber { routes, found: false };
    if let (Some(Section::Users), Value::Table(user)) = (section, &mut *value) {
        let count = user.len();
        user.retain(|key, _| USER_KEYS.contains(&key));
        scrubber.found = user.len() < count;
    }
    scrubber.value(value);
    scrubber.found
}

struct Scrubber {
    routes: bool,
    found: bool,
}

impl Scrubber {
    fn value(&mut self, value: &mut Value) {
        match value {
            Value::Text(text) => self.text(text),
            Value::List(items) => {
                if let [Value::Text(name), .., secret] = items.as_mut_slice()
                    && self.is_secret(name, secret)
                {
                    (*secret, self.found) = (Value::Null, true);
                }
                items.iter_mut().for_each(|item| self.value(item));
            }
            Value::Table(table) => self.table(table),
            _ => {}
        }
    }

    fn table(&mut self, table: &mut Table) {
        // A parameter is a name and a value, as in {"name": "api_token", "value": "…"}.
        if table
            .text("name")
            .zip(table.get("value"))
            .is_some_and(|(name, value)| value.as_table().is_none() && self.is_secret(name, value))
        {
            table.remove("value");
            self.found = true;
        }
        table.retain(|name, value| {
            if self.is_secret(name, value) || without_credentials(name, false).is_some() {
                self.found = true;
                return false;
            }
            if name.ends_with("uri") || name.ends_with("url") {
                self.bare_addresses(value);
            }
            self.value(value);
            true
        });
    }

    /// `user:password@host`, with the scheme forgotten.
    fn bare_addresses(&mut self, value: &mut Value) {
        match value {
            Value::List(items) => items.iter_mut().for_each(|item| self.bare_addresses(item)),
            Value::Text(text) if !self.routes && !text.contains("://") => {
                if let Some((_, host)) = text.rsplit_once('@') {
                    (*text, self.found) = (host.to_owned(), true);
                }
            }
            _ => {}
        }
    }

    fn text(&mut self, text: &mut String) {
        if let Some(clean) = without_credentials(text, !self.routes) {
            (*text, self.found) = (clean, true);
        }
    }

    fn is_secret(&self, name: &str, value: &Value) -> bool {
        !matches!(value, Value::Null | Value::Bool(_)) && is_secret_name(name, !self.routes)
    }
}

/// `dest-password`, `clientSecret` and `API_KEY` are; `bypass` and `password-reset` are not.
fn is_secret_name(name: &str, broadly: bool) -> bool {
    let ends_with = |word: &&str| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        let matches = word
            .bytes()
            .rev()
            .all(|letter| letters.next().is_some_and(|found| found.eq_ignore_ascii_case(&letter)));
        let is_short = word.len() < 5;
        matches
            && (!is_short
                || !name.bytes().rev().nth(word.len()).is_some_and(|byte| byte.is_ascii_alphabetic()))
    };
    PASSWORDS.iter().any(ends_with) || (broadly && OTHER_SECRETS.iter().any(ends_with))
}

/// `None` if there are none. With `settings`, `password=…` counts outside a URI too.
fn without_credentials(text: &str, settings: bool) -> Option<String> {
    let has_uri = text.contains(':') && text.contains("://");
    if !(has_uri || settings && text.contains('=')) {
        return None;
    }
    let clean = without_secret_settings(&without_user_info(text));
    (clean != text).then_some(clean)
}

/// People leave `/`, `?`, `@` and spaces unescaped in passwords, so user info runs to the last `@`.
fn without_user_info(text: &str) -> String {
    let mut pieces = text.split("://");
    let mut clean = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_amqp = ["amqp", "amqps"].iter().any(|scheme| clean.to_ascii_lowercase().ends_with(scheme));
        let authority = piece.split(['/', '?']).next().unwrap_or_default();
        let has_password = authority.split_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_err());
        let has_user = is_amqp || has_password || authority.contains('@');
        // In `host?password=a@b`, the `@` is part of a setting.
        let query = piece
            .find('?')
            .filter(|&query| piece[query..].contains('=') && (!has_password || piece[..query].contains('@')));
        let address = &piece[..query.unwrap_or(piece.len())];
        clean.push_str("://");
        clean.push_str(address.rfind('@').filter(|_| has_user).map_or(piece, |at| &piece[at + 1..]));
    }
    clean
}

fn without_secret_settings(text: &str) -> String {
    const SEPARATORS: [char; 5] = ['?', '&', ';', ' ', '#'];
    let is_secret =
        |setting: &str| setting.split_once('=').is_some_and(|(name, _)| is_secret_name(name, true));
    let mut clean = String::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (setting, after) = rest.split_at(rest.find(SEPARATORS).map_or(rest.len(), |end| end + 1));
        if is_secret(setting) {
            // Its value runs to the next setting, whatever is in it.
            match rest.split_once(['&', ';']) {
                Some((_, next)) => rest = next,
                None => return clean.trim_end_matches(SEPARATORS).to_owned(),
            }
        } else {
            clean.push_str(setting);
            rest = after;
        }
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::without_credentials;

    #[test]
    fn uris_lose_their_credentials_and_nothing_else() {
        for (given, clean) in [
            ("amqp://u:p@host:5672/v", Some("amqp://host:5672/v")),
            ("amqps://u:p/a?s@s w@host/%2f", Some("amqps://host/%2f")),
            (
                "amqp://u:p@host?heartbeat=5&password=a@b&verify=peer",
                Some("amqp://host?heartbeat=5&verify=peer"),
            ),
            ("amqp://host?password=a@b", Some("amqp://host")),
            ("amqp://a:b@one amqp://c:d@two", Some("amqp://one amqp://two")),
            ("https://token@host/x", Some("https://host/x")),
            ("host=db;Password=x y;port=1", Some("host=db;port=1")),
            ("https://example.com:8080/@name?bypass=1", None),
            ("amqp://host/v?auth_mechanism=external", None),
        ] {
            assert_eq!(without_credentials(given, true).as_deref(), clean, "{given}");
        }
    }
}
