//! Routes sample messages through both topologies, from every exchange that leads to a difference.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::words;
use crate::broker::{Binding, BindingIdentity, Broker, Destination, ExchangeId};
use crate::definitions::samples::{Sample, downstream, next_exchanges};
use crate::scenario::{DEFAULT_VHOST, Literal};
use crate::text::{Argument, Phrase};

/// Bindings looked at and hops followed, in all.
const EFFORT: usize = 1_000_000;
const MESSAGES_SHOWN: usize = 3;
/// Shows a change of alternate exchange.
const UNBOUND_KEY: &str = "matches-no-binding";

/// Messages to one exchange that all gain and lose the same queues.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Reroute {
    pub vhost: String,
    pub exchange: String,
    /// Each is a key, and any headers, as a scenario writes them.
    pub messages: Vec<String>,
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    /// Whether they now reach no queue.
    pub unroutable: bool,
}

impl Reroute {
    pub fn title(&self) -> Phrase {
        let shown = self.messages[..self.messages.len().min(MESSAGES_SHOWN)].join(", ");
        let messages: Argument = match self.messages.len().saturating_sub(MESSAGES_SHOWN) {
            0 => shown.into(),
            more => words::and_more(shown, more).into(),
        };
        let vhost = if self.vhost == DEFAULT_VHOST {
            String::new()
        } else {
            format!(" vhost={}", Literal::text(&self.vhost))
        };
        words::sent_to(messages, format!("{}{vhost}", Literal::text(&self.exchange)))
    }

    pub fn effects(&self) -> Vec<Phrase> {
        let listed = |queues: &[String]| {
            let names: Vec<_> = queues.iter().map(|name| Literal::text(name).to_string()).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        let effects = [
            listed(&self.gained).map(words::now_reaches),
            listed(&self.lost).map(words::no_longer_reaches),
            self.unroutable.then(words::now_unroutable),
        ];
        effects.into_iter().flatten().collect()
    }
}

/// An exchange's vhost and name, which is what it has in common with its counterpart.
type Name<'a> = (&'a str, &'a str);

fn name_of(broker: &Broker, id: ExchangeId) -> Name<'_> {
    (&broker.vhost(broker.exchange(id).vhost).name, &broker.exchange(id).name)
}

fn identity<'a>(
    broker: &'a Broker,
    binding: &'a Binding,
) -> BindingIdentity<Name<'a>, (bool, &'a str), &'a str> {
    let (to_queue, destination) = match binding.destination {
        Destination::Queue(id) => (true, &broker.queue(id).name),
        Destination::Exchange(id) => (false, &broker.exchange(id).name),
    };
    BindingIdentity::new(
        name_of(broker, binding.source),
        (to_queue, destination),
        &binding.routing_key,
        &binding.arguments,
    )
}

/// Also says whether every sample was tried.
pub fn find(brokers: [&Broker; 2]) -> (Vec<Reroute>, bool) {
    let identities = brokers.map(|broker| {
        broker.bindings().map(|(_, binding)| identity(broker, binding)).collect::<FxHashSet<_>>()
    });
    let is_shared = |side: usize, binding| identities[1 - side].contains(&identity(brokers[side], binding));
    let starts = affected(brokers, is_shared);
    let mut trials = Trials { brokers, effort: 0, tried: FxHashSet::default(), found: BTreeMap::new() };
    // The keys of bindings that differ are the likeliest to show something, so they go first.
    for shared in [false, true] {
        for &start in &starts {
            for (side, broker) in brokers.into_iter().enumerate() {
                let Some(id) = broker.exchange_id(start.0, start.1) else { continue };
                let bindings: Vec<_> = downstream(broker, id)
                    .into_iter()
                    .flat_map(|id| broker.bindings_from(id))
                    .map(|(_, binding)| binding)
                    .collect();
                let links: Vec<_> = bindings
                    .iter()
                    .filter(|binding| matches!(binding.destination, Destination::Exchange(_)))
                    .collect();
                trials.effort += bindings.len();
                for &binding in bindings.iter().filter(|binding| is_shared(side, binding) == shared) {
                    Sample::matching(broker, binding)
                        .into_iter()
                        .for_each(|sample| trials.attempt(start, sample));
                    // To get as far as this binding, a key has to pass those between exchanges too.
                    for link in
                        links.iter().filter(|link| link.destination == Destination::Exchange(binding.source))
                    {
                        Sample::matching_both(&link.routing_key, &binding.routing_key)
                            .into_iter()
                            .for_each(|sample| trials.attempt(start, sample));
                    }
                    trials.effort += links.len() / 16;
                    if trials.effort > EFFORT {
                        return (trials.finish(), false);
                    }
                }
            }
            if shared {
                trials.attempt(start, Sample::key(UNBOUND_KEY));
            }
            if trials.effort > EFFORT {
                return (trials.finish(), false);
            }
        }
    }
    (trials.finish(), true)
}

