//! The Yew back end of the display list.

use warren::diagram::text::blank_runs;
use warren::drawing::path::number;
use warren::drawing::{Font, Item, Text, TextRole};
use warren::layout::Point;
use yew::prelude::*;

pub fn items(items: &[Item]) -> Html {
    items_with_selection(items, None)
}

/// The line of a label that belongs to the source edge `selected` is marked.
pub fn items_with_selection(all: &[Item], selected: Option<usize>) -> Html {
    let item = |item: &Item| match item {
        Item::Shape { class, shape: outline } => shape(class, outline.path()),
        Item::Text(words) => text(words, selected),
        Item::Tag { style, items: parts } => html! { <g data-tag={*style}>{ items(parts) }</g> },
    };
    all.iter().map(item).collect()
}

fn text(text: &Text, selected: Option<usize>) -> Html {
    let at = text.baseline(0);
    let line = |(index, line): (usize, &String)| {
        let at = text.baseline(index);
        html! { <tspan x={number(at.x)} y={number(at.y)}>{ with_marked_blanks(line) }</tspan> }
    };
    // `counters` writes into the spans of counts and live figures. Their keys keep Yew from reusing them for others.
    let content = match (text.role, &text.lines[..]) {
        (TextRole::Count { name, .. }, _) => html! {
            <>
                <tspan key={name} data-count={name} font-size={Font::COUNT.size.to_string()} font-weight={Font::COUNT.weight.to_string()} />
                { text.lines.concat() }
            </>
        },
        (TextRole::Live, _) => html! { <tspan key="live" data-live="" /> },
        (_, [only]) => with_marked_blanks(only),
        (_, lines) => lines.iter().enumerate().map(line).collect(),
    };
    let member = if let TextRole::Edge(member) = text.role { Some(member) } else { None };
    html! {
        <text
            class={classes!(text.class, (member.is_some() && member == selected).then_some("selected"))}
            x={number(at.x)}
            y={number(at.y)}
            text-anchor={text.anchor.keyword()}
            font-size={text.font.size.to_string()}
            font-weight={text.font.weight.to_string()}
            data-member={member.map(|member| member.to_string())}
        >
            { content }
        </text>
    }
}

pub fn shape(class: &'static str, outline: String) -> Html {
    html! { <path {class} d={outline} /> }
}

/// Words that take no part in the layout, and whose font the style sheet sets.
pub fn label(class: &'static str, at: Point, words: String) -> Html {
    html! { <text {class} x={number(at.x)} y={number(at.y)}>{ words }</text> }
}

fn with_marked_blanks(shown: &str) -> Html {
    let run = |(plain, blank): (&str, &str)| {
        html! { <>{ plain }if !blank.is_empty() { <tspan class="blank">{ blank }</tspan> }</> }
    };
    blank_runs(shown).map(run).collect()
}
