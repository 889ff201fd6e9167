//! Every way to take a scenario elsewhere, in one dialog.

mod downloads;
mod moment;
mod snippets;
mod svg_files;
mod words;

use std::rc::Rc;

use warren::scenario::{Document, Kind, link};
use warren::text::Phrase;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
pub use words::not_copied;
use yew::prelude::*;

use self::downloads::Downloads;
use self::moment::Moment;
use self::snippets::{Framed, Poster};
use super::transfer::{self, use_job};
use super::{PlayerProps, address, files};
use crate::jobs::{Job, WorkerReply};
use crate::language::use_language;
use crate::player::clock;

/// Many chat and mail programs cut a longer link short, or refuse the message.
const LONGEST_SAFE_LINK: usize = 2_000;

#[component]
pub fn Share(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let say = |phrase: Phrase| phrase.say(language);
    let (status, at_moment) = (use_state(|| None::<Phrase>), use_state(|| false));
    let text = workspace.document().text();
    let moment = use_memo((), |()| Moment::of(player, workspace.document()));
    let is_lesson = workspace.lesson.is_some() || workspace.document().script().is_some();
    let fragment = use_memo(*at_moment, |&at_moment| match &workspace.lesson {
        Some(lesson) => {
            lesson.name().map(address::lesson_fragment).map_or_else(|| link::encode(&lesson.source), Ok)
        }
        None if at_moment => {
            link::encode(&moment.text).map(|fragment| format!("{fragment}{}", moment.bookmark))
        }
        None => link::encode(text),
    });
    let link = fragment.as_ref().as_ref().ok().map(|fragment| format!("{}#{fragment}", address::page()));
    let set_status = status.setter();
    let report = Callback::from(move |said| set_status.set(Some(said)));
    use_effect_with((link.clone(), *at_moment), {
        let report = report.clone();
        move |(link, at_moment)| {
            // A reload should not stop at the moment, nor gain the lines that lead to it.
            link.iter().filter(|_| !at_moment).for_each(|link| address::replace(link));
            link.iter().for_each(|link| copy(link.clone(), words::link_copied(), report.clone()));
        }
    });

    let copyable = |label: Phrase, content: String, rows: &'static str| {
        let (report, copied) = (report.clone(), content.clone());
        let onclick = move |_| copy(copied.clone(), words::copied(), report.clone());
        let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
        html! {
            <div class="share-text">
                <label>{ say(label.clone()) }<textarea class="input" readonly=true wrap="off" {rows} value={content} {onfocus} /></label>
                <button type="button" class="button" aria-label={say(words::copy_this(label))} {onclick}>{ say(super::words::copy()) }</button>
            </div>
        }
    };
    let time = clock(moment.bookmark.at.unwrap_or_default(), false);
    let moment_label = match moment.bookmark.message {
        Some(message) => words::at_moment_with_message(time, message.0),
        None => words::at_moment(time),
    };
    let onchange = {
        let (at_moment, moment, player) = (at_moment.clone(), moment.clone(), player.clone());
        move |_| {
            if !*at_moment {
                moment.show(&player);
            }
            at_moment.set(!*at_moment);
        }
    };
    let (site, title) =
        (address::folder(), workspace.staged().title.clone().unwrap_or_else(|| "Warren".into()));
    let document = use_memo((), |()| match &workspace.lesson {
        Some(lesson) => Document::parse(&*lesson.source),
        None => Document::clone(workspace.document()),
    });
    let downloads = Downloads {
        document: document.clone(),
        moment: moment.clone(),
        player: player.clone(),
        report: report.clone(),
    };
    let has_poster = use_state(|| false);
    let poster_job = use_memo(*at_moment, |&at_moment| Job::Picture {
        scenario: if at_moment { moment.text.clone() } else { document.text().to_owned() },
        at: moment.bookmark.at.filter(|_| at_moment),
        duration: None,
    });
    let (drawn, _) = use_job(has_poster.then(|| Rc::clone(&poster_job)));
    let (poster, why_no_poster) = match drawn.as_deref() {
        Some(WorkerReply::Done(drawn)) => (Some(Poster { svg: &drawn.text, title: &title }), None),
        None | Some(WorkerReply::Progress(..)) => (None, None),
        Some(WorkerReply::Failed(why)) => (None, Some(words::not_drawn(why))),
        Some(_) => (None, Some(transfer::words::worker_failed())),
    };
    let element = match &link {
        Some(link) if *at_moment => snippets::linked_element(&site, link, poster.as_ref()),
        _ => snippets::element(&site, document.text(), poster.as_ref()),
    };
    let framed = match document.script() {
        None => Framed::Figure,
        Some(_) if workspace.lesson.as_ref().is_some_and(|lesson| lesson.name().is_some()) => Framed::Lesson,
        Some(script) if script.lines.iter().any(|line| line.statement.kind == Kind::Task) => Framed::Lesson,
        Some(_) => Framed::Story,
    };
    let too_long = link.as_ref().map(String::len).filter(|length| *length > LONGEST_SAFE_LINK);
    let lacks_actions = !is_lesson && !*at_moment && moment.text != text;
    let note = |phrase| html! { <p class="share-note">{ say(phrase) }</p> };
    html! {
        <div class="share">
            { link.map(|link| copyable(words::link(), link, "1")) }
            { fragment.as_ref().clone().err().map(note) }
            { too_long.map(|length| note(words::too_long_for_chat(length))) }
            <label class="share-moment" hidden={is_lesson}><input type="checkbox" checked={*at_moment} {onchange} />{ say(moment_label) }</label>
            { (!is_lesson && moment.needs_replay()).then(|| note(words::edited_midway())) }
            { lacks_actions.then(|| note(words::lacks_actions())) }
            { copyable(words::html(), element, "4") }
            <label class="share-moment">
                <input type="checkbox" checked={*has_poster} onchange={move |_| has_poster.set(!*has_poster)} />
                { say(words::with_poster()) }
            </label>
            { why_no_poster.map(note) }
            { fragment.iter().map(|fragment| copyable(words::iframe(), snippets::iframe(&site, fragment, &title, framed), "1")).next() }
            { address::is_local().then(|| note(words::only_here())) }
            <p class="hint">{ say(words::needs_cors()) }{ " " }<code>{ "Access-Control-Allow-Origin: *" }</code></p>
            <h3>{ say(words::download()) }</h3>
            { downloads.buttons(*status == Some(words::recording()), language) }
            <p class="share-status" role="status">{ (*status).clone().map(say) }</p>
        </div>
    }
}

fn copy(text: String, done: Phrase, report: Callback<Phrase>) {
    spawn_local(async move {
        report.emit(if files::copy(&text).await { done } else { words::not_copied() });
    });
}
