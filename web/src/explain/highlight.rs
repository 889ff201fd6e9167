//! Lights the path of the message that a step is about.

use warren::broker::MessageId;
use yew::prelude::*;

use super::parts::use_light;
use super::tracked::TrackedMessage;
use crate::player::{Player, use_ui_tick};

#[derive(PartialEq, Properties)]
pub struct HighlightProps {
    pub player: Player,
    pub message: MessageId,
}

/// It shows nothing of its own, and gives way to a message that the reader selects.
#[component]
pub fn Highlight(props: &HighlightProps) -> Html {
    use_ui_tick(&props.player);
    let HighlightProps { player, message } = props;
    html! { if player.selected_message().is_none() { <Path player={player.clone()} message={*message} /> } }
}

#[component]
fn Path(HighlightProps { player, message }: &HighlightProps) -> Html {
    use_ui_tick(player);
    let tracked = use_mut_ref(|| TrackedMessage::new(player, *message));
    let tracked = &mut *tracked.borrow_mut();
    use_light(player, tracked.catch_up(player, *message).map(|journey| tracked.light(player, &journey)));
    use_effect_with((player.clone(), *message), |(player, message)| {
        player.highlight_message(Some(*message));
        let player = player.clone();
        move || player.highlight_message(None)
    });
    Html::default()
}
