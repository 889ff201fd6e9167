//! The sweep: the worker plays the scenario once for each value of an option, and the chart fills in as it goes.

mod chart;
mod form;
mod words;

use std::rc::Rc;

use warren::scenario::{Document, Field, Kind, NodeKey, Statement};
use warren::sweep::summary;
use yew::prelude::*;

use self::form::{Form, Request};
use crate::app::transfer::{Status, use_job};
use crate::app::workspace::WorkspaceProps;
use crate::jobs::{Job, WorkerReply};
use crate::language::use_language;

/// A sweep that was asked for.
struct Swept {
    node: NodeKey,
    field: &'static Field,
    document: Rc<Document>,
    job: Rc<Job>,
}

impl Swept {
    fn of(document: &Rc<Document>, Request { node, field, values, duration }: Request) -> Option<Self> {
        let (scenario, line) = (document.text().to_owned(), document.scenario().line_of(&node)?);
        let job = Job::Sweep { scenario, line, option: field.name.to_string(), values, duration };
        Some(Self { node, field, document: document.clone(), job: Rc::new(job) })
    }

    /// Whether `document` differs from the one that was played in more than the swept option, pins and notes.
    fn is_stale(&self, document: &Document) -> bool {
        let [before, after] = [&*self.document, document].map(|document| {
            let own = document.scenario().line_of(&self.node);
            let played = document
                .statements()
                .filter(|(_, statement)| !matches!(statement.kind, Kind::Pin | Kind::Note));
            played.map(move |(line, statement)| (Some(line) == own, statement))
        });
        let text = |(is_swept, statement): (bool, &Statement)| {
            let mut statement = statement.clone();
            if is_swept {
                statement.set(self.field.name, None);
            }
            statement.to_string()
        };
        !before.map(text).eq(after.map(text))
    }
}

#[component]
pub fn Sweep(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let swept = use_state(|| None::<Rc<Swept>>);
    // The last reply of a sweep that was stopped.
    let stopped = use_state(|| None::<Rc<WorkerReply>>);
    let (reply, retry) = use_job(swept.as_ref().filter(|_| stopped.is_none()).map(|swept| swept.job.clone()));
    let identity = swept.as_ref().map(|swept| Rc::as_ptr(&swept.job));
    let is_stale = use_memo((identity, workspace.document().clone()), |(_, document)| {
        swept.as_ref().is_some_and(|swept| swept.is_stale(document))
    });
    if workspace.document().scenario().consumers.is_empty() {
        return html! { <p class="hint">{ words::needs_consumer().say(language) }</p> };
    }
    let is_running = reply.as_ref().is_some_and(|reply| !reply.is_last());
    let on_start = {
        let (swept, stopped, document) = (swept.setter(), stopped.setter(), workspace.document().clone());
        Callback::from(move |request| {
            stopped.set(None);
            swept.set(Swept::of(&document, request).map(Rc::new));
        })
    };
    let on_stop = {
        let (stopped, reply) = (stopped.setter(), reply.clone());
        Callback::from(move |()| stopped.set(reply.clone()))
    };
    let outcome = match (swept.as_deref(), stopped.as_deref().or(reply.as_deref())) {
        (Some(swept), Some(WorkerReply::Swept { points, all })) => {
            let status = match points.len() {
                _ if *is_stale => words::is_stale(),
                done if is_running => words::played(done, *all),
                done if done < *all => words::stopped(done, *all),
                _ => summary(points),
            };
            let problem =
                points.iter().find_map(|point| Some(format!("{}: {}", point.value, point.problem.as_ref()?)));
            html! {
                <>
                    { chart::chart(workspace, swept, points, language) }
                    <p><span role="status">{ status.say(language) }</span>{ " " }<span class="hint">{ words::how_to_apply().say(language) }</span></p>
                    if let Some(problem) = problem { <p class="error">{ problem }</p> }
                </>
            }
        }
        _ if reply.is_some() => html! { <Status {reply} {retry} /> },
        _ => html! { <p class="hint">{ words::about().say(language) }</p> },
    };
    html! {
        <div class="sweep">
            <Form workspace={workspace.clone()} {is_running} {on_start} {on_stop} />
            { outcome }
        </div>
    }
}
