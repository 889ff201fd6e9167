//! What the stage's picture is made from.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use warren::diagram::Diagram;
use warren::drawing::Typesetter;
use warren::picture::{Room, Subject};
use warren::scenario::NodeKey;
use warren::text::Language;

use super::measurer::CanvasMeasurer;

/// What the picture is made from, and what it was made for.
#[derive(Default)]
pub struct Fitting {
    /// As last given. The picture lags behind it while the stage has no size.
    pub source: Rc<Diagram>,
    pub language: Language,
    pub unfolded: FxHashSet<NodeKey>,
    pub allows_overview: bool,
    /// Whether the stage asks for the height that its picture needs.
    pub is_figure: bool,
    /// The diagrams that a figure's run will come to.
    pub upcoming: Vec<Rc<Diagram>>,
    /// `None` until the picture has been fitted.
    pub room: Option<Room>,
    pub measurer: CanvasMeasurer,
    pub height_asked: f64,
}

impl Fitting {
    pub fn typesetter(&self) -> Typesetter<'_> {
        Typesetter { measurer: &self.measurer, language: self.language }
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject {
            source: &self.source,
            unfolded: &self.unfolded,
            allows_overview: self.allows_overview,
            typesetter: self.typesetter(),
        }
    }
}
