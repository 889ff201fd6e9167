//! One message: where it ended, why it missed a queue, and each step on its way.

use gloo::timers::callback::Timeout;
use warren::broker::MessageId;
use warren::explain::Journey;
use warren::scenario::NodeKey;
use warren::simulation::Simulation;
use warren::text::Phrase;
use yew::prelude::*;

use super::answer::answer;
use super::panel::Panel;
use super::parts::{key, name, use_light};
use super::tester::Probe;
use super::tracked::TrackedMessage;
use super::{content, steps, words};
use crate::events::selected_index;
use crate::icons;
use crate::player::{Player, use_ui_tick};

/// With more missed queues than this, they are a menu.
const MOST_BUTTONS: usize = 12;

#[derive(PartialEq, Properties)]
pub struct JourneyProps {
    pub panel: Panel,
    pub message: MessageId,
    /// Set to the heading, which can take the focus.
    pub heading: NodeRef,
    pub on_back: Callback<MouseEvent>,
    pub on_test: Callback<Probe>,
}

#[component]
pub fn JourneyView(props: &JourneyProps) -> Html {
    let Panel { player, language, .. } = &props.panel;
    use_ui_tick(player);
    let tracked = use_mut_ref(|| TrackedMessage::new(player, props.message));
    let tracked = &mut *tracked.borrow_mut();
    let journey = tracked.catch_up(player, props.message);
    use_light(player, journey.as_ref().map(|journey| tracked.light(player, journey)));

    let (render, is_ready) = (use_force_update(), tracked.is_ready);
    use_effect(move || {
        let replay_more = (!is_ready).then(|| Timeout::new(0, move || render.force_update()));
        || drop(replay_more)
    });

    let why_none = match player.history(|history| history.start().broker().next_message_id()) {
        first if props.message < first => words::before_history(),
        _ if is_ready => words::not_published(),
        _ => words::replaying(),
    };
    html! {
        <>
            { header(props, journey.as_ref()) }
            if let Some(journey) = &journey {
                { body(props, tracked, journey) }
            } else {
                <p class="note" role="status">{ why_none.say(*language) }</p>
            }
        </>
    }
}

fn header(props: &JourneyProps, journey: Option<&Journey>) -> Html {
    let (player, language, MessageId(id)) = (&props.panel.player, props.panel.language, props.message);
    let published = player.read(|simulation| simulation.broker().next_message_id().0);
    let [next, previous] = [Some(id + 1).filter(|&id| id < published), id.checked_sub(1)]
        .map(|id| id.map(|id| select(player, MessageId(id))));
    html! {
        <header class="journey-head">
            { icons::BACK.button("quiet", words::all_messages().say(language), props.on_back.clone()) }
            <h2 ref={&props.heading} tabindex="-1">
                if let Some(journey) = journey {
                    { key(player, &journey.content.routing_key) }
                }
                <span class="note">{ words::message_number(id).say(language) }</span>
            </h2>
            { icons::UP.button("quiet", words::next_message().say(language), next) }
            { icons::DOWN.button("quiet", words::previous_message().say(language), previous) }
        </header>
    }
}

fn body(
    JourneyProps { panel, on_test, .. }: &JourneyProps,
    tracked: &TrackedMessage,
    journey: &Journey,
) -> Html {
    let (player, language, miss) = (&panel.player, panel.language, tracked.miss.as_ref());
    let chip = |name: Phrase, onclick: Callback<MouseEvent>| {
        html! { <button type="button" class="chip" {onclick}>{ name.say(language) }</button> }
    };
    let missed = player.read(|now| tracked.missed_queues(now));
    let probe = player.read(|now| Probe::like(tracked.tracker.names(now), journey));
    let has_no_miss = missed.is_empty() && miss.is_none();
    html! {
        <>
            { steps::ends(&journey.ends, language) }
            <div class="chips">
                if let Some(request) = journey.request {
                    { chip(words::reply_to(request.0), select(player, request)) }
                } else if let Some(parent) = journey.parent {
                    { chip(words::republished_from(parent.0), select(player, parent)) }
                }
                for reply in &journey.replies {
                    { chip(words::answered_by(reply.0), select(player, *reply)) }
                }
                for child in &journey.children {
                    { chip(words::republished_as(child.0), select(player, *child)) }
                }
            </div>
            <section hidden={has_no_miss}>
                <h3>{ words::why_not().say(language) }</h3>
                { queue_chooser(panel, missed, miss.map(|(queue, _)| queue)) }
                <div role="status">
                    if let Some((_, explanation)) = miss {
                        { answer(panel, explanation) }
                    }
                </div>
            </section>
            { content::body(&journey.content, language) }
            { steps::steps(journey, player.read(Simulation::now), language) }
            { content::properties(&journey.latest, language) }
            { content::headers(&journey.latest, language) }
            <div class="chips">
                if let Some(probe) = probe {
                    { chip(words::test_this_key(), on_test.reform(move |_| probe.clone())) }
                }
            </div>
        </>
    }
}

fn select(player: &Player, message: MessageId) -> Callback<MouseEvent> {
    player.callback(move |player, _| player.select_message(Some(message)))
}

fn queue_chooser(
    Panel { player, language, .. }: &Panel,
    queues: Vec<NodeKey>,
    asked: Option<&NodeKey>,
) -> Html {
    if queues.len() <= MOST_BUTTONS {
        let ask = |queue: NodeKey| player.callback(move |player, _| player.ask_about(Some(queue.clone())));
        return html! {
            <div class="chips">
                for queue in &queues {
                    <button type="button" class="chip" aria-pressed={(asked == Some(queue)).to_string()} onclick={ask(queue.clone())}>
                        { icons::QUEUE.html() }{ name(queue, *language) }
                    </button>
                }
            </div>
        };
    }
    let choices = queues.clone();
    let onchange = player.callback(move |player, event| {
        let chosen = selected_index(&event).checked_sub(1).and_then(|index| choices.get(index));
        player.ask_about(chosen.cloned());
    });
    html! {
        <select aria-label={words::missed_queue().say(*language)} {onchange}>
            <option selected={asked.is_none_or(|asked| !queues.contains(asked))}>
                { words::choose_a_queue().say(*language) }
            </option>
            for queue in &queues {
                <option selected={asked == Some(queue)}>{ name(queue, *language) }</option>
            }
        </select>
    }
}
