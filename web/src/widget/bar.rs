//! The row under the picture: the player's controls, the totals and the tools.

use warren::text::Phrase;
use yew::prelude::*;

use super::scrubber::Scrubber;
use super::{Offer, WidgetProps, words};
use crate::icons::{self, Icon};
use crate::player::{Controls, Totals};

/// `address` opens the scenario in the full app. While it `awaits_guess`, moving the run would give the answer away.
pub fn bar(
    WidgetProps { session, language, offer, .. }: &WidgetProps,
    is_publishing: &UseStateHandle<bool>,
    is_explaining: &UseStateHandle<bool>,
    address: Option<String>,
    versions: Html,
    awaits_guess: bool,
) -> Html {
    let tool = |is_open: &UseStateHandle<bool>, icon: Icon, name: Phrase| {
        let name = name.say(*language);
        html! {
            <button type="button" class="button" title={name.clone()} aria-pressed={is_open.to_string()} onclick={toggle(is_open)}>
                { icon.html() }<span>{ name }</span>
            </button>
        }
    };
    let open = words::open_in_warren().say(*language);
    html! {
        <div class="bar">
            <Scrubber player={session.player.clone()} length={session.length()} disabled={awaits_guess} />
            <Controls player={session.player.clone()} disabled={awaits_guess} />
            <Totals player={session.player.clone()} />
            <div class="tools">
                { versions }
                if *offer == Offer::All {
                    { tool(is_publishing, icons::SEND, words::publish()) }
                    { tool(is_explaining, icons::QUESTION, words::explain()) }
                }
                if let Some(href) = address {
                    <a class="button" {href} target="_blank" rel="noopener" title={open.clone()}>
                        { icons::EXTERNAL.html() }<span>{ open }</span>
                    </a>
                }
            </div>
        </div>
    }
}

pub fn toggle(is_open: &UseStateHandle<bool>) -> Callback<MouseEvent> {
    let is_open = is_open.clone();
    Callback::from(move |_| is_open.set(!*is_open))
}
