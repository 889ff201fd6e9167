/// A value that may differ from one message to the next, which the user docs call a mix. It has at least one choice.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Distribution<T> {
    pub choices: Vec<T>,
    /// A weight for each choice, to draw them at random. With no weights, the choices are taken in turn.
    pub weights: Vec<u32>,
}

impl<T> Distribution<T> {
    pub fn one(choice: T) -> Self {
        Self { choices: vec![choice], weights: Vec::new() }
    }

    /// The index of the choice for the `turn`th message. `below(n)` draws a number under `n`.
    pub fn index(&self, turn: u64, below: impl FnOnce(u32) -> u32) -> usize {
        if self.choices.len() == 1 {
            return 0;
        }
        if self.weights.is_empty() {
            return (turn % self.choices.len() as u64) as usize;
        }
        let drawn = below(self.weights.iter().sum());
        let mut total = 0;
        self.weights
            .iter()
            .take_while(|weight| {
                total += **weight;
                total <= drawn
            })
            .count()
    }
}

impl<T: Default> Default for Distribution<T> {
    fn default() -> Self {
        Self::one(T::default())
    }
}
