//! Views that follow a run. They share one component, since each kind of component adds to the download.

use std::rc::Rc;

use warren::text::Language;
use yew::prelude::*;

use super::{Player, use_pulse};
use crate::language::use_language;
use crate::markup::Tag;

type View = Rc<dyn Fn(&Player, Language) -> Tag>;

/// Shows `view`, anew a few times a second while the run changes.
pub fn live(player: &Player, view: impl Fn(&Player, Language) -> Tag + 'static) -> Html {
    mount(player, Rc::new(view))
}

#[inline(never)]
fn mount(player: &Player, view: View) -> Html {
    html! { <Live player={player.clone()} {view} /> }
}

#[derive(Properties)]
struct LiveProps {
    player: Player,
    view: View,
}

impl PartialEq for LiveProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[component]
fn Live(LiveProps { player, view }: &LiveProps) -> Html {
    use_pulse(player);
    view(player, use_language()).into()
}
