//! Says why there is nothing to see or why nothing moves, and that the broker has restarted.

use warren::scenario::units::print_duration;
use warren::simulation::{Halt, Restart};
use warren::time::MILLISECOND;
use yew::prelude::*;

use super::words;
use crate::diagram::{MOST_EDGES, MOST_NODES};
use crate::language::use_say;
use crate::player::{PlayerProps, use_pulse};

/// How long a restart is announced for: some six seconds, at any speed.
const RESTART_HOPS: f64 = 8.0;

#[component]
pub fn Notice(PlayerProps { player, .. }: &PlayerProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let too_large = || player.diagram().too_large.then(|| words::too_large(MOST_NODES, MOST_EDGES));
    let notice = player.read(|simulation| simulation.halt().map(Halt::phrase)).or_else(too_large);
    let restart = player.view(|moment| {
        moment
            .simulation
            .last_restart()
            .filter(|restart| moment.now < restart.at as f64 + RESTART_HOPS * moment.hop)
    });
    let restart = restart.map(|Restart { at, messages_lost, queues_lost }| {
        words::restarted(print_duration(at - at % MILLISECOND), messages_lost, queues_lost)
    });
    let class = classes!("stage-notice", restart.is_some().then_some("restarted"));
    html! { <div {class} role="status">{notice.or(restart).map(|notice| html! { <p>{say(notice)}</p> })}</div> }
}
