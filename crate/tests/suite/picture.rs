//! Pictures can be read whole at any width: no text is small, cut off or over other text.

use std::rc::Rc;

use proptest::prelude::*;
use warren::broker::MessageId;
use warren::diagram::Diagram;
use warren::drawing::{Density, EstimatedWidths, Font, Item, Shape, Text, TextRole, Typesetter};
use warren::frame::dots;
use warren::layout::{Point, Rect};
use warren::picture::{Picture, Pins, Room, Subject};
use warren::playback::{self, Course, Flight};
use warren::scenario::{Document, NodeKey, NodeKind};
use warren::simulation::Simulation;
use warren::text::Language;

use crate::support::{node, seeded};

fn typesetter(language: Language) -> Typesetter<'static> {
    Typesetter { measurer: &EstimatedWidths, language }
}

fn fitted(text: &str, width: f64, language: Language, unfolded: &[NodeKey]) -> Picture {
    let source = Rc::new(Diagram::of(&Simulation::new(Document::parse(text).scenario())));
    let subject = Subject {
        source: &source,
        unfolded: &unfolded.iter().cloned().collect(),
        allows_overview: false,
        typesetter: typesetter(language),
    };
    Picture::fitted(subject, Room { width, height: None })
}

/// As the app opens it, on a stage of this size.
fn on_stage(text: &str, width: f64, height: f64) -> (Picture, Room) {
    unfolded_on_stage(text, width, height, &[])
}

fn unfolded_on_stage(text: &str, width: f64, height: f64, unfolded: &[NodeKey]) -> (Picture, Room) {
    let source = Rc::new(Diagram::of(&Simulation::new(Document::parse(text).scenario())));
    let typesetter = typesetter(Language::English);
    let unfolded = &unfolded.iter().cloned().collect();
    let subject = Subject { source: &source, unfolded, allows_overview: true, typesetter };
    let room = Room { width, height: Some(height) };
    (Picture::fitted(subject, room), room)
}

fn picture(text: &str, width: f64) -> Picture {
    fitted(text, width, Language::English, &[])
}

fn texts(picture: &Picture) -> Vec<Text> {
    let moved = |items: &[Item], by: Point| {
        Vec::from_iter(
            items
                .iter()
                .flat_map(Item::texts)
                .map(|text| Text { place: text.place.moved(by), ..text.clone() }),
        )
    };
    let cards = picture
        .cards
        .iter()
        .zip(&picture.layout.nodes)
        .flat_map(|(card, place)| moved(&card.face, place.corner()));
    let labels = (0..picture.labels.len()).flat_map(|edge| picture.label(edge));
    let notes = picture.notes.iter().flat_map(|note| note.items.clone());
    let others = Vec::from_iter(labels.chain(notes).chain(picture.vhosts().flat_map(|(_, items)| items)));
    cards.chain(moved(&others, Point::default())).collect()
}

fn said(picture: &Picture) -> Vec<String> {
    texts(picture).iter().map(|text| text.lines.concat()).collect()
}

fn assert_legible(text: &str, width: f64, language: Language) {
    assert_picture_is_legible(&fitted(text, width, language, &[]), text, width, language);
}

fn assert_picture_is_legible(picture: &Picture, text: &str, width: f64, language: Language) {
    let typesetter = typesetter(language);
    let about = format!("at {width} px, as {:?}:\n{text}", picture.arrangement);
    let zoom = Room { width, height: None }.zoom_for(picture.bounds);
    let badges = picture
        .badge_rooms
        .iter()
        .zip(&picture.layout.nodes)
        .map(|(room, card)| room.area.moved(card.corner()));
    let mut places: Vec<Rect> = badges.collect();
    // Edges between vhosts, and those of pinned nodes, may end where a badge has no room to give way.
    if !text.contains("pin ") && picture.layout.groups.is_empty() {
        for arrowhead in picture.arrowheads() {
            let covering = places.iter().find(|badge| badge.overlaps(arrowhead.grown(-0.6)));
            assert_eq!(covering, None, "{arrowhead:?} is covered {about}");
        }
    }
    for text in texts(picture) {
        assert!(f64::from(text.font.size) * zoom >= 11.0, "{text:?} is small {about}");
        let count = if let TextRole::Count { characters, .. } = text.role {
            "0".repeat(characters)
        } else {
            String::new()
        };
        let needed = typesetter.size(&text.lines, text.font).width + typesetter.width(&count, Font::COUNT);
        assert!(needed <= text.place.size().width + 0.01, "{text:?} spills {about}");
        places.push(text.place);
    }
    for (index, place) in places.iter().enumerate() {
        assert!(picture.bounds.grown(0.01).holds(*place), "{place:?} is cut off {about}");
        assert_eq!(
            places[..index].iter().find(|other| other.overlaps(place.grown(-0.6))),
            None,
            "{place:?} is covered {about}"
        );
    }
}

