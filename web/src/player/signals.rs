//! How the page hears of what a player does.

use std::rc::{Rc, Weak};

use yew::prelude::*;

use super::Player;

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    /// Time moved.
    Frame,
    /// Something changed; sent a few times a second at most while playing.
    UiTick,
    /// There is a new diagram.
    Edit,
    /// A message was selected, perhaps the same one again.
    MessageSelected,
    /// Another part of the picture is lit.
    Light,
    /// A run that loops has come to its stop, and waited there.
    LoopEnded,
}

/// Signals arrive for as long as this is kept.
pub type Subscription = Rc<Subscriber>;
pub type Subscriber = dyn Fn(Signal);

impl Player {
    #[must_use]
    pub fn subscribe(&self, subscription: Subscription) -> Subscription {
        let mut subscribers = self.0.subscribers.borrow_mut();
        subscribers.retain(|subscriber| subscriber.strong_count() > 0);
        subscribers.push(Rc::downgrade(&subscription));
        subscription
    }

    /// An event handler that acts on this player.
    pub fn callback<T: 'static>(&self, action: impl Fn(&Player, T) + 'static) -> Callback<T> {
        let player = self.clone();
        Callback::from(move |input| action(&player, input))
    }

    pub(super) fn signal(&self, signal: Signal) {
        self.0.signals_sent.set(self.0.signals_sent.get().wrapping_add(1));
        let subscribers = self.0.subscribers.borrow().clone();
        subscribers.iter().filter_map(Weak::upgrade).for_each(|subscriber| subscriber(signal));
    }
}

#[derive(PartialEq, Properties)]
pub struct PlayerProps {
    pub player: Player,
}

/// Renders the calling component again a few times a second while the run changes.
#[hook]
pub fn use_ui_tick(player: &Player) {
    use_signal(player, Signal::UiTick);
}

/// Renders the calling component again at each `wanted` signal.
#[hook]
pub fn use_signal(player: &Player, wanted: Signal) {
    let (render, sent) = (use_force_update(), player.0.signals_sent.get());
    use_effect_with(player.clone(), move |player| {
        // On a busy page, signals can come between the first render and this effect.
        if player.0.signals_sent.get() != sent {
            render.force_update();
        }
        let subscription = player.subscribe(Rc::new(move |signal| {
            if signal == wanted {
                render.force_update();
            }
        }));
        move || drop(subscription)
    });
}
