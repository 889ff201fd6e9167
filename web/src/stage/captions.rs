//! The words along the bottom of the stage, which follow the run.

use warren::scenario::LinkKind;
use warren::scenario::units::print_duration;
use warren::simulation::{Halt, Restart};
use warren::text::Language;
use warren::time::MILLISECOND;
use yew::prelude::*;

use super::{brush, words};
use crate::diagram::{MOST_EDGES, MOST_NODES, text};
use crate::language::use_language;
use crate::player::{Moment, PlayerProps, use_pulse};

/// How long a restart is announced for: some six seconds, at any speed.
const RESTART_HOPS: f64 = 8.0;

#[component]
pub fn Captions(PlayerProps { player }: &PlayerProps) -> Html {
    let language = use_language();
    use_pulse(player);
    player.view(|moment| Html::from_iter([notice(moment, language), legend(moment, language)]))
}

/// Says why there is nothing to see or why nothing moves, and that the broker has restarted.
fn notice(moment: &Moment, language: Language) -> Html {
    let too_large = || moment.diagram.too_large.then(|| words::too_large(MOST_NODES, MOST_EDGES));
    let notice = moment.simulation.halt().map(Halt::phrase).or_else(too_large);
    let is_recent = |restart: &Restart| moment.now < restart.at as f64 + RESTART_HOPS * moment.hop;
    let restart = moment.simulation.last_restart().filter(is_recent);
    let restart = restart.map(|Restart { at, messages_lost, queues_lost }| {
        words::restarted(print_duration(at - at % MILLISECOND), messages_lost, queues_lost)
    });
    let class = if restart.is_some() { "stage-notice restarted" } else { "stage-notice" };
    html! { <div {class} role="status">{notice.or(restart).map(|notice| html! { <p>{notice.say(language)}</p> })}</div> }
}

/// Which colour and letter is which routing key.
fn legend(moment: &Moment, language: Language) -> Html {
    let mut items = Vec::new();
    let mut add = |mark: String, letter: Option<&'static str>, text: String| {
        items.push(
            html! { <li class={letter.and(Some("code"))}><i class={mark} data-letter={letter} />{text}</li> },
        )
    };
    for (colour, key) in moment.palette.keys() {
        add(format!("key-{colour}"), Some(brush::letter(colour)), text::key(&key));
    }
    if moment.palette.has_overflowed() {
        add(String::new(), None, words::other_keys().say(language));
    }
    if moment.diagram.edges.iter().any(|edge| edge.kind == LinkKind::DeadLetter) {
        add("diamond".into(), None, words::dead_letter().say(language));
    }
    html! { <ul class="stage-legend" aria-label={words::routing_keys().say(language)}>{items}</ul> }
}
