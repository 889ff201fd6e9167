//! What has become of a producer's publishes and requests so far.

use warren::scenario::NodeKey;
use warren::simulation::Producer;
use warren::text::Phrase;
use yew::prelude::*;

use super::words;
use crate::language::use_say;
use crate::player::{Player, use_ui_tick};

#[derive(PartialEq, Properties)]
pub struct OutcomesProps {
    pub player: Player,
    pub node: NodeKey,
}

#[component]
pub fn Outcomes(OutcomesProps { player, node }: &OutcomesProps) -> Html {
    let say = use_say();
    use_ui_tick(player);
    let Some(counts) = player.read(|simulation| simulation.producer(node).map(counts)) else {
        return Html::default();
    };
    html! {
        <dl class="outcomes">
            for (label, count) in counts { <div><dt>{ say(label) }</dt><dd>{ count }</dd></div> }
        </dl>
    }
}

/// Which counts are listed depends only on the settings, so that the form below does not move as the run plays.
fn counts(producer: &Producer) -> Vec<(Phrase, u64)> {
    use warren::playback::words::{late_replies, missed_nacks, nacked, returned, stray_replies, timed_out};
    let (spec, requests, awaits) = (&producer.spec, &producer.requests, producer.awaits_replies);
    let counts = [
        (spec.confirms, words::confirmed(), producer.confirmed),
        (spec.confirms, nacked(), producer.nacked),
        (!spec.confirms, missed_nacks(), producer.missed_nacks),
        (true, returned(), producer.returned),
        (spec.resend.is_some(), words::resent(), producer.resent),
        (awaits, words::answered(), requests.replies),
        (awaits, words::unanswered(), requests.unanswered),
        (awaits, timed_out(), requests.timeouts),
        (awaits, late_replies(), requests.late_replies),
        (awaits, stray_replies(), requests.stray_replies),
    ];
    counts.into_iter().filter(|(is_listed, ..)| *is_listed).map(|(_, label, count)| (label, count)).collect()
}
