//! "Where did my message go?": journeys, the key tester and growing queues. The app and the widget share these.

mod answer;
mod comparison;
mod growing;
mod journey;
mod parts;
mod recent;
mod steps;
mod tester;
pub mod words;

pub use growing::Growing;
use warren::scenario::Edit;
use warren::text::Phrase;
use yew::prelude::*;

use self::tester::Probe;
use crate::language::use_say;
use crate::player::{Player, use_pulse};

#[derive(PartialEq, Properties)]
pub struct ExplainProps {
    pub player: Player,
    /// While hidden it does no work and lights nothing, but keeps what was typed.
    #[prop_or(true)]
    pub shown: bool,
    /// Without it, fixes are described but cannot be made.
    #[prop_or_default]
    pub on_fix: Option<Callback<Edit>>,
}

#[component]
pub fn Explain(ExplainProps { player, shown, on_fix }: &ExplainProps) -> Html {
    let (say, is_testing, probe) = (use_say(), use_state_eq(|| false), use_state(|| None::<Probe>));
    use_pulse(player);
    let message = player.selected_message();
    use_effect_with((player.clone(), *shown && (message.is_some() || *is_testing)), |(player, lights)| {
        if !lights {
            player.set_light(None);
        }
    });
    use_effect_with(player.clone(), |player| {
        let player = player.clone();
        move || player.set_light(None)
    });
    if !shown {
        return Html::default();
    }
    let (player, on_fix, is_tester) = (player.clone(), on_fix.clone(), *is_testing && message.is_none());
    let switch = {
        let (player, is_testing) = (player.clone(), is_testing.setter());
        move |to_tester: bool| {
            is_testing.set(to_tester);
            player.select_message(None);
        }
    };
    let mode = |to_tester: bool, name: Phrase| {
        let switch = switch.clone();
        let onclick = move |_| switch(to_tester);
        html! { <button type="button" aria-pressed={(is_tester == to_tester).to_string()} {onclick}>{ say(name) }</button> }
    };
    let modes = html! { <div class="explain-modes">{ mode(false, words::messages()) }{ mode(true, words::test_a_key()) }</div> };
    let setter = probe.setter();
    let on_probe = Callback::from(move |probe| setter.set(Some(probe)));
    let view = match message {
        Some(message) => {
            let back = switch.clone();
            let on_back = Callback::from(move |_| back(false));
            let on_test = Callback::from(move |probe| {
                on_probe.emit(probe);
                switch(true);
            });
            html! { <journey::JourneyView {player} {message} {on_fix} {on_back} {on_test} /> }
        }
        None if is_tester => {
            let probe = (*probe)
                .clone()
                .filter(|probe| probe.is_possible(&player))
                .unwrap_or_else(|| Probe::suggested(&player));
            html! { <tester::Tester {player} {probe} {on_probe} {on_fix} /> }
        }
        None => html! { <recent::Recent {player} /> },
    };
    html! { <div class="explain">{ modes }{ view }</div> }
}
