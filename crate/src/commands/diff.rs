//! Compares two sources.

use super::{Gaps, Source, SourceError};
use crate::diff::Diff;
use crate::text::Language;

reports! {
    pub struct DiffReport {
        #[serde(flatten)]
        pub diff: Diff,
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
        Ok(Self { diff, gaps })
    }
}
