//! Selects: of a field's fixed words, or of the scenario's nodes.

use warren::broker::DropReason;
use warren::scenario::{
    Arity, DIRECT_REPLY_TO, FieldName, Kind, Literal, NodeKind, Scenario, Shape, Statement,
};
use warren::simulation::words::drop_reason;
use yew::prelude::*;

use super::control::Control;
use super::inputs::Select;
use super::list::{remove_button, spliced};
use super::words;
use crate::app::words::{default_exchange, name_and_kind};

const STANDARD_EXCHANGES: [&str; 4] = ["amq.direct", "amq.fanout", "amq.topic", "amq.headers"];

/// A label, and the value that choosing it sets.
type Choice = (String, Option<Literal>);

pub fn of_words(control: &Control, words: &[&str]) -> Html {
    let language = control.language;
    let unset = (control.field.default.is_none() && !control.field.required)
        .then(|| (words::not_set().say(language), None));
    let label = |word: &str| {
        let is_a_reason = control.field.shape == Shape::Choice(&DropReason::CODES);
        let reason = DropReason::ALL.into_iter().find(|reason| is_a_reason && reason.code() == word);
        let label = reason.map(|reason| name_and_kind(word, drop_reason(reason)));
        label
            .or_else(|| control.field.choice_label(word))
            .map_or(word.to_owned(), |label| label.say(language))
    };
    let choices = unset.into_iter().chain(words.iter().map(|word| (label(word), Some(Literal::text(word)))));
    let value = control.value.clone().or_else(|| control.field.default.map(Literal::text));
    select(control, 0, choices.collect(), value)
}

pub fn of_nodes(control: &Control, kinds: &[NodeKind], statement: &Statement, scenario: &Scenario) -> Html {
    let language = control.language;
    let field = control.field;
    let vhost = statement.text(field.vhost_field).unwrap_or(statement.vhost());
    let declared = || scenario.nodes().map(|(node, _)| node).filter(|node| node.vhost == vhost);
    let mut choices: Vec<Choice> = Vec::new();
    for kind in kinds {
        let mut names: Vec<&str> =
            declared().filter(|node| node.kind == *kind).map(|node| &*node.name).collect();
        if *kind == NodeKind::Exchange {
            // Nothing can be bound to or from the default exchange.
            names.extend(
                (!matches!(statement.kind, Kind::Bind | Kind::Unbind | Kind::Upstream)
                    && field.shape == Shape::Reference(*kind))
                .then_some(""),
            );
            names.extend(STANDARD_EXCHANGES);
        }
        names.extend((field.name == FieldName::ReplyTo).then_some(DIRECT_REPLY_TO));
        choices.extend(names.into_iter().map(|name| match field.shape {
            Shape::Node(_) => {
                (name_and_kind(name, kind.noun()).say(language), Some(Literal::Node(*kind, name.to_owned())))
            }
            _ if name.is_empty() => (default_exchange().say(language), Some(Literal::text(name))),
            _ => (name.to_owned(), Some(Literal::text(name))),
        }));
    }
    if field.arity == Arity::One {
        if !field.required {
            choices.insert(0, (words::none().say(language), None));
        }
        return select(control, 0, choices, control.value.clone());
    }

    let items = control.items();
    let unused = |keep: Option<&Literal>| -> Vec<Choice> {
        let is_free = |value: &Literal| items.iter().all(|item| Some(item) == keep || !is_same(item, value));
        choices.iter().filter(|(_, value)| value.as_ref().is_some_and(is_free)).cloned().collect()
    };
    let mut additions = unused(None);
    let can_add = items.is_empty() || !additions.is_empty();
    additions.insert(
        0,
        (if items.is_empty() { words::choose() } else { words::add_another() }.say(language), None),
    );
    // The last select becomes the row of what is chosen in it, and so keeps its focus.
    let row = |index: usize, select: Html, remove: Html| {
        html! { <div key={index} class="input-row">{ select }{ remove }</div> }
    };
    let rows = items.iter().enumerate().map(|(index, item)| {
        let remove = remove_button(control, item.to_string(), spliced(items, index, None));
        row(index, select(control, index, unused(Some(item)), Some(item.clone())), remove)
    });
    let last =
        can_add.then(|| row(items.len(), select(control, items.len(), additions, None), Html::default()));
    html! { <div class="input-rows">{ for rows.chain(last) }</div> }
}

/// A select for the control's item at `index`. A value that is not among the choices becomes one.
fn select(control: &Control, index: usize, mut choices: Vec<Choice>, value: Option<Literal>) -> Html {
    let found = choices.iter().position(|(_, choice)| match (choice, &value) {
        (Some(choice), Some(value)) => is_same(choice, value),
        (choice, value) => choice == value,
    });
    let chosen = found.unwrap_or_else(|| {
        choices.push((value.as_ref().map(Literal::to_string).unwrap_or_default(), value));
        choices.len() - 1
    });
    let (options, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let items = control.items().to_vec();
    let on_choose = control
        .commit
        .reform(move |chosen: usize| Ok(spliced(&items, index, values.get(chosen).cloned().flatten())));
    let (id, label) = control.naming(index);
    html! { <Select {options} {chosen} {on_choose} {id} {label} /> }
}

/// Quotes make no difference to a name.
fn is_same(one: &Literal, other: &Literal) -> bool {
    match (one, other) {
        (Literal::Node(..), _) | (_, Literal::Node(..)) => one == other,
        _ => one.as_text() == other.as_text(),
    }
}
