//! Names and keys as they are drawn, and the room that they take.
//!
//! Widths are estimated, not measured, so that a scenario has one layout on every machine.

use crate::text::{Language, Phrase};

/// Longer names and keys lose their middle. The whole text stays in the tooltip.
const LONGEST: usize = 36;

/// What stands in for characters that would otherwise not be seen.
pub const BLANKS: [char; 4] = ['␣', '⇥', '↵', '▯'];

/// The text with blanks made visible, and shortened to fit.
fn legible(text: &str) -> String {
    let visible = |character: char| match character {
        ' ' => BLANKS[0],
        '\t' => BLANKS[1],
        '\n' | '\r' => BLANKS[2],
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => BLANKS[3],
        _ if character.is_whitespace() || character.is_control() => BLANKS[3],
        _ => character,
    };
    shortened(&text.chars().map(visible).collect::<String>())
}

/// A name, in which a space between words is nothing to point out.
pub fn name(name: &str) -> String {
    let shown = legible(name);
    if name.trim() == name && !name.contains("  ") { shown.replace(BLANKS[0], " ") } else { shown }
}

/// A routing key, which may be empty.
pub fn key(key: &str) -> String {
    if key.is_empty() { "\"\"".to_owned() } else { legible(key) }
}

pub fn shortened(text: &str) -> String {
    let count = text.chars().count();
    if count <= LONGEST {
        return text.to_owned();
    }
    text.chars().take(LONGEST / 2).chain(['…']).chain(text.chars().skip(count + 1 - LONGEST / 2)).collect()
}

/// Chinese, Japanese, Korean and emoji take a whole em in any font.
fn is_wide(character: char) -> bool {
    character >= '\u{2e80}' || ('\u{1100}'..='\u{11ff}').contains(&character)
}

pub fn width(text: &str, font_size: f64) -> f64 {
    let ems = |character: char| match character {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ' ' | '\'' | '|' | '·' => 0.31,
        'f' | 'r' | 't' | '-' | '/' => 0.43,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 0.94,
        'A'..='Z' => 0.72,
        _ if is_wide(character) => 1.05,
        _ => 0.62,
    };
    text.chars().map(ems).sum::<f64>() * font_size
}

pub fn monospace_width(text: &str, font_size: f64) -> f64 {
    text.chars().map(|character| if is_wide(character) { 1.05 } else { 0.61 }).sum::<f64>() * font_size
}

/// Room for a phrase in every language, so that changing language moves nothing.
pub fn phrase_width(phrase: &Phrase, font_size: f64) -> f64 {
    width(&phrase.say(Language::English), font_size).max(width(&phrase.say(Language::Chinese), font_size))
}

/// Breaks text into lines no wider than `widest`, at a space where there is one. Each keeps the space at its end.
pub fn wrapped(text: &str, font_size: f64, widest: f64) -> Vec<String> {
    const MOST_LINES: usize = 16;
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (mut end, mut used, mut last_break) = (rest.len(), 0.0, None);
        for (at, character) in rest.char_indices() {
            let after = at + character.len_utf8();
            used += width(&rest[at..after], font_size);
            // Closing marks never start a line.
            if is_wide(character) && at > 0 && !"，。、；：！？）".contains(character) {
                last_break = Some(at);
            }
            if character == '\n' || (used > widest && character != ' ') {
                end = if character == '\n' { after } else { last_break.unwrap_or(at) };
                break;
            }
            if character == ' ' {
                last_break = Some(after);
            }
        }
        let (line, left) = rest.split_at(end);
        if lines.len() == MOST_LINES {
            lines.push("…".to_owned());
            break;
        }
        lines.push(line.to_owned());
        rest = left;
    }
    lines
}

/// A count in at most six characters.
pub fn compact(count: u64) -> String {
    match count {
        0..100_000 => count.to_string(),
        100_000..10_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}M", count / 1_000_000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_blanks_can_be_seen() {
        assert_eq!(legible("order.paid \t\n\u{a0}\u{200b}"), "order.paid␣⇥↵▯▯");
        assert_eq!([name("slow worker"), name("billing "), key("a b")], ["slow worker", "billing␣", "a␣b"]);
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        let shown = legible(&format!("订单{}.retry", "x".repeat(200)));
        assert_eq!(shown.chars().count(), LONGEST);
        assert!(shown.starts_with("订单x") && shown.ends_with("x.retry"));
    }

    #[test]
    fn text_wraps_at_spaces_and_between_chinese_characters() {
        assert_eq!(wrapped("one two one two\nend", 10.0, 45.0), ["one two ", "one two\n", "end"]);
        assert_eq!(wrapped("死信队列，满了", 10.0, 45.0), ["死信队", "列，满了"]);
        assert_eq!(wrapped(&"x".repeat(9_000), 10.0, 45.0).last().unwrap(), "…");
    }

    #[test]
    fn chinese_takes_a_whole_em() {
        assert!(width("死信队列", 10.0) >= 40.0 && monospace_width("死信队列", 10.0) >= 40.0);
    }
}
