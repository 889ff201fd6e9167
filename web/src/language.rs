//! The reader's language, passed down as a context so that each widget on a page can have its own.

use warren::text::{Language, Phrase};
use yew::prelude::*;

pub type LanguageProvider = ContextProvider<Language>;

/// The language that the browser asks for.
pub fn preferred() -> Language {
    Language::from_tag(&gloo::utils::window().navigator().language().unwrap_or_default())
}

/// The language of the nearest [`LanguageProvider`], or English.
#[hook]
pub fn use_language() -> Language {
    use_context::<Language>().unwrap_or_default()
}

/// A function that puts a phrase into the reader's language.
#[hook]
pub fn use_say() -> impl Fn(Phrase) -> String + Copy + 'static {
    let language = use_language();
    move |phrase: Phrase| phrase.say(language)
}
