//! A parameter's value, checked and read into a type. No refusal repeats a URI, which may have a password in it.

use std::rc::Rc;

use crate::broker::check::Check;
use crate::broker::{DEFAULT_VHOST, Feature, NotSimulated, Parameter, Queue, QueueId, Refusal, Version};
use crate::time::{Micros, SECOND};
use crate::value::{Table, Value};

const DEFAULT_PREFETCH: i64 = 1000;
const DEFAULT_RECONNECT_SECONDS: i64 = 5;

type Field = (&'static str, Check);

const ACK_MODE: Check = Check::OneOf(&["no-ack", "on-publish", "on-confirm"], "");

const UPSTREAM_FIELDS: [Field; 16] = [
    ("ack-mode", ACK_MODE),
    ("bind-nowait", Check::Flag),
    ("channel-use-mode", Check::OneOf(&["multiple", "single"], "")),
    ("consumer-tag", Check::Text),
    ("exchange", Check::Text),
    ("expires", Check::Integer),
    ("max-hops", Check::Integer),
    ("message-ttl", Check::Integer),
    ("prefetch-count", Check::Integer),
    ("queue", Check::Text),
    ("queue-type", Check::OneOf(&["classic", "quorum"], "")),
    ("reconnect-delay", Check::Integer),
    ("resource-cleanup-mode", Check::OneOf(&["default", "never"], "")),
    ("trust-user-id", Check::Flag),
    ("upstream", Check::Text),
    ("uri", Check::Anything),
];

const PROTOCOL: Check = Check::OneOf(&["amqp091", "local"], "");

const SHOVEL_FIELDS: [Field; 27] = [
    ("ack-mode", ACK_MODE),
    ("add-forward-headers", Check::Flag),
    ("add-timestamp-header", Check::Flag),
    ("delete-after", Check::Anything),
    ("dest-add-forward-headers", Check::Flag),
    ("dest-add-timestamp-header", Check::Flag),
    ("dest-exchange", Check::Text),
    ("dest-exchange-key", Check::Text),
    ("dest-predeclared", Check::Flag),
    ("dest-protocol", PROTOCOL),
    ("dest-publish-properties", Check::Anything),
    ("dest-queue", Check::Text),
    ("dest-queue-args", Check::Anything),
    ("dest-uri", Check::Anything),
    ("prefetch-count", Check::Integer),
    ("publish-properties", Check::Anything),
    ("reconnect-delay", Check::Integer),
    ("src-consumer-args", Check::Anything),
    ("src-delete-after", Check::Anything),
    ("src-exchange", Check::Text),
    ("src-exchange-key", Check::Text),
    ("src-predeclared", Check::Flag),
    ("src-prefetch-count", Check::Integer),
    ("src-protocol", PROTOCOL),
    ("src-queue", Check::Text),
    ("src-queue-args", Check::Anything),
    ("src-uri", Check::Anything),
];

const SHOVEL_FIELDS_SINCE_4_3: [Field; 2] =
    [("src-consumer-name", Check::Text), ("src-delete-after-duration", Check::Integer)];

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) enum Definition {
    Upstream(Upstream),
    /// The names of upstreams, each with the settings that the set overrides.
    UpstreamSet(Vec<(String, Upstream)>),
    /// `None` if an end is on another broker.
    Shovel(Option<Rc<ShovelSettings>>),
    NotSimulated,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Upstream {
    /// The parameter's vhost, which a URI without one means.
    own_vhost: Rc<str>,
    fields: Rc<Table>,
}

#[derive(Clone, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct ShovelSettings {
    /// Set if this is no shovel, but the link of that queue.
    pub federated_queue: Option<QueueId>,
    pub source: Endpoint,
    pub destination: Endpoint,
    pub prefetch: u16,
    pub consumer_arguments: Table,
    /// Whether `ack-mode` is `on-confirm`. In the other modes, a message that the destination refuses is lost.
    pub waits_for_confirm: bool,
    pub delete_after: DeleteAfter,
    /// `None` means never.
    pub reconnect_delay: Option<Micros>,
    /// They replace each message's own, by their names in AMQP.
    pub publish_properties: Table,
    /// Whether a message keeps its `user_id`, which a federation link removes unless it is told to trust it.
    pub keeps_user_id: bool,
}

#[derive(Clone, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Endpoint {
    pub vhost: String,
    pub queue: Option<String>,
    pub exchange: Option<String>,
    pub routing_key: Option<String>,
    pub queue_arguments: Table,
    pub is_transient: bool,
    pub auto_delete: bool,
    pub predeclared: bool,
}

