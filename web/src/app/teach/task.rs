//! A task's goals, judged at each edit, with hints one at a time and a solution last.

use std::rc::Rc;

use warren::teaching::Goal;
use warren::text::{Language, Phrase};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::step::staging;
use super::{button, prose, words};
use crate::app::workspace::{Command, Handle, on};
use crate::icons;
use crate::language::use_language;
use crate::player::Player;
use crate::story::{self, Note, Story};

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub workspace: Handle,
    pub player: Player,
    pub story: Rc<Story>,
    pub index: usize,
    pub on_settled: Callback<()>,
}

/// The caller gives it a key for each step, so that it starts afresh.
#[component]
pub fn Task(TaskProps { workspace, player, story, index, on_settled }: &TaskProps) -> Html {
    let step = &story.item.steps[*index];
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    let revealed = use_state(|| 0);
    // The workspace still holds the step before, until this one has been staged.
    let first_run = *use_memo((), |()| workspace.run());
    let is_staged = workspace.run() != first_run;
    let judgement = use_memo((is_staged, workspace.staged().clone(), workspace.is_behind_the_text()), |_| {
        if is_staged { step.judge(workspace.document()) } else { step.judge(&step.start.scene.document()) }
    });
    let is_solved = judgement.passes();
    let is_touched = is_staged && workspace.document().text() != step.start.scene.to_string();

    use_effect_with(is_staged.then(|| workspace.document().clone()), {
        let (story, index) = (story.clone(), *index);
        move |edited| edited.iter().for_each(|edited| story.progress.set(index, Note::Text, edited.text()))
    });
    // The judge plays the scene from its start, so the picture does too whenever the verdict changes.
    use_effect_with(judgement.clone(), {
        let (workspace, player, on_settled) = (workspace.clone(), player.clone(), on_settled.clone());
        let (story, index) = (story.clone(), *index);
        move |judgement| {
            if is_staged {
                player.load(workspace.staged().clone());
                player.play();
            }
            if judgement.passes() {
                story.progress.set(index, Note::Settled, "");
                on_settled.emit(());
            }
        }
    });

    use_effect_with(*revealed, |&revealed| {
        let latest = gloo::utils::document().query_selector(".lesson-step > .lesson-hint:last-child");
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Some(latest) = latest.ok().flatten().filter(|_| revealed > 0) {
            latest.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });

    let goals = step.goals.iter().zip(&judgement.goals);
    let goals: Html =
        goals.map(|(text, failure)| goal(text, failure.as_ref(), is_touched, language)).collect();
    let hints = step
        .hints
        .iter()
        .take(*revealed)
        .map(|hint| html! { <p class="lesson-hint">{ prose(hint, language) }</p> });
    let fix = step.fixes.first().map(|fix| &fix.scene);
    let solution = fix.filter(|_| *revealed > step.hints.len()).map(|fix| {
        let text = fix.to_string();
        let apply = on(workspace, move || Command::Rewrite(text.clone()));
        html! {
            <div class="lesson-hint">
                { say(story::words::needs_changing()) }
                <pre>{ story::changes(&step.start.scene, fix) }</pre>
                { button("", say(words::apply_it()), apply) }
            </div>
        }
    });
    let offer = match step.hints.len().checked_sub(*revealed) {
        Some(0) => fix.map(|_| story::words::show_a_solution()),
        left => left.map(|_| words::show_a_hint()),
    };
    let reveal = revealed.clone();
    let again = step.clone();
    html! {
        <>
            <ul class="lesson-goals">{ goals }</ul>
            // The buttons come before what they reveal, which would push them from under the pointer.
            <div class="lesson-help">
                { offer.filter(|_| !is_solved).map(|offer| button("", say(offer), Callback::from(move |_| reveal.set(*reveal + 1)))) }
                { is_touched.then(|| button("quiet", say(words::start_over()), on(workspace, move || staging(&again, None, false)))) }
            </div>
            { judgement.violation.clone().map(|foul| html! { <p class="lesson-foul">{ say(foul) }</p> }) }
            if is_solved {
                <p class="lesson-result right">
                    <strong>{ say(words::solved()) }</strong>{ step.because.as_ref().map(|text| prose(text, language)) }
                </p>
            } else {
                { Html::from_iter(hints) }
                { solution }
            }
        </>
    }
}

/// Why a goal is not met is said only once the reader has tried something.
fn goal(goal: &Goal, failure: Option<&Phrase>, says_why: bool, language: Language) -> Html {
    let (icon, state) =
        if failure.is_some() { (icons::FLAG, words::not_met()) } else { (icons::CHECK, words::met()) };
    html! {
        <li data-met={failure.is_none().to_string()}>
            { icon.html() }
            <p><span class="visually-hidden">{ state.say(language) }</span>{ prose(&goal.text, language) }</p>
            { failure.filter(|_| says_why).map(|failure| html! { <p class="hint">{ failure.say(language) }</p> }) }
        </li>
    }
}
