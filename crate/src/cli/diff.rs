use clap::ArgMatches;
use serde_json::json;
use warren::diff::{ChangeKind, Diff, words as said};
use warren::text::Language;

use crate::input::{Input, STANDARD_INPUT};
use crate::{Answer, Outcome, arguments, words};

pub fn diff(arguments: &ArgMatches, language: Language) -> Outcome {
    let [before, after] = ["before", "after"].map(|name| arguments::text(arguments, name));
    if [before, after] == [STANDARD_INPUT; 2] {
        return Err(words::one_standard_input());
    }
    let diff = Diff::between(&Input::read(before)?.start()?, &Input::read(after)?.start()?);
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
    Ok(Answer::report(diff.is_empty(), &lines, json!(diff)))
}
