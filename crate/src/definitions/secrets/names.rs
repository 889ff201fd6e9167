//! The names under which people keep secrets.

const PASSWORDS: [&str; 9] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "passwordhash",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
];
/// A name that starts with one of these, such as `reset-password`, is about a password and does not hold one.
const VERBS: [&str; 10] =
    ["change", "expire", "forgot", "has", "is", "needs", "requires", "reset", "rotate", "update"];
/// Outside routing, these are secrets too. A headers binding may well match on a `token`.
const OTHER_SECRETS: [&str; 13] = [
    "pass",
    "pw",
    "pwd",
    "passwords",
    "secrets",
    "cookie",
    "token",
    "credential",
    "credentials",
    "authorization",
    "signingkey",
    "signingkeys",
    "signature",
];

/// Whether this names a password. `dest-password` and `clientSecret` do, and `password-reset` does not.
pub fn is_password_name(name: &str) -> bool {
    PASSWORDS.iter().any(|word| ends_with_word(name, word))
}

/// Whether this names any secret. `MQ_TOKEN` and `defaultPass` do, and `bypass` does not.
pub fn is_secret_name(name: &str) -> bool {
    is_password_name(name) || OTHER_SECRETS.iter().any(|word| ends_with_word(name, word))
}

/// True of `reset-password` and `hasSecret`, and not of `hash-secret`.
pub fn starts_with_a_verb(name: &str) -> bool {
    let name = name.strip_prefix("x-").unwrap_or(name);
    let ends_the_word = |(index, letter): &(usize, char)| *index > 0 && !letter.is_ascii_lowercase();
    let word = &name[..name.char_indices().find(ends_the_word).map_or(name.len(), |(index, _)| index)];
    VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

fn ends_with_word(name: &str, word: &str) -> bool {
    let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
    let matches = word
        .bytes()
        .rev()
        .all(|letter| letters.next().is_some_and(|found| found.eq_ignore_ascii_case(&letter)));
    let from_end = |index| name.bytes().rev().nth(index).unwrap_or_default();
    let (first, before) = (from_end(word.len() - 1), from_end(word.len()));
    let starts_a_word =
        !before.is_ascii_alphabetic() || (before.is_ascii_lowercase() && first.is_ascii_uppercase());
    matches && (word.len() > 4 || starts_a_word)
}

pub fn is_in_a_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-.".contains(letter)
}

/// Where the name and the value start in the first `NAME=VALUE` whose name is `wanted`. `signs` stand for the `=`.
pub fn find_setting(text: &str, signs: &[char], wanted: fn(&str) -> bool) -> Option<(usize, usize)> {
    text.match_indices(signs).find_map(|(sign, _)| {
        let before = text[..sign].trim_end_matches([' ', '\t', '"', '\'', '\\']);
        let start = before.trim_end_matches(is_in_a_name).len();
        wanted(&before[start..]).then_some((start, sign + 1))
    })
}
