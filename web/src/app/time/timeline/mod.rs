//! The run from its start, with marks for what happened. Dragging along it moves through time.

mod cue;
mod marks;
mod scrubber;

use std::rc::Rc;

use warren::text::Language;
use yew::prelude::*;

use self::marks::{Mark, Sort};
use self::scrubber::Scrubber;
use super::checks::{VerdictProps, line_text};
use super::incident::Incident;
use super::{percentage, words};
use crate::app::workspace::Handle;
use crate::icons;
use crate::language::use_language;
use crate::player::{clock, use_pulse};

#[component]
pub fn Timeline(VerdictProps { workspace, player, verdicts }: &VerdictProps) -> Html {
    let language = use_language();
    use_pulse(player);
    let (track, scenario, now) = (use_node_ref(), workspace.staged(), player.position());
    let (end, span, marks) = player.history(|history| {
        let span = marks::span(history, scenario);
        (history.end(), span, Rc::<[_]>::from(marks::marks(history, scenario, verdicts, span)))
    });
    let scrubber = Scrubber {
        player: player.clone(),
        track: track.clone(),
        marks: marks.clone(),
        span,
        dragged_span: use_mut_ref(|| None),
    };
    let span_label = clock(span, true);
    let to_latest = (now < end).then(|| {
        let player = player.clone();
        Callback::from(move |_| cue::go_to_latest(&player))
    });
    html! {
        <div class={classes!("timeline", (player.is_playing() && !player.diagram().is_large()).then_some("gliding"))}>
            { cue::cue(player, language) }
            <div
                class="scrubber"
                role="slider"
                tabindex="0"
                aria-label={words::timeline().say(language)}
                aria-valuemin="0"
                aria-valuemax={(span / 1_000).to_string()}
                aria-valuenow={(now.min(span) / 1_000).to_string()}
                aria-valuetext={clock(now, player.is_playing())}
                onpointerdown={scrubber.on(Scrubber::press)}
                onpointermove={scrubber.on(Scrubber::drag)}
                onlostpointercapture={scrubber.on(Scrubber::release)}
                onkeydown={scrubber.on(Scrubber::key)}
            >
                <div class="track" ref={track}>
                    <div class="known" style={format!("width:{}", percentage(end, span))} />
                    <div class="played" style={format!("width:{}", percentage(now, span))} />
                    for (index, mark) in marks.iter().enumerate() {
                        { draw(workspace, index, mark, percentage(mark.at, span), language) }
                    }
                </div>
            </div>
            <span class="hint span" aria-hidden="true">{ span_label.trim_end_matches(".0") }</span>
            { icons::TO_END.button("quiet", words::go_to_latest().say(language), to_latest) }
        </div>
    }
}

fn draw(workspace: &Handle, index: usize, mark: &Mark, left: String, language: Language) -> Html {
    let (sort, icon, title) = match &mark.sort {
        Sort::Incidents { incident: Incident::Drop(..), count, .. } => {
            ("drop", icons::CLOSE, words::drops_here(*count))
        }
        Sort::Incidents { count, .. } => ("dead-letter", icons::DIAMOND, words::dead_letters_here(*count)),
        Sort::Line(line) => ("line", icons::FLAG, words::line_here(line_text(workspace, *line))),
        Sort::Edit => ("edit", icons::PENCIL, words::edited_here()),
        Sort::Deed(line) => ("deed", icons::POINTER, words::done_here(line)),
        Sort::Check { line, holds: true } => {
            ("holds", icons::CHECK, words::check_here(words::check_holds(), line_text(workspace, *line)))
        }
        Sort::Check { line, .. } => {
            ("fails", icons::WARNING, words::check_here(words::check_fails(), line_text(workspace, *line)))
        }
    };
    html! {
        <span class="mark" data-mark={sort} data-index={index.to_string()} style={format!("left:{left}")} title={title.say(language)}>
            { icon.html() }
        </span>
    }
}
