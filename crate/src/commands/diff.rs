//! Compares two sources.

use super::{Gaps, Source, SourceError};
use crate::diff::Diff;
use crate::text::Language;

reports! {
    pub struct DiffReport {
        #[serde(flatten)]
        pub diff: Diff,
        /// What the comparison leaves out, in sentences.
        pub not_compared: Vec<String>,
        #[serde(flatten)]
        pub gaps: Gaps,
    }
}

impl DiffReport {
    /// Fails with the source that has a mistake.
    pub fn new<'a>(
        before: &'a Source,
        after: &'a Source,
        language: Language,
    ) -> Result<Self, (&'a Source, SourceError)> {
        let start = |source: &'a Source| source.start().map_err(|error| (source, error));
        let diff = Diff::between(&start(before)?, &start(after)?);
        let mut gaps = Gaps::of(before, language);
        gaps.extend(Gaps::of(after, language));
        let not_compared = diff.not_compared.iter().map(|gap| gap.say(language)).collect();
        Ok(Self { diff, not_compared, gaps })
    }
}
