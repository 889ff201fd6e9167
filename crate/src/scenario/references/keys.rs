//! Routing keys. On the default exchange a key is a queue's name, and a message carries that key on to bindings,
//! `poison` lists and `expect` lines. Those must change with the queue's name too, or the run would.

use rustc_hash::{FxHashMap, FxHashSet};

use super::slot::{Location, Part, Slot};
use super::{QUEUE, Reference, Role, kept};
use crate::scenario::NodeKind::{self, Consumer, Exchange, Queue};
use crate::scenario::{Field, FieldName, Kind, Literal, NodeKey, Shape, Statement};

/// Who publishes, the field that has the exchanges, and the field that has the keys.
const SENDERS: [(Kind, FieldName, FieldName); 7] = [
    (Kind::Producer, FieldName::Exchanges, FieldName::Key),
    (Kind::Publish, FieldName::Exchange, FieldName::Key),
    (Kind::Queue, FieldName::Dlx, FieldName::DlxKey),
    (Kind::Policy, FieldName::Dlx, FieldName::DlxKey),
    (Kind::Consumer, FieldName::Forward, FieldName::ForwardKey),
    (Kind::Consumer, FieldName::Retry, FieldName::RetryKeys),
    (Kind::Shovel, FieldName::Destination, FieldName::ToKey),
];

/// One way in which a statement publishes.
pub struct PublishPath<'a> {
    exchanges: Vec<Slot<'a>>,
    vhost: Slot<'a>,
    /// Empty if a message keeps its own.
    keys: Vec<Slot<'a>>,
    key_field: &'static Field,
}

impl<'a> PublishPath<'a> {
    pub fn queues(&self) -> impl Iterator<Item = Reference<'a>> {
        let is_default = self.exchanges.iter().any(|exchange| exchange.text.is_empty());
        self.keys.iter().filter(move |key| is_default && !key.text.is_empty()).map(|key| Reference {
            namespace: QUEUE,
            name: key.clone(),
            vhost: Some(self.vhost.clone()),
            role: Role::Key { shared: self.exchanges.len() > 1 },
            field: Some(self.key_field),
        })
    }
}

impl Statement {
    pub(super) fn publish_paths(&self) -> Vec<PublishPath<'_>> {
        let path = |&(_, exchanges, keys): &(Kind, FieldName, FieldName)| {
            let (field, key_field) = (self.kind.field(exchanges)?, self.kind.field(keys)?);
            let exchanges = self.parts(field).filter(|part| !matches!(part.value, Literal::Node(Queue, _)));
            Some(PublishPath {
                exchanges: exchanges.flat_map(Part::choices).collect(),
                vhost: self.vhost_slot(field.vhost_field)?,
                keys: self.parts(key_field).chain(self.header_keys()).flat_map(Part::choices).collect(),
                key_field,
            })
        };
        SENDERS.iter().filter(|(kind, ..)| *kind == self.kind).filter_map(path).collect()
    }

    /// The lists of routing keys in its `headers`.
    fn header_keys(&self) -> impl Iterator<Item = Part<'_>> {
        self.part(FieldName::Headers).into_iter().flat_map(Part::items).flat_map(|headers| {
            let deaths = headers.get("x-death").into_iter().flat_map(Part::items);
            let copies = ["CC", "BCC"].into_iter().filter_map(move |name| headers.get(name));
            copies.chain(deaths.filter_map(|death| death.get("routing-keys")))
        })
    }

    /// The keys that it compares with those of messages.
    fn compared_keys(&self) -> Vec<Slot<'_>> {
        if self.kind == Kind::Keep {
            return Vec::from_iter(kept::member(self, "routing_key"));
        }
        let is_sent =
            |field: &Field| SENDERS.iter().any(|(kind, _, keys)| (*kind, *keys) == (self.kind, field.name));
        let fields = self.kind.fields().iter().filter(|field| field.shape == Shape::Key && !is_sent(field));
        let expected = self.header_keys().filter(|_| self.kind == Kind::Expect);
        fields.flat_map(|field| self.parts(field)).chain(expected).flat_map(Part::choices).collect()
    }

    /// Every routing key that it sends or compares.
    pub(in crate::scenario) fn routing_keys(&self) -> impl Iterator<Item = Slot<'_>> {
        self.publish_paths().into_iter().flat_map(|path| path.keys).chain(self.compared_keys())
    }

    fn node_in(&self, field: FieldName) -> Option<NodeKey> {
        let found = self
            .field_references()
            .into_iter()
            .find(|found| found.field.is_some_and(|own| own.name == field))?;
        found.to_node()
    }

    /// Where the messages are that it compares or passes on.
    fn site(&self) -> NodeKey {
        let own = self.declared().map(|(kind, name)| NodeKey::new(kind, self.vhost(), name));
        let named = || self.node_in(FieldName::Source).or_else(|| self.node_in(FieldName::Node));
        match self.kind {
            Kind::Policy => any_queue(self.vhost()),
            // It selects messages by the key that they were sent with, wherever they end.
            Kind::Each => any_queue(ANY_VHOST),
            Kind::Keep => {
                let source = kept::member(self, "source").map(|source| source.text).unwrap_or_default();
                NodeKey::new(Exchange, &kept::vhost(self).text, &source)
            }
            _ => own.or_else(named).unwrap_or_else(|| any_queue(ANY_VHOST)),
        }
    }
}

/// No queue and no vhost has an empty name, so it can stand for all of them.
const ANY_VHOST: &str = "";

