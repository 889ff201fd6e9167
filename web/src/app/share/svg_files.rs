//! The buttons that save the picture as an SVG file, which the worker draws.

use std::rc::Rc;

use warren::text::Phrase;
use warren::time::{Micros, SECOND};
use yew::prelude::*;

use super::words;
use crate::app::files;
use crate::app::transfer::{self, use_job};
use crate::jobs::{Job, WorkerReply};
use crate::language::use_say;

const ANIMATED_SECONDS: u64 = 10;

#[derive(PartialEq, Properties)]
pub struct SvgFilesProps {
    /// The scenario's text, with what was done by hand.
    pub scenario: AttrValue,
    /// The time that the still picture shows.
    pub at: Option<Micros>,
    /// The file's name, without its extension.
    pub stem: AttrValue,
    pub report: Callback<Phrase>,
}

#[component]
pub fn SvgFiles(SvgFilesProps { scenario, at, stem, report }: &SvgFilesProps) -> Html {
    let say = use_say();
    let job = use_state(|| None::<Rc<Job>>);
    let (reply, _) = use_job((*job).clone());
    use_effect_with(reply, {
        let (job, name, report) = (job.setter(), format!("{stem}.svg"), report.clone());
        move |reply| {
            let outcome = match reply.as_deref() {
                None => return,
                Some(WorkerReply::Progress(..)) => return report.emit(transfer::words::working()),
                Some(WorkerReply::Done(drawn)) => {
                    match files::download(&name, "image/svg+xml", &drawn.text) {
                        Ok(()) => words::saved_with_notes(name, &drawn.summary),
                        Err(_) => words::not_made(),
                    }
                }
                Some(WorkerReply::Failed(why)) => words::not_drawn(why),
                Some(_) => transfer::words::worker_failed(),
            };
            job.set(None);
            report.emit(outcome);
        }
    });
    let button = |label: Phrase, at, duration| {
        let (job, scenario) = (job.setter(), scenario.clone());
        let onclick =
            move |_| job.set(Some(Rc::new(Job::Picture { scenario: scenario.to_string(), at, duration })));
        html! { <button type="button" class="button" {onclick}>{ say(label) }</button> }
    };
    html! {
        <>
            { button(words::animated_svg(), None, Some(ANIMATED_SECONDS * SECOND)) }
            { button(words::still_svg(), *at, None) }
        </>
    }
}
