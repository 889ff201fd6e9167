//! The scenario that a first visit opens, with its title and comments in the reader's language.

use warren::text::Language;
use yew::prelude::*;

use super::storage::Saved;
use super::workspace::{Command, Handle};

pub fn text(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("../../scenarios/shop.warren"),
        Language::Chinese => include_str!("../../scenarios/shop.zh.warren"),
    }
}

pub fn is_example(scenario: &str) -> bool {
    [Language::English, Language::Chinese].map(text).contains(&scenario)
}

/// An example that has not been edited changes language with the page.
#[hook]
pub fn use_translation(workspace: &Handle, language: Language) {
    let workspace = workspace.clone();
    use_effect_with(language, move |&language| {
        let open = workspace.document().text();
        if is_example(open) && open != text(language) && !workspace.can_undo() && !workspace.can_redo() {
            workspace.dispatch(Command::Resume(Saved::unsaved(text(language).to_owned())));
        }
    });
}
