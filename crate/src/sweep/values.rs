//! The values that a range or a list stands for.

use super::words;
use crate::scenario::units::{parse_count, parse_duration, print_duration};
use crate::text::Phrase;

/// The values of a list, or of a range with a step.
const MOST_VALUES: usize = 100;
/// A range with no step gives about so many values.
const USUAL_VALUES: u64 = 20;
/// A range whose ends differ by more than this factor is walked by equal ratios, not equal steps.
const WIDE: u64 = 50;

/// Reads `1..50`, `40..60:2`, `100..2000/s`, `1ms..1s` or `1,5,20`.
pub fn read(text: &str) -> Result<Vec<String>, Phrase> {
    let values = match text.split_once("..") {
        Some((low, high)) => range(low.trim(), high.trim()).ok_or_else(|| words::bad_range(text))?,
        None => text.split(',').take(MOST_VALUES + 1).map(|value| value.trim().to_owned()).collect(),
    };
    match values.len() {
        _ if values.iter().any(String::is_empty) => Err(words::bad_range(text)),
        count if count > MOST_VALUES => Err(words::too_many_values(MOST_VALUES)),
        _ => Ok(values),
    }
}

fn range(low: &str, high: &str) -> Option<Vec<String>> {
    let (high, step) =
        high.split_once(':').map_or((high, None), |(high, step)| (high.trim(), Some(step.trim())));
    let unit = high.trim_start_matches(|letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '_'));
    let is_duration = !unit.is_empty() && parse_duration(high).is_some();
    // A number with no unit has that of the high end.
    let number = |text: &str| match is_duration {
        true => parse_duration(text).or_else(|| parse_duration(&format!("{text}{unit}"))),
        false => parse_count(text.strip_suffix(unit).unwrap_or(text)),
    };
    let (low, high) = (number(low)?, number(high)?);
    let numbers = match step {
        _ if low > high => return None,
        Some(step) => stepped(low, high, number(step).filter(|step| *step > 0)?),
        None => spaced(low, high),
    };
    let show = |number| if is_duration { print_duration(number) } else { format!("{number}{unit}") };
    Some(numbers.into_iter().map(show).collect())
}

fn stepped(low: u64, high: u64, step: u64) -> Vec<u64> {
    let numbers = std::iter::successors(Some(low), |number| number.checked_add(step));
    numbers.take_while(|number| *number <= high).take(MOST_VALUES + 1).collect()
}

/// Both ends, and round numbers between them.
fn spaced(low: u64, high: u64) -> Vec<u64> {
    let round = |digits: &'static [u64]| {
        (0..=u64::MAX.ilog10())
            .flat_map(move |power| digits.iter().map(move |digit| digit.saturating_mul(10_u64.pow(power))))
    };
    let between = if low > 0 && high / low >= WIDE {
        let within = |digits| round(digits).filter(|number| (low..high).contains(number)).collect::<Vec<_>>();
        let finest_first = [&[1, 2, 3, 4, 5, 6, 8][..], &[1, 2, 3, 5], &[1, 2, 5]].into_iter().map(within);
        finest_first
            .clone()
            .find(|numbers| numbers.len() as u64 <= USUAL_VALUES)
            .unwrap_or_else(|| within(&[1]))
    } else {
        let step = round(&[1, 2, 5]).find(|step| (high - low) / step <= USUAL_VALUES).unwrap_or(u64::MAX);
        stepped(low - low % step, high, step)
    };
    let mut numbers: Vec<_> =
        [low].into_iter().chain(between.into_iter().filter(|number| *number > low)).chain([high]).collect();
    numbers.dedup();
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_its_ends_and_round_values_between() {
        let cases = [
            ("1..4", "1 2 3 4"),
            ("7..7", "7"),
            ("1 .. 50", "1 2 3 4 5 6 8 10 20 30 40 50"),
            ("3..60", "3 5 10 15 20 25 30 35 40 45 50 55 60"),
            (
                "1..65535",
                "1 2 3 5 10 20 30 50 100 200 300 500 1000 2000 3000 5000 10000 20000 30000 50000 65535",
            ),
            ("40..45:2", "40 42 44"),
            ("100..300/s:100", "100/s 200/s 300/s"),
            ("0..3%", "0% 1% 2% 3%"),
            ("500ms..1.5s:500ms", "500ms 1s 1.5s"),
            ("1..3ms:1", "1ms 2ms 3ms"),
            ("fixed, long-tail", "fixed long-tail"),
        ];
        for (text, values) in cases {
            assert_eq!(read(text).map(|values| values.join(" ")), Ok(values.to_owned()));
        }
        for text in ["", "1,,2", "5..1", "1..", "a..b", "1..9:0", "1..1000:1", "1/s..9/min"] {
            assert!(read(text).is_err(), "{text}");
        }
        assert!(read("0..99999999999999999999999").unwrap().len() <= 22);
    }
}
