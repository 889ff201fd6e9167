//! Narrows the picture of a large topology. The run is not affected.

mod words;

use std::collections::BTreeSet;

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use warren::diagram::{Diagram, Filter};
use warren::scenario::NodeKey;
use wasm_bindgen::JsCast;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::PlayerProps;
use super::parts::node_name;
use super::workspace::Command;
use crate::events;
use crate::icons;
use crate::language::use_language;
use crate::player::{DiagramFilter, Signal, use_signal};

/// A picture of no more nodes than this needs no filter.
const FEW_NODES: usize = 15;
const TYPING_MILLISECONDS: u32 = 200;

/// As a context, it draws the picture that is narrowed, where that has more than the run's scenario.
#[derive(Clone)]
pub struct WholeDiagram(pub DiagramFilter);

impl WholeDiagram {
    pub fn narrowed_by(&self, filter: Filter) -> DiagramFilter {
        let whole = self.0.clone();
        Rc::new(move |simulation| filter.narrow(whole(simulation)))
    }
}

impl PartialEq for WholeDiagram {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[component]
pub fn FilterBar(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let filter = use_state_eq(Filter::default);
    use_signal(player, Signal::Edit);
    let (viewer, dispatcher, sought) = (player.clone(), workspace.dispatcher(), use_mut_ref(|| None));
    let (found, whole) = (sought.clone(), use_context::<WholeDiagram>());
    let is_live = whole.is_some();
    use_effect_with((*filter).clone(), move |filter| {
        let vhost = filter.vhost.clone().or_else(|| Some(filter.focus.as_ref()?.vhost.clone()));
        dispatcher.dispatch(Command::AddTo(vhost));
        let (filter, wait) = (filter.clone(), if filter.name.is_empty() { 0 } else { TYPING_MILLISECONDS });
        let timeout = Timeout::new(wait, move || {
            let whole = whole.or_else(|| filter.is_set().then(|| WholeDiagram(Rc::new(Diagram::whole))));
            if viewer.set_filter(whole.map(|whole| whole.narrowed_by(filter))) {
                dispatcher.dispatch(found.take().map_or(Command::Fit, Command::GoTo));
            }
        });
        || drop(timeout)
    });
    // A node that is found, added or renamed must be seen, so the filter gives way to it.
    let is_running = |node: &&NodeKey| {
        player.read(|run| run.scenario().line_of(node).is_some() || run.find(node).is_some())
    };
    let closed_in = use_mut_ref(|| workspace.close_in);
    use_effect_with((workspace.selected_node().filter(is_running).cloned(), workspace.close_in), {
        let (player, filter) = (player.clone(), filter.clone());
        move |(node, close_in): &(Option<NodeKey>, u32)| {
            let was_found = closed_in.replace(*close_in) != *close_in;
            let Some(node) = node.as_ref().filter(|node| player.diagram().find(node).is_none()) else {
                return;
            };
            let wider = player.read(|simulation| filter.widened_to(node, simulation));
            if let Some(wider) = wider.or(is_live.then(Filter::default)) {
                sought.replace(was_found.then(|| node.clone()));
                filter.set(wider);
            }
        }
    });

    let scenario = workspace.staged();
    let vhosts: BTreeSet<&str> = scenario.nodes().map(|(node, _)| node.vhost.as_str()).collect();
    let vhosts = Vec::from_iter(vhosts);
    let all = scenario.nodes().count();
    if workspace.presenting || (all <= FEW_NODES && !filter.is_set() && !player.diagram().too_large) {
        return Html::default();
    }
    let change = |edit: fn(&mut Filter, &Event)| {
        let filter = filter.clone();
        move |event: Event| {
            let mut next = (*filter).clone();
            edit(&mut next, &event);
            filter.set(next);
        }
    };
    let type_name = change(|filter, event| filter.name = events::input_value(event));
    let choose_vhost = change(|filter, event| {
        filter.vhost = Some(event.target_unchecked_into::<HtmlSelectElement>().value())
            .filter(|vhost| !vhost.is_empty());
    });
    let selected = workspace.selected_node().cloned();
    let is_focused = filter.focus.is_some() && (selected.is_none() || selected == filter.focus);
    let target = selected.filter(|_| !is_focused);
    let label = match (&filter.focus, &target) {
        (Some(focus), None) => words::focused_on(node_name(focus, language)),
        (_, Some(node)) => words::focus_on(node_name(node, language)),
        (None, None) => words::select_to_focus(),
    };
    let can_focus = is_focused || target.is_some();
    let set = |next: Filter| {
        let filter = filter.setter();
        Callback::from(move |_| filter.set(next.clone()))
    };
    let focus = set(Filter { focus: target, ..Filter::default() });
    let diagram = player.diagram();
    let shown = diagram.nodes.iter().filter(|node| !node.is_missing && !node.key.is_built_in()).count();
    let status = if diagram.too_large {
        Some(words::narrow_it())
    } else {
        filter.is_set().then(|| words::shown_of(shown, all))
    };
    html! {
        <div class="filter-bar" role="search" aria-label={words::filter().say(language)}>
            <input
                type="search"
                aria-label={words::filter_by_name().say(language)}
                placeholder={words::filter_by_name().say(language)}
                value={filter.name.clone()}
                oninput={move |event: InputEvent| type_name(event.unchecked_into())}
            />
            if vhosts.len() > 1 || filter.vhost.is_some() {
                <select aria-label={words::vhost().say(language)} onchange={choose_vhost}>
                    <option value="" selected={filter.vhost.is_none()}>{ words::all_vhosts().say(language) }</option>
                    for vhost in vhosts {
                        <option value={vhost.to_owned()} selected={filter.vhost.as_deref() == Some(vhost)}>{ vhost }</option>
                    }
                </select>
            }
            <button
                type="button"
                class="button quiet"
                aria-pressed={is_focused.to_string()}
                title={label.say(language)}
                disabled={!can_focus}
                onclick={focus}
            >
                { icons::FOCUS.html() }{ words::focus().say(language) }
            </button>
            <span class="hint" role="status">{ status.map(|status| status.say(language)) }</span>
            if filter.is_set() { { icons::CLOSE.button("quiet", words::show_all().say(language), set(Filter::default())) } }
        </div>
    }
}
