//! Small pieces that the views share.

use warren::explain::StepKind;
use warren::scenario::{DEFAULT_VHOST, NodeKey};
use warren::text::{Language, Phrase, Piece};
use yew::prelude::*;

use super::words;
use crate::diagram::text;
use crate::icons;
use crate::player::Player;

/// A phrase with its names and keys set apart.
pub fn rich(phrase: &Phrase, language: Language) -> Html {
    let mut pieces = Vec::new();
    phrase.pieces(language, &mut |piece| {
        pieces.push(match piece {
            Piece::Words(words) => words.into(),
            Piece::Value(value) if value.starts_with(['"', '{']) => code(value),
            Piece::Value(value) => html! { <b>{ value }</b> },
        })
    });
    pieces.into_iter().collect()
}

/// A key or a value, in which what stands for an unseen character catches the eye.
pub fn code(shown: &str) -> Html {
    let (mut pieces, mut rest) = (Vec::new(), shown);
    while let Some((start, length)) =
        rest.char_indices().find_map(|(at, _)| Some((at, sign_length(&rest[at..])?)))
    {
        pieces.push(html! { <>{ &rest[..start] }<mark>{ &rest[start..start + length] }</mark></> });
        rest = &rest[start + length..];
    }
    html! { <code><>{ for pieces }</>{ rest }</code> }
}

/// The length of the sign that `text` starts with, as `explain::visible` writes them.
fn sign_length(text: &str) -> Option<usize> {
    let sign = ["␣", "\\n", "\\r", "\\t"].into_iter().find(|sign| text.starts_with(sign));
    sign.map(str::len).or_else(|| Some(text.strip_prefix("\\u{")?.find('}')? + 4))
}

/// A routing key, after a dot of the colour that it has on the stage.
pub fn key(player: &Player, key: &str) -> Html {
    let colour = format!("key-{}", player.view(|moment| moment.palette.colour(key)));
    let shown = if key.is_empty() { "\"\"".to_owned() } else { warren::explain::visible(key) };
    html! { <span class="explain-key"><i class={colour} />{ code(&shown) }</span> }
}

pub fn name(node: &NodeKey, language: Language) -> String {
    let name =
        if node.name.is_empty() { words::default_exchange().say(language) } else { text::name(&node.name) };
    if node.vhost == DEFAULT_VHOST { name } else { format!("{name} ({})", node.vhost) }
}

/// How an end looks: a class and an icon, so that colour is not all that tells.
pub fn look(kind: StepKind) -> (&'static str, Html) {
    let (class, icon) = match kind {
        StepKind::Acked => ("good", icons::CHECK),
        StepKind::Dropped | StepKind::DeadEnd => ("bad", icons::CLOSE),
        StepKind::Returned | StepKind::Requeued => ("warn", icons::UNDO),
        StepKind::DeadLettered => ("warn", icons::DIAMOND),
        StepKind::Waiting | StepKind::Unacked => ("live", icons::HOURGLASS),
        StepKind::Published | StepKind::Republished => ("plain", icons::SEND),
        StepKind::Delivered => ("plain", icons::CONSUMER),
        StepKind::Repeated => ("plain", icons::RESET),
        StepKind::Routed | StepKind::Forwarded => ("plain", icons::BINDING),
    };
    (class, icon.html())
}

/// Changes whenever the topology does, so that what was worked out from it can be kept until then.
pub fn topology_stamp(player: &Player) -> impl PartialEq + use<> {
    let bindings = player.read(|simulation| {
        simulation.broker().bindings().fold(0_usize, |sum, (id, _)| sum.wrapping_add(id.index() + 1))
    });
    (std::rc::Rc::as_ptr(&player.diagram()), bindings)
}
