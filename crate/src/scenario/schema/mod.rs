//! What each kind of statement takes. The parser, the printer and the page's forms all read this.

#[macro_use]
mod macros;

mod choice_labels;
mod field;
mod help;
mod keywords;
mod tables;

pub use field::{Arity, Field, Place, Shape};
pub use keywords::{
    AckMode, AnswerKind, BodyEncoding, FailBy, Keyword, OnFail, Spread, Timing, Truth, WantedEnd,
};
pub use tables::FieldName;

use super::NodeKind;

macro_rules! kinds {
    ($($kind:ident: $keyword:literal, $fields:ident, $example:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind { $($kind),* }

        impl Kind {
            /// In the order in which a tidy scenario lists them.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn keyword(self) -> &'static str {
                match self { $(Self::$kind => $keyword),* }
            }

            pub fn fields(self) -> &'static [Field] {
                match self { $(Self::$kind => tables::$fields),* }
            }

            pub fn example(self) -> &'static str {
                match self { $(Self::$kind => $example),* }
            }
        }
    };
}

kinds! {
    Title: "title", TEXT, "title \"Retrying payments\"";
    Rabbitmq: "rabbitmq", RABBITMQ, "rabbitmq 4.3";
    Seed: "seed", SEED, "seed 7";
    Vhost: "vhost", VHOST_FIELDS, "vhost staging default-queue-type=quorum";
    User: "user", USER_FIELDS, "user app configure=^app\\. write=^orders$";
    Policy: "policy", POLICY, "policy limits ^billing max-length=100";
    Exchange: "exchange", EXCHANGE, "exchange orders topic";
    Queue: "queue", QUEUE, "queue billing ttl=10s";
    Bind: "bind", BIND, "bind orders -> billing order.*.paid";
    Upstream: "upstream", UPSTREAM, "upstream tenants <- tenant-a exchange=events";
    Shovel: "shovel", SHOVEL, "shovel mover queue billing -> exchange orders to-vhost=staging";
    Producer: "producer", PRODUCER, "producer shop -> orders key=order.eu.paid rate=5/s";
    Consumer: "consumer", CONSUMER, "consumer biller <- billing prefetch=1 work=100ms";
    Publish: "publish", PUBLISH, "at 5s publish orders key=order.eu.paid";
    Unbind: "unbind", UNBIND, "at 5s unbind orders -> billing order.*.paid";
    Purge: "purge", PURGE, "at 5s purge billing";
    Delete: "delete", DELETE, "at 5s delete queue billing";
    Pause: "pause", ON_CLIENT, "at 5s pause consumer biller";
    Resume: "resume", ON_CLIENT, "at 9s resume consumer biller";
    Crash: "crash", ON_CLIENT, "at 5s crash consumer biller";
    Scale: "scale", SCALE, "at 5s scale consumer biller instances=8";
    Ack: "ack", SETTLE, "at 5s ack consumer biller tag=1";
    Requeue: "requeue", SETTLE, "at 5s requeue consumer biller";
    Reject: "reject", SETTLE, "at 5s reject consumer biller";
    ClearPolicy: "clear-policy", CLEAR_POLICY, "at 5s clear-policy limits";
    Restart: "restart", RESTART, "at 5s restart";
    Expect: "expect", EXPECT, "at 10s expect queue billing ready=0 acked>=5";
    Note: "note", NOTE, "note queue billing \"Payments wait here\"";
    Pin: "pin", PIN, "pin queue billing 420 80";
    Keep: "keep", KEEP, "keep global_parameters {name=cluster_name, value=eu}";
    Lesson: "lesson", TEXT, "lesson \"Topic exchanges\"";
    Incident: "incident", TEXT, "incident \"Billing went quiet\"";
    Myth: "myth", MYTH, "myth \"A confirm means that a queue has it\" verdict=false";
    Summary: "summary", TEXT, "summary \"One word, or any number of them.\"";
    Step: "step", STEP, "step queue billing \"Payments wait here.\"";
    Predict: "predict", PREDICT, "predict queue billing \"How many will arrive?\"";
    Task: "task", TASK, "task \"Get the payments to billing.\"";
    Goal: "goal", TEXT, "goal \"Nothing is dropped\"";
    Each: "each", EACH, "each consumer biller key=order.paid within=5s";
    Lock: "lock", LOCK, "lock producer shop key";
    Hint: "hint", TEXT, "hint \"Compare the two keys.\"";
    Fix: "fix", NOTHING, "fix";
    Wrong: "wrong", NOTHING, "wrong";
    Because: "because", TEXT, "because \"A star is exactly one word.\"";
    Chinese: "zh", TEXT, "zh \"付款消息在这里等待。\"";
}

impl Kind {
    /// Whether it belongs in a [`Script`](super::Script) only.
    pub fn is_script(self) -> bool {
        self as u8 >= Self::Lesson as u8
    }

    pub(super) fn opens_script(self) -> bool {
        matches!(self, Self::Lesson | Self::Incident | Self::Myth)
    }

    pub fn field(self, name: FieldName) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.name == name)
    }

    /// The field whose name a person wrote as `spelling`.
    pub fn field_spelled(self, spelling: &str) -> Option<&'static Field> {
        self.field(FieldName::parse(spelling)?)
    }

    /// The field that sets the broker argument `name`.
    pub fn field_for_argument(self, name: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.argument == Some(name))
    }

    /// The field that people who know RabbitMQ would call `word`.
    pub(super) fn field_also_called(self, word: &str) -> Option<&'static Field> {
        let word = word.to_ascii_lowercase().replace('_', "-");
        let name = match word.as_str() {
            "routing-key" | "keys" => FieldName::Key,
            "expiration" => FieldName::Ttl,
            "payload" => FieldName::Body,
            "confirm" | "confirms" => FieldName::NoConfirms,
            "retry" | "retries" if self == Self::Producer => FieldName::Resend,
            "reply-to" | "replies" if self == Self::Consumer => FieldName::Reply,
            "delivery-mode" => FieldName::Transient,
            "qos" | "prefetch-count" => FieldName::Prefetch,
            "replicas" | "concurrency" | "workers" => FieldName::Instances,
            "rtt" | "latency" | "roundtrip" => FieldName::RoundTrip,
            "auto-ack" | "no-ack" => FieldName::Ack,
            "requeue" | "nack" => FieldName::OnFail,
            _ => {
                return self
                    .field_spelled(&word)
                    .or_else(|| self.field_for_argument(&word))
                    .or_else(|| self.field_for_argument(&format!("x-{word}")));
            }
        };
        self.field(name)
    }

    /// The kind of node that this statement declares.
    pub fn node_kind(self) -> Option<NodeKind> {
        NodeKind::ALL.into_iter().find(|kind| Self::from(*kind) == self)
    }
}

impl From<NodeKind> for Kind {
    fn from(kind: NodeKind) -> Self {
        match kind {
            NodeKind::Producer => Self::Producer,
            NodeKind::Exchange => Self::Exchange,
            NodeKind::Queue => Self::Queue,
            NodeKind::Consumer => Self::Consumer,
        }
    }
}
