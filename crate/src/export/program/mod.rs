//! A runnable program for one producer or consumer. See docs/code.md.
//!
//! `producer` and `consumer` decide what a program does, once for all languages. A [`Dialect`] spells each step.

mod consumer;
mod declarations;
mod dialect;
mod java;
mod message;
mod needs;
mod node;
mod producer;
mod python;
mod tokens;
mod words;
mod writer;

use crate::scenario::{NodeKey, NodeKind, Scenario};
use crate::text::Language;
use dialect::Dialect;
pub use tokens::TokenKind;
use writer::Writer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodeLanguage {
    #[default]
    Python,
    Node,
    Java,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Program {
    /// The name to save it under, which has only ASCII letters, digits and punctuation.
    pub file: String,
    pub text: String,
}

impl CodeLanguage {
    pub const ALL: [Self; 3] = [Self::Python, Self::Node, Self::Java];

    fn dialect(self) -> &'static Dialect {
        match self {
            Self::Python => &python::PIKA,
            Self::Node => &node::AMQPLIB,
            Self::Java => &java::AMQP_CLIENT,
        }
    }

    /// What the command line and JavaScript call it.
    pub fn name(self) -> &'static str {
        self.dialect().format.name()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.name() == name)
    }

    pub fn title(self) -> &'static str {
        self.dialect().format.title()
    }

    /// The program of `client`, with its comments in `comments`. `None` if the scenario has no such client.
    pub fn program(self, scenario: &Scenario, client: &NodeKey, comments: Language) -> Option<Program> {
        let writer = Writer { dialect: self.dialect(), comments, scenario, client };
        match client.kind {
            NodeKind::Producer => scenario
                .producers
                .iter()
                .find(|spec| spec.key == *client)
                .map(|spec| producer::write(&writer, spec)),
            NodeKind::Consumer => scenario
                .consumers
                .iter()
                .find(|spec| spec.key == *client)
                .map(|spec| consumer::write(&writer, spec)),
            NodeKind::Exchange | NodeKind::Queue => None,
        }
    }

    /// One line of a program, in the pieces that a page colours.
    pub fn tokens(self, line: &str) -> impl Iterator<Item = (TokenKind, &str)> {
        tokens::tokens(self.dialect(), line)
    }
}

/// The nodes that have a program: the producers, and then the consumers.
pub fn clients(scenario: &Scenario) -> impl Iterator<Item = &NodeKey> {
    let producers = scenario.producers.iter().map(|producer| &producer.key);
    producers.chain(scenario.consumers.iter().map(|consumer| &consumer.key))
}
