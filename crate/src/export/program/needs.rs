//! The part of a topology that one client declares.
//!
//! That is what it publishes to and consumes from, and whatever lies downstream that no consumer would declare, such
//! as a dead-letter queue. So a scenario's programs together build all that their messages pass through.

use rustc_hash::FxHashSet;

use crate::scenario::{Binding, Exchange, NodeKey, NodeKind, Queue, Scenario, in_order};

/// Past this many declarations of its own, a program leaves them all to an export of the topology.
const MOST_OWN: usize = 100;
/// The same for what lies downstream.
const MOST_DOWNSTREAM: usize = 16;

/// What a client names in its own line.
#[derive(Default)]
pub struct Uses<'a> {
    pub consumes: Vec<&'a str>,
    pub exchanges: Vec<&'a str>,
    /// The keys that it sends to the default exchange.
    pub addresses: Vec<&'a str>,
}

impl<'a> Uses<'a> {
    pub fn publish(&mut self, exchange: &'a str, keys: impl IntoIterator<Item = &'a str>) {
        if exchange.is_empty() { self.addresses.extend(keys) } else { self.exchanges.push(exchange) }
    }
}

#[derive(Clone, Default)]
pub struct Needs<'a> {
    pub exchanges: Vec<&'a Exchange>,
    pub queues: Vec<&'a Queue>,
    pub bindings: Vec<&'a Binding>,
    /// Queues that its messages may reach, and that their own consumers declare.
    pub left_to_consumers: Vec<&'a str>,
    /// What it uses, and the scenario does not declare.
    pub missing: Vec<&'a str>,
    /// Whether there was too much to declare it all.
    pub is_partial: bool,
}

impl<'a> Needs<'a> {
    pub fn of(scenario: &'a Scenario, vhost: &'a str, uses: &Uses<'a>) -> Self {
        let consumers = scenario.consumers.iter().filter(|consumer| consumer.key.vhost == vhost);
        let consumed = consumers.flat_map(|consumer| &consumer.queues).map(String::as_str).collect();
        let mut search = Search { scenario, vhost, consumed, needs: Self::default() };
        if search.add_own(uses).is_none() {
            return Self { is_partial: true, ..Self::default() };
        }
        let own = search.needs.clone();
        let mut needs = match search.add_downstream(uses, own.len() + MOST_DOWNSTREAM) {
            Some(()) => search.needs,
            None => Self { is_partial: true, ..own },
        };
        needs.exchanges = sorted(&needs.exchanges, |exchange| &exchange.key);
        needs.queues = sorted(&needs.queues, |queue| &queue.key);
        needs.bindings = sorted(&needs.bindings, Binding::identity);
        needs
    }

    fn len(&self) -> usize {
        self.exchanges.len() + self.queues.len() + self.bindings.len()
    }
}

/// In the order in which a run declares them, and each once.
fn sorted<'a, T, K: Ord>(items: &[&'a T], identity: impl Fn(&'a T) -> K) -> Vec<&'a T> {
    let mut sorted: Vec<_> = in_order(items, |item| identity(item)).into_iter().copied().collect();
    sorted.dedup_by_key(|item| identity(item));
    sorted
}

struct Search<'a> {
    scenario: &'a Scenario,
    vhost: &'a str,
    consumed: FxHashSet<&'a str>,
    needs: Needs<'a>,
}

/// Each method that gives an `Option<()>` gives `None` once there is too much.
impl<'a> Search<'a> {
    fn add_own(&mut self, uses: &Uses<'a>) -> Option<()> {
        for &name in &uses.consumes {
            match self.queue(name) {
                Some(queue) => self.add_queue(queue),
                None => self.needs.missing.push(name),
            }
            for binding in &self.scenario.bindings {
                if self.is(&binding.destination, NodeKind::Queue, name) {
                    self.needs.bindings.push(binding);
                    self.add_exchange(&binding.source);
                    self.within(MOST_OWN)?;
                }
            }
            self.within(MOST_OWN)?;
        }
        for &name in &uses.exchanges {
            if !self.add_exchange(name) {
                self.needs.missing.push(name);
            }
            self.within(MOST_OWN)?;
        }
        for queue in uses.addresses.iter().filter_map(|name| self.queue(name)).collect::<Vec<_>>() {
            if queue.exclusive || queue.server_named {
                self.reach(queue);
            } else {
                self.add_queue(queue);
            }
        }
        self.within(MOST_OWN)
    }

