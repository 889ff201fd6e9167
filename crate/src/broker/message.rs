//! A message's content, shared by all its copies.

use std::rc::Rc;

use super::check::Check;
use super::{ArgumentError, Body, Limit, Properties, Publish, Refusal, Version, erlang, limits};
use crate::time::{MILLISECOND, Micros, SECOND};
use crate::value::{Table, Typed, Value};

const PERSISTENT: u8 = 2;

/// Prepared once with [`Message::new`], it can be published any number of times.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Message {
    pub exchange: Rc<str>,
    pub routing_key: Rc<str>,
    pub body: Body,
    /// What headers exchanges see: the publisher's headers without `BCC`, and `x-first-death-…` and `x-last-death-…`.
    pub headers: Rc<Table>,
    pub priority: Option<u8>,
    pub ttl: Option<Micros>,
    pub delivery_mode: Option<u8>,
    /// Whether its delivery mode is 2.
    pub persistent: bool,
    pub mandatory: bool,
    /// `x-death`, latest first.
    pub deaths: Vec<Rc<Death>>,

    /// `None` if none is set, which lets publishing skip their checks.
    pub(super) properties: Option<Rc<Properties>>,
    without_headers: bool,
    /// The keys of `CC`, then those of `BCC`.
    pub(super) extra_keys: Vec<Rc<str>>,
    pub(super) bcc_keys: Vec<Rc<str>>,
    /// Its failed deliveries in the queues that it has left.
    pub(super) failures: u32,
    /// Whether it has an `x-death` that the broker keeps up, even an empty one.
    pub(super) has_died: bool,
    /// The size of its properties as the publisher encoded them. Dead-lettering does not change it.
    pub(super) property_bytes: u32,
    /// Why publishing it is refused.
    refusal: Option<Rc<Refusal>>,
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Death {
    pub queue: Rc<str>,
    pub reason: DeathReason,
    pub count: u32,
    /// This and what follows describe the first such death. The time is in whole seconds, as in AMQP.
    pub second: u64,
    pub exchange: Rc<str>,
    pub routing_keys: Vec<Rc<str>>,
    pub original_ttl: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum DeathReason {
    Rejected,
    Expired,
    MaxLength,
    DeliveryLimit,
}

impl DeathReason {
    /// As in `x-death`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Rejected => "rejected",
            Self::Expired => "expired",
            Self::MaxLength => "maxlen",
            Self::DeliveryLimit => "delivery_limit",
        }
    }
}

impl Message {
    pub fn new(mut publish: Publish) -> Rc<Self> {
        let checked = check(&publish);
        if publish.persistent {
            publish.delivery_mode = Some(PERSISTENT);
        }
        publish.without_headers &= publish.headers.is_empty();
        let extra_keys = extra_keys(&publish.headers).map(Rc::from).collect();
        let bcc_keys = keys_in(&publish.headers, "BCC").map(Rc::from).collect();
        publish.headers.remove("BCC");
        let property_bytes = property_bytes(&publish) as u32;
        Rc::new(Self {
            exchange: publish.exchange.into(),
            routing_key: publish.routing_key.into(),
            body: publish.body,
            headers: Rc::new(publish.headers),
            priority: publish.priority,
            ttl: checked.clone().unwrap_or(None),
            delivery_mode: publish.delivery_mode,
            persistent: publish.delivery_mode == Some(PERSISTENT),
            properties: shared(publish.properties),
            without_headers: publish.without_headers,
            mandatory: publish.mandatory,
            deaths: Vec::new(),
            extra_keys,
            bcc_keys,
            failures: 0,
            has_died: false,
            property_bytes,
            refusal: checked.err().map(Rc::new),
        })
    }

    #[inline]
    pub fn properties(&self) -> &Properties {
        self.properties.as_deref().unwrap_or(Properties::NONE)
    }

    /// A message that shares all of this one but its properties.
    pub fn with_properties(&self, properties: Properties) -> Rc<Self> {
        let others = self.property_bytes - self.properties().encoded_bytes() as u32;
        Rc::new(Self {
            property_bytes: others + properties.encoded_bytes() as u32,
            refusal: self.refusal.clone().or(properties.check().err().map(|limit| Rc::new(limit.into()))),
            properties: shared(properties),
            ..self.clone()
        })
    }

    /// A copy that can be kept for long without keeping a large body in memory.
    pub(crate) fn with_short_body(&self) -> Rc<Self> {
        Rc::new(Self { body: self.body.shortened(), ..self.clone() })
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.refusal.as_deref().cloned().map_or(Ok(()), Err)
    }

    /// Whether any client that may publish to its exchange may publish it.
    #[inline]
    pub(super) fn needs_no_check(&self, version: Version) -> bool {
        self.refusal.is_none()
            && self.properties.is_none()
            && self.body.size() <= version.rules().max_body_bytes
    }

    /// The bytes of its body and its own headers.
    pub(super) fn size(&self) -> usize {
        self.body.size() + limits::wire_bytes(&self.headers)
    }

