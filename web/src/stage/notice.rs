//! Says why there is nothing to see, or why nothing moves.

use warren::simulation::Halt;
use yew::prelude::*;

use super::words;
use crate::diagram::{MOST_EDGES, MOST_NODES};
use crate::language::use_say;
use crate::player::{PlayerProps, use_pulse};

#[component]
pub fn Notice(PlayerProps { player, .. }: &PlayerProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let too_large = || player.diagram().too_large.then(|| words::too_large(MOST_NODES, MOST_EDGES));
    let notice = player.read(|simulation| simulation.halt().map(Halt::phrase)).or_else(too_large);
    html! { <div class="stage-notice" role="status">{notice.map(|notice| html! { <p>{say(notice)}</p> })}</div> }
}