#[derive(Clone, Copy, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) enum DeleteAfter {
    #[default]
    Never,
    Count(u64),
    QueueLength,
}

impl Definition {
    pub fn read(parameter: &Parameter, version: Version) -> Result<Self, Refusal> {
        let member = |value| {
            let fields = check_fields(value, &UPSTREAM_FIELDS, &["upstream"])?;
            Ok((
                fields.text("upstream").unwrap_or_default().to_owned(),
                Upstream::read(fields, &parameter.vhost),
            ))
        };
        Ok(match (parameter.component.as_str(), &parameter.value) {
            ("federation-upstream", value) => Self::Upstream(Upstream::read(
                check_fields(value, &UPSTREAM_FIELDS, &["uri"])?,
                &parameter.vhost,
            )),
            ("federation-upstream-set", Value::List(members)) => {
                Self::UpstreamSet(members.iter().map(member).collect::<Result<_, Refusal>>()?)
            }
            ("federation-upstream-set", _) => return Err(Refusal::UpstreamSetNotList),
            ("shovel", Value::Table(fields)) if NotSimulated::in_protocols(fields).next().is_some() => {
                Self::NotSimulated
            }
            ("shovel", value) => {
                let added = if version == Version::V4_3 { &SHOVEL_FIELDS_SINCE_4_3[..] } else { &[] };
                let known = [&SHOVEL_FIELDS, added].concat();
                Self::Shovel(ShovelSettings::read(check_fields(value, &known, &["src-uri", "dest-uri"])?)?)
            }
            (component, _) if Feature::Component.includes(component) => Self::NotSimulated,
            (component, _) => return Err(Refusal::UnknownComponent { component: component.to_owned() }),
        })
    }
}

impl Upstream {
    fn read(fields: &Table, vhost: &str) -> Self {
        Self { own_vhost: vhost.into(), fields: Rc::new(fields.clone()) }
    }

    /// These settings, and `base`'s where they have none.
    pub fn or(&self, base: &Self) -> Self {
        let mut merged = base.clone();
        for (name, value) in self.fields.iter() {
            Rc::make_mut(&mut merged.fields).insert(name, value.clone());
        }
        merged
    }

    /// `None` if it is on another broker.
    pub fn vhost(&self) -> Option<String> {
        local_vhost(self.fields.get("uri")?, &self.own_vhost)
    }

    pub fn exchange(&self) -> Option<&str> {
        self.fields.text("exchange")
    }

    pub fn trusts_user_id(&self) -> bool {
        self.fields.get("trust-user-id") == Some(&Value::Bool(true))
    }

    pub fn max_hops(&self) -> i64 {
        self.fields.get("max-hops").and_then(Value::as_integer).unwrap_or(1)
    }

    /// The link that feeds `queue`, which is in `vhost`. It declares a missing upstream queue like that one.
    pub fn queue_link(&self, id: QueueId, queue: &Queue, vhost: &str) -> Option<ShovelSettings> {
        let ack_mode = self.fields.text("ack-mode").unwrap_or("on-confirm");
        Some(ShovelSettings {
            federated_queue: Some(id),
            source: Endpoint {
                vhost: self.vhost()?,
                queue: Some(self.fields.text("queue").unwrap_or(&queue.name).to_owned()),
                queue_arguments: Table::clone(&queue.arguments),
                is_transient: !queue.durable,
                auto_delete: queue.auto_delete,
                ..Endpoint::default()
            },
            destination: Endpoint {
                vhost: vhost.to_owned(),
                queue: Some(queue.name.to_string()),
                ..Endpoint::default()
            },
            prefetch: if ack_mode == "no-ack" { 0 } else { prefetch(self.fields.get("prefetch-count")) },
            consumer_arguments: Table::from_iter([("x-priority", Value::Integer(-1))]),
            waits_for_confirm: ack_mode == "on-confirm",
            reconnect_delay: reconnect_delay(&self.fields),
            keeps_user_id: self.trusts_user_id(),
            ..ShovelSettings::default()
        })
    }
}

fn prefetch(count: Option<&Value>) -> u16 {
    count.and_then(Value::as_integer).unwrap_or(DEFAULT_PREFETCH).clamp(0, u16::MAX.into()) as u16
}

fn reconnect_delay(fields: &Table) -> Option<Micros> {
    let seconds =
        fields.get("reconnect-delay").and_then(Value::as_integer).unwrap_or(DEFAULT_RECONNECT_SECONDS);
    (seconds > 0).then(|| (seconds as Micros).saturating_mul(SECOND))
}

