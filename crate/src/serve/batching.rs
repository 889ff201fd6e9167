//! Lets a fast client's frames gather before the next read.
//!
//! Being woken for a message costs several times more than handling it. So while some client streams, the thread
//! sleeps when it runs out of work, and then reads many frames at once. A client that waits for each answer sends few
//! frames during a sleep, so then sleeps are tried ever more rarely.

use std::cell::RefCell;
use std::time::Duration;

const SLEEP: Duration = Duration::from_micros(400);
/// A sleep was worth it if one client sent this many frames meanwhile.
const WORTHWHILE_FRAMES: u64 = 8;
/// How many turns go without a sleep after one that was not: at first, and at most.
const FEWEST_TURNS: u32 = 4;
const MOST_TURNS: u32 = 512;

thread_local! {
    static BACKOFF: RefCell<Backoff> = const { RefCell::new(Backoff::new()) };
}

struct Backoff {
    /// The most frames that one read has given in this turn.
    most_frames: u64,
    /// Zero if this turn follows a sleep.
    turns_left: u32,
    interval: u32,
}

impl Backoff {
    const fn new() -> Self {
        Self { most_frames: 0, turns_left: MOST_TURNS / 8, interval: FEWEST_TURNS }
    }

    /// Ends a turn, and tells whether to sleep before the next.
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
    BACKOFF.with_borrow_mut(|backoff| backoff.most_frames = backoff.most_frames.max(frames));
}

/// The runtime calls this whenever it has nothing left to do.
pub fn before_waiting() {
    if BACKOFF.with_borrow_mut(Backoff::is_due) {
        std::thread::sleep(SLEEP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sleeps in 10,000 turns, given the frames of a turn that follows a sleep, and of any other.
    fn sleeps(after_sleep: u64, otherwise: u64) -> usize {
        let mut backoff = Backoff::new();
        let mut turn = || {
            backoff.most_frames = if backoff.turns_left == 0 { after_sleep } else { otherwise };
            backoff.is_due()
        };
        (0..10_000).filter(|_| turn()).count()
    }

    #[test]
    fn only_a_client_that_streams_causes_many_sleeps() {
        assert!(sleeps(60, 3) > 9_900);
        assert!(sleeps(3, 3) < 30);
        assert_eq!(sleeps(0, 0), 0);
    }
}
