//! Small pieces that the views share.

use warren::diagram::{Diagram, text};
use warren::explain::StepKind;
use warren::scenario::{DEFAULT_VHOST, NodeKey};
use warren::text::{Language, Phrase, Piece};
use yew::prelude::*;

use super::words;
use crate::icons::{self, Icon};
use crate::player::{Light, Player};

/// Lights a part of the stage for as long as the calling component is shown.
#[hook]
pub fn use_light(player: &Player, light: Option<Light>) {
    use_effect_with(player.clone(), |player| {
        let player = player.clone();
        move || player.set_light(None)
    });
    let player = player.clone();
    use_effect(move || player.set_light(light));
}

/// A phrase, with its names and keys set apart.
pub fn rich(phrase: &Phrase, language: Language) -> Html {
    let mut parts = Vec::new();
    phrase.pieces(language, &mut |piece| {
        parts.push(match piece {
            Piece::Words(words) => words.into(),
            Piece::Value(value) if value.starts_with(['"', '{']) => code(value),
            Piece::Value(value) => html! { <b>{ value }</b> },
        });
    });
    parts.into_iter().collect()
}

/// A key or a value, in which what stands for an unseen character catches the eye.
pub fn code(shown: &str) -> Html {
    let (mut parts, mut rest) = (Vec::new(), shown);
    while let Some((start, length)) =
        rest.char_indices().find_map(|(at, _)| Some((at, sign_length(&rest[at..])?)))
    {
        parts.push(html! { <>{ &rest[..start] }<mark>{ &rest[start..start + length] }</mark></> });
        rest = &rest[start + length..];
    }
    html! { <code>{ for parts }{ rest }</code> }
}

/// The length of the sign that `text` starts with, as `explain::visible` writes them.
fn sign_length(text: &str) -> Option<usize> {
    let sign = ["␣", "\\n", "\\r", "\\t"].iter().find(|sign| text.starts_with(**sign));
    sign.map(|sign| sign.len()).or_else(|| Some(text.strip_prefix("\\u{")?.find('}')? + 4))
}

/// A word or a key with its unseen characters made visible, and quotes if it is empty.
pub fn shown_key(key: &str) -> String {
    if key.is_empty() { "\"\"".to_owned() } else { warren::explain::visible(key) }
}

/// A routing key, after a dot of the colour that it has on the stage.
pub fn key(player: &Player, key: &str) -> Html {
    let colour = format!("key-{}", player.view(|moment| moment.palette.colour(key)));
    html! { <span class="explain-key"><i class={colour} />{ code(&shown_key(key)) }</span> }
}

pub fn name(node: &NodeKey, language: Language) -> String {
    let name =
        if node.name.is_empty() { words::default_exchange().say(language) } else { text::name(&node.name) };
    if node.vhost == DEFAULT_VHOST { name } else { format!("{name} ({})", node.vhost) }
}

/// How an end looks: a class and an icon, so that colour is not all that tells.
pub fn look(kind: StepKind) -> (&'static str, Icon) {
    match kind {
        StepKind::Acked | StepKind::Answered => ("good", icons::CHECK),
        StepKind::Dropped | StepKind::Lost | StepKind::DeadEnd => ("bad", icons::CLOSE),
        StepKind::TimedOut => ("bad", icons::HOURGLASS),
        StepKind::Discarded => ("warn", icons::CLOSE),
        StepKind::Returned | StepKind::Requeued => ("warn", icons::UNDO),
        StepKind::DeadLettered => ("warn", icons::DIAMOND),
        StepKind::Waiting | StepKind::Unacked => ("live", icons::HOURGLASS),
        StepKind::Published | StepKind::Republished => ("plain", icons::SEND),
        StepKind::Delivered => ("plain", icons::CONSUMER),
        StepKind::Repeated => ("plain", icons::RESET),
        StepKind::Routed | StepKind::Forwarded => ("plain", icons::BINDING),
    }
}

/// The class and icon for yes or no.
pub fn verdict_look(holds: bool) -> (&'static str, Icon) {
    look(if holds { StepKind::Acked } else { StepKind::Dropped })
}

/// Changes whenever the topology does, so that what was worked out from it can be kept until then.
#[derive(Clone, Copy, PartialEq)]
pub struct TopologyStamp(*const Diagram, usize);

impl TopologyStamp {
    pub fn of(player: &Player) -> Self {
        let bindings = player.read(|simulation| {
            simulation.broker().bindings().fold(0_usize, |sum, (id, _)| sum.wrapping_add(id.index() + 1))
        });
        Self(std::rc::Rc::as_ptr(&player.diagram()), bindings)
    }
}
