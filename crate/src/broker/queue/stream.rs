//! Streams over AMQP 0-9-1. The log's messages count as ready, and each delivery is a copy of its own.

use std::collections::VecDeque;
use std::rc::Rc;

use super::machine::{ChannelId, Context, Departure, Effect, Operation, QueueMachine, Redelivery, Settled};
use super::{Entry, Queue, Settings};
use crate::broker::check::parse_age;
use crate::broker::refusal::Resource;
use crate::broker::{ClientId, Consume, ConsumerId, DropReason, Message, Refusal, Settlement};
use crate::time::{Micros, SECOND};
use crate::value::{Typed, Value};

const DEFAULT_SEGMENT_BYTES: u64 = 500_000_000;
const SEGMENT_MESSAGES: u64 = 256_000;
/// About what a chunk's header and the message's encoding add on disk.
const OVERHEAD_BYTES: u64 = 120;

/// Retention removes whole segments, and never the newest.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Stream {
    log: VecDeque<Entry>,
    segments: VecDeque<Segment>,
    bytes: u64,
}

#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Segment {
    /// How many messages were written before its first.
    start: u64,
    /// Its first message's offset. Each later segment opens with a record of the broker's, which takes one too.
    offset: u64,
    messages: u64,
    bytes: u64,
    last_written: Micros,
}

impl Stream {
    /// The offset of the message at `place` among those kept, or of the end.
    pub(super) fn offset_of(&self, place: u64) -> u64 {
        let Some(oldest) = self.segments.front() else { return 0 };
        let number = oldest.start + place;
        let segment = self.segments[self.segments.partition_point(|segment| segment.start <= number) - 1];
        segment.offset + number - segment.start
    }

    /// The place and offset of the first message at or after `offset`.
    fn seek(&self, offset: u64) -> Option<(u64, u64)> {
        let segment = self
            .segments
            .get(self.segments.partition_point(|segment| segment.offset + segment.messages <= offset))?;
        let skipped = offset.saturating_sub(segment.offset);
        Some((segment.start + skipped - self.segments[0].start, segment.offset + skipped))
    }

    /// Whether the message opened a segment.
    fn append(&mut self, bytes: u64, now: Micros, segment_bytes: u64) -> bool {
        let last = self.segments.back().copied();
        let opens = last.is_none_or(|last| last.bytes >= segment_bytes || last.messages >= SEGMENT_MESSAGES);
        if opens {
            let after = |last: Segment| Segment {
                start: last.start + last.messages,
                offset: last.offset + last.messages + 1,
                ..Segment::default()
            };
            self.segments.push_back(last.map(after).unwrap_or_default());
        }
        if let Some(open) = self.segments.back_mut() {
            (open.messages, open.bytes, open.last_written) = (open.messages + 1, open.bytes + bytes, now);
        }
        self.bytes += bytes;
        opens
    }

    /// Where `x-stream-offset` starts a reader.
    fn starting_offset(&self, wanted: Option<&Value>, context: &Context) -> u64 {
        if let Some(offset) = wanted.and_then(Value::as_integer) {
            return offset.max(0) as u64;
        }
        let first_from = |time| self.log.partition_point(|entry| entry.enqueued_at < time);
        let since = |age| first_from(context.moment.0.saturating_sub(age));
        let place = match (wanted, wanted.and_then(Value::as_text)) {
            (Some(Value::Typed(Typed::Timestamp(seconds))), _) => {
                first_from(seconds.saturating_mul(SECOND).saturating_sub(context.epoch))
            }
            (_, Some("first")) => 0,
            (_, Some("last")) => self.log.len().saturating_sub(1),
            (_, text) => text.and_then(parse_age).map_or(self.log.len(), since),
        };
        self.offset_of(place as u64)
    }

    fn apply_retention(&mut self, context: &mut Context) {
        let Settings { max_age, max_bytes, .. } = *context.settings;
        while self.segments.len() > 1
            && (max_age.is_some_and(|age| context.moment.0 - self.segments[0].last_written > age)
                || max_bytes.is_some_and(|most| self.bytes > most))
            && let Some(oldest) = self.segments.pop_front()
        {
            self.bytes -= oldest.bytes;
            let removed = self.log.drain(..oldest.messages as usize);
            removed.for_each(|entry| context.emit(Effect::Drop(entry, DropReason::Retention)));
        }
    }
}

