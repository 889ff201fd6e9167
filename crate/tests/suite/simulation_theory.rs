//! Runs held to queueing theory, within 5%.

use warren::simulation::{LatencyStats, QueueStats};
use warren::time::SECOND;

use crate::support::play;

fn queue(producer: &str, consumer: &str, seconds: u64) -> QueueStats {
    let text = format!("queue q\nproducer p -> \"\" key=q {producer}\nconsumer c <- q {consumer}");
    play(&text, seconds * SECOND).stats().queues["q"].clone()
}

#[track_caller]
fn assert_near(found: f64, theory: f64) {
    assert!((found / theory - 1.0).abs() < 0.05, "{found} is not within 5% of {theory}");
}

/// The time in an M/M/1 system is exponential, with the mean 1 / (μ − λ).
#[test]
fn m_m_1() {
    let LatencyStats { mean, p50, p95, p99, .. } =
        queue("rate=50/s timing=poisson", "prefetch=1 work=10ms spread=exponential", 2_000).latency;
    assert_near(mean, 20.0);
    for (found, share) in [(p50, 0.5), (p95, 0.95), (p99, 0.99)] {
        assert_near(found, -20.0 * f64::ln(1.0 - share));
    }
}

#[test]
fn erlang_c() {
    for (servers, rate, work) in [(4, 280.0, 0.01), (48, 2_000.0, 0.02)] {
        let load = rate * work;
        let blocked =
            (1..=servers).fold(1.0, |erlang_b, n| load * erlang_b / (f64::from(n) + load * erlang_b));
        let waits = blocked / (1.0 - load / f64::from(servers) * (1.0 - blocked));
        let (mu, drain) = (1.0 / work, f64::from(servers) / work - rate);
        let longer_than =
            |t: f64| (-mu * t).exp() + waits * mu / (drain - mu) * ((-mu * t).exp() - (-drain * t).exp());
        let p99 = (1..).map(|tenths| f64::from(tenths) / 10.0).find(|ms| longer_than(ms / 1e3) < 0.01);

        let consumer = format!("instances={servers} prefetch=1 work={work}s spread=exponential");
        let found = queue(&format!("rate={rate}/s timing=poisson"), &consumer, (80_000.0 / rate) as u64);
        assert_near(found.latency.mean, 1e3 * (work + waits / drain));
        assert_near(found.latency.p99, p99.unwrap());
    }
}

/// Pollaczek and Khinchine, with arrivals from a stack, since Poisson processes add up.
#[test]
fn m_d_1() {
    let found = queue("instances=10 rate=6/s timing=poisson", "prefetch=1 work=10ms", 600);
    assert_near(found.latency.mean, 10.0 + 0.6 * 10.0 / (2.0 * 0.4));
    assert_near(found.enqueued as f64, 36_000.0);
}

#[test]
fn a_long_tail_keeps_its_mean() {
    let found = queue("rate=100/s", "instances=40 prefetch=1 work=10ms spread=long-tail", 600).latency;
    assert_near(found.mean, 10.0);
    assert_near(found.p99, 15.0 * (100_f64.powf(0.4) - 1.0));
}

#[test]
fn a_prefetch_allows_so_many_messages_a_cycle() {
    for kind in ["classic", "quorum"] {
        for (instances, prefetch, trip, work) in
            [(1, 1, 20, 5), (1, 3, 20, 5), (1, 5, 20, 5), (1, 50, 20, 5), (4, 2, 45, 5), (1, 10, 100, 0)]
        {
            let text = format!(
                "queue q {kind}\nat 0s publish \"\" key=q count=2500\n\
                 consumer c <- q instances={instances} prefetch={prefetch} round-trip={trip}ms work={work}ms"
            );
            let each = f64::min(1e3 / f64::from(work), 1e3 * f64::from(prefetch) / f64::from(trip + work));
            let run = play(&text, 10 * SECOND);
            assert_near(run.stats().acked as f64 / 10.0, f64::from(instances) * each);
            assert_near(run.scenario().consumers[0].capacity(), each);
        }
    }
}

#[test]
fn random_arrivals_keep_their_rate_when_the_gaps_are_a_microsecond() {
    let run =
        play("queue q max-length=0\nproducer p -> \"\" key=q rate=1000000/s timing=poisson", SECOND / 20);
    assert!(run.stats().published.abs_diff(50_000) < 700, "{}", run.stats().published);
}
