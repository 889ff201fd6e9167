//! Comparing two topologies.

use expect_test::expect;
use warren::definitions::{Notes, export, import};
use warren::diff::Diff;
use warren::scenario::Document;

use crate::support::{RETRY, start};

fn compared(before: &str, after: &str) -> String {
    let diff = Diff::between(&start(before), &start(after));
    assert!(diff.complete);
    let changes = diff.changes.iter().map(|change| {
        let settings: String =
            change.settings.iter().map(|setting| format!("; {}", setting.phrase())).collect();
        format!("{} {}{settings}\n", change.kind.title(), change.subject)
    });
    let reroutes = diff.reroutes.iter().map(|reroute| {
        let effects: String = reroute.effects().iter().map(|effect| format!("; {effect}")).collect();
        format!("{}{effects}\n", reroute.title())
    });
    changes.chain(reroutes).collect()
}

#[test]
fn order_spelling_traffic_and_format_do_not_count() {
    let json = export(Document::parse(RETRY).scenario(), &mut Notes::default());
    assert_eq!(compared(RETRY, &import(&json).unwrap().scenario), "");
    assert_eq!(compared("queue a classic ttl=1s\nqueue b", "queue b\nqueue a x-message-ttl=1000"), "");
}

#[test]
fn a_wider_pattern_shows_the_keys_that_it_gains() {
    let after = RETRY.replace("order.*.paid", "order.#.paid").replace("max-length=20", "max-length=5");
    expect![[r#"
        Changed queue audit; x-max-length: 20 → 5
        Added bind orders -> billing order.#.paid
        Removed bind orders -> billing order.*.paid
        order.paid, order.any.any.paid sent to orders; now reaches billing
    "#]]
    .assert_eq(&compared(RETRY, &after));
}

#[test]
fn a_change_shows_at_the_exchanges_upstream() {
    let topology = |key| {
        format!(
            "exchange front topic\nexchange back topic\nqueue q\nbind front -> exchange back order.*\nbind back -> q {key}"
        )
    };
    expect![[r#"
        Removed bind back -> q *.eu
        Added bind back -> q *.us
        any.eu sent to back; no longer reaches q; now reaches no queue at all
        any.us sent to back; now reaches q
        order.eu sent to front; no longer reaches q; now reaches no queue at all
        order.us sent to front; now reaches q
    "#]]
    .assert_eq(&compared(&topology("*.eu"), &topology("*.us")));
}

#[test]
fn a_policy_can_reroute() {
    let before = "exchange x\nexchange spare fanout\nqueue q\nbind spare -> q";
    expect![[r#"
        Added policy p
        Changed exchange x; policy: not set → p
        "", matches-no-binding sent to x; now reaches q
    "#]]
    .assert_eq(&compared(before, &format!("{before}\npolicy p ^x$ alternate=spare")));
}

#[test]
fn headers_are_tried_too() {
    let topology =
        |mode| format!("exchange x headers\nqueue q\nbind x -> q match={mode} headers={{a=1, b=2}}");
    expect![[r#"
        Added bind x -> q {a=1, b=2, x-match=all}
        Removed bind x -> q {a=1, b=2, x-match=any}
        "" {a=1}, "" {b=2} sent to x; no longer reaches q; now reaches no queue at all
    "#]]
    .assert_eq(&compared(&topology("any"), &topology("all")));
}
