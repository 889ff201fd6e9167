//! Finds the symbols that input methods and word processors put in place of the language's own.

use super::tokens::tokens;
use crate::scenario::diagnostic::LineError;
use crate::scenario::words;

const LOOKALIKES: [(char, &str); 19] = [
    ('→', "->"),
    ('⟶', "->"),
    ('➔', "->"),
    ('⇒', "->"),
    ('←', "<-"),
    ('⟵', "<-"),
    ('＝', "="),
    ('，', ","),
    ('、', ","),
    ('－', "-"),
    ('–', "-"),
    ('＞', ">"),
    ('＜', "<"),
    ('［', "["),
    ('］', "]"),
    ('【', "["),
    ('】', "]"),
    ('｛', "{"),
    ('｝', "}"),
];

fn plain_form(letter: char) -> Option<&'static str> {
    LOOKALIKES.iter().find(|(lookalike, _)| *lookalike == letter).map(|(_, plain)| *plain)
}

/// The first lookalike outside quotes, if `line` would be right without any. A name may well hold one otherwise.
pub fn blame_lookalike(line: &str, is_right: impl Fn(&str) -> bool) -> Option<LineError> {
    if line.is_ascii() {
        return None;
    }
    let (start, letter, plain) =
        tokens(line).iter().filter(|token| !token.source.starts_with('"')).find_map(|token| {
            let mut letters = token.source.char_indices();
            letters.find_map(|(index, letter)| Some((token.span.start + index, letter, plain_form(letter)?)))
        })?;
    let mended: String =
        line.chars().map(|letter| plain_form(letter).map_or(letter.into(), String::from)).collect();
    let error =
        LineError::new(words::lookalike_symbol(letter.to_string(), plain), words::type_plainly(plain));
    is_right(&mended).then(|| error.at(start..start + letter.len_utf8()))
}
