//! Streams over AMQP 0-9-1. The log's messages count as ready, and each delivery is a copy of its own.

use std::collections::VecDeque;
use std::rc::Rc;

use super::arguments::parse_age;
use super::{Entry, Queue};
use crate::broker::{Broker, ConsumerId, DropReason, Message, MessageId, Place, QueueId};
use crate::time::Micros;
use crate::value::Value;

const DEFAULT_SEGMENT_BYTES: u64 = 500_000_000;
const SEGMENT_MESSAGES: u64 = 256_000;
/// About what a chunk's header and the message's encoding add on disk.
const OVERHEAD_BYTES: u64 = 120;

/// Retention removes whole segments, and never the newest.
#[derive(Clone, Default)]
pub(super) struct Log {
    segments: VecDeque<Segment>,
    bytes: u64,
}

#[derive(Clone, Copy, Default)]
struct Segment {
    /// How many messages were written before its first.
    start: u64,
    /// Its first message's offset. Each later segment opens with a record of the broker's, which takes one too.
    offset: u64,
    messages: u64,
    bytes: u64,
    last_written: Micros,
}

impl Log {
    /// The offset of the message at `place` among those kept, or of the end.
    fn offset_of(&self, place: u64) -> u64 {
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
}

impl Queue {
    /// Makes a stream's log of the messages that waited in a queue of another type.
    pub(super) fn start_log(&mut self, entries: &mut [Entry]) {
        for entry in entries {
            entry.returns = 0;
            let bytes = OVERHEAD_BYTES + entry.content.size() as u64;
            self.log.append(bytes, entry.enqueued_at, DEFAULT_SEGMENT_BYTES);
        }
    }

    /// The offset of a stream's oldest message.
    pub fn first_offset(&self) -> u64 {
        self.log.offset_of(0)
    }

    /// Where `x-stream-offset` starts a reader.
    pub(super) fn starting_offset(&self, wanted: Option<&Value>, now: Micros) -> u64 {
        let length = self.counters.ready;
        self.log.offset_of(match (wanted, wanted.and_then(Value::as_text)) {
            (Some(&Value::Integer(offset)), _) => return offset.max(0) as u64,
            (_, Some("first")) => 0,
            (_, Some("last")) => length.saturating_sub(1),
            (_, text) => text
                .and_then(parse_age)
                .map_or(length, |age| self.ready.count_before(now.saturating_sub(age))),
        })
    }
}

impl Broker {
    pub(super) fn stream_arrive(&mut self, id: QueueId, message: MessageId, content: &Rc<Message>) {
        let stored = Message::as_stored_in_stream(content);
        if !Rc::ptr_eq(&stored, content) {
            self.weigh(&stored, Some(&stored.headers));
        }
        self.charge(content.headers.len());
        let entry = self.admit(id, message, &stored);
        let queue = &mut self.queues[id];
        let most = queue.settings.segment_bytes.unwrap_or(DEFAULT_SEGMENT_BYTES);
        let opened = queue.log.append(OVERHEAD_BYTES + content.size() as u64, entry.enqueued_at, most);
        self.keep_ready(entry);
        self.stream_serve(id);
        if opened {
            self.apply_retention(id);
        }
    }

    pub(super) fn apply_retention(&mut self, id: QueueId) {
        loop {
            let now = self.now();
            let Queue { log, settings, .. } = &mut self.queues[id];
            let Some(oldest) = log.segments.front().filter(|_| log.segments.len() > 1).copied() else {
                return;
            };
            let too_old = settings.max_age.is_some_and(|age| now - oldest.last_written > age);
            if !too_old && settings.max_bytes.is_none_or(|most| log.bytes <= most) {
                return;
            }
            log.segments.pop_front();
            log.bytes -= oldest.bytes;

            for _ in 0..oldest.messages {
                if let Some(entry) = self.take_ready(id) {
                    self.discard(&entry, DropReason::Retention);
                }
            }
        }
    }

    pub(super) fn stream_serve(&mut self, id: QueueId) {
        for place in 0..self.queues[id].consumers.len() {
            let reader = self.queues[id].consumers[place];
            while let Some(stored) = self.next_for_reader(reader)
                && self.has_room()
            {
                let copy = self.make_copy(Place::Queue(id));
                self.send(reader, Entry { copy, ..stored });
                self.consumers[reader].stream_offset =
                    self.consumers[reader].stream_offset.map(|offset| offset + 1);
            }
        }
    }

    /// A reader that retention has overtaken goes on from the oldest message.
    fn next_for_reader(&mut self, id: ConsumerId) -> Option<Entry> {
        let reader = &mut self.consumers[id];
        let queue = &self.queues[reader.queue];
        let offset = reader.stream_offset.as_mut().filter(|_| reader.credit > 0)?;
        let place;
        (place, *offset) = queue.log.seek(*offset)?;
        queue.ready.get(place as usize).cloned()
    }
}
