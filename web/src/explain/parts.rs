//! Small pieces that the views share.

use warren::diagram::{Diagram, text};
use warren::explain::StepKind;
use warren::scenario::{DEFAULT_VHOST, NodeKey};
use warren::text::{Language, Phrase, Piece};

use super::words;
use crate::icons::{self, Icon};
use crate::markup::{Tag, tag};
use crate::player::Player;

/// An element that holds a phrase, with its names and keys set apart.
pub fn rich(element: &'static str, phrase: &Phrase, language: Language) -> Tag {
    let mut said = tag(element);
    phrase.pieces(language, &mut |piece| match piece {
        Piece::Words(words) => said.add(words),
        Piece::Value(value) if value.starts_with(['"', '{']) => said.add(code(value)),
        Piece::Value(value) => said.add(tag("b").child(value)),
    });
    said
}

pub fn note(element: &'static str, phrase: Phrase, language: Language) -> Tag {
    tag(element).class("note").say(phrase, language)
}

/// A key or a value, in which what stands for an unseen character catches the eye.
pub fn code(shown: &str) -> Tag {
    let (mut code, mut rest) = (tag("code"), shown);
    while let Some((start, length)) =
        rest.char_indices().find_map(|(at, _)| Some((at, sign_length(&rest[at..])?)))
    {
        code = code.child(&rest[..start]).child(tag("mark").child(&rest[start..start + length]));
        rest = &rest[start + length..];
    }
    code.child(rest)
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
pub fn key(player: &Player, key: &str) -> Tag {
    let colour = format!("key-{}", player.view(|moment| moment.palette.colour(key)));
    tag("span").class("explain-key").child(tag("i").set("class", colour)).child(code(&shown_key(key)))
}

pub fn name(node: &NodeKey, language: Language) -> String {
    let name =
        if node.name.is_empty() { words::default_exchange().say(language) } else { text::name(&node.name) };
    if node.vhost == DEFAULT_VHOST { name } else { format!("{name} ({})", node.vhost) }
}

/// How an end looks: a class and an icon, so that colour is not all that tells.
pub fn look(kind: StepKind) -> (&'static str, Icon) {
    match kind {
        StepKind::Acked => ("good", icons::CHECK),
        StepKind::Dropped | StepKind::DeadEnd => ("bad", icons::CLOSE),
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
