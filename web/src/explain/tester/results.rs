//! Which queues a tested key reaches, and why not the rest.

use warren::broker::Place;
use warren::explain::{Explanation, KeyTest};
use warren::scenario::NodeKey;
use yew::prelude::*;

use super::probe::Probe;
use crate::explain::answer::answer;
use crate::explain::panel::Panel;
use crate::explain::parts::{name, rich, verdict_look};
use crate::explain::words;
use crate::player::Light;

/// Of the queues reached, and of those missed. The stage shows them all, and a click there asks about any.
const MOST_ROWS: usize = 12;

pub fn results(panel: &Panel, probe: &Probe) -> (Html, Light) {
    let (player, language) = (&panel.player, panel.language);
    player.view(|moment| {
        let (simulation, exchange) = (moment.simulation, &probe.exchange);
        let broker = simulation.broker();
        let test = probe.read_headers().map_err(|problem| problem.say(language)).and_then(|headers| {
            KeyTest::new(broker, &exchange.vhost, &exchange.name, &probe.read_key(), &headers)
                .map_err(|refusal| refusal.to_string())
        });
        let test = match test {
            Ok(test) => test,
            Err(problem) => {
                let light = Light::of_route(moment.diagram, simulation, exchange, &[]);
                return (html! { <p class="problem" role="status">{ problem }</p> }, light);
            }
        };
        let reached = &test.route.queues;
        let nearest = test.nearest_queue().and_then(|(_, id)| simulation.node_at(Place::Queue(id)));
        let explain = |queue: &NodeKey| {
            simulation.find_queue(queue).map_or_else(|| test.explain(queue), |id| test.explain_as(id, queue))
        };
        let suspect = nearest.clone().filter(|queue| reached.is_empty() || explain(queue).is_typo);
        let open = player.asked_about().or(suspect);
        let mut light = Light::of_route(moment.diagram, simulation, exchange, &test.route.hops)
            .with_links(simulation, &test);
        if let Some(queue) = &open {
            light = light.with_miss(simulation, queue, explain(queue).obstacle);
        }

        let node = |id| simulation.node_at(Place::Queue(id));
        let missed = broker.queues().map(|(id, _)| id).filter(|id| !reached.contains(id));
        let mut listed: Vec<_> =
            reached.iter().copied().take(MOST_ROWS).chain(missed.take(MOST_ROWS)).filter_map(node).collect();
        for queue in nearest.iter().chain(&open) {
            if !listed.contains(queue) {
                listed.insert(0, queue.clone());
            }
        }
        let (all, shown) = (broker.queues().count(), listed.len());
        let summary = match reached.len() {
            0 => words::reaches_none(),
            count if test.by_chance.is_empty() => words::reaches_some(count, all),
            count => words::may_reach_some(count, all),
        };
        let section = html! {
            <section>
                <h3 aria-live="polite">{ summary.say(language) }</h3>
                if let Some(refusal) = &test.refusal {
                    <p class="problem" role="status">{ refusal.explanation().say(language) }</p>
                }
                <ul class="tested">
                    for queue in &listed {
                        { row(panel, &explain(queue), open.as_ref() == Some(queue), queue) }
                    }
                </ul>
                if all > shown {
                    <p class="note">{ words::more_queues(all - shown).say(language) }</p>
                }
            </section>
        };
        (section, light)
    })
}

fn row(panel: &Panel, explanation: &Explanation, is_open: bool, queue: &NodeKey) -> Html {
    let (language, to_open) = (panel.language, (!is_open).then(|| queue.clone()));
    let (class, icon) = verdict_look(explanation.reached);
    let verdict = if explanation.reached { words::reached() } else { words::missed() };
    let onclick = panel.player.callback(move |player, _| player.ask_about(to_open.clone()));
    html! {
        <li {class}>
            <button type="button" aria-expanded={is_open.to_string()} {onclick}>
                { icon.html() }
                <b>{ name(queue, language) }<span class="visually-hidden">{ " " }{ verdict.say(language) }</span></b>
                if !is_open {
                    <span class="note">{ rich(&explanation.cause, language) }</span>
                }
            </button>
            if is_open {
                { answer(panel, explanation) }
            }
        </li>
    }
}
