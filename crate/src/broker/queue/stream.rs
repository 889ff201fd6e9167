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
    first_offset: u64,
    segments: VecDeque<Segment>,
    bytes: u64,
}

#[derive(Clone, Default)]
struct Segment {
    messages: u64,
    bytes: u64,
    last_written: Micros,
}

impl Queue {
    /// The offset of a stream's oldest message.
    pub fn first_offset(&self) -> u64 {
        self.log.first_offset
    }

    /// Where `x-stream-offset` starts a reader.
    pub(super) fn starting_offset(&self, wanted: Option<&Value>, now: Micros) -> u64 {
        let length = self.counters.ready;
        let skipped = match (wanted, wanted.and_then(Value::as_text)) {
            (Some(&Value::Integer(offset)), _) => return offset.max(0) as u64,
            (_, Some("first")) => 0,
            (_, Some("last")) => length.saturating_sub(1),
            (_, text) => text
                .and_then(parse_age)
                .map_or(length, |age| self.ready.count_before(now.saturating_sub(age))),
        };
        self.log.first_offset + skipped
    }
}

impl Broker {
    pub(super) fn stream_arrive(&mut self, id: QueueId, message: MessageId, content: &Rc<Message>) {
        let entry = self.admit(id, message, &Message::as_stored_in_stream(content));
        let queue = &mut self.queues[id];
        let most = queue.settings.segment_bytes.unwrap_or(DEFAULT_SEGMENT_BYTES);
        let log = &mut queue.log;
        let is_new =
            log.segments.back().is_none_or(|last| last.bytes >= most || last.messages >= SEGMENT_MESSAGES);
        let Segment { messages, bytes, .. } =
            if is_new { None } else { log.segments.pop_back() }.unwrap_or_default();
        let size = OVERHEAD_BYTES + content.size() as u64;
        log.segments.push_back(Segment {
            messages: messages + 1,
            bytes: bytes + size,
            last_written: entry.enqueued_at,
        });
        log.bytes += size;
        self.keep_ready(entry);
        self.stream_serve(id);
        if is_new {
            self.apply_retention(id);
        }
    }

    pub(super) fn apply_retention(&mut self, id: QueueId) {
        loop {
            let now = self.now();
            let Queue { log, settings, .. } = &mut self.queues[id];
            let Some(oldest) = log.segments.front().filter(|_| log.segments.len() > 1).cloned() else {
                return;
            };
            let too_old = settings.max_age.is_some_and(|age| now - oldest.last_written > age);
            if !too_old && settings.max_bytes.is_none_or(|most| log.bytes <= most) {
                return;
            }
            log.segments.pop_front();
            log.bytes -= oldest.bytes;
            log.first_offset += oldest.messages;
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
        *offset = queue.log.first_offset.max(*offset);
        queue.ready.get(usize::try_from(*offset - queue.log.first_offset).ok()?).cloned()
    }
}
