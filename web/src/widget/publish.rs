//! Sends one message by hand.

use std::rc::Rc;

use warren::scenario::{DEFAULT_VHOST, FieldName, NodeKey, NodeKind, Scenario};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::{OnOutcome, Session, words};
use crate::events::input_value;
use crate::language::use_language;

#[derive(PartialEq, Properties)]
pub struct PublishFormProps {
    pub session: Session,
    pub scenario: Rc<Scenario>,
    pub on_outcome: OnOutcome,
}

/// Until the reader changes them, the exchange and the key are those of the first producer.
#[component]
pub fn PublishForm(PublishFormProps { session, scenario, on_outcome }: &PublishFormProps) -> Html {
    let (language, select, typed_key) = (use_language(), use_node_ref(), use_state(|| None));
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
    let usual_key = || producer?.messages.routing_key.choices.first().cloned();
    let key = (*typed_key).clone().or_else(usual_key).unwrap_or_default();
    let oninput = move |event: InputEvent| typed_key.set(Some(input_value(&event)));
    let onsubmit = {
        let (session, on_outcome) = (session.clone(), on_outcome.clone());
        let (select, exchanges, key) = (select.clone(), exchanges.clone(), key.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let index = select.cast::<HtmlSelectElement>().map(|select| select.selected_index() as usize);
            if let Some(to) = index.and_then(|index| exchanges.get(index)) {
                on_outcome.emit(session.publish(&to.name, &key, &[(FieldName::Vhost.as_str(), &to.vhost)]));
                session.player.play();
            }
        }
    };
    html! {
        <form class="fields" {onsubmit}>
            <label class="knob">
                <span>{ words::exchange().say(language) }</span>
                <select ref={select}>
                    for exchange in &exchanges {
                        <option selected={usual.as_ref().unwrap_or(&exchanges[0]) == exchange}>{ choice(exchange) }</option>
                    }
                </select>
            </label>
            <label class="knob">
                <span>{ words::routing_key().say(language) }</span>
                <input type="text" spellcheck="false" value={key} {oninput} />
            </label>
            <button class="button primary">{ words::send().say(language) }</button>
        </form>
    }
}
