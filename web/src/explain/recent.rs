//! The latest messages, newest first: the way to one that is gone, and the keyboard's way to any.

use warren::explain::{Listed, Roster};
use warren::time::clock;
use yew::prelude::*;

use super::parts::{key, look};
use super::words;
use crate::language::use_say;
use crate::player::{PlayerProps, use_pulse};

const ROWS: usize = 30;

#[component]
pub fn Recent(PlayerProps { player, .. }: &PlayerProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let roster = use_mut_ref(|| player.history(|history| Roster::new(history, ROWS)));
    let list = use_node_ref();
    // Rows stand still while someone aims at one.
    let is_aimed_at = list.cast::<web_sys::Element>().is_some_and(|list| {
        let pointer = gloo::utils::window()
            .match_media("(hover: hover)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches());
        list.matches(if pointer { ":hover, :focus-within" } else { ":focus-within" }) == Ok(true)
    });
    let is_held = is_aimed_at && player.is_playing();
    if !is_held {
        player.history(|history| roster.borrow_mut().update(history));
    }
    let row = |listed: &Listed| {
        let ((kind, state), message, chooser) = (listed.state(), listed.message, player.clone());
        let (class, icon) = look(kind);
        html! {
            <li key={message.0}>
                <button type="button" onclick={move |_| chooser.select_message(Some(message))}>
                    <time>{ clock(listed.at) }</time>
                    { key(player, &listed.content.routing_key) }
                    <span class={classes!("state", class)}><span>{ say(state) }</span>{ icon }</span>
                </button>
            </li>
        }
    };
    let messages = &roster.borrow().messages;
    html! {
        <>
            <p class="note">{ say(if messages.is_empty() { words::no_messages_yet() } else { words::click_a_message() }) }</p>
            <ul class="recent" ref={list} aria-label={say(words::recent_messages())}>{ messages.iter().rev().map(row).collect::<Html>() }</ul>
        </>
    }
}
