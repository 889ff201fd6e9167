use crate::scenario::{Document, LinkKind, Statement};
use crate::time::SECOND;

use super::*;

const FRAME: f64 = 16_667.0;
const RETRY: &str = r##"
    exchange orders topic
    queue billing dlx="" dlx-key=billing.retry
    queue billing.retry ttl=2s dlx="" dlx-key=billing
    queue audit max-length=2
    bind orders -> billing order.*.paid
    bind orders -> audit "order.#"
"##;

fn scenario(text: &str) -> Rc<Scenario> {
    let document = Document::parse(text);
    assert_eq!(document.diagnostics().first().map(|fault| fault.problem.to_string()), None);
    Rc::new(document.scenario().clone())
}

fn now(playback: &Playback) -> f64 {
    playback.moment(true).now
}

/// Plays frame by frame, and returns each flight as it was last drawn, in the order of first sight.
fn watch(playback: &mut Playback, until: f64) -> Vec<Flight> {
    let mut seen: Vec<Flight> = Vec::new();
    while now(playback) < until {
        assert!(playback.advance((now(playback) + FRAME).min(until), || 0.0));
        let moment = playback.moment(true);
        for flight in moment.flights.begun(moment.now, moment.hop) {
            let same = |other: &&mut Flight| (other.course, other.event) == (flight.course, flight.event);
            match seen.iter_mut().find(same) {
                Some(earlier) => *earlier = flight.clone(),
                None => seen.push(flight.clone()),
            }
        }
    }
    seen
}

fn describe(playback: &Playback, flight: &Flight) -> String {
    let diagram = playback.moment(true).diagram;
    let name = |node: usize| &diagram.nodes[node].name;
    match flight.course {
        Course::Along(edge) => {
            format!("{} > {}", name(diagram.edges[edge].from), name(diagram.edges[edge].to))
        }
        Course::Back(edge) => {
            format!("{} < {}", name(diagram.edges[edge].from), name(diagram.edges[edge].to))
        }
        Course::Into(node) => format!("> {}", name(node)),
        Course::Out(node) => format!("{} x", name(node)),
    }
}

fn story(text: &str, seconds: f64) -> (Vec<String>, Vec<Flight>) {
    let mut playback = Playback::new(scenario(text), 1.0);
    let flights = watch(&mut playback, seconds * 1e6);
    (flights.iter().map(|flight| describe(&playback, flight)).collect(), flights)
}

#[test]
fn copies_split_together_and_arrive_at_their_event() {
    let (story, flights) = story(&format!("{RETRY}producer shop -> orders key=order.eu.paid count=1"), 1.0);
    assert_eq!(story, ["shop > orders", "orders > billing", "orders > audit"]);
    assert!(flights[1..].iter().all(|copy| copy.start == flights[0].end && copy.end == 0.0));
}

#[test]
fn a_dead_letter_never_leaves_a_place_before_it_got_there() {
    let text = format!(
        "{RETRY}producer shop -> orders key=order.eu.paid count=1\nconsumer biller <- billing work=100ms fail=100%"
    );
    let (story, flights) = story(&text, 2.05);
    assert_eq!(story[3..], ["billing > biller", "billing > billing.retry", "billing.retry > billing"]);
    assert!(flights[2..].is_sorted_by(|earlier, later| earlier.end <= later.start));
    assert_eq!([flights[3].start, flights[3].end, flights[4].end, flights[5].end], [0.0, 5e4, 1e5, 2.1e6]);
    assert_eq!([flights[3].shape, flights[4].shape], [Shape::Dot, Shape::Diamond]);
}

#[test]
fn a_drop_and_a_return_are_seen_where_they_happen() {
    let producer = format!("{RETRY}producer shop -> orders key=nowhere count=1");
    assert_eq!(story(&producer, 1.0).0, ["shop > orders", "orders x"]);
    assert_eq!(story(&format!("{producer} mandatory"), 1.0).0, ["shop > orders", "shop < orders"]);
}

#[test]
fn a_burst_is_one_dot_with_a_count() {
    let (_, flights) = story(&format!("{RETRY}producer shop -> orders key=order.x burst=50 count=50"), 0.0);
    assert_eq!(flights[0].copies, 50);
}

#[test]
fn a_torrent_is_thinned_to_what_can_be_seen() {
    let mut playback =
        Playback::new(scenario(&format!("{RETRY}producer shop -> orders key=order.x rate=5000/s")), 1.0);
    playback.advance(0.0, || 0.0);
    let moment = playback.moment(true);
    assert!((20..100).contains(&moment.flights.begun(moment.now, moment.hop).count()));
}

