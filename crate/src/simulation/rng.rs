use rand_distr::{Distribution, OpenClosed01};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

use crate::scenario::{NodeKey, Spread, limits};
use crate::time::Micros;

/// The shape of the Pareto distribution behind `long-tail`. Above 2 its variance is finite, so averages settle.
pub const TAIL_SHAPE: f64 = 2.5;
const LARGEST_BATCH: usize = 32;

/// One actor's random numbers. They depend only on the seed and the actor's name, so adding an actor does not change
/// the numbers that the others draw.
#[derive(Clone)]
pub struct Rng {
    generator: Pcg32,
    /// The exponential draws that come next, last first. A logarithm is slow alone, and many in a row overlap.
    upcoming: Vec<f64>,
    /// How many were last worked out together. It starts again at 1 after any other draw, which makes them useless.
    batch: usize,
}

impl From<Pcg32> for Rng {
    fn from(generator: Pcg32) -> Self {
        Self { generator, upcoming: Vec::new(), batch: 0 }
    }
}

impl Rng {
    pub fn new(seed: u64, actor: &NodeKey) -> Self {
        // FNV-1a, since a stored link must give the same run whatever std's hasher becomes.
        let parts = [actor.kind.keyword(), &actor.vhost, &actor.name];
        let bytes =
            seed.to_le_bytes().into_iter().chain(parts.into_iter().flat_map(|part| part.bytes().chain([0])));
        let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        Pcg32::new(hash, hash.rotate_left(32)).into()
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.upcoming.clear();
        self.batch = 0;
        ((u64::from(self.generator.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    /// A draw with a mean of 1.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        let draw = self.upcoming.pop().unwrap_or_else(|| self.draw_batch());
        self.generator.next_u64();
        draw
    }

    /// Returns the first of the batch. `rand_distr::Exp` would use the platform's logarithm, whose last bit differs
    /// between native code and wasm.
    #[inline(never)]
    fn draw_batch(&mut self) -> f64 {
        let mut generator = self.generator.clone();
        let mut draw = || -libm::log(OpenClosed01.sample(&mut generator));
        self.batch = (2 * self.batch).clamp(1, LARGEST_BATCH);
        let first = draw();
        self.upcoming.extend((1..self.batch).map(|_| draw()));
        self.upcoming.reverse();
        first
    }

    /// A length of time with this mean.
    #[inline(always)]
    pub fn spread(&mut self, mean: Micros, spread: Spread) -> Micros {
        let factor = match spread {
            Spread::Fixed => return mean,
            Spread::Exponential => self.exponential(),
            Spread::LongTail => (TAIL_SHAPE - 1.0) * (libm::exp(self.exponential() / TAIL_SHAPE) - 1.0),
        };
        // Signed numbers convert to and from floats in one instruction.
        (mean as i64 as f64 * factor + 0.5).min(limits::DURATION as f64) as i64 as Micros
    }
}

// The generator gives its state away only through serde.

impl borsh::BorshSerialize for Rng {
    fn serialize<W: std::io::Write>(&self, writer: &mut W) -> std::io::Result<()> {
        serde_json::to_string(&self.generator)?.serialize(writer)
    }
}

impl borsh::BorshDeserialize for Rng {
    fn deserialize_reader<R: std::io::Read>(reader: &mut R) -> std::io::Result<Self> {
        Ok(serde_json::from_str::<Pcg32>(&String::deserialize_reader(reader)?)?.into())
    }
}
