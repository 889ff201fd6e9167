//! From a definitions file to a scenario that loads, and a report on the rest.

mod entries;
mod file;
mod text;
mod validator;

use super::detect::find_definitions;
use super::secrets::Placeholders;
use super::section::FILE;
use super::{ImportError, Note, NoteKind, Notes, Section, words};
use crate::scenario::limits;
use entries::Importer;
use file::File;
pub(super) use text::fits;

pub struct Imported {
    /// The scenario's text, which loads without diagnostics.
    pub scenario: String,
    pub notes: Vec<Note>,
    /// How many entries of each section are simulated.
    pub simulated: Vec<(Section, usize)>,
}

/// `text` is a definitions file, or holds one.
pub fn import(text: &str) -> Result<Imported, ImportError> {
    import_with_progress(text, |_, _| {})
}

/// Tells `progress`, now and then, how many entries are done and how many there are.
pub fn import_with_progress(
    text: &str,
    mut progress: impl FnMut(usize, usize),
) -> Result<Imported, ImportError> {
    const REPORT_EVERY: usize = 4_096;
    let mut notes = Notes::default();
    let (keys, was_embedded) = find_definitions(text)?;
    if was_embedded {
        notes.add(NoteKind::LeftOut, words::text_around(), FILE.to_owned());
    }
    let File { sections, rest, .. } = File::sort(keys, Placeholders::unused_in(text), &mut notes);
    let total = sections.iter().map(Vec::len).sum();
    let mut importer = Importer::new(notes);
    let (mut done, mut simulated) = (0, Vec::new());
    for (section, entries) in Section::ALL.into_iter().zip(sections) {
        let mut count = 0;
        let precedences = entries::precedences(section, &entries);
        for (entry, precedence) in entries.into_iter().zip(precedences) {
            if done % REPORT_EVERY == 0 {
                progress(done, total);
            }
            done += 1;
            count += usize::from(importer.add(section, &entry, precedence));
        }
        importer.text.end_paragraph();
        simulated.push((section, count));
    }
    let (scenario, notes) = importer.finish(rest);
    if scenario.len() > limits::TEXT_BYTES || scenario.lines().count() > limits::LINES {
        return Err(words::scenario_too_large(limits::LINES, limits::TEXT_BYTES >> 20).into());
    }
    Ok(Imported { scenario, notes, simulated })
}
