//! Playing the steps of a lesson, incident or myth. The app's card and the widget share this.

mod cue;
pub mod knobs;
mod prediction;
mod progress;
pub mod words;

use std::rc::Rc;

pub use cue::Cue;
pub use prediction::Prediction;
pub use progress::{Note, Progress};
use warren::teaching::{Activity, Item, Scene, Step, Text};
use warren::text::{Language, Phrase};
use yew::prelude::*;

/// An item, and one reader's way through it. It has at least one step.
pub struct Story {
    pub item: Item,
    pub progress: Progress,
}

impl PartialEq for Story {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Story {
    pub fn new(item: Item, progress: Progress) -> Option<Rc<Self>> {
        (!item.steps.is_empty()).then(|| Rc::new(Self { item, progress }))
    }

    /// The step that the reader is at, from 0.
    pub fn index(&self) -> usize {
        self.progress.step().min(self.item.steps.len() - 1)
    }

    pub fn step(&self) -> &Step {
        &self.item.steps[self.index()]
    }

    pub fn is_at_last(&self) -> bool {
        self.index() + 1 == self.item.steps.len()
    }

    /// Whether a step has a prediction or a task that is still open.
    pub fn awaits_reader(&self, index: usize) -> bool {
        self.item.steps[index].activity != Activity::Watch
            && self.progress.get(index, Note::Settled).is_none()
    }

    /// Whether the present step waits for a prediction.
    pub fn is_asking(&self) -> bool {
        self.step().is_prediction() && self.awaits_reader(self.index())
    }

    /// The name of the button that leads to the next step.
    pub fn onward(&self) -> Phrase {
        if self.awaits_reader(self.index()) { words::skip() } else { words::next() }
    }

    /// Whether a myth is true.
    pub fn truth(&self, language: Language) -> Option<String> {
        Some(words::truth(self.item.truth?, &plain(&self.item.title, language)).say(language))
    }
}

/// An author's text, with what stands between backticks set as code.
pub fn prose(text: &Text, language: Language) -> Html {
    prose_of(text.say(language), |piece| piece.into())
}

/// As [`prose`], with `write` for each piece of the text.
pub fn prose_of(text: &str, write: fn(&str) -> Html) -> Html {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ write(piece) }</code> }
        } else {
            write(piece)
        }
    };
    text.split('`').enumerate().map(piece).collect()
}

/// An author's text where there can be no markup.
pub fn plain(text: &Text, language: Language) -> String {
    text.say(language).replace('`', "")
}

pub fn button(look: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class={classes!("button", look)} {onclick}>{ label }</button> }
}

/// The lines that `fix` takes from `scene` and adds to it, each after its sign.
pub fn changes(scene: &Scene, fix: &Scene) -> String {
    let only_in = |one: &Scene, other: &Scene, sign: char| -> String {
        let lines = one.statements().iter().filter(|line| !other.statements().contains(line));
        lines.map(|line| format!("{sign} {line}\n")).collect()
    };
    only_in(scene, fix, '-') + &only_in(fix, scene, '+')
}
