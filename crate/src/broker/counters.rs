//! What has become of every copy.

/// Why the broker discarded a copy.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub enum DropReason {
    /// No binding took it, and it was not mandatory.
    Unroutable,
    /// No binding of the dead-letter exchange took it.
    DeadLetterUnroutable,
    /// It was published to an exchange that does not exist.
    MissingExchange,
    /// The publish was refused: no permission, an internal exchange, a bad property.
    RefusedPublish,
    /// The queue names a dead-letter exchange that does not exist.
    MissingDeadLetterExchange,
    /// This and the next three: it died in a queue that has no dead-letter exchange.
    Expired,
    Rejected,
    Overflow,
    DeliveryLimit,
    /// The queue was full, and its overflow is `reject-publish`.
    QueueFull,
    /// It would have returned to a queue that it died in, with no rejection in between.
    DeadLetterCycle,
    Purged,
    QueueDeleted,
    LostOnRestart,
    /// It left a stream by age or size.
    Retention,
    /// A reader did not acknowledge it. The stream keeps the message, but does not send it again.
    NotRedelivered,
    /// It was waiting in a delayed-message exchange that was deleted.
    ExchangeDeleted,
    /// One of Warren's own [limits](super::limits).
    Limit,
    /// It reached an exchange whose type is [not simulated](super::NotSimulated). RabbitMQ may well deliver it.
    NotSimulated,
    /// Its transaction was rolled back, or its channel closed before the commit.
    Uncommitted,
}

impl DropReason {
    pub const ALL: [Self; 20] = [
        Self::Unroutable,
        Self::DeadLetterUnroutable,
        Self::MissingExchange,
        Self::RefusedPublish,
        Self::MissingDeadLetterExchange,
        Self::Expired,
        Self::Rejected,
        Self::Overflow,
        Self::DeliveryLimit,
        Self::QueueFull,
        Self::DeadLetterCycle,
        Self::Purged,
        Self::QueueDeleted,
        Self::LostOnRestart,
        Self::Retention,
        Self::NotRedelivered,
        Self::ExchangeDeleted,
        Self::Limit,
        Self::NotSimulated,
        Self::Uncommitted,
    ];

    /// The code of each reason, in the order of `ALL`.
    pub const CODES: [&str; Self::ALL.len()] = {
        let (mut codes, mut index) = ([""; Self::ALL.len()], 0);
        while index < codes.len() {
            codes[index] = Self::ALL[index].code();
            index += 1;
        }
        codes
    };

    /// A stable name for data.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Unroutable => "unroutable",
            Self::DeadLetterUnroutable => "dead_letter_unroutable",
            Self::MissingExchange => "missing_exchange",
            Self::RefusedPublish => "refused_publish",
            Self::MissingDeadLetterExchange => "missing_dead_letter_exchange",
            Self::Expired => "expired",
            Self::Rejected => "rejected",
            Self::Overflow => "overflow",
            Self::DeliveryLimit => "delivery_limit",
            Self::QueueFull => "queue_full",
            Self::DeadLetterCycle => "dead_letter_cycle",
            Self::Purged => "purged",
            Self::QueueDeleted => "queue_deleted",
            Self::LostOnRestart => "lost_on_restart",
            Self::Retention => "retention",
            Self::NotRedelivered => "not_redelivered",
            Self::ExchangeDeleted => "exchange_deleted",
            Self::Limit => "limit",
            Self::NotSimulated => "not_simulated",
            Self::Uncommitted => "uncommitted",
        }
    }
}

/// Kept for the whole broker, for each queue and for each exchange.
#[derive(Clone, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Counters {
    /// Publishes by clients, refused ones included. Zero for a queue.
    pub published: u64,
    /// Copies made: one for each queue reached, and one for a publish or dead letter that reached none.
    pub copies: u64,
    pub enqueued: u64,
    pub delivered: u64,
    pub requeued: u64,
    pub ready: u64,
    /// Includes dead letters that an at-least-once queue keeps until they can be handed over.
    pub unacked: u64,
    /// Waiting in a delayed-message exchange, or in a quorum queue for a delayed retry.
    pub delayed: u64,
    /// Includes deliveries to consumers that acknowledge automatically.
    pub acked: u64,
    pub returned: u64,
    /// Handed to a dead-letter exchange, which makes new copies.
    pub dead_lettered: u64,
    /// Let go by a delayed-message exchange, which makes new copies.
    pub released: u64,
    pub(super) drops: [u64; DropReason::ALL.len()],
}

impl Counters {
    pub fn dropped(&self) -> u64 {
        self.drops.iter().sum()
    }

    pub fn dropped_for(&self, reason: DropReason) -> u64 {
        self.drops[reason as usize]
    }

    /// The reasons that have occurred, with their counts.
    pub fn drops(&self) -> impl Iterator<Item = (DropReason, u64)> + '_ {
        DropReason::ALL.into_iter().zip(self.drops).filter(|&(_, count)| count > 0)
    }

    pub fn held(&self) -> u64 {
        self.ready + self.unacked + self.delayed
    }

    /// Equals `copies` after every command.
    pub fn accounted_for(&self) -> u64 {
        self.held() + self.acked + self.returned + self.dead_lettered + self.released + self.dropped()
    }
}
