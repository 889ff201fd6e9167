//! A scenario's topology for other tools. Whatever a name holds, it stays text.

mod admin;
mod java;
mod literal;
mod mermaid;
mod node;
pub mod program;
mod python;
mod script;
mod words;

use crate::definitions::{self, Note, NoteKind, Notes};
use crate::scenario::Document;
use crate::simulation::Simulation;
use crate::text::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Format {
    Definitions,
    Rabbitmqadmin,
    Python,
    Node,
    Java,
    Mermaid,
}

pub struct Exported {
    pub text: String,
    pub notes: Vec<Note>,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Definitions, Self::Rabbitmqadmin, Self::Python, Self::Node, Self::Java, Self::Mermaid];

    /// The format's name on the command line, its title and its usual file name.
    fn description(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Definitions => ("definitions", "definitions.json", "definitions.json"),
            Self::Rabbitmqadmin => ("rabbitmqadmin", "rabbitmqadmin", "topology.sh"),
            Self::Python => ("python", "Python", "topology.py"),
            Self::Node => ("node", "Node.js", "topology.mjs"),
            Self::Java => ("java", "Java", "Topology.java"),
            Self::Mermaid => ("mermaid", "Mermaid", "topology.mmd"),
        }
    }

    pub fn name(self) -> &'static str {
        self.description().0
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    pub fn title(self) -> &'static str {
        self.description().1
    }

    pub fn file_name(self) -> &'static str {
        self.description().2
    }

    pub fn purpose(self) -> Phrase {
        match self {
            Self::Definitions => words::definitions(),
            Self::Rabbitmqadmin => words::rabbitmqadmin(),
            Self::Python => words::client("pika"),
            Self::Node => words::client("amqplib"),
            Self::Java => words::client("Spring AMQP"),
            Self::Mermaid => words::mermaid(),
        }
    }

    /// Exports the lines of `document` that load. Its mistakes are among the notes.
    pub fn export(self, document: &Document) -> Exported {
        let simulation = Simulation::new(document.scenario());
        let mut notes = Notes::default();
        let line = |number: usize| format!("line {number}");
        for mistake in document.diagnostics().iter().filter(|mistake| !mistake.loaded) {
            notes.add(NoteKind::LeftOut, mistake.problem.clone(), line(mistake.line));
        }
        for refused in simulation.refused().iter().filter(|refused| refused.at.is_none()) {
            notes.add(
                NoteKind::Refused,
                words::refusal(refused.refusal.to_string()),
                line(refused.line.unwrap_or_default()),
            );
        }
        for (number, _) in
            (1..).zip(document.text().lines()).filter(|(_, text)| definitions::has_placeholder(text))
        {
            notes.add(NoteKind::Caution, words::placeholder(), line(number));
        }
        let text = match self {
            Self::Definitions => definitions::export(document.scenario(), &mut notes),
            Self::Rabbitmqadmin => script::write(admin::Admin(&simulation), document.scenario(), &mut notes),
            Self::Python => script::write(python::Python, document.scenario(), &mut notes),
            Self::Node => script::write(node::Node, document.scenario(), &mut notes),
            Self::Java => script::write(java::Java, document.scenario(), &mut notes),
            Self::Mermaid => mermaid::write(&simulation, &mut notes),
        };
        Exported { text, notes: notes.finish() }
    }
}