#[test]
fn an_edit_keeps_a_delivery_on_its_edge() {
    let text = "queue q\nproducer p -> \"\" key=q count=1\nconsumer c <- q work=5s";
    let mut playback = Playback::new(scenario(text), 1.0);
    watch(&mut playback, 1e5);
    playback.update(scenario(&format!("exchange e topic\nbind e -> q k\n{text}")));
    let [flight] = &watch(&mut playback, 2e5)[..] else { panic!("one flight") };
    let Course::Along(edge) = flight.course else { panic!("on an edge") };
    assert_eq!(playback.moment(true).diagram.edges[edge].kind, LinkKind::Consume);
}

#[test]
fn neither_speed_nor_a_short_budget_changes_a_result() {
    let scenario = scenario(&format!(
        "{RETRY}producer shop -> orders key=order.eu.paid rate=900/s\nconsumer biller <- billing work=1ms fail=30%"
    ));
    let (mut playback, end) = (Playback::new(scenario.clone(), 1.0), 4 * SECOND);
    let mut slowed = false;
    for frame in 0.. {
        if frame % 50 == 49 {
            playback.set_speed([0.5, 2.0, 1.0][frame / 50 % 3]);
        }
        let before = now(&playback);
        slowed |= !playback.advance((before + 9.0 * FRAME).min(end as f64), || (frame % 4) as f64);
        assert!(now(&playback) >= before);
        if now(&playback) == end as f64 {
            break;
        }
    }
    let mut plain = Simulation::new(scenario);
    plain.advance_to(end);
    assert!(slowed);
    assert_eq!(playback.moment(true).simulation.broker().counters(), plain.broker().counters());
}

#[test]
fn a_key_keeps_its_colour_through_edits_and_gives_it_up_when_gone() {
    let text = |key: &str| scenario(&format!("producer p -> amq.topic key=[{key}, kept] rate=9/s"));
    let mut playback = Playback::new(text("o"), 1.0);
    watch(&mut playback, 0.0);
    playback.update(text("order"));
    watch(&mut playback, 1e5);
    let keys: Vec<_> = playback.moment(true).palette.keys().collect();
    assert_eq!(keys, [(0, "order".to_owned()), (1, "kept".to_owned())]);
}

const TICKING: &str = "queue q\nproducer p -> \"\" key=q rate=1/s\nconsumer c <- q work=300ms";

fn jump(playback: &mut Playback, time: u64) {
    playback.seek(time);
    while !playback.advance(time as f64, || 2.0) {}
}

fn in_the_air(playback: &Playback) -> Vec<Flight> {
    let moment = playback.moment(false);
    moment.flights.begun(moment.now, moment.hop).cloned().collect()
}

#[test]
fn a_jump_shows_the_dots_that_playing_showed() {
    for time in [200_000, 7_200_000] {
        let mut playback = Playback::new(scenario(TICKING), 1.0);
        watch(&mut playback, time as f64);
        let played = in_the_air(&playback);
        watch(&mut playback, 9e6);
        jump(&mut playback, time);
        assert!(played.len() > 1);
        assert_eq!(in_the_air(&playback), played);
    }
}

#[test]
fn the_past_is_drawn_as_it_was_with_the_lines_and_pins_of_today() {
    let (first, second) = ("bind amq.topic -> q a", "bind amq.topic -> q b");
    let mut playback = Playback::new(scenario(&format!("{first}\n{second}\n{TICKING}")), 1.0);
    watch(&mut playback, 2e6);
    let edited = format!("{second}\n{TICKING}\nqueue later");
    playback.update(scenario(&edited));
    watch(&mut playback, 4e6);
    jump(&mut playback, SECOND);
    playback.update(scenario(&format!("{edited}\npin queue q 1 2")));
    let diagram = playback.moment(false).diagram.clone();
    let edge = |key| diagram.edges.iter().find(|edge| edge.key.as_deref() == Some(key)).unwrap();
    let line_of = |key| diagram.link(edge(key)).line_in(&scenario(&edited));
    assert_eq!((line_of("a"), line_of("b"), playback.history().end()), (None, Some(1), 4 * SECOND));
    assert!(diagram.nodes.iter().any(|node| node.pin.is_some()));

    let has_later =
        |playback: &Playback| playback.moment(true).diagram.nodes.iter().any(|node| node.name == "later");
    assert!(!has_later(&playback));
    let flights = watch(&mut playback, 3e6);
    assert!(has_later(&playback) && flights.iter().any(|flight| flight.event == 3e6));
}

