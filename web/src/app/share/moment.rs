//! A link that opens where the run now stands.

use std::rc::Rc;

use warren::scenario::link::Bookmark;
use warren::scenario::{Document, Scenario};

use crate::app::time::{was_edited, with_manual_actions};
use crate::player::Player;

#[derive(PartialEq)]
pub struct Moment {
    pub bookmark: Bookmark,
    /// With what was done by hand, as `at` lines: without them the link would play another run.
    pub text: String,
    /// What a link plays from the start, if the run on screen came about in another way: through edits, or with
    /// broken lines that keep their last meaning.
    replayed: Option<Rc<Scenario>>,
}

impl Moment {
    pub fn of(player: &Player, document: &Document) -> Self {
        let bookmark = Bookmark { at: Some(player.position()), message: player.selected_message() };
        let differs = player.history(was_edited) || *player.latest_scenario() != *document.scenario();
        Self {
            bookmark,
            text: player.history(|history| with_manual_actions(document.text(), history)),
            replayed: differs.then(|| document.scenario().into()),
        }
    }

    pub fn needs_replay(&self) -> bool {
        self.replayed.is_some()
    }

    /// Puts the link's run on screen, so that both people see the same. A link does not carry the edits themselves,
    /// since that would give away what its author has deleted.
    pub fn show(&self, player: &Player) {
        if let Some(scenario) = &self.replayed {
            player.replay_without_edits(scenario.clone(), self.bookmark.at.unwrap_or_default());
        }
    }
}
