//! What the command line and the JavaScript package both offer: each takes a [`Source`] and gives a report as data.

/// Gives each type its JSON shape, and its TypeScript type where that feature is on.
macro_rules! reports {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Serialize)]
        #[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
        $item
    )*};
}

mod check;
mod client;
mod diff;
mod gaps;
mod known;
mod level;
mod run;
mod source;
mod sweep;
mod upgrade;
mod words;

use std::fmt;

pub use check::{CheckReport, Problem};
pub use client::find_client;
pub use diff::DiffReport;
pub use gaps::{Gap, Gaps};
pub use known::KnownProblems;
pub use level::Level;
pub use run::{ExpectationResult, RunRefusal, RunReport};
pub use source::{Source, SourceError, Subject};
pub use sweep::SweepReport;
pub use upgrade::{UpgradeDifference, UpgradeReport, UpgradeSubject};

use crate::text::{Language, Phrase};

/// A phrase in a chosen language. In JSON it is a string.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub phrase: Phrase,
    pub language: Language,
}

impl Sentence {
    fn new(phrase: Phrase, language: Language) -> Self {
        Self { phrase, language }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.phrase.say(self.language))
    }
}

impl serde::Serialize for Sentence {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
