//! The broker's queues, exchanges and bindings as a table, which works where the picture is too large to draw.

mod listing;
mod rows;
pub mod words;

use std::rc::Rc;

use yew::prelude::*;

use self::listing::Listing;
use self::rows::Section;
use super::workspace::{Command, on};
use super::{PlayerProps, tabs};
use crate::language::use_say;
use crate::player::{Player, use_ui_tick};
use crate::{events, icons};

/// Changes whenever the broker's ids may mean other things: after a change to its topology, an edit or a reset.
#[derive(Clone)]
struct Revision(Rc<warren::diagram::Diagram>, u64);

impl Revision {
    fn of(player: &Player) -> Self {
        Self(player.diagram(), player.read(|simulation| simulation.topology_changes()))
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

#[component]
pub fn Table(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    use_ui_tick(player);
    let (shown, query) = (use_state_eq(Section::default), use_state_eq(AttrValue::default));
    let counts = use_memo(Revision::of(player), |_| {
        player.read(|simulation| Section::ALL.map(|section| section.rows(simulation).len()))
    });
    let tab_id = |section: Section| format!("table-{}", section as usize);
    let tab = |(section, count): (Section, usize)| {
        let (setter, label) =
            (shown.setter(), html! { <>{ say(section.title()) }{ " " }<small>{ count }</small></> });
        tabs::tab(tab_id(section), section == *shown, Callback::from(move |_| setter.set(section)), label)
    };
    let setter = query.setter();
    let oninput = move |event: InputEvent| setter.set(events::input_value(&event).into());
    html! {
        <section class="table-view" aria-label={say(words::table())}>
            <header>
                <div class="tabs" role="tablist">{ for Section::ALL.into_iter().zip(*counts).map(tab) }</div>
                { icons::CLOSE.button("quiet", say(words::close_table()), on(workspace, || Command::ToggleTable)) }
            </header>
            <input class="input" type="search" spellcheck="false" aria-label={say(words::search())} placeholder={say(words::search())} {oninput} />
            <div class="table-sheet" role="tabpanel" aria-labelledby={tab_id(*shown)}>
                <Listing key={*shown as usize} workspace={workspace.clone()} player={player.clone()} section={*shown} query={(*query).clone()} />
            </div>
        </section>
    }
}
