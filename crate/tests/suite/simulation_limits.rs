//! Scenarios that a stranger's link could carry, to hang the page or fill its memory.

use warren::broker::{Limit, limits};
use warren::scenario::Document;
use warren::simulation::{Simulation, StopReason, verdicts};
use warren::time::{HOUR, SECOND};

use crate::support::{play, start};

fn repeated(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

fn stop_reason_of(text: &str) -> Option<StopReason> {
    let mut simulation = Simulation::new(Document::parse(text).checked().unwrap());
    simulation.advance_to(HOUR);
    simulation.stop_reason().cloned()
}

#[test]
fn a_backlog_whose_messages_each_have_large_headers_of_their_own_halts_the_run() {
    let pad = format!("pad={}", "x".repeat(30_000));
    let retry = "consumer c <- q fail=100% retry=\"\" retry-keys=r";
    for (queue, headers, rest) in [
        ("", format!("{{{pad}}}"), retry.to_owned()),
        ("", format!("{{{pad}}}"), format!("{retry}\nconsumer d <- r ack=auto work=1d")),
        ("ttl=0s dlx=\"\" dlx-key=r", format!("[{{{pad}}}, {{{pad} other=1}}]"), String::new()),
        ("stream", format!("{{{pad} list=[1]}}"), String::new()),
    ] {
        let text =
            format!("queue q {queue}\nqueue r\nproducer p -> \"\" key=q rate=10/s headers={headers}\n{rest}");
        assert_eq!(stop_reason_of(&text), Some(StopReason::Broker(Limit::HeldBytes)), "{queue}{rest}");
    }
}

#[test]
fn large_headers_that_are_shared_or_soon_gone_do_not() {
    let producer =
        format!("queue q\nqueue r\nproducer p -> \"\" key=q rate=3/s headers={{pad={}}}", "x".repeat(30_000));
    assert_eq!(stop_reason_of(&producer), None);
    assert_eq!(
        stop_reason_of(&format!("{producer}\nconsumer c <- q forward=\"\" forward-key=r\nconsumer d <- r")),
        None
    );
}

#[test]
fn a_body_is_held_once_however_it_travels() {
    let simulation = play(
        "queue q\nqueue r\nshovel s queue q -> queue r\nat 0s publish \"\" key=q size=1MiB count=5000",
        0,
    );
    let bodies: Vec<_> = simulation.held().map(|entry| &entry.content.body).collect();
    assert!(bodies.len() == 5_000 && bodies.iter().all(|body| body.as_ptr() == bodies[0].as_ptr()));
}

#[test]
fn a_heavy_step_uses_up_the_steps_that_a_frame_or_a_verdict_may_take() {
    let multiplying =
        repeated(5, "\n", |n| format!("queue q{n} max-length=0 dlx=amq.fanout\nbind amq.fanout -> q{n}"));
    let mut simulation = start(&format!("{multiplying}\nproducer p -> amq.fanout\nat 100s expect ready=0"));
    assert!(!simulation.advance_within(HOUR, 32));
    assert_eq!(simulation.stats().published, 1);
    assert_eq!(verdicts(simulation.scenario(), 1_000)[0].failures[0].code(), "too_long_to_judge");
}

#[test]
fn events_that_nobody_drains_stop_at_a_limit() {
    let mesh = repeated(40, "\n", |a| {
        format!("exchange x{a} fanout\n") + &repeated(40, "\n", |b| format!("bind x{a} -> exchange x{b}"))
    });
    let mut simulation = start(&format!("{mesh}\nproducer p -> x0 rate=1400/s"));
    simulation.set_tracing(true);
    simulation.advance_to(SECOND);
    assert_eq!(simulation.drain_events().count(), limits::EVENTS);
}

#[test]
fn a_routing_that_would_search_for_long_halts_the_run() {
    let conditions = repeated(900, " ", |n| format!("h{n}=1"));
    let by_headers = format!(
        "bind amq.match -> q match=any headers={{{conditions}}}\nproducer p -> amq.match headers={{{conditions}}}"
    );
    let hashes =
        repeated(8, "\n", |n| format!("bind amq.topic -> q {}{}z", "*.".repeat(n), "#.a.".repeat(55)));
    let keys = repeated(200, " ", |n| format!("{}{n}", "a.".repeat(120)));
    for rest in [by_headers, format!("{hashes}\nproducer p -> amq.topic headers={{CC=[{keys}]}}")] {
        assert_eq!(stop_reason_of(&format!("queue q\n{rest}")), Some(StopReason::Broker(Limit::Effort)));
    }
}

#[test]
fn declarations_that_would_take_long_are_refused() {
    let exchanges = repeated(300, "\n", |n| format!("exchange x{n}"));
    let upstreams = repeated(200, "\n", |n| format!("upstream u{n} <- v"));
    let document = Document::parse(format!("policy f . upstream-set=all\n{exchanges}\n{upstreams}"));
    let simulation = Simulation::new(document.scenario());
    let told = simulation.refused().last().unwrap().diagnostic(&document).unwrap().to_string();
    assert!(told.contains("Warren's own limits: There is too much"), "{told}");
    assert!(simulation.stop_reason().is_some());
    assert_eq!(simulation.refused().last().unwrap().refusal.limit(), Some(Limit::Effort));
}

#[test]
fn a_large_broker_with_a_policy_for_each_team_is_within_the_limits() {
    let policies = repeated(300, "\n", |n| format!(r"policy p{n} ^team{n}\. max-length={n}"));
    let queues = repeated(15_000, "\n", |n| format!("queue team{}.orders.created.{n}", n % 300));
    let last = "at 0s publish \"\" key=team7.orders.created.7 count=10";
    let mut simulation =
        Simulation::checked(&Document::parse(format!("{policies}\n{queues}\n{last}"))).unwrap();
    simulation.advance_to(1);
    assert_eq!((simulation.stop_reason(), simulation.stats().ready), (None, 7));
}