    /// The routing key, then those of `CC` and `BCC`.
    pub fn routing_keys(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(&*self.routing_key).chain(self.extra_keys.iter().map(|key| &**key))
    }

    /// What a consumer sees: `headers`, and `x-death` with its times as plain seconds.
    pub fn headers_with_deaths(&self) -> Table {
        self.headers_with_death_times(|seconds| Value::Integer(seconds as i64))
    }

    /// As `headers_with_deaths`, with the times as the timestamps that AMQP carries.
    pub fn wire_headers(&self) -> Table {
        self.headers_with_death_times(|seconds| Value::Typed(Typed::Timestamp(seconds)))
    }

    fn headers_with_death_times(&self, time: fn(u64) -> Value) -> Table {
        let mut headers = Table::clone(&self.headers);
        if !self.deaths.is_empty() {
            headers.insert(
                "x-death",
                Value::List(self.deaths.iter().map(|death| death.to_value(time)).collect()),
            );
        }
        headers
    }

    /// What a client would publish to pass this message on unchanged.
    pub fn to_publish(&self) -> Publish {
        self.to_publish_with(self.wire_headers())
    }

    /// As `to_publish`, with other headers.
    pub fn to_publish_with(&self, headers: Table) -> Publish {
        Publish {
            body: self.body.clone(),
            without_headers: self.without_headers && headers.is_empty(),
            headers,
            exchange: self.exchange.to_string(),
            routing_key: self.routing_key.to_string(),
            priority: self.priority,
            expiration: self.ttl.map(|ttl| (ttl / MILLISECOND).to_string()),
            persistent: self.persistent,
            delivery_mode: self.delivery_mode,
            properties: self.properties().clone(),
            mandatory: false,
        }
    }

    /// A new message that shares this one's body, and its headers if they are the same.
    pub(crate) fn republished(&self, publish: Publish) -> Rc<Self> {
        let mut message = Self::new(publish);
        let content = Rc::make_mut(&mut message);
        content.body = self.body.clone();
        if content.headers == self.headers {
            content.headers = self.headers.clone();
        }
        message
    }

    /// A stream stores a message as AMQP 1.0, whose properties cannot be lists or tables. A dead letter shows
    /// its first expiration again, which has no effect there.
    pub(super) fn as_stored_in_stream(content: &Rc<Self>) -> Rc<Self> {
        let survives = |&(name, value): &(&str, &Value)| {
            name.starts_with("x-") || name == "CC" || !matches!(value, Value::List(_) | Value::Table(_))
        };
        let ttl = content.ttl.or(content.deaths.iter().find_map(|death| death.original_ttl));
        if ttl == content.ttl && content.headers.iter().all(|header| survives(&header)) {
            return content.clone();
        }
        let headers =
            content.headers.iter().filter(survives).map(|(name, value)| (name, value.clone())).collect();
        Rc::new(Self { headers: Rc::new(headers), ttl, ..Self::clone(content) })
    }

    pub(crate) fn headers_after_death(&self, queue: &str, reason: DeathReason) -> Rc<Table> {
        let mut headers = Table::clone(&self.headers);
        for which in if self.has_died { &["last"] } else { &["first", "last"][..] } {
            for (field, text) in [("reason", reason.code()), ("queue", queue), ("exchange", &self.exchange)] {
                headers.insert(["x-", which, "-death-", field].concat(), text.into());
            }
        }
        Rc::new(headers)
    }

    /// This message with the deaths of its publisher's `x-death`, if it has one. Malformed entries are lost.
    pub(super) fn with_published_deaths(&self) -> Option<Rc<Self>> {
        let published = self.headers.get("x-death").and_then(Value::as_list).filter(|_| !self.has_died)?;
        let deaths = published.iter().filter_map(Death::from_value).map(Rc::new).collect();
        let mut headers = Table::clone(&self.headers);
        headers.insert("x-death", Value::List(Vec::new()));
        Some(Rc::new(Self { headers: Rc::new(headers), deaths, has_died: true, ..self.clone() }))
    }

    /// This message with one more death on record. `now` counts from 1970.
    pub(super) fn after_death(&self, queue: &Rc<str>, reason: DeathReason, now: Micros) -> Self {
        let mut dead = Self { ttl: None, mandatory: false, has_died: true, ..self.clone() };
        let earlier = self.deaths.iter().position(|death| death.reason == reason && death.queue == *queue);
        let death = Rc::new(match earlier.map(|index| dead.deaths.remove(index)) {
            Some(earlier) => Death { count: earlier.count.saturating_add(1), ..Death::clone(&earlier) },
            None => Death {
                queue: queue.clone(),
                reason,
                count: 1,
                second: now / SECOND,
                exchange: self.exchange.clone(),
                routing_keys: self.visible_keys(),
                original_ttl: self.ttl,
            },
        });

        dead.deaths.insert(0, death);
        dead
    }

