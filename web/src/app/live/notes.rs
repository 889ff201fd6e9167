//! Says what the picture is not showing, and why.

use warren::time::clock;
use yew::prelude::*;

use super::session::{Link, Status};
use super::words;
use crate::language::use_say;
use crate::player::{Player, use_ui_tick};

#[derive(PartialEq, Properties)]
pub struct NotesProps {
    pub player: Player,
    pub status: Status,
}

#[component]
pub fn Notes(NotesProps { player, status }: &NotesProps) -> Html {
    let say = use_say();
    use_ui_tick(player);
    let problem = match status.link {
        Link::Connecting | Link::Connected => None,
        Link::Gone => Some(words::is_gone()),
        Link::TooLarge(held) => Some(words::too_large(held)),
        Link::Mismatch => Some(words::mismatch()),
    };
    let halt = status.halt.as_ref().map(|reason| words::halted(reason.phrase()));
    let (start, earlier) =
        player.history(|history| (history.start().now(), history.start().broker().next_message_id().0));
    html! {
        <div class="live-notes">
            <div role="status">
                for note in problem.into_iter().chain(halt) { <p class="cue problem">{ say(note) }</p> }
            </div>
            if earlier > 0 { <p class="cue past">{ say(words::past_starts(clock(start), earlier)) }</p> }
        </div>
    }
}
