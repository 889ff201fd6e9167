//! A line above the timeline, when the moment that is shown needs a word.

use warren::simulation::History;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use crate::app::time::{incident, words};
use crate::language::use_say;
use crate::player::{PauseOn, Player, PlayerProps, use_pulse};

/// What to say, what to offer, and what the offer does.
type Cue = (Phrase, Phrase, fn(&Player));

pub fn cue(player: &Player, language: Language) -> Html {
    let shown = stopped(player, language).or_else(|| before_an_edit(player)).map(|(text, offer, act)| {
        let player = player.clone();
        html! {
            <p class="cue">
                { text.say(language) }
                <button type="button" class="link" onclick={move |_| act(&player)}>{ offer.say(language) }</button>
            </p>
        }
    });
    html! { <div role="status">{ shown }</div> }
}

fn stopped(player: &Player, language: Language) -> Option<Cue> {
    let event = player.stopped_at()?;
    let text = player.read(|simulation| incident::describe(simulation, &event, language))?;
    Some((text, words::play_through(), |player| {
        player.set_pause_on(PauseOn::default());
        player.play();
    }))
}

fn before_an_edit(player: &Player) -> Option<Cue> {
    (!player.history(History::plays_latest))
        .then(|| (words::before_an_edit(), words::go_to_latest(), go_to_latest as _))
}

fn go_to_latest(player: &Player) {
    player.seek(player.history(History::end));
}

/// The way back from a rewind.
#[component]
pub fn Latest(PlayerProps { player }: &PlayerProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let now = player.position();
    let player = player.clone();
    html! {
        if player.history(|history| now < history.end() && history.plays_latest()) {
            <button type="button" class="link latest" title={say(words::looking_back())} onclick={move |_| go_to_latest(&player)}>
                { say(words::go_to_latest()) }
            </button>
        }
    }
}
