//! The consistent-hash exchange. It picks the same queue as the broker's plugin: Erlang's `phash2` of the key
//! seeds an `exs1024` generator, which drives a jump hash over the ring's buckets.

use super::headers::routing_value;
use super::{Destination, Envelope, Target};
use crate::broker::{Refusal, erlang};
use crate::value::{Table, Typed, Value};

const GOLDEN: u32 = 0x9e37_79b9;
const PHASH2_RANGE: u32 = 1 << 27;
/// What `phash2` mixes in for the empty list that ends a list.
const END_OF_LIST: u32 = 2;
/// `phash2` of the atoms `undefined`, `true` and `false`.
const UNDEFINED: u64 = 45_914_356;
const TRUE: u64 = 506_293;
const FALSE: u64 = 7_111_573;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Ring {
    subject: Subject,
    spans: Vec<Span>,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
enum Subject {
    RoutingKey,
    Header(String),
    CorrelationId,
    MessageId,
    Timestamp,
}

/// One destination's buckets.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Span {
    end: u64,
    target: Target,
}

impl Ring {
    pub fn new(arguments: &Table) -> Self {
        let subject = match (arguments.get("hash-header"), arguments.text("hash-property")) {
            (Some(header), _) => Subject::Header(header.as_text().unwrap_or_default().to_owned()),
            (_, Some("correlation_id")) => Subject::CorrelationId,
            (_, Some("message_id")) => Subject::MessageId,
            (_, Some("timestamp")) => Subject::Timestamp,
            _ => Subject::RoutingKey,
        };
        Self { subject, spans: Vec::new() }
    }

    fn buckets(&self) -> u64 {
        self.spans.last().map_or(0, |span| span.end)
    }

    /// A destination's second binding adds nothing.
    pub fn insert(&mut self, key: &str, target: Target) {
        if let Ok(weight) = weight(key)
            && self.spans.iter().all(|span| span.target.destination != target.destination)
        {
            self.spans.push(Span { end: self.buckets() + weight, target });
        }
    }

    /// Removing any of a destination's bindings removes its buckets.
    pub fn remove(&mut self, destination: Destination) {
        let Some(place) = self.spans.iter().position(|span| span.target.destination == destination) else {
            return;
        };
        let start = self.spans[..place].last().map_or(0, |span| span.end);
        let weight = self.spans.remove(place).end - start;
        self.spans[place..].iter_mut().for_each(|span| span.end -= weight);
    }

    pub fn find(&self, key: &str, Envelope { headers, properties }: Envelope) -> Option<Target> {
        let hash_text = |text: Option<&str>| text.map_or(UNDEFINED, |text| hash_bytes(text.as_bytes()));
        let seed = match &self.subject {
            Subject::RoutingKey => hash_bytes(key.as_bytes()),
            Subject::Header(name) => {
                headers.get(name).map_or(UNDEFINED, |header| hash_value(&routing_value(header)))
            }
            Subject::CorrelationId => hash_text(properties.correlation_id.as_deref()),
            Subject::MessageId => hash_text(properties.message_id.as_deref()),
            Subject::Timestamp => {
                hash_text(properties.timestamp.map(|seconds| seconds.to_string()).as_deref())
            }
        };
        let bucket = jump(seed, self.buckets());
        self.spans.get(self.spans.partition_point(|span| span.end <= bucket)).map(|span| span.target)
    }
}

/// The buckets that a binding key asks for.
pub(super) fn weight(key: &str) -> Result<u64, Refusal> {
    match key.parse::<i32>() {
        Ok(weight @ 1..) => Ok(weight as u64),
        Ok(_) => Err(Refusal::WeightNotPositive),
        Err(_) => Err(Refusal::WeightNotInteger { key: key.to_owned() }),
    }
}

pub(super) fn check_arguments(arguments: &Table) -> Result<(), Refusal> {
    let Some(property) = arguments.get("hash-property") else { return Ok(()) };
    if arguments.get("hash-header").is_some() {
        return Err(Refusal::HashHeaderAndProperty);
    }
    match property.as_text().unwrap_or_default() {
        "correlation_id" | "message_id" | "timestamp" => Ok(()),
        other => Err(Refusal::UnsupportedHashProperty { property: other.to_owned() }),
    }
}

