//! One message: where it ended, why it missed a queue, and each step on its way.

use std::rc::Rc;

use warren::broker::{DropReason, MessageId, Place};
use warren::explain::{Explanation, Inquiry, Journey, StepKind};
use warren::scenario::NodeKey;
use warren::simulation::Simulation;
use warren::text::Phrase;
use warren::time::Micros;
use web_sys::HtmlElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::answer::answer;
use super::parts::{TopologyStamp, key, name, note};
use super::tester::Probe;
use super::{Panel, steps, words};
use crate::icons::{self, Icon};
use crate::markup::{Tag, button, chosen, div, option, tag};
use crate::player::{Light, Player};

/// Events that one render reads. A longer replay goes on in the next.
const EVENTS_AT_ONCE: usize = 100_000;
/// With more missed queues than this, they are a menu.
const MOST_BUTTONS: usize = 12;

/// A queue, and why the message is not in it.
type Asked = (NodeKey, Explanation);

/// All that the answer about a missed queue depends on.
#[derive(PartialEq)]
struct Grounds {
    message: MessageId,
    queue: Option<NodeKey>,
    progress: Option<(usize, Option<Micros>)>,
    topology: TopologyStamp,
}

pub struct Followed {
    inquiry: Inquiry,
    is_ready: bool,
    grounds: Option<Grounds>,
    asked: Option<Asked>,
    heading: NodeRef,
}

impl Followed {
    pub fn new(player: &Player, message: MessageId) -> Box<Self> {
        let inquiry = player.history(|history| Inquiry::begin(history, message));
        Box::new(Self { inquiry, is_ready: false, grounds: None, asked: None, heading: NodeRef::default() })
    }

    /// Follows each render. Returns whether there is more of the run to replay.
    pub fn settle(&mut self, takes_focus: bool) -> bool {
        if takes_focus {
            let _ = self.heading.cast::<HtmlElement>().map(|heading| heading.focus());
        }
        !self.is_ready
    }

    pub fn view(&mut self, panel: &Rc<Panel>, page: Tag, message: MessageId) -> (Tag, Option<Light>) {
        let player = &panel.player;
        let journey = self.catch_up(player, message);
        let page = page.child(self.head(panel, journey.as_ref()));
        let Some(journey) = journey else {
            let why = if self.is_ready { words::not_published() } else { words::replaying() };
            return (page.child(note("p", why, panel.language).set("role", "status")), None);
        };
        let light = player.view(|moment| {
            let names = self.inquiry.names(moment.simulation);
            let light = Light::of_journey(moment.diagram, names, &journey);
            match &self.asked {
                Some((queue, explanation)) => light.with_miss(names, queue, explanation.obstacle),
                None => light,
            }
        });
        (self.body(panel, page, &journey), Some(light))
    }

    fn catch_up(&mut self, player: &Player, message: MessageId) -> Option<Journey> {
        let (inquiry, ahead) = (&mut self.inquiry, player.view(|moment| moment.horizon()));
        self.is_ready = player.history(|history| {
            if inquiry.message() != message {
                *inquiry = Inquiry::begin(history, message);
            }
            inquiry.update(history, ahead, EVENTS_AT_ONCE)
        });
        let journey = inquiry.journey().filter(|_| self.is_ready);
        let progress = journey
            .as_ref()
            .map(|journey| (journey.steps.len(), journey.ends.iter().map(|end| end.at).max()));
        let grounds =
            Grounds { message, queue: player.asked_about(), progress, topology: TopologyStamp::of(player) };
        if self.grounds.as_ref() != Some(&grounds) {
            self.asked = player.read(|now| question(inquiry, journey.as_ref()?, now, player.asked_about()));
            self.grounds = Some(grounds);
        }
        journey
    }

