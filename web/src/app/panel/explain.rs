//! The tab that explains. It comes to the front whenever a message is selected.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::fixes::Fixes;
use crate::app::PlayerProps;
use crate::app::workspace::{Command, Tab};
use crate::explain::Explain;
use crate::player::Signal;

#[component]
pub fn ExplainTab(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    use_effect_with((player.clone(), workspace.dispatcher()), |(player, dispatcher)| {
        let dispatcher = dispatcher.clone();
        let subscription = player.subscribe(Rc::new(move |signal| {
            if signal == Signal::MessageSelected {
                dispatcher.dispatch(Command::Reveal(Tab::Explain));
                Timeout::new(0, show_the_answer).forget();
            }
        }));
        || drop(subscription)
    });
    let show_fixes = use_callback(
        (workspace.document().clone(), workspace.dispatcher()),
        |remedies, (document, dispatcher)| {
            html! { <Fixes {remedies} document={document.clone()} dispatcher={dispatcher.clone()} /> }
        },
    );
    let shown = workspace.tab == Tab::Explain && !workspace.panel_hidden;
    let show_fixes = if workspace.is_live() { Callback::from(|_| Html::default()) } else { show_fixes };
    html! { <Explain player={player.clone()} {shown} {show_fixes} /> }
}

/// On a phone the panel is below the fold. In an iframe that nobody is using, this would scroll the page around it.
fn show_the_answer() {
    let page = gloo::utils::document();
    if let (Ok(true), Ok(Some(ends))) = (page.has_focus(), page.query_selector(".explain .ends")) {
        ends.scroll_into_view_with_bool(false);
    }
}
