//! The words along the bottom of the stage, which follow the run.

use warren::diagram::{MOST_EDGES, MOST_NODES, text};
use warren::scenario::LinkKind;
use warren::scenario::units::print_duration;
use warren::simulation::{Restart, StopReason};
use warren::time::MILLISECOND;
use yew::prelude::*;

use super::{brush, words};
use crate::language::use_language;
use crate::player::{PlayerProps, use_ui_tick};

/// How long a restart is announced for: some six seconds, at any speed.
const RESTART_HOPS: f64 = 8.0;

/// Says why there is nothing to see or why nothing moves, and that the broker has restarted.
#[component]
pub fn Notice(PlayerProps { player }: &PlayerProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    player.view(|moment| {
        let too_large = || moment.diagram.too_large.then(|| words::too_large(MOST_NODES, MOST_EDGES));
        let notice = moment.halt.map(StopReason::phrase).or_else(too_large);
        let is_recent = |restart: &Restart| moment.now < restart.at as f64 + RESTART_HOPS * moment.hop;
        let restart = moment.simulation.last_restart().filter(is_recent);
        let restart = restart.map(|Restart { at, messages_lost, queues_lost }| {
            words::restarted(print_duration(at - at % MILLISECOND), messages_lost, queues_lost)
        });

        let class = if restart.is_some() { "stage-notice restarted" } else { "stage-notice" };
        html! {
            <div {class} role="status">
                if let Some(notice) = notice.or(restart) {
                    <p>{ notice.say(language) }</p>
                }
            </div>
        }
    })
}

/// Which colour and letter is which routing key.
#[component]
pub fn Legend(PlayerProps { player }: &PlayerProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    player.view(|moment| {
        html! {
            <ul class="stage-legend" aria-label={words::routing_keys().say(language)}>
                for (colour, key) in moment.palette.keys() {
                    <li class="code">
                        <i class={format!("key-{colour}")} data-letter={brush::letter(colour)} />{ text::key(&key) }
                    </li>
                }
                if moment.palette.has_overflowed() {
                    <li><i />{ words::other_keys().say(language) }</li>
                }
                if moment.diagram.edges.iter().any(|edge| edge.kind == LinkKind::DeadLetter) {
                    <li><i class="diamond" />{ words::dead_letter().say(language) }</li>
                }
            </ul>
        }
    })
}