#[test]
fn every_lesson_is_legible_at_every_width() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for (width, language) in
            [(1400.0, Language::English), (700.0, Language::Chinese), (360.0, Language::English)]
        {
            assert_legible(&text, width, language);
        }
    }
}

/// Lines that name nodes at random, so there are cycles, missing nodes, refusals, vhosts and pins among them.
fn any_topology() -> impl Strategy<Value = String> {
    let line = (0..16_usize, 0..6_usize, 0..6_usize, 0..8_usize, 0..900_u32).prop_map(
        |(sort, one, other, vhost, number)| {
            let names = [
                "a",
                "jobs",
                "订单支付成功通知",
                "com.example.billing.invoices.retry",
                "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
                "dlx",
            ];
            let (one, other, vhost) = (names[one], names[other], if vhost == 0 { " vhost=far" } else { "" });
            match sort {
                0 | 1 => format!("exchange {one} topic alternate={other}{vhost}"),
                2 => format!("queue {one} stream{vhost}"),
                3..=5 => format!("queue {one} quorum ttl={number}s max-length={number} dlx={other}{vhost}"),
                6..=8 => format!("bind {one} -> {other} {other}.{number}{vhost}"),
                9 => format!("bind {one} -> exchange {other} #{vhost}"),
                10 => format!("producer {one} -> {other}{vhost}"),
                11 | 12 => format!("consumer {one} <- {other} work=1s fail=5% retry={one}{vhost}"),
                13 => format!("note queue {one} \"{}\"", format!("{other} ").repeat(number as usize % 9)),
                14 => format!("shovel s{number} queue {one} -> queue {other} to-vhost=far"),
                _ => format!("pin queue {one} {number} {}", number * 7 % 500),
            }
        },
    );
    prop::collection::vec(line, 1..26).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_topology_is_legible_at_any_width(text in any_topology(), width in prop_oneof![320..420_u32, 420..1500_u32], is_chinese: bool) {
        assert_legible(&text, width.into(), if is_chinese { Language::Chinese } else { Language::English });
    }

    #[test]
    fn any_topology_is_legible_on_a_low_stage(text in any_topology(), width in 360..900_u32, height in 200..500_u32) {
        let text = text.replace("pin ", "# ");
        let (picture, _) = on_stage(&text, width.into(), height.into());
        assert_picture_is_legible(&picture, &text, width.into(), Language::English);
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn parallel_bindings_are_one_edge_with_a_count() {
    let picture = picture(
        &format!("exchange e direct\nqueue q\n{}", lines(670, |key| format!("bind e -> q k{key}"))),
        700.0,
    );
    assert_eq!(picture.layout.routes.len(), 1);
    assert!(said(&picture).contains(&"670 bindings".to_owned()));
}

#[test]
fn nodes_of_one_shape_fold_and_the_odd_one_stays_apart() {
    let text = lines(1_000, |queue| format!("queue q{queue} quorum")) + "exchange e fanout\nbind e -> q7";
    let names = said(&picture(&text, 700.0));
    assert!(
        ["999 quorum queues", "q0 … q999", "q7"].iter().all(|name| names.contains(&name.to_string())),
        "{names:?}"
    );
    let names = said(&fitted(&text, 700.0, Language::English, &[node(NodeKind::Queue, "q8")]));
    assert!(["998 quorum queues", "q8"].iter().all(|name| names.contains(&name.to_string())), "{names:?}");
}

#[test]
fn a_ladder_folds_although_its_steps_differ() {
    let step = |step: usize| {
        format!(
            "exchange level-{step} topic\nqueue level-{step} ttl={}s dlx=level-{}\nbind level-{step} -> level-{step} 1",
            step + 1,
            step + 1
        )
    };
    let names = said(&picture(&(lines(28, step) + "queue done"), 700.0));
    assert!(
        names.contains(&"28 queues".to_owned()) && names.contains(&"28 exchanges".to_owned()),
        "{names:?}"
    );
}

#[test]
fn cards_go_down_to_one_line_before_anything_unlike_is_folded() {
    let text = lines(8, |queue| format!("queue q{queue} ttl={}s\nbind amq.fanout -> q{queue}", queue + 1));
    let (picture, room) = on_stage(&text, 300.0, 340.0);
    assert_eq!((picture.arrangement.density, picture.cards.len()), (Density::OneLine, 9));
    assert!(room.takes(&picture));
}

#[test]
fn an_overview_is_whole_and_says_only_what_holds_for_all_that_it_folds() {
    let names =
        ["billing.invoices", "audit.everything.ever", "billing.reminders.by.post", "mail.outgoing.now"];
    let text = lines(24, |index| {
        let name = format!("{}.{}", names[index % 4], char::from(b'a' + index as u8));
        let kind = if index % 3 == 0 { "quorum" } else { "classic" };
        format!(
            "exchange to.{name} direct\nqueue {name} {kind} ttl={}s\nbind to.{name} -> {name} k{index}",
            index + 1
        )
    });
    let (picture, room) = on_stage(&text, 366.0, 400.0);
    let said = said(&picture);
    assert!(room.takes(&picture));
    for expected in ["24 queues", "24 exchanges", "24 bindings", "billing.invoices.a …"] {
        assert!(said.contains(&expected.to_owned()), "{expected} is not in {said:?}");
    }
    assert!(!said.concat().contains("TTL"));

    let (picture, _) = unfolded_on_stage(&text, 366.0, 400.0, &[node(NodeKind::Queue, "billing.invoices.a")]);
    let mut counts = Vec::from_iter(picture.diagram.nodes.iter().map(|node| node.count));
    counts.sort_unstable();
    assert_eq!(counts, [1, 23, 24], "only the queue that was asked for leaves the overview");
}

#[test]
fn the_one_queue_of_a_series_with_other_settings_stays_apart() {
    let text = lines(50, |queue| format!("queue q{queue} {}", if queue == 17 { "max-length=1" } else { "" }));
    let names = said(&picture(&text, 700.0));
    assert!(["49 queues", "q17"].iter().all(|name| names.contains(&name.to_string())), "{names:?}");
}

#[test]
fn a_wide_retry_loop_does_not_climb_past_the_whole_picture() {
    let wait = |seconds: usize| {
        format!(
            "queue wait.{seconds}s ttl={}s dlx=work\nbind retry -> wait.{seconds}s after.{seconds}",
            seconds + 1
        )
    };
    let text = lines(4, wait)
        + "exchange work direct\nexchange retry direct\nqueue jobs dlx=retry\nbind work -> jobs job\n\
           producer app -> work key=job\nconsumer worker <- jobs";
    assert_legible(&text, 700.0, Language::English);
    let height = picture(&text, 700.0).bounds.size().height;
    assert!(height < 760.0, "{height}");
}

#[test]
fn a_stack_lies_within_the_place_of_its_node() {
    let [one, several] =
        [1, 3].map(|count| picture(&format!("queue q\nproducer p -> \"\" key=q instances={count}"), 1400.0));
    let sticks_out = |picture: &Picture| {
        picture.cards.iter().any(|card| {
            let place = Rect::from_corner(Point::default(), card.size);
            card.outline.iter().any(|item| matches!(item, Item::Shape { shape: Shape::Node { rect, .. }, .. } if !place.holds(*rect)))
        })
    };
    assert!(several.cards.iter().any(|card| card.outline.len() == 3));
    assert!(!sticks_out(&one) && !sticks_out(&several));
}

#[test]
fn the_count_of_a_dot_keeps_off_cards_and_arrowheads() {
    for width in [1400.0, 700.0, 360.0] {
        let picture =
            picture("exchange e fanout\nqueue q\nbind e -> q\nproducer p -> e\nconsumer c <- q", width);
        let solid = [picture.layout.nodes.clone(), picture.arrowheads()].concat();
        for (edge, step) in (0..picture.tracks.len()).flat_map(|edge| (0..=10).map(move |step| (edge, step)))
        {
            let flight = Flight {
                message: MessageId(0),
                content: None,
                course: Course::Along(edge),
                shape: playback::Shape::Dot,
                colour: 0,
                event: 0.0,
                start: 0.0,
                end: 1.0,
                lane: 0,
                copies: 5,
            };
            let at = dots::place_of_count(&flight, &picture, f64::from(step) / 10.0).unwrap();
            let text = Rect { left: at.x, top: at.y - 10.0, right: at.x + 22.0, bottom: at.y };
            assert!(
                solid.iter().all(|other| !other.overlaps(text)),
                "edge {edge} at {width} px, step {step}"
            );
        }
    }
}

#[test]
fn a_shared_prefix_is_shown_once() {
    let queues = ["paid", "sent", "lost", "held"]
        .map(|name| format!("queue acme.orders.{name} dlx=\"\" dlx-key=acme.orders.held\nbind amq.fanout -> acme.orders.{name}"));
    let names = said(&picture(&queues.join("\n"), 360.0));
    assert_eq!(
        Vec::from_iter(names.iter().filter(|name| name.contains("acme"))),
        ["… stands for “acme.orders.”"]
    );
    assert!(names.contains(&"…paid".to_owned()));
}

#[test]
fn pins_stand_while_they_can_be_read() {
    let text = "exchange e fanout\nqueue q\nbind e -> q\npin exchange e 800 0\npin queue q 0 200";
    let [wide, column] = [1400.0, 700.0].map(|width| picture(text, width));
    assert_eq!((wide.arrangement.pins, wide.arrangement.density), (Pins::Exact, Density::Full));
    assert_eq!(wide.layout.nodes[0].centre().x, 800.0);
    let [exchange, queue] = column.layout.nodes[..] else { panic!() };
    assert!(queue.right < exchange.left && exchange.bottom < queue.top);
}

#[test]
fn a_fast_consumer_does_not_look_like_a_slow_one() {
    let text = "queue jobs\nconsumer one <- jobs work=500ms\nconsumer two <- jobs work=3s";
    for width in [1400.0, 360.0] {
        let all = said(&picture(text, width)).concat();
        assert!(all.contains("takes 500ms") && all.contains("takes 3s"), "{all}");
    }
}

#[test]
fn a_wrap_never_parts_a_queue_from_a_retry_queue_that_its_consumer_feeds() {
    let stage = |(name, next): (&str, &str)| {
        format!(
            "queue {name}\nqueue {name}.retry ttl=3s dlx=\"\" dlx-key={name}\n\
             consumer {name}-svc <- {name} work=100ms fail=20% retry=\"\" retry-keys=[{name}.retry] {next}\n"
        )
    };
    let stages = [
        ("orders", "forward=\"\" forward-key=billing"),
        ("billing", "forward=\"\" forward-key=shipping"),
        ("shipping", "forward=\"\" forward-key=mail"),
        ("mail", ""),
    ];
    let text = format!("producer web -> \"\" key=orders rate=2/s\n{}", stages.map(stage).concat());
    for width in (600..1_000).step_by(25) {
        let picture = picture(&text, width.into());
        let routes = picture.layout.routes.iter().zip(&picture.graph.edges);
        let side_routes = routes.filter(|(_, edge)| edge.is_side_route);
        let widest = side_routes.map(|(route, _)| route.curve.bounds().size().width).fold(0.0, f64::max);
        assert!(widest < 400.0, "a side route is {widest} wide in {width}");
    }
}

#[test]
fn each_edge_of_an_unfolded_ladder_can_be_followed_in_a_phones_window() {
    let step = |level: usize| {
        let next = level + 1;
        format!(
            "exchange level-{level} fanout\nqueue wait-{level} ttl={next}s dlx=level-{next}\nbind level-{level} -> wait-{level}\n"
        )
    };
    let text = format!("producer p -> level-0\n{}", String::from_iter((0..24).map(step)));
    let queues = Vec::from_iter((0..24).map(|level| node(NodeKind::Queue, &format!("wait-{level}"))));
    let (picture, _) = unfolded_on_stage(&text, 366.0, 380.0, &queues);
    assert!(picture.cards.len() > 48);
    let heights = picture.layout.routes.iter().map(|route| route.curve.bounds().size().height);
    assert!(heights.fold(0.0, f64::max) < 380.0);
}
