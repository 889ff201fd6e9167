//! Everything around the stage: the document being edited, and the panels that edit it.

use yew::prelude::*;

use crate::language::{self, LanguageProvider};

#[component]
pub fn App() -> Html {
    html! { <LanguageProvider context={language::preferred()}><h1>{ "Warren" }</h1></LanguageProvider> }
}
