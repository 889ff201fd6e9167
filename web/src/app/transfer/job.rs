//! A job of the worker's, as the state of a component.

use std::rc::Rc;

use yew::prelude::*;

use super::words;
use crate::icons;
use crate::jobs::{Job, Running, WorkerReply};
use crate::language::{use_language, use_say};

/// The latest reply of `job`, which starts afresh when it or the language changes, and a way to try it again.
/// There is no reply while there is no job.
#[hook]
pub fn use_job(job: Option<Rc<Job>>) -> (Option<Rc<WorkerReply>>, Callback<()>) {
    let attempt = use_state(|| 0_u32);
    let language = use_language();
    let latest = use_state(|| None::<(Rc<Job>, Rc<WorkerReply>)>);
    let setter = latest.setter();
    // The same file, picked again, is a new job.
    let identity = job.as_ref().map(Rc::as_ptr);
    use_effect_with((job.clone(), identity, language, *attempt), move |(job, _, language, _)| {
        let running = job.clone().map(|job| {
            let asked = job.clone();
            Running::start(
                &job,
                *language,
                Callback::from(move |reply| setter.set(Some((asked.clone(), Rc::new(reply))))),
            )
        });
        || drop(running)
    });
    let current = latest.as_ref().filter(|(asked, _)| Some(Rc::as_ptr(asked)) == identity);
    let reply =
        job.map(|_| current.map_or_else(|| Rc::new(WorkerReply::Progress(0, 0)), |(_, reply)| reply.clone()));
    let retry = Callback::from(move |()| {
        latest.set(None);
        attempt.set(*attempt + 1);
    });
    (reply, retry)
}

#[derive(Properties, PartialEq)]
pub struct StatusProps {
    pub reply: Option<Rc<WorkerReply>>,
    pub retry: Callback<()>,
}

/// A progress bar, or why the job failed.
#[component]
pub fn Status(StatusProps { reply, retry }: &StatusProps) -> Html {
    let say = use_say();
    match reply.as_deref() {
        Some(&WorkerReply::Progress(done, all)) => {
            let label = say(if all == 0 { words::working() } else { words::entries_read(done, all) });
            html! {
                <label class="working">
                    { label }
                    <progress max={all.max(1).to_string()} value={(all > 0).then(|| done.to_string())} key={all} />
                </label>
            }
        }
        Some(WorkerReply::Failed(why)) => {
            html! { <div class="notice problem" role="alert">{ icons::WARNING.html() }<p>{ why }</p></div> }
        }
        Some(WorkerReply::WorkerFailed) => html! {
            <div class="notice problem" role="alert">
                { icons::WARNING.html() }
                <p>{ say(words::worker_failed()) }</p>
                <button type="button" class="button" onclick={retry.reform(drop)}>{ say(words::try_again()) }</button>
            </div>
        },
        _ => Html::default(),
    }
}