/// The exchanges that route differently, and all that lead to one.
fn affected<'a>(
    brokers: [&'a Broker; 2],
    is_shared: impl Fn(usize, &'a Binding) -> bool,
) -> BTreeSet<Name<'a>> {
    let mut open = Vec::new();
    let mut feeders = FxHashMap::<Name, Vec<Name>>::default();
    for (side, broker) in brokers.into_iter().enumerate() {
        for (id, exchange) in broker.exchanges() {
            let (name, other) = (name_of(broker, id), brokers[1 - side]);
            next_exchanges(broker, id)
                .for_each(|next| feeders.entry(name_of(broker, next)).or_default().push(name));
            let is_alike =
                other.exchange_id(name.0, name.1).map(|id| other.exchange(id)).is_some_and(|other| {
                    (other.kind, &other.alternate, &other.arguments)
                        == (exchange.kind, &exchange.alternate, &exchange.arguments)
                });
            if !is_alike || broker.bindings_from(id).any(|(_, binding)| !is_shared(side, binding)) {
                open.push(name);
            }
        }
    }
    let mut affected = BTreeSet::new();
    while let Some(name) = open.pop() {
        affected.insert(name);
        open.extend(feeders.remove(&name).unwrap_or_default());
    }
    affected
}

/// Where the messages go in, the queues gained and lost, and whether none is left.
type Outcome<'a> = (Name<'a>, Vec<&'a str>, Vec<&'a str>, bool);

struct Trials<'a> {
    brokers: [&'a Broker; 2],
    effort: usize,
    tried: FxHashSet<(Name<'a>, String)>,
    found: BTreeMap<Outcome<'a>, Vec<String>>,
}

impl<'a> Trials<'a> {
    fn attempt(&mut self, start: Name<'a>, Sample { key, headers }: Sample) {
        let mut message = Literal::text(&key).to_string();
        if !headers.is_empty() {
            message = format!("{message} {}", Literal::from(&headers));
        }
        self.effort += 1;
        if !self.tried.insert((start, message.clone())) {
            return;
        }
        let [before, after] = self.brokers.map(|broker| {
            let route = broker.route(start.0, start.1, &key, &headers).unwrap_or_default();
            self.effort += route.hops.len();
            route.queues.iter().map(|&id| &*broker.queue(id).name).collect::<BTreeSet<_>>()
        });
        if before != after {
            let (gained, lost) = (after.difference(&before).copied(), before.difference(&after).copied());
            self.found
                .entry((start, gained.collect(), lost.collect(), after.is_empty()))
                .or_default()
                .push(message);
        }
    }

    fn finish(self) -> Vec<Reroute> {
        let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect();
        let reroute = |(((vhost, exchange), gained, lost, unroutable), messages): (Outcome, _)| Reroute {
            vhost: vhost.to_owned(),
            exchange: exchange.to_owned(),
            messages,
            gained: owned(gained),
            lost: owned(lost),
            unroutable,
        };
        self.found.into_iter().map(reroute).collect()
    }
}
