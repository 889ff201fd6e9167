//! Why a routing does or does not reach a queue.

mod align;
mod answer;
mod blocked;
mod compare;
mod explainer;
mod header;
mod hop;
mod key;
mod search;
pub(super) mod similarity;
mod unconnected;
pub(super) mod words;

pub use align::topic_matches;
pub(super) use explainer::RouteExplainer;
pub(super) use hop::how;
pub(crate) use key::with_ascii_dots;
