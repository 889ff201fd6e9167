//! AMQP's basic properties, but for those that queues act on: headers, priority, expiration and delivery mode.

use super::{Limit, limits};
use crate::value::{Table, Typed, Value};

#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    serde::Serialize,
    borsh::BorshSerialize,
    borsh::BorshDeserialize,
)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(default)]
pub struct Properties {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correlation_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_id: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The broker refuses any but the name of the connection's user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_id: Option<String>,
    /// Seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<u64>,
}

impl Properties {
    pub const NONE: &Self = &Self {
        content_type: None,
        content_encoding: None,
        correlation_id: None,
        reply_to: None,
        message_id: None,
        kind: None,
        user_id: None,
        app_id: None,
        cluster_id: None,
        timestamp: None,
    };

    fn texts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let all = [
            ("content_type", &self.content_type),
            ("content_encoding", &self.content_encoding),
            ("correlation_id", &self.correlation_id),
            ("reply_to", &self.reply_to),
            ("message_id", &self.message_id),
            ("type", &self.kind),
            ("user_id", &self.user_id),
            ("app_id", &self.app_id),
            ("cluster_id", &self.cluster_id),
        ];
        all.into_iter().filter_map(|(name, text)| Some((name, text.as_deref()?)))
    }

    /// Those that are set, by their names in AMQP.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let timestamp = self.timestamp.map(|seconds| ("timestamp", Value::Typed(Typed::Timestamp(seconds))));
        self.texts().map(|(name, text)| (name, text.into())).chain(timestamp)
    }

    /// These, with any that `table` names in their place.
    pub(super) fn overridden_by(self, table: &Table) -> Self {
        let text = |name| table.text(name).map(str::to_owned);
        Self {
            content_type: text("content_type").or(self.content_type),
            content_encoding: text("content_encoding").or(self.content_encoding),
            correlation_id: text("correlation_id").or(self.correlation_id),
            reply_to: text("reply_to").or(self.reply_to),
            message_id: text("message_id").or(self.message_id),
            kind: text("type").or(self.kind),
            user_id: text("user_id").or(self.user_id),
            app_id: text("app_id").or(self.app_id),
            cluster_id: text("cluster_id").or(self.cluster_id),
            timestamp: table
                .get("timestamp")
                .and_then(|value| value.as_integer()?.try_into().ok())
                .or(self.timestamp),
        }
    }

    pub(super) fn encoded_bytes(&self) -> usize {
        self.texts().map(|(_, text)| 1 + text.len()).sum::<usize>() + self.timestamp.map_or(0, |_| 8)
    }

    /// Each text is an AMQP short string.
    pub(super) fn check(&self) -> Result<(), Limit> {
        self.texts().try_for_each(|(_, text)| limits::check_name(text))
    }
}
