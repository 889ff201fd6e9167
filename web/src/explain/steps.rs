//! A journey's ends and steps.

use warren::explain::{End, Journey, Step, StepKind};
use warren::scenario::units::print_duration;
use warren::text::Language;
use warren::time::{MILLISECOND, Micros, clock};
use yew::prelude::*;

use super::parts::{look, rich};
use super::words;

const MOST_ENDS: usize = 6;
const MOST_STEPS: usize = 200;
/// Deeper forks are not indented further, or the words would have no room.
const DEEPEST: usize = 4;

/// Losses come first: they are what people look for.
pub fn ends(ends: &[End], language: Language) -> Html {
    let is_loss = |end: &&End| {
        matches!(end.kind, StepKind::Dropped | StepKind::Lost | StepKind::TimedOut | StepKind::Discarded)
    };
    let ordered = ends.iter().filter(is_loss).chain(ends.iter().filter(|end| !is_loss(end)));
    let rows = ordered.take(MOST_ENDS).map(|end| {
        let (class, icon) = look(end.kind);
        html! {
            <li {class}>
                { icon.html() }
                <span>
                    { rich(&end.phrase, language) }
                    if end.copies > 1 {
                        { " " }<span class="note">{ words::copies(end.copies).say(language) }</span>
                    }
                </span>
            </li>
        }
    });
    html! {
        <ul class="ends">
            { for rows }
            if ends.len() > MOST_ENDS {
                <li class="note">{ words::and_more(ends.len() - MOST_ENDS).say(language) }</li>
            }
        </ul>
    }
}

pub fn steps(journey: &Journey, now: Micros, language: Language) -> Html {
    let left_out = journey.left_out + journey.steps.len().saturating_sub(MOST_STEPS) as u64;
    html! {
        <section>
            <h3>{ words::journey().say(language) }</h3>
            <ol class="steps">
                for step in journey.steps.iter().take(MOST_STEPS) {
                    { step_row(step, step.after.map(|index| &journey.steps[index]), now, language) }
                }
            </ol>
            if left_out > 0 {
                <p class="note">{ words::steps_left_out(left_out).say(language) }</p>
            }
        </section>
    }
}

fn step_row(step: &Step, before: Option<&Step>, now: Micros, language: Language) -> Html {
    let (class, icon) = look(step.kind);
    let fork = if before.is_some_and(|before| before.depth < step.depth) { " fork" } else { "" };
    let is_same_time = before.is_some_and(|before| before.at == step.at);
    // A dot sets off before the broker has its message.
    let when = match step.at.saturating_sub(now).next_multiple_of(10 * MILLISECOND) {
        0 => clock(step.at),
        wait => words::still_to_come(print_duration(wait)).say(language),
    };
    html! {
        <li class={format!("{class}{fork}")} data-depth={step.depth.min(DEEPEST).to_string()}>
            <time class={is_same_time.then_some("same")}>{ when }</time>
            <div>{ icon.html() }<span>{ rich(&step.phrase, language) }</span></div>
        </li>
    }
}
