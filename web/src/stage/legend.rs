//! Which colour and letter is which routing key.

use warren::scenario::LinkKind;
use yew::prelude::*;

use super::{brush, words};
use crate::diagram::text;
use crate::language::use_say;
use crate::player::{PlayerProps, use_pulse};

#[component]
pub fn Legend(PlayerProps { player, .. }: &PlayerProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let item = |mark: String, letter: Option<&'static str>, class: &'static str, text: String| html! { <li {class}><i class={classes!(mark)} data-letter={letter} />{text}</li> };
    let items = player.view(|moment| {
        let keys = moment.palette.keys().map(|(colour, key)| {
            item(format!("key-{colour}"), Some(brush::letter(colour)), "code", text::key(&key))
        });
        let mut items: Vec<Html> = keys.collect();
        if moment.palette.has_overflowed() {
            items.push(item(String::new(), None, "", say(words::other_keys())));
        }
        if moment.diagram.edges.iter().any(|edge| edge.kind == LinkKind::DeadLetter) {
            items.push(item("diamond".into(), None, "", say(words::dead_letter())));
        }
        items
    });
    html! { <ul class="stage-legend" aria-label={say(words::routing_keys())}>{items}</ul> }
}
