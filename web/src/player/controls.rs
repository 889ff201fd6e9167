//! Play, step, reset, speed and the clock.

use warren::text::{Language, Phrase};
use warren::time::{self, Micros};
use warren::value::float;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Player, live, words};
use crate::icons::{self, Icon};
use crate::markup::{Tag, chosen, div, option, tag};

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

/// `back` is a button that goes just before Step.
pub fn controls(player: &Player, back: Html) -> Html {
    live(player, move |player, language| {
        let button = |icon: Icon, look, name: Phrase, action: fn(&Player)| {
            let player = player.clone();
            icon.square(look, name.say(language)).on_click(move |_| action(&player))
        };
        let toggle = match player.is_playing() {
            true => button(icons::PAUSE, "primary", words::pause(), Player::pause),
            false => button(icons::PLAY, "primary", words::play(), Player::play),
        };
        let now = clock(player.read(|simulation| simulation.now()), player.is_playing());
        let slowed = player.slowed_to().map(|percent| {
            let slowed = tag("span").class("slowed").label("title", words::slowed_because(), language);
            slowed.say(words::slowed(percent), language)
        });
        div("controls")
            .child(toggle)
            .child(back.clone())
            .child(button(icons::STEP, "", words::step(), Player::step))
            .child(button(icons::RESET, "", words::reset(), Player::reset))
            .child(speeds(player, language))
            .child(
                tag("span")
                    .class("clock")
                    .set("role", "timer")
                    .label("aria-label", words::clock(), language)
                    .child(now),
            )
            .maybe(slowed)
    })
}

fn speeds(player: &Player, language: Language) -> Tag {
    let (player, now) = (player.clone(), player.speed());
    let mut list = tag("select").class("button").label("aria-label", words::speed(), language).label(
        "title",
        words::speed(),
        language,
    );
    for &(speed, name) in &SPEEDS {
        list.add(option(name.to_owned(), speed == now));
    }
    // A page that embeds the widget may ask for any speed.
    if SPEEDS.iter().all(|(speed, _)| *speed != now) {
        list.add(option(float::print(now) + "×", true));
    }
    list.on(ListenerKind::onchange, move |event| {
        if let Some(&(speed, _)) = SPEEDS.get(chosen(&event)) {
            player.set_speed(speed);
        }
    })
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
