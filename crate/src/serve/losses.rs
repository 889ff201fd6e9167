//! Says each loss on the terminal as it happens. Under a flood it says some, and counts the rest.

use std::time::{Duration, Instant};

use super::terminal;
use crate::broker::DropReason;
use crate::live::LiveBroker;
use crate::simulation::words::drop_reason;
use crate::text::Language;

/// For each cause: how many lines may come at once, and how many more in each `PERIOD`.
const BURST: u16 = 100;
const PER_PERIOD: u16 = 5;
const PERIOD: Duration = Duration::from_secs(1);

crate::phrases! {
    left_out(causes) = "More losses, too many to list: {causes}.", "还有更多消息丢失，数量太多，不再逐条列出：{causes}。";
    counted(count, cause) = "{count} ({cause})", "{count} 条（{cause}）";
    listed(first, second) = "{first}, {second}", "{first}，{second}";
    halted(why) = "The scenario's own producers and consumers are paused until a reset. {why}", "场景自带的生产者和消费者已暂停，直到重置。{why}";
}

pub struct LossReport {
    language: Language,
    /// How many losses of each cause have been said or counted.
    reported: [u64; DropReason::ALL.len()],
    period_start: Instant,
    has_said_halt: bool,
}

impl LossReport {
    /// Each run needs its own.
    pub fn new(run: &mut LiveBroker, language: Language) -> Self {
        run.allow_losses(BURST, BURST);
        Self { language, reported: Default::default(), period_start: Instant::now(), has_said_halt: false }
    }

    #[inline]
    pub fn say_new(&mut self, run: &mut LiveBroker) {
        for (reason, line) in run.take_losses() {
            self.reported[reason as usize] += 1;
            terminal::say(self.language, line);
        }
    }

    /// Is due at least once a `PERIOD`.
    pub fn tick(&mut self, run: &mut LiveBroker) {
        if self.period_start.elapsed() >= PERIOD {
            self.period_start = Instant::now();
            self.say_rest(run);
            run.allow_losses(PER_PERIOD, BURST);
        }
    }

    /// Says how many losses have had no line of their own.
    pub fn say_rest(&mut self, run: &mut LiveBroker) {
        self.say_new(run);
        let causes = run.broker().counters().drops().filter_map(|(reason, total)| {
            let count = total - std::mem::replace(&mut self.reported[reason as usize], total);
            (count > 0).then(|| counted(count, drop_reason(reason)))
        });
        causes.reduce(listed).into_iter().for_each(|causes| terminal::say(self.language, left_out(causes)));
        if let Some(reason) = run.simulation().external().and_then(|external| external.halt.as_ref())
            && !std::mem::replace(&mut self.has_said_halt, true)
        {
            terminal::say(self.language, halted(reason.phrase()));
        }
    }
}