fn any_queue(vhost: &str) -> NodeKey {
    NodeKey::new(Queue, vhost, "")
}

/// The line and the place within it at which a routing key is written.
type KeyLocation = (usize, Location);

#[derive(Default)]
struct Site {
    before: Vec<NodeKey>,
    after: Vec<NodeKey>,
    /// Those who publish the key here, as indices of [`Flow::senders`].
    senders: Vec<usize>,
    compared: Vec<KeyLocation>,
}

/// Where messages with one key can go.
#[derive(Default)]
struct Flow {
    sites: FxHashMap<NodeKey, Site>,
    senders: Vec<(Vec<KeyLocation>, Vec<NodeKey>)>,
}

/// The keys that have to stay equal to the name of `queue`.
pub fn tied_to<'a>(
    queue: &NodeKey,
    lines: impl Iterator<Item = (usize, &'a Statement)> + Clone,
) -> Vec<KeyLocation> {
    let is_keyless = |exchange: &&Statement| {
        let kind =
            exchange.text(FieldName::DelayedType).or(exchange.text(FieldName::Type)).unwrap_or_default();
        ["fanout", "headers", "x-consistent-hash"].contains(&&*kind.to_ascii_lowercase())
    };
    let exchanges = lines.clone().map(|(_, statement)| statement).filter(|line| line.kind == Kind::Exchange);
    let keyless: FxHashSet<_> = exchanges.filter(is_keyless).map(Statement::site).collect();
    let ignores_keys = |exchange: &NodeKey| {
        keyless.contains(exchange) || ["amq.fanout", "amq.headers", "amq.match"].contains(&&*exchange.name)
    };
    let default = NodeKey::new(Exchange, &queue.vhost, "");
    let mut flow = Flow::default();
    flow.join(default.clone(), queue.clone());
    lines.for_each(|(line, statement)| flow.add(line, statement, &queue.name, ignores_keys));
    flow.tied_to(default)
}

impl Flow {
    fn join(&mut self, from: NodeKey, to: NodeKey) {
        self.sites.entry(from.clone()).or_default().after.push(to.clone());
        self.sites.entry(to).or_default().before.push(from);
    }

    fn add(
        &mut self,
        line: usize,
        statement: &Statement,
        key: &str,
        ignores_keys: impl Fn(&NodeKey) -> bool,
    ) {
        let spots = |keys: Vec<Slot>| -> Vec<KeyLocation> {
            keys.into_iter().filter(|slot| slot.text == key).map(|slot| (line, slot.location)).collect()
        };
        let site = statement.site();
        let is_keyless = site.kind == Exchange && ignores_keys(&site);
        if !is_keyless {
            self.sites.entry(site.clone()).or_default().compared.extend(spots(statement.compared_keys()));
        }
        for PublishPath { exchanges, vhost, keys, .. } in statement.publish_paths() {
            let targets: Vec<_> =
                exchanges.iter().map(|to| NodeKey::new(Exchange, &vhost.text, &to.text)).collect();
            if keys.is_empty() {
                targets.into_iter().for_each(|target| self.join(site.clone(), target));
            } else if keys.iter().any(|slot| slot.text == key) {
                for target in &targets {
                    self.sites.entry(target.clone()).or_default().senders.push(self.senders.len());
                }
                self.senders.push((spots(keys), targets));
            }
        }
        let beside = |kind: NodeKind, name: Slot| NodeKey::new(kind, &site.vhost, &name.text);
        match (statement.kind, site.kind) {
            (Kind::Bind, _) => {
                let pattern = statement.text(FieldName::Key).unwrap_or_default();
                let may_match = is_keyless || pattern == key || pattern.contains(['*', '#']);
                if let Some(destination) = statement.node_in(FieldName::Destination).filter(|_| may_match) {
                    self.join(site, destination);
                }
            }
            (Kind::Exchange, _) => {
                if let Some(alternate) = statement.slot(FieldName::Alternate) {
                    self.join(site.clone(), beside(Exchange, alternate));
                }
            }
            (Kind::Queue, _) => {
                self.join(site.clone(), any_queue(ANY_VHOST));
                self.join(site.clone(), any_queue(&site.vhost));
            }
            (_, Consumer) => {
                for queue in statement.part(FieldName::Queues).into_iter().flat_map(Part::choices) {
                    self.join(beside(Queue, queue), site.clone());
                }
            }
            _ => {}
        }
    }

    /// Finds the keys that must be renamed together. If a place compares the key, every sender that can reach that
    /// place must change, and so must every other place that compares what those senders send.
    fn tied_to(mut self, default_exchange: NodeKey) -> Vec<KeyLocation> {
        const UPSTREAM: bool = true;
        let (mut tied, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = vec![(default_exchange.clone(), UPSTREAM), (default_exchange, !UPSTREAM)];
        while let Some((node, direction)) = pending.pop() {
            let Some(site) = self.sites.get(&node).filter(|_| seen.insert((node.clone(), direction))) else {
                continue;
            };
            let next = if direction == UPSTREAM { &site.before } else { &site.after };
            pending.extend(next.iter().map(|next| (next.clone(), direction)));
            if direction == UPSTREAM {
                for &sender in &site.senders {
                    let (spots, targets) = std::mem::take(&mut self.senders[sender]);
                    tied.extend(spots);
                    pending.extend(targets.into_iter().map(|target| (target, !UPSTREAM)));
                }
            } else if !site.compared.is_empty() {
                tied.extend(site.compared.iter().cloned());
                pending.push((node, UPSTREAM));
            }
        }
        tied
    }
}
