//! A scenario with every value checked and every default filled in. Each `line` counts from 1.

use super::units::Rate;
use super::{
    AcceptedFindings, AckMode, DIRECT_REPLY_TO, Distribution, Expectation, NodeKey, NodeKind, OnFail,
    Property, Spread, Timing,
};
use crate::broker::{
    Bind, Command, DestinationType, ExchangeDeclare, NegativeAck, QueueDeclare, Settlement, Version,
};
use crate::time::Micros;
use crate::value::{Table, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub title: Option<String>,
    /// The RabbitMQ that it runs on.
    pub version: Version,
    pub seed: u64,
    pub exchanges: Vec<Exchange>,
    pub queues: Vec<Queue>,
    pub bindings: Vec<Binding>,
    pub producers: Vec<Producer>,
    pub consumers: Vec<Consumer>,
    pub rules: Vec<Rule>,
    pub timeline: Vec<TimedAction>,
    pub expectations: Vec<Expectation>,
    pub notes: Vec<Note>,
    pub pins: Vec<Pin>,
    pub kept: Vec<Kept>,
    pub accepted: AcceptedFindings,
    /// Correct lines that would look wrong because another has a mistake: those that use what it declares, and
    /// the nodes that those lines would have wired. In order.
    pub near_mistakes: Vec<usize>,
}

// With this, two `Rc`s of one scenario are equal without comparing every line.
impl Eq for Scenario {}

impl Scenario {
    /// Every declared node, with its line.
    pub fn nodes(&self) -> impl Iterator<Item = (&NodeKey, usize)> {
        let producers = self.producers.iter().map(|producer| (&producer.key, producer.line));
        let exchanges = self.exchanges.iter().map(|exchange| (&exchange.key, exchange.line));
        let queues = self.queues.iter().map(|queue| (&queue.key, queue.line));
        let consumers = self.consumers.iter().map(|consumer| (&consumer.key, consumer.line));
        producers.chain(exchanges).chain(queues).chain(consumers)
    }

    /// Those made at the start, then those of `at` lines.
    pub fn all_bindings(&self) -> impl Iterator<Item = &Binding> {
        let timed = self.timeline.iter().filter_map(|timed| match &timed.action {
            Action::Bind(binding) => Some(binding),
            _ => None,
        });
        self.bindings.iter().chain(timed)
    }

    /// Whether `producer` consumes the replies to its messages. It leaves them to a `consumer` line that reads its
    /// `reply-to` queue, unless it has a `timeout` and so must be waiting for them.
    pub fn awaits_replies(&self, producer: &Producer) -> bool {
        let Some(name) = &producer.messages.reply_to else { return false };
        let vhost = &producer.key.vhost;
        let is_declared =
            || self.queues.iter().any(|queue| (&queue.key.vhost, &queue.key.name) == (vhost, name));
        let is_consumed = || {
            self.consumers
                .iter()
                .any(|consumer| consumer.key.vhost == *vhost && consumer.queues.contains(name))
        };
        name == DIRECT_REPLY_TO || producer.timeout.is_some() || (is_declared() && !is_consumed())
    }

    pub fn is_near_mistake(&self, line: usize) -> bool {
        self.near_mistakes.binary_search(&line).is_ok()
    }

    pub fn line_of(&self, node: &NodeKey) -> Option<usize> {
        self.nodes().find(|(key, _)| *key == node).map(|(_, line)| line)
    }

    /// The keyword for `kind`, numbered if another node has that name.
    pub fn unused_name(&self, kind: NodeKind) -> String {
        self.unused_like(kind, kind.keyword())
    }

    /// `name`, numbered if another node of this kind has it.
    pub fn unused_like(&self, kind: NodeKind, name: &str) -> String {
        let taken: rustc_hash::FxHashSet<&str> =
            self.nodes().filter(|(key, _)| key.kind == kind).map(|(key, _)| key.name.as_str()).collect();
        super::node::unused(name, |name| taken.contains(name))
    }
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Exchange {
    pub line: usize,
    pub key: NodeKey,
    /// Who declares it. `None` has every permission.
    pub user: Option<String>,
    /// `direct`, `topic` and so on.
    pub kind: String,
    pub durable: bool,
    pub auto_delete: bool,
    pub internal: bool,
    pub arguments: Table,
}

impl Exchange {
    pub(crate) fn declaration(&self) -> ExchangeDeclare {
        let &Self { durable, auto_delete, internal, .. } = self;
        let (name, kind, arguments) = (self.key.name.clone(), self.kind.clone(), self.arguments.clone());
        ExchangeDeclare { name, kind, durable, auto_delete, internal, passive: false, arguments }
    }
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Queue {
    pub line: usize,
    pub key: NodeKey,
    /// Who declares it. `None` has every permission.
    pub user: Option<String>,
    pub durable: bool,
    pub auto_delete: bool,
    /// Whether the queue belongs to the connection of its consumer.
    pub exclusive: bool,
    /// The broker makes up its name; the one in `key` is only the scenario's.
    pub server_named: bool,
    /// Under the broker's names: `ttl=1s` is `x-message-ttl` 1000.
    pub arguments: Table,
}

impl Queue {
    /// Whether each connection that declares it gets a queue of its own.
    pub fn is_per_connection(&self) -> bool {
        self.exclusive && self.server_named
    }

