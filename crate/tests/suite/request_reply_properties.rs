//! What holds for any clients and servers, whatever befalls them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use warren::broker::{ClientId, Event, EventKind, MessageId, ReplyMatch};
use warren::explain::{JourneyTracker, StepKind};
use warren::scenario::Document;
use warren::simulation::{Actor, History, Simulation};
use warren::time::{Micros, SECOND};

use crate::support::seeded;

const END: Micros = 6 * SECOND;
/// Two clients may name the same server-named queue, and each gets its own.
const PRIVATE: &[&str] = &["amq.rabbitmq.reply-to", "own", "own2"];
const ANY: &[&str] = &["amq.rabbitmq.reply-to", "own", "shared", "locked", "missing"];

/// One of each group of choices.
fn options(groups: &[&'static [&'static str]]) -> impl Strategy<Value = String> + use<> {
    Vec::from_iter(groups.iter().map(|choices| select(*choices))).prop_map(|chosen| chosen.join(" "))
}

fn scenario(addresses: &'static [&'static str]) -> impl Strategy<Value = String> {
    let client = options(&[
        &["-> \"\" key=a", "-> \"\" key=[a, b, none]", "-> amq.fanout", "-> amq.fanout, gone"],
        &["rate=2/s", "rate=4/s burst=3", "rate=3/s timing=poisson"],
        &["", "instances=2", "instances=3"],
        &["", "timeout=300ms", "timeout=2s"],
        &["", "round-trip=80ms"],
        &["", "no-confirms", "resend=2 resend-delay=200ms mandatory"],
    ]);
    let server = || {
        options(&[
            &["reply", "reply mandatory", "reply instances=2", "forward=\"\" forward-key=last"],
            &["work=0s", "work=100ms spread=exponential", "work=400ms"],
            &["", "prefetch=1", "ack=auto"],
            &["", "round-trip=30ms"],
            &[
                "",
                "fail=30%",
                "fail=30% on-fail=crash recover=300ms",
                "fail=30% retry=\"\" retry-keys=[b, last]",
            ],
        ])
    };
    let mishap = select(
        &[
            "crash producer c0",
            "crash producer c1 instances=1",
            "scale producer c0 instances=1",
            "scale producer c1 instances=4",
            "crash consumer sa",
            "delete queue own",
            "delete exchange gone",
            "restart",
        ][..],
    );
    let clients = prop::collection::vec((client, select(addresses)), 2..4);
    let mishaps = prop::collection::vec((1..50_u32, mishap), 0..4);
    (select(&["4.3", "4.2", "3.13"][..]), clients, server(), server(), mishaps).prop_map(|(version, clients, a, b, mishaps)| {
        let mut text = format!(
            "rabbitmq {version}\nexchange gone\nqueue a max-length=3 overflow=reject-publish\nqueue b ttl=1s\nqueue last\n\
             bind amq.fanout -> a\nbind amq.fanout -> b\nqueue own exclusive server-named\nqueue own2 exclusive server-named\n\
             queue shared\nqueue locked exclusive\nconsumer sa <- a {a}\nconsumer sb <- b {b}\nconsumer sl <- last reply work=50ms\n"
        );
        for (number, (client, address)) in clients.iter().enumerate() {
            text += &format!("producer c{number} {client} reply-to={address} recover=300ms\n");
        }
        text + &mishaps.iter().map(|(tenths, mishap)| format!("at {tenths}00ms {mishap}\n")).collect::<String>()
    })
}

/// Who asked what, worked out from the chain of publishes and never from a correlation id.
#[derive(Default)]
struct Ledger {
    /// For each message, the request that it came of and the client that made that.
    origins: BTreeMap<MessageId, (MessageId, ClientId)>,
    /// For each request, `Some(true)` once it is answered and `Some(false)` once it is given up.
    outcomes: BTreeMap<MessageId, Option<bool>>,
    /// Replies that reached a client which had not asked.
    misdelivered: u64,
}

