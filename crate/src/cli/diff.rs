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
    let DiffReport { diff, gaps } = &report;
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
        lines.extend(change.settings.iter().map(|setting| format!("    {}", setting.phrase().say(language))));
    }
    if !diff.reroutes.is_empty() {
        lines.extend([String::new(), said::rerouted().say(language)]);
    }
    for reroute in &diff.reroutes {
        lines.push(format!("  {}", reroute.title().say(language)));
        lines.extend(reroute.effects().iter().map(|effect| format!("    {}", effect.say(language))));
    }
    lines.extend(diff.conclusion().map(|conclusion| conclusion.say(language)));
    lines
}
