//! Play, step, reset, speed and the clock.

use warren::text::{Language, Phrase};
use warren::time::{self, Micros};
use yew::prelude::*;

use super::{Player, use_ui_tick, words};
use crate::events::selected_index;
use crate::icons::{self, Icon};
use crate::language::use_language;

const SPEEDS: [f64; 9] = [0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 60.0];

/// Tenths of a second while playing, where more would only flicker; milliseconds when paused.
pub fn clock(now: Micros, playing: bool) -> String {
    let mut shown = time::clock(now);
    shown.truncate(shown.len() - if playing { 2 } else { 0 });
    shown
}

#[derive(PartialEq, Properties)]
pub struct ControlsProps {
    pub player: Player,
    /// A button that goes just before Step.
    #[prop_or_default]
    pub back: Html,
    /// Disables the buttons, unless the run is playing and so may need pausing.
    #[prop_or_default]
    pub disabled: bool,
}

#[component]
pub fn Controls(ControlsProps { player, back, disabled }: &ControlsProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    let button = |icon: Icon, look, name: Phrase, action: fn(&Player)| {
        let onclick =
            (!disabled || player.is_playing()).then(|| player.callback(move |player, _| action(player)));
        icon.button(look, name.say(language), onclick)
    };
    let toggle = match player.is_playing() {
        true => button(icons::PAUSE, "primary", words::pause(), Player::pause),
        false => button(icons::PLAY, "primary", words::play(), Player::play),
    };
    html! {
        <div class="controls">
            { toggle }
            { back.clone() }
            { button(icons::STEP, "", words::step(), Player::step) }
            // A server's run cannot be started again from here.
            if player.read(|simulation| simulation.external().is_none()) {
                { button(icons::RESET, "", words::reset(), Player::reset) }
            }
            { speeds(player, language) }
            <span class="clock" role="timer" aria-label={words::clock().say(language)}>
                { clock(player.read(|simulation| simulation.now()), player.is_playing()) }
            </span>
            if let Some(percent) = player.slowed_to() {
                <span class="slowed" title={words::slowed_because().say(language)}>
                    { words::slowed(percent).say(language) }
                </span>
            }
        </div>
    }
}

fn speeds(player: &Player, language: Language) -> Html {
    let (name, now) = (words::speed().say(language), player.speed());
    // A page that embeds the widget may ask for any speed.
    let unusual = (!SPEEDS.contains(&now)).then_some(now);
    let onchange = player.callback(|player, event| {
        if let Some(&speed) = SPEEDS.get(selected_index(&event)) {
            player.set_speed(speed);
        }
    });
    html! {
        <select class="button" aria-label={name.clone()} title={name} {onchange}>
            for speed in SPEEDS.into_iter().chain(unusual) {
                <option selected={speed == now}>{ format!("{speed}×") }</option>
            }
        </select>
    }
}

#[cfg(test)]
mod tests {
    use warren::time::{HOUR, MINUTE, SECOND};

    use super::*;

    #[test]
    fn the_clock_grows_an_hour_field() {
        assert_eq!(clock(61 * SECOND + 250_000, true), "1:01.2");
        assert_eq!(clock(HOUR + 2 * MINUTE + 7_000, false), "1:02:00.007");
    }
}
