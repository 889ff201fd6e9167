//! What the programs of producers and consumers share: comments, mixes, and the file around their statements.

use super::dialect::{Dialect, Frame, ItemType};
use super::tokens::uses;
use super::{Program, words};
use crate::export::literal::Syntax;
use crate::scenario::units::print_duration;
use crate::scenario::{DEFAULT_VHOST, Distribution, NodeKey, NodeKind, RoundTrip, Scenario, Spread};
use crate::simulation::TAIL_SHAPE;
use crate::text::{Language, Phrase};
use crate::time::{Micros, SECOND};

/// How many letters of a client's name go into its file's name.
const NAME_LETTERS: usize = 40;

pub struct Writer<'a> {
    pub dialect: &'static Dialect,
    pub comments: Language,
    pub scenario: &'a Scenario,
    pub client: &'a NodeKey,
}

/// Statements, each of which may have several lines.
pub type Block = Vec<String>;

/// All that differs from one client's program to the next.
#[derive(Default)]
pub struct Parts {
    /// What the scenario has and the code cannot say.
    pub notes: Vec<Phrase>,
    pub confirms: bool,
    pub functions: Vec<String>,
    /// A blank line goes between each two.
    pub sections: Vec<Block>,
}

impl Writer<'_> {
    pub fn syntax(&self) -> &'static Syntax {
        &self.dialect.syntax
    }

    pub fn text(&self, text: &str) -> String {
        self.syntax().text(text)
    }

    /// A user's text may go into `phrase` only as a literal, which cannot end the comment.
    pub fn comment(&self, phrase: Phrase) -> String {
        format!("{} {}", self.dialect.comment, phrase.say(self.comments))
    }

    /// Some of `names` as literals, for a comment.
    pub fn names<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> String {
        const MOST: usize = 5;
        let mut literals = Vec::new();
        for name in names.into_iter().map(|name| self.text(name)) {
            if literals.len() == MOST {
                literals.push("...".to_owned());
                break;
            }
            literals.extend((!literals.contains(&name)).then_some(name));
        }
        literals.join(", ")
    }

    pub fn body(&self, block: &[String]) -> String {
        self.syntax().indented(&block.join("\n"))
    }

    pub fn when(&self, condition: &str, block: &[String]) -> String {
        (self.dialect.when)(condition, &self.body(block))
    }

    pub fn statement(&self, code: &str) -> String {
        [code, self.dialect.end].concat()
    }

    pub fn print(&self, words: &str, values: &[&str]) -> String {
        (self.dialect.print)(words, values)
    }

    pub fn sleep(&self, time: Micros) -> String {
        (self.dialect.sleep)(&(self.dialect.duration)(time))
    }

    /// Sleeps for a random time whose mean is `duration`.
    pub fn sleep_around(&self, duration: &str, spread: Spread) -> String {
        let dialect = self.dialect;
        let factor = match spread {
            Spread::Fixed => return (dialect.sleep)(duration),
            Spread::Exponential => dialect.exponential.to_owned(),
            Spread::LongTail => {
                format!("{} * ({} - 1)", TAIL_SHAPE - 1.0, (dialect.pareto)(&TAIL_SHAPE.to_string()))
            }
        };
        (dialect.sleep)(&(dialect.scale)(duration, &factor))
    }

    /// Adds a variable to `block`, and gives its name.
    pub fn define(&self, block: &mut Block, name: &str, value: &str) -> String {
        let name = (self.dialect.variable)(name);
        block.push((self.dialect.define)(&name, value));
        name
    }

    /// Adds a list to `block`, and gives its name.
    pub fn define_list(&self, block: &mut Block, name: &str, kind: ItemType, items: &[String]) -> String {
        let name = (self.dialect.variable)(name);
        block.push((self.dialect.define_list)(self.syntax(), &name, kind, items));
        name
    }

    /// The expression that chooses from a mix of literals on each `turn`. It adds the list that it needs to `block`.
    pub fn choose(
        &self,
        block: &mut Block,
        list: &str,
        kind: ItemType,
        mix: &Distribution<String>,
        turn: &str,
    ) -> String {
        if let [only] = &mix.choices[..] {
            return only.clone();
        }
        let list = self.define_list(block, list, kind, &mix.choices);
        if mix.weights.is_empty() {
            return (self.dialect.item_in_turn)(&list, turn);
        }
        let weights: Vec<_> = mix.weights.iter().map(u32::to_string).collect();
        (self.dialect.item_by_weight)(&list, &weights.join(", "))
    }

    pub fn finish(&self, Parts { mut notes, confirms, mut functions, sections }: Parts) -> Program {
        let dialect = self.dialect;
        let sections = sections.iter().filter(|block| !block.is_empty()).map(|block| block.join("\n"));
        let main = sections.collect::<Vec<_>>().join("\n\n");
        for helper in dialect.helpers {
            if functions.iter().chain([&main]).any(|code| uses(dialect, code, helper.name)) {
                functions.push(format!("{}\n{}", self.comment((helper.purpose)()), helper.code));
            }
        }
        let file = (dialect.file)(&self.file_words());
        let NodeKey { kind, vhost, name } = self.client;
        let code = (dialect.frame)(&Frame {
            file: &file,
            vhost: (vhost != DEFAULT_VHOST).then(|| self.text(vhost)),
            confirms,
            consumes: *kind == NodeKind::Consumer,
            functions: &functions,
            main: &main,
        });
        let imports =
            dialect.imports.iter().filter(|(name, _)| name.is_empty() || uses(dialect, &code, name));
        let imports: Vec<_> = imports.map(|(_, import)| *import).collect();

        let title = if *kind == NodeKind::Consumer { words::the_consumer } else { words::the_producer };
        notes.insert(0, title(self.text(name)));
        notes.extend((!self.scenario.timeline.is_empty()).then(words::no_timeline));
        let notes: Vec<_> = notes.into_iter().map(|note| self.comment(note)).collect();
        let notes = notes.join("\n");
        // Names stay out of the first two lines, where Python would take `coding:` for the file's encoding.
        let usage =
            [(dialect.install)(), words::run((dialect.run)(&file, notes.is_ascii() && code.is_ascii()))];
        let usage = usage.map(|phrase| self.comment(phrase)).join("\n");
        Program { text: format!("{usage}\n{notes}\n{}\n\n{code}\n", imports.join("\n")), file }
    }

    /// They end in the client's kind, so that a file never hides a module that the program imports.
    fn file_words(&self) -> Vec<String> {
        let name: String = self.client.name.chars().take(NAME_LETTERS).collect();
        let name = name.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic()).to_ascii_lowercase();
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let kind = self.client.kind.keyword();
        words.filter(|word| !word.is_empty() && *word != kind).chain([kind]).map(str::to_owned).collect()
    }
}

/// What only the way that a program is run can give it.
pub fn running_notes(instances: usize, round_trip: RoundTrip, recover: Micros, crashes: bool) -> Vec<Phrase> {
    const DEFAULT_RECOVER: Micros = 2 * SECOND;
    let notes = [
        (instances != 1).then(|| words::instances(instances)),
        (round_trip.0 > 0).then(|| words::round_trip(print_duration(round_trip.0))),
        (crashes || recover != DEFAULT_RECOVER).then(|| words::restart_it(print_duration(recover))),
    ];
    notes.into_iter().flatten().collect()
}

/// `mix` with each choice as a literal.
pub fn literals<T>(mix: &Distribution<T>, literal: impl Fn(&T) -> String) -> Distribution<String> {
    Distribution { choices: mix.choices.iter().map(literal).collect(), weights: mix.weights.clone() }
}
