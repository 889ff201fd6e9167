//! What a run needs beyond borsh's derives to be written as bytes and read back, for the pages of `warren serve`.
//!
//! The bytes go from a server to the site that it carries, and are never stored. So the format is free to change.

use std::any::Any;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{Error, Read, Result, Write};
use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use dary_heap::QuaternaryHeap;
use rustc_hash::FxHashMap;

/// How much of a message's body a page is sent.
pub const BODY_BYTES: usize = 1_024;
/// Once the bodies in a snapshot come to `ALL_BODY_BYTES`, each of the rest is cut to `SHORT_BODY_BYTES`.
const ALL_BODY_BYTES: usize = 4 << 20;
const SHORT_BODY_BYTES: usize = 16;

/// What is known while one snapshot is written or read. Borsh's traits carry no context of their own.
#[derive(Default)]
struct Context {
    written: FxHashMap<*const (), u32>,
    read: Vec<Rc<dyn Any>>,
    body_bytes: usize,
}

thread_local! {
    static CONTEXT: RefCell<Option<Context>> = RefCell::default();
    static STATIC_TEXTS: RefCell<Vec<&'static str>> = RefCell::default();
}

/// Runs `work`, which writes or reads one snapshot.
pub fn in_context<T>(work: impl FnOnce() -> T) -> T {
    CONTEXT.set(Some(Context::default()));
    let outcome = work();
    CONTEXT.set(None);
    outcome
}

/// The part of `body` that is written.
#[inline]
pub fn kept_part(body: &[u8]) -> &[u8] {
    let most = CONTEXT.with_borrow_mut(|context| match context {
        Some(context) if context.body_bytes > ALL_BODY_BYTES => SHORT_BODY_BYTES,
        Some(context) => {
            context.body_bytes += body.len().min(BODY_BYTES);
            BODY_BYTES
        }
        None => BODY_BYTES,
    });
    if body.len() <= most {
        return body;
    }
    // A text is cut between two characters, so that it stays a text.
    let is_boundary = |&end: &usize| body[end] & 0xC0 != 0x80;
    &body[..(most - 3..=most).rfind(is_boundary).unwrap_or(most)]
}

/// Writes a value in full only the first time, so that a message in a thousand queues is not there a thousand times.
pub fn write_shared<T: BorshSerialize>(value: &Rc<T>, writer: &mut impl Write) -> Result<()> {
    let earlier = CONTEXT.with_borrow_mut(|context| {
        let written = &mut context.as_mut()?.written;
        let count = written.len() as u32;
        Some(*written.entry(Rc::as_ptr(value).cast()).or_insert(count)).filter(|&index| index != count)
    });
    earlier.serialize(writer)?;
    if earlier.is_none() { T::serialize(value, writer) } else { Ok(()) }
}

/// `T` must not itself hold anything that is written by [`write_shared`].
pub fn read_shared<T: BorshDeserialize + 'static>(reader: &mut impl Read) -> Result<Rc<T>> {
    if let Some(index) = Option::<u32>::deserialize_reader(reader)? {
        let earlier = CONTEXT.with_borrow(|context| context.as_ref()?.read.get(index as usize).cloned());
        return earlier
            .and_then(|value| value.downcast().ok())
            .ok_or_else(|| Error::other("unknown reference"));
    }
    let value = Rc::new(T::deserialize_reader(reader)?);
    CONTEXT
        .with_borrow_mut(|context| context.iter_mut().for_each(|context| context.read.push(value.clone())));
    Ok(value)
}

pub fn write_heap<T: BorshSerialize>(
    heap: &QuaternaryHeap<Reverse<T>>,
    writer: &mut impl Write,
) -> Result<()> {
    Vec::from_iter(heap.iter().map(|Reverse(item)| item)).serialize(writer)
}

pub fn read_heap<T: BorshDeserialize + Ord>(reader: &mut impl Read) -> Result<QuaternaryHeap<Reverse<T>>> {
    Ok(Vec::deserialize_reader(reader)?.into_iter().map(Reverse).collect())
}

/// A map whose highest priority comes first.
type ByPriority<K, V> = BTreeMap<(Reverse<u8>, K), V>;

pub fn write_by_priority<K: BorshSerialize, V: BorshSerialize>(
    map: &ByPriority<K, V>,
    writer: &mut impl Write,
) -> Result<()> {
    Vec::from_iter(map.iter().map(|((Reverse(priority), key), value)| (priority, key, value)))
        .serialize(writer)
}

pub fn read_by_priority<K: BorshDeserialize + Ord, V: BorshDeserialize>(
    reader: &mut impl Read,
) -> Result<ByPriority<K, V>> {
    let entries = Vec::<(u8, K, V)>::deserialize_reader(reader)?;
    Ok(entries.into_iter().map(|(priority, key, value)| ((Reverse(priority), key), value)).collect())
}

// Borsh refuses NaN, which a client may put in a header. So floats go as their bits.

pub fn write_f64(value: &f64, writer: &mut impl Write) -> Result<()> {
    value.to_bits().serialize(writer)
}

pub fn read_f64(reader: &mut impl Read) -> Result<f64> {
    u64::deserialize_reader(reader).map(f64::from_bits)
}

pub fn write_f32(value: &f32, writer: &mut impl Write) -> Result<()> {
    value.to_bits().serialize(writer)
}

pub fn read_f32(reader: &mut impl Read) -> Result<f32> {
    u32::deserialize_reader(reader).map(f32::from_bits)
}

/// A field that borsh can read, or a `&'static str`. `Kind` only keeps the two implementations apart.
pub trait Field<Kind>: Sized {
    fn read(reader: &mut impl Read) -> Result<Self>;
}

pub struct Owned;
pub struct Static;

impl<T: BorshDeserialize> Field<Owned> for T {
    fn read(reader: &mut impl Read) -> Result<Self> {
        T::deserialize_reader(reader)
    }
}

/// Each distinct text is leaked once. They are all literals of this program, so there are few.
impl Field<Static> for &'static str {
    fn read(reader: &mut impl Read) -> Result<Self> {
        let text = String::deserialize_reader(reader)?;
        Ok(STATIC_TEXTS.with_borrow_mut(|texts| {
            texts.iter().copied().find(|known| *known == text).unwrap_or_else(|| {
                let text = text.leak();
                texts.push(text);
                text
            })
        }))
    }
}