impl ShovelSettings {
    fn read(fields: &Table) -> Result<Option<Rc<Self>>, Refusal> {
        let has = |name| fields.get(name).is_some();
        let with_older_name = |name, older| fields.get(name).or(fields.get(older));
        match (has("src-exchange"), has("src-queue")) {
            (true, true) => return Err(Refusal::ShovelWithTwoSources),
            (false, false) => return Err(Refusal::ShovelWithoutSource),
            _ if has("dest-exchange") && has("dest-queue") => return Err(Refusal::ShovelWithTwoDestinations),
            _ => {}
        }
        let ack_mode = fields.text("ack-mode").unwrap_or("on-confirm");
        let delete_after = match with_older_name("src-delete-after", "delete-after") {
            Some(Value::Integer(_)) if ack_mode == "no-ack" => return Err(Refusal::ShovelCountWithoutAcks),
            Some(&Value::Integer(count @ 0..)) => DeleteAfter::Count(count as u64),
            Some(Value::Text(when)) if when == "queue-length" => DeleteAfter::QueueLength,
            Some(when) if when.as_text() != Some("never") => return Err(Refusal::InvalidDeleteAfter),
            _ => DeleteAfter::Never,
        };
        Ok(Endpoint::read(fields, "src").zip(Endpoint::read(fields, "dest")).map(|(source, destination)| {
            Rc::new(Self {
                federated_queue: None,
                source,
                destination,
                prefetch: prefetch(with_older_name("src-prefetch-count", "prefetch-count")),
                consumer_arguments: table(fields.get("src-consumer-args")),
                waits_for_confirm: ack_mode == "on-confirm",
                delete_after,
                reconnect_delay: reconnect_delay(fields),
                publish_properties: table(with_older_name("dest-publish-properties", "publish-properties")),
                keeps_user_id: true,
            })
        }))
    }
}

impl Endpoint {
    fn read(fields: &Table, prefix: &str) -> Option<Self> {
        let field = |name| fields.get(&format!("{prefix}-{name}"));
        let text = |name| field(name).and_then(Value::as_text).map(str::to_owned);
        Some(Self {
            vhost: local_vhost(field("uri")?, DEFAULT_VHOST)?,
            queue: text("queue"),
            exchange: text("exchange"),
            routing_key: text("exchange-key"),
            queue_arguments: table(field("queue-args")),
            predeclared: field("predeclared") == Some(&Value::Bool(true)),
            ..Self::default()
        })
    }
}

fn table(value: Option<&Value>) -> Table {
    value.and_then(Value::as_table).cloned().unwrap_or_default()
}

fn check_fields<'a>(
    value: &'a Value,
    known: &[Field],
    required: &[&'static str],
) -> Result<&'a Table, Refusal> {
    let fields = value.as_table().ok_or(Refusal::ParameterNotObject)?;
    if let Some(field) = required.iter().find(|name| fields.get(name).is_none()) {
        return Err(Refusal::MissingField { field });
    }
    for (name, value) in fields.iter() {
        let row = known.iter().find(|row| row.0 == name);
        let &(field, check) = row.ok_or_else(|| Refusal::UnknownField { field: name.to_owned() })?;
        check.run(value).map_err(|_| Refusal::InvalidField { field, value: value.clone() })?;
        if field.ends_with("uri") && first_uri(value).and_then(after_scheme).is_none() {
            return Err(Refusal::InvalidUri { field });
        }
    }
    Ok(fields)
}

fn first_uri(value: &Value) -> Option<&str> {
    value.as_list().map_or(Some(value), <[Value]>::first)?.as_text()
}

fn after_scheme(uri: &str) -> Option<&str> {
    uri.strip_prefix("amqp://").or(uri.strip_prefix("amqps://"))
}

/// The vhost of this broker that a URI names, or `default` if it names none. Other brokers are not simulated.
pub(crate) fn local_vhost(uri: &Value, default: &str) -> Option<String> {
    let address = after_scheme(first_uri(uri)?)?.split('?').next()?;
    let (authority, path) =
        address.split_once('/').map_or((address, None), |(authority, path)| (authority, Some(path)));
    let host = authority.rsplit('@').next()?;
    if !["", "localhost", "127.0.0.1"].contains(&host.strip_suffix(":5672").unwrap_or(host)) {
        return None;
    }
    match path {
        Some(path) => percent_encoding::percent_decode_str(path).decode_utf8().ok().map(String::from),
        None => Some(default.to_owned()),
    }
}
