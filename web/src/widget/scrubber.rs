//! A slider over the run's time.

use warren::time::{MILLISECOND, Micros};
use yew::prelude::*;

use super::words;
use crate::events::input_value;
use crate::language::use_language;
use crate::player::{Player, clock, use_ui_tick};

const POSITIONS: u64 = 100;

#[derive(PartialEq, Properties)]
pub struct ScrubberProps {
    pub player: Player,
    /// What it spans at first. That doubles whenever the run outgrows it.
    pub length: Micros,
    pub disabled: bool,
}

#[component]
pub fn Scrubber(ScrubberProps { player, length, disabled }: &ScrubberProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    let (now, length) = (player.position(), (*length).max(POSITIONS * MILLISECOND));
    let reached = player.history(|history| history.end()).max(now);
    let span = length.saturating_mul(reached.div_ceil(length).next_power_of_two());
    let stride = span / POSITIONS;
    let oninput = player.callback(move |player, event: InputEvent| {
        let position = input_value(&event).parse().unwrap_or(0);
        player.pause_at(if position == POSITIONS { span } else { position * stride });
    });
    html! {
        <input
            type="range"
            class="scrubber"
            max={POSITIONS.to_string()}
            value={(now / stride).to_string()}
            aria-label={words::timeline().say(language)}
            aria-valuetext={clock(now, true)}
            disabled={*disabled}
            {oninput}
        />
    }
}
