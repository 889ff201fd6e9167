//! All that is below the stage: the timeline, the player's controls, and a drawer of what has happened.

mod by_hand;
mod charts;
mod checks;
mod consumers;
mod drawer;
mod latency;
mod log;
mod loss_kind;
mod losses;
mod renamed;
mod sweep;
mod timeline;
mod words;

pub use by_hand::{ByHand, was_edited, with_manual_actions};
pub use renamed::{with_latest_names, with_shown_names};
use warren::simulation::verdicts;
use yew::prelude::*;

use self::drawer::{Drawer, DrawerTab};
use self::timeline::{Timeline, TimelineStatus};
use super::PlayerProps;
use super::versions::Versions;
use crate::icons;
use crate::language::use_say;
use crate::player::{Controls, Totals};

/// `expect` lines are judged at each edit, so they get about a tenth of a second.
const JUDGING_STEPS: u64 = 1_000_000;

#[component]
pub fn BottomPanel(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    let (open, tab) = (use_state(|| false), use_state(DrawerTab::default));
    let verdicts = use_memo(workspace.staged().clone(), |scenario| verdicts(scenario, JUDGING_STEPS));
    let on_tab = {
        let (open, tab) = (open.setter(), tab.setter());
        Callback::from(move |chosen| {
            open.set(true);
            tab.set(chosen);
        })
    };
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    let step_back = {
        let player = player.clone();
        icons::STEP_BACK.button("", say(words::previous_event()), Callback::from(move |_| player.step_back()))
    };
    html! {
        <div class="bottom-panel">
            <Timeline workspace={workspace.clone()} player={player.clone()} verdicts={verdicts.clone()} />
            <div class="transport">
                <Controls player={player.clone()} back={step_back} />
                <Totals player={player.clone()} on_losses={on_tab.reform(|_| DrawerTab::Losses)} />
                <Versions workspace={workspace.clone()} />
                <button type="button" class="button activity" aria-label={say(words::activity())} aria-expanded={open.to_string()} onclick={toggle}>
                    { icons::CHART.html() }<span>{ say(words::activity()) }</span>
                </button>
            </div>
            <TimelineStatus player={player.clone()} />
            if *open {
                <Drawer workspace={workspace.clone()} player={player.clone()} {verdicts} tab={*tab} {on_tab} />
            }
        </div>
    }
}

/// The share that `part` is of `whole`, from 0 to 1.
fn share(part: u64, whole: u64) -> f64 {
    part.min(whole) as f64 / whole.max(1) as f64
}

/// The same share, as a CSS percentage.
fn percentage(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * share(part, whole))
}