    pub(crate) fn declaration(&self) -> QueueDeclare {
        let &Self { durable, auto_delete, exclusive, .. } = self;
        let (name, arguments) = (self.key.name.clone(), self.arguments.clone());
        QueueDeclare { name, durable, exclusive, auto_delete, passive: false, arguments }
    }

    pub fn dead_letter_exchange(&self) -> Option<&str> {
        self.arguments.get("x-dead-letter-exchange").and_then(Value::as_text)
    }

    pub fn dead_letter_key(&self) -> Option<&str> {
        self.arguments.get("x-dead-letter-routing-key").and_then(Value::as_text)
    }
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Binding {
    pub line: usize,
    /// Who binds. `None` has every permission.
    pub user: Option<String>,
    /// An exchange in the destination's vhost.
    pub source: String,
    pub destination: NodeKey,
    pub routing_key: String,
    pub arguments: Table,
}

impl Binding {
    /// `destination` is what the broker calls it.
    pub(crate) fn declaration(&self, destination: &str) -> Bind {
        let to_exchange = self.destination.kind == NodeKind::Exchange;
        Bind {
            source: self.source.clone(),
            destination: destination.to_owned(),
            destination_type: if to_exchange { DestinationType::Exchange } else { DestinationType::Queue },
            routing_key: self.routing_key.clone(),
            arguments: self.arguments.clone(),
        }
    }

    pub fn source_key(&self) -> NodeKey {
        NodeKey::new(NodeKind::Exchange, &self.destination.vhost, &self.source)
    }
}

/// What a producer's messages are like.
#[derive(Clone, Debug, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Messages {
    pub routing_key: Distribution<String>,
    pub headers: Distribution<Table>,
    pub priority: Distribution<Option<u8>>,
    /// The message's TTL, in milliseconds.
    pub expiration: Distribution<Option<u64>>,
    pub body: Distribution<Vec<u8>>,
    /// Shorter bodies are padded to this many bytes.
    pub size: usize,
    pub mandatory: bool,
    pub persistent: bool,
    /// The text properties that are set.
    pub properties: Vec<(Property, Distribution<String>)>,
    /// A queue, by the scenario's name for it, or [`DIRECT_REPLY_TO`].
    pub reply_to: Option<String>,
    /// Seconds since 1970.
    pub timestamp: Option<u64>,
}

/// The network between a client and the broker, as the time there and back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct RoundTrip(pub Micros);

impl RoundTrip {
    pub fn to_broker(self) -> Micros {
        self.0 / 2
    }

