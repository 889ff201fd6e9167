//! The open scenario beside another, in either format.

use std::rc::Rc;

use warren::text::Language;
use yew::prelude::*;

use super::job::{Status, use_job};
use super::picker::Picker;
use super::{report, words};
use crate::app::workspace::WorkspaceProps;
use crate::jobs::{ChangeMap, Job, Source, WorkerReply};
use crate::language::use_language;

#[component]
pub fn Compare(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let other = use_state(|| None::<Source>);
    let swapped = use_state(|| false);
    let say = |phrase: warren::text::Phrase| phrase.say(language);
    let name = if let Some(Source::File(file)) = &*other { file.name() } else { say(words::pasted_text()) };
    let open = say(words::open_scenario());
    let job = use_memo(((*other).clone(), *swapped, language), |(other, swapped, _)| {
        let other = (name.clone(), other.clone()?);
        let open = (open.clone(), Source::Text(workspace.document().text().to_owned()));
        let (before, after) = if *swapped { (open, other) } else { (other, open) };
        Some(Rc::new(Job::Compare { before, after }))
    });
    let (reply, retry) = use_job((*job).clone());
    let choose = {
        let other = other.setter();
        Callback::from(move |source| other.set(source))
    };
    let Some(WorkerReply::Done(done)) = reply.as_deref() else {
        return html! {
            <>
                <Status reply={reply.clone()} {retry} />
                <div hidden={matches!(reply.as_deref(), Some(WorkerReply::Progress(..)))}>
                    <Picker accept=".json,.warren,.yaml,.yml,.txt" prompt={say(words::drop_other())} verb={say(words::compare())} on_pick={choose.reform(Some)} />
                </div>
            </>
        };
    };
    let direction = if *swapped { words::from_to(open, name) } else { words::from_to(name, open) };
    html! {
        <>
            <p class="outcome">{ say(direction) }</p>
            if !done.summary.is_empty() { <p role="status">{ &done.summary }</p> }
            if let Some(map) = &done.map { { picture(map, language) } }
            { report::groups(done, &[], language) }
            <div class="dialog-actions">
                <button type="button" class="button" onclick={move |_| swapped.set(!*swapped)}>{ say(words::swap()) }</button>
                <button type="button" class="button" onclick={choose.reform(|_| None)}>{ say(words::another_file()) }</button>
            </div>
        </>
    }
}

/// It shrinks to fit the dialog only as far as it stays legible, and then scrolls.
fn picture(ChangeMap { view, is_partial, nodes, edges }: &ChangeMap, language: Language) -> Html {
    let [_, _, width, height] = *view;
    let size =
        format!("min-width: {}px; max-width: {width}px; aspect-ratio: {width} / {height}", width * 0.7);
    html! {
        <figure class="change-map">
            <div role="img" aria-label={words::map_of_changes().say(language)} tabindex="0">
                <svg viewBox={view.map(|number| number.to_string()).join(" ")} style={size}>
                    for edge in edges {
                        <g class={classes!("link", &edge.mark)}>
                            <path class="line" d={edge.line.clone()} />
                            <path class="head" d={edge.arrowhead.clone()} />
                            if let Some((at, label)) = &edge.label { <text transform={at.clone()}>{ label }</text> }
                        </g>
                    }
                    for node in nodes {
                        <g class={classes!("part", &node.kind, &node.mark)}>
                            <path d={node.outline.clone()} />
                            <text transform={node.at.clone()}>
                                { &node.name }
                                for note in &node.notes { <tspan x="0" dy="17">{ note }</tspan> }
                            </text>
                        </g>
                    }
                </svg>
            </div>
            if *is_partial { <figcaption class="hint">{ words::map_is_partial().say(language) }</figcaption> }
        </figure>
    }
}
