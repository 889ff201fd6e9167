//! One message: where it ended, why it missed a queue, and each step on its way.

use gloo::timers::callback::Timeout;
use warren::broker::{DropReason, MessageId, Place};
use warren::explain::{Explanation, Inquiry, Journey, StepKind};
use warren::scenario::{Edit, NodeKey};
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};
use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::answer::answer;
use super::parts::{key, name, topology_stamp};
use super::tester::Probe;
use super::{steps, words};
use crate::icons;
use crate::language::use_language;
use crate::player::{Light, Player, use_pulse};

/// Events that one render reads. A longer replay goes on in the next.
const EVENTS_AT_ONCE: usize = 100_000;
/// With more missed queues than this, they are a menu.
const MOST_BUTTONS: usize = 12;

#[derive(PartialEq, Properties)]
pub struct JourneyProps {
    pub player: Player,
    pub message: MessageId,
    pub on_fix: Option<Callback<Edit>>,
    pub on_back: Callback<MouseEvent>,
    pub on_test: Callback<Probe>,
}

#[component]
pub fn JourneyView(props: &JourneyProps) -> Html {
    let (JourneyProps { player, message, .. }, language) = (props, use_language());
    use_pulse(player);
    let kept = use_mut_ref(|| player.history(|history| Inquiry::begin(history, *message)));
    let inquiry = &mut *kept.borrow_mut();
    let ahead = player.view(|moment| moment.horizon());
    let is_ready = player.history(|history| {
        if inquiry.message() != *message {
            *inquiry = Inquiry::begin(history, *message);
        }
        inquiry.update(history, ahead, EVENTS_AT_ONCE)
    });
    let journey = inquiry.journey().filter(|_| is_ready);

    let progress =
        journey.as_ref().map(|journey| (journey.steps.len(), journey.ends.iter().map(|end| end.at).max()));
    let asked =
        use_memo((*message, player.asked_about(), progress, topology_stamp(player)), |(_, asked, ..)| {
            player.read(|now| question(inquiry, journey.as_ref()?, now, asked.clone()))
        });
    let light = journey.as_ref().map(|journey| {
        player.view(|moment| {
            let names = inquiry.names(moment.simulation);
            let light = Light::of_journey(moment.diagram, names, journey);
            match &*asked {
                Some((queue, explanation)) => light.with_miss(names, queue, explanation.obstacle),
                None => light,
            }
        })
    });
    let (lighter, render) = (player.clone(), use_force_update());
    use_effect(move || {
        lighter.set_light(light);
        let next = (!is_ready).then(|| Timeout::new(0, move || render.force_update()));
        || drop(next)
    });
    let heading = use_node_ref();
    use_effect_with(heading.clone(), |heading| {
        // The row that was pressed has gone with its list.
        let is_lost =
            gloo::utils::document().active_element().is_none_or(|focused| focused.tag_name() == "BODY");
        let _ = heading.cast::<HtmlElement>().filter(|_| is_lost).map(|heading| heading.focus());
    });

    let published = player.read(|simulation| simulation.broker().next_message_id().0);
    let neighbour = |id: Option<u64>| id.map(|id| select(player, MessageId(id)));
    let title = journey.as_ref().map(|journey| key(player, &journey.content.routing_key));
    let body = match &journey {
        Some(journey) => body(props, journey, inquiry, (*asked).as_ref(), language),
        None => {
            html! { <p class="note" role="status">{ if is_ready { words::not_published() } else { words::replaying() }.say(language) }</p> }
        }
    };
    html! {
        <>
            <header class="journey-head">
                { icons::BACK.button("quiet", words::all_messages().say(language), props.on_back.clone()) }
                <h2 ref={heading} tabindex="-1">{ title }<span class="note">{ words::message_number(message.0).say(language) }</span></h2>
                { icons::UP.button("quiet", words::next_message().say(language), neighbour(Some(message.0 + 1).filter(|&id| id < published))) }
                { icons::DOWN.button("quiet", words::previous_message().say(language), neighbour(message.0.checked_sub(1))) }
            </header>
            { body }
        </>
    }
}

fn select(player: &Player, message: MessageId) -> Callback<MouseEvent> {
    let player = player.clone();
    Callback::from(move |_| player.select_message(Some(message)))
}

