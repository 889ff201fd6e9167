//! From what would mend a miss to an edit of the scenario.

mod resend;
mod words;

use super::explanation::{Change, Explanation, Remedy};
use super::miss::topic_matches;
use super::shown::{self, quoted};
use crate::broker::headers;
use crate::scenario::{
    Action, Binding, Edit, FieldName, Literal, Messages, NodeKey, Scenario, Statement, Target,
};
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

    /// The remedies that one edit of `scenario` can make.
    pub fn fixes(&self, scenario: &Scenario) -> Vec<Fix> {
        self.remedies.iter().filter_map(|remedy| remedy.fix(scenario)).collect()
    }
}

impl Remedy {
    pub fn label(&self) -> Phrase {
        match self {
            Self::Bind { new, instead_of } => bind_label(new, instead_of.is_some()),
            Self::MakeTopic(exchange) => words::make_topic(shown::name(&exchange.name)),
            Self::Resend { change, .. } => words::publish_otherwise(change.phrase()),
        }
    }

    /// Whether the sender that this would have changed in `before` no longer sends the message in `after`.
    pub(super) fn was_made(&self, before: &Scenario, after: &Scenario) -> bool {
        matches!(self, Self::Resend { .. }) && self.fix(before).is_some() && self.fix(after).is_none()
    }

    fn fix(&self, scenario: &Scenario) -> Option<Fix> {
        match self {
            Self::Bind { new, instead_of } => bind(scenario, new, instead_of.as_ref()),
            Self::MakeTopic(exchange) => {
                scenario.line_of(exchange).filter(|_| !exchange.is_built_in())?;
                let edit = set(Target::Node(exchange.clone()), FieldName::Type, Literal::text("topic"));
                Some(Fix { label: self.label(), edit })
            }
            Self::Resend { vhost, sender, content, change } => {
                resend::fix(scenario, vhost, sender.as_ref(), content, change)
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

/// A binding is replaced only if that takes nothing from the scenario's other messages.
fn bind(scenario: &Scenario, new: &Binding, old: Option<&Binding>) -> Option<Fix> {
    scenario.line_of(&new.destination).or(new.destination.is_built_in().then_some(0))?;
    let is_in_use =
        |old: &Binding| scenario.producers.iter().any(|producer| would_lose(&producer.messages, old, new));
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
    let replaced = old
        .filter(|old| !is_in_use(old))
        .and_then(|old| scenario.bindings.iter().find(|written| is_written(old, written)));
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

fn would_lose(messages: &Messages, old: &Binding, new: &Binding) -> bool {
    let by_key = |key: &String| topic_matches(&old.routing_key, key) && !topic_matches(&new.routing_key, key);
    let by_headers =
        |table| headers::matches(&old.arguments, table) && !headers::matches(&new.arguments, table);
    messages.routing_key.choices.iter().any(by_key) || messages.headers.choices.iter().any(by_headers)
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
