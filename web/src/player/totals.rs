//! What has become of the messages so far.

use warren::simulation::words::drop_reason;
use warren::text::Phrase;
use yew::prelude::*;

use super::{Player, live, words};
use crate::markup::{Tag, button, tag};

/// `on_losses` makes buttons of the dead-lettered and dropped totals.
pub fn totals(player: &Player, on_losses: Option<Callback<()>>) -> Html {
    live(player, move |player, language| {
        let counters = player.read(|simulation| simulation.broker().counters().clone());
        let total = |name: &'static str, count: u64, unit: Phrase| {
            let figure = |around: Tag| {
                let class = if count > 0 { "some" } else { "" };
                let number = tag("b").class(class).set("data-total", name).child(count.to_string());
                around.child(number).child(" ").say(unit, language)
            };
            match on_losses.clone().filter(|_| matches!(name, "dead-lettered" | "dropped")) {
                Some(show) => tag("li").child(figure(button(move |_| show.emit(())))),
                None => figure(tag("li")),
            }
        };
        let mut reasons = String::new();
        for (reason, count) in counters.drops() {
            reasons += if reasons.is_empty() { "" } else { "\n" };
            reasons += &words::times(drop_reason(reason), count).say(language);
        }
        tag("ul")
            .class("totals")
            .child(total("published", counters.published, words::published()))
            .child(total("acked", counters.acked, words::acked()))
            .child(total("dead-lettered", counters.dead_lettered, words::dead_lettered()))
            .child(total("dropped", counters.dropped(), words::dropped()).set("title", reasons))
            .maybe((counters.returned > 0).then(|| total("returned", counters.returned, words::returned())))
    })
}
