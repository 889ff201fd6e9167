//! What to sweep: a producer or consumer, one of its options, the values and the length of a run.

use warren::scenario::{Field, FieldName, Kind, NodeKey, NodeKind, Scenario};
use yew::prelude::*;

use super::words;
use crate::app::form::Select;
use crate::app::parts::node_name;
use crate::app::workspace::Handle;
use crate::events::input_value;
use crate::language::use_language;

/// The list has no more than these, and the selected node.
const MOST_NODES: usize = 200;

/// Each option, with the values that it starts with.
const OF_CONSUMERS: &[(FieldName, &str)] = &[
    (FieldName::Prefetch, "1..50"),
    (FieldName::Instances, "1..12"),
    (FieldName::RoundTrip, "1ms..200ms"),
    (FieldName::Work, "1ms..1s"),
    (FieldName::Spread, "fixed, exponential, long-tail"),
];
const OF_PRODUCERS: &[(FieldName, &str)] =
    &[(FieldName::Rate, "1..1000/s"), (FieldName::Instances, "1..12"), (FieldName::Burst, "1..100")];

#[derive(Clone, PartialEq)]
pub struct Request {
    pub node: NodeKey,
    pub field: &'static Field,
    pub values: String,
    pub duration: String,
}

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub workspace: Handle,
    pub is_running: bool,
    pub on_start: Callback<Request>,
    pub on_stop: Callback<()>,
}

fn clients<'a>(scenario: &'a Scenario, selected: Option<&'a NodeKey>) -> Vec<&'a NodeKey> {
    let consumers = scenario.consumers.iter().map(|consumer| &consumer.key);
    let all = consumers.chain(scenario.producers.iter().map(|producer| &producer.key));
    all.enumerate()
        .filter(|(index, node)| *index < MOST_NODES || Some(*node) == selected)
        .map(|(_, node)| node)
        .collect()
}

#[component]
pub fn Form(FormProps { workspace, is_running, on_start, on_stop }: &FormProps) -> Html {
    let language = use_language();
    let (chosen, option) = (use_state(|| None::<NodeKey>), use_state(|| FieldName::Prefetch));
    let (typed, duration) = (use_state(|| None::<(FieldName, String)>), use_state(|| "1min".to_owned()));
    let nodes = clients(workspace.document().scenario(), workspace.selected_node());
    let place_of = |wanted: Option<&NodeKey>| nodes.iter().position(|node| Some(*node) == wanted);
    let place = place_of(chosen.as_ref()).or_else(|| place_of(workspace.selected_node())).unwrap_or(0);
    let Some(&node) = nodes.get(place) else { return Html::default() };

    let (kind, options) =
        (Kind::from(node.kind), if node.kind == NodeKind::Consumer { OF_CONSUMERS } else { OF_PRODUCERS });
    let fields: Vec<_> = options.iter().filter_map(|(name, _)| kind.field(*name)).collect();
    let index = fields.iter().position(|field| field.name == *option).unwrap_or(0);
    let own_values = typed.as_ref().filter(|(name, _)| *name == fields[index].name);
    let values = own_values.map_or(options[index].1, |(_, values)| values).to_owned();
    let request = Request { node: node.clone(), field: fields[index], values, duration: (*duration).clone() };

    let on_node = {
        let (chosen, nodes) = (chosen.setter(), Vec::from_iter(nodes.iter().map(|node| (*node).clone())));
        Callback::from(move |place: usize| chosen.set(nodes.get(place).cloned()))
    };
    let on_option = Callback::from(move |index: usize| option.set(options[index].0));
    let name = request.field.name;
    let on_values = move |event: InputEvent| typed.set(Some((name, input_value(&event))));
    let on_duration = move |event: InputEvent| duration.set(input_value(&event));
    let onsubmit = {
        let (request, on_start) = (request.clone(), on_start.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            chosen.set(Some(request.node.clone()));
            on_start.emit(request.clone());
        }
    };
    let names: Vec<_> = nodes
        .iter()
        .map(|node| format!("{} {}", node.kind.noun().say(language), node_name(node, language)))
        .collect();
    let labels: Vec<_> = fields.iter().map(|field| field.label(kind).say(language)).collect();
    html! {
        <form {onsubmit}>
            <Select label={words::subject().say(language)} options={names} chosen={place} on_choose={on_node} />
            <Select label={words::option().say(language)} options={labels} chosen={index} on_choose={on_option} />
            <label>
                { words::values().say(language) }
                <input class="input" spellcheck="false" value={request.values} oninput={on_values} />
            </label>
            <label>
                { words::duration().say(language) }
                <input class="input short" spellcheck="false" value={request.duration} oninput={on_duration} />
            </label>
            <button class="button primary">{ words::start().say(language) }</button>
            if *is_running {
                <button type="button" class="button" onclick={on_stop.reform(drop)}>{ words::stop().say(language) }</button>
            }
        </form>
    }
}
