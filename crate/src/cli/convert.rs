//! `warren convert`.

use serde_json::json;

use super::context::{Context, error_in};
use super::{CommandResult, Output, Status, text};
use crate::definitions::{NoteKind, secrets_replaced_in_text, traffic};
use crate::export::{Exported, Format};
use crate::scenario::Document;

pub fn convert(context: &Context) -> CommandResult {
    let (language, source) = (context.language, context.source(context.value("file"))?);
    source.checked().map_err(|error| error_in(&source, &error))?;
    let added = match context.flag("traffic") {
        true => format!("\n{}", traffic(&source.start().map_err(|error| error_in(&source, &error))?)),
        false => String::new(),
    };
    let format = match context.option("to") {
        Some(name) => Format::from_name(name),
        None => (!source.is_definitions()).then_some(Format::Definitions),
    };
    drop(source.scenario);
    let text = source.text + &added;
    let exported = match format {
        Some(format) => format.export(&Document::parse(text)),
        None => Exported { text, notes: Vec::new() },
    };

    let status = Status::of(false, source.notes.iter().all(|note| note.kind != NoteKind::Unread));
    let replaced = source.had_secrets.then(|| secrets_replaced_in_text().say(language));
    let notes = source.notes.iter().chain(&exported.notes).map(|note| note.say(language));
    let notes: Vec<_> = replaced.into_iter().chain(notes).collect();
    if context.wants_json() {
        return Ok(Output::new(status, text::json(&json!({ "text": exported.text, "notes": notes }))));
    }
    let stdout = exported.text.trim_end_matches('\n').to_owned() + "\n";
    Ok(Output { status, stdout, stderr: text::join_lines(notes) })
}
