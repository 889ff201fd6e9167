//! What RabbitMQ does and Warren does not.
//!
//! The broker accepts all of it, so a [`Refusal`](super::Refusal) is never Warren's own gap. Whoever shows a result
//! asks here what that result leaves out.

use super::{Command, ExchangeType, Parameter, Pattern};
use crate::text::Phrase;
use crate::value::{Table, Value};

/// One thing that may change what happens to messages on RabbitMQ, and changes nothing in Warren.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NotSimulated {
    pub feature: Feature,
    /// As the user wrote it: the type, the key or the pattern.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    ExchangeType,
    /// An exchange to which the broker itself publishes.
    SystemExchange,
    QueueArgument,
    ConsumerArgument,
    PolicyKey,
    PolicyPattern,
    PermissionPattern,
    ShovelSetting,
    ShovelProtocol,
    /// A shovel or an upstream with an end on another broker.
    OtherBroker,
    /// The component of a runtime parameter, or a section of a definitions file.
    Component,
}

/// A feature, its names, and what Warren does in its place. A final `*` in a name stands for any text.
type Row = (Feature, &'static [&'static str], fn() -> Phrase);

const TABLE: [Row; 13] = [
    (Feature::ExchangeType, &["x-*"], words::plugin_type),
    (
        Feature::SystemExchange,
        &["amq.rabbitmq.event", "amq.rabbitmq.log", "amq.rabbitmq.trace"],
        words::silent,
    ),
    (Feature::QueueArgument, &["x-message-deduplication"], words::keeps_duplicates),
    (Feature::ConsumerArgument, &["x-stream-filter", "x-stream-match-unfiltered"], words::unfiltered),
    (Feature::ConsumerArgument, &["x-credit"], words::runs_without),
    (
        Feature::PolicyKey,
        &["x-message-deduplication", "x-cache-size", "x-cache-ttl", "x-cache-persistence"],
        words::keeps_duplicates,
    ),
    (Feature::PolicyKey, &["shards-per-node", "routing-key"], words::no_shards),
    (Feature::PolicyPattern, &["*"], words::matches_nothing),
    (Feature::PermissionPattern, &["*"], words::allows_everything),
    (
        Feature::ShovelSetting,
        &[
            "add-forward-headers",
            "add-timestamp-header",
            "dest-add-forward-headers",
            "dest-add-timestamp-header",
            "src-delete-after-duration",
        ],
        words::runs_without,
    ),
    (Feature::ShovelProtocol, &["amqp10"], words::moves_nothing),
    (Feature::OtherBroker, &["*"], words::moves_nothing),
    (Feature::Component, &["vhost-limits", "topic_permissions"], words::not_enforced),
];

impl Feature {
    /// Whether the table lists `name`.
    pub fn includes(self, name: &str) -> bool {
        self.row(name).is_some()
    }

    fn row(self, name: &str) -> Option<&'static Row> {
        let fits =
            |listed: &&str| listed.strip_suffix('*').map_or(name == *listed, |start| name.starts_with(start));
        TABLE.iter().find(|(feature, names, _)| *feature == self && names.iter().any(fits))
    }

    /// `None` unless the table lists `name`.
    pub fn named(self, name: &str) -> Option<NotSimulated> {
        self.includes(name).then(|| NotSimulated { feature: self, name: name.to_owned() })
    }

    /// A key that is set to false asks for nothing.
    pub fn among(self, table: &Table) -> impl Iterator<Item = NotSimulated> {
        table
            .iter()
            .filter(|(_, value)| **value != Value::Bool(false))
            .filter_map(move |(key, _)| self.named(key))
    }

    fn of_pattern(self, text: &str) -> Option<NotSimulated> {
        Pattern::new(text).ok().filter(|pattern| !pattern.is_simulated()).and_then(|_| self.named(text))
    }
}

impl NotSimulated {
    pub fn in_command(command: &Command) -> Vec<Self> {
        match command {
            Command::ExchangeDeclare(declare) => {
                Self::in_exchange(&declare.kind, &declare.arguments).collect()
            }
            Command::QueueDeclare(declare) => Feature::QueueArgument.among(&declare.arguments).collect(),
            Command::Bind(bind) => Feature::SystemExchange.named(&bind.source).into_iter().collect(),
            Command::Consume(consume) => Feature::ConsumerArgument.among(&consume.arguments).collect(),
            Command::PolicySet(policy) => {
                let pattern = Feature::PolicyPattern.of_pattern(&policy.pattern);
                pattern.into_iter().chain(Feature::PolicyKey.among(&policy.definition)).collect()
            }
            Command::PermissionSet(permission) => {
                let patterns = [&permission.configure, &permission.write, &permission.read];
                patterns.into_iter().filter_map(|text| Feature::PermissionPattern.of_pattern(text)).collect()
            }
            Command::ParameterSet(parameter) => Self::in_parameter(parameter),
            _ => Vec::new(),
        }
    }

