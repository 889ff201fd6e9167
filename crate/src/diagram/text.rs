//! Names, keys and counts as they are drawn.

/// Longer names and keys lose their middle. The whole text stays in the tooltip.
const LONGEST: usize = 60;

/// What stands in for characters that would otherwise not be seen.
const BLANKS: [char; 4] = ['␣', '⇥', '↵', '▯'];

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

/// Splits text that has been made legible into plain runs, each with the blank that ends it, if any.
pub fn blank_runs(shown: &str) -> impl Iterator<Item = (&str, &str)> {
    shown.split_inclusive(BLANKS).map(|run| run.split_at(run.trim_end_matches(BLANKS).len()))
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

/// A count in at most five characters.
pub fn compact(count: u64) -> String {
    count_within(count, 5)
}

/// A count in thousands, millions and so on, if it has more digits than `characters`, which is at least four.
pub fn count_within(count: u64, characters: usize) -> String {
    let forms = (0..)
        .zip(["", "k", "M", "G", "T", "P", "E"])
        .map(|(power, unit)| format!("{}{unit}", count / 1_000_u64.pow(power)));
    forms.into_iter().find(|form| form.len() <= characters).unwrap_or_default()
}

/// As in `1,000`.
pub fn with_commas(count: usize) -> String {
    if count < 1_000 {
        count.to_string()
    } else {
        format!("{},{:03}", with_commas(count / 1_000), count % 1_000)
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
    fn a_count_keeps_to_its_room() {
        assert_eq!(
            [9_999, 12_345, 1_234_567, u64::MAX].map(|count| count_within(count, 4)),
            ["9999", "12k", "1M", "18E"]
        );
        assert_eq!([compact(12_345), with_commas(1_002_030)], ["12345", "1,002,030"]);
    }
}
