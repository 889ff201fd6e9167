//! Sends one message by hand.

use std::rc::Rc;

use warren::scenario::{DEFAULT_VHOST, FieldName, NodeKey, NodeKind};
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Session, View, field, text_box, words};
use crate::markup::{Tag, option, tag};

/// The boxes keep their own contents, which start like the first producer's messages.
pub fn form(session: &Session, view: &Rc<View>, language: Language) -> Tag {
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
    let mut list = tag("select");
    for exchange in &exchanges {
        list.add(option(choice(exchange), usual.as_ref().unwrap_or(&exchanges[0]) == exchange));
    }
    let key = producer.and_then(|producer| producer.messages.routing_key.choices.first().cloned());
    let (session, view) = (session.clone(), view.clone());
    let onsubmit = move |event: Event| {
        event.prevent_default();
        let part =
            |selector| event.target_unchecked_into::<Element>().query_selector(selector).ok().flatten();
        let (Some(select), Some(input)) = (part("select"), part("input")) else { return };
        let Some(to) = exchanges.get(select.unchecked_into::<HtmlSelectElement>().selected_index() as usize)
        else {
            return;
        };
        let key = input.unchecked_into::<HtmlInputElement>().value();
        view.report(session.publish(&to.name, &key, &[(FieldName::Vhost.as_str(), &to.vhost)]));
        session.player.play();
    };
    tag("form")
        .class("fields")
        .on(ListenerKind::onsubmit, onsubmit)
        .child(field(words::exchange().say(language)).child(list))
        .child(
            field(words::routing_key().say(language)).child(text_box().set("value", key.unwrap_or_default())),
        )
        .child(tag("button").class("button primary").say(words::send(), language))
}
