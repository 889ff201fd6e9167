//! The column beside the stage that leads through an item's steps.

use std::rc::Rc;

use warren::scenario::{Diagnostic, Document, Literal};
use warren::teaching::{Activity, Item, Step};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::step::staging;
use super::task::Task;
use super::{button, catalogue, link, prose, words};
use crate::app::PlayerProps;
use crate::app::parts::kind_icon;
use crate::app::storage::session_storage;
use crate::app::workspace::{Command, Handle, Lesson, Notice, Origin, Popup, on};
use crate::explain::Highlight;
use crate::icons;
use crate::language::use_language;
use crate::player::Player;
use crate::stage::Selection;
use crate::story::{self, Note, Prediction, Progress, Story, knobs};

/// The item, its steps if it has any, and what its author should know.
fn read(lesson: &Lesson) -> (Option<Item>, Option<Rc<Story>>, Vec<Diagnostic>) {
    let source = Document::parse(&*lesson.source);
    match Item::read(&source) {
        Ok(item) => {
            let findings = if lesson.origin == Origin::Editor { item.audit(&source) } else { Vec::new() };
            let progress = Progress::kept_in(session_storage(), &lesson.source);
            (Some(item.clone()), Story::new(item, progress), findings)
        }
        Err(mistake) => (None, None, vec![mistake]),
    }
}

/// The caller gives it a key for each lesson, so that it starts afresh.
#[component]
pub fn Card(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    let lesson = workspace.lesson.clone().unwrap_or_else(|| Lesson::new(String::new(), Origin::Link));
    let reading = use_memo((), |()| read(&lesson));
    let (item, story, findings) = &*reading;
    let steps = item.as_ref().map_or(0, |item| item.steps.len());
    let redraw = use_force_update();
    let index = story.as_ref().map_or(0, |story| story.index());
    let is_last = index + 1 >= steps;
    let is_open = story.as_ref().is_some_and(|story| story.awaits_reader(index));
    let skipped = story.as_ref().and_then(|story| (0..steps).find(|index| story.awaits_reader(*index)));
    let entries = catalogue::use_entries(is_last && lesson.name().is_some());

    use_effect_with(index, {
        let (story, workspace, player) = (story.clone(), workspace.clone(), player.clone());
        move |&index| {
            if let Some(story) = story {
                player.set_speed(story.step().speed.into());
                workspace.dispatch(staging(
                    story.step(),
                    story.progress.get(index, Note::Text),
                    story.is_asking(),
                ));
            }
            move || player.set_speed(1.0)
        }
    });
    let finished = Rc::clone(&lesson);
    use_effect_with(is_last && skipped.is_none(), move |&is_finished| {
        finished.name().filter(|_| is_finished).into_iter().for_each(catalogue::mark_done);
    });

    let go = |to: usize| {
        let (story, redraw) = (story.clone(), redraw.clone());
        Callback::from(move |_| {
            story.iter().for_each(|story| story.progress.set_step(to));
            redraw.force_update();
        })
    };
    let title = item.as_ref().map(|item| story::plain(&item.title, language)).unwrap_or_default();
    let ending = html! {
        if is_last && !is_open {
            if let Some(truth) = story.as_ref().and_then(|story| story.truth(language)) {
                <p class="lesson-truth">{ truth }</p>
            }
            if let Some(skipped) = skipped {
                <p class="lesson-hint">{ say(words::skipped(skipped + 1)) }</p>
                <div class="lesson-help">{ button("", say(words::go_to_step(skipped + 1)), go(skipped)) }</div>
            }
        }
    };
    let body = story.as_ref().map(|story| {
        let redraw = redraw.clone();
        html! {
            <div key={index} class="lesson-step" tabindex="-1">
                <p>{ prose(&story.step().text, language) }</p>
                { pointer(story.step(), workspace, language) }
                { activity(story, workspace, player, Callback::from(move |()| redraw.force_update())) }
                if let Some(message) = story.step().message.filter(|_| !story.is_asking()) {
                    <Highlight player={player.clone()} {message} />
                }
                { ending }
            </div>
        }
    });
    let is_embedded = workspace.is_embedded_lesson();
    let look = if is_open { "" } else { "primary" };
    let following = entries.iter().flatten().skip_while(|entry| Some(&*entry.name) != lesson.name()).nth(1);
    let gallery = on(workspace, || Command::Show(Some(Popup::Gallery)));
    let onward = match (story.as_ref().filter(|_| !is_last), following) {
        (Some(story), _) => button(look, say(story.onward()), go(index + 1)),
        _ if is_embedded => Html::default(),
        (None, Some(entry)) => link(look, say(words::up_next()), &entry.name),
        (None, None) => button(look, say(words::all_lessons()), gallery),
    };
    let open = |label: Phrase, text: String| {
        button("quiet", say(label), on(workspace, move || Command::Create(text.clone())))
    };
    let leave = on(workspace, || Command::Teach(None));
    html! {
        <aside class="lesson" aria-label={title.clone()}>
            <header>
                <p class="hint">
                    { item.as_ref().map(|item| say(words::genre(item.genre))) }
                    if steps > 1 { { " · " }{ say(story::words::step_of(index + 1, steps)) } }
                </p>
                if !is_embedded { { icons::CLOSE.button("quiet", say(words::leave()), leave.clone()) } }
                <h2>{ item.as_ref().map(|item| prose(&item.title, language)) }</h2>
            </header>
            { Html::from_iter(findings.iter().map(|found| html! { <p class="lesson-foul" role="alert">{ found.say(language) }</p> })) }
            <div class="lesson-body" aria-live="polite">{ Html::from_iter(body) }</div>
            <nav>
                { (index > 0).then(|| button("quiet", say(story::words::back()), go(index - 1))) }
                { onward }
            </nav>
            <footer hidden={is_embedded}>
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

/// What the reader does in the present step.
fn activity(story: &Rc<Story>, workspace: &Handle, player: &Player, on_settled: Callback<()>) -> Html {
    let (story, index, workspace, player) = (story.clone(), story.index(), workspace.clone(), player.clone());
    let step = story.step().clone();
    match step.activity {
        Activity::Task => html! { <Task {workspace} {player} {story} {index} {on_settled} /> },
        Activity::Watch if step.knobs.is_empty() => Html::default(),
        Activity::Watch => {
            let dispatcher = workspace.dispatcher();
            let on_turn = Callback::from(move |turned: Result<Document, Phrase>| {
                dispatcher.dispatch(match turned.map(|document| document.text().to_owned()) {
                    Ok(text) if step.moment().is_some() => staging(&step, Some(text), false),
                    Ok(text) => Command::Rewrite(text),
                    Err(problem) => Notice::Problem(problem).into(),
                });
            });
            html! { <div class="knobs">{ knobs::controls(&story.step().knobs, workspace.document(), &on_turn) }</div> }
        }
        _ => {
            let on_run = player.callback(move |player, ()| {
                // The scene is staged a moment later, and the run must not be past the answer until then.
                player.reset();
                workspace.dispatch(staging(&step, None, false));
            });
            html! { <Prediction {player} {story} {index} {on_run} {on_settled} /> }
        }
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