#[test]
fn the_picture_stops_exactly_at_each_drop_however_fast_it_goes() {
    let mut playback = Playback::new(scenario("queue q ttl=1234ms\nproducer p -> \"\" key=q rate=1/s"), 60.0);
    playback.set_pause_on(PauseOn { drop: true, dead_letter: false });
    for expected in [1_234_000, 2_234_000] {
        playback.advance(6e7, || 0.0);
        assert_eq!(
            (playback.take_stop().map(|stop| stop.at), now(&playback)),
            (Some(expected), expected as f64)
        );
    }
    assert_eq!(playback.moment(false).simulation.broker().counters().dropped(), 2);
}

/// Each flight must start no sooner than the one before it ends.
fn one_after_another(text: &str) -> Vec<String> {
    let (story, flights) = story(text, 8.0);
    assert!(flights.windows(2).all(|pair| pair[0].end <= pair[1].start), "{story:?}");
    story
}

#[test]
fn a_message_travels_on_over_federation_links_and_shovels() {
    let text = "upstream u <- far\npolicy p ^hub upstream=u\nexchange hub fanout\nexchange hub fanout vhost=far\n\
                queue out\nbind hub -> out\nshovel s queue out -> queue kept\nproducer p -> hub vhost=far count=1";
    assert_eq!(one_after_another(text), ["p > hub", "hub > hub", "hub > out", "out > kept"]);
    let text = "exchange a fanout\nexchange b fanout\nqueue q\nbind b -> q\nshovel s exchange a -> exchange b\n\
                producer p -> a count=1";
    assert_eq!(one_after_another(text), ["p > a", "a > b", "b > q"]);
}

#[test]
fn a_lit_path_goes_over_federation_links_and_shovels() {
    let text = "upstream u <- far\npolicy p ^hub upstream=u\nexchange hub fanout\nexchange hub fanout vhost=far\n\
                queue out\nbind hub -> out\nshovel s queue out -> queue kept\nproducer p -> hub vhost=far count=1\n\
                queue idle\nshovel t queue idle -> queue kept";
    let mut playback = Playback::new(scenario(text), 1.0);
    watch(&mut playback, 1e6);
    let mut tracker = crate::explain::JourneyTracker::begin(playback.history(), crate::broker::MessageId(0));
    assert!(tracker.update(playback.history(), 0, 1_000));
    let Moment { diagram, simulation, .. } = playback.moment(false);
    let light = Light::of_journey(diagram, simulation, &tracker.journey().unwrap());
    let lit = diagram.edges.iter().zip(light.edges).filter(|(_, glow)| *glow == Glow::Path);
    let kinds: Vec<_> = lit.map(|(edge, _)| edge.kind).collect();
    assert_eq!(kinds, [LinkKind::Publish, LinkKind::Bind, LinkKind::Federation, LinkKind::Shovel]);
}

#[test]
fn a_consumer_passes_a_message_on_only_after_it_has_got_there() {
    let text = "exchange next fanout\nqueue a\nqueue b\nqueue later\nbind next -> b\nat 0s publish \"\" key=a\n\
                consumer first <- a work=100ms forward=next\n\
                consumer second <- b work=100ms fail=100% retry=\"\" retry-keys=later";
    assert_eq!(
        one_after_another(text)[2..],
        ["a > first", "first > next", "next > b", "b > second", "second > later"]
    );
}

