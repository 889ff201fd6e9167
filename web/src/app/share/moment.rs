//! A link that opens where the run now stands.

use warren::scenario::link::Bookmark;

use crate::app::time::{was_edited, with_deeds};
use crate::player::Player;

#[derive(PartialEq)]
pub struct Moment {
    pub bookmark: Bookmark,
    /// With what was done by hand, as `at` lines: without them the link would play another run.
    pub text: String,
    pub is_repeatable: bool,
}

impl Moment {
    pub fn of(player: &Player, text: &str) -> Self {
        let bookmark = Bookmark { at: Some(player.position()), message: player.selected_message() };
        player.history(|history| Self {
            bookmark,
            text: with_deeds(text, history),
            is_repeatable: !was_edited(history),
        })
    }
}
