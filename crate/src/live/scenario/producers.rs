//! A line for each kind of message that a connection has published.

use super::{Purpose, Writer, count, flag, rounded, words};
use crate::broker::Message;
use crate::definitions::fits;
use crate::scenario::units::print_duration;
use crate::scenario::{FieldName, Literal, NodeKind, Statement, limits};
use crate::simulation::{ExternalClient, Route};
use crate::value::{Table, Value};

/// A long run's keys take turns in a list of about this length. A rarer key gets a line of its own.
const TURNS: u64 = 100;
/// How many characters of a body are written.
const BODY_CHARACTERS: usize = 200;

/// A route, and its index among its producer's.
type Indexed<'a> = (usize, &'a Route);

/// What all the messages of one line have in common.
fn settings(message: &Message) -> impl PartialEq {
    (
        &message.exchange,
        message.mandatory,
        message.persistent,
        message.priority.is_some(),
        message.ttl.is_some(),
    )
}

fn total(routes: &[Indexed]) -> u64 {
    routes.iter().map(|(_, route)| route.count).sum()
}

/// The routes in the order in which they take turns: as seen if that is known, and else evenly spread.
fn turns<'a>(client: &ExternalClient, routes: &[Indexed<'a>]) -> Vec<&'a Route> {
    let find = |index: &u8| routes.iter().find(|(own, _)| *own == usize::from(*index)).copied();
    let mut turns: Vec<_> = client.publishing.order.iter().filter_map(find).collect();
    let total = total(routes);
    if (turns.len() as u64) < total {
        let shares =
            routes.iter().map(|&route| (route, (route.1.count * TURNS.min(total) + total / 2) / total));
        let mut spread: Vec<_> = shares
            .flat_map(|(route, share)| {
                (0..share).map(move |turn| ((2 * turn + 1) * TURNS * TURNS / share, route))
            })
            .collect();
        crate::sort::by_key(&mut spread, |(place, _)| *place);
        turns = spread.into_iter().map(|(_, route)| route).collect();
    }
    turns.into_iter().map(|(_, route)| route).collect()
}

/// The shortest list that gives `items` when it is repeated.
fn repeating(mut items: Vec<Literal>) -> Option<Literal> {
    let period = (1..items.len()).find(|&period| items[period..] == items[..items.len() - period]);
    items.truncate(period.unwrap_or(items.len()));
    Literal::list(items)
}

