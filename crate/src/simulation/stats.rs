//! A run's numbers, the same for the page, the command line and JavaScript.

use std::collections::BTreeMap;

use super::Simulation;
use crate::broker::Counters;
use crate::scenario::DEFAULT_VHOST;
use crate::time::MILLISECOND;

macro_rules! outputs {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(hashmap_as_object))]
        $item
    )*};
}

outputs! {
    /// At every instant, `copies` is the sum of `ready`, `unacked`, `delayed`, `acked`, `returned`,
    /// `dead_lettered` and `dropped`. Names are written `vhost/name` where two vhosts share one.
    pub struct Stats {
        /// Milliseconds since the start.
        pub time: u64,
        pub published: u64,
        /// One for each queue that a message or dead letter reached, or one if it reached none.
        pub copies: u64,
        pub ready: u64,
        pub unacked: u64,
        /// Waiting in a delayed-message exchange.
        pub delayed: u64,
        pub acked: u64,
        pub requeued: u64,
        pub returned: u64,
        pub dead_lettered: u64,
        /// Copies that the broker discarded, for any reason.
        pub dropped: u64,
        /// `dropped`, by reason.
        pub drops: BTreeMap<String, u64>,
        pub queues: BTreeMap<String, QueueStats>,
        pub producers: BTreeMap<String, ProducerStats>,
        pub consumers: BTreeMap<String, ConsumerStats>,
    }

    pub struct QueueStats {
        pub ready: u64,
        pub unacked: u64,
        pub enqueued: u64,
        pub delivered: u64,
        pub acked: u64,
        pub requeued: u64,
        pub dead_lettered: u64,
        pub dropped: u64,
        pub consumers: u64,
    }

    pub struct ProducerStats {
        pub published: u64,
        pub confirmed: u64,
        /// Refused by a full queue.
        pub nacked: u64,
        pub returned: u64,
        /// Refused by the broker, with an error.
        pub refused: u64,
    }

    pub struct ConsumerStats {
        pub received: u64,
        /// Messages whose work succeeded.
        pub acked: u64,
        pub failed: u64,
        pub unacked: u64,
        /// Acknowledged automatically, then failed or lost in a crash.
        pub lost: u64,
    }
}

impl Simulation {
    pub fn stats(&self) -> Stats {
        let broker = &self.broker;
        let totals = broker.counters();
        let &Counters {
            published,
            copies,
            ready,
            unacked,
            delayed,
            acked,
            requeued,
            returned,
            dead_lettered,
            ..
        } = totals;
        let queues = broker.queues().map(|(id, queue)| {
            let &Counters { ready, unacked, enqueued, delivered, acked, requeued, dead_lettered, .. } =
                &queue.counters;
            let (dropped, consumers) = (queue.counters.dropped(), queue.consumers.len() as u64);
            let stats = QueueStats {
                ready,
                unacked,
                enqueued,
                delivered,
                acked,
                requeued,
                dead_lettered,
                dropped,
                consumers,
            };
            let own_name =
                self.server_named.iter().find(|(_, other)| *other == id).map(|(key, _)| &*key.name);
            (&*broker.vhost(queue.vhost).name, own_name.unwrap_or(&queue.name), stats)
        });
        let producers = self.producers().map(|producer| {
            let &super::Producer { published, confirmed, nacked, returned, refused, .. } = producer;
            (
                &*producer.spec.key.vhost,
                &*producer.spec.key.name,
                ProducerStats { published, confirmed, nacked, returned, refused },
            )
        });
        let consumers = self.consumers().map(|consumer| {
            let &super::Consumer { received, done: acked, failed, lost, .. } = consumer;
            let unacked = broker.unacked(consumer.client).count() as u64;
            (
                &*consumer.spec.key.vhost,
                &*consumer.spec.key.name,
                ConsumerStats { received, acked, failed, unacked, lost },
            )
        });
        Stats {
            time: self.now() / MILLISECOND,
            published,
            copies,
            ready,
            unacked,
            delayed,
            acked,
            requeued,
            returned,
            dead_lettered,
            dropped: totals.dropped(),
            drops: totals.drops().map(|(reason, count)| (reason.code().to_owned(), count)).collect(),
            queues: by_name(queues.collect()),
            producers: by_name(producers.collect()),
            consumers: by_name(consumers.collect()),
        }
    }
}

fn by_name<T>(items: Vec<(&str, &str, T)>) -> BTreeMap<String, T> {
    let mut uses: BTreeMap<String, u64> = BTreeMap::new();
    for (_, name, _) in &items {
        *uses.entry((*name).to_owned()).or_default() += 1;
    }
    let mut named = BTreeMap::new();
    for (vhost, name, item) in items {
        let is_plain = vhost == DEFAULT_VHOST || uses[name] == 1;
        named.insert(if is_plain { name.to_owned() } else { format!("{vhost}/{name}") }, item);
    }
    named
}
