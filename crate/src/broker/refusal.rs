//! Every way in which the broker refuses a command: its fields, its reply code, its explanation and its exact text.

use std::fmt;

use super::erlang::{binary, term, type_name};
use super::{ArgumentError, Limit, QueueType, Right, Version, words};
use crate::text::{Argument, Phrase};
use crate::value::Value;

/// Each row reads: `Variant { fields } = Code, explanation, text;`.
macro_rules! refusals {
    ($($name:ident $({ $($field:ident: $kind:ty),* })? = $code:ident, $explanation:ident, $($text:expr),+;)*) => {
        /// `Display` gives RabbitMQ's own text, which is never translated.
        #[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
        pub enum Refusal {
            $($name $({ $(#[borsh(deserialize_with = "crate::snapshot::Field::read")] $field: $kind),* })?,)*
        }

        impl Refusal {
            fn reply_code(&self) -> Code {
                match self {
                    $(Self::$name { .. } => Code::$code,)*
                }
            }

            /// Plain words, to stand beside the broker's text.
            pub fn explanation(&self) -> Phrase {
                let general = match self {
                    $(Self::$name { .. } => words::$explanation(),)*
                };
                if let Self::Inequivalent { field, values, .. } = self { values.explain(general, field) } else { general }
            }

            fn detail(&self) -> String {
                match self {
                    $(Self::$name $({ $($field),* })? => fmt::format(format_args!($($text),+)),)*
                }
            }
        }
    };
}

type Name = Box<ResourceName<String>>;

refusals! {
    LimitReached { limit: Limit } = ResourceError, past_a_limit, "{}", limit.phrase();
    ChannelCrashed = Crash, bad_setting, "INTERNAL_ERROR";
    DeprecatedFeature { feature: &'static str } = InternalError, deprecated_feature,
        "Feature `{feature}` is deprecated.\nBy default, this feature is not permitted anymore.\nThe feature will be \
         removed from a future major RabbitMQ version, regardless of the configuration; actual version to be \
         determined.\nTo continue using this feature when it is not permitted by default, set the following parameter";

    LoginRefused = AccessRefused, no_vhost_access,
        "Login was refused using authentication mechanism PLAIN. For details see the broker logfile.";
    UnknownVhost { vhost: String } = NotAllowed, no_vhost_access, "vhost {vhost} not found";
    VhostDenied { vhost: String, user: String } = NotAllowed, no_vhost_access,
        "access to vhost '{vhost}' refused for user '{user}'";
    PermissionDenied { right: Right, resource: Name, user: String } = AccessRefused, no_permission,
        "{} access to {resource} refused for user '{user}'", right.name();

    ChannelAlreadyOpen = ChannelError, wrong_channel_state, "second 'channel.open' seen";
    ChannelNotOpen = ChannelError, wrong_channel_state, "expected 'channel.open'";
    TooManyChannels { open: usize, most: u16 } = NotAllowed, wrong_channel_state,
        "number of channels opened ({open}) has reached the negotiated channel_max ({most})";
    UnimplementedMethod = CommandInvalid, not_implemented, "unimplemented method";
    ImmediatePublish = NotImplemented, not_implemented, "immediate=true";
    PrefetchSize { size: u32 } = NotImplemented, not_implemented, "prefetch_size!=0 ({size})";
    InactiveFlow = NotImplemented, not_implemented, "active=false";
    RecoverWithoutRequeue = NotImplemented, not_implemented, "requeue=false";
    TransactionWithConfirms = PreconditionFailed, one_channel_mode, "cannot switch from confirm to tx mode";
    ConfirmsInTransaction = PreconditionFailed, one_channel_mode, "cannot switch from tx to confirm mode";
    NotTransactional = PreconditionFailed, wrong_channel_state, "channel is not transactional";
    PartialTransaction = PreconditionFailed, partial_transaction, "partial tx completion";
    ReplyConsumerAcknowledges = PreconditionFailed, direct_reply_rules, "reply consumer cannot acknowledge";
    SecondReplyConsumer = PreconditionFailed, direct_reply_rules, "reply consumer already set";
    NoReplyConsumer = PreconditionFailed, direct_reply_rules, "fast reply consumer does not exist";
    ForeignReplyQueue { resource: Name } = PreconditionFailed, direct_reply_rules,
        "only creator channel may consume from {resource}";
    BindingToReplyQueue = AccessRefused, reserved, "cannot bind or unbind to a volatile (direct reply-to) queue";

    NotFound { resource: Name } = NotFound, not_in_this_vhost, "no {resource}";
    NoPreviousQueue = NotFound, does_not_exist, "no previously declared queue";
    ReservedName { resource: Name } = AccessRefused, reserved,
        "{} name '{}' contains reserved prefix 'amq.*'", resource.kind, resource.name;
    DefaultExchange = AccessRefused, reserved, "operation not permitted on the default exchange";
    SystemExchange { resource: Name } = AccessRefused, reserved, "deletion of system {resource} not allowed";
    Locked { resource: Name } = ResourceLocked, locked,
        "cannot obtain exclusive access to locked {resource}. It could be originally declared on another connection \
         or the exclusive property value does not match that of the original declaration.";
    Inequivalent { resource: Name, field: &'static str, values: Box<Mismatch> } = PreconditionFailed,
        declared_differently, "inequivalent arg '{field}' for {resource}: {values}";
    InUse { resource: Name } = PreconditionFailed, still_needed, "{resource} in use";
    NotEmpty { resource: Name } = PreconditionFailed, still_needed, "{resource} not empty";

    InvalidArgument { resource: Name, argument: &'static str, error: ArgumentError } = PreconditionFailed, bad_setting,
        "invalid arg '{argument}' for {resource}: {error}";
    InvalidArgumentType { resource: Name, argument: &'static str, value: Value } = PreconditionFailed, bad_setting,
        "invalid type '{}' for arg '{argument}' in {resource}", type_name(value);
    UnsupportedArgument { resource: Name, argument: &'static str, kind: QueueType } = PreconditionFailed,
        not_for_this_type, "invalid arg '{argument}' for {resource} of queue type rabbit_{}_queue", kind.name();
    UnsupportedProperty { resource: Name, property: &'static str } = PreconditionFailed, not_for_this_type,
        "invalid property '{property}' for {resource}";
    UnsupportedServerName { kind: QueueType } = PreconditionFailed, not_for_this_type,
        "Cannot declare a server-named queue for type rabbit_{}_queue", kind.name();
    SegmentTooLarge = PreconditionFailed, bad_setting, "Exceeded max value for x-stream-max-segment-size-bytes";
    InvalidFilterSize = PreconditionFailed, bad_setting, "Invalid value for x-stream-filter-size-bytes";

    UnknownExchangeType { name: String } = PreconditionFailed, no_such_exchange_type, "unknown exchange type '{name}'";
    InvalidExchangeType { name: String } = PreconditionFailed, no_such_exchange_type, "invalid exchange type '{name}'";
    InvalidHistoryLength { value: Value } = PreconditionFailed, bad_setting,
        "Invalid argument {}, 'x-recent-history-length' must be a positive integer", term(value);
    TooManyWildcards { key: String, count: usize, most: usize } = PreconditionFailed, too_many_wildcards,
        "Topic binding key '{key}' uses {count} '#' wildcards, at most {most} are allowed";
    BindingKeyNotEmpty { key: String } = PreconditionFailed, local_random_binding,
        "Non empty binding '{key}' key not permitted";
    DestinationNotQueue = PreconditionFailed, local_random_binding, "Destination not found";
    DestinationNotClassic { kind: QueueType } = PreconditionFailed, local_random_binding,
        "Queue type rabbit_{}_queue not valid for this exchange type", kind.name();
    InvalidDelayedType = PreconditionFailed, bad_setting,
        "Invalid argument, 'x-delayed-type' must be an existing exchange type";
    HashHeaderAndProperty = PreconditionFailed, bad_setting, "hash-header and hash-property are mutually exclusive";
    UnsupportedHashProperty { property: String } = PreconditionFailed, bad_setting, "Unsupported property: {property}";
    WeightNotPositive = PreconditionFailed, bad_weight, "The binding key must be greater than 0";
    WeightNotInteger { key: String } = PreconditionFailed, bad_weight,
        "The binding key must be an integer: {}", binary(key);
    InvalidMatchMode { mode: String } = PreconditionFailed, bad_setting,
        "Invalid x-match field value {}; expected all, any, all-with-x, or any-with-x", binary(mode);
    InvalidMatchType { value: Value } = PreconditionFailed, bad_setting,
        "Invalid x-match field type {} (value {}); expected longstr", type_name(value), term(value);

    InternalExchange { resource: Name } = AccessRefused, internal_exchange, "cannot publish to internal {resource}";
    MessageTooLarge { size: usize, most: usize } = PreconditionFailed, bad_setting,
        "message size {size} is larger than configured max size {most}";
    WrongUserId { claimed: String, user: String } = PreconditionFailed, wrong_user_id,
        "user_id property set to '{claimed}' but authenticated user was '{user}'";
    InvalidExpiration { text: String, error: Box<ArgumentError> } = PreconditionFailed, bad_setting,
        "invalid expiration '{text}': {error}";
    InvalidRoutingHeader { header: &'static str, value: Value } = PreconditionFailed, bad_setting,
        "invalid message: {{unacceptable_type_in_header,\"{header}\",{}}}", type_name(value);

    ConsumerTagInUse { tag: String } = NotAllowed, bad_setting, "attempt to reuse consumer tag '{tag}'";
    ExclusiveUse { resource: Name } = AccessRefused, exclusive_use, "{resource} in exclusive use";
    UnknownDeliveryTag { tag: u64 } = PreconditionFailed, unknown_tag, "unknown delivery tag {tag}";
    ConsumerTimedOut { channel: u16, milliseconds: i64 } = PreconditionFailed, timed_out,
        "delivery acknowledgement on channel {channel} timed out. Timeout value used: {milliseconds} ms. This timeout value \
         can be configured, see consumers doc guide to learn more";
    UnsupportedGlobalQos { resource: Name } = NotImplemented, not_for_this_type,
        "{resource} does not support global qos";
    QuorumGetWithSingleActive { resource: Name, version: Version } = ResourceLocked, not_for_this_type,
        "cannot obtain access to locked {resource}. basic.get operations are not supported by {} queues \
         with single active consumer", version.rules().wording.quorum;
    QuorumConditionalDelete { resource: Name, flag: &'static str } = NotImplemented, not_for_this_type,
        "cannot delete {resource}. queue.delete operations with {flag} flag set are not supported by quorum queues";
    StreamWithoutPrefetch { resource: Name, version: Version } = PreconditionFailed, stream_needs_prefetch,
        "consumer prefetch count is not set for {}",
        version.rules().wording.stream_without_prefetch.join(&resource.to_string());
    StreamAutoAck { resource: Name, version: Version } = NotImplemented, not_for_this_type,
        "automatic acknowledgement not supported by {} {resource}", version.rules().wording.stream_auto_ack;
    StreamGet { resource: Name } = NotImplemented, not_for_this_type,
        "basic.get not supported by stream queues {resource}";
    StreamPurge { resource: Name } = NotImplemented, not_for_this_type,
        "queue.purge not supported by stream queues {resource}";

    ObjectNotFound = HttpNotFound, does_not_exist, "Object Not Found";
    VhostNotFound = BadRequest, bad_rule, "vhost_not_found";
    UnknownDefaultQueueType { name: String } = BadRequest, bad_rule, "unsupported queue type '{name}'";
    InvalidPattern { pattern: String, problem: &'static str } = BadRequest, bad_rule,
        "invalid regular expression '{pattern}': {problem}";
    PatternTooLong { most: usize } = BadRequest, bad_rule, "pattern must not exceed {most} bytes";
    UnknownPolicyTarget { apply_to: String } = BadRequest, bad_rule,
        "apply-to '{apply_to}' unrecognised; should be one of: {}", super::policy::TARGETS.join(", ");
    EmptyPolicy = BadRequest, bad_rule, "no policy provided";
    UnknownPolicyKey { key: String, value: Box<Value> } = BadRequest, bad_rule,
        "[{{{},{}}}] are not recognised policy settings", binary(key), term(value);
    InvalidPolicyValue { key: &'static str, value: Value } = BadRequest, bad_rule,
        "{} is not a valid {key} value", term(value);
    MirroringWithoutMode = BadRequest, bad_rule,
        "ha-mode must be specified to specify ha-params, ha-sync-mode or ha-promote-on-shutdown";
    InvalidMirroringParameters { mode: String, wanted: &'static str } = BadRequest, bad_rule, "ha-mode=\"{mode}\" {wanted}";
    RetryWithoutMinimum { kind: String } = BadRequest, bad_rule,
        "delayed-retry-min is required when delayed-retry-type is {kind}";
    RetryMaximumTooSmall { min: i64, max: i64 } = BadRequest, bad_rule,
        "delayed-retry-max ({max}) must not be smaller than delayed-retry-min ({min})";
    SeveralUpstreamKeys = BadRequest, bad_rule,
        "cannot specify federation-upstream, federation-upstream-set or federation-upstream-pattern together";

    UnknownComponent { component: String } = BadRequest, bad_rule, "component {component} not found";
    ParameterNotObject = BadRequest, bad_rule, "the value should be an object";
    UpstreamSetNotList = BadRequest, bad_rule, "an upstream set should be a list";
    MissingField { field: &'static str } = BadRequest, bad_rule, "Key \"{field}\" not found";
    UnknownField { field: String } = BadRequest, bad_rule, "Unrecognised term {field}";
    InvalidField { field: &'static str, value: Value } = BadRequest, bad_rule, "{} is not a valid {field}", term(value);
    InvalidUri { field: &'static str } = BadRequest, bad_rule, "{field} is not a valid URI";
    ShovelWithoutSource = BadRequest, bad_rule, "Must specify 'src-exchange' or 'src-queue'";
    ShovelWithTwoSources = BadRequest, bad_rule, "Cannot specify 'src-exchange' and 'src-queue'";
    ShovelWithTwoDestinations = BadRequest, bad_rule, "Cannot specify 'dest-exchange' and 'dest-queue'";
    ShovelCountWithoutAcks = BadRequest, bad_rule, "Cannot specify 'no-ack' and numerical 'delete-after'";
    InvalidDeleteAfter = BadRequest, bad_rule, "delete-after should be a number, \"never\" or \"queue-length\"";
}

enum Code {
    BadRequest,
    HttpNotFound,
    AccessRefused,
    NotFound,
    ResourceLocked,
    PreconditionFailed,
    CommandInvalid,
    ChannelError,
    ResourceError,
    NotAllowed,
    NotImplemented,
    InternalError,
    Crash,
}

impl Code {
    /// Its number, and the name that the text starts with, if any.
    fn parts(self) -> (u16, Option<&'static str>) {
        match self {
            Self::BadRequest => (400, None),
            Self::HttpNotFound => (404, None),
            Self::AccessRefused => (403, Some("ACCESS_REFUSED")),
            Self::NotFound => (404, Some("NOT_FOUND")),
            Self::ResourceLocked => (405, Some("RESOURCE_LOCKED")),
            Self::PreconditionFailed => (406, Some("PRECONDITION_FAILED")),
            Self::CommandInvalid => (503, Some("COMMAND_INVALID")),
            Self::ChannelError => (504, Some("CHANNEL_ERROR")),
            Self::ResourceError => (506, Some("RESOURCE_ERROR")),
            Self::NotAllowed => (530, Some("NOT_ALLOWED")),
            Self::NotImplemented => (540, Some("NOT_IMPLEMENTED")),
            Self::InternalError => (541, Some("INTERNAL_ERROR")),
            Self::Crash => (541, None),
        }
    }
}

impl Refusal {
    /// An AMQP reply code, or an HTTP status for what only the management API does.
    pub fn code(&self) -> u16 {
        self.reply_code().parts().0
    }

    /// Set if the cause is one of Warren's limits, not a rule of RabbitMQ's.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::LimitReached { limit } = self { Some(*limit) } else { None }
    }

    /// AMQP's hard errors close the connection; the others close only the channel.
    pub fn closes_connection(&self) -> bool {
        self.code() >= 500 && self.limit().is_none()
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self::LimitReached { limit }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(name) = self.reply_code().parts().1 else { return formatter.write_str(&self.detail()) };
        let mut text = format!("{name} - {}", self.detail());
        // The reply text is an AMQP short string.
        if text.len() > 255 {
            text.truncate((0..=252).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0));
            text.push_str("...");
        }
        formatter.write_str(&text)
    }
}

impl std::error::Error for Refusal {}

mod json {
    #[derive(serde::Serialize)]
    #[cfg_attr(feature = "js", derive(tsify::Tsify))]
    struct Refusal {
        /// An AMQP reply code, or an HTTP status for what only the management API does.
        code: u16,
        text: String,
    }

    impl serde::Serialize for super::Refusal {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Refusal { code: self.code(), text: self.to_string() }.serialize(serializer)
        }
    }
}

/// A property or an argument that a redeclaration gives differently. `None` is an absent argument.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Mismatch {
    pub received: Option<Value>,
    pub current: Option<Value>,
}

impl Mismatch {
    fn explain(&self, general: Phrase, field: &str) -> Phrase {
        let [received, current] = [&self.received, &self.current].map(|value| match value {
            Some(value) => Argument::from(value.as_text().map_or_else(|| term(value), str::to_owned)),
            None => words::not_set().into(),
        });
        words::inequivalent(general, field, current, received)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_both = self.received.is_some() && self.current.is_some();
        let [received, current] = [&self.received, &self.current].map(|value| {
            let Some(value) = value else { return "none".to_owned() };
            let plain = value.as_text().map_or_else(|| term(value), str::to_owned);
            if has_both {
                format!("'{plain}'")
            } else {
                format!("the value '{plain}' of type '{}'", type_name(value))
            }
        });
        write!(formatter, "received {received} but current is {current}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum ResourceKind {
    Exchange,
    Queue,
}

impl fmt::Display for ResourceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Queue { "queue" } else { "exchange" })
    }
}

/// A queue or an exchange by name, which need not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct ResourceName<Text> {
    pub kind: ResourceKind,
    pub name: Text,
    pub vhost: Text,
}

pub(super) type Resource<'a> = ResourceName<&'a str>;

impl Resource<'_> {
    pub(super) fn owned(self) -> Name {
        Box::new(ResourceName { kind: self.kind, name: self.name.to_owned(), vhost: self.vhost.to_owned() })
    }

    pub(super) fn not_found(self) -> Refusal {
        Refusal::NotFound { resource: self.owned() }
    }

    /// Refuses a redeclaration in which this field differs.
    pub(super) fn require_same(
        self,
        field: &'static str,
        received: Option<&Value>,
        current: Option<&Value>,
    ) -> Result<(), Refusal> {
        if received == current {
            return Ok(());
        }
        let values = Box::new(Mismatch { received: received.cloned(), current: current.cloned() });
        Err(Refusal::Inequivalent { resource: self.owned(), field, values })
    }

    pub(super) fn require_same_flag(
        self,
        field: &'static str,
        received: bool,
        current: bool,
    ) -> Result<(), Refusal> {
        self.require_same(field, Some(&Value::Bool(received)), Some(&Value::Bool(current)))
    }
}

impl fmt::Display for ResourceName<String> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} '{}' in vhost '{}'", self.kind, self.name, self.vhost)
    }
}
