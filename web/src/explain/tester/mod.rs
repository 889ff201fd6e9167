//! The key tester: where a message would go, as its key is typed. Nothing is published.

mod probe;
mod results;

pub use probe::Probe;
use warren::broker::Place;
use warren::scenario::NodeKey;
use warren::simulation::Simulation;
use warren::text::Phrase;
use yew::prelude::*;

use super::panel::Panel;
use super::parts::{TopologyStamp, name, use_light};
use super::words;
use crate::events::{input_value, selected_index};
use crate::player::use_ui_tick;

#[derive(PartialEq, Properties)]
pub struct TesterProps {
    pub panel: Panel,
    pub probe: Probe,
    pub on_probe: Callback<Probe>,
}

#[component]
pub fn Tester(props: &TesterProps) -> Html {
    let (panel, probe, player) = (&props.panel, &props.probe, &props.panel.player);
    use_ui_tick(player);
    let inputs = (probe.clone(), player.asked_about(), panel.language, TopologyStamp::of(player));
    let tested = use_memo(inputs, |_| (form(props), results::results(panel, probe)));
    let (form, (results, light)) = (*tested).clone();
    use_light(player, Some(light));
    html! { <>{ form }{ results }</> }
}

fn form(TesterProps { panel, probe, on_probe }: &TesterProps) -> Html {
    let (exchanges, language) = (panel.player.read(exchanges), panel.language);
    let (before, choices) = (probe.clone(), exchanges.clone());
    let onchange = on_probe.reform(move |event| {
        let exchange = choices.get(selected_index(&event)).unwrap_or(&before.exchange).clone();
        Probe { exchange, ..before.clone() }
    });
    let input = |label: Phrase, placeholder: &'static str, field: fn(&mut Probe) -> &mut String| {
        let before = probe.clone();
        let oninput = on_probe.reform(move |event: InputEvent| {
            let mut probe = before.clone();
            *field(&mut probe) = input_value(&event);
            probe
        });
        let value = field(&mut probe.clone()).clone();
        html! {
            <label>
                { label.say(language) }
                <input type="text" {value} {placeholder} spellcheck="false" autocomplete="off" autocapitalize="off" {oninput} />
            </label>
        }
    };
    html! {
        <div class="tester">
            <label>
                { words::exchange().say(language) }
                <select {onchange}>
                    for exchange in &exchanges {
                        <option selected={*exchange == probe.exchange}>{ name(exchange, language) }</option>
                    }
                </select>
            </label>
            { input(words::key_to_test(), "", |probe| &mut probe.key) }
            { input(words::headers_to_test(), "format=pdf, pages=3", |probe| &mut probe.headers) }
        </div>
    }
}

/// Those that the scenario uses, then each vhost's default exchange.
fn exchanges(simulation: &Simulation) -> Vec<NodeKey> {
    let broker = simulation.broker();
    let is_used = |id, name: &str| {
        !name.starts_with("amq.")
            || broker.bindings_from(id).next().is_some()
            || broker.exchange(id).counters.published > 0
    };
    let named =
        broker.exchanges().filter(|(id, exchange)| !exchange.is_default() && is_used(*id, &exchange.name));
    let defaults = broker.exchanges().filter(|(_, exchange)| exchange.is_default());
    named.chain(defaults).filter_map(|(id, _)| simulation.node_at(Place::Exchange(id))).collect()
}
