//! SVG files show what the run does, stay small, and hold users' text as text.

use expect_test::expect_file;
use roxmltree::{Document as Xml, Node};
use warren::cli::Status;
use warren::scenario::{Document, link};
use warren::svg::{self, Options, Svg};
use warren::text::Language;
use warren::time::{HOUR, MILLISECOND, Micros, SECOND};

use crate::cli::with_files;
use crate::support::{play, start};

const SHOP: &str = include_str!("../../../web/scenarios/shop.warren");
/// The loop starts this many seconds before the run's time zero.
const LEAD: f64 = 1.46;

fn draw(text: &str, options: Options) -> Svg {
    svg::draw(Document::parse(text).scenario().clone().into(), options).unwrap()
}

fn animated(text: &str, duration: Micros) -> Svg {
    draw(text, Options { duration: Some(duration), ..Options::default() })
}

fn numbers(animation: Node, name: &str) -> Vec<f64> {
    animation
        .attribute(name)
        .unwrap()
        .split(';')
        .map(|one| one.trim_end_matches('s').parse().unwrap())
        .collect()
}

/// Whether a reader sees `element` so many seconds into the loop or, with no time, when nothing is animated.
fn is_shown(element: Node, seconds: Option<f64>) -> bool {
    element.ancestors().all(|ancestor| {
        let animated = seconds.zip(ancestor.children().find(|child| child.has_tag_name("animate")));
        let display = animated.map_or(ancestor.attribute("display"), |(seconds, animation)| {
            let share = seconds / numbers(animation, "dur")[0];
            let step = numbers(animation, "keyTimes").partition_point(|&time| time <= share) - 1;
            animation.attribute("values").unwrap().split(';').nth(step)
        });
        display != Some("none")
    })
}

/// Each count that is seen, as in `queue:billing ready 2`.
fn counts_shown(xml: &Xml, seconds: Option<f64>) -> Vec<String> {
    let shown = xml
        .descendants()
        .filter(|element| element.has_attribute("data-count") && is_shown(*element, seconds));
    let mut counts = Vec::from_iter(shown.map(|count| {
        let node = count.ancestors().find_map(|ancestor| ancestor.attribute("data-node")).unwrap();
        format!("{node} {} {}", count.attribute("data-count").unwrap(), count.text().unwrap())
    }));
    counts.sort();
    counts
}

fn counts_of(simulation: &warren::simulation::Simulation) -> Vec<String> {
    let queues = simulation.broker().queues().flat_map(|(_, queue)| {
        [("ready", queue.counters.ready), ("unacked", queue.counters.unacked)]
            .map(|(name, count)| format!("queue:{} {name} {count}", queue.name))
    });
    let sent =
        simulation.producers().map(|it| format!("producer:{} published {}", it.spec.key.name, it.published));
    let acked = simulation.consumers().map(|it| format!("consumer:{} acked {}", it.spec.key.name, it.done));
    let mut counts = Vec::from_iter(queues.chain(sent).chain(acked));
    counts.sort();
    counts
}

fn words(xml: &Xml, seconds: Option<f64>) -> String {
    let texts =
        xml.descendants().filter(|node| node.is_text() && node.ancestors().any(|it| it.has_tag_name("text")));
    texts.filter(|text| is_shown(*text, seconds)).filter_map(|text| text.text()).collect()
}

#[test]
fn the_counts_are_those_of_the_run_at_every_moment() {
    let failing = "queue q max-length=3\nproducer p -> \"\" key=q rate=7/s\nconsumer c <- q work=330ms fail=30% prefetch=2\nat 4s purge q";
    for text in [SHOP, failing] {
        let drawn = draw(text, Options { width: 1_400, duration: Some(10 * SECOND), ..Options::default() });
        let (xml, mut simulation, mut compared) = (Xml::parse(&drawn.text).unwrap(), start(text), 0);
        for at in (37..9_990).step_by(171).map(|milliseconds| milliseconds * MILLISECOND) {
            // Events that are closer together than a screen's frames are shown as one.
            let [before, after] = [at - 20 * MILLISECOND, at + 2 * MILLISECOND].map(|time| {
                simulation.advance_to(time);
                counts_of(&simulation)
            });
            if before == after {
                assert_eq!(counts_shown(&xml, Some(LEAD + at as f64 / 1e6)), after, "at {at}");
                compared += 1;
            }
        }
        assert!(compared > 35 && drawn.notes.is_empty(), "{compared} {:?}", drawn.notes);
        assert_eq!(counts_shown(&xml, None), counts_of(&play(text, 10 * SECOND)));
        assert!(counts_shown(&xml, Some(0.1)).iter().all(|count| count.ends_with(" 0")));
    }
}

