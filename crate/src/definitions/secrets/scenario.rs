//! Secrets in the text of a scenario, where they were typed or pasted.

use super::Placeholders;
use super::names::{find_setting, is_in_a_name, is_password_name, is_secret_name};
use super::uri::replace_credentials;
use crate::definitions::line_kind::LineKind;
use crate::scenario::Kind;

/// In a shell command, a password follows these.
const COMMAND_WORDS: [&str; 4] = ["add_user", "authenticate_user", "-p", "-u"];
/// How a JSON object starts in base64.
const ENCODED_JSON: [&str; 4] = ["eyJ", "eyA", "ewo", "ew0"];
const SHORTEST_ENCODED_JSON: usize = 16;

/// `text` with a placeholder for each secret, or `None` if it has none. Every line keeps its number.
pub fn without_secrets(text: &str) -> Option<String> {
    let placeholders = &mut Placeholders::unused_in(text);
    let mut clean = String::with_capacity(text.len());
    for whole in text.split_inclusive(['\n', '\r']) {
        let line = whole.trim_end_matches(['\n', '\r']);
        let ending = &whole[line.len()..];
        let line = if line.contains("://") { &replace_in_uris(line, placeholders) } else { line };
        match LineKind::of(line) {
            LineKind::Blank
            | LineKind::Statement(Kind::User | Kind::Vhost | Kind::Shovel | Kind::Upstream | Kind::Keep) => {
                clean += &replace_in_options(line, placeholders);
            }
            LineKind::Foreign => {
                let (start, secret) = line.split_at(secret_in_foreign_line(line).unwrap_or(line.len()));
                let spaces = &secret[..secret.len() - secret.trim_start().len()];
                clean = clean + start + spaces + &placeholders.of(secret.trim_start());
            }
            LineKind::Statement(_) => {
                let (start, options) = line.split_at(password_option(line).unwrap_or(line.len()));
                clean = clean + start + &replace_in_options(options, placeholders);
            }
        }
        clean += ending;
    }
    (clean != text).then_some(clean)
}

/// Where a secret may start in a line of some other language, such as YAML, rabbitmq.conf or a shell's.
pub fn secret_in_foreign_line(line: &str) -> Option<usize> {
    let setting = find_setting(line, &['=', ':'], is_secret_name).map(|(_, value)| value);
    // In a comment, only a setting counts: the rest is prose.
    if line.trim_start().starts_with('#') {
        return setting;
    }
    let mut start = 0;
    let word = line.split_inclusive(|letter| !is_in_a_name(letter)).find_map(|piece| {
        let (word, at) = (piece.trim_end_matches(|letter| !is_in_a_name(letter)), start);
        start += piece.len();
        if word.len() >= SHORTEST_ENCODED_JSON && ENCODED_JSON.iter().any(|prefix| word.starts_with(prefix)) {
            return Some(at);
        }
        (is_secret_name(word) || COMMAND_WORDS.contains(&word)).then_some(start)
    });
    setting.into_iter().chain(word).min()
}

/// Where an option such as `password=` starts. One in a string or a table is data, and an `x-` one may route.
fn password_option(line: &str) -> Option<usize> {
    let (mut start, mut depth, last_sign) = (0, 0usize, line.rfind('=')?);
    while start < last_sign {
        let (value, end) = next_value(&line[start..], |letter| letter.is_whitespace() || letter == '"');
        if value.start == 0 {
            let word = &line[start..][value];
            let name = word.split_once('=').map(|(name, _)| name).filter(|name| !name.starts_with("x-"));
            if depth == 0 && name.is_some_and(|name| name.chars().all(is_in_a_name) && is_password_name(name))
            {
                return Some(start);
            }
            depth =
                (depth + word.matches(['{', '[']).count()).saturating_sub(word.matches(['}', ']']).count());
        }
        start += end;
    }
    None
}

fn replace_in_uris(mut line: &str, placeholders: &mut Placeholders) -> String {
    let mut clean = String::new();
    while !line.is_empty() {
        let (value, end) = next_value(line, |letter| letter.is_whitespace() || letter == '"');
        let inner =
            line[value.clone()].trim_end_matches(|letter| value.start == 0 && "]},'".contains(letter));
        clean = clean + &line[..value.start] + &replace_credentials(inner, placeholders);
        clean += &line[value.start + inner.len()..end];
        line = &line[end..];
    }
    clean
}

/// Headers are left alone, since the user wrote them for messages to match.
fn replace_in_options(line: &str, placeholders: &mut Placeholders) -> String {
    let headers = line.find("headers=").into_iter().chain(line.find("keep bindings")).min();
    let (mut options, headers) = line.split_at(headers.unwrap_or(line.len()));
    let mut clean = String::new();
    while let Some((_, start)) = find_setting(options, &['='], is_password_name) {
        let rest = options[start..].trim_start();
        clean += &options[..options.len() - rest.len()];
        let (value, _) = next_value(rest, |letter| letter.is_whitespace() || ",}\"".contains(letter));
        let secret = &rest[value.clone()];
        let is_flag = ["true", "false", "null"].contains(&secret);
        clean =
            clean + &rest[..value.start] + &if is_flag { secret.to_owned() } else { placeholders.of(secret) };
        options = &rest[value.end..];
    }
    clean + options + headers
}

/// The inside of the string that `text` starts with, or else its first word; and where the next one may start.
fn next_value(text: &str, ends_a_word: fn(char) -> bool) -> (std::ops::Range<usize>, usize) {
    if let Some(inside) = text.strip_prefix('"') {
        let mut is_escaped = false;
        let length = inside.find(|letter| {
            let closes = letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            closes
        });
        return length.map_or((1..text.len(), text.len()), |length| (1..length + 1, length + 2));
    }
    let end = text.find(ends_a_word).unwrap_or(text.len());
    (0..end, end.max(text.chars().next().map_or(0, char::len_utf8)))
}
