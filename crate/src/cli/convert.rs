use clap::ArgMatches;
use serde_json::json;
use warren::definitions::{secrets_replaced_in_text, traffic};
use warren::export::{Exported, Format};
use warren::scenario::Document;
use warren::text::Language;

use crate::input::Input;
use crate::{Answer, Outcome, arguments, harmless, words};

pub fn convert(arguments: &ArgMatches, language: Language) -> Outcome {
    let mut input = Input::read(arguments::text(arguments, "file"))?;
    input.document.checked().map_err(|mistake| words::in_file(&input.name, mistake.phrase()))?;
    if arguments.get_flag("traffic") {
        input.document = Document::parse(format!("{}\n{}", input.document.text(), traffic(&input.start()?)));
    }
    let format = match arguments.get_one::<String>("to") {
        Some(name) => Format::from_name(name),
        None => input.notes.is_none().then_some(Format::Definitions),
    };
    let as_scenario = || Exported { text: input.document.text().to_owned(), notes: Vec::new() };
    let exported = format.map_or_else(as_scenario, |format| format.export(&input.document));
    let replaced = input.had_secrets.then(|| secrets_replaced_in_text().say(language));
    let notes = input.notes.iter().flatten().chain(&exported.notes).map(|note| note.say(language));
    let notes: Vec<_> = replaced.into_iter().chain(notes).collect();
    if !arguments.get_flag("json") {
        notes.iter().for_each(|note| eprintln!("{}", harmless(note)));
    }
    let json = json!({ "text": exported.text, "notes": notes });
    Ok(Answer { passed: true, lines: vec![exported.text.trim_end_matches('\n').to_owned()], json })
}
