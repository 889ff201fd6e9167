//! The fonts of the picture, and the measuring and wrapping of text in them.

use crate::layout::{Size, size};
use crate::text::{Language, Phrase};

/// Text that takes more lines than this ends in an ellipsis.
const MOST_LINES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font {
    /// In pixels.
    pub size: u8,
    pub weight: u16,
    pub is_monospace: bool,
}

impl Font {
    /// No text is smaller than this.
    pub const SMALL: Self = Self::sans(12, 400);
    pub const CAPTION: Self = Self::sans(12, 600);
    pub const COUNT: Self = Self::sans(13, 700);
    pub const NOTE: Self = Self::sans(13, 400);
    pub const SMALL_NAME: Self = Self::sans(14, 650);
    pub const NAME: Self = Self::sans(16, 650);

    pub const fn sans(size: u8, weight: u16) -> Self {
        Self { size, weight, is_monospace: false }
    }

    /// Tall enough for the box of a Chinese font, so that the boxes of two lines never overlap.
    pub fn line_height(self) -> f64 {
        (1.5 * f64::from(self.size)).ceil()
    }
}

pub trait TextMeasurer {
    /// The width of one line, in pixels.
    fn width(&self, text: &str, font: Font) -> f64;
}

/// Widths for drawing without a browser. They err on the wide side, at about those of DejaVu Sans and Verdana.
pub struct EstimatedWidths;

/// Chinese, Japanese, Korean and emoji take a whole em in any font.
fn is_wide(character: char) -> bool {
    character >= '\u{2e80}' || ('\u{1100}'..='\u{11ff}').contains(&character)
}

impl TextMeasurer for EstimatedWidths {
    fn width(&self, text: &str, font: Font) -> f64 {
        let boldness = if font.weight > 500 { 1.13 } else { 1.0 };
        let ems = |character: char| match character {
            '\u{1f000}'.. => 1.3,
            _ if is_wide(character) => 1.0,
            _ if font.is_monospace => 0.61,
            'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ' ' | '\'' | '|' | '·' => 0.34 * boldness,
            'f' | 'r' | 't' | '-' | '/' | '(' | ')' => 0.43 * boldness,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => boldness,
            'a'..='z' | '0'..='9' | '_' | '*' => 0.64 * boldness,
            _ => 0.84 * boldness,
        };
        text.chars().map(ems).sum::<f64>() * f64::from(font.size)
    }
}

/// Sets text in one language.
#[derive(Clone, Copy)]
pub struct Typesetter<'a> {
    pub measurer: &'a dyn TextMeasurer,
    pub language: Language,
}

impl Typesetter<'_> {
    pub fn say(self, phrase: &Phrase) -> String {
        phrase.say(self.language)
    }

    pub fn width(self, text: &str, font: Font) -> f64 {
        self.measurer.width(text.trim_end(), font).ceil()
    }

    pub fn size(self, lines: &[String], font: Font) -> Size {
        let width = lines.iter().fold(0.0, |widest, line| self.width(line, font).max(widest));
        size(width, lines.len() as f64 * font.line_height())
    }

    /// Breaks text into lines no wider than `widest`: between words if it can, else after the punctuation in a
    /// name, else before a capital, else anywhere. A line keeps the space at its end.
    pub fn wrap(self, text: &str, font: Font, widest: f64) -> Vec<String> {
        let fits = |text: &str| self.width(text, font) <= widest;
        if !text.contains('\n') && fits(text) {
            return Vec::from_iter((!text.is_empty()).then(|| text.to_owned()));
        }
        let pieces = words(text.trim())
            .flat_map(|word| {
                if fits(word) {
                    vec![word]
                } else {
                    word.split_inclusive(['.', '-', '_', ':', '/', '=']).collect()
                }
            })
            .flat_map(|piece| {
                if fits(piece) {
                    vec![piece]
                } else {
                    split(piece, |before, next| {
                        (before.is_lowercase() || before.is_numeric()) && next.is_uppercase()
                    })
                    .collect()
                }
            })
            .flat_map(
                |piece| if fits(piece) { vec![piece] } else { piece.split_inclusive(|_| true).collect() },
            );
        let mut lines: Vec<String> = Vec::new();
        for piece in pieces {
            let is_full = lines.len() == MOST_LINES;
            match lines.last_mut() {
                Some(line) if !line.ends_with('\n') && fits(&format!("{line}{piece}")) => {
                    line.push_str(piece)
                }
                _ if is_full => return [lines, vec!["…".to_owned()]].concat(),
                _ => lines.push(piece.to_owned()),
            }
        }
        lines
    }
}

/// Splits after spaces and before Chinese characters. A closing mark stays with what it closes.
fn words(text: &str) -> impl Iterator<Item = &str> {
    split(text, |before, next| {
        let may_start = !next.is_whitespace() && !"，。、；：！？）".contains(next);
        before == '\n' || (may_start && (before == ' ' || is_wide(next) || is_wide(before)) && before != '（')
    })
}

fn split(mut rest: &str, is_break: fn(char, char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end =
            rest.chars().zip(rest.char_indices().skip(1)).find(|&(before, (_, next))| is_break(before, next));
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |(_, (at, _))| at));
        (!word.is_empty()).then_some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_at_spaces_then_at_punctuation_and_between_chinese_characters() {
        let wrap = |text: &str| {
            Typesetter { measurer: &EstimatedWidths, language: Language::English }.wrap(
                text,
                Font::sans(10, 400),
                45.0,
            )
        };
        assert_eq!(wrap("one two one two\nend"), ["one two ", "one two\n", "end"]);
        assert_eq!(wrap("order.created"), ["order.", "created"]);
        assert_eq!(wrap("Order2Paid"), ["Order2", "Paid"]);
        assert_eq!(wrap("死信队列，满了"), ["死信队", "列，满了"]);
        assert_eq!(wrap(&"x".repeat(9_000)).last().unwrap(), "…");
    }
}
