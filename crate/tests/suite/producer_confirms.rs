//! Confirms, nacks, returns and sending again, as a scenario's clients meet them.

use expect_test::expect;
use warren::scenario::Document;
use warren::time::{MILLISECOND, SECOND};

use crate::explain_journeys::{journey, tell};
use crate::support::{assert_expectations, play};

const FULL: &str = "queue q max-length=1 overflow=reject-publish; producer p -> \"\" key=q count=2 burst=2";

#[test]
fn without_confirms_a_producer_is_not_told() {
    assert_expectations(&format!("{FULL}; at 1s expect producer p confirmed=1 nacked=1 missed-nacks=0"));
    assert_expectations(&format!(
        "{FULL} no-confirms; at 1s expect producer p confirmed=0 nacked=0 missed-nacks=1; at 1s expect dropped=1"
    ));
    assert_expectations(
        "producer p -> amq.direct mandatory no-confirms count=1; at 1s expect producer p returned=1 confirmed=0",
    );
    expect![[r#"
        0:00.000 p published it to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 q was full at 1 ready, and refused it. p publishes without confirms, so it never learns of that.
    "#]].assert_eq(&tell(&format!("{FULL} no-confirms"), 1, SECOND));
}

#[test]
fn a_nack_a_return_and_a_refusal_are_each_sent_again_so_many_times() {
    assert_expectations(&format!(
        "{FULL} resend=3; at 2500ms expect producer p resent=2; at 1min expect producer p published=5 resent=3 nacked=4"
    ));
    assert_expectations(
        "queue q; at 1500ms bind amq.direct -> q k; producer p -> amq.direct key=k mandatory count=1 resend=9; \
         at 1min expect producer p returned=2 resent=2; at 1min expect queue q ready=1",
    );
    assert_expectations(
        "exchange x; at 0s delete exchange x; at 500ms exchange x; producer p -> x count=1 resend=9; \
         at 1min expect producer p refused=1 resent=1 confirmed=1",
    );
    // An unroutable message that is not mandatory is confirmed.
    assert_expectations(
        "producer p -> amq.direct count=1 resend=9; at 1min expect producer p resent=0 confirmed=1",
    );
}

#[test]
fn a_resend_waits_for_the_nack_to_arrive_and_is_forgotten_in_a_crash() {
    let text = format!("{FULL} resend=1 round-trip=200ms");
    assert_expectations(&format!("{text}; at 1299ms expect published=2; at 1300ms expect published=3"));
    assert_expectations(&format!("{text}; at 500ms crash producer p; at 1min expect producer p resent=0"));
}

#[test]
fn a_resend_follows_a_rename() {
    let text = format!("{FULL} resend=1").replace("; ", "\n");
    let mut run = play(&text, 500 * MILLISECOND);
    run.update(
        Document::parse(
            text.replace("queue q max-length=1", "queue jobs max-length=2").replace("key=q", "key=jobs"),
        )
        .scenario(),
    );
    run.advance_to(2 * SECOND);
    assert_eq!(run.stats().queues["jobs"].ready, 2);
}

#[test]
fn a_journey_goes_on_in_the_resend() {
    let text = format!("{FULL} resend=3; consumer c <- q start=500ms");
    assert!(!journey(&text, 1, 900 * MILLISECOND).is_over);
    assert!(journey(&text, 1, 5 * SECOND).is_over && journey(&text, 0, 900 * MILLISECOND).is_over);
    expect![[r#"
        0:00.000 p published it to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 q was full at 1 ready, and refused it. p gets a nack.
        0:01.000 p sent it again, as message 2.
    "#]]
    .assert_eq(&tell(&text, 1, 5 * SECOND));
}

#[test]
fn a_consumers_own_publish_can_be_mandatory() {
    let sent = "queue q; at 0s publish \"\" key=q reply-to=nowhere; consumer c <- q";
    for publishes in ["forward=amq.direct", "fail=100% retry=amq.direct", "reply"] {
        assert_expectations(&format!(
            "{sent} {publishes} mandatory; at 1s expect consumer c returned=1; at 1s expect dropped=0 acked=1"
        ));
        assert_expectations(&format!(
            "{sent} {publishes}; at 1s expect consumer c returned=0; at 1s expect dropped=1 acked=1"
        ));
    }
}
