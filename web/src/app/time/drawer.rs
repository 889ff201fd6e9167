//! The Activity drawer. Only its shown tab is mounted, so the others cost nothing. The sweep alone stays, so that
//! it goes on and keeps its chart.

use std::rc::Rc;

use warren::simulation::Verdict;
use warren::text::Phrase;
use yew::prelude::*;

use super::by_hand::ManualActions;
use super::charts::Charts;
use super::checks::Checks;
use super::consumers::Consumers;
use super::latency::Latencies;
use super::log::Log;
use super::losses::Losses;
use super::sweep::Sweep;
use super::words;
use crate::app::tabs;
use crate::app::workspace::Handle;
use crate::language::use_say;
use crate::player::{PauseOn, Player, PlayerProps, use_ui_tick};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum DrawerTab {
    #[default]
    Charts,
    Consumers,
    Latency,
    Sweep,
    Log,
    Losses,
    ManualActions,
    Checks,
}

impl DrawerTab {
    const ALL: [Self; 8] = [
        Self::Charts,
        Self::Consumers,
        Self::Latency,
        Self::Sweep,
        Self::Log,
        Self::Losses,
        Self::ManualActions,
        Self::Checks,
    ];

    fn title(self) -> Phrase {
        match self {
            Self::Charts => words::charts(),
            Self::Consumers => words::consumers(),
            Self::Latency => words::latency(),
            Self::Sweep => words::sweep(),
            Self::Log => words::log(),
            Self::Losses => words::drops(),
            Self::ManualActions => words::by_hand(),
            Self::Checks => words::checks(),
        }
    }

    fn id(self) -> String {
        format!("drawer-tab-{}", self as usize)
    }
}

#[derive(Properties, PartialEq)]
pub struct DrawerProps {
    pub workspace: Handle,
    pub player: Player,
    pub verdicts: Rc<Vec<Verdict>>,
    pub tab: DrawerTab,
    pub on_tab: Callback<DrawerTab>,
}

#[component]
pub fn Drawer(DrawerProps { workspace, player, verdicts, tab, on_tab }: &DrawerProps) -> Html {
    let say = use_say();
    let is_offered = |tab: &DrawerTab| match tab {
        DrawerTab::Charts | DrawerTab::Log | DrawerTab::Losses => true,
        DrawerTab::Checks => !verdicts.is_empty(),
        // The rest are about simulated clients and edits.
        _ => !workspace.is_live(),
    };
    let shown = Some(*tab).filter(is_offered).unwrap_or_default();
    let failed = verdicts.iter().filter(|verdict| !verdict.failures.is_empty()).count();
    let tabs = DrawerTab::ALL.into_iter().filter(is_offered).map(|tab| {
        let label = html! {
            <>
                { say(tab.title()) }
                if tab == DrawerTab::Checks && failed > 0 {
                    <span class="error-count" title={say(words::check_fails())}>{ failed }</span>
                }
            </>
        };
        tabs::tab(tab.id(), tab == shown, on_tab.reform(move |_| tab), label)
    });
    let (workspace, player, verdicts) = (workspace.clone(), player.clone(), verdicts.clone());
    let breakpoints = html! { <Breakpoints player={player.clone()} /> };
    let sweep = html! { <div hidden={shown != DrawerTab::Sweep}><Sweep key={workspace.run()} workspace={workspace.clone()} /></div> };
    let content = match shown {
        DrawerTab::Charts => html! { <Charts {workspace} {player} /> },
        DrawerTab::Consumers => html! { <Consumers {player} /> },
        DrawerTab::Latency => html! { <Latencies {workspace} {player} /> },
        DrawerTab::Sweep => Html::default(),
        DrawerTab::Log => html! { <Log {player} /> },
        DrawerTab::Losses => html! { <Losses {player} /> },
        DrawerTab::ManualActions => html! { <ManualActions {workspace} {player} /> },
        DrawerTab::Checks => html! { <Checks {workspace} {player} {verdicts} /> },
    };
    html! {
        <section class="drawer" aria-label={say(words::activity())}>
            <header><div class="tabs" role="tablist">{ for tabs }</div>{ breakpoints }</header>
            <div class="drawer-panel" role="tabpanel" tabindex="0" aria-labelledby={shown.id()}>{ sweep }{ content }</div>
        </section>
    }
}

#[component]
fn Breakpoints(PlayerProps { player }: &PlayerProps) -> Html {
    let say = use_say();
    use_ui_tick(player);
    let on = player.pause_on();
    let switch = |label: Phrase, checked: bool, flipped: PauseOn| {
        let player = player.clone();
        html! { <label><input type="checkbox" {checked} onchange={move |_| player.set_pause_on(flipped)} />{ say(label) }</label> }
    };
    html! {
        <div class="breakpoints">
            { switch(words::pause_on_drop(), on.drop, PauseOn { drop: !on.drop, ..on }) }
            { switch(words::pause_on_dead_letter(), on.dead_letter, PauseOn { dead_letter: !on.dead_letter, ..on }) }
        </div>
    }
}
