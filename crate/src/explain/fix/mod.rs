//! From what would mend a miss to an edit of the scenario.

mod resend;
mod words;

use super::explanation::{Change, Explanation, Remedy};
use super::shown::{self, quoted};
use crate::broker::ExchangeType;
use crate::probe::{Outcome, try_fix};
use crate::scenario::{
    Action, Binding, Document, Edit, FieldName, Literal, NodeKey, Scenario, Statement, Target,
};
use crate::simulation::Simulation;
use crate::text::Phrase;
use crate::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: Phrase,
    pub edit: Edit,
}

impl Explanation {
    /// With its remedies for the queue under the name that the scenario now has for it.
    pub(super) fn about(mut self, queue: &NodeKey) -> Self {
        for remedy in &mut self.remedies {
            let Remedy::Bind { new, instead_of } = remedy else { continue };
            for binding in std::iter::once(new)
                .chain(instead_of)
                .filter(|binding| binding.destination.kind == queue.kind)
            {
                binding.destination = queue.clone();
            }
        }
        self
    }

    /// The remedies that one edit of `document` can make, and that pass their [trial](try_fix).
    pub fn fixes(&self, document: &Document) -> Vec<Fix> {
        Remedy::fixes(&self.remedies, document)
    }
}

impl Remedy {
    /// As [`Explanation::fixes`]. It runs the scenario once for each, so keep the result.
    pub fn fixes(remedies: &[Self], document: &Document) -> Vec<Fix> {
        if remedies.is_empty() {
            return Vec::new();
        }
        let start = Simulation::new(document.scenario());
        let before = Outcome::of(&start);
        let first_that_passes = |remedy: &Self| {
            let passes = |fix: &Fix| {
                try_fix(document, &before, &fix.edit, &[], |after| remedy.holds_in(after)).is_ok()
            };
            remedy.untried_fixes(document.scenario()).into_iter().find(passes)
        };
        remedies.iter().filter_map(first_that_passes).collect()
    }

    /// Whether the broker has made the change, so that the next such message takes the new way.
    fn holds_in(&self, outcome: &Outcome) -> bool {
        let topology = &outcome.topology;
        match self {
            Self::Bind { new, .. } => topology.simulation.is_bound(new),
            Self::MakeTopic(node) => (topology.broker().exchange_id(&node.vhost, &node.name))
                .is_some_and(|id| topology.matcher(id) == ExchangeType::Topic),
            Self::Resend { .. } => self.untried_fixes(topology.scenario).is_empty(),
        }
    }

    pub fn label(&self) -> Phrase {
        match self {
            Self::Bind { new, instead_of } => bind_label(new, instead_of.is_some()),
            Self::MakeTopic(exchange) => words::make_topic(shown::name(&exchange.name)),
            Self::Resend { change, .. } => words::publish_otherwise(change.phrase()),
        }
    }

    /// Whether the sender that this would have changed in `before` no longer sends the message in `after`.
    pub(super) fn was_made(&self, before: &Scenario, after: &Scenario) -> bool {
        matches!(self, Self::Resend { .. })
            && !self.untried_fixes(before).is_empty()
            && self.untried_fixes(after).is_empty()
    }

    /// The edits that would make this change, the neatest first.
    pub(crate) fn untried_fixes(&self, scenario: &Scenario) -> Vec<Fix> {
        match self {
            Self::Bind { new, instead_of } => {
                let replacing = instead_of.as_ref().and_then(|old| bind(scenario, new, Some(old)));
                let mut fixes: Vec<_> = replacing.into_iter().chain(bind(scenario, new, None)).collect();
                fixes.dedup();
                fixes
            }
            Self::MakeTopic(exchange) => {
                let edit = set(Target::Node(exchange.clone()), FieldName::Type, Literal::text("topic"));
                Vec::from_iter(scenario.line_of(exchange).map(|_| Fix { label: self.label(), edit }))
            }
            Self::Resend { vhost, sender, content, change } => {
                Vec::from_iter(resend::fix(scenario, vhost, sender.as_ref(), content, change))
            }
        }
    }
}

impl Change {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Key(key) => words::with_key(quoted(key)),
            Self::Headers(headers) => words::with_headers(shown::value(&Value::Table(headers.clone()))),
            Self::Exchange(name) => words::to_exchange(shown::exchange_named(name)),
        }
    }
}

fn set(target: Target, field: FieldName, value: Literal) -> Edit {
    Edit::Set { target, field: field.into(), value: Some(value) }
}

fn bind(scenario: &Scenario, new: &Binding, old: Option<&Binding>) -> Option<Fix> {
    scenario.line_of(&new.destination).or(new.destination.is_built_in().then_some(0))?;
    let is_written = |old: &Binding, written: &Binding| {
        (&written.routing_key, &written.source, &written.destination, &written.arguments)
            == (&old.routing_key, &old.source, &old.destination, &old.arguments)
    };
    if scenario.bindings.iter().any(|written| is_written(new, written)) {
        let unbinds_it =
            |action: &Action| matches!(action, Action::Unbind(unbound) if is_written(new, unbound));
        let timed = scenario.timeline.iter().find(|timed| unbinds_it(&timed.action))?;
        return Some(Fix {
            label: words::keep_binding(),
            edit: Edit::Remove(Target::at(scenario, timed.line)?),
        });
    }
    let replaced = old.and_then(|old| scenario.bindings.iter().find(|written| is_written(old, written)));
    let mut statement = statement(new);
    let edit = match replaced {
        Some(written) => {
            statement.set(FieldName::User, written.user.as_deref().map(Literal::text));
            Edit::Replace { target: Target::at(scenario, written.line)?, statement }
        }
        None => Edit::Add(statement),
    };
    Some(Fix { label: bind_label(new, replaced.is_some()), edit })
}

fn statement(binding: &Binding) -> Statement {
    let Binding { source, destination, routing_key, .. } = binding;
    let statement = Statement::bind(source, destination.kind, &destination.name, routing_key);
    statement.with_arguments(&binding.arguments, FieldName::Headers).in_vhost(&destination.vhost)
}

fn bind_label(new: &Binding, replaces: bool) -> Phrase {
    let (from, to) = (shown::name(&new.source), shown::name(&new.destination.name));
    let terms = match &new.arguments {
        arguments if arguments.is_empty() => quoted(&new.routing_key),
        arguments => shown::value(&Value::Table(arguments.clone())),
    };
    if replaces {
        words::change_binding(terms)
    } else if new.routing_key.is_empty() && new.arguments.is_empty() {
        words::bind(to, from)
    } else {
        words::bind_with(to, from, terms)
    }
}
