//! Lessons, incidents and myths in the page: the gallery, and the card that leads through one.

mod banner;
mod card;
mod catalogue;
mod gallery;
mod step;
mod task;
mod words;

use crate::app::address;
use crate::story::{button, prose};
pub use banner::Banner;
pub use card::Card;
pub use catalogue::follow_address;
pub use gallery::Gallery;
pub use words::learn;
use yew::prelude::*;

fn link(look: &'static str, label: String, name: &str) -> Html {
    html! { <a class={classes!("button", look)} href={format!("#{}", address::lesson_fragment(name))}>{ label }</a> }
}
