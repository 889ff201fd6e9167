//! A link that opens where the run now stands.

use warren::scenario::link::Bookmark;
use warren::simulation::Change;

use crate::player::Player;

#[derive(PartialEq)]
pub struct Moment {
    pub bookmark: Bookmark,
    /// What was done by hand, as `at` lines: without them the link would play another run.
    deeds: String,
    /// An edit in mid-run cannot be written down.
    pub is_repeatable: bool,
}

impl Moment {
    pub fn of(player: &Player) -> Self {
        let bookmark = Bookmark { at: Some(player.position()), message: player.selected_message() };
        player.history(|history| Self {
            bookmark,
            deeds: history.deeds().map(|deed| format!("{}\n", deed.statement)).collect(),
            is_repeatable: !history
                .interventions()
                .iter()
                .any(|made| made.point.started && matches!(made.change, Change::Edit(_))),
        })
    }

    pub fn text(&self, text: &str) -> String {
        if self.deeds.is_empty() { text.to_owned() } else { format!("{}\n{}", text.trim_end(), self.deeds) }
    }
}
