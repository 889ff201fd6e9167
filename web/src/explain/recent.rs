//! The latest messages, newest first: the way to one that is gone, and the keyboard's way to any.

use warren::explain::Roster;
use warren::time::clock;
use yew::prelude::*;

use super::parts::{key, look, note};
use super::{Panel, words};
use crate::markup::{Tag, button, tag};
use crate::player::Player;

const ROWS: usize = 30;

pub struct Recent {
    roster: Roster,
    list: NodeRef,
}

impl Recent {
    pub fn new(player: &Player) -> Box<Self> {
        Box::new(Self {
            roster: player.history(|history| Roster::new(history, ROWS)),
            list: NodeRef::default(),
        })
    }

    pub fn view(&mut self, panel: &Panel, page: Tag) -> Tag {
        let (player, language) = (&panel.player, panel.language);
        // Rows stand still while someone aims at one.
        if !(self.is_aimed_at() && player.is_playing()) {
            player.history(|history| self.roster.update(history));
        }
        let messages = &self.roster.messages;
        let mut list = tag("ul").class("recent").node_ref(&self.list).label(
            "aria-label",
            words::recent_messages(),
            language,
        );
        for listed in messages.iter().rev() {
            let ((kind, state), message, chooser) = (listed.state(), listed.message, player.clone());
            let (class, icon) = look(kind);
            let state =
                tag("span").set("class", "state ".to_owned() + class).child(tag("span").say(state, language));
            let kept = panel.kept.clone();
            let row = button(move |_| {
                kept.borrow_mut().row_was_pressed = true;
                chooser.select_message(Some(message));
            })
            .child(tag("time").child(clock(listed.at)))
            .child(key(player, &listed.content.routing_key))
            .child(state.child(icon));
            list.add(tag("li").key(message.0).child(row));
        }
        let prompt = if messages.is_empty() { words::no_messages_yet() } else { words::click_a_message() };
        page.child(note("p", prompt, language)).child(list)
    }

    fn is_aimed_at(&self) -> bool {
        let aim =
            if crate::media::holds("(hover: hover)") { ":hover, :focus-within" } else { ":focus-within" };
        self.list.cast::<web_sys::Element>().is_some_and(|list| list.matches(aim).unwrap_or(false))
    }
}
