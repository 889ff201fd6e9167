//! A channel: its modes, its prefetch, and what closing it gives back.

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::rc::Rc;

use super::ids::Names;
use super::queue::Departure;
use super::unacked::Unacked;
use super::{
    Broker, ClientId, ConsumerId, Entry, ExchangeId, Message, MessageId, QueueId, Refusal, Settlement,
};
use crate::time::{Micros, SECOND};

/// A channel that holds nothing hibernates after so long, which stops its ticks.
const HIBERNATE_AFTER: Micros = SECOND;

#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Ticks {
    pub started: Micros,
    hibernates_at: Micros,
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Channel {
    /// Tells this channel from the client's earlier ones.
    pub generation: u32,
    pub mode: Mode,
    pub last_tag: u64,
    pub unacked: Unacked,
    /// The delivery tags that can still be settled, though their queue has taken the messages back.
    pub timed_out: BTreeMap<u64, ConsumerId>,
    pub ticks: Ticks,
    /// May include some that the broker has cancelled.
    pub consumers: Vec<ConsumerId>,
    pub consumer_tags: Names<ConsumerId>,
    pub prefetch: u16,
    pub global_prefetch: u16,
    pub global_used: usize,
    /// Whether its client is behind with reading, as when the writer of a RabbitMQ channel runs out of credit.
    pub is_throttled: bool,
    /// What an empty queue name stands for.
    pub last_declared: Option<Rc<str>>,
    /// The exchange last published to, which has passed the checks.
    pub checked_exchange: Option<ExchangeId>,
    /// The names of quorum queues that it has read, and that were deleted without its being told. Only the
    /// latest [`KEPT_AFTER_DELETION`](super::limits::KEPT_AFTER_DELETION) are kept.
    pub stale_queues: VecDeque<Rc<str>>,
    /// Where direct replies go. It is deleted once its consumer has cancelled.
    pub reply_queue: Option<QueueId>,
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) enum Mode {
    #[default]
    Closed,
    Plain,
    /// With the number of messages published since `confirm.select`.
    Confirm(u64),
    Transaction(Box<Transaction>),
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Transaction {
    pub publishes: Vec<Uncommitted>,
    /// Delivery tags, in runs that are settled alike.
    pub settlements: Vec<(Settlement, Vec<u64>)>,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Uncommitted {
    pub exchange: ExchangeId,
    pub content: Rc<Message>,
    pub parent: Option<MessageId>,
    pub queues: Vec<QueueId>,
}

impl Channel {
    /// Notes that the channel has work to do, which starts its ticks afresh if it was hibernating.
    #[inline]
    pub fn wake(&mut self, now: Micros) {
        if now >= self.ticks.hibernates_at && self.unacked.len() == 0 {
            self.ticks.started = now;
        }
        self.ticks.hibernates_at = now + HIBERNATE_AFTER;
    }

    /// Whether classic queues must pass its consumers by, whatever credit each has.
    pub fn is_globally_full(&self) -> bool {
        self.is_throttled
            || (self.global_prefetch > 0 && self.global_used >= usize::from(self.global_prefetch))
    }

    /// A settled delivery no longer counts towards the global prefetch. A `get` never did.
    #[inline]
    pub fn release_prefetch(&mut self, entry: &Entry) {
        self.global_used = self.global_used.saturating_sub(entry.consumer.is_some().into());
    }

    #[inline]
    pub fn is_transactional(&self) -> bool {
        matches!(self.mode, Mode::Transaction(_))
    }

    /// Counts a publish, and gives the tag of its confirm if it gets one.
    #[inline]
    pub fn next_confirm_tag(&mut self) -> Option<u64> {
        let Mode::Confirm(published) = &mut self.mode else { return None };
        *published += 1;
        Some(*published)
    }

    pub fn select_confirms(&mut self) -> Result<(), Refusal> {
        match self.mode {
            Mode::Transaction(_) => return Err(Refusal::ConfirmsInTransaction),
            Mode::Confirm(_) => {}
            Mode::Closed | Mode::Plain => self.mode = Mode::Confirm(0),
        }
        Ok(())
    }

    pub fn select_transactions(&mut self) -> Result<(), Refusal> {
        match self.mode {
            Mode::Confirm(_) => return Err(Refusal::TransactionWithConfirms),
            Mode::Transaction(_) => {}
            Mode::Closed | Mode::Plain => self.mode = Mode::Transaction(Box::default()),
        }
        Ok(())
    }
}

impl Broker {
    /// `channel.open`.
    pub(super) fn open_channel(&mut self, client: ClientId) -> Result<(), Refusal> {
        if !matches!(self.clients[client].channel.mode, Mode::Closed) {
            self.disconnect(client);
            return Err(Refusal::ChannelAlreadyOpen);
        }
        self.start_channel(client, Mode::Plain);
        Ok(())
    }

    #[cold]
    fn start_channel(&mut self, client: ClientId, mode: Mode) {
        self.join_connection(client);
        self.clients[client].channel.mode = mode;
    }

    /// Runs an AMQP method to its end, opening the channel in confirm mode if it is closed. A refusal closes the
    /// channel or the connection.
    #[inline(always)]
    pub(super) fn on_channel<T>(
        &mut self,
        client: ClientId,
        method: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let channel = &mut self.clients[client].channel;
        channel.wake(self.clock.moment.0);
        if matches!(channel.mode, Mode::Closed) {
            self.start_channel(client, Mode::Confirm(0));
        }
        let reply = method(self).inspect_err(|refusal| self.close_for(client, refusal))?;
        self.finish_instant();
        Ok(reply)
    }

    #[cold]
    fn close_for(&mut self, client: ClientId, refusal: &Refusal) {
        if refusal.closes_connection() {
            self.disconnect(client);
        } else {
            self.close_channel(client);
        }
        self.finish_instant();
    }

    /// Each queue loses the channel's consumers and takes back what it held, in one step.
    pub(super) fn close_channel(&mut self, client: ClientId) {
        let channel = &mut self.clients[client].channel;
        let fresh = Channel { generation: channel.generation.wrapping_add(1), ..Channel::default() };
        let Channel { mut unacked, consumers, mode, .. } = mem::replace(channel, fresh);
        if let Mode::Transaction(transaction) = mode {
            self.drop_uncommitted(client, *transaction);
        }
        for &consumer in &consumers {
            self.stop_consumer(consumer, Departure::ChannelClosed);
        }
        self.take_back(client, unacked.remove_below(u64::MAX));
        for consumer in consumers {
            self.after_consumer_left(self.consumers[consumer].queue);
        }
    }

    pub(super) fn set_prefetch(&mut self, client: ClientId, prefetch: u16, global: bool) {
        let global = global && self.version.rules().global_prefetch;
        let channel = &mut self.clients[client].channel;
        if channel.global_prefetch == 0 {
            channel.global_used = channel.unacked.len();
        }
        // Setting the per-consumer limit lifts the global one.
        (channel.prefetch, channel.global_prefetch) =
            if global { (channel.prefetch, prefetch) } else { (prefetch, 0) };
        self.resume_channel(client);
    }

    pub(super) fn forget_checked_exchanges(&mut self) {
        self.clients.values_mut().for_each(|client| client.channel.checked_exchange = None);
    }

    /// Serves the consumers that a channel's global prefetch or its throttle held back.
    pub(super) fn resume_channel(&mut self, client: ClientId) {
        let channel = &self.clients[client].channel;
        if channel.is_globally_full() {
            return;
        }
        let mut consumers: Vec<_> =
            channel.consumers.iter().map(|&id| (id, self.consumers[id].queue)).collect();
        consumers.retain(|&(_, queue)| self.queues[queue].capabilities().global_prefetch);
        for &(consumer, queue) in &consumers {
            self.on_queue(queue, |machine, context| machine.add_credit(consumer, 0, context));
        }
        for (_, queue) in consumers {
            self.on_queue(queue, |machine, context| machine.serve(context));
        }
    }
}
