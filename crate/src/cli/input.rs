//! A file in either format, as a scenario.

use std::fs::File;
use std::io::{self, Read};

use warren::definitions::{self, ImportError, MAX_FILE_BYTES, Note};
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
}

impl Input {
    pub fn read(path: &str) -> Result<Self, Phrase> {
        let name = if path == STANDARD_INPUT { "<stdin>" } else { path }.to_owned();
        let text = read_text(path).map_err(|error| words::in_file(&name, error.to_string()))?;
        if text.len() > MAX_FILE_BYTES {
            return Err(words::in_file(name, ImportError::too_large().phrase()));
        }
        if !definitions::is_json(&text) && !path.ends_with(".json") {
            return Ok(Self { name, document: Document::parse(text), notes: None });
        }
        let imported = definitions::import(&text).map_err(|error| words::in_file(&name, error.phrase()))?;
        Ok(Self { name, document: Document::parse(imported.scenario), notes: Some(imported.notes) })
    }

    /// At time zero, if the text has no mistake and the broker takes its declarations.
    pub fn start(&self) -> Result<Simulation, Phrase> {
        Simulation::checked(&self.document).map_err(|mistake| words::in_file(&self.name, mistake.phrase()))
    }
}

fn read_text(path: &str) -> io::Result<String> {
    let source: Box<dyn Read> =
        if path == STANDARD_INPUT { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    io::read_to_string(source.take(MAX_FILE_BYTES as u64 + 1))
}
