//! The latest messages, newest first: the way to one that is gone, and the keyboard's way to any.

use warren::broker::MessageId;
use warren::explain::{BodyPreview, RecentMessages};
use warren::time::clock;
use web_sys::Element;
use yew::prelude::*;

use super::panel::Panel;
use super::parts::{key, look};
use super::words;
use crate::player::use_ui_tick;

const ROWS: usize = 30;

#[derive(PartialEq, Properties)]
pub struct RecentProps {
    pub panel: Panel,
    pub on_choose: Callback<MessageId>,
}

#[component]
pub fn Recent(RecentProps { panel: Panel { player, language, .. }, on_choose }: &RecentProps) -> Html {
    use_ui_tick(player);
    let list = use_node_ref();
    let recent = use_mut_ref(|| player.history(|history| RecentMessages::new(history, ROWS)));
    let recent = &mut *recent.borrow_mut();
    // Rows stand still while someone aims at one.
    if !(is_aimed_at(&list) && player.is_playing()) {
        player.history(|history| recent.update(history));
    }
    let rows = recent.messages.iter().rev().map(|listed| {
        let ((kind, state), message) = (listed.state(), listed.message);
        let (class, icon) = look(kind);
        html! {
            <li key={message.0}>
                <button type="button" onclick={on_choose.reform(move |_| message)}>
                    <time>{ clock(listed.at) }</time>
                    <span class="gist">
                        { key(player, &listed.content.routing_key) }
                        if !listed.content.body.is_empty() {
                            <span class="note">{ BodyPreview::line(&listed.content.body) }</span>
                        }
                    </span>
                    <span class={format!("state {class}")}><span>{ state.say(*language) }</span>{ icon.html() }</span>
                </button>
            </li>
        }
    });
    let prompt = if recent.messages.is_empty() { words::no_messages_yet() } else { words::click_a_message() };
    html! {
        <>
            <p class="note">{ prompt.say(*language) }</p>
            <ul class="recent" ref={list} aria-label={words::recent_messages().say(*language)}>{ for rows }</ul>
        </>
    }
}

fn is_aimed_at(list: &NodeRef) -> bool {
    let aim = if crate::media::holds("(hover: hover)") { ":hover, :focus-within" } else { ":focus-within" };
    list.cast::<Element>().is_some_and(|list| list.matches(aim).unwrap_or(false))
}
