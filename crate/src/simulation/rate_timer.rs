use super::rng::Rng;
use crate::scenario::units::Rate;
use crate::time::Micros;

/// The gaps between a producer's bursts. Rounding is carried over, so 3/s never drifts.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct RateTimer {
    gap: Micros,
    /// The gap's fraction of a microsecond, and the rounding error so far, both in parts of `whole`.
    fraction: u64,
    owed: u64,
    whole: u64,
    /// The same gap, and the same error, for random gaps.
    mean: f64,
    random_owed: f64,
}

impl RateTimer {
    /// Returns `None` for a rate of zero.
    pub fn new(rate: Rate, burst: u64) -> Option<Self> {
        let (period, whole) = (u128::from(rate.per) * u128::from(burst), u128::from(rate.count));
        let gap = Micros::try_from(period.checked_div(whole)?).unwrap_or(Micros::MAX);
        let fraction = (period % whole) as u64;
        let mean = gap as f64 + fraction as f64 / rate.count as f64;
        Some(Self { gap, fraction, owed: 0, whole: rate.count, mean, random_owed: 0.0 })
    }

    pub fn next_gap(&mut self) -> Micros {
        self.owed += self.fraction;
        let carries = self.owed >= self.whole;
        if carries {
            self.owed -= self.whole;
        }
        self.gap.saturating_add(carries.into())
    }

    /// A gap of a Poisson process with the same mean. Its rounding is carried over too.
    #[inline]
    pub fn random_gap(&mut self, rng: &mut Rng) -> Micros {
        let exact = self.mean * rng.exponential() + self.random_owed;
        let whole = exact as i64;
        self.random_owed = exact - whole as f64;
        whole as Micros
    }
}

#[test]
fn a_rate_that_does_not_divide_a_second_does_not_drift() {
    use crate::time::SECOND;
    let mut rate_timer = RateTimer::new(Rate { count: 7, per: SECOND }, 1).unwrap();
    assert_eq!((0..700).map(|_| rate_timer.next_gap()).sum::<Micros>(), 100 * SECOND);
}
