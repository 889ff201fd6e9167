//! Play, step, reset, speed and the clock.

use warren::text::Phrase;
use warren::time::{self, Micros};
use warren::value::float;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::{Player, use_pulse, words};
use crate::icons::{self, Icon};
use crate::language::use_say;

const SPEEDS: [(f64, &str); 9] = [
    (0.01, "0.01×"),
    (0.1, "0.1×"),
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (5.0, "5×"),
    (10.0, "10×"),
    (60.0, "60×"),
];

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
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Controls(ControlsProps { player, back, children }: &ControlsProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let button = |icon: Icon, look, name: Phrase, action: fn(&Player)| {
        let player = player.clone();
        icon.button(look, say(name), Callback::from(move |_| action(&player)))
    };
    let toggle = match player.is_playing() {
        true => button(icons::PAUSE, "primary", words::pause(), Player::pause),
        false => button(icons::PLAY, "primary", words::play(), Player::play),
    };
    let onchange = {
        let player = player.clone();
        move |event: Event| {
            let chosen = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
            SPEEDS.get(chosen as usize).into_iter().for_each(|&(speed, _)| player.set_speed(speed));
        }
    };
    let speeds =
        SPEEDS.map(|(speed, name)| html! { <option selected={speed == player.speed()}>{name}</option> });
    // A page that embeds the widget may ask for any speed.
    let unlisted = SPEEDS.iter().all(|(speed, _)| *speed != player.speed());
    let unlisted =
        unlisted.then(|| html! { <option selected=true>{float::print(player.speed()) + "×"}</option> });
    let now = player.read(|simulation| simulation.now());
    html! {
        <div class="controls">
            {toggle}
            {back.clone()}
            {button(icons::STEP, "", words::step(), Player::step)}
            {button(icons::RESET, "", words::reset(), Player::reset)}
            <select class="button" aria-label={say(words::speed())} title={say(words::speed())} {onchange}>
                {for speeds.into_iter().chain(unlisted)}
            </select>
            <span class="clock" role="timer" aria-label={say(words::clock())}>{clock(now, player.is_playing())}</span>
            {children.clone()}
            if let Some(percent) = player.slowed_to() {
                <span class="slowed" title={say(words::slowed_because())}>{say(words::slowed(percent))}</span>
            }
        </div>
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
