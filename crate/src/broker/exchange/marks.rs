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
        self.inserter()(number)
    }

    /// As `insert`, for a loop, which can then keep the set's address in a register.
    #[inline]
    pub fn inserter(&mut self) -> impl FnMut(usize) -> bool {
        let (rounds, round) = (&mut self.rounds[..], self.round);
        move |number| std::mem::replace(&mut rounds[number], round) != round
    }
}
