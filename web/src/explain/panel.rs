use std::rc::Rc;

use warren::scenario::{Document, Edit};
use warren::text::Language;
use yew::Callback;

use crate::player::Player;

/// What every view of the panel needs.
#[derive(Clone, PartialEq)]
pub struct Panel {
    pub player: Player,
    pub document: Rc<Document>,
    pub on_fix: Option<Callback<Edit>>,
    pub language: Language,
}
