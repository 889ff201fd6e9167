//! What an upgrade of RabbitMQ changes for a topology. See docs/versions.md.
//!
//! The scenario is declared, probed and played on both versions. Each fix is then tried on a copy that has the fixes
//! before it, so a difference that a refusal hides is found too.

mod advice;
mod clients;
mod comparison;
mod delayed_exchange;
mod policies;
mod queues;
mod refusals;
mod runs;
mod trials;
mod wildcards;
pub mod words;

use crate::broker::Version;
use crate::probe::Item;
use crate::scenario::Document;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub from: Version,
    pub to: Version,
    /// In the order of their effects.
    pub differences: Vec<Difference>,
    /// The scenario on the new version with every fix made, if there is a fix.
    pub fixed: Option<String>,
    /// What still differs in `fixed`.
    pub remaining: Vec<Phrase>,
    /// While this has an entry, the lack of a difference proves nothing.
    pub unchecked: Vec<Phrase>,
    /// How many messages were followed through both runs.
    pub messages: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum Effect {
    Refused,
    /// The new version accepts it, and acts otherwise.
    Changed,
    /// Messages end elsewhere.
    Rerouted,
    /// It matters only if apps do something that the scenario does not describe.
    Possible,
}

/// One way in which the versions differ, with everything that it affects.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// A stable code, from the table in docs/versions.md.
    pub code: &'static str,
    pub effect: Effect,
    pub summary: Phrase,
    pub subjects: Vec<Subject>,
    /// A change that has passed its trial.
    pub fix: Option<Phrase>,
    /// If there is no fix: why not, and what to do in its place.
    pub advice: Option<Phrase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub item: Item,
    /// `None` if no line declares it.
    pub line: Option<usize>,
    pub detail: Option<Phrase>,
}

impl Effect {
    pub const ALL: [Self; 4] = [Self::Refused, Self::Changed, Self::Rerouted, Self::Possible];

    pub fn title(self, to: &str) -> Phrase {
        match self {
            Self::Refused => words::refused(to),
            Self::Changed => words::changed(),
            Self::Rerouted => words::rerouted(),
            Self::Possible => words::possible(),
        }
    }
}

impl Report {
    /// Fails unless `to` is later than the document's version.
    pub fn new(document: &Document, to: Version) -> Result<Self, Phrase> {
        let from = document.scenario().version;
        if to <= from {
            return Err(words::not_later(from.name(), to.name()));
        }
        Ok(trials::report(document, to))
    }

    pub fn with_effect(&self, effect: Effect) -> impl Iterator<Item = &Difference> + Clone {
        self.differences.iter().filter(move |difference| difference.effect == effect)
    }

    /// Whether anything differs for certain.
    pub fn has_differences(&self) -> bool {
        self.differences.iter().any(|difference| difference.effect != Effect::Possible)
    }

    pub fn summary(&self) -> Phrase {
        let [refused, changed, rerouted, possible] =
            Effect::ALL.map(|effect| self.with_effect(effect).count());
        let found = match (self.has_differences(), self.unchecked.is_empty()) {
            (true, _) => words::counts(refused, changed, rerouted, possible),
            (false, true) => words::nothing_certain(possible),
            (false, false) => words::nothing_so_far(possible),
        };
        let run = if self.messages == 0 { words::no_run() } else { words::run_of(self.messages) };
        words::summary(self.from.name(), self.to.name(), found, run)
    }
}
