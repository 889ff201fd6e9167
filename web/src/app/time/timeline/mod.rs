//! The run from its start, with marks for what happened. Dragging along it moves through time.

mod marks;
mod scrubber;
mod status;

use std::rc::Rc;

use warren::text::Language;
use yew::prelude::*;

use self::marks::{Mark, MarkKind};
use self::scrubber::Scrubber;
pub use self::status::TimelineStatus;
use super::checks::{VerdictProps, line_text};
use super::loss_kind::LossKind;
use super::{percentage, words};
use crate::app::workspace::Handle;
use crate::icons;
use crate::language::use_language;
use crate::player::{clock, use_ui_tick};

#[component]
pub fn Timeline(VerdictProps { workspace, player, verdicts }: &VerdictProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let (track, scenario, now) = (use_node_ref(), workspace.staged(), player.position());
    let (end, span, marks) = player.history(|history| {
        let span = marks::span(history, scenario);
        (history.end(), span, Rc::<[_]>::from(marks::marks(history, scenario, verdicts, span)))
    });
    let start = player.history(|history| history.start().now());
    let place = |at: warren::time::Micros| percentage(at.saturating_sub(start), span);
    let scrubber = Scrubber {
        player: player.clone(),
        track: track.clone(),
        marks: marks.clone(),
        start,
        span,
        dragged_span: use_mut_ref(|| None),
    };
    let span_label = clock(start + span, true);
    let to_latest = (now < end).then(|| {
        let player = player.clone();
        Callback::from(move |_| status::go_to_latest(&player))
    });
    html! {
        <div class={classes!("timeline", (player.is_playing() && !player.diagram().is_large()).then_some("gliding"))}>
            <div
                class="scrubber"
                role="slider"
                tabindex="0"
                aria-label={words::timeline().say(language)}
                aria-valuemin={(start / 1_000).to_string()}
                aria-valuemax={((start + span) / 1_000).to_string()}
                aria-valuenow={(now.min(start + span) / 1_000).to_string()}
                aria-valuetext={clock(now, player.is_playing())}
                onpointerdown={scrubber.on(Scrubber::press)}
                onpointermove={scrubber.on(Scrubber::drag)}
                onlostpointercapture={scrubber.on(Scrubber::release)}
                onkeydown={scrubber.on(Scrubber::key)}
            >
                <div class="track" ref={track}>
                    <div class="known" style={format!("width:{}", place(end))} />
                    <div class="played" style={format!("width:{}", place(now))} />
                    for (index, mark) in marks.iter().enumerate() {
                        { draw(workspace, index, mark, place(mark.at), language) }
                    }
                </div>
            </div>
            <span class="hint span" aria-hidden="true">{ span_label.trim_end_matches(".0") }</span>
            if !workspace.is_live() { { icons::TO_END.button("quiet", words::go_to_latest().say(language), to_latest) } }
        </div>
    }
}

fn draw(workspace: &Handle, index: usize, mark: &Mark, left: String, language: Language) -> Html {
    let (sort, icon, title) = match &mark.sort {
        MarkKind::Losses { loss: LossKind::Drop(..), count, .. } => {
            ("drop", icons::CLOSE, words::drops_here(*count))
        }
        MarkKind::Losses { count, .. } => ("dead-letter", icons::DIAMOND, words::dead_letters_here(*count)),
        MarkKind::Line(line) => ("line", icons::FLAG, words::line_here(line_text(workspace, *line))),
        MarkKind::Edit => ("edit", icons::PENCIL, words::edited_here()),
        MarkKind::ManualAction(line) => ("manual", icons::POINTER, words::done_here(line)),
        MarkKind::Check { line, holds: true } => {
            ("holds", icons::CHECK, words::check_here(words::check_holds(), line_text(workspace, *line)))
        }
        MarkKind::Check { line, .. } => {
            ("fails", icons::WARNING, words::check_here(words::check_fails(), line_text(workspace, *line)))
        }
    };
    html! {
        <span class="mark" data-mark={sort} data-index={index.to_string()} style={format!("left:{left}")} title={title.say(language)}>
            { icon.html() }
        </span>
    }
}
