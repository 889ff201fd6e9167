//! The commands of tests/oracle/README.md. Absent flags are false.

use serde::{Serialize, Serializer};

use super::{Body, DEFAULT_VHOST, Properties};
use crate::value::{Lossless, Table};

/// Gives each type its JSON shape and its TypeScript type, where those features are on.
macro_rules! inputs {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, Serialize, borsh::BorshSerialize, borsh::BorshDeserialize)]
        #[cfg_attr(feature = "js", derive(tsify::Tsify))]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

/// A command and the client that gives it, `main` unless named, on its channel 1 unless another is named.
#[derive(Clone, Debug, PartialEq, serde::Deserialize, Serialize)]
pub struct Request {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<u16>,
    #[serde(flatten)]
    pub command: Command,
}

inputs! {
    #[serde(tag = "op", rename_all = "lowercase")]
    #[allow(clippy::large_enum_variant, reason = "Most commands are publishes, so a box would save nothing.")]
    pub enum Command {
        #[serde(rename = "exchange.declare")]
        ExchangeDeclare(ExchangeDeclare),
        #[serde(rename = "exchange.delete")]
        ExchangeDelete {
            name: String,
            #[serde(default)]
            if_unused: bool,
        },
        #[serde(rename = "queue.declare")]
        QueueDeclare(QueueDeclare),
        #[serde(rename = "queue.delete")]
        QueueDelete {
            name: String,
            #[serde(default)]
            if_unused: bool,
            #[serde(default)]
            if_empty: bool,
        },
        #[serde(rename = "queue.purge")]
        QueuePurge { name: String },
        Bind(Bind),
        Unbind(Bind),
        Publish(Publish),
        /// Applies to consumers started after it; with `global`, to the whole channel at once.
        Qos {
            prefetch: u16,
            #[serde(default)]
            global: bool,
        },
        Consume(Consume),
        Cancel { consumer: String },
        Get {
            queue: String,
            #[serde(default)]
            auto_ack: bool,
        },
        Ack {
            delivery_tag: u64,
            #[serde(default)]
            multiple: bool,
        },
        Nack {
            delivery_tag: u64,
            #[serde(default)]
            multiple: bool,
            #[serde(default)]
            requeue: bool,
        },
        Reject {
            delivery_tag: u64,
            #[serde(default)]
            requeue: bool,
        },
        /// Requeues every unacknowledged delivery. RabbitMQ refuses it without `requeue`.
        Recover {
            #[serde(default)]
            requeue: bool,
        },
        /// Opens a channel that is not in confirm mode, unlike one that opens on first use.
        #[serde(rename = "channel.open")]
        ChannelOpen,
        #[serde(rename = "channel.close")]
        ChannelClose,
        /// RabbitMQ refuses it without `active`.
        #[serde(rename = "channel.flow")]
        ChannelFlow {
            #[serde(default)]
            active: bool,
        },
        /// Says whether the client's socket is full. While it is, classic queues serve other channels' consumers.
        Throttle {
            #[serde(default)]
            on: bool,
        },
        #[serde(rename = "confirm.select")]
        ConfirmSelect,
        #[serde(rename = "tx.select")]
        TxSelect,
        #[serde(rename = "tx.commit")]
        TxCommit,
        #[serde(rename = "tx.rollback")]
        TxRollback,
        /// Without a user, the client has every permission.
        Connect {
            #[serde(default = "default_vhost")]
            vhost: String,
            #[serde(default)]
            user: Option<String>,
            /// The user need not exist, and has every permission.
            #[serde(default)]
            all_permissions: bool,
        },
        Disconnect,
        /// Adds a vhost, or sets the default queue type of one that exists.
        #[serde(rename = "vhost.add")]
        VhostAdd {
            name: String,
            #[serde(default)]
            default_queue_type: Option<String>,
        },
        #[serde(rename = "permission.set")]
        PermissionSet(Permission),
        #[serde(rename = "permission.clear")]
        PermissionClear {
            user: String,
            #[serde(default = "default_vhost")]
            vhost: String,
        },
        #[serde(rename = "policy.set")]
        PolicySet(Policy),
        #[serde(rename = "policy.clear")]
        PolicyClear {
            #[serde(default = "default_vhost")]
            vhost: String,
            name: String,
            #[serde(default)]
            operator: bool,
        },
        #[serde(rename = "parameter.set")]
        ParameterSet(Parameter),
        #[serde(rename = "parameter.clear")]
        ParameterClear {
            #[serde(default = "default_vhost")]
            vhost: String,
            component: String,
            name: String,
        },
        Wait { ms: u64 },
        Restart,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct ExchangeDeclare {
        pub name: String,
        #[serde(rename = "type")]
        pub kind: String,
        pub durable: bool,
        pub auto_delete: bool,
        pub internal: bool,
        pub passive: bool,
        #[serde(serialize_with = "serialize_lossless")]
        pub arguments: Table,
    }

    /// With an empty name, the broker chooses one.
    #[derive(Default)]
    #[serde(default)]
    pub struct QueueDeclare {
        pub name: String,
        pub durable: bool,
        pub exclusive: bool,
        pub auto_delete: bool,
        pub passive: bool,
        #[serde(serialize_with = "serialize_lossless")]
        pub arguments: Table,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Bind {
        pub source: String,
        pub destination: String,
        pub destination_type: DestinationType,
        pub routing_key: String,
        #[serde(serialize_with = "serialize_lossless")]
        pub arguments: Table,
    }

    #[derive(Copy, Default, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum DestinationType {
        #[default]
        Queue,
        Exchange,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Publish {
        pub exchange: String,
        pub routing_key: String,
        #[serde(serialize_with = "Body::serialize_lossless")]
        pub body: Body,
        pub mandatory: bool,
        #[serde(serialize_with = "serialize_lossless")]
        pub headers: Table,
        /// While `headers` is empty, the message has no table of them at all.
        pub without_headers: bool,
        pub priority: Option<u8>,
        /// Milliseconds, as text.
        pub expiration: Option<String>,
        /// The same as a `delivery_mode` of 2.
        pub persistent: bool,
        pub delivery_mode: Option<u8>,
        #[serde(flatten)]
        pub properties: Properties,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Consume {
        /// The consumer tag. If it is empty, the broker chooses one.
        pub consumer: String,
        pub queue: String,
        pub auto_ack: bool,
        pub exclusive: bool,
        #[serde(serialize_with = "serialize_lossless")]
        pub arguments: Table,
    }

    /// Creates the user if need be. Each right is a pattern over names; an empty one grants nothing.
    pub struct Permission {
        pub user: String,
        #[serde(default = "default_vhost")]
        pub vhost: String,
        pub configure: String,
        pub write: String,
        pub read: String,
    }

    #[serde(default)]
    pub struct Policy {
        pub vhost: String,
        pub name: String,
        pub pattern: String,
        /// `all`, `exchanges`, `queues`, `classic_queues`, `quorum_queues` or `streams`.
        #[serde(rename = "apply-to")]
        pub apply_to: String,
        pub priority: i64,
        pub definition: Table,
        /// An operator policy applies beside the ordinary one, and caps it.
        pub operator: bool,
        /// It was set on 3.13 and kept through an upgrade, so it may have keys that can no longer be set.
        pub from_upgrade: bool,
    }

    /// A runtime parameter, as in a definitions file.
    pub struct Parameter {
        #[serde(default = "default_vhost")]
        pub vhost: String,
        pub component: String,
        pub name: String,
        pub value: crate::value::Value,
    }
}

fn serialize_lossless<S: Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
    Lossless(table).serialize(serializer)
}

fn default_vhost() -> String {
    DEFAULT_VHOST.to_owned()
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            vhost: default_vhost(),
            name: String::new(),
            pattern: String::new(),
            apply_to: "all".to_owned(),
            priority: 0,
            definition: Table::new(),
            operator: false,
            from_upgrade: false,
        }
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self { client: None, channel: None, command }
    }
}
