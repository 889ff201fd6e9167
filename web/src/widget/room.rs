//! Unseen copies of all that a story will say, so that its panel keeps one height and the page never jumps.

use warren::teaching::{Activity, Step};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::steps::task;
use super::words;
use crate::story::{self, Story, prose_of};

pub fn for_story(story: &Story, has_app: bool, language: Language) -> Html {
    let mut copies = Vec::new();
    for (index, step) in story.item.steps.iter().enumerate() {
        let truth = story.truth(language).filter(|_| index + 1 == story.item.steps.len());
        copies.extend([false, true].map(|is_settled| {
            html! {
                <div class="lesson-step">
                    { content(step, is_settled, has_app, language) }
                    if let Some(truth) = truth.as_ref().filter(|_| is_settled || !step.is_prediction()) {
                        <p class="lesson-truth">{ unseen(truth) }</p>
                    }
                </div>
            }
        }));
    }
    html! { <div class="room" aria-hidden="true">{ for copies }</div> }
}

/// CSS writes the text, so that nobody finds or copies an answer that is yet to come.
fn unseen(text: &str) -> Html {
    html! { <span data-text={text.to_owned()} /> }
}

fn content(step: &Step, is_settled: bool, has_app: bool, language: Language) -> Html {
    let said = |phrase: Phrase| unseen(&phrase.say(language));
    let button = |phrase| html! { <span class="button">{ said(phrase) }</span> };
    if step.activity == Activity::Task {
        let other = if is_settled { words::show_the_problem() } else { story::words::show_a_solution() };
        let solve = has_app.then(|| button(words::solve_in_warren()));
        return html! {
            <>{ task(step, is_settled, language, unseen) }<div class="lesson-help">{ button(other) }{ solve }</div></>
        };
    }
    let scene = (step.activity == Activity::PredictQueues).then(|| step.start.scene.document());
    let queues = scene.iter().flat_map(|scene| &scene.scenario().queues);
    let queues: Vec<&str> = queues.map(|queue| &*queue.key.name).collect();
    let longest = if queues.is_empty() { "000000".to_owned() } else { queues.join(", ") };
    html! {
        <>
            <p>{ prose_of(step.text.say(language), unseen) }</p>
            if !step.is_prediction() {
                <div class="knobs">
                    for _ in step.knobs.split_terminator(',') { <span class="knob" /> }
                </div>
            } else if is_settled {
                <p class="lesson-result">
                    <strong>{ said(story::words::not_quite(&longest, &longest)) }</strong>
                    { step.because.as_ref().map(|text| prose_of(text.say(language), unseen)) }
                </p>
            } else {
                <div class="lesson-guess">
                    <div>
                        if queues.is_empty() { <span class="input" /> }
                        for queue in queues { <span class="choice">{ unseen(queue) }</span> }
                    </div>
                    { button(story::words::run_it()) }
                </div>
            }
        </>
    }
}
