use warren::explain::Growth;
use warren::scenario::NodeKey;
use yew::prelude::*;

use super::parts::rich;
use crate::icons;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

#[derive(PartialEq, Properties)]
pub struct GrowingProps {
    pub player: Player,
    pub node: NodeKey,
}

/// Why a node is growing. Nothing, unless it is a queue that is.
#[component]
pub fn Growing(GrowingProps { player, node }: &GrowingProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let growth = player.history(|history| Growth::of(history, history.simulation().find_queue(node)?));
    html! {
        if let Some(growth) = growth {
            <p class="growing">{ icons::RISING.html() }<span>{ rich(&growth.sentence, language) }</span></p>
        }
    }
}
