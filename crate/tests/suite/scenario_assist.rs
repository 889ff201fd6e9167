//! Highlighting and completion.

use proptest::prelude::*;
use warren::scenario::assist::{complete, highlight};
use warren::scenario::{Document, Kind, Place};

use crate::support::{RETRY, seeded};

fn roles(line: &str) -> String {
    let tokens =
        highlight(line).into_iter().map(|token| format!("{}:{}", token.role.name(), &line[token.span]));
    tokens.collect::<Vec<_>>().join(" ")
}

/// The suggestions that start with the letters typed so far.
fn offered(typed: &str) -> Vec<String> {
    let document = Document::parse("exchange 订单\nqueue \"a b\"\nqueue audit\nproducer p -> 订单 key=paid");
    let completions = complete(document.scenario(), typed);
    let texts = completions.suggestions.into_iter().map(|suggestion| suggestion.text);
    texts.filter(|text| text.starts_with(&typed[completions.start..])).collect()
}

#[test]
fn each_word_is_told_by_the_field_that_it_fills() {
    assert_eq!(
        roles("at 1s BIND queue -> exchange 订单 \"a // b\" // why"),
        "keyword:at value:1s keyword:BIND exchange:queue symbol:-> keyword:exchange exchange:订单 key:\"a // b\" comment:// why"
    );
    assert_eq!(
        roles("queue ttl transient ttl=1s dlx="),
        "keyword:queue queue:ttl option:transient option:ttl symbol:= value:1s option:dlx symbol:="
    );
    assert_eq!(roles("qeue \"a"), "unread:qeue unread:\"a");
}

#[test]
fn what_is_offered_depends_on_the_place_in_the_line() {
    let cases: [(&str, &[&str]); 17] = [
        ("qu", &["queue"]),
        ("pur", &[]),
        ("at 1s pur", &["purge"]),
        ("queue ", &[]),
        ("exchange e to", &["topic"]),
        ("queue q max-l", &["max-length="]),
        ("queue q max-length=1 max-l", &[]),
        ("queue q overflow=", &["drop-head", "reject-publish", "reject-publish-dlx"]),
        ("queue q dlx=", &["订单", "\"\""]),
        ("bind 订单 ", &["->"]),
        ("bind 订单 -> ", &["\"a b\"", "audit"]),
        ("bind 订单 -> exchange 订", &["订单"]),
        ("bind 订单 -> audit pa", &["paid"]),
        ("consumer c <- audit, \"a", &["\"a b\""]),
        ("consumer c retry=\"\" retry-keys=[x, au", &["audit"]),
        ("pin q", &["queue"]),
        ("queue q // tt", &[]),
    ];
    for (typed, expected) in cases {
        assert_eq!(offered(typed), expected, "after {typed:?}");
    }
}

#[test]
fn every_option_of_every_statement_is_offered() {
    for kind in Kind::ALL {
        let offered = offered(&format!("{} ", kind.example()));
        for field in kind.fields().iter().filter(|field| field.place == Place::Named) {
            let is_offered = offered.iter().any(|text| text.trim_end_matches('=') == field.name.as_str());
            assert!(
                is_offered || kind.example().contains(field.name.as_str()),
                "{} {}",
                kind.keyword(),
                field.name
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn tokens_cover_all_of_any_line_but_its_spaces(line in 0..14_usize, cut in 0..70_usize, junk in "[ \"\\\\/=,<>{}\\[\\]a订，😀-]{0,6}") {
        let line = RETRY.lines().nth(line).unwrap_or_default();
        let line = format!("{}{junk}", &line[..cut.min(line.len())]);
        let covered: String = highlight(&line).into_iter().map(|token| &line[token.span]).collect();
        prop_assert_eq!(covered.replace(' ', ""), line.replace(' ', ""));
        prop_assert!(line.is_char_boundary(complete(Document::parse(RETRY).scenario(), &line).start));
    }
}
