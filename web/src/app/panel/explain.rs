//! The tab that explains. It comes to the front whenever a message is selected.

use std::rc::Rc;

use yew::prelude::*;

use crate::app::PlayerProps;
use crate::app::workspace::{Command, Tab};
use crate::explain::Explain;
use crate::player::Signal;

#[component]
pub fn ExplainTab(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    use_effect_with((player.clone(), workspace.dispatcher()), |(player, dispatcher)| {
        let dispatcher = dispatcher.clone();
        let subscription = player.subscribe(Rc::new(move |signal| {
            if signal == Signal::Pick {
                dispatcher.dispatch(Command::Reveal(Tab::Explain));
            }
        }));
        || drop(subscription)
    });
    let on_fix =
        use_callback(workspace.dispatcher(), |edit, dispatcher| dispatcher.dispatch(Command::Fix(edit)));
    let shown = workspace.tab == Tab::Explain && !workspace.panel_hidden;
    html! { <Explain player={player.clone()} {shown} {on_fix} /> }
}
