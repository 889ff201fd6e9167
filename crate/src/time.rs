//! Virtual time.

/// An instant since the start of a run, or a length of time, in microseconds.
pub type Micros = u64;

pub const MILLISECOND: Micros = 1_000;
pub const SECOND: Micros = 1_000 * MILLISECOND;
pub const MINUTE: Micros = 60 * SECOND;
pub const HOUR: Micros = 60 * MINUTE;
pub const DAY: Micros = 24 * HOUR;
/// Later than any instant that a run reaches.
pub const NEVER: Micros = Micros::MAX;

pub fn milliseconds(time: Micros) -> f64 {
    time as f64 / MILLISECOND as f64
}

pub fn from_milliseconds(time: f64) -> Micros {
    (time * MILLISECOND as f64).round() as Micros
}

/// An instant as people see it: `1:05.250`, with hours in front once there are any.
pub fn clock(at: Micros) -> String {
    let minutes = if at >= HOUR {
        format!("{}:{:02}", at / HOUR, at % HOUR / MINUTE)
    } else {
        (at / MINUTE).to_string()
    };
    format!("{minutes}:{:02}.{:03}", at % MINUTE / SECOND, at % SECOND / MILLISECOND)
}
