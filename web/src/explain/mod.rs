//! "Where did my message go?": journeys, the key tester and growing queues. The app and the widget share these.

mod answer;
mod comparison;
mod content;
mod growing;
mod highlight;
mod journey;
mod panel;
mod parts;
mod recent;
mod steps;
mod tester;
mod tracked;
pub mod words;

pub use growing::Growing;
pub use highlight::Highlight;
pub use parts::rich;
use warren::explain::Remedy;
use web_sys::HtmlElement;
use yew::prelude::*;

use self::journey::JourneyView;
use self::panel::Panel;
use self::recent::Recent;
use self::tester::{Probe, Tester};
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

#[derive(PartialEq, Properties)]
pub struct ExplainProps {
    pub player: Player,
    /// While hidden it does no work and lights nothing, but keeps what was typed.
    #[prop_or(true)]
    pub shown: bool,
    /// Only the app has fixes. Trying them takes the checker, which would make the widget slower to load.
    #[prop_or_else(|| Callback::from(|_| Html::default()))]
    pub show_fixes: Callback<Vec<Remedy>, Html>,
}

#[component]
pub fn Explain(ExplainProps { player, shown, show_fixes }: &ExplainProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    let (is_testing, probe) = (use_state(|| false), use_state(|| None::<Probe>));

    // A pressed row disappears with its list, so the journey takes the focus. At any other time it must not.
    let (heading, row_was_pressed) = (use_node_ref(), use_mut_ref(|| false));
    use_effect({
        let (heading, row_was_pressed) = (heading.clone(), row_was_pressed.clone());
        move || {
            if row_was_pressed.take() {
                let _ = heading.cast::<HtmlElement>().map(|heading| heading.focus());
            }
        }
    });
    if !shown {
        return Html::default();
    }

    let set_testing = is_testing.setter();
    let switch = player.callback(move |player, to_tester| {
        set_testing.set(to_tester);
        player.select_message(None);
    });
    let set_probe = probe.setter();
    let on_probe = Callback::from(move |probe| set_probe.set(Some(probe)));
    let (on_messages, on_tester) = (switch.reform(|_| false), switch.reform(|_| true));
    let panel = Panel { player: player.clone(), show_fixes: show_fixes.clone(), language };
    let message = player.selected_message();
    let view = match message {
        Some(message) => {
            let on_test = Callback::from(move |probe| {
                on_probe.emit(probe);
                switch.emit(true);
            });
            html! { <JourneyView {panel} {message} {heading} on_back={&on_messages} {on_test} /> }
        }
        None if *is_testing => {
            let typed = (*probe).clone().filter(|probe| probe.is_possible(player));
            html! { <Tester {panel} probe={typed.unwrap_or_else(|| Probe::suggested(player))} {on_probe} /> }
        }
        None => {
            let on_choose = player.callback(move |player, message| {
                row_was_pressed.replace(true);
                player.select_message(Some(message));
            });
            html! { <Recent {panel} {on_choose} /> }
        }
    };
    let shows_tester = *is_testing && message.is_none();
    html! {
        <div class="explain">
            <div class="explain-modes">
                <button type="button" aria-pressed={(!shows_tester).to_string()} onclick={on_messages}>
                    { words::messages().say(language) }
                </button>
                <button type="button" aria-pressed={shows_tester.to_string()} onclick={on_tester}>
                    { words::test_a_key().say(language) }
                </button>
            </div>
            { view }
        </div>
    }
}