    pub fn to_client(self) -> Micros {
        self.0 - self.to_broker()
    }
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Producer {
    pub line: usize,
    pub key: NodeKey,
    /// Who it connects as. `None` has every permission.
    pub user: Option<String>,
    pub exchanges: Vec<String>,
    pub messages: Messages,
    /// How many copies of it run. Each has the whole `rate` and `count`.
    pub instances: usize,
    pub round_trip: RoundTrip,
    pub rate: Rate,
    pub timing: Timing,
    pub count: Option<u64>,
    pub burst: u64,
    /// Whether its channel is in confirm mode.
    pub confirms: bool,
    pub resend: Option<Resend>,
    /// How long it waits for each reply. `None` waits for ever.
    pub timeout: Option<Micros>,
    pub recover: Micros,
    pub start: Micros,
}

/// How a producer sends again a publish that was nacked, returned or refused.
#[derive(Clone, Copy, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Resend {
    /// The most further attempts for one publish.
    pub times: u64,
    pub delay: Micros,
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Consumer {
    pub line: usize,
    pub key: NodeKey,
    /// Who it connects as. `None` has every permission.
    pub user: Option<String>,
    pub queues: Vec<String>,
    /// How many copies of it run. Each has a connection and a prefetch of its own.
    pub instances: usize,
    pub round_trip: RoundTrip,
    /// The prefetch count, where 0 means no limit.
    pub prefetch: u16,
    /// A prefetch limit that all the consumer's queues share.
    pub global_prefetch: u16,
    pub exclusive: bool,
    pub work: Distribution<Micros>,
    pub spread: Spread,
    pub ack: AckMode,
    /// The chance that a message fails, out of [`ALWAYS`](super::units::ALWAYS).
    pub fail: u32,
    pub on_fail: OnFail,
    pub fail_by: NegativeAck,
    /// Routing keys whose messages always fail.
    pub poison: Vec<String>,
    pub forward: Option<Forward>,
    pub retry: Option<Retry>,
    pub reply: Option<Reply>,
    /// Whether its forwards, retries and replies are mandatory.
    pub mandatory: bool,
    pub recover: Micros,
    pub start: Micros,
    pub arguments: Table,
}

impl Consumer {
    /// A forward keeps the correlation id, so one that reaches a reply queue is a reply too.
    pub fn may_reply(&self) -> bool {
        self.reply.is_some() || self.forward.is_some()
    }
}

/// Where a consumer publishes each message that it has worked on.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Forward {
    pub exchange: String,
    /// `None` keeps the message's own.
    pub key: Option<String>,
}

/// How a consumer answers each message that has a `reply_to`.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Reply {
    /// `None` echoes the request's body.
    pub body: Option<String>,
}

/// Where a consumer publishes a failed message, with one more on its counter header.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Retry {
    pub exchange: String,
    /// The key for each attempt. Empty keeps the message's own.
    pub keys: Vec<String>,
    /// The `x-delay` for each attempt, in milliseconds.
    pub delays: Vec<u64>,
    pub header: String,
}

/// A vhost, user, policy, federation upstream or shovel, as the command that sets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub line: usize,
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: usize,
    /// `None` for the scenario as a whole.
    pub node: Option<NodeKey>,
    pub text: String,
    /// The time during which it is shown.
    pub shown: std::ops::Range<Micros>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimedAction {
    pub line: usize,
    pub at: Micros,
    pub action: Action,
}

/// Something that happens once, from an `at` line or by hand.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Action {
    Publish {
        exchange: NodeKey,
        messages: Box<Messages>,
        count: u64,
    },
    DeclareExchange(Box<Exchange>),
    DeclareQueue(Box<Queue>),
    Bind(Binding),
    Unbind(Binding),
    Purge(NodeKey),
    /// This and the next two act on so many instances, or on all.
    Pause(NodeKey, Option<usize>),
    Resume(NodeKey, Option<usize>),
    Crash(NodeKey, Option<usize>),
    /// Changes the number of instances.
    Scale(NodeKey, usize),
    Delete {
        node: NodeKey,
        if_unused: bool,
        if_empty: bool,
    },
    /// Without a tag, the oldest delivery that the consumer holds.
    Settle {
        consumer: NodeKey,
        /// Counts from 1. Without it, a tag is the first instance's.
        instance: Option<usize>,
        tag: Option<u64>,
        settlement: Settlement,
    },
    /// Sets or clears a policy, or restarts the broker.
    Manage(Command),
}

impl Action {
    /// The exchange or queue that it declares.
    pub fn declared(&self) -> Option<&NodeKey> {
        match self {
            Self::DeclareExchange(exchange) => Some(&exchange.key),
            Self::DeclareQueue(queue) => Some(&queue.key),
            _ => None,
        }
    }

    /// The same action with no line's number in it, so that it compares equal wherever it is written.
    pub fn without_line(&self) -> Self {
        let mut action = self.clone();
        match &mut action {
            Self::DeclareExchange(exchange) => exchange.line = 0,
            Self::DeclareQueue(queue) => queue.line = 0,
            Self::Bind(binding) | Self::Unbind(binding) => binding.line = 0,
            _ => {}
        }
        action
    }
}

/// Part of a definitions file that is carried for export, and not simulated.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    pub line: usize,
    pub section: String,
    pub entry: Table,
    /// The entry as JSON, if it is too deep or too long to be written as a table.
    pub json: Option<String>,
    /// Whether the entry only adds keys to something that another line declares.
    pub extra: bool,
    /// Why the broker would refuse it.
    pub refused: Option<String>,
}

/// Where a node was put by hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub line: usize,
    pub node: NodeKey,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl From<&Scenario> for std::rc::Rc<Scenario> {
    fn from(scenario: &Scenario) -> Self {
        Self::new(scenario.clone())
    }
}
