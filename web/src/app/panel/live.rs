//! The side panel of the live page, which has only the tabs that edit nothing.

use yew::prelude::*;

use super::explain::ExplainTab;
use super::observed::Observed;
use super::{tab_id, words};
use crate::app::workspace::{Command, Tab, on};
use crate::app::{PlayerProps, tabs};
use crate::icons;
use crate::language::use_say;

#[component]
pub fn LivePanel(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    let tab = |index, tab: Tab, icon: icons::Icon, label| {
        let label = html! { <>{ icon.html() }{ say(label) }</> };
        tabs::tab(tab_id(index), workspace.tab == tab, on(workspace, move || Command::ShowTab(tab)), label)
    };
    let shows_details = workspace.tab == Tab::Details;
    let class = classes!("panel", (shows_details && workspace.selection().is_some()).then_some("raised"));
    html! {
        <aside {class} aria-label={say(words::side_panel())} hidden={workspace.panel_hidden}>
            <div class="tabs" role="tablist">
                { tab(0, Tab::Explain, icons::QUESTION, crate::explain::words::explain()) }
                { tab(1, Tab::Details, icons::SLIDERS, words::details()) }
            </div>
            <div class="tab-panel" role="tabpanel" aria-labelledby={tab_id(usize::from(shows_details))}>
                // Yew heeds keys only in a list, and another run's key must forget what was read of the last.
                <>{ Html::from_iter([html! { <ExplainTab key={workspace.run()} workspace={workspace.clone()} player={player.clone()} /> }]) }</>
                if shows_details { <Observed workspace={workspace.clone()} player={player.clone()} /> }
            </div>
        </aside>
    }
}
