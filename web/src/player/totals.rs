//! What has become of the messages so far.

use warren::simulation::words::drop_reason;
use warren::text::Phrase;
use yew::prelude::*;

use super::{Player, use_ui_tick, words};
use crate::language::use_language;

#[derive(PartialEq, Properties)]
pub struct TotalsProps {
    pub player: Player,
    /// Makes buttons of the dead-lettered and dropped totals.
    #[prop_or_default]
    pub on_losses: Option<Callback<MouseEvent>>,
}

#[component]
pub fn Totals(TotalsProps { player, on_losses }: &TotalsProps) -> Html {
    use_ui_tick(player);
    let language = use_language();
    let counters = player.read(|simulation| simulation.broker().counters().clone());
    let lost = player.read(|simulation| simulation.lost());
    let total = |name: &'static str, count: u64, unit: Phrase| {
        html! { <><b class={(count > 0).then_some("some")} data-total={name}>{ count }</b>{ " " }{ unit.say(language) }</> }
    };
    let loss = |total: Html| match on_losses {
        Some(onclick) => html! { <button type="button" {onclick}>{ total }</button> },
        None => total,
    };
    let reasons: Vec<_> = counters
        .drops()
        .map(|(reason, count)| words::times(drop_reason(reason), count).say(language))
        .collect();
    html! {
        <ul class="totals">
            <li>{ total("published", counters.published, words::published()) }</li>
            <li>{ total("acked", counters.acked, words::acked()) }</li>
            if lost > 0 {
                <li>{ total("lost", lost, words::lost_after_ack()) }</li>
            }
            <li>{ loss(total("dead-lettered", counters.dead_lettered, words::dead_lettered())) }</li>
            <li title={reasons.join("\n")}>{ loss(total("dropped", counters.dropped(), words::dropped())) }</li>
            if counters.returned > 0 {
                <li>{ total("returned", counters.returned, words::returned()) }</li>
            }
        </ul>
    }
}
