//! `warren diff`.

use super::context::{Context, error_in};
use super::{CommandResult, Status, text};
use crate::commands::DiffReport;
use crate::diff::{ChangeKind, Diff, words as said};
use crate::text::Language;

pub fn diff(context: &Context) -> CommandResult {
    let (before, after) = (context.source(context.value("before"))?, context.source(context.value("after"))?);
    let language = context.language;
    let report =
        DiffReport::new(&before, &after, language).map_err(|(source, error)| error_in(source, &error))?;
    let DiffReport { diff, gaps, .. } = &report;
    let status = Status::of(!diff.is_empty(), diff.complete && gaps.not_checked.is_empty());
    Ok(context.answer(status, &report, || [lines(diff, language), text::gap_lines(gaps, language)].concat()))
}

fn lines(diff: &Diff, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for change in &diff.changes {
        let sign = match change.kind {
            ChangeKind::Added => '+',
            ChangeKind::Removed => '-',
            ChangeKind::Changed => '~',
        };
        lines.push(format!("{sign} {}", change.subject));
        lines.extend(change.details().iter().map(|detail| format!("    {}", detail.say(language))));
    }
    if diff.notable_reroutes().next().is_some() {
        lines.extend([String::new(), said::rerouted().say(language)]);
    }
    for reroute in diff.notable_reroutes() {
        lines.push(format!("  {}", reroute.title().say(language)));
        lines.extend(reroute.effects().iter().map(|effect| format!("    {}", effect.say(language))));
    }
    lines.extend(diff.conclusion().map(|conclusion| conclusion.say(language)));
    if !diff.not_compared.is_empty() {
        lines.extend([String::new(), said::not_compared().say(language)]);
    }
    lines.extend(diff.not_compared.iter().map(|gap| format!("  {}", gap.say(language))));
    lines
}
