//! The upgrade report, as the worker sends it.

use warren::broker::Version;
use warren::commands::{Source, UpgradeDifference, UpgradeReport, UpgradeSubject};
use warren::text::{Language, Phrase};
use warren::upgrade::{Effect, words};

use super::groups::{group, shown};
use super::{Report, Row};

pub fn report(scenario: String, to: &str, language: Language) -> Result<Report, Phrase> {
    let to = Version::from_name(to).expect("the page names only versions that it knows");
    let report = Source::read("", scenario)
        .and_then(|source| UpgradeReport::new(&source, to, language))
        .map_err(|error| error.phrase())?;
    let of_rows = |title: Phrase, tone, rows: Vec<Row>| group(&title, tone, rows.len(), rows, language);
    let effects =
        Effect::ALL.into_iter().zip(["bad", "warning", "warning", "plain"]).filter_map(|(effect, tone)| {
            let differences = report.differences.iter().filter(|difference| difference.effect == effect);
            of_rows(
                effect.title(report.to),
                tone,
                differences.map(|difference| row(difference, language)).collect(),
            )
        });
    let remaining =
        report.remaining.iter().map(|left| Row { code: Vec::new(), sentences: vec![left.to_string()] });
    let gaps = report.gaps.not_checked.iter().chain(&report.gaps.not_simulated).map(|gap| {
        let names: Vec<_> = gap.subjects.iter().map(|subject| subject.name.clone()).collect();
        Row { code: shown(&names, language), sentences: vec![gap.reason.to_string()] }
    });
    let groups = effects
        .chain(of_rows(words::partly_fixed(), "warning", remaining.collect()))
        .chain(of_rows(words::not_checked(), "warning", gaps.collect()))
        .collect();
    let is_all_fixed = report.fixed.is_some() && report.remaining.is_empty();
    let summary = report.summary.phrase;
    Ok(Report {
        text: report.fixed.unwrap_or_default(),
        summary: if is_all_fixed { words::and(summary, words::all_fixed()) } else { summary }.say(language),
        groups,
        map: None,
    })
}

fn row(difference: &UpgradeDifference, language: Language) -> Row {
    let mut names: Vec<_> = difference.subjects.iter().map(|one| one.subject.name.clone()).collect();
    names.dedup();
    let detail = |UpgradeSubject { subject, detail }: &UpgradeSubject| {
        let detail = detail.as_ref()?.phrase.clone();
        Some(if names.len() > 1 { words::about(&subject.name, detail) } else { detail }.say(language))
    };
    let details: Vec<_> = difference.subjects.iter().filter_map(detail).collect();
    let fix = difference.remedy().map(|remedy| remedy.say(language));
    let sentences = [difference.summary.to_string()].into_iter().chain(shown(&details, language)).chain(fix);
    Row { code: shown(&names, language), sentences: sentences.collect() }
}