#[test]
fn a_dot_arrives_as_the_count_rises() {
    let drawn =
        animated("exchange e fanout\nqueue q\nbind e -> q\nproducer p -> e count=1 start=2s", 4 * SECOND);
    let xml = Xml::parse(&drawn.text).unwrap();
    let flights = xml.descendants().filter(|element| element.has_tag_name("animateMotion")).map(|motion| {
        let times = numbers(motion, "keyTimes");
        [times[1], times[2]].map(|share| ((share * numbers(motion, "dur")[0] - LEAD) * 100.0).round())
    });
    assert_eq!(Vec::from_iter(flights), [[54.0, 127.0], [127.0, 200.0]]);
    let has_arrived =
        |seconds| counts_shown(&xml, Some(LEAD + seconds)).contains(&"queue:q ready 1".to_owned());
    assert_eq!([1.99, 2.01].map(has_arrived), [false, true]);
}

#[test]
fn a_still_picture_shows_the_time_asked_for() {
    let drawn = draw(SHOP, Options { width: 1_400, at: Some(7_200 * MILLISECOND), ..Options::default() });
    assert_eq!(
        counts_shown(&Xml::parse(&drawn.text).unwrap(), None),
        counts_of(&play(SHOP, 7_200 * MILLISECOND))
    );
    assert!(!drawn.text.contains("<animate") && drawn.text.contains("<circle"));
}

#[test]
fn a_picture_of_a_later_time_gives_the_keys_the_colours_of_one_from_the_start() {
    let text =
        "exchange e topic\nqueue q\nbind e -> q a\nproducer p -> e key=[first, second, third] rate=2/s";
    for at in [None, Some(4 * SECOND), Some(4_500 * MILLISECOND), Some(5 * SECOND)] {
        let drawn = draw(text, Options { at, duration: Some(2 * SECOND), ..Options::default() });
        let shown = words(&Xml::parse(&drawn.text).unwrap(), None);
        assert!(shown.contains("firstsecondthird"), "{at:?} {shown}");
    }
}

#[test]
fn the_footer_leaves_room_for_a_dropped_message_to_fall() {
    for options in [(None, Some(5 * SECOND)), (Some(3_200 * MILLISECOND), None)] {
        let clock_height = |most: u32| {
            let text = format!("queue q max-length={most}\nproducer p -> \"\" key=q count=8 rate=2/s");
            let drawn = draw(&text, Options { at: options.0, duration: options.1, ..Options::default() });
            let xml = Xml::parse(&drawn.text).unwrap();
            let clock = xml.descendants().find(|it| it.attribute("role") == Some("timer")).unwrap();
            clock.descendants().find_map(|it| it.attribute("y")).unwrap().parse::<f64>().unwrap()
        };
        assert!(clock_height(1) > clock_height(9) + 20.0, "{options:?}");
    }
}

#[test]
fn the_picture_follows_the_topology() {
    let text = "exchange e direct\nqueue q\nproducer p -> e key=k\nat 2s bind e -> q k\nat 4s delete queue q";
    let drawn = animated(text, 6 * SECOND);
    let xml = Xml::parse(&drawn.text).unwrap();
    let is_seen = |name, value, seconds| {
        xml.descendants().any(|it| it.attribute(name) == Some(value) && is_shown(it, Some(LEAD + seconds)))
    };
    assert_eq!([1.0, 3.0, 5.0].map(|seconds| is_seen("class", "edge idle", seconds)), [true, false, true]);
    assert_eq!([1.0, 3.0, 5.0].map(|seconds| is_seen("data-state", "gone", seconds)), [false, false, true]);
    assert!(words(&xml, Some(LEAD + 1.5)).contains("×2"));
}