/// An integer is its own seed. Floats, lists and tables hash consistently, but not as on the broker.
fn hash_value(value: &Value) -> u64 {
    match value {
        Value::Null => UNDEFINED,
        Value::Bool(true) => TRUE,
        Value::Bool(false) => FALSE,
        Value::Integer(integer) => *integer as u64,
        Value::Text(text) => hash_bytes(text.as_bytes()),
        Value::Typed(Typed::BinaryText(bytes)) => hash_bytes(bytes),
        other => hash_bytes(erlang::term(other).as_bytes()),
    }
}

/// `phash2` of a binary.
fn hash_bytes(bytes: &[u8]) -> u64 {
    u64::from(mix_bytes(0, bytes) % PHASH2_RANGE)
}

/// `phash2` of a list of binaries.
pub(super) fn hash_list<'a>(items: impl Iterator<Item = &'a str>) -> u64 {
    let constant = GOLDEN.wrapping_mul(2);
    let mut state =
        [constant + END_OF_LIST, constant, items.fold(0, |hash, item| mix_bytes(hash, item.as_bytes()))];
    mix_in(&mut state, &[0; 12]);
    u64::from(state[2] % PHASH2_RANGE)
}

/// Adds a binary to a hash by Bob Jenkins's lookup2.
fn mix_bytes(hash: u32, bytes: &[u8]) -> u32 {
    let mut state = [GOLDEN, GOLDEN, GOLDEN.wrapping_mul(13).wrapping_add(hash)];
    if !bytes.is_empty() {
        let (blocks, tail) = bytes.as_chunks::<12>();
        blocks.iter().for_each(|block| mix_in(&mut state, block));
        // In the last block, the third word's low byte is kept for the length.
        let mut last = [0; 12];
        for (place, &byte) in tail.iter().enumerate() {
            last[place + usize::from(place >= 8)] = byte;
        }
        state[2] = state[2].wrapping_add(bytes.len() as u32);
        mix_in(&mut state, &last);
    }
    state[2]
}

fn mix_in(state: &mut [u32; 3], block: &[u8; 12]) {
    for (word, bytes) in state.iter_mut().zip(block.as_chunks().0) {
        *word = word.wrapping_add(u32::from_le_bytes(*bytes));
    }
    for (step, shift) in [13, 8, 13, 12, 16, 5, 3, 10, 15].into_iter().enumerate() {
        let [this, next, previous] = [step % 3, (step + 1) % 3, (step + 2) % 3];
        let shifted = if this == 1 { state[previous] << shift } else { state[previous] >> shift };
        state[this] = state[this].wrapping_sub(state[next]).wrapping_sub(state[previous]) ^ shifted;
    }
}

fn jump(seed: u64, buckets: u64) -> u64 {
    let (mut bucket, mut random) = (0, exs1024(seed));
    loop {
        let next = ((bucket + 1) as f64 / random()) as u64;
        if next >= buckets {
            return bucket;
        }
        bucket = next;
    }
}

/// Erlang's `rand:uniform_s`, seeded with `{seed, seed, seed}`: xorshift1024*, filled by xorshift64*.
fn exs1024(seed: u64) -> impl FnMut() -> f64 {
    const MASK: u64 = (1 << 21) - 1;
    let part = |factor: u64| (((seed & MASK) + 1) * factor) & MASK;
    let mut filler = part(2_097_131) << 43 | part(2_097_133) << 22 | part(2_097_143) << 1 | 1;
    let mut state = [0; 16];
    for word in state.iter_mut().rev() {
        filler ^= filler >> 12;
        filler ^= filler << 25;
        filler ^= filler >> 27;
        *word = filler.wrapping_mul(2_685_821_657_736_338_717);
    }
    let mut at = 0;
    move || {
        let first = state[at];
        at = (at + 1) % 16;
        let second = state[at] ^ state[at] << 31;
        state[at] = first ^ first >> 30 ^ second ^ second >> 11;
        state[at].wrapping_mul(1_181_783_497_276_652_981) as f64 / (1_u128 << 64) as f64
    }
}
