use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

/// A set of bytes, or of positions in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Set([u64; 4]);

impl Set {
    pub const EMPTY: Self = Self([0; 4]);

    pub fn of(member: u8) -> Self {
        let mut set = Self::EMPTY;
        set.insert(member);
        set
    }

    fn insert(&mut self, member: u8) {
        self.0[usize::from(member / 64)] |= 1 << (member % 64);
    }

    pub fn range(first: u8, last: u8) -> Self {
        let below =
            |end: usize| Self(from_fn(|word| ((1_u128 << end.saturating_sub(64 * word).min(64)) - 1) as u64));
        below(usize::from(last) + 1) & !below(first.into())
    }

    pub fn those(test: fn(u8) -> bool) -> Self {
        (!Self::EMPTY).map(|member| test(member).then_some(member))
    }

    pub fn contains(&self, member: u8) -> bool {
        self.0[usize::from(member / 64)] >> (member % 64) & 1 == 1
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// Of a set that is not empty.
    pub fn least(self) -> u8 {
        let word = self.0.iter().position(|bits| *bits != 0).unwrap_or(0);
        (64 * word as u32 + self.0[word].trailing_zeros()) as u8
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn map(self, change: impl Fn(u8) -> Option<u8>) -> Self {
        let mut mapped = Self::EMPTY;
        for (first, mut bits) in [0, 64, 128, 192].into_iter().zip(self.0) {
            while bits != 0 {
                if let Some(member) = change(first + bits.trailing_zeros() as u8) {
                    mapped.insert(member);
                }
                bits &= bits - 1;
            }
        }
        mapped
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }
}
