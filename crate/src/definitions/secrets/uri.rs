//! Credentials inside a text: a URI's user and password, and settings such as `?password=`.
//!
//! People leave `/`, `?`, `@`, `&` and spaces unescaped in passwords, so no URI parser can be asked. Where a URI can
//! be read in two ways, all that either reading calls secret goes.

use super::Placeholders;
use super::names::{find_setting, is_secret_name};

/// Only one of these ends a secret setting, since its value may hold a separator.
const PLAIN_SETTINGS: [&str; 12] = [
    "auth_mechanism",
    "cacertfile",
    "certfile",
    "channel_max",
    "connection_timeout",
    "fail_if_no_peer_cert",
    "heartbeat",
    "host",
    "keyfile",
    "port",
    "server_name_indication",
    "verify",
];
/// Stands for a host that cannot be told from the password. An empty one would mean this broker.
const UNKNOWN_HOST: &str = "removed";
/// Everyone knows RabbitMQ's default login, and lessons quote it.
const DEFAULT_LOGIN: &str = "guest:guest";

/// `text` without any user, password or secret setting.
pub fn remove_credentials(text: &str) -> String {
    let prose = |text: &str| rewrite_settings(text, &['=', ':'], None);
    rewrite_uris(text, prose, |is_amqp, uri| {
        let Some((user_info, rest)) = split_user_info(uri, is_amqp) else { return UNKNOWN_HOST.to_owned() };
        let is_cut_short = is_amqp && user_info.is_none() && has_password(rest);
        if is_cut_short { UNKNOWN_HOST.to_owned() } else { rewrite_settings(rest, &['='], None) }
    })
}

/// `text` with a placeholder for each password in a URI.
pub fn replace_credentials(text: &str, placeholders: &mut Placeholders) -> String {
    rewrite_uris(text, str::to_owned, |is_amqp, uri| {
        // In prose, a later `@` belongs to something else.
        let is_one_word = !has_password(uri) && find_setting(uri, &['='], is_secret_name).is_none();
        let (uri, prose) =
            uri.split_at(uri.find(char::is_whitespace).filter(|_| is_one_word).unwrap_or(uri.len()));
        let Some((user_info, rest)) = split_user_info(uri, is_amqp) else { return placeholders.of(uri) };
        let login = user_info.map(|login| {
            let is_secret = login.contains(':') && login != DEFAULT_LOGIN;
            (if is_secret { placeholders.of(login) } else { login.to_owned() }) + "@"
        });
        login.unwrap_or_default() + &rewrite_settings(rest, &['='], Some(placeholders)) + prose
    })
}

/// Gives `uri` what follows each `://` as far as the next URI, and `prose` what comes before the first.
fn rewrite_uris(
    text: &str,
    prose: impl Fn(&str) -> String,
    mut uri: impl FnMut(bool, &str) -> String,
) -> String {
    let mut schemes = Vec::new();
    for (end, _) in text.match_indices("://") {
        let before =
            text[..end].trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '+');
        // Anywhere else, `://` is part of a password.
        if schemes.is_empty() || before.ends_with([' ', '\t', '\n', ',', '"']) {
            schemes.push(before.len()..end + "://".len());
        }
    }
    let mut clean = prose(&text[..schemes.first().map_or(text.len(), |scheme| scheme.start)]);
    for (index, scheme) in schemes.iter().enumerate() {
        let end = schemes.get(index + 1).map_or(text.len(), |next| next.start);
        let name = &text[scheme.clone()];
        clean += name;
        clean += &uri(name.to_ascii_lowercase().starts_with("amqp"), &text[scheme.end..end]);
    }
    clean
}

fn authority(uri: &str) -> &str {
    uri.split(['/', '?', ' ', '\n']).next().unwrap_or_default()
}

/// Whether a colon comes before something that is not a port.
fn has_password(uri: &str) -> bool {
    let authority = authority(uri);
    let after_ipv6 = authority.strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(_, rest)| rest);
    after_ipv6.unwrap_or(authority).split_once(':').is_some_and(|(_, port)| {
        !port.trim_end_matches(['.', ',', ')']).bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// The user info, which runs to the last `@`, and what follows it. `None` if the host cannot be told from a secret.
fn split_user_info(uri: &str, is_amqp: bool) -> Option<(Option<&str>, &str)> {
    let setting = find_setting(uri, &['='], is_secret_name).map_or(uri.len(), |(name, _)| name);
    let (address, settings) = uri.split_at(setting);
    let has_user = has_password(uri) || authority(uri).contains('@');
    if settings.contains('@') && (has_user || !address.contains('?')) {
        return None;
    }
    let at = address.rfind('@').filter(|_| has_user || is_amqp);
    Some(at.map_or((None, uri), |at| (Some(&uri[..at]), &uri[at + 1..])))
}

/// Removes each secret setting, or with `placeholders` replaces its value.
fn rewrite_settings(mut text: &str, signs: &[char], mut placeholders: Option<&mut Placeholders>) -> String {
    let mut clean = String::new();
    while let Some((name, value)) = find_setting(text, signs, is_secret_name) {
        let is_plain = |rest: &str| {
            PLAIN_SETTINGS
                .iter()
                .any(|name| rest.strip_prefix(name).is_some_and(|rest| rest.starts_with('=')))
        };
        let mut separators = text[value..].match_indices(['&', ';']).map(|(offset, _)| value + offset);
        let end = separators.find(|end| is_plain(&text[end + 1..])).unwrap_or(text.len());
        if let Some(placeholders) = &mut placeholders {
            clean = clean + &text[..value] + &placeholders.of(&text[value..end]);
            text = &text[end..];
        } else if end < text.len() {
            clean += &text[..name];
            text = &text[end + 1..];
        } else {
            return clean + text[..name].trim_end_matches(['?', '&', ';', ' ', '#']);
        }
    }
    clean + text
}

#[cfg(test)]
mod tests {
    use super::remove_credentials;

    #[test]
    fn uris_lose_their_credentials_and_nothing_else() {
        for (given, clean) in [
            ("amqp://u:p@host:5672/v", "amqp://host:5672/v"),
            ("amqps://u:p/a?s@s w@host/%2f", "amqps://host/%2f"),
            ("amqp://me@corp.com:PW?a=b@h/v", "amqp://h/v"),
            ("amqp://u:p@PW?q=x@h/v", "amqp://h/v"),
            ("amqp://u:a://b@h", "amqp://h"),
            ("amqp://u:p@PW?token=x@h/v", "amqp://removed"),
            ("amqp://u:cut-sho", "amqp://removed"),
            ("amqp://u:p@host?heartbeat=5&password=a&b=c&verify=peer", "amqp://host?heartbeat=5&verify=peer"),
            ("amqp://host?password=a@b;PW", "amqp://host"),
            ("amqp://a:b@one amqp://c:d@two", "amqp://one amqp://two"),
            ("https://token@host/x", "https://host/x"),
            ("host=db;Password=x y;port=1", "host=db;port=1"),
            ("https://example.com:8080/@name?bypass=1", "https://example.com:8080/@name?bypass=1"),
            ("amqp://[::1]:5672/v?auth_mechanism=external", "amqp://[::1]:5672/v?auth_mechanism=external"),
        ] {
            assert_eq!(remove_credentials(given), clean, "{given}");
        }
    }
}
