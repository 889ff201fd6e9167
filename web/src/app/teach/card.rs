//! The column beside the stage that leads through an item's steps.

use std::rc::Rc;

use warren::scenario::{Diagnostic, Document, Literal};
use warren::teaching::{Activity, Item, Step};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::prediction::Prediction;
use super::progress::{Note, Progress};
use super::step::{StepProps, staging};
use super::task::Task;
use super::{button, catalogue, link, prose, words};
use crate::app::PlayerProps;
use crate::app::parts::kind_icon;
use crate::app::workspace::{Command, Handle, Lesson, Origin, Popup, on};
use crate::icons;
use crate::language::use_language;
use crate::stage::Selection;

/// The item, and what its author should know.
fn read(lesson: &Lesson) -> (Option<Item>, Vec<Diagnostic>) {
    let source = Document::parse(&*lesson.source);
    match Item::read(&source) {
        Ok(item) => {
            let findings = if lesson.origin == Origin::Editor { item.audit(&source) } else { Vec::new() };
            (Some(item), findings)
        }
        Err(mistake) => (None, vec![mistake]),
    }
}

/// To be keyed by its lesson.
#[component]
pub fn Card(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    let lesson = workspace.lesson.clone().unwrap_or_else(|| Lesson::new(String::new(), Origin::Link));
    let reading = use_memo((), |()| read(&lesson));
    let (item, findings) = &*reading;
    let steps = item.as_ref().map_or(&[][..], |item| &item.steps);
    let progress = use_memo((), |()| Progress::of(&lesson.source));
    let redraw = use_force_update();
    let index = progress.step().min(steps.len().saturating_sub(1));
    let is_last = index + 1 >= steps.len();
    let awaits_reader = |index: usize| {
        steps.get(index).is_some_and(|step| step.activity != Activity::Watch)
            && progress.get(index, Note::Settled).is_none()
    };
    let is_open = awaits_reader(index);
    let skipped = (0..steps.len()).find(|index| awaits_reader(*index));
    let entries = catalogue::use_entries(is_last && lesson.name().is_some());

    use_effect_with(index, {
        let (reading, workspace, player) = (reading.clone(), workspace.clone(), player.clone());
        let edited = progress.get(index, Note::Text);
        move |&index| {
            if let Some(step) = reading.0.as_ref().and_then(|item| item.steps.get(index)) {
                player.set_speed(step.speed.into());
                workspace.dispatch(staging(step, edited, is_open && step.activity != Activity::Task));
            }
            move || player.set_speed(1.0)
        }
    });
    let finished = Rc::clone(&lesson);
    use_effect_with(is_last && skipped.is_none(), move |&is_finished| {
        finished.name().filter(|_| is_finished).into_iter().for_each(catalogue::mark_done);
    });

    let go = |to: usize| {
        let (progress, redraw) = (progress.clone(), redraw.clone());
        Callback::from(move |_| {
            progress.set_step(to);
            redraw.force_update();
        })
    };
    let on_settled = {
        let (progress, redraw) = (progress.clone(), redraw.clone());
        Callback::from(move |()| {
            progress.set(index, Note::Settled, "");
            redraw.force_update();
        })
    };
    let title = item.as_ref().map_or("", |item| item.title.say(language)).replace('`', "");
    let ending = html! {
        if is_last && !is_open {
            if let Some(truth) = item.as_ref().and_then(|item| item.truth) {
                <p class="lesson-truth">{ say(words::truth(truth, &title)) }</p>
            }
            if let Some(skipped) = skipped {
                <p class="lesson-hint">{ say(words::skipped(skipped + 1)) }</p>
                <div class="lesson-help">{ button("", say(words::go_to_step(skipped + 1)), go(skipped)) }</div>
            }
        }
    };
    let body = steps.get(index).map(|step| {
        let (workspace, player, progress) = (workspace.clone(), player.clone(), progress.clone());
        let pointer = pointer(step, &workspace, language);
        let props = StepProps { workspace, player, step: step.clone(), index, progress, on_settled };
        html! {
            <div key={index} class="lesson-step" tabindex="-1">
                <p>{ prose(&step.text, language) }</p>
                { pointer }
                { match step.activity {
                    Activity::Watch => Html::default(),
                    Activity::Task => html! { <Task ..props /> },
                    _ => html! { <Prediction ..props /> },
                } }
                { ending }
            </div>
        }
    });
    let look = if is_open { "" } else { "primary" };
    let following = entries.iter().flatten().skip_while(|entry| Some(&*entry.name) != lesson.name()).nth(1);
    let gallery = on(workspace, || Command::Show(Some(Popup::Gallery)));
    let onward = match following {
        _ if !is_last => {
            button(look, say(if is_open { words::skip() } else { words::next() }), go(index + 1))
        }
        Some(entry) => link(look, say(words::up_next()), &entry.name),
        None => button(look, say(words::all_lessons()), gallery),
    };
    let open = |label: Phrase, text: String| {
        button("quiet", say(label), on(workspace, move || Command::Create(text.clone())))
    };
    let leave = on(workspace, || Command::Teach(None));
    html! {
        <aside class="lesson" aria-label={title.clone()}>
            <header>
                <p class="hint">
                    { item.as_ref().map(|item| say(words::genre(item.genre).0)) }
                    if steps.len() > 1 { { " · " }{ say(words::step_of(index + 1, steps.len())) } }
                </p>
                { icons::CLOSE.button("quiet", say(words::leave()), leave.clone()) }
                <h2>{ item.as_ref().map(|item| prose(&item.title, language)) }</h2>
            </header>
            { Html::from_iter(findings.iter().map(|found| html! { <p class="lesson-foul" role="alert">{ found.say(language) }</p> })) }
            <div aria-live="polite">{ Html::from_iter(body) }</div>
            <nav>
                { (index > 0).then(|| button("quiet", say(words::back()), go(index - 1))) }
                { onward }
            </nav>
            <footer>
                { open(words::open_in_editor(), titled(&title, workspace.document().text())) }
                { if lesson.origin == Origin::Editor {
                    button("quiet", say(words::edit_the_lesson()), leave)
                } else {
                    open(words::edit_the_lesson(), lesson.source.clone())
                } }
            </footer>
        </aside>
    }
}

/// Names the step's node, and selects it again.
fn pointer(step: &Step, workspace: &Handle, language: Language) -> Option<Html> {
    let node = step.pointed.clone()?;
    let name = if node.name.is_empty() { words::default_exchange().say(language) } else { node.name.clone() };
    let icon = kind_icon(node.kind);
    let onclick = on(workspace, move || Command::Select(Some(Selection::Node(node.clone()))));
    Some(html! {
        <button type="button" class="lesson-pointer" {onclick}>
            { words::look_at().say(language) }{ icon }<strong>{ name }</strong>
        </button>
    })
}

/// The scene under a name for the list of saved scenarios.
fn titled(title: &str, scene: &str) -> String {
    if scene.starts_with("title ") {
        scene.to_owned()
    } else {
        format!("title {}\n\n{scene}", Literal::text(title))
    }
}
