//! Lets a fast client's frames gather before the next read.
//!
//! Being woken for a message costs several times more than handling it. So while some client streams, the thread
//! naps when it runs out of work, and then reads many frames at once. A client that waits for each answer sends few
//! frames during a nap, so then naps are tried ever more rarely.

use std::cell::RefCell;
use std::time::Duration;

const NAP: Duration = Duration::from_micros(400);
/// A nap was worth it if one client sent this many frames meanwhile.
const WORTHWHILE_FRAMES: u64 = 8;
/// How many turns go without a nap after one that was not: at first, and at most.
const FEWEST_TURNS: u32 = 4;
const MOST_TURNS: u32 = 512;

thread_local! {
    static NAPS: RefCell<Naps> = const { RefCell::new(Naps::new()) };
}

struct Naps {
    /// The most frames that one read has given in this turn.
    most_frames: u64,
    /// Zero if this turn follows a nap.
    turns_left: u32,
    interval: u32,
}

impl Naps {
    const fn new() -> Self {
        Self { most_frames: 0, turns_left: MOST_TURNS / 8, interval: FEWEST_TURNS }
    }

    /// Ends a turn, and tells whether to nap before the next.
    fn is_due(&mut self) -> bool {
        match (self.turns_left, std::mem::take(&mut self.most_frames)) {
            (0, WORTHWHILE_FRAMES..) => self.interval = FEWEST_TURNS,
            (0, _) => (self.turns_left, self.interval) = (self.interval, MOST_TURNS.min(2 * self.interval)),
            (_, 0) => {}
            (_, _) => self.turns_left -= 1,
        }
        self.turns_left == 0
    }
}

pub fn count_read(frames: u64) {
    NAPS.with_borrow_mut(|naps| naps.most_frames = naps.most_frames.max(frames));
}

/// The runtime calls this whenever it has nothing left to do.
pub fn before_waiting() {
    if NAPS.with_borrow_mut(Naps::is_due) {
        std::thread::sleep(NAP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The naps in 10,000 turns, given the frames of a turn that follows a nap, and of any other.
    fn naps(after_nap: u64, otherwise: u64) -> usize {
        let mut naps = Naps::new();
        let mut turn = || {
            naps.most_frames = if naps.turns_left == 0 { after_nap } else { otherwise };
            naps.is_due()
        };
        (0..10_000).filter(|_| turn()).count()
    }

    #[test]
    fn only_a_client_that_streams_causes_many_naps() {
        assert!(naps(60, 3) > 9_900);
        assert!(naps(3, 3) < 30);
        assert_eq!(naps(0, 0), 0);
    }
}
