//! A line by the timeline that explains the shown moment: a pause at a breakpoint, or a time before an edit.

use warren::simulation::History;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use crate::app::time::{loss_kind, words};
use crate::language::use_language;
use crate::player::{PauseOn, Player, PlayerProps, use_ui_tick};

/// What to say, what to offer, and what the offer does.
type Status = (Phrase, Phrase, fn(&Player));

#[component]
pub fn TimelineStatus(PlayerProps { player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let shown = stopped(player, language).or_else(|| before_an_edit(player)).map(|(text, offer, act)| {
        let player = player.clone();
        html! {
            <p>
                { text.say(language) }
                <button type="button" class="link" onclick={move |_| act(&player)}>{ offer.say(language) }</button>
            </p>
        }
    });
    html! { <div class="timeline-status" role="status">{ shown }</div> }
}

fn stopped(player: &Player, language: Language) -> Option<Status> {
    let event = player.stopped_at()?;
    let text = player.read(|simulation| loss_kind::describe(simulation, &event, language))?;
    Some((text, words::play_through(), |player| {
        player.set_pause_on(PauseOn::default());
        player.play();
    }))
}

fn before_an_edit(player: &Player) -> Option<Status> {
    (!player.history(History::plays_latest))
        .then(|| (words::before_an_edit(), words::go_to_latest(), go_to_latest as _))
}

pub fn go_to_latest(player: &Player) {
    player.seek(player.history(History::end));
}
