//! The words along the bottom of the stage, which follow the run.

use std::rc::Rc;

use warren::broker::Command;
use warren::diagram::{Diagram, MOST_EDGES, MOST_NODES, text};
use warren::frame::{self, Ink};
use warren::playback::expected_keys;
use warren::scenario::{Action, LinkKind, Scenario};
use warren::simulation::{Restart, Simulation, StopReason};
use warren::text::Language;
use yew::prelude::*;

use super::words;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

/// How long a restart is announced for: some six seconds, at any speed.
const RESTART_HOPS: f64 = 8.0;
/// The app's legend may scroll with more keys than this, and so takes focus.
const FEW_KEYS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct CaptionProps {
    pub player: Player,
    /// A figure keeps room for what it will say, and says only what is worth the room.
    pub is_figure: bool,
    /// The other scenarios to keep room for.
    pub scenes: Rc<[Rc<Scenario>]>,
}

/// Says why there is nothing to see or why nothing moves, and that the broker has restarted.
#[component]
pub fn Notice(CaptionProps { player, is_figure, scenes }: &CaptionProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    player.view(|moment| {
        let too_large = || {
            let (nodes, edges) = (text::with_commas(MOST_NODES), text::with_commas(MOST_EDGES));
            let say = if *is_figure { words::too_large } else { words::too_large_but_listed };
            moment.diagram.too_large.then(|| say(nodes, edges))
        };
        let notice = moment.halt.map(StopReason::phrase).or_else(too_large);
        let is_recent = |restart: &Restart| moment.now < restart.at as f64 + RESTART_HOPS * moment.hop;
        let restart = moment.simulation.last_restart().filter(is_recent);
        let restart = restart.map(frame::words::restart);
        let mut timeline = scenes.iter().chain([moment.simulation.scenario()]).flat_map(|scenario| &scenario.timeline);
        let will_restart = *is_figure && timeline.any(|timed| matches!(timed.action, Action::Manage(Command::Restart)));
        let reserved = will_restart.then(|| frame::words::restarted("000s", 1_000_u32, 10_u32).say(language));
        html! {
            <div class={classes!("stage-notice", restart.is_some().then_some("restarted"))} role="status" data-reserved={reserved}>
                if let Some(notice) = notice.or(restart) {
                    <p>{ notice.say(language) }</p>
                }
            </div>
        }
    })
}

/// Which colour and letter is which routing key. It keeps room for the keys that are still to come.
#[component]
pub fn Legend(CaptionProps { player, is_figure, scenes }: &CaptionProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    let later = use_memo((scenes.clone(), language), |(scenes, _)| {
        Html::from_iter(scenes.iter().map(|scene| legend_room(legend_of(scene, language))))
    });
    let expected = {
        let scenario = player.latest_scenario();
        let has_traffic = !scenario.producers.is_empty() || !scenario.timeline.is_empty();
        Vec::from_iter(expected_keys(&scenario).into_iter().filter(|_| has_traffic).map(text::key))
    };
    player.view(|moment| {
        let has_keys = !is_figure || expected.len() > 1 || moment.palette.has_several_keys();
        let dead_letter = (has_dead_letters(moment.diagram) && (!is_figure || !expected.is_empty())).then(|| frame::words::dead_letter().say(language));
        let may_scroll = !is_figure && moment.palette.keys().count() > FEW_KEYS;
        html! {
            <div class="stage-keys">
                { legend_room(expected.iter().filter(|_| has_keys).cloned().chain(dead_letter.clone()).collect()) }
                { (*later).clone() }
                <ul class="stage-legend" aria-label={words::routing_keys().say(language)} tabindex={may_scroll.then_some("0")}>
                    for (colour, key) in moment.palette.keys().filter(|_| has_keys) {
                        <li class="code" title={text::key(&key)}>
                            <i class={Ink(colour as u8).class()} data-letter={frame::letter(colour)} /><span>{ text::key(&key) }</span>
                        </li>
                    }
                    if moment.palette.has_overflowed() {
                        <li><i />{ frame::words::other_keys().say(language) }</li>
                    }
                    if let Some(dead_letter) = dead_letter {
                        <li><i class="diamond" />{ dead_letter }</li>
                    }
                </ul>
            </div>
        }
    })
}

/// What the legend of a figure of `scenario` will list.
fn legend_of(scenario: &Rc<Scenario>, language: Language) -> Vec<String> {
    let (keys, diagram) = (expected_keys(scenario), Diagram::of(&Simulation::new(scenario.clone())));
    let dead_letter = has_dead_letters(&diagram).then(|| frame::words::dead_letter().say(language));
    keys.iter().filter(|_| keys.len() > 1).map(|key| text::key(key)).chain(dead_letter).collect()
}

fn has_dead_letters(diagram: &Diagram) -> bool {
    diagram.edges.iter().any(|edge| edge.kind == LinkKind::DeadLetter)
}

fn legend_room(entries: Vec<String>) -> Html {
    html! {
        <div class="stage-legend-room" aria-hidden="true">
            for entry in entries {
                <span class="code" data-key={entry} />
            }
        </div>
    }
}
