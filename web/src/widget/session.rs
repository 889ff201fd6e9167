//! One widget's scenario and run. It holds no DOM, so it outlasts the element's time off the page.

use std::cell::RefCell;
use std::rc::Rc;

use warren::broker::Version;
use warren::scenario::limits::Size;
use warren::scenario::link::{self, Bookmark};
use warren::scenario::{Document, FieldName, Kind, Literal, Statement};
use warren::text::Phrase;

use super::words;
use crate::player::Player;

#[derive(Clone)]
pub struct Session {
    pub player: Player,
    source: Rc<RefCell<Source>>,
}

#[derive(Default)]
struct Source {
    document: Rc<Document>,
    /// Why there is no scenario.
    problem: Option<Phrase>,
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        self.player == other.player
    }
}

impl Default for Session {
    fn default() -> Self {
        Self { player: Player::new(Rc::default()), source: Rc::default() }
    }
}

impl Session {
    pub fn document(&self) -> Rc<Document> {
        self.source.borrow().document.clone()
    }

    pub fn problem(&self) -> Option<Phrase> {
        self.source.borrow().problem.clone()
    }

    pub fn open(&self, text: Result<String, Phrase>) {
        let (text, problem) = match text {
            Ok(text) if text.trim().is_empty() => (text, Some(words::no_scenario())),
            Ok(text) => (text, None),
            Err(problem) => (String::new(), Some(problem)),
        };
        let document = Rc::new(Document::parse_within(text, Size::PAGE));
        let scenario = Rc::new(document.scenario().clone());
        self.source.replace(Source { document, problem });
        self.player.pause();
        self.player.load(scenario);
    }

    /// Opens a share link, or only its fragment. Returns whether it names a moment to stop at.
    pub fn open_link(&self, address: &str) -> bool {
        let fragment = address.split_once('#').map_or(address, |(_, fragment)| fragment);
        self.open(link::decode(fragment));
        let bookmark = Bookmark::read(fragment);
        self.player.open_at(bookmark);
        bookmark.at.is_some()
    }

    /// Sets an option of the statement on `line` to what was typed, while the run goes on.
    pub fn turn(&self, line: usize, name: &str, input: &str) -> Result<(), Phrase> {
        let before = self.document();
        let Some(mut statement) = before.statement(line).cloned() else { return Ok(()) };
        set(&mut statement, name, input)?;
        let document = Rc::new(before.with_statement(line, &statement));
        if let Some(fault) = document.diagnostics().iter().find(|fault| fault.line == line && !fault.loaded) {
            return Err(fault.problem.clone());
        }
        self.update(document);
        Ok(())
    }

    /// Plays the scenario on another version, from its start.
    pub fn switch_to(&self, version: Version) {
        self.update(Rc::new(self.document().on_version(version)));
        self.player.reset();
    }

    fn update(&self, document: Rc<Document>) {
        self.source.borrow_mut().document = document.clone();
        self.player.update(Rc::new(document.scenario().clone()));
    }

    /// Each option is a name, and a value as a `publish` line would have it.
    pub fn publish(&self, exchange: &str, key: &str, options: &[(&str, &str)]) -> Result<(), Phrase> {
        let mut statement = Statement::new(Kind::Publish)
            .with(FieldName::Exchange, Literal::text(exchange))
            .with(FieldName::Key, Literal::text(key));
        options.iter().try_for_each(|(name, input)| set(&mut statement, name, input))?;
        self.player.act(statement)
    }
}

fn set(statement: &mut Statement, name: &str, input: &str) -> Result<(), Phrase> {
    let field = statement.kind.field_spelled(name).ok_or_else(|| words::unknown_option(name))?;
    statement.set(field.name, field.read_input(input)?);
    Ok(())
}
