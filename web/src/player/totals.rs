//! What has become of the messages so far.

use warren::simulation::words::drop_reason;
use warren::text::Phrase;
use yew::prelude::*;

use super::{Player, use_pulse, words};
use crate::language::use_say;

#[derive(PartialEq, Properties)]
pub struct TotalsProps {
    pub player: Player,
    /// Makes buttons of the dead-lettered and dropped totals.
    #[prop_or_default]
    pub on_losses: Option<Callback<()>>,
}

#[component]
pub fn Totals(TotalsProps { player, on_losses }: &TotalsProps) -> Html {
    let say = use_say();
    use_pulse(player);
    let counters = player.read(|simulation| simulation.broker().counters().clone());
    let total = |name: &'static str, count: u64, unit: Phrase, title: Option<String>| {
        let figure = html! { <><b class={classes!((count > 0).then_some("some"))} data-total={name}>{count}</b>{" "}{say(unit)}</> };
        match on_losses.as_ref().filter(|_| matches!(name, "dead-lettered" | "dropped")) {
            Some(show) => {
                html! { <li {title}><button type="button" onclick={show.reform(drop)}>{figure}</button></li> }
            }
            None => html! { <li {title}>{figure}</li> },
        }
    };
    let reasons: Vec<_> =
        counters.drops().map(|(reason, count)| say(words::times(drop_reason(reason), count))).collect();
    let totals = [
        Some(total("published", counters.published, words::published(), None)),
        Some(total("acked", counters.acked, words::acked(), None)),
        Some(total("dead-lettered", counters.dead_lettered, words::dead_lettered(), None)),
        Some(total("dropped", counters.dropped(), words::dropped(), Some(reasons.join("\n")))),
        (counters.returned > 0).then(|| total("returned", counters.returned, words::returned(), None)),
    ];
    html! { <ul class="totals">{for totals.into_iter().flatten()}</ul> }
}
