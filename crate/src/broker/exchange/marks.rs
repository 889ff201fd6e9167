/// A set of small numbers that empties in constant time.
#[derive(Clone, Default)]
pub(super) struct Marks {
    rounds: Vec<u64>,
    round: u64,
}

impl Marks {
    /// Empties the set, and makes room for the numbers below `size`.
    #[inline]
    pub fn reset(&mut self, size: usize) {
        self.round += 1;
        if self.rounds.len() < size {
            self.rounds.resize(size, 0);
        }
    }

    /// Whether `number` is new.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        std::mem::replace(&mut self.rounds[number], self.round) != self.round
    }
}