#[test]
fn a_replay_from_a_stream_has_the_colours_of_its_keys() {
    let text = "queue log stream\nbind amq.fanout -> log\nat 0s publish amq.fanout key=[a, b] count=2\n\
                consumer reader <- log prefetch=1 work=1s offset=first start=2s";
    let (story, flights) = story(text, 4.0);
    let read = story.iter().zip(&flights).filter(|(course, _)| *course == "log > reader");
    assert_eq!(read.map(|(_, flight)| flight.colour).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_run_that_halts_as_it_starts_does_so_in_the_first_frame() {
    let text = "queue q\nproducer p -> \"\" key=q\nconsumer c <- q fail=100% on-fail=requeue";
    let mut playback = Playback::new(scenario(text), 1.0);
    playback.advance(now(&playback) + FRAME, || 0.0);
    assert!(playback.moment(true).simulation.stop_reason().is_some());
}

#[test]
fn a_drop_late_in_a_step_too_large_to_draw_still_stops_the_picture() {
    let text =
        "queue q ttl=1s dlx=\"\" dlx-key=r\nqueue r max-length=59999\nat 0s publish \"\" key=q count=60000";
    let mut playback = Playback::new(scenario(text), 1.0);
    playback.set_pause_on(PauseOn { drop: true, dead_letter: false });
    playback.advance(3.0 * SECOND as f64, || 0.0);
    assert_eq!(playback.take_stop().map(|event| event.at), Some(SECOND));
}

fn statement(line: &str) -> Statement {
    Document::parse(format!("at 0s {line}")).statement(1).unwrap().clone()
}

#[test]
fn a_publish_by_hand_is_sent_at_once_at_any_speed_and_its_dot_is_seen() {
    for speed in [0.01, 1.0, 60.0] {
        let mut playback = Playback::new(scenario("queue q\nbind amq.fanout -> q"), speed);
        jump(&mut playback, 5 * SECOND);
        assert_eq!(playback.act(statement("publish amq.fanout"), || 0.0), Ok(5_001_000));
        assert_eq!(playback.history().simulation().stats().ready, 1);
        let until = now(&playback) + 2e6 * speed;
        assert_eq!(in_the_air(&playback).len(), 1);
        assert!(playback.advance(until, || 0.0) && in_the_air(&playback).is_empty());
    }
}

#[test]
fn a_queue_that_is_gone_says_why_and_its_binding_is_idle() {
    let cases = [("expires=2s", Trouble::Expired), ("transient\nat 2s restart", Trouble::Gone)];
    for (rest, trouble) in cases {
        let mut playback = Playback::new(scenario(&format!("bind amq.fanout -> q\nqueue q {rest}")), 1.0);
        jump(&mut playback, 6 * SECOND);
        let moment = playback.moment(false);
        assert!(moment.reading(&moment.diagram.nodes[0]).trouble == Some(trouble));
        assert!(moment.diagram.edges[0].idle);
    }
}

#[test]
fn the_first_traffic_starts_the_run_over_and_later_edits_do_not() {
    let mut playback = Playback::new(scenario("queue q"), 1.0);
    for (text, time) in [(TICKING.to_owned(), 0), ("queue q".to_owned(), 5), (TICKING.to_owned(), 5)] {
        jump(&mut playback, 5 * SECOND);
        playback.update(scenario(&text));
        assert_eq!(playback.history().now(), time * SECOND);
    }
}

#[test]
fn a_replay_without_edits_is_the_run_of_the_text_with_its_actions_as_lines() {
    let (mut playback, edited) = (Playback::new(scenario(TICKING), 1.0), TICKING.replace("1/s", "9/s"));
    jump(&mut playback, 2 * SECOND);
    playback.act(statement("crash consumer c"), || 0.0).unwrap();
    jump(&mut playback, 4 * SECOND);
    playback.update(scenario(&edited));
    playback.replay_without_edits(scenario(&edited));
    jump(&mut playback, 6 * SECOND);
    let mut linked = Simulation::new(scenario(&format!("{edited}\nat 2.001s crash consumer c")));
    linked.advance_to(6 * SECOND);
    assert_eq!(playback.history().simulation().stats(), linked.stats());
}

const BUSY: &str =
    "queue q\nproducer p -> \"\" key=q rate=1000/s count=40000\nconsumer c <- q work=0.1ms fail=1%";

#[test]
fn a_busy_run_is_drawn_from_samples_with_exact_counts_until_it_calms_down() {
    let text = format!("{BUSY}\nat 300s publish \"\" key=q count=7");
    let (mut playback, mut plain) = (Playback::new(scenario(&text), 100.0), Simulation::new(scenario(&text)));
    let mut play_to = |playback: &mut Playback, end: u64| {
        while now(playback) < end as f64 {
            playback.advance((now(playback) + 100.0 * FRAME).min(end as f64), || 2.0);
        }
        plain.advance_to(end);
        assert_eq!(playback.history().simulation().stats(), plain.stats());
    };
    play_to(&mut playback, 39 * SECOND);
    assert!(playback.is_sampling());
    let mut dots = in_the_air(&playback);
    dots.retain(|flight| flight.event > 1e8);
    assert!(dots.len() > 5 && dots.iter().all(Flight::is_stream));
    play_to(&mut playback, 299 * SECOND);
    assert!(!playback.is_sampling());
    assert!(in_the_air(&playback).iter().any(|flight| flight.copies == 7));
}

#[test]
fn neither_a_single_burst_nor_a_run_with_a_breakpoint_is_sampled() {
    let burst = "queue q\nat 10s publish \"\" key=q count=40000";
    for (text, dead_letter) in [(burst, false), (BUSY, true)] {
        let mut playback = Playback::new(scenario(text), 100.0);
        playback.set_pause_on(PauseOn { drop: false, dead_letter });
        while now(&playback) < 3e7 {
            playback.advance(now(&playback) + 100.0 * FRAME, || 2.0);
            assert!(!playback.is_sampling());
        }
    }
}
