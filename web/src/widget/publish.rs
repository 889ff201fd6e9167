//! Sends one message by hand.

use warren::scenario::{DEFAULT_VHOST, NodeKey, NodeKind};
use warren::text::{Language, Phrase};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::{Session, field, options, words};

/// The boxes keep their own contents, which start like the first producer's messages.
pub fn form(session: &Session, report: &Callback<Option<Phrase>>, language: Language) -> Html {
    let document = session.document();
    let scenario = document.scenario();
    let mut exchanges: Vec<NodeKey> =
        scenario.exchanges.iter().map(|exchange| exchange.key.clone()).collect();
    let producer = scenario.producers.first();
    let usual = producer.and_then(|producer| {
        Some(NodeKey::new(NodeKind::Exchange, &producer.key.vhost, producer.exchanges.first()?))
    });
    for other in usual.iter().chain([&NodeKey::new(NodeKind::Exchange, DEFAULT_VHOST, "")]) {
        if !exchanges.contains(other) {
            exchanges.push(other.clone());
        }
    }
    let choice = |exchange: &NodeKey| {
        let name = match &*exchange.name {
            "" => words::default_exchange().say(language),
            name => name.to_owned(),
        };
        if exchange.vhost == DEFAULT_VHOST { name } else { format!("{}/{name}", exchange.vhost) }
    };
    let choices =
        options(exchanges.iter().map(choice).collect(), &choice(usual.as_ref().unwrap_or(&exchanges[0])));
    let key = producer.and_then(|producer| producer.messages.routing_key.choices.first().cloned());
    let (session, report) = (session.clone(), report.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let part =
            |selector| event.target_unchecked_into::<Element>().query_selector(selector).ok().flatten();
        let (Some(select), Some(input)) = (part("select"), part("input")) else { return };
        let Some(to) = exchanges.get(select.unchecked_into::<HtmlSelectElement>().selected_index() as usize)
        else {
            return;
        };
        let key = input.unchecked_into::<HtmlInputElement>().value();
        report.emit(session.publish(&to.name, &key, &[("vhost", &to.vhost)]).err());
        session.player.play();
    };
    html! {
        <form class="fields" {onsubmit}>
            { field(words::exchange().say(language), html! { <select>{ choices }</select> }) }
            { field(words::routing_key().say(language), html! { <input type="text" spellcheck="false" ~defaultValue={key.unwrap_or_default()} /> }) }
            <button class="button primary">{ words::send().say(language) }</button>
        </form>
    }
}
