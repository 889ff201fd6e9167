//! `warren convert`.

use serde_json::json;

use super::context::{Context, error_in};
use super::{CommandResult, Output, Status, text, words};
use crate::definitions::{NoteKind, secrets_replaced_in_text};
use crate::export::{Exported, Format};
use crate::scenario::Document;
use crate::svg;
use crate::text::Phrase;
use crate::traffic::traffic;

/// The name of the format that is a picture.
pub const SVG: &str = "svg";

pub fn convert(context: &Context) -> CommandResult {
    let picture = picture_options(context)?;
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
    let mut picture_notes = Vec::new();
    let exported = match (picture, format) {
        (Some(options), _) => {
            let options = svg::Options { at: options.at.or(source.bookmark.at), ..options };
            let drawn = svg::draw(Document::parse(text).scenario().clone().into(), options);
            let drawn = drawn.map_err(|why| words::in_file(&source.name, why))?;
            picture_notes.extend(drawn.notes.iter().map(|note| note.say(language)));
            Exported { text: drawn.text, notes: Vec::new() }
        }
        (None, Some(format)) => format.export(&Document::parse(text)),
        (None, None) => Exported { text, notes: Vec::new() },
    };

    let status = Status::of(false, source.notes.iter().all(|note| note.kind != NoteKind::Unread));
    let replaced = source.had_secrets.then(|| secrets_replaced_in_text().say(language));
    let notes = source.notes.iter().chain(&exported.notes).map(|note| note.say(language));
    let notes: Vec<_> = replaced.into_iter().chain(notes).chain(picture_notes).collect();
    if context.wants_json() {
        return Ok(Output::new(status, text::json(&json!({ "text": exported.text, "notes": notes }))));
    }
    let stdout = exported.text.trim_end_matches('\n').to_owned() + "\n";
    Ok(Output { status, stdout, stderr: text::join_lines(notes) })
}

/// `None` unless a picture is asked for.
fn picture_options(context: &Context) -> Result<Option<svg::Options>, Phrase> {
    if context.option("to") != Some(SVG) {
        let stray = ["for", "at", "width"].into_iter().find(|name| context.option(name).is_some());
        return stray.map_or(Ok(None), |name| Err(words::only_for_svg(name)));
    }
    let width = context
        .option("width")
        .map_or(Ok(svg::DEFAULT_WIDTH), |text| svg::width(text.parse().unwrap_or_default()))?;
    Ok(Some(svg::Options {
        width,
        language: context.language,
        at: context.duration("at")?,
        duration: context.duration("for")?,
    }))
}