/// The queue that was asked about or, if the message went nowhere or a miss looks like a mistake, the nearest.
fn question(
    inquiry: &Inquiry,
    journey: &Journey,
    now: &Simulation,
    asked: Option<NodeKey>,
) -> Option<(NodeKey, Explanation)> {
    use DropReason::{DeadLetterUnroutable, MissingDeadLetterExchange, MissingExchange, Unroutable};
    let went_nowhere = journey.ends.iter().any(|end| {
        end.kind == StepKind::Returned
            || matches!(
                end.drop,
                Some(Unroutable | DeadLetterUnroutable | MissingExchange | MissingDeadLetterExchange)
            )
    });
    let is_asked = asked.is_some();
    let queue = asked.or_else(|| inquiry.nearest_miss(now))?;
    let explanation = inquiry.why_not(now, &queue);
    (is_asked || went_nowhere || explanation.is_slip).then_some((queue, explanation))
}

fn body(
    props: &JourneyProps,
    journey: &Journey,
    inquiry: &Inquiry,
    asked: Option<&(NodeKey, Explanation)>,
    language: Language,
) -> Html {
    let player = &props.player;
    let relative = |message: MessageId, name: Phrase| {
        html! { <button type="button" class="chip" onclick={select(player, message)}>{ name.say(language) }</button> }
    };
    let parent = journey.parent.map(|parent| relative(parent, words::republished_from(parent.0)));
    let relatives = parent
        .into_iter()
        .chain(journey.children.iter().map(|&child| relative(child, words::republished_as(child.0))));
    let (missed, probe) =
        player.read(|now| (missed_queues(inquiry, now), Probe::like(inquiry.names(now), journey)));
    let test = probe.map(|probe| {
        let onclick = props.on_test.reform(move |_| probe.clone());
        html! { <button type="button" class="chip" {onclick}>{ words::test_this_key().say(language) }</button> }
    });
    html! {
        <>
            { steps::ends(&journey.ends, language) }
            <div class="chips">{ for relatives }</div>
            <section hidden={missed.is_empty() && asked.is_none()}>
                <h3>{ words::why_not().say(language) }</h3>
                { chooser(player, missed, asked.map(|(queue, _)| queue), language) }
                <div role="status">{ asked.map(|(_, explanation)| answer(explanation, player, props.on_fix.as_ref(), language)) }</div>
            </section>
            <section>
                <h3>{ words::journey().say(language) }</h3>
                { steps::steps(journey, player.read(Simulation::now), language) }
            </section>
            { steps::headers(&journey.latest, language) }
            <div class="chips">{ test }</div>
        </>
    }
}

fn missed_queues(inquiry: &Inquiry, now: &Simulation) -> Vec<NodeKey> {
    let missed = now.broker().queues().filter(|(id, _)| !inquiry.was_routed_to(*id));
    missed.filter_map(|(id, _)| now.node_at(Place::Queue(id))).collect()
}

fn chooser(player: &Player, queues: Vec<NodeKey>, asked: Option<&NodeKey>, language: Language) -> Html {
    if queues.len() <= MOST_BUTTONS {
        let button = |queue: NodeKey| {
            let (player, name, is_asked) = (player.clone(), name(&queue, language), asked == Some(&queue));
            let onclick = move |_| player.ask_about(Some(queue.clone()));
            html! { <button type="button" class="chip" aria-pressed={is_asked.to_string()} {onclick}>{ icons::QUEUE.html() }{ name }</button> }
        };
        return html! { <div class="chips">{ for queues.into_iter().map(button) }</div> };
    }
    let options: Html = queues
        .iter()
        .map(|queue| html! { <option selected={asked == Some(queue)}>{ name(queue, language) }</option> })
        .collect();
    let (player, is_none) = (player.clone(), asked.is_none_or(|asked| !queues.contains(asked)));
    let onchange = move |event: Event| {
        let index = usize::try_from(event.target_unchecked_into::<HtmlSelectElement>().selected_index() - 1);
        player.ask_about(index.ok().and_then(|index| queues.get(index).cloned()));
    };
    html! {
        <select aria-label={words::missed_queue().say(language)} {onchange}>
            <option selected={is_none}>{ words::choose_a_queue().say(language) }</option>
            { options }
        </select>
    }
}
