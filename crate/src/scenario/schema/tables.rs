//! The fields of each statement.
//!
//! A row is `Name "spelling": place(shape).modifier()`, or a row from `shared`. The first row that has a name
//! gives its spelling, which declares the [`FieldName`]. Later rows with that name leave the spelling out.
//!
//! Stored scenarios must keep their meaning, so a default never changes, and a statement whose last
//! unnamed value is optional free text (`bind`) never gains a flag.

use super::Place::{Arrow, Time};
use super::Shape::{
    Age, BrokerChoice, Chance, Choice, Comparison, Count, Duration, DurationComparison, Flag, Integer, Key,
    Milliseconds, Name, Node, Rate, Reference, Scalar, Size, Table, Text,
};
use super::field::{named, positional, unnamed};
use super::{
    AckMode, AnswerKind, BodyEncoding, FailBy, Field, OnFail, Shape, Spread, Timing, Truth, WantedEnd,
};
use crate::broker::{DropReason, Version};
use crate::scenario::NodeKind::{self, Consumer, Exchange, Producer, Queue};
use crate::scenario::limits;

const fn up_to(most: u64) -> Shape {
    Count { least: 0, most }
}

/// The largest whole number that JavaScript holds exactly.
const HUGE: u64 = (1 << 53) - 1;

const MAYBE_AT: Field = Field { common: false, ..AT.optional() };
const QUEUE_TYPE: Shape = BrokerChoice(&["classic", "quorum", "stream"]);
const OVERFLOW_MODE: Shape = BrokerChoice(&["drop-head", "reject-publish", "reject-publish-dlx"]);
const SHOVEL_END: Shape = Node(&[Queue, Exchange]);
const AT_ONCE: Shape = Count { least: 1, most: limits::BURST };
const CLIENT: Shape = Node(&[Consumer, Producer]);
const SOME_INSTANCES: Shape = Count { least: 1, most: limits::INSTANCES };
const EXCHANGE_TYPE: Shape = BrokerChoice(&[
    "direct",
    "fanout",
    "topic",
    "headers",
    "x-consistent-hash",
    "x-delayed-message",
    "x-modulus-hash",
    "x-random",
    "x-local-random",
    "x-recent-history",
]);
const DELAYED_TYPE: Shape = BrokerChoice(&["direct", "fanout", "topic", "headers"]);
const POLICY_TARGET: Shape =
    BrokerChoice(&["all", "queues", "exchanges", "classic_queues", "quorum_queues", "streams"]);