    fn head(&self, panel: &Rc<Panel>, journey: Option<&Journey>) -> Tag {
        let (player, language, MessageId(id)) = (&panel.player, panel.language, self.inquiry.message());
        let published = player.read(|simulation| simulation.broker().next_message_id().0);
        let neighbour = |icon: Icon, name: Phrase, id: Option<u64>| {
            let button = icon.square("quiet", name.say(language));
            match id {
                Some(id) => button.on_click(select(player, MessageId(id))),
                None => button.flag("disabled", true),
            }
        };
        let title = tag("h2")
            .node_ref(&self.heading)
            .set("tabindex", "-1")
            .maybe(journey.map(|journey| key(player, &journey.content.routing_key)))
            .child(note("span", words::message_number(id), language));
        let back = panel.clone();
        tag("header")
            .class("journey-head")
            .child(
                icons::BACK
                    .square("quiet", words::all_messages().say(language))
                    .on_click(move |_| back.switch(false)),
            )
            .child(title)
            .child(neighbour(icons::UP, words::next_message(), Some(id + 1).filter(|&id| id < published)))
            .child(neighbour(icons::DOWN, words::previous_message(), id.checked_sub(1)))
    }

    fn body(&self, panel: &Rc<Panel>, page: Tag, journey: &Journey) -> Tag {
        let (player, language, asked) = (&panel.player, panel.language, self.asked.as_ref());
        let relative =
            |message, name: Phrase| button(select(player, message)).class("chip").say(name, language);
        let mut relatives = div("chips")
            .maybe(journey.parent.map(|parent| relative(parent, words::republished_from(parent.0))));
        for &child in &journey.children {
            relatives.add(relative(child, words::republished_as(child.0)));
        }
        let (missed, probe) = player
            .read(|now| (missed_queues(&self.inquiry, now), Probe::like(self.inquiry.names(now), journey)));
        let why_not = tag("section")
            .flag("hidden", missed.is_empty() && asked.is_none())
            .child(tag("h3").say(words::why_not(), language))
            .child(chooser(panel, missed, asked.map(|(queue, _)| queue)))
            .child(
                div("").set("role", "status").maybe(asked.map(|(_, explanation)| answer(panel, explanation))),
            );
        let test = probe.map(|probe| {
            let panel = panel.clone();
            button(move |_| panel.test(probe.clone())).class("chip").say(words::test_this_key(), language)
        });
        page.child(steps::ends(&journey.ends, language))
            .child(relatives)
            .child(why_not)
            .child(steps::steps(journey, player.read(Simulation::now), language))
            .maybe(steps::headers(&journey.latest, language))
            .child(div("chips").maybe(test))
    }
}

fn select(player: &Player, message: MessageId) -> impl Fn(MouseEvent) + use<> {
    let player = player.clone();
    move |_| player.select_message(Some(message))
}

/// The queue that was asked about or, if the message went nowhere or a miss looks like a mistake, the nearest.
fn question(inquiry: &Inquiry, journey: &Journey, now: &Simulation, asked: Option<NodeKey>) -> Option<Asked> {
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

fn missed_queues(inquiry: &Inquiry, now: &Simulation) -> Vec<NodeKey> {
    let mut missed = Vec::new();
    for (id, _) in now.broker().queues().filter(|(id, _)| !inquiry.was_routed_to(*id)) {
        missed.extend(now.node_at(Place::Queue(id)));
    }
    missed
}

fn chooser(panel: &Panel, queues: Vec<NodeKey>, asked: Option<&NodeKey>) -> Tag {
    let (player, language) = (panel.player.clone(), panel.language);
    if queues.len() <= MOST_BUTTONS {
        let mut chips = div("chips");
        for queue in &queues {
            let (player, own) = (player.clone(), queue.clone());
            let chip = button(move |_| player.ask_about(Some(own.clone()))).class("chip");
            chips.add(
                chip.state("aria-pressed", asked == Some(queue))
                    .child(icons::QUEUE)
                    .child(name(queue, language)),
            );
        }
        return chips;
    }
    let is_none = asked.is_none_or(|asked| !queues.contains(asked));
    let mut list = tag("select")
        .label("aria-label", words::missed_queue(), language)
        .child(option(words::choose_a_queue().say(language), is_none));
    for queue in &queues {
        list.add(option(name(queue, language), asked == Some(queue)));
    }
    list.on(ListenerKind::onchange, move |event| {
        player.ask_about(queues.get(chosen(&event).wrapping_sub(1)).cloned())
    })
}
