//! The properties of a message that are short texts, and that may differ from one message to the next.

use super::FieldName;
use crate::broker::Properties;

macro_rules! properties {
    ($($property:ident: $member:ident = $name:literal,)*) => {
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

            pub fn set(self, properties: &mut Properties, text: String) {
                match self { $(Self::$property => properties.$member = Some(text)),* }
            }
        }
    };
}

properties! {
    ContentType: content_type = "content_type",
    ContentEncoding: content_encoding = "content_encoding",
    CorrelationId: correlation_id = "correlation_id",
    MessageId: message_id = "message_id",
    Type: kind = "type",
    UserId: user_id = "user_id",
    AppId: app_id = "app_id",
    ClusterId: cluster_id = "cluster_id",
}
