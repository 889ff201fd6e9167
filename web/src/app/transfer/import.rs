//! From a definitions file to a new scenario, with a report and an offer of traffic.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use warren::scenario::{FieldName, Kind, Literal, Statement};
use yew::prelude::*;

use super::job::{Status, use_job};
use super::picker::Picker;
use super::{report, words};
use crate::app::workspace::{Command, Notice, Popup, WorkspaceProps, on};
use crate::icons;
use crate::jobs::{Job, Source, WorkerReply};
use crate::language::use_language;

/// Long enough for the browser to show the full progress bar before it is busy with a large scenario.
const PAINT_MILLISECONDS: u32 = 30;

#[component]
pub fn Import(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let job = use_state(|| None);
    let opened = use_state_eq(|| false);
    let pick = {
        let (job, opened) = (job.setter(), opened.setter());
        Callback::from(move |source| {
            job.set(Some(Rc::new(Job::Import(source))));
            opened.set(false);
        })
    };
    let (take, dispatcher) = (pick.clone(), workspace.dispatcher());
    use_effect_with(workspace.to_import.clone(), move |source| {
        if let Some(source) = source {
            take.emit(Source::clone(source));
            dispatcher.dispatch(Command::Show(Some(Popup::Import)));
        }
    });
    let (reply, retry) = use_job((*job).clone());
    let done = reply.clone().filter(|reply| matches!(**reply, WorkerReply::Done(_)));
    let (dispatcher, set_opened) = (workspace.dispatcher(), opened.setter());
    let file_name = match job.as_deref() {
        Some(Job::Import(Source::File(file))) => Some(file.name()),
        _ => None,
    };
    use_effect_with(done.is_some(), move |_| {
        let open = move || {
            if let Some(WorkerReply::Done(report)) = done.as_deref() {
                dispatcher.dispatch(Command::Create(titled(&report.text, file_name)));
                dispatcher.dispatch(Command::Show(Some(Popup::Import)));
                set_opened.set(true);
            }
        };
        let timeout = Timeout::new(PAINT_MILLISECONDS, open);
        || drop(timeout)
    });

    let say = |phrase: warren::text::Phrase| phrase.say(language);
    let has_queues = !workspace.staged().queues.is_empty();
    match reply.as_deref() {
        Some(WorkerReply::Done(report)) if *opened => html! {
            <>
                <p class="outcome" role="status">{ icons::CHECK.html() }{ &report.summary }</p>
                { report::groups(report, &["plain"], language) }
                if has_queues { <p class="hint">{ say(words::no_traffic_in_a_file()) }</p> }
                <div class="dialog-actions">
                    <button type="button" class="button" onclick={on(workspace, || Command::Show(None))}>
                        { say(words::only_the_topology()) }
                    </button>
                    if has_queues {
                        <button type="button" class="button primary" onclick={on(workspace, || Command::Show(Some(Popup::Traffic)))}>
                            { icons::PLAY.html() }{ say(words::add_traffic()) }
                        </button>
                    }
                </div>
            </>
        },
        Some(WorkerReply::Done(_)) => {
            html! { <label class="working">{ say(words::building()) }<progress /></label> }
        }
        _ => html! {
            <>
                <Status reply={reply.clone()} {retry} />
                <div hidden={matches!(reply.as_deref(), Some(WorkerReply::Progress(..)))}>
                    <Picker accept=".json,.yaml,.yml,.txt,application/json" prompt={say(words::drop_definitions())} verb={say(words::import())} on_pick={pick} />
                </div>
                <p class="hint">{ say(words::where_to_get_it()) }{ " " }<code>{ "rabbitmqctl export_definitions definitions.json" }</code></p>
                <p class="hint">{ say(words::stays_here()) }</p>
            </>
        },
    }
}

/// Puts the file's name in place of the title, which is the first line of an import. An `Edit` would parse it all again.
fn titled(imported: &str, file_name: Option<String>) -> String {
    match (file_name, imported.split_once('\n')) {
        (Some(name), Some((_, rest))) => {
            format!("{}\n{rest}", Statement::new(Kind::Title).with(FieldName::Text, Literal::text(&name)))
        }
        _ => imported.to_owned(),
    }
}

/// Adds producers and consumers to the open scenario, and then closes its own dialog.
#[component]
pub fn Traffic(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let job = use_memo((), |()| Job::Traffic(workspace.document().text().to_owned()));
    let (reply, retry) = use_job(Some(job));
    let workspace = workspace.clone();
    use_effect_with(reply.clone(), move |reply| {
        if let Some(WorkerReply::Done(added)) = reply.as_deref() {
            workspace.dispatch(Command::Rewrite(format!(
                "{}\n\n{}",
                workspace.document().text().trim_end(),
                added.text
            )));
            workspace.dispatch(Command::Fit);
            workspace.dispatch(Command::Show(None));
            workspace.dispatch(Notice::Done(words::traffic_added()).into());
        }
    });
    html! { <Status {reply} {retry} /> }
}
