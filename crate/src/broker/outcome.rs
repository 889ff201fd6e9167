//! What clients saw of one command, in the format of the recorded cases.

use super::{Body, Delivery, Properties, Publish, Refusal};
use crate::value::Table;

/// What clients saw of one command.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Refusal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirm: Option<Confirm>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub returned: bool,
    /// The name of the queue declared, which the broker may have chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consumers: Option<u64>,
    /// What a `get` got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Received>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deliveries: Vec<Received>,
    /// The tags of the consumers that the broker cancelled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cancelled: Vec<String>,
    /// What the command asked for that Warren accepts and does not simulate, each as a sentence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_simulated: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum Confirm {
    Ack,
    Nack,
}

/// A message as a client library shows it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Received {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consumer: Option<String>,
    pub delivery_tag: u64,
    pub body: Body,
    pub exchange: String,
    pub routing_key: String,
    pub redelivered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expiration: Option<String>,
    pub persistent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery_mode: Option<u8>,
    pub headers: Table,
    /// It has no table of headers at all, not even an empty one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub without_headers: bool,
    #[serde(flatten)]
    pub properties: Properties,
}

impl Received {
    pub(super) fn new(consumer: Option<&str>, delivery: &Delivery) -> Self {
        let Publish {
            exchange,
            routing_key,
            body,
            priority,
            expiration,
            persistent,
            delivery_mode,
            properties,
            without_headers,
            ..
        } = delivery.to_publish();
        Self {
            consumer: consumer.map(str::to_owned),
            delivery_tag: delivery.tag,
            body,
            exchange,
            routing_key,
            redelivered: delivery.redelivered,
            priority,
            expiration,
            persistent,
            delivery_mode,
            headers: delivery.headers(),
            without_headers,
            properties,
        }
    }
}
