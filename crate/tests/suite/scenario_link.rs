use base64::Engine;
use warren::scenario::{limits, link};

use crate::support::RETRY;

#[test]
fn the_retry_example_makes_a_short_link() {
    let fragment = link::encode(RETRY).unwrap();
    assert!(fragment.len() < 400, "{} characters", fragment.len());
    assert_eq!(link::decode(&format!("#{fragment}&later=option")).unwrap(), RETRY);
}

#[test]
fn links_and_files_of_every_released_format_still_open() {
    let text = include_str!("../formats/v1.warren");
    assert_eq!(link::decode(include_str!("../formats/v1.link")).unwrap(), text);
    assert_eq!(warren::scenario::Document::parse(text).diagnostics(), []);
}

#[test]
fn a_cut_or_changed_link_never_opens_as_something_else() {
    let fragment = link::encode(RETRY).unwrap();
    for place in 0..fragment.len() {
        assert_eq!(link::decode(&fragment[..place]).unwrap_err().code(), "link_damaged");
        let changed = format!("{}x{}", &fragment[..place], &fragment[place + 1..]);
        assert!(link::decode(&changed).map_or(true, |text| text == RETRY), "{changed}");
    }
}

#[test]
fn a_newer_link_says_so() {
    assert_eq!(link::decode("#v2.AAAA").unwrap_err().code(), "link_too_new");
}

#[test]
fn links_have_a_size_limit_both_ways() {
    let largest = "x".repeat(limits::LINK_TEXT_BYTES);
    assert_eq!(link::decode(&link::encode(&largest).unwrap()).unwrap().len(), largest.len());
    assert_eq!(link::encode(&(largest.clone() + "x")).unwrap_err().code(), "too_large_for_link");
    let bomb = miniz_oxide::deflate::compress_to_vec((largest + "xx").as_bytes(), 1);
    let fragment = format!("v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb));
    assert_eq!(link::decode(&fragment).unwrap_err().code(), "link_too_large");
}

#[test]
fn an_uncompressed_link_opens_like_any_other() {
    // People have stored links in this form, which the widget once wrote.
    let fragment = "v1.AA0A8v9xdWV1ZSDorqLljZUKAQAA__-clGp_";
    assert_eq!(link::decode(fragment).unwrap(), "queue 订单\n");
    assert!(link::decode(&fragment[..fragment.len() - 4]).is_err());
}

#[test]
fn a_link_may_name_a_moment_and_a_message() {
    let fragment = include_str!("../formats/v1-moment.link");
    let bookmark = link::Bookmark { at: Some(12_500_000), message: Some(warren::broker::MessageId(7)) };
    assert_eq!(link::Bookmark::read(fragment), bookmark);
    assert!(fragment.trim().ends_with(&bookmark.to_string()));
    assert_eq!(link::decode(fragment).unwrap(), include_str!("../formats/v1.warren"));
    assert_eq!(link::Bookmark::read("v1.A&at=soon&message=-1"), link::Bookmark::default());
}

#[test]
fn a_link_of_format_1_with_every_statement_still_gives_the_same_run() {
    let text = include_str!("../formats/v1-everything.warren");
    let simulation = crate::support::start(text);
    assert_eq!(
        warren::simulation::verdicts(simulation.scenario(), u64::MAX)[0]
            .failures
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [""; 0]
    );
    assert_eq!(link::decode(include_str!("../formats/v1-everything.link")).unwrap(), text);
}
