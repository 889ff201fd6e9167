//! What real clients have been seen to do, as the text of a scenario.

mod consumers;
mod producers;
mod topology;

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::words;
use crate::definitions::fits;
use crate::scenario::units::print_duration;
use crate::scenario::{FieldName, Kind, Literal, NodeKey, Statement};
use crate::simulation::{External, Simulation};
use crate::text::{Language, Phrase};
use crate::time::Micros;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// For checks and definitions: the nodes have the names that the broker knows, and every binding is there from the
    /// start. It has no bodies, and only the header values that routing needs.
    Topology,
    /// To play like what was seen. `with_content` adds one body and one set of headers for each kind of message.
    Replay { with_content: bool },
}

struct Writer<'a> {
    simulation: &'a Simulation,
    external: &'a External,
    purpose: Purpose,
    language: Language,
    /// The run's time that is the scenario's time zero.
    origin: Micros,
    /// The nodes that have a line.
    declared: FxHashSet<NodeKey>,
    text: String,
    /// The `at` lines, which go last.
    timeline: Vec<(Micros, Statement)>,
    left_out: u64,
}

/// `served` is the scenario that the server was started with. What the real clients did is added to it.
pub fn scenario_text(simulation: &Simulation, served: &str, purpose: Purpose, language: Language) -> String {
    let Some(external) = simulation.external() else { return served.to_owned() };
    let scenario = simulation.scenario();
    // The wait for the first client is cut out, unless simulated ones were running meanwhile.
    let is_idle = scenario.producers.is_empty() && scenario.timeline.is_empty();
    let first = external.clients().iter().map(|client| client.joined_at).min();
    // A script would take every later line for its own.
    let script = crate::scenario::Document::parse(served).script().map(|script| script.start);
    let lines = served[..script.unwrap_or(served.len())].lines();
    let mut writer = Writer {
        simulation,
        external,
        purpose,
        language,
        origin: first.filter(|_| is_idle).unwrap_or(0),
        declared: scenario.nodes().map(|(key, _)| key.clone()).collect(),
        text: lines.flat_map(|line| [line, "\n"]).collect(),
        timeline: Vec::new(),
        left_out: 0,
    };
    writer.write();
    writer.text
}

impl Writer<'_> {
    fn write(&mut self) {
        if self.simulation.scenario().title.is_none() && self.is_replay() {
            let title = Literal::text(&words::seen_title().say(self.language));
            self.add(Statement::new(Kind::Title).with(Kind::Title.fields()[0].name, title));
        }
        self.write_topology();
        if !self.external.clients().is_empty() {
            self.end_paragraph();
            self.comment(words::about_traffic());
        }
        self.write_producers();
        self.write_consumers();
        if self.is_replay() {
            self.plan_changes();
            self.end_paragraph();
            let mut timeline = std::mem::take(&mut self.timeline);
            crate::sort::by_key(&mut timeline, |(at, _)| *at);
            for (at, statement) in timeline {
                self.add(statement.with(FieldName::At, self.time(at)));
            }
        }
        if self.left_out > 0 {
            self.comment(words::left_out(self.left_out));
        }
        self.text.truncate(self.text.trim_end().len());
        self.text.push('\n');
    }

    fn is_replay(&self) -> bool {
        self.purpose != Purpose::Topology
    }

    fn time(&self, at: Micros) -> Literal {
        Literal::Word(print_duration(at.saturating_sub(self.origin)))
    }

    /// A name that the broker made up is reserved, and would be another in a new run. So a replay has a plain one.
    fn queue_name<'n>(&self, name: &'n str) -> &'n str {
        name.strip_prefix("amq.").filter(|_| self.is_replay()).unwrap_or(name)
    }

    /// Starts the line of a producer or a consumer. One that takes several lines gets a number on each further one.
    fn declare(&mut self, key: &NodeKey) -> Statement {
        let is_others = |other: &NodeKey| other != key && self.simulation.external_client(other).is_some();
        let names =
            [key.name.clone()].into_iter().chain((2..).map(|number| format!("{}-{number}", key.name)));
        let mut keys = names.map(|name| NodeKey { name, ..key.clone() });
        let key = keys.find(|key| !self.declared.contains(key) && !is_others(key)).unwrap_or(key.clone());
        let line = Statement::new(Kind::from(key.kind)).with(FieldName::Name, Literal::text(&key.name));
        self.declared.insert(key);
        line
    }

    /// Returns false, and adds nothing, if the language cannot say it.
    fn add(&mut self, statement: Statement) -> bool {
        let line = statement.to_string();
        let is_added = fits(&line) && writeln!(self.text, "{line}").is_ok();
        self.left_out += u64::from(!is_added);
        is_added
    }

    fn comment(&mut self, phrase: Phrase) {
        let _ = writeln!(self.text, "// {}", phrase.say(self.language));
    }

    fn end_paragraph(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}

/// A measured time, rounded down to two significant digits.
fn rounded(time: Micros) -> Micros {
    let unit = 10_u64.pow(time.max(10).ilog10() - 1);
    time / unit * unit
}

fn count(number: impl ToString) -> Literal {
    Literal::Word(number.to_string())
}

fn flag(is_set: bool) -> Option<Literal> {
    is_set.then(Literal::flag)
}