    fn add_downstream(&mut self, uses: &Uses<'a>, most: usize) -> Option<()> {
        let mut exchanges = uses.exchanges.clone();
        let mut queues = self.needs.queues.clone();
        queues.retain(|queue| {
            uses.consumes.contains(&&*queue.key.name) || !self.consumed.contains(&*queue.key.name)
        });
        let mut visited = Vec::new();
        loop {
            if let Some(queue) = queues.pop() {
                match (queue.dead_letter_exchange(), queue.dead_letter_key().and_then(|key| self.queue(key)))
                {
                    (Some(""), Some(next)) if !self.has(next) => queues.extend(self.reach(next)),
                    (Some(""), _) | (None, _) => {}
                    (Some(exchange), _) => exchanges.push(exchange),
                }
            } else if let Some(name) = exchanges.pop() {
                if visited.contains(&name) {
                    continue;
                }
                visited.push(name);
                self.add_exchange(name);
                exchanges
                    .extend(self.exchange(name).and_then(|found| found.arguments.text("alternate-exchange")));
                for binding in &self.scenario.bindings {
                    let NodeKey { kind, vhost, name: destination } = &binding.destination;
                    if binding.source != name || vhost != self.vhost {
                        continue;
                    }
                    if *kind == NodeKind::Exchange {
                        exchanges.push(destination);
                        self.needs.bindings.push(binding);
                    } else if self.consumed.contains(&**destination) {
                        let is_own = uses.consumes.contains(&&**destination);
                        self.needs.left_to_consumers.extend((!is_own).then_some(&**destination));
                    } else if let Some(queue) = self.queue(destination) {
                        queues.extend((!self.has(queue)).then_some(queue));
                        self.add_queue(queue);
                        self.needs.bindings.push(binding);
                    }
                    self.within(most)?;
                }
            } else {
                return Some(());
            }
            self.within(most)?;
        }
    }

    /// Adds `queue` and gives it back, unless its consumer declares it.
    fn reach(&mut self, queue: &'a Queue) -> Option<&'a Queue> {
        if self.consumed.contains(&*queue.key.name) {
            self.needs.left_to_consumers.push(&queue.key.name);
            return None;
        }
        self.add_queue(queue);
        Some(queue)
    }

    fn add_queue(&mut self, queue: &'a Queue) {
        if !self.has(queue) {
            self.needs.queues.push(queue);
        }
    }

    /// Whether the exchange will exist.
    fn add_exchange(&mut self, name: &str) -> bool {
        let found = self.exchange(name);
        let is_new =
            |exchange: &&Exchange| self.needs.exchanges.iter().all(|other| other.key != exchange.key);
        let new = found.filter(is_new);
        self.needs.exchanges.extend(new);
        found.is_some() || NodeKey::new(NodeKind::Exchange, self.vhost, name).is_built_in()
    }

    fn has(&self, queue: &Queue) -> bool {
        self.needs.queues.iter().any(|other| other.key == queue.key)
    }

    fn within(&self, most: usize) -> Option<()> {
        (self.needs.len() <= most).then_some(())
    }

    fn queue(&self, name: &str) -> Option<&'a Queue> {
        self.scenario.queues.iter().find(|queue| self.is(&queue.key, NodeKind::Queue, name))
    }

    fn exchange(&self, name: &str) -> Option<&'a Exchange> {
        self.scenario.exchanges.iter().find(|exchange| self.is(&exchange.key, NodeKind::Exchange, name))
    }

    fn is(&self, node: &NodeKey, kind: NodeKind, name: &str) -> bool {
        node.kind == kind && node.name == name && node.vhost == self.vhost
    }
}
