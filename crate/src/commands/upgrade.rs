//! What an upgrade changes for a source.

use super::{Gap, Gaps, Sentence, Source, SourceError, Subject};
use crate::broker::Version;
use crate::text::{Language, Phrase};
use crate::upgrade::{self, Effect, Report, words};

reports! {
    pub struct UpgradeReport {
        /// Whether all was checked, and nothing differs for certain.
        pub passed: bool,
        pub file: String,
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub from: &'static str,
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub to: &'static str,
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub summary: Sentence,
        pub differences: Vec<UpgradeDifference>,
        /// The scenario on the new version with every fix made, if there is a fix.
        pub fixed: Option<String>,
        /// What still differs in `fixed`.
        #[cfg_attr(feature = "js", tsify(type = "string[]"))]
        pub remaining: Vec<Sentence>,
        #[serde(flatten)]
        pub gaps: Gaps,
    }

    pub struct UpgradeDifference {
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub code: &'static str,
        pub effect: Effect,
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub summary: Sentence,
        pub subjects: Vec<UpgradeSubject>,
        /// A change that was tried on a copy.
        #[cfg_attr(feature = "js", tsify(type = "string | null"))]
        pub fix: Option<Sentence>,
        /// If there is no fix: why not, and what to do in its place.
        #[cfg_attr(feature = "js", tsify(type = "string | null"))]
        pub advice: Option<Sentence>,
    }

    pub struct UpgradeSubject {
        #[serde(flatten)]
        pub subject: Subject,
        #[cfg_attr(feature = "js", tsify(type = "string | null"))]
        pub detail: Option<Sentence>,
    }
}

impl UpgradeDifference {
    /// The fix, or else the advice.
    pub fn remedy(&self) -> Option<Phrase> {
        let fix = self.fix.as_ref().map(|fix| words::tried(fix.phrase.clone()));
        fix.or_else(|| Some(self.advice.as_ref()?.phrase.clone()))
    }
}

impl UpgradeReport {
    /// Fails if the text has a mistake, or `to` is no later than the source's version.
    pub fn new(source: &Source, to: Version, language: Language) -> Result<Self, SourceError> {
        if source.checked()?.version == Version::LATEST {
            return Err(SourceError::Unreadable(words::already_latest(Version::LATEST.name()).into()));
        }
        let report = Report::new(source.document(), to).map_err(|why| SourceError::Unreadable(why.into()))?;
        let say = |phrase| Sentence::new(phrase, language);
        let subject = |upgrade::Subject { item, line, detail }| UpgradeSubject {
            subject: Subject {
                name: item.to_string(),
                line: line.and_then(|line| source.line_in_file(line)),
            },
            detail: detail.map(say),
        };
        let (summary, has_differences) = (say(report.summary()), report.has_differences());
        let differences = report.differences.into_iter().map(|difference| UpgradeDifference {
            code: difference.code,
            effect: difference.effect,
            summary: say(difference.summary),
            subjects: difference.subjects.into_iter().map(subject).collect(),
            fix: difference.fix.map(say),
            advice: difference.advice.map(say),
        });
        let mut gaps = Gaps::of(source, language);
        gaps.not_checked
            .extend(report.unchecked.into_iter().map(|why| Gap::new(source, why, Vec::new(), language)));
        Ok(Self {
            passed: !has_differences && gaps.not_checked.is_empty(),
            file: source.name.clone(),
            from: report.from.name(),
            to: to.name(),
            summary,
            differences: differences.collect(),
            fixed: report.fixed,
            remaining: report.remaining.into_iter().map(say).collect(),
            gaps,
        })
    }
}
