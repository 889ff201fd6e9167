//! A file in either format, as a scenario.

use std::fs::File;
use std::io::{self, Read};

use warren::definitions::{self, Content, ImportError, MAX_FILE_BYTES, Note};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::text::Phrase;

use crate::words;

pub const STANDARD_INPUT: &str = "-";

pub struct Input {
    pub name: String,
    pub document: Document,
    /// What the import had to say, if it is a definitions file.
    pub notes: Option<Vec<Note>>,
    /// Whether it is a scenario in which placeholders have replaced passwords.
    pub had_secrets: bool,
}

impl Input {
    pub fn read(path: &str) -> Result<Self, Phrase> {
        let name = if path == STANDARD_INPUT { "<stdin>" } else { path }.to_owned();
        let text = read_text(path).map_err(|problem| words::in_file(&name, problem))?;
        let input = definitions::Input::read(text).map_err(|error| words::in_file(&name, error.phrase()))?;
        let (text, notes, had_secrets) = match input {
            definitions::Input::Scenario { text, had_secrets } => (text, None, had_secrets),
            definitions::Input::Definitions(imported) => (imported.scenario, Some(imported.notes), false),
        };
        Ok(Self { name, document: Document::parse(text), notes, had_secrets })
    }

    /// At time zero, if the text has no mistake and the broker takes its declarations.
    pub fn start(&self) -> Result<Simulation, Phrase> {
        Simulation::checked(&self.document).map_err(|mistake| words::in_file(&self.name, mistake.phrase()))
    }
}

/// In UTF-8, or in the UTF-16 that a byte order mark announces.
fn read_text(path: &str) -> Result<String, Phrase> {
    let bytes = read_bytes(path).map_err(|error| words::unreadable(error.to_string()))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ImportError::too_large().phrase());
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed { Err(Content::Binary.refusal()) } else { Ok(text.into_owned()) }
}

fn read_bytes(path: &str) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == STANDARD_INPUT { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}
