//! What a job has to say, group by group.

use warren::text::Language;
use yew::prelude::*;

use crate::app::words;
use crate::jobs::{Group, Report, Row};

/// More names than this are folded away.
const NAMES_UNFOLDED: usize = 4;

/// Groups with a tone in `folded` start closed.
pub fn groups(report: &Report, folded: &[&str], language: Language) -> Html {
    let group = |group: &Group| {
        html! {
            <details class={classes!("report-group", &group.tone)} open={!folded.contains(&group.tone.as_str())}>
                <summary>{ &group.title }<span class="count">{ group.count }</span></summary>
                <ul>{ for group.rows.iter().map(|each| row(each, language)) }</ul>
            </details>
        }
    };
    html! { if !report.groups.is_empty() { <div class="report">{ for report.groups.iter().map(group) }</div> } }
}

fn row(Row { code, sentences }: &Row, language: Language) -> Html {
    let names = |names: &[String]| names.iter().map(|name| html! { <code>{ name }</code> }).collect::<Html>();
    let (first, rest) = code.split_at(code.len().min(NAMES_UNFOLDED));
    html! {
        <li>
            { names(first) }
            if !rest.is_empty() {
                <details><summary>{ words::more().say(language) }</summary>{ names(rest) }</details>
            }
            for sentence in sentences { <p>{ sentence }</p> }
        </li>
    }
}
