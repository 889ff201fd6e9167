//! What rewinding costs: `cargo bench -p warren --no-default-features --bench history`.

use std::time::{Duration, Instant};

use warren::scenario::Document;
use warren::simulation::{History, Simulation};
use warren::time::{HOUR, MINUTE, Micros};

const RUN: Micros = 10 * MINUTE;
const TOPOLOGY: &str = r#"
    exchange orders topic
    queue billing dlx="" dlx-key=retry
    queue retry ttl=10s dlx="" dlx-key=billing
    bind orders -> billing order.*
    bind orders -> audit order.#
    producer shop -> orders key=order.paid rate=100/s
    consumer biller <- billing prefetch=5 work=5ms fail=10%
"#;

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() {
    for (name, audit) in
        [("bounded queues", "queue audit max-length=1000"), ("a queue that only grows", "queue audit")]
    {
        let start =
            Simulation::checked(&Document::parse(format!("{TOPOLOGY}{audit}"))).expect("a valid scenario");
        // The best of several turns, since other work on the machine only ever adds time.
        let (mut plain, mut recorded) = (Duration::MAX, Duration::MAX);
        for _ in 0..40 {
            plain = plain.min(timed(|| start.clone().advance_to(RUN)));
            recorded = recorded.min(timed(|| History::new(start.clone()).advance_to(RUN)));
        }
        println!("{name}: ten minutes take {plain:.1?} plain, {recorded:.1?} with a history");

        let mut history = History::new(start);
        history.advance_to(RUN);
        let mut jumps = [Duration::MAX; 200];
        for turn in 0..5 * 200 {
            let took = timed(|| history.seek(turn * 77 % 200 * RUN / 200));
            jumps[turn as usize % 200] = took.min(jumps[turn as usize % 200]);
        }
        jumps.sort();
        println!("  a jump: median {:.1?}, slowest of 200 {:.1?}", jumps[100], jumps[199]);
        for hours in [1, 4] {
            history.advance_to(hours * HOUR);
            let (checkpoints, copies) = history.footprint();
            println!(
                "  after {hours} h: {checkpoints} checkpoints of {copies} copies, {} samples",
                history.samples().len()
            );
        }
    }
}
