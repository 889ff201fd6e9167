//! A scenario, a link to one, or a definitions file, read whole.

use std::cell::OnceCell;
use std::rc::Rc;

use super::words;
use crate::broker::Version;
use crate::definitions::{ImportError, Input, Item, Note, SourceLines};
use crate::scenario::link::{self, Bookmark};
use crate::scenario::{DEFAULT_VHOST, Diagnostic, Document, Literal, NodeKey, Scenario};
use crate::simulation::Simulation;
use crate::text::Phrase;

pub struct Source {
    /// What reports call it.
    pub name: String,
    /// The scenario as text, without secrets.
    pub text: String,
    pub scenario: Rc<Scenario>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the import had to say, if it is a definitions file.
    pub notes: Vec<Note>,
    /// Whether it is a scenario in which placeholders have replaced passwords.
    pub had_secrets: bool,
    /// Where in its run it opens, if it was given as a link.
    pub bookmark: Bookmark,
    /// `None` unless it is a definitions file.
    source_lines: Option<SourceLines>,
    /// Statements take more memory than the scenario that they describe, so they are parsed again when needed.
    document: OnceCell<Document>,
}

pub enum SourceError {
    /// None of the text was read.
    Unreadable(ImportError),
    /// The first line that is wrong, or that the broker refuses.
    Mistake(Diagnostic),
}

impl SourceError {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Unreadable(error) => error.phrase(),
            Self::Mistake(mistake) => mistake.phrase(),
        }
    }
}

reports! {
    /// Something that a report is about.
    pub struct Subject {
        /// Such as `queue billing vhost=eu`. It stays the same when lines move or settings change.
        pub name: String,
        /// In the file as it was given, in either format. It is null for definitions inside other text.
        pub line: Option<usize>,
    }
}

impl Source {
    pub fn read(name: &str, text: String) -> Result<Self, SourceError> {
        Self::read_as(name, text, None)
    }

    /// A `version` replaces the one that the text names.
    pub fn read_as(name: &str, text: String, version: Option<Version>) -> Result<Self, SourceError> {
        let empty = || SourceError::Unreadable(words::is_empty().into());
        let fragment = link::fragment_in(&text);
        let bookmark = fragment.map(Bookmark::read).unwrap_or_default();
        let linked =
            fragment.map(link::decode).transpose().map_err(|why| SourceError::Unreadable(why.into()))?;
        let text = linked.unwrap_or(text);
        if text.chars().all(|letter| letter.is_whitespace() || "\u{feff}{}".contains(letter)) {
            return Err(empty());
        }
        let (text, notes, source_lines, had_secrets) =
            match Input::read_as(text, version).map_err(SourceError::Unreadable)? {
                Input::Scenario { text, had_secrets } => (text, Vec::new(), None, had_secrets),
                Input::Definitions(file) => (file.scenario, file.notes, Some(file.source_lines), false),
            };
        let document = Document::parse(text);
        if let Some(excess) = document.excess() {
            return Err(SourceError::Mistake(excess.clone()));
        }
        let diagnostics = document.diagnostics().to_vec();
        if diagnostics.is_empty() && document.statements().next().is_none() && document.script().is_none() {
            return Err(empty());
        }
        let (text, scenario) = document.into_parts();
        let (name, scenario, document) = (name.to_owned(), Rc::new(scenario), OnceCell::new());
        Ok(Self { name, text, scenario, diagnostics, notes, had_secrets, bookmark, source_lines, document })
    }

    pub fn is_definitions(&self) -> bool {
        self.source_lines.is_some()
    }

    pub fn document(&self) -> &Document {
        self.document.get_or_init(|| Document::parse(&self.text))
    }

    /// Fails with the first mistake in the text.
    pub fn checked(&self) -> Result<&Rc<Scenario>, SourceError> {
        self.diagnostics.first().map_or(Ok(&self.scenario), |first| Err(SourceError::Mistake(first.clone())))
    }

    /// At time zero, if the text has no mistake and the broker takes its declarations.
    pub fn start(&self) -> Result<Simulation, SourceError> {
        self.accepted(Simulation::new(self.checked()?.clone()))
    }

    /// As [`start`](Self::start), with no producers, consumers or timeline.
    pub fn declare(&self) -> Result<Simulation, SourceError> {
        self.accepted(Simulation::declared(self.checked()?.clone()))
    }

    fn accepted(&self, simulation: Simulation) -> Result<Simulation, SourceError> {
        let first = simulation.mistakes().next().and_then(|_| simulation.first_mistake(self.document()));
        first.map_or(Ok(simulation), |mistake| Err(SourceError::Mistake(mistake)))
    }

    /// What `line` of the scenario declares or does.
    pub fn subject(&self, line: usize) -> Subject {
        let written = || match self.document().statement(line) {
            Some(statement) => statement.to_string(),
            None => String::new(),
        };
        Subject {
            name: declared_on(&self.scenario, line).unwrap_or_else(written),
            line: self.line_in_file(line),
        }
    }

    /// Where `line` of the scenario is in the file as it was given.
    pub(super) fn line_in_file(&self, line: usize) -> Option<usize> {
        self.source_lines.as_ref().map_or(Some(line), |lines| lines.get(line))
    }
}

fn declared_on(scenario: &Scenario, line: usize) -> Option<String> {
    fn on_line<T>(items: &[T], line: usize, line_of: fn(&T) -> usize) -> Option<&T> {
        items.binary_search_by_key(&line, line_of).ok().map(|index| &items[index])
    }
    let node = on_line(&scenario.queues, line, |queue| queue.line)
        .map(|queue| &queue.key)
        .or_else(|| Some(&on_line(&scenario.exchanges, line, |exchange| exchange.line)?.key))
        .or_else(|| Some(&on_line(&scenario.producers, line, |producer| producer.line)?.key))
        .or_else(|| Some(&on_line(&scenario.consumers, line, |consumer| consumer.line)?.key));
    let item = || {
        on_line(&scenario.bindings, line, |binding| binding.line)
            .map(Item::of_binding)
            .or_else(|| Item::of_rule(&on_line(&scenario.rules, line, |rule| rule.line)?.command))
    };
    node.map(node_name).or_else(|| Some(item()?.subject()))
}

pub(super) fn node_name(NodeKey { kind, vhost, name }: &NodeKey) -> String {
    let vhost =
        if vhost == DEFAULT_VHOST { String::new() } else { format!(" vhost={}", Literal::text(vhost)) };
    format!("{} {}{vhost}", kind.keyword(), Literal::text(name))
}
