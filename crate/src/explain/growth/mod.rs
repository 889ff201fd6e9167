//! Why a queue is growing, judged from the same samples that the charts draw.

mod balance;
mod cause;
mod trend;
mod words;

pub use balance::Balance;

use super::shown;
use crate::broker::QueueId;
use crate::simulation::History;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// A few words. Its code names the cause.
    pub label: Phrase,
    /// The cause, and then the balance in words.
    pub sentence: Phrase,
    pub balance: Balance,
}

impl Growth {
    /// `None` unless the queue has grown lately.
    pub fn of(history: &History, id: QueueId) -> Option<Self> {
        let simulation = history.simulation();
        let balance = Balance::between(simulation, trend::rising_stretch(history, id)?, id)?;
        let (label, cause) = cause::find(simulation, id, &balance)?;
        let name = shown::queue(simulation.broker(), id);
        Some(Self { label, sentence: words::is_growing(name, cause, balance.phrase(simulation)), balance })
    }
}
