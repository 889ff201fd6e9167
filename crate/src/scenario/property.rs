//! The properties of a message that are short texts, and that may differ from one message to the next.

use super::FieldName;

/// The `reply-to` that asks for RabbitMQ's direct reply-to, which needs no queue.
pub const DIRECT_REPLY_TO: &str = "amq.rabbitmq.reply-to";

macro_rules! properties {
    ($($property:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
        pub enum Property { $($property),* }

        impl Property {
            pub const ALL: &[Self] = &[$(Self::$property),*];

            /// The name that RabbitMQ and its clients use.
            pub fn name(self) -> &'static str {
                match self { $(Self::$property => $name),* }
            }

            pub fn field(self) -> FieldName {
                match self { $(Self::$property => FieldName::$property),* }
            }
        }
    };
}

properties! {
    ContentType = "content_type",
    ContentEncoding = "content_encoding",
    CorrelationId = "correlation_id",
    MessageId = "message_id",
    Type = "type",
    UserId = "user_id",
    AppId = "app_id",
    ClusterId = "cluster_id",
}
