//! A journey's ends and steps, and a message's headers.

use warren::broker::Message;
use warren::explain::{End, Journey, Step, shown_value, visible};
use warren::scenario::units::print_duration;
use warren::text::Language;
use warren::time::{MILLISECOND, Micros, clock};
use warren::value::Value;
use yew::prelude::*;

use super::parts::{code, look, rich};
use super::words;

const MOST_ENDS: usize = 6;
const MOST_STEPS: usize = 200;
/// Deeper forks are not indented further, or the words would have no room.
const DEEPEST: usize = 4;

/// Drops come first: they are what people look for.
pub fn ends(ends: &[End], language: Language) -> Html {
    let end = |end: &End| {
        let (class, icon) = look(end.kind);
        let copies = (end.copies > 1)
            .then(|| html! { <span class="note">{ " " }{ words::copies(end.copies).say(language) }</span> });
        html! { <li {class}>{ icon }<span>{ rich(&end.phrase, language) }{ copies }</span></li> }
    };
    let ordered =
        ends.iter().filter(|end| end.drop.is_some()).chain(ends.iter().filter(|end| end.drop.is_none()));
    html! {
        <ul class="ends">
            { for ordered.take(MOST_ENDS).map(end) }
            if ends.len() > MOST_ENDS { <li class="note">{ words::and_more(ends.len() - MOST_ENDS).say(language) }</li> }
        </ul>
    }
}

pub fn steps(journey: &Journey, now: Micros, language: Language) -> Html {
    let step = |step: &Step| {
        let ((class, icon), before) = (look(step.kind), step.after.map(|index| &journey.steps[index]));
        let forks = before.is_some_and(|before| before.depth < step.depth);
        let is_later = before.is_none_or(|before| before.at != step.at);
        // A dot sets off before the broker has its message.
        let when = match step.at.saturating_sub(now).next_multiple_of(10 * MILLISECOND) {
            0 => clock(step.at),
            wait => words::still_to_come(print_duration(wait)).say(language),
        };
        html! {
            <li class={classes!(class, forks.then_some("fork"))} data-depth={step.depth.min(DEEPEST).to_string()}>
                <time class={classes!((!is_later).then_some("same"))}>{ when }</time>
                <div>{ icon }<span>{ rich(&step.phrase, language) }</span></div>
            </li>
        }
    };
    let left_out = journey.left_out + journey.steps.len().saturating_sub(MOST_STEPS) as u64;
    html! {
        <>
            <ol class="steps">{ for journey.steps.iter().take(MOST_STEPS).map(step) }</ol>
            if left_out > 0 { <p class="note">{ words::steps_left_out(left_out).say(language) }</p> }
        </>
    }
}

/// As a consumer would see them. Each death of `x-death` gets a list of its own.
pub fn headers(content: &Message, language: Language) -> Html {
    let headers = content.headers_with_deaths();
    let deaths =
        headers.get("x-death").and_then(Value::as_list).unwrap_or_default().iter().filter_map(|death| {
            let Value::Table(fields) = death else { return None };
            Some(html! { <dl class="death">{ for fields.iter().map(field) }</dl> })
        });
    let others = headers.iter().filter(|(name, _)| *name != "x-death" || content.deaths.is_empty());
    html! {
        if !headers.is_empty() {
            <section class="headers">
                <h3>{ words::headers().say(language) }</h3>
                if !content.deaths.is_empty() { <code>{ "x-death" }</code><>{ for deaths }</> }
                <dl>{ for others.map(field) }</dl>
            </section>
        }
    }
}

fn field((name, value): (&str, &Value)) -> Html {
    html! { <><dt>{ code(&visible(name)) }</dt><dd>{ code(&shown_value(value)) }</dd></> }
}
