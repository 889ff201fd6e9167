//! The latest events, newest first, with a filter.

mod contents;
mod entry;
mod reader;
#[cfg(test)]
mod tests;

use gloo::timers::callback::Timeout;
use warren::simulation::Simulation;
use warren::text::Language;
use yew::prelude::*;

use self::entry::{Entry, Verb};
use self::reader::{Filter, MOST_ENTRIES, Reader};
use super::loss_kind::place_name;
use super::words;
use crate::app::form::Select;
use crate::app::parts::node_name;
use crate::app::words::name_and_kind;
use crate::events;
use crate::language::use_language;
use crate::player::{Player, PlayerProps, Signal, clock, use_signal, use_ui_tick};

#[component]
pub fn Log(PlayerProps { player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let filter = use_state(Filter::default);
    let reader = use_mut_ref(|| player.history(|history| Reader::new(history, Filter::default())));
    let reader = &mut *reader.borrow_mut();
    let caught_up = player.history(|history| reader.catch_up(history, &filter));
    let render = use_force_update();
    use_effect(move || {
        let next_turn = (!caught_up).then(|| Timeout::new(20, move || render.force_update()));
        || drop(next_turn)
    });

    let read_everything = changing(&filter, |filter, _| filter.whole_run = true);
    let footer = match reader.since {
        _ if !caught_up => html! { words::reading(clock(reader.simulation().now(), true)).say(language) },
        _ if reader.entries.len() == MOST_ENTRIES => {
            html! { words::latest_events(MOST_ENTRIES).say(language) }
        }
        Some(since) => html! {
            <>
                { words::events_since(clock(since, true)).say(language) }
                <button type="button" class="link" onclick={read_everything}>{ words::search_whole_run().say(language) }</button>
            </>
        },
        None if reader.entries.is_empty() => html! { words::no_events().say(language) },
        None => Html::default(),
    };
    let lines = reader
        .entries
        .iter()
        .map(|(number, entry)| line(player, reader.simulation(), *number, entry, language));
    html! {
        <div class="log">
            <Filters player={player.clone()} {filter} />
            <ol>{ lines.collect::<Html>() }</ol>
            <p class="hint">{ footer }</p>
        </div>
    }
}

fn line(player: &Player, simulation: &Simulation, number: u64, entry: &Entry, language: Language) -> Html {
    let places: Vec<_> =
        entry.places.iter().flatten().map(|&place| place_name(simulation, place, language)).collect();
    let (at, message, preview) = (entry.at, entry.message, entry.preview());
    let class = match entry.verb {
        Verb::Dropped => Some("dropped"),
        Verb::DeadLettered => Some("dead"),
        _ => None,
    };
    let (traveller, selector) = (player.clone(), player.clone());
    html! {
        <li key={number} {class}>
            <button type="button" class="when" title={words::go_to_moment().say(language)} onclick={move |_| traveller.pause_at(at)}>
                { clock(at, false) }
            </button>
            <button type="button" class="what" title={words::see_journey().say(language)} onclick={move |_| selector.select_message(Some(message))}>
                <span class="number">{ format!("#{}", message.0) }</span>
                <code>{ if entry.key().is_empty() { "\"\"" } else { entry.key() } }</code>
                <b>{ entry.verb.phrase().say(language) }</b>
                <span class="where">
                    { places.join(" → ") }
                    if let Some(reason) = &entry.reason { <span class="hint">{ " · " }{ reason.say(language) }</span> }
                </span>
                if !preview.is_empty() { <span class="gist" title={preview.clone()}>{ &preview }</span> }
            </button>
        </li>
    }
}

fn changing<T>(filter: &UseStateHandle<Filter>, change: impl Fn(&mut Filter, T) + 'static) -> Callback<T> {
    let filter = filter.clone();
    Callback::from(move |input| {
        let mut changed = (*filter).clone();
        change(&mut changed, input);
        filter.set(changed);
    })
}

#[derive(Properties, PartialEq)]
struct FiltersProps {
    player: Player,
    filter: UseStateHandle<Filter>,
}

#[component]
fn Filters(FiltersProps { player, filter }: &FiltersProps) -> Html {
    let language = use_language();
    use_signal(player, Signal::Edit);
    let mut nodes: Vec<_> = player.diagram().nodes.iter().map(|node| node.key.clone()).collect();
    nodes.extend(filter.node.clone().filter(|chosen| !nodes.contains(chosen)));
    let names = nodes.iter().map(|node| name_and_kind(node_name(node, language), node.kind.noun()));
    let node_options: Vec<_> =
        [words::any_node()].into_iter().chain(names).map(|name| name.say(language)).collect();
    let chosen_node = nodes.iter().position(|node| Some(node) == filter.node.as_ref());
    let verbs = [words::any_event()].into_iter().chain(Verb::ALL.map(Verb::phrase));
    html! {
        <div class="filters">
            <Select
                label={words::filter_by_event().say(language)}
                options={verbs.map(|verb| verb.say(language)).collect::<Vec<_>>()}
                chosen={filter.verb.map_or(0, |verb| verb as usize + 1)}
                on_choose={changing(filter, |filter, chosen: usize| filter.verb = Verb::ALL.get(chosen.wrapping_sub(1)).copied())}
            />
            <Select
                label={words::filter_by_node().say(language)}
                options={node_options}
                chosen={chosen_node.map_or(0, |index| index + 1)}
                on_choose={changing(filter, move |filter, chosen: usize| filter.node = nodes.get(chosen.wrapping_sub(1)).cloned())}
            />
            <input
                class="input"
                type="text"
                autocapitalize="off"
                spellcheck="false"
                aria-label={words::filter_by_key().say(language)}
                placeholder={words::filter_by_key().say(language)}
                oninput={changing(filter, |filter, event: InputEvent| {
                    filter.key = events::input_value(&event);
                })}
            />
        </div>
    }
}
