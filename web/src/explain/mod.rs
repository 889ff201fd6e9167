//! "Where did my message go?": journeys, the key tester and growing queues. The app and the widget share these.

mod answer;
mod comparison;
mod growing;
mod journey;
mod parts;
mod recent;
mod steps;
mod tester;
pub mod words;

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
pub use growing::Growing;
use warren::scenario::Edit;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use self::journey::Followed;
use self::recent::Recent;
use self::tester::{Probe, Tester};
use crate::language::use_language;
use crate::markup::{Tag, button, div};
use crate::player::{Light, Player, use_pulse};

#[derive(PartialEq, Properties)]
pub struct ExplainProps {
    pub player: Player,
    /// While hidden it does no work and lights nothing, but keeps what was typed.
    #[prop_or(true)]
    pub shown: bool,
    /// Without it, fixes are described but cannot be made.
    #[prop_or_default]
    pub on_fix: Option<Callback<Edit>>,
}

/// What each view is given, and what its controls act on.
struct Panel {
    player: Player,
    on_fix: Option<Callback<Edit>>,
    language: Language,
    kept: Rc<RefCell<Kept>>,
    render: UseForceUpdateHandle,
}

#[derive(Default)]
struct Kept {
    is_testing: bool,
    probe: Option<Probe>,
    /// The row that was pressed goes with its list, so the journey takes the focus. At any other time it must not.
    row_was_pressed: bool,
    /// What the view that is open has worked out.
    followed: Option<Box<Followed>>,
    tester: Option<Box<Tester>>,
    recent: Option<Box<Recent>>,
}

impl Panel {
    fn switch(&self, to_tester: bool) {
        self.kept.borrow_mut().is_testing = to_tester;
        self.player.select_message(None);
        self.render.force_update();
    }

    fn set_probe(&self, probe: Probe) {
        self.kept.borrow_mut().probe = Some(probe);
        self.render.force_update();
    }

    fn test(&self, probe: Probe) {
        self.set_probe(probe);
        self.switch(true);
    }

    /// The panel, and what it lights on the stage.
    fn view(self: &Rc<Self>, kept: &mut Kept) -> (Tag, Option<Light>) {
        let (player, message) = (&self.player, self.player.selected_message());
        let is_tester = kept.is_testing && message.is_none();
        let mode = |to_tester: bool, name: Phrase| {
            let panel = self.clone();
            button(move |_| panel.switch(to_tester))
                .state("aria-pressed", is_tester == to_tester)
                .say(name, self.language)
        };
        let modes =
            div("explain-modes").child(mode(false, words::messages())).child(mode(true, words::test_a_key()));
        let page = div("explain").child(modes);
        let (followed, tester, recent) = (kept.followed.take(), kept.tester.take(), kept.recent.take());
        match message {
            Some(message) => kept
                .followed
                .insert(followed.unwrap_or_else(|| Followed::new(player, message)))
                .view(self, page, message),
            None if is_tester => {
                let typed = kept.probe.clone().filter(|probe| probe.is_possible(player));
                let probe = typed.unwrap_or_else(|| Probe::suggested(player));
                kept.tester.insert(tester.unwrap_or_default()).view(self, page, probe)
            }
            None => {
                (kept.recent.insert(recent.unwrap_or_else(|| Recent::new(player))).view(self, page), None)
            }
        }
    }
}

#[component]
pub fn Explain(ExplainProps { player, shown, on_fix }: &ExplainProps) -> Html {
    use_pulse(player);
    let (language, kept, render) = (use_language(), use_mut_ref(Kept::default), use_force_update());
    let panel = Rc::new(Panel { player: player.clone(), on_fix: on_fix.clone(), language, kept, render });
    let (page, light) = shown.then(|| panel.view(&mut panel.kept.borrow_mut())).unzip();
    if !shown {
        let kept = &mut *panel.kept.borrow_mut();
        (kept.followed, kept.tester, kept.recent) = (None, None, None);
    }
    use_effect_with(player.clone(), |player| {
        let player = player.clone();
        move || player.set_light(None)
    });
    use_effect(move || {
        panel.player.set_light(light.flatten());
        let takes_focus = std::mem::take(&mut panel.kept.borrow_mut().row_was_pressed);
        let is_replaying =
            panel.kept.borrow_mut().followed.as_mut().is_some_and(|followed| followed.settle(takes_focus));
        let next = is_replaying.then(|| Timeout::new(0, move || panel.render.force_update()));
        || drop(next)
    });
    page.map(Html::from).unwrap_or_default()
}
