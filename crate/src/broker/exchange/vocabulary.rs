//! The words that a topic exchange's bindings use, each with a number.

use rustc_hash::FxHashMap;

/// Most words fit in one integer, which is much quicker to hash and to compare than text.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Vocabulary {
    short: FxHashMap<u64, u32>,
    long: FxHashMap<Box<[u8]>, u32>,
}

/// UTF-8 has no byte 0xFF, so padding with it keeps every two short words apart.
const PADDING: u64 = u64::MAX;

#[inline]
fn pack(packed: u64, byte: u8) -> u64 {
    packed << 8 | u64::from(byte)
}

impl Vocabulary {
    /// The number of a word, which is added if it is new.
    pub fn add(&mut self, word: &str) -> u32 {
        let next = (self.short.len() + self.long.len()) as u32;
        if word.len() <= size_of::<u64>() {
            *self.short.entry(word.bytes().fold(PADDING, pack)).or_insert(next)
        } else {
            *self.long.entry(word.as_bytes().into()).or_insert(next)
        }
    }

    /// The number of the first word of `key` if it is known, and what follows that word's dot if it has one.
    #[inline]
    pub fn read<'a>(&self, key: &'a [u8]) -> (Option<u32>, Option<&'a [u8]>) {
        let (mut packed, mut length) = (PADDING, 0);
        for &byte in key.iter().take_while(|&&byte| byte != b'.') {
            (packed, length) = (pack(packed, byte), length + 1);
        }
        let number =
            if length <= size_of::<u64>() { self.short.get(&packed) } else { self.long.get(&key[..length]) };
        (number.copied(), key.get(length + 1..))
    }
}

#[test]
fn words_that_differ_only_in_length_or_in_an_early_byte_have_their_own_numbers() {
    let words = ["", "\0", "\0\0", "a", "\0a", "12345678", "a12345678", "b12345678", "订单", "订单号"];
    let mut vocabulary = Vocabulary::default();
    for (number, word) in (0..).zip(words) {
        assert_eq!(vocabulary.read(word.as_bytes()), (None, None));
        assert_eq!(vocabulary.add(word), number);
        assert_eq!(vocabulary.read(format!("{word}.z").as_bytes()), (Some(number), Some(&b"z"[..])));
    }
}