#[test]
fn a_busy_or_long_run_stays_small_and_says_what_it_samples() {
    for (rate, duration, said) in
        [("900/s", 10 * SECOND, "are read every"), ("1/s", 2 * HOUR, "120 times as fast")]
    {
        let text = format!("queue q\nproducer p -> \"\" key=q rate={rate}\nconsumer c <- q work=1ms");
        let drawn = draw(&text, Options { width: 1_400, duration: Some(duration), ..Options::default() });
        let xml = Xml::parse(&drawn.text).unwrap();
        let shown = words(&xml, None);
        assert!(shown.contains(said) && shown.contains("a sample of the messages"), "{shown}");
        assert!(drawn.text.len() < 300_000, "{}", drawn.text.len());
        assert_eq!(counts_shown(&xml, None), counts_of(&play(&text, duration)));
    }
}

#[test]
fn users_text_stays_text() {
    let name = "</text><script>&amp;]]>'";
    let text = format!(
        "title \"\\\"><g onload=x>\\u{{1}}\\u{{ffff}}\"\nqueue \"{name}\"\nproducer p -> \"\" key=[\"{name}\", \"<b>\"]\nnote \"<a>\\u{{0}}\""
    );
    let drawn = draw(&text, Options { width: 1_400, duration: Some(SECOND), ..Options::default() });
    let xml = Xml::parse(&drawn.text).unwrap();
    let tags = [
        "svg",
        "title",
        "desc",
        "style",
        "rect",
        "g",
        "path",
        "circle",
        "text",
        "tspan",
        "animate",
        "animateMotion",
    ];
    assert!(
        xml.descendants()
            .filter(Node::is_element)
            .all(|it| tags.contains(&it.tag_name().name()) && !it.has_attribute("onload"))
    );
    assert!([name, "<b>", "<a>"].iter().all(|said| words(&xml, None).contains(said)));
}

#[test]
fn a_link_or_a_definitions_file_is_drawn_as_its_scenario_is() {
    let convert = |file: &str, text: &str, more: &[&str]| {
        with_files(&[&["convert", file, "--to", "svg"], more].concat(), &[("file", text)])
    };
    let address = format!("https://example.com/warren/#{}&at=3s", link::encode(SHOP).unwrap());
    let at_three = convert("file", &format!("\u{feff}{}", SHOP.replace('\n', "\r\n")), &["--at", "3s"]);
    assert_eq!((at_three.status, at_three.stderr.as_str()), (Status::Passed, ""));
    assert_eq!(
        [convert(&address, "", &[]), convert("file", &format!("{address}\n"), &[])],
        [at_three.clone(), at_three]
    );

    let definitions = include_str!("../definitions/whole-broker.json");
    let drawn =
        convert("file", definitions, &["--traffic", "--for", "1s", "--width", "374", "--lang", "zh"]).stdout;
    assert!(drawn.contains("width=\"374\"") && drawn.contains("<animateMotion") && drawn.contains("就绪"));
    assert!(!drawn.contains("canary"));

    let refused = [
        (convert(&address[..80], "", &[]), "damaged"),
        (convert("file", SHOP, &["--width", "12"]), "from 300 to 4000"),
        (convert("file", SHOP, &["--for", "soon"]), "not a duration"),
        (convert("file", "title \"Nothing\"", &[]), "nothing to draw"),
        (with_files(&["convert", "file", "--for", "1s"], &[("file", SHOP)]), "only for --to svg"),
    ];
    for (output, why) in refused {
        assert!(output.status == Status::CouldNotRun && output.stderr.contains(why), "{output:?}");
    }
}

#[test]
fn the_opening_example_is_under_60_kb_at_any_width() {
    for width in [374, 700, 1_400] {
        let bytes =
            draw(SHOP, Options { width, duration: Some(10 * SECOND), ..Options::default() }).text.len();
        assert!(bytes < 60_000, "{bytes} bytes at {width} px");
    }
}

/// `UPDATE_EXPECT=1` writes them again.
#[test]
fn the_pictures_of_the_readmes_are_current() {
    let chinese = include_str!("../../../web/scenarios/shop.zh.warren");
    let pictures = [
        (expect_file!["../../../docs/warren.svg"], SHOP, Language::English),
        (expect_file!["../../../docs/warren.zh.svg"], chinese, Language::Chinese),
    ];
    for (file, text, language) in pictures {
        file.assert_eq(
            &draw(text, Options { width: 830, language, at: None, duration: Some(10 * SECOND) }).text,
        );
    }
}