schema! {
    shared {
        AT = At "at": unnamed(Duration, Time);
        NAME = Name "name": positional(Name);
        VHOST = Vhost "vhost": named(Name).or("/");
        USER = User "user": named(Name);
        ARGUMENTS = Arguments "arguments": named(Table);
        TRANSIENT = Transient "transient": named(Flag);
        AUTO_DELETE = AutoDelete "auto-delete": named(Flag);
        EXCLUSIVE = Exclusive "exclusive": named(Flag);
        START = Start "start": named(Duration).or("0s");
        INSTANCES = Instances "instances": named(up_to(limits::INSTANCES));
        ROUND_TRIP = RoundTrip "round-trip": named(Duration).or("0s");
        RECOVER = Recover "recover": named(Duration).or("2s");
        ANY_NODE = Node "node": positional(Node(&NodeKind::ALL));
        ALTERNATE = Alternate "alternate": named(Reference(Exchange)).sets("alternate-exchange");

        // A queue and a policy take these under the same names; the broker's names differ by `x-`.
        QUEUE_TTL = Ttl "ttl": named(Milliseconds).common();
        DLX = Dlx "dlx": named(Reference(Exchange)).common();
        DLX_KEY = DlxKey "dlx-key": named(Key).common();
        MAX_LENGTH = MaxLength "max-length": named(up_to(HUGE)).common();
        OVERFLOW = Overflow "overflow": named(OVERFLOW_MODE).common();
        MAX_BYTES = MaxBytes "max-bytes": named(Size { most: HUGE });
        EXPIRES = Expires "expires": named(Milliseconds);
        DELIVERY_LIMIT = DeliveryLimit "delivery-limit": named(Integer);
        DLX_STRATEGY = DlxStrategy "dlx-strategy": named(BrokerChoice(&["at-most-once", "at-least-once"]));
        DELAYED_RETRY = DelayedRetry "delayed-retry": named(BrokerChoice(&["all", "failed", "returned", "disabled"]));
        DELAYED_RETRY_MIN = DelayedRetryMin "delayed-retry-min": named(Milliseconds);
        DELAYED_RETRY_MAX = DelayedRetryMax "delayed-retry-max": named(Milliseconds);
        CONSUMER_TIMEOUT = ConsumerTimeout "consumer-timeout": named(Milliseconds);
        MAX_AGE = MaxAge "max-age": named(Age);
        SEGMENT_BYTES = SegmentBytes "segment-bytes": named(Size { most: HUGE });

        OPERATOR = Operator "operator": named(Flag);
        KEY = Key "key": named(Key).distribution().common();
        HEADERS = Headers "headers": named(Table).distribution();
        PRIORITY = Priority "priority": named(up_to(255)).distribution();
        TTL = Ttl: named(Milliseconds).distribution();
        MANDATORY = Mandatory "mandatory": named(Flag);
        BODY = Body "body": named(Text).distribution();
        BODY_ENCODING = BodyEncoding "body-encoding":
            named(Choice(BodyEncoding::WORDS)).or(BodyEncoding::Text.word());
        SIZE = Size "size": named(Size { most: limits::BODY_BYTES });
        REPLY_TO = ReplyTo "reply-to": named(Reference(Queue));
        CORRELATION_ID = CorrelationId "correlation-id": named(Name).distribution();
        CONTENT_TYPE = ContentType "content-type": named(Name).distribution();
        CONTENT_ENCODING = ContentEncoding "content-encoding": named(Name).distribution();
        MESSAGE_ID = MessageId "message-id": named(Name).distribution();
        MESSAGE_TYPE = Type: named(Name).distribution();
        TIMESTAMP = Timestamp "timestamp": named(up_to(HUGE));
        USER_ID = UserId "user-id": named(Name).distribution();
        APP_ID = AppId "app-id": named(Name).distribution();
        CLUSTER_ID = ClusterId "cluster-id": named(Name).distribution();

        MESSAGE = Message "message": named(up_to(HUGE));
        FRESH = Fresh "fresh": named(Flag);
        SHOW = Show "show": named(Choice(&["code"]));
        SPEED = Speed "speed": named(Choice(&["1", "2", "5", "10", "60"])).or("1");
    }

    TEXT { Text "text": positional(Text) }

    RABBITMQ { Version "version": positional(Choice(&Version::NAMES)) }

    SEED { Number "number": positional(up_to(HUGE)) }

    VHOST_FIELDS { NAME, DefaultQueueType "default-queue-type": named(QUEUE_TYPE).common() }

    USER_FIELDS {
        NAME,
        Configure "configure": named(Text).or(".*").common(),
        Write "write": named(Text).or(".*").common(),
        Read "read": named(Text).or(".*").common(),
        VHOST.common(),
    }

    EXCHANGE {
        NAME,
        Type "type": positional(EXCHANGE_TYPE).or("direct"),
        ALTERNATE.common(),
        DelayedType "delayed-type": named(DELAYED_TYPE).sets("x-delayed-type"),
        HashHeader "hash-header": named(Text).sets("hash-header"),
        HashProperty "hash-property":
            named(BrokerChoice(&["correlation_id", "message_id", "timestamp"])).sets("hash-property"),
        HistoryLength "history-length": named(Integer).sets("x-recent-history-length"),
        Internal "internal": named(Flag),
        AUTO_DELETE,
        TRANSIENT,
        ARGUMENTS,
        VHOST,
        USER,
        MAYBE_AT,
    }

    QUEUE {
        NAME,
        Type: positional(QUEUE_TYPE).optional().sets("x-queue-type"),
        QUEUE_TTL.sets("x-message-ttl"),
        DLX.sets("x-dead-letter-exchange"),
        DLX_KEY.sets("x-dead-letter-routing-key"),
        MAX_LENGTH.sets("x-max-length"),
        OVERFLOW.sets("x-overflow"),
        MAX_BYTES.sets("x-max-length-bytes"),
        MaxPriority "max-priority": named(up_to(255)).sets("x-max-priority"),
        DELIVERY_LIMIT.sets("x-delivery-limit"),
        DLX_STRATEGY.sets("x-dead-letter-strategy"),
        DELAYED_RETRY.sets("x-delayed-retry-type"),
        DELAYED_RETRY_MIN.sets("x-delayed-retry-min"),
        DELAYED_RETRY_MAX.sets("x-delayed-retry-max"),
        CONSUMER_TIMEOUT.sets("x-consumer-timeout"),
        MAX_AGE.sets("x-max-age"),
        SEGMENT_BYTES.sets("x-stream-max-segment-size-bytes"),
        SingleActive "single-active": named(Flag).sets("x-single-active-consumer"),
        EXPIRES.sets("x-expires"),
        EXCLUSIVE,
        ServerNamed "server-named": named(Flag),
        AUTO_DELETE,
        TRANSIENT,
        ARGUMENTS,
        VHOST,
        USER,
        MAYBE_AT,
    }

    POLICY {
        NAME,
        Pattern "pattern": positional(Text),
        ApplyTo "apply-to": named(POLICY_TARGET).or("all").common(),
        Priority: named(Integer).or("0").common(),
        QUEUE_TTL.sets("message-ttl"),
        DLX.sets("dead-letter-exchange"),
        DLX_KEY.sets("dead-letter-routing-key"),
        MAX_LENGTH.sets("max-length"),
        OVERFLOW.sets("overflow"),
        MAX_BYTES.sets("max-length-bytes"),
        DELIVERY_LIMIT.sets("delivery-limit"),
        DLX_STRATEGY.sets("dead-letter-strategy"),
        DELAYED_RETRY.sets("delayed-retry-type"),
        DELAYED_RETRY_MIN.sets("delayed-retry-min"),
        DELAYED_RETRY_MAX.sets("delayed-retry-max"),
        CONSUMER_TIMEOUT.sets("consumer-timeout"),
        MAX_AGE.sets("max-age"),
        SEGMENT_BYTES.sets("stream-max-segment-size-bytes"),
        EXPIRES.sets("expires"),
        ALTERNATE,
        Upstream "upstream": named(Name).sets("federation-upstream"),
        UpstreamSet "upstream-set": named(Name).sets("federation-upstream-set"),
        Definition "definition": named(Table),
        OPERATOR,
        FromUpgrade "from-upgrade": named(Flag),
        VHOST,
        MAYBE_AT,
    }

    CLEAR_POLICY { AT, Policy "policy": positional(Name), OPERATOR, VHOST }

    UPSTREAM {
        NAME,
        FromVhost "from-vhost": unnamed(Name, Arrow("<-")),
        Exchange "exchange": named(Reference(Exchange)).sets("exchange").in_vhost(FieldName::FromVhost).common(),
        Queue: named(Reference(Queue)).sets("queue").in_vhost(FieldName::FromVhost),
        MaxHops "max-hops": named(Count { least: 1, most: 32_767 }).sets("max-hops"),
        Definition: named(Table),
        VHOST.common(),
    }

    SHOVEL {
        NAME,
        Source "source": positional(SHOVEL_END).in_vhost(FieldName::FromVhost),
        Destination "destination": unnamed(SHOVEL_END, Arrow("->")).in_vhost(FieldName::ToVhost),
        FromVhost: named(Name).common(),
        ToVhost "to-vhost": named(Name).common(),
        Key: named(Key).sets("src-exchange-key"),
        ToKey "to-key": named(Key).sets("dest-exchange-key"),
        Definition: named(Table),
        VHOST,
    }

    BIND {
        Source: positional(Reference(Exchange)),
        Destination: unnamed(Node(&[Queue, Exchange]), Arrow("->")),
        Key: positional(Key).optional(),
        Headers: named(Table),
        Match "match": named(BrokerChoice(&["all", "any", "all-with-x", "any-with-x"])).sets("x-match"),
        ARGUMENTS,
        VHOST,
        USER,
        MAYBE_AT,
    }

    PRODUCER {
        NAME,
        Exchanges "exchanges": unnamed(Reference(Exchange), Arrow("->")).list().optional(),
        KEY,
        Rate "rate": named(Rate).or("1/s").common(),
        Count "count": named(up_to(HUGE)).common(),
        INSTANCES.or("1"),
        Timing "timing": named(Choice(Timing::WORDS)).or(Timing::Steady.word()),
        Burst "burst": named(AT_ONCE).or("1"),
        ROUND_TRIP,
        RECOVER,
        START,
        HEADERS,
        PRIORITY,
        TTL,
        MANDATORY,
        TRANSIENT,
        BODY.common(),
        BODY_ENCODING,
        SIZE,
        NoConfirms "no-confirms": named(Flag),
        Resend "resend": named(Count { least: 1, most: limits::RESENDS }),
        ResendDelay "resend-delay": named(Duration).or("1s").needs(FieldName::Resend),
        REPLY_TO,
        Timeout "timeout": named(Duration).needs(FieldName::ReplyTo),
        CORRELATION_ID,
        CONTENT_TYPE,
        CONTENT_ENCODING,
        MESSAGE_ID,
        MESSAGE_TYPE,
        TIMESTAMP,
        USER_ID,
        APP_ID,
        CLUSTER_ID,
        VHOST,
        USER,
    }

    CONSUMER {
        NAME,
        Queues "queues": unnamed(Reference(Queue), Arrow("<-")).list().optional(),
        Prefetch "prefetch": named(up_to(65_535)).or("0").common(),
        Work "work": named(Duration).distribution().or("0s").common(),
        INSTANCES.or("1").common(),
        ROUND_TRIP.common(),
        Spread "spread": named(Choice(Spread::WORDS)).or(Spread::Fixed.word()),
        Ack "ack": named(Choice(AckMode::WORDS)).or(AckMode::Manual.word()).common(),
        Fail "fail": named(Chance).or("0%").common(),
        OnFail "on-fail": named(Choice(OnFail::WORDS)).or(OnFail::Reject.word()).common(),
        FailBy "fail-by": named(Choice(FailBy::WORDS)).or(FailBy::Reject.word()),
        Poison "poison": named(Key).list(),
        Forward "forward": named(Reference(Exchange)),
        ForwardKey "forward-key": named(Key).needs(FieldName::Forward),
        Retry "retry": named(Reference(Exchange)).common(),
        RetryKeys "retry-keys": named(Key).list().needs(FieldName::Retry),
        RetryDelays "retry-delays": named(Milliseconds).list().needs(FieldName::Retry),
        RetryHeader "retry-header": named(Name).or("x-retry-count").needs(FieldName::Retry),
        Reply "reply": named(Flag),
        ReplyBody "reply-body": named(Text).needs(FieldName::Reply),
        MANDATORY,
        RECOVER,
        START,
        Priority: named(Integer).sets("x-priority"),
        EXCLUSIVE,
        Offset "offset": named(Scalar).sets("x-stream-offset"),
        CONSUMER_TIMEOUT.sets("x-consumer-timeout"),
        GlobalPrefetch "global-prefetch": named(up_to(65_535)),
        ARGUMENTS,
        VHOST,
        USER,
    }

    PUBLISH {
        AT,
        Exchange: positional(Reference(Exchange)),
        KEY,
        BODY.common(),
        HEADERS.common(),
        PRIORITY,
        TTL,
        MANDATORY.common(),
        TRANSIENT,
        BODY_ENCODING,
        SIZE,
        Count: named(AT_ONCE).or("1"),
        REPLY_TO,
        CORRELATION_ID,
        CONTENT_TYPE,
        CONTENT_ENCODING,
        MESSAGE_ID,
        MESSAGE_TYPE,
        TIMESTAMP,
        USER_ID,
        APP_ID,
        CLUSTER_ID,
        VHOST,
    }

    PURGE { AT, Queue "queue": positional(Reference(Queue)), VHOST }

    DELETE {
        AT,
        Node: positional(Node(&[Queue, Exchange])),
        IfUnused "if-unused": named(Flag),
        IfEmpty "if-empty": named(Flag),
        VHOST,
    }

    ON_CLIENT { AT, Node: positional(CLIENT), Instances: named(SOME_INSTANCES), VHOST }

    SCALE { AT, Node: positional(CLIENT), INSTANCES.required(), VHOST }

    SETTLE {
        AT,
        Node: positional(Node(&[Consumer])),
        Tag "tag": named(up_to(HUGE)),
        Instance "instance": named(SOME_INSTANCES),
        VHOST,
    }

    RESTART { AT }

    EXPECT {
        AT,
        ANY_NODE.optional(),
        Published "published": named(Comparison),
        Enqueued "enqueued": named(Comparison),
        Ready "ready": named(Comparison),
        Unacked "unacked": named(Comparison),
        Delivered "delivered": named(Comparison),
        Acked "acked": named(Comparison),
        Requeued "requeued": named(Comparison),
        DeadLettered "dead-lettered": named(Comparison),
        Returned "returned": named(Comparison),
        Dropped "dropped": named(Comparison),
        Reason "reason": named(Choice(&DropReason::CODES)).needs(FieldName::Dropped),
        Consumers "consumers": named(Comparison),
        Confirmed "confirmed": named(Comparison),
        Nacked "nacked": named(Comparison),
        Refused "refused": named(Comparison),
        MissedNacks "missed-nacks": named(Comparison),
        Resent "resent": named(Comparison),
        Replies "replies": named(Comparison),
        Timeouts "timeouts": named(Comparison),
        Unanswered "unanswered": named(Comparison),
        LateReplies "late-replies": named(Comparison),
        StrayReplies "stray-replies": named(Comparison),
        Failed "failed": named(Comparison),
        Lost "lost": named(Comparison),
        MeanLatency "mean-latency": named(DurationComparison),
        P50 "p50": named(DurationComparison),
        P95 "p95": named(DurationComparison),
        P99 "p99": named(DurationComparison),
        MaxLatency "max-latency": named(DurationComparison),
        PeakBacklog "peak-backlog": named(Comparison),
        CatchUp "catch-up": named(DurationComparison),
        OutOfOrder "out-of-order": named(Comparison),
        Pending "pending": named(Comparison),
        Key: named(Key),
        Keys "keys": named(Key).list(),
        Headers: named(Table),
        Exists "exists": named(Flag),
        Refusal "refusal": named(Text),
        VHOST,
    }

    NOTE { MAYBE_AT, ANY_NODE.optional(), Text: positional(Text), Until "until": named(Duration), VHOST }

    PIN { ANY_NODE, X "x": positional(Integer), Y "y": positional(Integer), VHOST }

    KEEP {
        Section "section": positional(Name),
        Entry "entry": positional(Table).optional(),
        Json "json": named(Text),
        Extra "extra": named(Flag),
        Refused: named(Text),
    }

    STEP {
        MAYBE_AT,
        ANY_NODE.optional(),
        Text: positional(Text),
        MESSAGE,
        Knobs "knobs": named(Text),
        FRESH,
        SPEED,
        SHOW,
        VHOST,
    }

    TASK { ANY_NODE.optional(), Text: positional(Text), FRESH, SPEED, SHOW, VHOST }

    PREDICT {
        ANY_NODE.optional(),
        Text: positional(Text),
        Answer "answer": named(Choice(AnswerKind::WORDS)).or(AnswerKind::Number.word()),
        MESSAGE,
        FRESH,
        SPEED,
        SHOW,
        VHOST,
    }

    MYTH { Text: positional(Text), Verdict "verdict": named(Choice(Truth::WORDS)) }

    EACH {
        Node: positional(Node(&[Queue, Consumer])).optional(),
        Key: named(Key).list(),
        Only "only": named(Flag),
        Ends "ends": named(Choice(WantedEnd::WORDS)),
        MayDrop "may-drop": named(Choice(&DropReason::CODES)).list(),
        Copies "copies": named(Comparison),
        Tries "tries": named(Comparison),
        After "after": named(Duration),
        Within "within": named(Duration),
        VHOST,
    }

    LOCK { ANY_NODE.optional(), Fields "fields": positional(Name).list() }

    NOTHING {}
}

/// The fields of `bind`, except that the time is required.
pub const UNBIND: &[Field] = &{
    let mut fields: [Field; BIND.len()] = *BIND.first_chunk().unwrap();
    fields[BIND.len() - 1] = AT;
    fields
};
