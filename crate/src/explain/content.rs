//! A message's body and properties, as people read them.

use super::shown;
use crate::broker::{Body, Message};
use crate::scenario::is_hidden;
use crate::time::MILLISECOND;

/// Characters of a body that one line shows.
const LINE_LENGTH: usize = 60;
/// The most bytes that UTF-8 takes for one character.
const WIDEST_CHARACTER: usize = 4;
/// The characters that a byte takes in hex, with its space.
const HEX_WIDTH: usize = 3;

/// The start of a body. Making it takes no longer for a huge body than for a small one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BodyPreview {
    /// It ends in `…` if there is more.
    pub text: String,
    /// The body is not text, so `text` has its bytes in hex.
    pub is_hex: bool,
}

impl BodyPreview {
    /// About `most` characters. Line breaks and tabs stay, and other characters that nobody could see are escaped.
    pub fn of(body: &Body, most: usize) -> Self {
        let head = &body[..body.len().min(most * WIDEST_CHARACTER)];
        let text = match str::from_utf8(head) {
            Ok(text) => Some(text),
            // Only the cut has broken a character.
            Err(error) if error.error_len().is_none() && head.len() < body.size() => {
                head.utf8_chunks().next().map(|chunk| chunk.valid())
            }
            Err(_) => None,
        };
        let is_layout = |letter| matches!(letter, '\n' | '\r' | '\t');
        let text =
            text.filter(|text| !text.contains(|letter: char| letter.is_control() && !is_layout(letter)));
        let (mut shown, mut bytes) = (String::new(), 0);
        match text {
            // The spaces that `size` pads with would only push the `…` out of sight.
            Some(text) => text.trim_end_matches(' ').chars().take(most).for_each(|letter| {
                bytes += letter.len_utf8();
                // The zero-width joiner is part of many emoji.
                if is_hidden(letter) && !is_layout(letter) && letter != '\u{200d}' {
                    shown.extend(letter.escape_default());
                } else {
                    shown.push(letter);
                }
            }),
            None => head.iter().take(most / HEX_WIDTH).for_each(|byte| {
                shown.extend((bytes > 0).then_some(' '));
                shown.extend(
                    [byte >> 4, byte & 15].map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])),
                );
                bytes += 1;
            }),
        }
        shown.extend((bytes < body.size()).then_some('…'));
        Self { text: shown, is_hex: text.is_none() }
    }

    /// A body in one short line, with bytes that are not text in angle brackets.
    pub fn line(body: &Body) -> String {
        let Self { text, is_hex } = Self::of(body, LINE_LENGTH);
        if is_hex { format!("<{text}>") } else { text.replace('\r', "").replace(['\n', '\t'], " ") }
    }
}

/// The properties that are set, by their names in AMQP. Headers and the delivery mode are left to the caller.
pub fn properties(content: &Message) -> Vec<(&'static str, String)> {
    let mut all: Vec<_> =
        content.properties().iter().map(|(name, value)| (name, shown::value(&value.plain()))).collect();
    all.extend(content.priority.map(|priority| ("priority", priority.to_string())));
    all.extend(content.ttl.map(|ttl| ("expiration", format!("\"{}\"", ttl / MILLISECOND))));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_other_bytes_are_hex() {
        let lines = [
            &b"Hello World!"[..],
            b"{\r\n\t\"a\": \"<b>\"}",
            b"\x00\xff\x10",
            b"ab\xe8\xae",
            b"",
            "\u{202e}订单".as_bytes(),
        ];
        assert_eq!(
            lines.map(|bytes| BodyPreview::line(&bytes.into())),
            ["Hello World!", "{  \"a\": \"<b>\"}", "<00 ff 10>", "<61 62 e8 ae>", "", "\\u{202e}订单"]
        );
    }

    #[test]
    fn a_long_body_is_cut_between_characters() {
        assert_eq!(BodyPreview::of(&"订".repeat(1_000).into(), 2).text, "订订…");
        assert_eq!(BodyPreview::of(&vec![0xff; 1_000].into(), 6).text, "ff ff…");
        assert_eq!(BodyPreview::line(&format!("job{}", " ".repeat(1 << 20)).into()), "job…");
    }
}
