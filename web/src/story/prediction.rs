//! Asks for a number or some queues, plays the scene, and lets the run settle it.

use std::rc::Rc;

use warren::scenario::{NodeKey, units};
use warren::teaching::Answer;
use warren::text::{Argument, Phrase};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{Note, Story, prose, words};
use crate::events;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Asking,
    Running,
    Settled,
}

#[derive(PartialEq, Properties)]
pub struct PredictionProps {
    pub player: Player,
    pub story: Rc<Story>,
    pub index: usize,
    /// Must play the step's own scene afresh, since the reader may have played or changed it in the meantime.
    pub on_run: Callback<()>,
    pub on_settled: Callback<()>,
    /// Hears whether it is waiting for the reader's guess.
    #[prop_or_default]
    pub on_waiting: Callback<bool>,
}

/// The caller gives it a key for each step, so that it starts afresh.
#[component]
pub fn Prediction(props: &PredictionProps) -> Html {
    let PredictionProps { player, story, index, on_run, on_settled, on_waiting } = props;
    let (step, progress) = (&story.item.steps[*index], &story.progress);
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    use_ui_tick(player);
    let known =
        use_memo((), |()| (step.answer().unwrap_or((0, Answer::Number(0))), step.start.scene.document()));
    let ((at, answer), scene) = &*known;
    let queues: Vec<_> = scene.scenario().queues.iter().map(|queue| &queue.key).collect();
    let state = use_state(|| {
        let kept = progress.get(*index, Note::Guess);
        let phase = if kept.is_some() { Phase::Settled } else { Phase::Asking };
        (phase, decode(&kept.unwrap_or_default(), answer, &queues))
    });
    let (phase, guess) = &*state;

    let on_waiting = on_waiting.clone();
    use_effect_with(*phase == Phase::Asking, move |&is_waiting| {
        on_waiting.emit(is_waiting);
        move || on_waiting.emit(false)
    });
    use_effect_with(*phase == Phase::Running && player.position() >= *at, {
        let (state, player, on_settled, at) = (state.clone(), player.clone(), on_settled.clone(), *at);
        let (story, index, is_right, guess) =
            (story.clone(), *index, guess == answer, encode(guess, &queues));
        move |&is_due| {
            if is_due {
                // So that the picture shows the very numbers of the answer.
                player.pause_at(at);
                state.set((Phase::Settled, state.1.clone()));
                story.progress.set(index, Note::Guess, &guess);
                story.progress.set(index, Note::Settled, "");
                if is_right {
                    story.progress.set(index, Note::Right, "");
                }
                on_settled.emit(());
            }
        }
    });

    match phase {
        Phase::Running => return html! { <p class="lesson-result">{ say(words::running(shown(guess))) }</p> },
        Phase::Settled => {
            let is_right = guess == answer;
            let verdict = if is_right {
                words::right(shown(answer))
            } else {
                words::not_quite(shown(guess), shown(answer))
            };
            return html! {
                <p class={classes!("lesson-result", if is_right { "right" } else { "surprise" })}>
                    <strong>{ say(verdict) }</strong>{ step.because.as_ref().map(|text| prose(text, language)) }
                </p>
            };
        }
        Phase::Asking => {}
    }

    let inputs = match guess {
        Answer::Number(_) => {
            let state = state.setter();
            let oninput = move |event: InputEvent| {
                let typed = events::input_value(&event);
                state.set((Phase::Asking, Answer::Number(units::parse_count(&typed).unwrap_or(0))));
            };
            html! { <input class="input" type="number" min="0" max="999999" required=true aria-label={say(words::your_prediction())} {oninput} /> }
        }
        Answer::Queues(picked) => {
            let choice = |queue: &&NodeKey| {
                let toggled = queues.iter().filter(|other| picked.contains(other) != (*other == queue));
                let (state, toggled) =
                    (state.setter(), Answer::Queues(toggled.map(|key| (*key).clone()).collect()));
                let onchange = move |_| state.set((Phase::Asking, toggled.clone()));
                html! { <label><input type="checkbox" checked={picked.contains(queue)} {onchange} />{ &queue.name }</label> }
            };
            queues.iter().map(choice).collect()
        }
    };
    let (state, on_run) = (state.clone(), on_run.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        // The form is about to go, and would take focus with it.
        let around = event.target_unchecked_into::<Element>().closest(".lesson-step").ok().flatten();
        let _ = around.map(|step| step.unchecked_into::<HtmlElement>().focus());
        on_run.emit(());
        state.set((Phase::Running, state.1.clone()));
    };
    html! {
        <form class="lesson-guess" {onsubmit}>
            <fieldset><legend class="hint">{ say(words::your_prediction()) }</legend>{ inputs }</fieldset>
            <button class="button primary">{ say(words::run_it()) }</button>
        </form>
    }
}

/// A number, or a 1 or a 0 for each of the scene's queues.
fn encode(guess: &Answer, queues: &[&NodeKey]) -> String {
    match guess {
        Answer::Number(number) => number.to_string(),
        Answer::Queues(picked) => {
            queues.iter().map(|queue| if picked.contains(queue) { '1' } else { '0' }).collect()
        }
    }
}

/// A guess of the same kind as `answer`.
fn decode(kept: &str, answer: &Answer, queues: &[&NodeKey]) -> Answer {
    let picked = queues.iter().zip(kept.chars()).filter(|(_, mark)| *mark == '1');
    match answer {
        Answer::Number(_) => Answer::Number(kept.parse().unwrap_or(0)),
        Answer::Queues(_) => Answer::Queues(picked.map(|(queue, _)| (*queue).clone()).collect()),
    }
}

fn shown(answer: &Answer) -> Argument {
    match answer {
        Answer::Number(number) => (*number).into(),
        Answer::Queues(queues) if queues.is_empty() => words::no_queue().into(),
        Answer::Queues(queues) => {
            queues.iter().map(|queue| &*queue.name).collect::<Vec<_>>().join(", ").into()
        }
    }
}
