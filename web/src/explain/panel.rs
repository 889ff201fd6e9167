use warren::explain::Remedy;
use warren::text::Language;
use yew::{Callback, Html};

use crate::player::Player;

/// What every view of the panel needs.
#[derive(Clone, PartialEq)]
pub struct Panel {
    pub player: Player,
    pub show_fixes: Callback<Vec<Remedy>, Html>,
    pub language: Language,
}
