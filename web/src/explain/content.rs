//! What a message carries: its body, its properties and its headers.

use warren::broker::Message;
use warren::diagram::text::with_commas;
use warren::explain::{BodyPreview, shown_value, visible};
use warren::text::Language;
use warren::value::{Table, Value};
use yew::prelude::*;

use super::parts::code;
use super::words;

const BODY_CHARACTERS: usize = 2_000;

pub fn body(content: &Message, language: Language) -> Html {
    let BodyPreview { text, is_hex } = BodyPreview::of(&content.body, BODY_CHARACTERS);
    let size = if is_hex { words::bytes_in_hex } else { words::bytes };
    html! {
        if !content.body.is_empty() {
            <section class="message-body">
                <h3>
                    { words::body().say(language) }{ " " }
                    <span class="note">{ size(with_commas(content.body.size())).say(language) }</span>
                </h3>
                // It may scroll, and so has to take the focus.
                <pre tabindex="0">{ text }</pre>
            </section>
        }
    }
}

pub fn properties(content: &Message, language: Language) -> Html {
    let mut properties = warren::explain::properties(content);
    properties.extend(content.delivery_mode.map(|mode| ("delivery_mode", mode.to_string())));
    html! {
        if !properties.is_empty() {
            <section class="properties">
                <h3>{ words::properties().say(language) }</h3>
                <dl>for (name, value) in &properties { { row(name, value) } }</dl>
            </section>
        }
    }
}

fn row(name: &str, value: &str) -> Html {
    html! { <><dt>{ code(name) }</dt><dd>{ code(value) }</dd></> }
}

/// As a consumer would see them. Each death of `x-death` gets a list of its own.
pub fn headers(content: &Message, language: Language) -> Html {
    let headers = content.headers_with_deaths();
    let deaths = headers.get("x-death").and_then(Value::as_list).unwrap_or_default();
    let has_died = !deaths.is_empty() && deaths.iter().all(|death| death.as_table().is_some());
    html! {
        if !headers.is_empty() {
            <section class="headers">
                <h3>{ words::headers().say(language) }</h3>
                if has_died {
                    { code("x-death") }
                    for death in deaths.iter().filter_map(Value::as_table) {
                        <dl class="death">{ fields(death, None) }</dl>
                    }
                }
                <dl>{ fields(&headers, has_died.then_some("x-death")) }</dl>
            </section>
        }
    }
}

fn fields(table: &Table, except: Option<&str>) -> Html {
    html! {
        for (name, value) in table.iter().filter(|(name, _)| Some(*name) != except) {
            { row(&visible(name), &shown_value(value)) }
        }
    }
}
