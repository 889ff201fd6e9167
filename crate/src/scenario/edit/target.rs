//! Names a statement by what it says, so that an edit still finds it after lines have moved.

use crate::broker::Command;
use crate::scenario::{Action, Binding, Claim, DEFAULT_VHOST, Document, Kind, NodeKey, Scenario};
use crate::time::Micros;
use crate::value::Table;

/// The statement that an edit is about. Where several say the same, `repeat` counts those before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The title or the seed, which a scenario has at most once.
    Setting(Kind),
    Node(NodeKey),
    /// A vhost, user, policy, upstream or shovel that is there from the start.
    Rule {
        kind: Kind,
        vhost: String,
        name: String,
        operator: bool,
    },
    /// A binding, whether it is there from the start or made by an `at` line.
    Binding {
        source: String,
        destination: NodeKey,
        key: String,
        arguments: Table,
        repeat: usize,
    },
    Action {
        at: Micros,
        action: Box<Action>,
        repeat: usize,
    },
    Expectation {
        at: Micros,
        node: Option<NodeKey>,
        claims: Vec<Claim>,
        repeat: usize,
    },
    Note {
        node: Option<NodeKey>,
        text: String,
        repeat: usize,
    },
}

impl Target {
    /// Names the statement that is on `line` of `scenario` now.
    pub fn at(scenario: &Scenario, line: usize) -> Option<Self> {
        let mut target = Self::first_like(scenario, line)?;
        let earlier = target.lines_alike(scenario).into_iter().position(|other| other == line)?;
        if let Self::Binding { repeat, .. }
        | Self::Action { repeat, .. }
        | Self::Expectation { repeat, .. }
        | Self::Note { repeat, .. } = &mut target
        {
            *repeat = earlier;
        }
        Some(target)
    }

    /// A scenario keeps no line for a setting; [`Document::line_of`] finds those too.
    pub fn line_in(&self, scenario: &Scenario) -> Option<usize> {
        let repeat = match *self {
            Self::Binding { repeat, .. }
            | Self::Action { repeat, .. }
            | Self::Expectation { repeat, .. }
            | Self::Note { repeat, .. } => repeat,
            _ => 0,
        };
        self.lines_alike(scenario).get(repeat).copied()
    }

    fn first_like(scenario: &Scenario, line: usize) -> Option<Self> {
        let repeat = 0;
        if let Some((node, _)) = scenario.nodes().find(|(_, at)| *at == line) {
            Some(Self::Node(node.clone()))
        } else if let Some(binding) = scenario.all_bindings().find(|binding| binding.line == line) {
            let Binding { source, destination, routing_key: key, arguments, .. } = binding.clone();
            Some(Self::Binding { source, destination, key, arguments, repeat })
        } else if let Some(rule) = scenario.rules.iter().find(|rule| rule.line == line) {
            Self::of_rule(&rule.command)
        } else if let Some(timed) = scenario.timeline.iter().find(|timed| timed.line == line) {
            Some(Self::Action { at: timed.at, action: Box::new(timed.action.without_line()), repeat })
        } else if let Some(expect) = scenario.expectations.iter().find(|expect| expect.line == line) {
            let (node, claims) = (expect.node.clone(), expect.claims.clone());
            Some(Self::Expectation { at: expect.at, node, claims, repeat })
        } else {
            let note = scenario.notes.iter().find(|note| note.line == line)?;
            Some(Self::Note { node: note.node.clone(), text: note.text.clone(), repeat })
        }
    }

    fn of_rule(command: &Command) -> Option<Self> {
        let (kind, vhost, name, operator) = match command {
            Command::VhostAdd { name, .. } => (Kind::Vhost, DEFAULT_VHOST, name, false),
            Command::PermissionSet(permission) => (Kind::User, &*permission.vhost, &permission.user, false),
            Command::PolicySet(policy) => (Kind::Policy, &*policy.vhost, &policy.name, policy.operator),
            Command::ParameterSet(set) if set.component != "federation-upstream-set" => {
                let kind = if set.component == "shovel" { Kind::Shovel } else { Kind::Upstream };
                (kind, &*set.vhost, &set.name, false)
            }
            _ => return None,
        };
        Some(Self::Rule { kind, vhost: vhost.to_owned(), name: name.clone(), operator })
    }

    /// The lines that say what this does, whatever its `repeat`.
    fn lines_alike(&self, scenario: &Scenario) -> Vec<usize> {
        match self {
            Self::Setting(_) => Vec::new(),
            Self::Node(node) => Vec::from_iter(scenario.line_of(node)),
            Self::Rule { .. } => (scenario.rules.iter())
                .filter(|rule| Self::of_rule(&rule.command).as_ref() == Some(self))
                .map(|rule| rule.line)
                .collect(),
            Self::Binding { source, destination, key, arguments, .. } => (scenario.all_bindings())
                .filter(|other| (&other.source, &other.destination) == (source, destination))
                .filter(|other| (&other.routing_key, &other.arguments) == (key, arguments))
                .map(|binding| binding.line)
                .collect(),
            Self::Action { at, action, .. } => (scenario.timeline.iter())
                .filter(|timed| timed.at == *at && timed.action.without_line() == **action)
                .map(|timed| timed.line)
                .collect(),
            Self::Expectation { at, node, claims, .. } => (scenario.expectations.iter())
                .filter(|other| (&other.at, &other.node, &other.claims) == (at, node, claims))
                .map(|expectation| expectation.line)
                .collect(),
            Self::Note { node, text, .. } => (scenario.notes.iter())
                .filter(|note| (&note.node, &note.text) == (node, text))
                .map(|note| note.line)
                .collect(),
        }
    }
}

impl Document {
    /// The line that `target` is on now, if the text still has it.
    pub fn line_of(&self, target: &Target) -> Option<usize> {
        match target {
            Target::Setting(kind) => {
                self.statements().find(|(_, statement)| statement.kind == *kind).map(|(line, _)| line)
            }
            _ => target.line_in(self.scenario()),
        }
    }
}
