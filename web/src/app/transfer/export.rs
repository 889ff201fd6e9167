//! The open scenario in another tool's format, to read, copy or download.

use warren::export::Format;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::job::{Status, use_job};
use super::{report, words};
use crate::app::files;
use crate::app::workspace::WorkspaceProps;
use crate::icons;
use crate::jobs::{Job, WorkerReply};
use crate::language::use_language;

/// Characters of the preview. Copy and Download give all of it.
const PREVIEW: usize = 30_000;

pub fn preview(text: &str) -> String {
    text.char_indices().nth(PREVIEW).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

#[component]
pub fn Export(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let format = use_state_eq(|| Format::Definitions);
    let copied = use_state_eq(|| None);
    let job = use_memo(*format, |format| Job::Export(workspace.document().text().to_owned(), *format));
    let (reply, retry) = use_job(Some(job));
    let choice = |other: Format| {
        let (checked, format) = (*format == other, format.setter());
        html! {
            <label class="button">
                <input type="radio" name="format" class="visually-hidden" {checked} onchange={move |_| format.set(other)} />
                { other.title() }
            </label>
        }
    };
    let text = {
        let reply = reply.clone();
        move || {
            if let Some(WorkerReply::Done(report)) = reply.as_deref() {
                report.text.clone()
            } else {
                String::new()
            }
        }
    };
    let copy = {
        let (text, copied, format) = (text.clone(), copied.setter(), *format);
        move |_| {
            let (text, copied) = (text(), copied.clone());
            spawn_local(async move { copied.set(files::copy(&text).await.then_some(format)) });
        }
    };
    let name = format.file_name();
    let download = move |_| drop(files::download(name, "application/octet-stream", &text()));
    let done = if let Some(WorkerReply::Done(report)) = reply.as_deref() { Some(report) } else { None };
    let preview = done.map(|report| preview(&report.text));
    html! {
        <>
            <div class="formats" role="radiogroup" aria-label={words::format().say(language)}>{ for Format::ALL.map(choice) }</div>
            <p class="hint">{ format.purpose().say(language) }</p>
            if let Some(preview) = preview {
                <pre class="preview" tabindex="0" role="region" aria-label={name}>{ preview }</pre>
            } else {
                <div class="preview"><Status reply={reply.clone()} {retry} /></div>
            }
            { done.map(|done| report::groups(done, &[], language)) }
            <div class="dialog-actions">
                if files::can_copy() {
                    <button type="button" class="button" disabled={done.is_none()} onclick={copy}>
                        if *copied == Some(*format) {
                            { icons::CHECK.html() }{ words::copied().say(language) }
                        } else {
                            { crate::app::words::copy().say(language) }
                        }
                    </button>
                }
                <button type="button" class="button primary" disabled={done.is_none()} onclick={download}>
                    { words::download(name).say(language) }
                </button>
            </div>
        </>
    }
}