impl Writer<'_> {
    pub(super) fn write_producers(&mut self) {
        for client in self.external.clients().iter().filter(|client| client.key.kind == NodeKind::Producer) {
            let mut left: Vec<_> = client.publishing.routes.iter().enumerate().collect();
            let unkept = client.publishing.published - total(&left);
            // Nothing can be published to a server-named queue of a scenario, as its name is not known.
            left.retain(|(_, Route { sample, .. })| {
                self.is_replay() || !(sample.exchange.is_empty() && sample.routing_key.starts_with("amq."))
            });
            while let Some(&(_, first)) = left.first() {
                let is_alike = |route: &Route| settings(&route.sample) == settings(&first.sample);
                let alike: u64 =
                    left.iter().filter(|(_, route)| is_alike(route)).map(|(_, route)| route.count).sum();
                let routes: Vec<_>;
                (routes, left) =
                    left.into_iter().partition(|(_, route)| is_alike(route) && route.count * TURNS >= alike);
                self.write_producer(client, &routes);
            }
            if unkept > 0 {
                self.comment(words::other_messages(Literal::text(&client.key.name).to_string(), unkept));
            }
        }
    }

    fn write_producer(&mut self, client: &ExternalClient, routes: &[Indexed]) {
        let (turns, total, sample) = (turns(client, routes), total(routes), &routes[0].1.sample);
        let each = |value: &dyn Fn(&Message) -> Option<Literal>| {
            repeating(turns.iter().map(|route| value(&route.sample)).collect::<Option<_>>()?)
        };
        let any = |test: &dyn Fn(&Message) -> bool| routes.iter().any(|(_, route)| test(&route.sample));
        let mut line = self.declare(&client.key).with(FieldName::Exchanges, Literal::text(&sample.exchange));
        let key = |message: &Message| match &*message.exchange {
            "" => Literal::text(self.queue_name(&message.routing_key)),
            _ => Literal::text(&message.routing_key),
        };
        line.set(
            FieldName::Key,
            each(&|message| Some(key(message))).filter(|keys| keys.as_text() != Some("")),
        );

        let first = routes.iter().map(|(_, route)| route.first_at).min().unwrap_or(0);
        let last = routes.iter().map(|(_, route)| route.last_at).max().unwrap_or(0);
        match rounded((last - first) / (total - 1).max(1)) {
            0 => line.set(FieldName::Burst, (total > 1).then(|| count(total.min(limits::BURST)))),
            gap => line.set(FieldName::Rate, Some(Literal::Word(format!("1/{}", print_duration(gap))))),
        }
        line.set(FieldName::Count, Some(count(total)));
        line.set(FieldName::Start, (first > self.origin).then(|| self.time(first)));
        line.set(FieldName::Priority, each(&|message| message.priority.map(count)));
        line.set(FieldName::Ttl, each(&|message| message.ttl.map(print_duration).map(Literal::Word)));
        line.set(FieldName::Size, self.size_that_matters(routes).map(count));
        line.set(FieldName::Mandatory, flag(sample.mandatory));
        line.set(FieldName::Transient, flag(!sample.persistent));
        let routing = |message: &Message| self.routing_headers(&client.key.vhost, message);
        if any(&|message| !routing(message).is_empty()) {
            line.set(FieldName::Headers, each(&|message| Some((&routing(message)).into())));
        }
        let line = line.in_vhost(&client.key.vhost);

        let mut full = line.clone();
        if self.purpose == (Purpose::Replay { with_content: true }) {
            if any(&|message| !message.headers.is_empty()) {
                full.set(FieldName::Headers, each(&|message| Some((&*message.headers).into())));
            }
            if any(&|message| !message.body.is_empty()) {
                full.set(FieldName::Body, each(&|message| Some(body(message))));
            }
        }
        self.add_either(full, line);
    }

    /// Adds `full`, or `bare` if the content is more than a line can hold.
    fn add_either(&mut self, full: Statement, bare: Statement) {
        self.add(if fits(&full.to_string()) { full } else { bare });
    }

    /// The size of the bodies, if some queue has a limit in bytes.
    fn size_that_matters(&self, routes: &[Indexed]) -> Option<u64> {
        self.simulation.broker().queues().find(|(_, queue)| queue.settings.max_bytes.is_some())?;
        let bytes: u64 = routes.iter().map(|(_, route)| route.count * route.sample.body.size() as u64).sum();
        Some((bytes / total(routes)).min(limits::BODY_BYTES)).filter(|&size| size > 0)
    }

    /// The headers without which a message would go elsewhere, and that give nothing away: further routing keys, a
    /// delay, and values that a binding spells out anyway. Where a binding asks only that a header be there, it is empty.
    fn routing_headers(&self, vhost: &str, message: &Message) -> Table {
        let broker = self.simulation.broker();
        let bindings = broker.bindings_ever().map(|(_, binding)| binding);
        let bindings: Vec<_> = bindings
            .filter(|binding| !message.headers.is_empty() && !binding.arguments.is_empty())
            .filter(|binding| *broker.vhost(broker.exchange(binding.source).vhost).name == *vhost)
            .collect();
        let kept = message.headers.iter().filter_map(|(name, value)| {
            let wanted = || bindings.iter().filter_map(|binding| binding.arguments.get(name));
            if matches!(name, "CC" | "x-delay") || wanted().any(|wanted| wanted == value) {
                return Some((name, value.clone()));
            }
            wanted().any(|wanted| *wanted == Value::Null).then(|| (name, Value::from("")))
        });
        kept.collect()
    }
}

/// The start of a body that is text. Bytes that are not are left out.
fn body(message: &Message) -> Literal {
    Literal::Quoted(message.body.as_text().unwrap_or_default().chars().take(BODY_CHARACTERS).collect())
}