impl QueueMachine for Stream {
    fn check(&self, operation: Operation, queue: &Queue, resource: Resource) -> Result<(), Refusal> {
        let (resource, version) = (resource.owned(), queue.version);
        Err(match operation {
            Operation::Consume(_, 0) => Refusal::StreamWithoutPrefetch { resource, version },
            Operation::Consume(consume, _) if consume.auto_ack => {
                Refusal::StreamAutoAck { resource, version }
            }
            Operation::Get => Refusal::StreamGet { resource },
            Operation::Purge => Refusal::StreamPurge { resource },
            _ => return Ok(()),
        })
    }

    fn ready_count(&self) -> u64 {
        self.log.len() as u64
    }

    fn ready(&self) -> Box<dyn Iterator<Item = &Entry> + '_> {
        Box::new(self.log.iter())
    }

    fn consumer_count(&self, _: usize) -> u64 {
        0
    }

    fn accepts(&mut self, _: &Message, _: Option<ChannelId>, _: &Settings) -> bool {
        true
    }

    fn stored_form(&self, content: &Rc<Message>) -> Rc<Message> {
        Message::as_stored_in_stream(content)
    }

    fn enqueue(&mut self, entry: Entry, context: &mut Context) {
        context.emit(Effect::Charge(entry.content.headers.len()));
        let most = context.settings.segment_bytes.unwrap_or(DEFAULT_SEGMENT_BYTES);
        let opened = self.append(OVERHEAD_BYTES + entry.content.size() as u64, entry.enqueued_at, most);
        self.log.push_back(Entry { deadline: Micros::MAX, ..entry });
        self.serve(context);
        if opened {
            self.apply_retention(context);
        }
    }

    fn subscribe(&mut self, consumer: ConsumerId, consume: &Consume, context: &mut Context) {
        let offset = self.starting_offset(consume.arguments.get("x-stream-offset"), context);
        context.consumers[consumer].stream_offset = Some(offset);
        self.serve(context);
    }

    fn unsubscribe(&mut self, _: ConsumerId, _: Departure, _: &mut Context) {}

    fn add_credit(&mut self, consumer: ConsumerId, credit: u32, context: &mut Context) {
        context.consumers[consumer].credit += u64::from(credit);
    }

    fn dequeue(&mut self, _: bool, _: &Context) -> Option<(Entry, Redelivery)> {
        None
    }

    fn settle(&mut self, entry: Entry, settled: Settled, context: &mut Context) {
        entry.consumer.into_iter().for_each(|consumer| self.add_credit(consumer, 1, context));
        if settled.settlement != Settlement::Ack {
            self.take_back(entry, settled.client, context);
        }
        if settled.ends_batch {
            self.serve(context);
        }
    }

    fn take_back(&mut self, entry: Entry, _: ClientId, context: &mut Context) {
        context.emit(Effect::Drop(entry, DropReason::NotRedelivered));
    }

    /// A reader that retention has overtaken goes on from the oldest message.
    fn serve(&mut self, context: &mut Context) {
        for &id in context.subscribed {
            while context.consumers[id].credit > 0
                && let Some((place, offset)) =
                    context.consumers[id].stream_offset.and_then(|next| self.seek(next))
            {
                let Some(room) = context.room.checked_sub(1) else { return context.emit(Effect::OutOfRoom) };
                (context.room, context.consumers[id].stream_offset) = (room, Some(offset));
                context.deliver(id, self.log[place as usize].clone(), Redelivery::default());
                context.consumers[id].stream_offset = Some(offset + 1);
            }
        }
    }

    fn reconfigure(&mut self, _: &Settings, context: &mut Context) {
        self.apply_retention(context);
        self.serve(context);
    }

    fn purge(&mut self, reason: DropReason, context: &mut Context) {
        std::mem::take(self).log.into_iter().for_each(|entry| context.emit(Effect::Drop(entry, reason)));
    }

    fn adopt(&mut self, mut entries: Vec<Entry>) {
        crate::sort::by_key(&mut entries, |entry| entry.copy);
        for entry in entries {
            self.append(
                OVERHEAD_BYTES + entry.content.size() as u64,
                entry.enqueued_at,
                DEFAULT_SEGMENT_BYTES,
            );
            self.log.push_back(Entry { returns: 0, deadline: Micros::MAX, ..entry });
        }
    }
}
