//! Lessons, incidents and myths in the page: the gallery, and the card that leads through one.

mod banner;
mod card;
mod catalogue;
mod gallery;
mod prediction;
mod progress;
mod task;
mod words;

use std::rc::Rc;

pub use banner::Banner;
pub use card::Card;
pub use catalogue::follow_address;
pub use gallery::Gallery;
use warren::scenario::NodeKey;
use warren::teaching::Text;
use warren::text::Language;
pub use words::learn;
use yew::prelude::*;

/// The item that is being played.
#[derive(PartialEq)]
pub struct Lesson {
    pub source: String,
    pub origin: Origin,
}

#[derive(PartialEq)]
pub enum Origin {
    /// One that ships with Warren, by its name.
    Catalogue(String),
    Link,
    /// Its author is trying it, and is told what does not hold.
    Editor,
}

impl Lesson {
    pub fn new(source: String, origin: Origin) -> Rc<Self> {
        Rc::new(Self { source, origin })
    }

    pub fn name(&self) -> Option<&str> {
        if let Origin::Catalogue(name) = &self.origin { Some(name) } else { None }
    }

    /// The fragment of its short link, if it has one.
    pub fn fragment(&self) -> Option<String> {
        self.name().map(catalogue::fragment)
    }
}

/// What a step puts on the stage.
#[derive(Default)]
pub struct Staging {
    pub text: String,
    pub pointed: Option<NodeKey>,
    pub shows_panel: bool,
    /// It waits at its start for a prediction.
    pub waits: bool,
}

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
    html! { <a class={classes!("button", look)} href={format!("#{}", catalogue::fragment(name))}>{ label }</a> }
}
