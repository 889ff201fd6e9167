//! One section of the table: its sortable heads, a page of rows with live counts, and the buttons that turn the page.

use warren::simulation::Simulation;
use warren::text::Language;
use web_sys::Element;
use yew::prelude::*;

use super::rows::{self, Cell, Column, Order, Row, Section};
use super::{Revision, words};
use crate::app::time::{with_latest_names, with_shown_names};
use crate::app::workspace::{Command, Handle, Tab};
use crate::icons;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};
use crate::stage::{Gesture, Selection};

const PAGE_ROWS: usize = 50;

#[derive(Properties, PartialEq)]
pub struct ListingProps {
    pub workspace: Handle,
    pub player: Player,
    pub section: Section,
    pub query: AttrValue,
}

#[component]
pub fn Listing(props @ ListingProps { workspace, player, section, query }: &ListingProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let (order, scroller) = (use_state(|| Order::by(section.columns()[0])), use_node_ref());
    let sought = (Revision::of(player), query.clone());
    let found =
        use_memo(sought.clone(), |_| player.read(|simulation| rows::search(*section, query, simulation)));

    // Counts change as the run plays, but rows must not change places while someone is choosing one.
    let is_in_use = scroller.cast::<Element>().is_some_and(|scroller| {
        matches!(scroller.query_selector("tbody:hover, tbody :focus-visible"), Ok(Some(_)))
    });
    let sorted_at = use_mut_ref(|| 0);
    if order.column.is_count() && !is_in_use {
        sorted_at.replace(player.read(Simulation::now));
    }
    let sorted = use_memo((sought, *order, *sorted_at.borrow()), |_| {
        let mut rows = Vec::clone(&found);
        player.read(|simulation| order.sort(&mut rows, simulation));
        rows
    });

    // A page number holds only for the search and the order that it was chosen in.
    let turned_to = use_state(|| (query.clone(), *order, 0));
    let last_page = sorted.len().saturating_sub(1) / PAGE_ROWS;
    let page = if (&turned_to.0, turned_to.1) == (query, *order) { last_page.min(turned_to.2) } else { 0 };
    use_effect_with((scroller.clone(), page, query.clone(), *order), |(scroller, ..)| {
        scroller.cast::<Element>().inspect(|scroller| scroller.set_scroll_top(0));
    });
    let turn = |to: usize| {
        let (setter, next) = (turned_to.setter(), (query.clone(), *order, to));
        Callback::from(move |_| setter.set(next.clone()))
    };
    let first = page * PAGE_ROWS;
    let shown = &sorted[first..sorted.len().min(first + PAGE_ROWS)];
    let status = match shown.len() {
        0 if query.trim().is_empty() => words::no_rows(),
        0 => words::no_match(),
        count => words::rows_shown(first + 1, first + count, sorted.len()),
    };

    let has_vhosts = player.read(|simulation| simulation.broker().vhosts().nth(1).is_some());
    let columns: Vec<_> =
        section.columns().iter().copied().filter(|&column| has_vhosts || column != Column::Vhost).collect();
    let selected = workspace.selection().cloned().map(|selection| with_shown_names(player, selection));
    let lines = player.read(|simulation| {
        shown.iter().map(|&row| line(props, row, &columns, selected.as_ref(), simulation)).collect::<Html>()
    });
    html! {
        <>
            <div class="table-scroller" ref={scroller}>
                <table aria-label={section.title().say(language)}>
                    <thead><tr>{ for columns.iter().map(|&column| head(column, &order, language)) }</tr></thead>
                    <tbody>{ lines }</tbody>
                </table>
            </div>
            <footer>
                <span class="hint" role="status">{ status.say(language) }</span>
                if last_page > 0 {
                    { icons::UP.button("quiet", words::previous_page().say(language), page.checked_sub(1).map(turn)) }
                    { icons::DOWN.button("quiet", words::next_page().say(language), (page < last_page).then(|| turn(page + 1))) }
                }
            </footer>
        </>
    }
}

fn class_of(column: Column) -> &'static str {
    match column {
        Column::Name => "widest",
        Column::From | Column::To | Column::Key => "wide",
        Column::Arguments => "arguments",
        _ if column.is_count() => "count",
        _ => "short",
    }
}

fn head(column: Column, order: &UseStateHandle<Order>, language: Language) -> Html {
    let is_sorted = order.column == column;
    let next = if is_sorted { Order { column, descending: !order.descending } } else { Order::by(column) };
    let (setter, sort) = (order.setter(), if order.descending { "descending" } else { "ascending" });
    html! {
        <th scope="col" class={class_of(column)} aria-sort={is_sorted.then_some(sort)}>
            <button type="button" onclick={move |_| setter.set(next)}>{ column.title().say(language) }</button>
        </th>
    }
}

/// The whole row takes a click. The button in its first cell is there for the keyboard, and its click reaches the row.
fn line(
    props: &ListingProps,
    row: Row,
    columns: &[Column],
    selected: Option<&Selection>,
    simulation: &Simulation,
) -> Html {
    let selection = row.selection(simulation);
    let current = (selected.is_some() && selection.as_ref() == selected).then_some("true");
    let (dispatcher, player) = (props.workspace.dispatcher(), props.player.clone());
    let onclick = move |_| {
        dispatcher.dispatch(match with_latest_names(&player, Gesture::Select(selection.clone())) {
            Gesture::Select(Some(Selection::Node(node))) => Command::GoTo(node),
            select => Command::Gesture(select),
        });
        dispatcher.dispatch(Command::Reveal(Tab::Details));
    };
    let content = |column: Column| match row.cell(column, simulation) {
        Cell::Text(text) => text.into_owned(),
        Cell::Count(count) => count.to_string(),
    };
    let name = matches!(row, Row::Binding(_))
        .then(|| format!("{} → {} {}", content(Column::From), content(Column::To), content(Column::Key)));
    html! {
        <tr {onclick}>
            <th scope="row"><button type="button" aria-label={name} aria-current={current}>{ content(columns[0]) }</button></th>
            for &column in &columns[1..] { <td class={class_of(column)}>{ content(column) }</td> }
        </tr>
    }
}
