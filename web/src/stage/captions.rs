//! The words along the bottom of the stage, which follow the run.

use warren::diagram::{MOST_EDGES, MOST_NODES, text};
use warren::scenario::LinkKind;
use warren::scenario::units::print_duration;
use warren::simulation::{Restart, StopReason};
use warren::text::Language;
use warren::time::MILLISECOND;

use super::{brush, words};
use crate::markup::{Tag, div, tag};
use crate::player::Player;

/// How long a restart is announced for: some six seconds, at any speed.
const RESTART_HOPS: f64 = 8.0;

/// Says why there is nothing to see or why nothing moves, and that the broker has restarted.
pub fn notice(player: &Player, language: Language) -> Tag {
    player.view(|moment| {
        let too_large = || moment.diagram.too_large.then(|| words::too_large(MOST_NODES, MOST_EDGES));
        let notice = moment.halt.map(StopReason::phrase).or_else(too_large);
        let is_recent = |restart: &Restart| moment.now < restart.at as f64 + RESTART_HOPS * moment.hop;
        let restart = moment.simulation.last_restart().filter(is_recent);
        let restart = restart.map(|Restart { at, messages_lost, queues_lost }| {
            words::restarted(print_duration(at - at % MILLISECOND), messages_lost, queues_lost)
        });

        div(if restart.is_some() { "stage-notice restarted" } else { "stage-notice" })
            .set("role", "status")
            .maybe(notice.or(restart).map(|notice| tag("p").say(notice, language)))
    })
}

/// Which colour and letter is which routing key.
pub fn legend(player: &Player, language: Language) -> Tag {
    let mut list = tag("ul").class("stage-legend").label("aria-label", words::routing_keys(), language);
    player.view(|moment| {
        for (colour, key) in moment.palette.keys() {
            let mark =
                tag("i").set("class", format!("key-{colour}")).set("data-letter", brush::letter(colour));
            list.add(tag("li").class("code").child(mark).child(text::key(&key)));
        }
        if moment.palette.has_overflowed() {
            list.add(tag("li").child(tag("i")).say(words::other_keys(), language));
        }
        if moment.diagram.edges.iter().any(|edge| edge.kind == LinkKind::DeadLetter) {
            list.add(tag("li").child(tag("i").class("diamond")).say(words::dead_letter(), language));
        }
    });
    list
}