impl Ledger {
    fn enter(&mut self, run: &Simulation, Event { message, kind, .. }: Event) {
        match kind {
            EventKind::Published { parent: Some(parent), .. } => {
                _ = self.origins.insert(message, self.origins[&parent])
            }
            EventKind::Published { client, .. } => {
                self.origins.insert(message, (message, client));
                if matches!(run.actor(client), Some(Actor::Producer(producer)) if producer.awaits_replies) {
                    self.outcomes.insert(message, None);
                }
            }
            EventKind::ReplyReceived { client, matched, .. } => {
                let (asked, asker) = self.origins[&message];
                self.misdelivered += u64::from(client != asker);
                match matched {
                    ReplyMatch::Awaited { request, .. } => {
                        assert_eq!((request, client), (asked, asker));
                        assert_eq!(self.outcomes.insert(request, Some(true)), Some(None));
                    }
                    ReplyMatch::Late => assert!(client == asker && self.outcomes[&asked].is_some()),
                    ReplyMatch::Stray => assert!(client != asker || self.outcomes.get(&asked) != Some(&None)),
                }
            }
            EventKind::GaveUp { .. } => assert_eq!(self.outcomes.insert(message, Some(false)), Some(None)),
            _ => {}
        }
    }

    fn audit(&mut self, run: &mut Simulation) {
        run.drain_events().collect::<Vec<_>>().into_iter().for_each(|event| self.enter(run, event));
        let stats = run.stats();
        let ended = stats.acked + stats.returned + stats.dead_lettered + stats.dropped;
        assert_eq!(stats.copies, stats.ready + stats.unacked + ended);
        let count = |outcome| self.outcomes.values().filter(|other| **other == outcome).count() as u64;
        assert_eq!(count(None), stats.producers.values().map(|producer| producer.unanswered).sum::<u64>());
        // The counts of a producer that an edit has removed are no longer listed.
        assert!(count(Some(true)) >= stats.producers.values().map(|producer| producer.replies).sum::<u64>());
    }
}

fn played(texts: &[&str]) -> (Simulation, Ledger) {
    let (mut run, mut ledger) =
        (Simulation::new(Document::parse(texts[0]).checked().unwrap()), Ledger::default());
    run.set_tracing(true);
    for (part, text) in (1..).zip(texts) {
        run.update(Document::parse(*text).checked().unwrap());
        ledger.audit(&mut run);
        while !run.advance_within(END * part / texts.len() as u64, 50) {
            ledger.audit(&mut run);
        }
        ledger.audit(&mut run);
    }
    assert_eq!(run.stop_reason(), None);
    (run, ledger)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_client_or_instance_gets_anothers_reply(text in scenario(PRIVATE)) {
        let (run, ledger) = played(&[&text]);
        prop_assert_eq!(ledger.misdelivered, 0);
        for stats in run.stats().producers.values() {
            prop_assert_eq!(stats.stray_replies, 0);
            prop_assert_eq!(stats.published - stats.resent, stats.replies + stats.timeouts + stats.abandoned + stats.unanswered);
        }
    }

    #[test]
    fn a_reply_is_matched_only_to_its_own_request_in_a_shared_queue_and_across_edits(first in scenario(ANY), second in scenario(ANY)) {
        let (run, ledger) = played(&[&first, &second]);
        prop_assert!(!ledger.origins.is_empty() || run.producers().any(|producer| producer.refused > 0));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn journeys_and_findings_say_what_the_run_did(text in scenario(ANY), picks in any::<[prop::sample::Index; 4]>()) {
        let ((run, ledger), document) = (played(&[&text]), Document::parse(&text));
        let mut history = History::new(Simulation::new(document.scenario()));
        history.advance_to(END);
        let requests = Vec::from_iter(ledger.outcomes);
        for (request, outcome) in picks.iter().filter(|_| !requests.is_empty()).map(|pick| *pick.get(&requests)) {
            let journey = JourneyTracker::new(&history, request).journey().unwrap();
            let has = |kind| journey.ends.iter().any(|end| end.kind == kind);
            prop_assert_eq!((has(StepKind::Answered), has(StepKind::TimedOut)), (outcome == Some(true), outcome == Some(false)));
            prop_assert!(outcome.is_some() || !journey.is_over);
        }
        let findings = warren::lint::check(&document).findings;
        for producer in run.producers().filter(|producer| producer.requests.replies > 0) {
            let queue = document.scenario().queues.iter().find(|queue| Some(&queue.key.name) == producer.spec.messages.reply_to.as_ref());
            let is_false = |finding: &&warren::lint::Finding| {
                ["unreached_queue", "unconsumed_queue"].contains(&finding.rule) && Some(finding.line()) == queue.map(|queue| queue.line)
            };
            prop_assert_eq!(findings.iter().find(is_false), None);
        }
    }
}
