//! What changes on a picture as a run plays: dots, the slots of cards, counts and badges. The page and the SVG writer
//! both draw these from here.

pub mod dots;
pub mod gauges;
mod painter;
pub mod status;
pub mod words;

pub use painter::{Ink, Painter, letter};