    pub fn in_exchange(kind: &str, arguments: &Table) -> impl Iterator<Item = Self> {
        let delayed = arguments.text("x-delayed-type").filter(|_| kind == ExchangeType::Delayed.name());
        let kind = Some(delayed.unwrap_or(kind))
            .filter(|kind| ExchangeType::of(kind) == Some(ExchangeType::NotSimulated));
        kind.and_then(|kind| Feature::ExchangeType.named(kind)).into_iter()
    }

    fn in_parameter(Parameter { component, name, vhost, value }: &Parameter) -> Vec<Self> {
        let mut found = Vec::from_iter(Feature::Component.named(component));
        for fields in
            value.as_list().unwrap_or(std::slice::from_ref(value)).iter().filter_map(Value::as_table)
        {
            let mut uris = ["uri", "src-uri", "dest-uri"].into_iter().filter_map(|key| fields.get(key));
            let is_remote = uris.any(|uri| super::local_vhost(uri, vhost).is_none());
            found.extend(Feature::OtherBroker.named(name).filter(|_| is_remote));
            found.extend(Self::in_protocols(fields));
            found.extend(Feature::ShovelSetting.among(fields));
        }
        found.dedup();
        found
    }

    pub(super) fn in_protocols(shovel: &Table) -> impl Iterator<Item = Self> {
        ["src-protocol", "dest-protocol"]
            .into_iter()
            .filter_map(|key| Feature::ShovelProtocol.named(shovel.text(key)?))
    }

    /// What is not simulated, and what happens in its place.
    pub fn phrase(&self) -> Phrase {
        let name = crate::text::shortened(&self.name);
        let what = match self.feature {
            Feature::ExchangeType => words::exchange_type(name),
            Feature::SystemExchange => words::system_exchange(name),
            Feature::PolicyPattern | Feature::PermissionPattern => words::pattern(name),
            Feature::OtherBroker => words::other_broker(),
            _ => words::setting(name),
        };
        words::not_simulated(
            what,
            self.feature.row(&self.name).map_or_else(words::runs_without, |row| row.2()),
        )
    }
}

mod words {
    crate::phrases! {
        not_simulated(what, instead) = "Warren does not simulate {what}. {instead}", "Warren 不模拟{what}。{instead}";
        exchange_type(name) = "the exchange type {name}", "交换机类型 {name}";
        system_exchange(name) = "what RabbitMQ publishes to {name}", " RabbitMQ 发布到 {name} 的内容";
        pattern(text) = "the pattern {text}", "匹配模式 {text}";
        other_broker() = "links to another broker", "通往另一个 broker 的链路";
        setting(name) = "{name}", " {name}";

        plugin_type() = "RabbitMQ needs a plugin for it. Here, messages are followed no further.", "RabbitMQ 需要插件才支持它。在这里，消息到此不再跟踪。";
        silent() = "Here, nothing comes from it.", "在这里，它不会发出任何消息。";
        keeps_duplicates() = "RabbitMQ needs a plugin for it. Here, duplicates are kept.", "RabbitMQ 需要插件才支持它。在这里，重复的消息会保留。";
        no_shards() = "RabbitMQ needs a plugin for it. Here, no shards are made.", "RabbitMQ 需要插件才支持它。在这里，不会创建分片。";
        unfiltered() = "Here, the consumer gets every message.", "在这里，消费者会收到所有消息。";
        matches_nothing() = "Here, the policy applies to nothing.", "在这里，这条策略不作用于任何对象。";
        allows_everything() = "Here, it allows every name.", "在这里，它允许所有名称。";
        moves_nothing() = "Here, the link moves no messages.", "在这里，这条链路不搬运任何消息。";
        not_enforced() = "Here, nothing is refused because of it.", "在这里，不会因它而拒绝任何操作。";
        runs_without() = "Here, it has no effect.", "在这里，它不起作用。";
    }
}
