//! What every command has: its arguments, the language, the files, and the form of the answer.

use std::cell::Cell;
use std::io::ErrorKind;

use clap::ArgMatches;
use serde::Serialize;

use super::{Output, ReadFile, STANDARD_INPUT, Status, text, words};
use crate::broker::Version;
use crate::commands::{Source, SourceError};
use crate::definitions::{ImportError, why_not_text};
use crate::scenario::{limits, link, units};
use crate::text::{Language, Phrase};
use crate::time::Micros;

pub struct Context<'a> {
    arguments: &'a ArgMatches,
    read_file: ReadFile<'a>,
    pub language: Language,
    has_read_standard_input: Cell<bool>,
}

impl<'a> Context<'a> {
    pub fn new(arguments: &'a ArgMatches, read_file: ReadFile<'a>) -> Self {
        let language =
            arguments.get_one::<String>("lang").map(|tag| Language::from_tag(tag)).unwrap_or_default();
        Self { arguments, read_file, language, has_read_standard_input: Cell::new(false) }
    }

    pub fn flag(&self, name: &str) -> bool {
        self.arguments.get_flag(name)
    }

    pub fn option(&self, name: &str) -> Option<&'a str> {
        self.values(name).next()
    }

    /// The text of an argument that is required, or has a default.
    pub fn value(&self, name: &str) -> &'a str {
        self.option(name).unwrap_or_default()
    }

    /// The value of an argument that clap parses as a number, and that has a default.
    #[cfg(all(feature = "serve", not(target_family = "wasm")))]
    pub fn number<T: Copy + Default + Send + Sync + 'static>(&self, name: &str) -> T {
        self.arguments.get_one(name).copied().unwrap_or_default()
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.arguments.get_many::<String>(name).into_iter().flatten().map(String::as_str)
    }

    pub fn wants_json(&self) -> bool {
        let format = self.arguments.try_get_one::<String>("format").ok().flatten();
        self.flag("json") || format.is_some_and(|format| format == "json")
    }

    pub fn duration(&self, name: &str) -> Result<Option<Micros>, Phrase> {
        let read = |text| {
            units::parse_duration(text)
                .filter(|duration| *duration <= limits::DURATION)
                .ok_or_else(|| words::not_a_duration(text))
        };
        self.option(name).map(read).transpose()
    }

    /// A scenario, a link or a definitions file. A link may also stand in place of the path.
    pub fn source(&self, path: &str) -> Result<Source, Phrase> {
        let is_link = path.contains('#') && link::fragment_in(path).is_some();
        let (name, text) =
            if is_link { ("<link>", path.to_owned()) } else { (display_name(path), self.text(path)?) };
        let version = self.option("rabbitmq").and_then(Version::from_name);
        Source::read_as(name, text, version).map_err(|error| words::in_file(name, error.phrase()))
    }

    /// In UTF-8, or in the UTF-16 that a byte order mark announces.
    pub fn text(&self, path: &str) -> Result<String, Phrase> {
        if path == STANDARD_INPUT && self.has_read_standard_input.replace(true) {
            return Err(words::one_standard_input());
        }
        let in_file = |problem| words::in_file(display_name(path), problem);
        let bytes = (self.read_file)(path).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => in_file(ImportError::too_large().phrase()),
            _ => in_file(words::unreadable(error.to_string())),
        })?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed { Err(in_file(why_not_text(&text))) } else { Ok(text.into_owned()) }
    }

    /// `data` as JSON if that was asked for, and otherwise `lines`.
    pub fn answer(
        &self,
        status: Status,
        data: &impl Serialize,
        lines: impl FnOnce() -> Vec<String>,
    ) -> Output {
        Output::new(status, if self.wants_json() { text::json(data) } else { text::join_lines(lines()) })
    }

    pub fn failure(&self, problem: &Phrase) -> Output {
        let problem = problem.say(self.language);
        if self.wants_json() {
            Output::new(Status::CouldNotRun, text::json(&serde_json::json!({ "error": problem })))
        } else {
            Output::could_not_run(text::join_lines([format!("warren: {problem}")]))
        }
    }
}

pub fn display_name(path: &str) -> &str {
    if path == STANDARD_INPUT { "<stdin>" } else { path }
}

pub fn error_in(source: &Source, error: &SourceError) -> Phrase {
    words::in_file(&source.name, error.phrase())
}
