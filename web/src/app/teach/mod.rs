//! Lessons, incidents and myths in the page: the gallery, and the card that leads through one.

mod banner;
mod card;
mod catalogue;
mod gallery;
mod prediction;
mod progress;
mod step;
mod task;
mod words;

use crate::app::address;
pub use banner::Banner;
pub use card::Card;
pub use catalogue::follow_address;
pub use gallery::Gallery;
use warren::teaching::Text;
use warren::text::Language;
pub use words::learn;
use yew::prelude::*;

/// An author's text, with what stands between backticks set as code.
fn prose(text: &Text, language: Language) -> Html {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ piece }</code> }
        } else {
            piece.into()
        }
    };
    text.say(language).split('`').enumerate().map(piece).collect()
}

fn button(look: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class={classes!("button", look)} {onclick}>{ label }</button> }
}

fn link(look: &'static str, label: String, name: &str) -> Html {
    html! { <a class={classes!("button", look)} href={format!("#{}", address::lesson_fragment(name))}>{ label }</a> }
}
