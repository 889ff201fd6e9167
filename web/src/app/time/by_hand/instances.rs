//! Pausing, crashing and scaling the instances of a producer or consumer.

use warren::scenario::{FieldName, Kind, Literal, NodeKey, NodeKind, Statement, limits};
use warren::simulation::Simulation;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Offer, button, on_node};
use crate::app::PlayerProps;
use crate::app::time::renamed::shown_name;
use crate::app::time::words;
use crate::app::workspace::Handle;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

/// How many instances there are, and how many of those are in each state.
pub struct InstanceCounts {
    all: usize,
    paused: usize,
    connected: usize,
}

impl InstanceCounts {
    pub fn of(simulation: &Simulation, node: &NodeKey) -> Option<Self> {
        let states: Vec<_> = match node.kind {
            NodeKind::Producer => {
                let (producer, now) = (simulation.producer(node)?, simulation.now());
                let has_started = producer.spec.start <= now;
                producer
                    .instances
                    .iter()
                    .map(|one| (one.paused, has_started && !one.is_crashed(now)))
                    .collect()
            }
            _ => simulation
                .consumer(node)?
                .instances
                .iter()
                .map(|one| (one.paused, one.is_connected()))
                .collect(),
        };
        let count = |test: fn(&&(bool, bool)) -> bool| states.iter().filter(test).count();
        Some(Self { all: states.len(), paused: count(|state| state.0), connected: count(|state| state.1) })
    }

    /// What can be done to all of them at once.
    pub fn offers(&self, node: &NodeKey) -> Vec<Offer> {
        let toggle = match self.paused == self.all && self.all > 0 {
            true => (words::resume(node.kind.noun()), Some(on_node(Kind::Resume, node))),
            false => (words::pause(node.kind.noun()), (self.all > 0).then(|| on_node(Kind::Pause, node))),
        };
        vec![toggle, (words::crash(), (self.connected > 0).then(|| on_node(Kind::Crash, node)))]
    }

    /// What can be done with `some` of them.
    fn offers_for_some(&self, node: &NodeKey, some: usize) -> Vec<Offer> {
        let with = |kind, count: usize| -> Statement {
            on_node(kind, node).with(FieldName::Instances, Literal::Word(count.to_string()))
        };
        let more = (self.all + some).min(limits::INSTANCES as usize);
        let mut offers = vec![
            (words::add_instances(some), (more > self.all).then(|| with(Kind::Scale, more))),
            (
                words::remove_instances(some),
                (self.all > 0).then(|| with(Kind::Scale, self.all.saturating_sub(some))),
            ),
        ];
        if self.all > 1 {
            offers.extend([
                (words::pause_some(some), (self.paused < self.all).then(|| with(Kind::Pause, some))),
                (words::resume_some(some), (self.paused > 0).then(|| with(Kind::Resume, some))),
                (words::crash_some(some), (self.connected > 0).then(|| with(Kind::Crash, some))),
            ]);
        }
        offers
    }
}

#[derive(PartialEq, Properties)]
pub struct InstancesProps {
    pub workspace: Handle,
    pub player: Player,
    pub node: NodeKey,
}

#[component]
pub fn Instances(InstancesProps { workspace, player, node }: &InstancesProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let some = use_state(|| 1);
    let shown = shown_name(workspace, player, node);
    let Some(counts) = player.read(|simulation| InstanceCounts::of(simulation, &shown)) else {
        return Html::default();
    };
    let oninput = {
        let some = some.setter();
        move |event: InputEvent| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value().parse().unwrap_or(1);
            some.set(usize::clamp(typed, 1, limits::INSTANCES as usize));
        }
    };
    let props = PlayerProps { workspace: workspace.clone(), player: player.clone() };
    let title = words::instances(counts.all).say(language);
    html! {
        <div class="instances" role="group" aria-label={title.clone()}>
            <div class="heading">
                <span>{ title }</span>
                <label>
                    { words::at_a_time().say(language) }
                    <input class="input" type="number" min="1" max={limits::INSTANCES.to_string()} placeholder="1" {oninput} />
                </label>
            </div>
            <div class="actions">
                for offer in counts.offers_for_some(node, *some) { { button(&props, offer, language) } }
            </div>
        </div>
    }
}
