//! Durations, rates, sizes and percentages, in exact integer arithmetic.

use crate::time::{DAY, HOUR, MILLISECOND, MINUTE, Micros, SECOND};

/// A chance of 100%. Chances are counted in parts per million.
pub const ALWAYS: u32 = 1_000_000;

const TIME_UNITS: [(&str, Micros); 7] = [
    ("d", DAY),
    ("h", HOUR),
    ("min", MINUTE),
    ("s", SECOND),
    ("ms", MILLISECOND),
    ("m", MINUTE),
    ("sec", SECOND),
];
const SIZE_UNITS: [(&str, u64); 8] = [
    ("", 1),
    ("b", 1),
    ("kb", 1_000),
    ("mb", 1_000_000),
    ("gb", 1_000_000_000),
    ("kib", 1 << 10),
    ("mib", 1 << 20),
    ("gib", 1 << 30),
];

/// A number of messages for each period of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Rate {
    pub count: u64,
    pub per: Micros,
}

impl Rate {
    pub fn exceeds(self, per_second: u64) -> bool {
        u128::from(self.count) * u128::from(SECOND) > u128::from(per_second) * u128::from(self.per)
    }
}

pub fn parse_count(text: &str) -> Option<u64> {
    scaled(text, 1)
}

/// `250ms`, `1.5s`, `2min`, `1h`, `7d`, or `0`.
pub fn parse_duration(text: &str) -> Option<Micros> {
    if text == "0" { Some(0) } else { with_unit(text, &TIME_UNITS) }
}

/// `5/s`, `0.5/s`, `30/min` or `1/10s`.
pub fn parse_rate(text: &str) -> Option<Rate> {
    let (count, per) = text.split_once('/')?;
    let per = unit(per, &TIME_UNITS).or_else(|| parse_duration(per)).filter(|per| *per > 0)?;
    [1, 1_000]
        .into_iter()
        .find_map(|scale| Some(Rate { count: scaled(count, scale)?, per: per.checked_mul(scale)? }))
}

/// `100`, `2kB` or `1MiB`.
pub fn parse_size(text: &str) -> Option<u64> {
    with_unit(text, &SIZE_UNITS)
}

/// `10%` or `0.5%`, as parts per million.
pub fn parse_chance(text: &str) -> Option<u64> {
    let chance = if text == "0" { 0 } else { with_unit(text, &[("%", u64::from(ALWAYS / 100))])? };
    (chance <= ALWAYS.into()).then_some(chance)
}

/// The shortest text that [`parse_duration`] reads back exactly.
pub fn print_duration(duration: Micros) -> String {
    if duration == 0 {
        return "0s".to_owned();
    }
    if let Some((name, size)) = TIME_UNITS[..3].iter().find(|(_, size)| duration.is_multiple_of(*size)) {
        return format!("{}{name}", duration / size);
    }
    let (name, size, digits) = if duration >= SECOND { ("s", SECOND, 6) } else { ("ms", MILLISECOND, 3) };
    let number = format!("{}.{:0digits$}", duration / size, duration % size);
    format!("{}{name}", number.trim_end_matches('0').trim_end_matches('.'))
}

/// A measured duration, to three significant digits.
pub fn print_measured(duration: Micros) -> String {
    let step = 10_u64.pow(duration.checked_ilog10().unwrap_or(0).saturating_sub(2));
    print_duration(duration.saturating_add(step / 2) / step * step)
}

fn with_unit(text: &str, units: &[(&str, u64)]) -> Option<u64> {
    let name = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '_'));
    scaled(&text[..text.len() - name.len()], unit(name, units)?)
}

fn unit(name: &str, units: &[(&str, u64)]) -> Option<u64> {
    units.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, size)| *size)
}

/// A decimal number times `scale`, if that is a whole number. Too large a one gives `u64::MAX`.
fn scaled(number: &str, scale: u64) -> Option<u64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let divisor = 10_u128.checked_pow(fraction.len() as u32)?;
    let mut digits = None;
    for digit in whole.chars().filter(|letter| *letter != '_').chain(fraction.chars()) {
        digits = Some(digits.unwrap_or(0_u128).saturating_mul(10).saturating_add(digit.to_digit(10)?.into()));
    }
    let Some(product) = digits?.checked_mul(scale.into()) else { return Some(u64::MAX) };
    product.is_multiple_of(divisor).then(|| u64::try_from(product / divisor).unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_need_a_unit_and_are_exact() {
        assert_eq!(parse_duration("1.5s"), Some(1_500_000));
        assert_eq!(parse_duration("2MIN"), Some(2 * MINUTE));
        for bad in ["10", "s", "-1s", "1.2.3s", "0.0000001s", "1e3ms", ".s"] {
            assert_eq!(parse_duration(bad), None, "{bad}");
        }
    }

    #[test]
    fn printed_durations_read_back() {
        for (duration, text) in
            [(0, "0s"), (250, "0.25ms"), (1_500_000, "1.5s"), (90 * SECOND, "90s"), (DAY, "1d")]
        {
            assert_eq!(print_duration(duration), text);
            assert_eq!(parse_duration(text), Some(duration));
        }
    }

    #[test]
    fn rates_take_fractions_and_periods() {
        assert_eq!(parse_rate("0.5/s"), Some(Rate { count: 500, per: 1_000 * SECOND }));
        assert_eq!(parse_rate("1/10s"), Some(Rate { count: 1, per: 10 * SECOND }));
        assert_eq!(parse_rate("1/0s"), None);
    }
}
