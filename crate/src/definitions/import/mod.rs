//! From a definitions file to a scenario that loads, and a report on the rest.

mod entries;
mod file;
mod precedence;
mod text;
mod validator;

use super::detect::{as_definitions, find_embedded};
use super::json::{self, RawKeys};
use super::secrets::Placeholders;
use super::section::{FILE, version_of};
use super::{ImportError, Note, NoteKind, Notes, Section, words};
use crate::broker::Version;
use crate::scenario::limits;
use entries::Importer;
use file::File;
use precedence::Repeats;
pub use text::SourceLines;
pub(crate) use text::fits;

/// How many entries are imported between two reports of progress.
const REPORT_EVERY: usize = 4_096;

pub struct Imported {
    /// The scenario's text, which loads without diagnostics.
    pub scenario: String,
    pub notes: Vec<Note>,
    /// How many entries of each section are simulated.
    pub simulated: Vec<(Section, usize)>,
    pub source_lines: SourceLines,
}

/// `text` is a definitions file, or holds one.
pub fn import(text: &str) -> Result<Imported, ImportError> {
    import_as(text, None, |_, _| {})
}

/// Tells `progress`, now and then, how many entries are done and how many there are.
pub fn import_with_progress(text: &str, progress: impl FnMut(usize, usize)) -> Result<Imported, ImportError> {
    import_as(text, None, progress)
}

/// Without a `version`, the scenario is for the one nearest to the file's own, or else for the latest.
pub(super) fn import_as(
    text: &str,
    version: Option<Version>,
    progress: impl FnMut(usize, usize),
) -> Result<Imported, ImportError> {
    let text = text.trim_start_matches('\u{feff}');
    let (placeholders, mut notes) = (Placeholders::unused_in(text), Notes::default());
    if let Some(keys) = as_definitions(text)? {
        return import_keys(text, keys, version, placeholders, notes, progress);
    }
    let inner = find_embedded(text)?;
    notes.add(NoteKind::LeftOut, words::text_around(), FILE.to_owned());
    let mut imported = import_keys(&inner, json::parse(&inner)?, version, placeholders, notes, progress)?;
    // These are lines of the inner text, which the user never sees.
    imported.source_lines = SourceLines::default();
    imported.notes.iter_mut().for_each(|note| note.lines.fill(None));
    Ok(imported)
}

fn import_keys(
    text: &str,
    keys: RawKeys,
    version: Option<Version>,
    placeholders: Placeholders,
    mut notes: Notes,
    mut progress: impl FnMut(usize, usize),
) -> Result<Imported, ImportError> {
    let mut file = File::split(text, keys, placeholders, &mut notes)?;
    let sections = std::mem::take(&mut file.sections);
    let total = sections.iter().map(Vec::len).sum();
    let mut importer = Importer::new(notes, version.unwrap_or_else(|| version_of(&file.rest)));
    let (mut done, mut simulated) = (0, Vec::new());
    for (section, entries) in Section::ALL.into_iter().zip(sections) {
        let (mut count, mut repeats) = (0, Repeats::new(&mut file, section, &entries)?);
        for (index, entry) in entries.iter().enumerate() {
            if done % REPORT_EVERY == 0 {
                progress(done, total);
            }
            done += 1;
            importer.notes.line = Some(entry.line as usize);
            let Some(table) = file.read(section, entry, &mut importer.notes)? else { continue };
            let precedence = repeats.precedence(&mut file, index, &table)?;
            count += usize::from(importer.add(section, &table, precedence)?);
        }
        importer.text.end_paragraph();
        simulated.push((section, count));
    }
    importer.notes.line = None;
    let (scenario, source_lines, notes) = importer.finish(file.rest);
    if scenario.len() > limits::TEXT_BYTES || scenario.lines().count() > limits::LINES {
        return Err(words::scenario_too_large(limits::LINES, limits::TEXT_BYTES >> 20).into());
    }
    Ok(Imported { scenario, notes, simulated, source_lines })
}
