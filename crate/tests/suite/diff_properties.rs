//! A comparison agrees with what real publishes do on the two brokers.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use warren::broker::{Broker, Command, Message, Publish};
use warren::diff::Diff;
use warren::value::Table;

use crate::scenarios::any_text;
use crate::support::{seeded, start};

const TEMPLATE: &str = r#"exchange x TYPE (alternate=y|alternate=z||)
exchange y TYPE (alternate=z||) (internal||||)
exchange z TYPE
exchange x topic vhost=far
queue a DEATH
queue b DEATH
queue c DEATH
(queue d|)
queue e vhost=far
bind x -> e (a.*|#|b) vhost=far
bind x -> (a|b|c) TERMS
bind (x|y) -> (a|b|c) TERMS
bind (y|z) -> (a|b|c) TERMS
bind z -> (a|b|c) TERMS
bind x -> exchange (y|z) TERMS
bind (y|z) -> exchange (x|y|z) TERMS
(shovel s queue a -> exchange z|shovel s queue b -> exchange x to-vhost=far|shovel s queue c -> queue e to-vhost=far|||)
(upstream up <- "/" vhost=far|)
policy f ^x$ upstream=up vhost=far"#;

const PARTS: [(&str, &str); 3] = [
    ("TYPE", "(direct|topic|topic|fanout|headers)"),
    ("DEATH", r#"(dlx=y|dlx=z|dlx=z dlx-key=a.b|dlx=y dlx-key=b|dlx="" dlx-key=d|dlx=none|||)"#),
    ("TERMS", "(a|b|a.b|a.*|*.b|a.#|#.b|#|*) (headers={n=1}|headers={n=1, m=1} match=any|headers={m=2}|)"),
];

pub fn any_topology() -> impl Strategy<Value = String> {
    any_text(PARTS.iter().fold(TEMPLATE.to_owned(), |text, (name, part)| text.replace(name, part)))
}

/// Two topologies that differ in a few lines.
fn any_pair() -> impl Strategy<Value = [String; 2]> {
    let lines = prop::collection::vec(0..TEMPLATE.lines().count(), 1..4);
    (any_topology(), any_topology(), lines).prop_map(|(before, other, changed)| {
        let pairs = before.split('\n').zip(other.split('\n')).enumerate();
        let after: Vec<_> =
            pairs.map(|(line, (old, new))| if changed.contains(&line) { new } else { old }).collect();
        [before.clone(), after.join("\n")]
    })
}

pub fn any_publish() -> impl Strategy<Value = Publish> {
    let words = prop::collection::vec(prop::sample::select(vec!["a", "a", "b", "b", "c", "d"]), 0..4);
    let headers = prop::collection::vec((prop::sample::select(vec!["n", "m"]), 1..3_i64), 0..3);
    (prop::sample::select(vec!["x", "x", "y", "z", ""]), words, headers).prop_map(
        |(exchange, words, headers)| Publish {
            exchange: exchange.to_owned(),
            routing_key: words.join("."),
            headers: headers
                .into_iter()
                .map(|(name, value)| (name, warren::value::Value::Integer(value)))
                .collect::<Table>(),
            ..Publish::default()
        },
    )
}

/// How many copies each queue has taken.
fn enqueued(broker: &Broker) -> BTreeMap<String, u64> {
    let name = |queue: &warren::broker::Queue| match &*broker.vhost(queue.vhost).name {
        "/" => queue.name.to_string(),
        vhost => format!("{vhost}/{}", queue.name),
    };
    broker.queues().map(|(_, queue)| (name(queue), queue.counters.enqueued)).collect()
}

/// The queues that take a copy while `act` runs. `None` if a shovel passes it round for ever.
fn reached_by(broker: &mut Broker, act: impl FnOnce(&mut Broker)) -> Option<BTreeSet<String>> {
    let before = enqueued(broker);
    act(broker);
    let grown = enqueued(broker).into_iter().filter(|(name, count)| before[name] < *count);
    broker.take_limit_reached().is_none().then(|| grown.map(|(name, _)| name).collect())
}

pub fn publish(broker: &mut Broker, message: &Publish) -> Option<BTreeSet<String>> {
    // A circle of shovels would run until the broker's limit, which takes long.
    let start = broker.exchange_id("/", &message.exchange)?;
    let routings = broker.preview(start, Message::new(message.clone()));
    let sources: Vec<_> =
        routings.iter().filter_map(|routing| routing.carrier.as_ref()?.link()).map(|link| link.1).collect();
    let is_circle =
        routings.iter().skip(1).flat_map(|routing| &routing.route.hops).any(|hop| sources.contains(&hop.to));
    (!is_circle)
        .then(|| reached_by(broker, |broker| drop(broker.apply(Command::Publish(message.clone())))))?
}

/// Rejects the first message of `queue`. `None` if it has none, because a shovel has taken it.
fn reject(broker: &mut Broker, queue: &str) -> Option<BTreeSet<String>> {
    let got = broker.apply(Command::Get { queue: queue.to_owned(), auto_ack: false }).message?;
    reached_by(broker, |broker| {
        drop(broker.apply(Command::Reject { delivery_tag: got.delivery_tag, requeue: false }))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_reroute_is_reported_whenever_traffic_shows_one(texts in any_pair(), traffic in prop::collection::vec(any_publish(), 30)) {
        let runs = texts.each_ref().map(|text| start(text));
        let diff = Diff::between(&runs[0], &runs[1]);
        prop_assert!(diff.complete);
        let names = |queue: &String, from: &dyn Fn(&warren::diff::Reroute) -> bool| {
            diff.reroutes.iter().any(|reroute| from(reroute) && (reroute.gained.contains(queue) || reroute.lost.contains(queue)))
        };
        for message in &traffic {
            let mut brokers = runs.each_ref().map(|run| run.broker().clone());
            let [Some(before), Some(after)] = brokers.each_mut().map(|broker| publish(broker, message)) else { continue };
            for queue in before.symmetric_difference(&after) {
                let is_named = names(queue, &|reroute| reroute.exchange == message.exchange && reroute.dead_lettered_by.is_empty());
                prop_assert!(is_named, "{queue} differs for {message:?}\n{}\n\n{}", texts[0], texts[1]);
            }
            let has_shovel_circle = texts.iter().any(|text| text.contains("queue a -> exchange z"));
            for source in before.intersection(&after).filter(|_| !has_shovel_circle) {
                let [Some(old), Some(new)] = brokers.clone().each_mut().map(|broker| reject(broker, source)) else { continue };
                for queue in old.symmetric_difference(&new) {
                    let is_named = names(queue, &|reroute| reroute.dead_lettered_by.last() == Some(source));
                    prop_assert!(is_named, "{queue} differs for {message:?} from {source}\n{}\n\n{}", texts[0], texts[1]);
                }
            }
        }

        // Whatever is reported for a plain key really happens.
        for reroute in diff.reroutes.iter().filter(|reroute| reroute.vhost == "/" && reroute.dead_lettered_by.is_empty()) {
            for key in reroute.messages.iter().filter(|message| !message.contains(['"', '{'])) {
                let message = Publish { exchange: reroute.exchange.clone(), routing_key: key.clone(), ..Publish::default() };
                let [Some(before), Some(after)] = runs.each_ref().map(|run| publish(&mut run.broker().clone(), &message)) else { continue };
                prop_assert_eq!(Vec::from_iter(before.difference(&after).cloned()), reroute.lost.clone());
                prop_assert_eq!(Vec::from_iter(after.difference(&before).cloned()), reroute.gained.clone());
            }
        }
    }
}
