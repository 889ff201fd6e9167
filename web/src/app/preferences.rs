//! Small choices that the browser keeps. Theme and language are the browser's own until the user picks one.

use gloo::utils::document_element;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::storage::local_storage;
use super::words;
use crate::icons::{self, Icon};
use crate::language;

const THEME: &str = "warren.theme";
const LANGUAGE: &str = "warren.language";

#[derive(Clone, Copy, PartialEq)]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    pub fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or(Self::System)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::System => words::theme_system(),
            Self::Light => words::theme_light(),
            Self::Dark => words::theme_dark(),
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::System => icons::SCREEN,
            Self::Light => icons::SUN,
            Self::Dark => icons::MOON,
        }
    }
}

pub fn recall(key: &str) -> Option<String> {
    local_storage().ok()?.get_item(key).ok()?
}

/// Without storage a choice is forgotten when the page closes, which is not worth a notice.
pub fn keep(key: &str, value: &str) {
    let _ = local_storage().and_then(|storage| storage.set_item(key, value));
}

/// A stored choice that also shows as an attribute of the root element.
#[hook]
fn use_preference(
    key: &'static str,
    attribute: &'static str,
    default: &'static str,
) -> (String, Callback<String>) {
    let choice = use_state(|| recall(key).unwrap_or_else(|| default.to_owned()));
    use_effect_with((*choice).clone(), move |choice| {
        let _ = document_element().set_attribute(attribute, choice);
    });
    let choose = use_callback(choice.setter(), move |chosen: String, setter| {
        keep(key, &chosen);
        setter.set(chosen);
    });
    ((*choice).clone(), choose)
}

/// The theme, and a callback that takes another's name.
#[hook]
pub fn use_theme() -> (Theme, Callback<String>) {
    let (name, choose) = use_preference(THEME, "data-theme", Theme::System.name());
    (Theme::named(&name), choose)
}

/// The page's language now, for what is done outside a render.
pub fn language() -> Language {
    recall(LANGUAGE).map_or_else(language::preferred, |tag| Language::from_tag(&tag))
}

/// The language, and a callback that takes another's tag.
#[hook]
pub fn use_chosen_language() -> (Language, Callback<String>) {
    let (tag, choose) = use_preference(LANGUAGE, "lang", language::preferred().tag());
    (Language::from_tag(&tag), choose)
}
