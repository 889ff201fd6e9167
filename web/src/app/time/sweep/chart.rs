//! A column for each value, with its throughput above its latency. A click on one applies the value.

use warren::scenario::{Edit, Literal, Target};
use warren::sweep::{self, SweepPoint};
use warren::text::Language;
use yew::prelude::*;

use super::{Swept, words};
use crate::app::workspace::{Command, Handle, on};

pub fn chart(workspace: &Handle, swept: &Swept, points: &[SweepPoint], language: Language) -> Html {
    let Swept { node, field, .. } = swept;
    let document = workspace.document();
    let statement = document.scenario().line_of(node).and_then(|line| document.statement(line));
    let current = statement.and_then(|statement| {
        statement.get(field.name).map(|value| field.show(value)).or(field.default.map(str::to_owned))
    });
    let is_locked = statement.is_none() || workspace.is_for_watching();
    let column = |(point, [rate, p99]): (&SweepPoint, [f64; 2])| {
        let figures = words::apply(
            format!("{}={}", field.name, point.value),
            point.shown_throughput(),
            point.shown_p99(),
        );
        let label = match &point.problem {
            Some(problem) => words::and_problem(figures, problem),
            None if point.keeps_up => figures,
            None => words::and_behind(figures, point.behind),
        };
        let edit = Edit::Set {
            target: Target::Node(node.clone()),
            field: field.name.into(),
            value: Some(Literal::text(&point.value)),
        };
        let bar = |class: &'static str, share: f64, figure: String| {
            html! { <span {class} style={format!("--share:{share:.3}")}>{ figure }</span> }
        };
        html! {
            <button
                type="button"
                class={classes!((!point.keeps_up).then_some("behind"))}
                data-value={point.value.clone()}
                title={label.say(language)}
                aria-label={label.say(language)}
                aria-pressed={(current.as_ref() == Some(&point.value)).to_string()}
                disabled={is_locked}
                onclick={on(workspace, move || Command::Fix(edit.clone()))}
            >
                { bar("rate", rate, point.shown_throughput()) }
                { bar("p99", p99, point.shown_p99()) }
                <b>{ &point.value }</b>
            </button>
        }
    };
    html! {
        <div class="sweep-chart">
            <div class="legend" aria-hidden="true">
                <span>{ words::throughput().say(language) }</span>
                <span>{ words::p99().say(language) }</span>
                <code>{ field.name.as_str() }</code>
            </div>
            <div class="columns">{ for points.iter().zip(sweep::bars(points)).map(column) }</div>
        </div>
    }
}
