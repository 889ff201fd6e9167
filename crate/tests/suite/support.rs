//! What several test modules share.

use proptest::test_runner::{Config, RngSeed};
use warren::scenario::{DEFAULT_VHOST, Document, NodeKey, NodeKind};
use warren::simulation::{History, Simulation, verdicts};
use warren::time::Micros;

pub const RETRY: &str = include_str!("retry.warren");

pub fn node(kind: NodeKind, name: &str) -> NodeKey {
    NodeKey::new(kind, DEFAULT_VHOST, name)
}

/// The same cases on every run. `WARREN_SEED` and `PROPTEST_CASES` look further.
pub fn seeded(cases: u32) -> Config {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
    Config {
        cases: number("PROPTEST_CASES").unwrap_or(cases),
        rng_seed: RngSeed::Fixed(number("WARREN_SEED").unwrap_or(1).into()),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn start(text: &str) -> Simulation {
    Simulation::checked(&Document::parse(text)).unwrap()
}

pub fn play(text: &str, until: Micros) -> Simulation {
    let mut simulation = start(text);
    simulation.advance_to(until);
    simulation
}

/// Plays `text`, all of whose `expect` lines must hold. `; ` ends a line too.
#[track_caller]
pub fn assert_expectations(text: &str) {
    let judged = verdicts(start(&text.replace("; ", "\n")).scenario(), u64::MAX);
    let failures = judged
        .iter()
        .flat_map(|verdict| verdict.failures.iter().map(|why| format!("line {}: {why}", verdict.line)));
    assert!(!judged.is_empty());
    assert_eq!(Vec::from_iter(failures), [""; 0], "{text}");
}

pub fn history(text: &str, until: Micros) -> History {
    let mut history = History::new(start(text));
    history.advance_to(until);
    history
}
