//! Publishes one message by hand into the running simulation.

use warren::scenario::{Field, FieldName, Kind, Literal, NodeKey, NodeKind, Scenario, Statement};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::words;
use crate::app::PlayerProps;
use crate::app::form::Form;
use crate::app::workspace::{Command, Notice};
use crate::icons;
use crate::language::use_say;

#[component]
pub fn Publish(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    let edited = use_state(|| None);
    let scenario = workspace.staged();
    let mut statement: Statement = (*edited).clone().unwrap_or_else(|| suggestion(scenario));
    let exchange = NodeKey::new(
        NodeKind::Exchange,
        statement.vhost(),
        statement.text(FieldName::Exchange).unwrap_or_default(),
    );
    if !exchange.is_built_in() && scenario.line_of(&exchange).is_none() {
        statement.set(FieldName::Exchange, suggestion(scenario).get(FieldName::Exchange).cloned());
    }

    let on_change = {
        let statement = statement.clone();
        Callback::from(move |(field, value): (&Field, _)| {
            let mut statement = statement.clone();
            statement.set(field.name, value);
            statement.to_action().map(|_| edited.set(Some(statement)))
        })
    };
    let onsubmit = {
        let (statement, workspace, player) = (statement.clone(), workspace.clone(), player.clone());
        Callback::from(move |event: SubmitEvent| {
            event.prevent_default();
            if let Ok(Some(invalid)) =
                event.target_unchecked_into::<Element>().query_selector("[aria-invalid]")
            {
                let _ = invalid.unchecked_into::<HtmlElement>().focus();
                return;
            }
            let notice = match player.act(statement.clone()) {
                Ok(()) => (!player.is_playing()).then(|| Notice::Done(words::published_while_paused())),
                Err(problem) => Some(Notice::Problem(problem)),
            };
            workspace.dispatch(Command::Notify(notice));
        })
    };
    html! {
        <form class="sheet" {onsubmit}>
            <p class="tip">{ say(words::about_publish()) }</p>
            <Form {statement} {scenario} {on_change} />
            <button type="submit" class="button primary">{ icons::SEND.html() }{ say(words::publish_one()) }</button>
        </form>
    }
}

/// A message like the first producer's, or else one for the first exchange or queue.
fn suggestion(scenario: &Scenario) -> Statement {
    let like_a_producer = scenario.producers.iter().find_map(|producer| {
        Some((
            &producer.key,
            producer.exchanges.first()?.as_str(),
            producer.messages.routing_key.choices.first()?.as_str(),
        ))
    });
    let for_an_exchange = scenario.exchanges.first().map(|exchange| (&exchange.key, &*exchange.key.name, ""));
    let for_a_queue = scenario.queues.first().map(|queue| (&queue.key, "", &*queue.key.name));
    let statement = Statement::new(Kind::Publish).with(FieldName::At, Literal::text("0s"));
    let Some((node, exchange, key)) = like_a_producer.or(for_an_exchange).or(for_a_queue) else {
        return statement.with(FieldName::Exchange, Literal::text(""));
    };
    let mut statement = statement.with(FieldName::Exchange, Literal::text(exchange)).in_vhost(&node.vhost);
    statement.set(FieldName::Key, (!key.is_empty()).then(|| Literal::text(key)));
    statement
}
