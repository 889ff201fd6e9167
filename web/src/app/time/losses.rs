//! A tally of drops by reason, and of dead letters by queue. Each line leads to its latest example.

use warren::broker::Place;
use warren::simulation::Simulation;
use warren::simulation::words::drop_reason;
use yew::prelude::*;

use super::loss_kind::{LossKind, place_name};
use super::words;
use crate::app::parts::{row, rows};
use crate::language::use_language;
use crate::player::{PlayerProps, use_ui_tick};

/// In a fixed order, so that a line stays under the pointer while the counts change.
fn drops(simulation: &Simulation) -> Vec<(LossKind, u64)> {
    let broker = simulation.broker();
    let mut tally = Vec::new();
    for (reason, total) in broker.counters().drops() {
        let places = broker.places().map(|(place, counters)| (Some(place), counters.dropped_for(reason)));
        let mut counts: Vec<_> = places.filter(|&(_, count)| count > 0).collect();
        // An exchange that does not exist has no counters of its own.
        if counts.iter().map(|(_, count)| count).sum::<u64>() < total {
            counts = vec![(None, total)];
        }
        tally.extend(counts.into_iter().map(|(place, count)| (LossKind::Drop(Some(reason), place), count)));
    }
    tally
}

fn dead_letters(simulation: &Simulation) -> Vec<(LossKind, u64)> {
    let queues = simulation.broker().places().filter(|(place, _)| matches!(place, Place::Queue(_)));
    let counts = queues.map(|(place, counters)| (LossKind::DeadLetter(Some(place)), counters.dead_lettered));
    counts.filter(|&(_, count)| count > 0).collect()
}

#[component]
pub fn Losses(PlayerProps { player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let line = |simulation: &Simulation, (loss, count): (LossKind, u64)| {
        let name = |place| place_name(simulation, place, language);
        let label = match loss {
            LossKind::Drop(Some(reason), Some(place)) => {
                words::reason_at(drop_reason(reason), name(place)).say(language)
            }
            LossKind::Drop(reason, None) => {
                reason.map(|reason| drop_reason(reason).say(language)).unwrap_or_default()
            }
            LossKind::Drop(None, place) | LossKind::DeadLetter(place) => place.map(name).unwrap_or_default(),
        };
        let player = player.clone();
        let onclick = Callback::from(move |_| {
            let example = player.history(|history| loss.nth(history, count));
            player.select_message(example.map(|event| event.message));
        });
        row(html! { <b>{ count }</b> }, label, words::see_one().say(language), onclick, Html::default())
    };
    let column = |class: &'static str, [title, about, none]: [_; 3], tally: fn(&Simulation) -> Vec<_>| {
        let say = |phrase: warren::text::Phrase| phrase.say(language);
        player.read(|simulation| {
            let tally = tally(simulation);
            html! {
                <section {class}>
                    <h3>{ say(title) }</h3>
                    <p class="hint">{ say(if tally.is_empty() { none } else { about }) }</p>
                    { rows(tally.into_iter().map(|counted| line(simulation, counted)), language) }
                </section>
            }
        })
    };
    html! {
        <div class="losses">
            { column("dropped", [words::dropped(), words::about_drops(), words::no_drops()], drops) }
            { column("dead", [words::dead_letters(), words::about_dead_letters(), words::no_dead_letters()], dead_letters) }
        </div>
    }
}