    fn visible_keys(&self) -> Vec<Rc<str>> {
        let mut keys = vec![self.routing_key.clone()];
        keys.extend_from_slice(&self.extra_keys);
        for bcc in &self.bcc_keys {
            if let Some(index) = keys.iter().position(|key| key == bcc) {
                keys.remove(index);
            }
        }
        keys
    }

    /// Whether it has died in `queue` with no rejection then or since.
    pub fn would_cycle(&self, queue: &str) -> bool {
        let unrejected = self.deaths.iter().take_while(|death| death.reason != DeathReason::Rejected);
        unrejected.into_iter().any(|death| *death.queue == *queue)
    }
}

impl Death {
    fn from_value(value: &Value) -> Option<Self> {
        use DeathReason::{DeliveryLimit, Expired, MaxLength, Rejected};
        let Value::Table(table) = value else { return None };
        let reason = table.text("reason")?;
        let keys = table.get("routing-keys")?.as_list()?.iter().filter_map(Value::as_text);
        Some(Self {
            queue: table.text("queue")?.into(),
            reason: [Rejected, Expired, MaxLength, DeliveryLimit]
                .into_iter()
                .find(|known| known.code() == reason)?,
            count: table.get("count")?.as_integer()?.try_into().ok()?,
            second: table.get("time")?.plain().as_integer()?.try_into().ok()?,
            exchange: table.text("exchange")?.into(),
            routing_keys: keys.map(Rc::from).collect(),
            original_ttl: table.text("original-expiration").and_then(|text| parse_expiration(text).ok()),
        })
    }

    fn to_value(&self, time: fn(u64) -> Value) -> Value {
        let mut table = Table::new();
        table.insert("count", Value::Integer(self.count.into()));
        table.insert("reason", self.reason.code().into());
        table.insert("queue", Value::from(&*self.queue));
        table.insert("time", time(self.second));
        table.insert("exchange", Value::from(&*self.exchange));
        let keys = self.routing_keys.iter().map(|key| Value::from(&**key));
        table.insert("routing-keys", Value::List(keys.collect()));
        if let Some(ttl) = self.original_ttl {
            table.insert("original-expiration", Value::Text((ttl / MILLISECOND).to_string()));
        }
        Value::Table(table)
    }
}

fn shared(properties: Properties) -> Option<Rc<Properties>> {
    (properties != *Properties::NONE).then(|| Rc::new(properties))
}

pub(super) fn extra_keys(headers: &Table) -> impl Iterator<Item = &str> + Clone {
    keys_in(headers, "CC").chain(keys_in(headers, "BCC"))
}

fn keys_in<'a>(headers: &'a Table, name: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    headers.get(name).and_then(Value::as_list).unwrap_or_default().iter().filter_map(Value::as_text)
}

/// The flags, the headers table, and each other property that is set.
fn property_bytes(publish: &Publish) -> usize {
    let expiration = publish.expiration.as_ref().map_or(0, |text| 1 + text.len());
    let small = usize::from(publish.delivery_mode.is_some()) + usize::from(publish.priority.is_some());
    // A table past Warren's limits is refused, and may be too deep to walk.
    let headers =
        limits::check_table(&publish.headers).map_or(0, |()| erlang::encoded_table_bytes(&publish.headers));
    2 + if publish.without_headers { 0 } else { headers }
        + small
        + expiration
        + publish.properties.encoded_bytes()
}

/// The message's TTL, if the broker would accept the message.
fn check(publish: &Publish) -> Result<Option<Micros>, Refusal> {
    limits::check_name(&publish.exchange)?;
    publish.properties.check()?;
    check_routing(&publish.routing_key, &publish.headers)?;
    let ttl = publish.expiration.as_ref().map(|text| {
        parse_expiration(text)
            .map_err(|error| Refusal::InvalidExpiration { text: text.clone(), error: error.into() })
    });
    let ttl = ttl.transpose()?;
    for header in ["CC", "BCC"] {
        if let Some(value) = publish.headers.get(header).filter(|value| value.as_list().is_none()) {
            return Err(Refusal::InvalidRoutingHeader { header, value: value.clone() });
        }
    }
    Ok(ttl)
}

pub(super) fn check_routing(key: &str, headers: &Table) -> Result<(), Limit> {
    limits::check_name(key)?;
    if headers.is_empty() {
        return Ok(());
    }
    limits::check_table(headers)?;
    if extra_keys(headers).count() >= limits::ROUTING_KEYS {
        return Err(Limit::RoutingKeys);
    }
    extra_keys(headers).try_for_each(limits::check_name)
}

fn parse_expiration(text: &str) -> Result<Micros, ArgumentError> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|character: char| character.is_ascii_digit());
    if rest.len() == unsigned.len() {
        return Err(ArgumentError::NoDigits);
    }
    if !rest.is_empty() {
        return Err(ArgumentError::TextAfterDigits(rest.into()));
    }
    let milliseconds = text.parse().map_err(|_| ArgumentError::TooLarge(text.into()))?;
    Check::Ttl.run(&Value::Integer(milliseconds))?;
    Ok(milliseconds as Micros * MILLISECOND)
}
