//! What a card says at one moment: its counts, its state and its badges.

use super::words;
use crate::diagram::{Node, text};
use crate::drawing::{Badge, BadgeRoom, TextRole, Typesetter};
use crate::explain::Growth;
use crate::picture::Picture;
use crate::playback::{self, Moment, Reading, Trouble};
use crate::simulation::History;
use crate::text::{Language, Phrase};

/// The classes of the two badges that [`badges`] gives.
pub const BADGE_CLASSES: [&str; 2] = ["tally", "growth"];

/// A folded node shows the sums of its members, and a trouble only if all of them have it.
pub fn reading(moment: &Moment, picture: &Picture, node: usize) -> Reading {
    let readings =
        picture.folded.node_members[node].iter().map(|&member| moment.reading(&picture.source.nodes[member]));
    let sum = readings.reduce(|mut sum, next| {
        sum.counts = [0, 1].map(|index| sum.counts[index] + next.counts[index]);
        sum.trouble = sum.trouble.filter(|_| sum.trouble == next.trouble);
        sum.is_bygone =
            (sum.is_bygone || sum.losses.is_empty()) && (next.is_bygone || next.losses.is_empty());
        for (reason, count) in next.losses {
            match sum.losses.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, total)) => *total += count,
                None => sum.losses.push((reason, count)),
            }
        }
        Reading { is_bygone: sum.is_bygone && !sum.losses.is_empty(), ..sum }
    });
    sum.unwrap_or_default()
}

/// Why a queue is growing, if it is.
pub fn growth(history: &History, node: &Node) -> Option<Phrase> {
    let queue = history.simulation().find_queue(&node.key).filter(|_| node.count == 1)?;
    Some(Growth::of(history, queue)?.label)
}

/// The figure for a text with this role, if it shows one.
pub fn figure(reading: &Reading, role: TextRole, language: Language) -> Option<String> {
    match role {
        TextRole::Count { name, characters } => {
            Some(text::count_within(reading.counts[usize::from(name == "unacked")], characters))
        }
        TextRole::Live => Some(reading.live.as_ref().map(|live| live.say(language)).unwrap_or_default()),
        TextRole::Plain | TextRole::Edge(_) => None,
    }
}

/// The node's `data-state`, by which the style sheet shows its trouble.
pub fn state(reading: &Reading) -> Option<&'static str> {
    reading.trouble.map(|trouble| trouble_wording(trouble).0)
}

/// The badge of losses, then that of growth.
pub fn badges(
    reading: &Reading,
    growth: Option<&Phrase>,
    room: BadgeRoom,
    typesetter: Typesetter,
) -> [Option<Badge>; 2] {
    let why = growth.into_iter().flat_map(|why| {
        [vec![format!("↗ {}", typesetter.say(why))], vec![typesetter.say(why)], vec!["↗".to_owned()]]
    });
    room.fill([&loss_wordings(reading, typesetter.language), &Vec::from_iter(why)], typesetter)
}

/// A trouble's name in the page, and its words.
fn trouble_wording(trouble: Trouble) -> (&'static str, Phrase) {
    match trouble {
        Trouble::Paused => ("paused", words::paused()),
        Trouble::Crashed => ("crashed", words::crashed()),
        Trouble::Refused => ("refused", playback::words::refused()),
        Trouble::Gone => ("gone", words::gone()),
        Trouble::Expired => ("gone", playback::words::expired()),
        Trouble::Away => ("away", words::away()),
        Trouble::Disconnected => ("away", words::disconnected()),
    }
}

/// What is wrong with a node and why it has lost messages: in full, then in ever fewer words.
fn loss_wordings(reading: &Reading, language: Language) -> Vec<Vec<String>> {
    let times = |what: Phrase, count: u64| playback::words::times(what, text::compact(count)).say(language);
    let trouble = Vec::from_iter(reading.trouble.map(|trouble| trouble_wording(trouble).1.say(language)));
    let losses = Vec::from_iter(reading.losses.iter().map(|(reason, count)| times(reason.clone(), *count)));
    let bygone = Vec::from_iter(reading.is_bygone.then(|| words::before_the_edit().say(language)));
    let total: u64 = reading.losses.iter().map(|(_, count)| count).sum();
    let short = Vec::from_iter((total > 0).then(|| times(words::problems(), total)));
    let bare = Vec::from_iter((total > 0).then(|| format!("×{}", text::count_within(total, 4))));
    let wordings = [
        [&trouble[..], &losses, &bygone].concat(),
        [&trouble[..], &losses].concat(),
        [&trouble[..], &short].concat(),
        trouble,
        bare,
    ];
    wordings.into_iter().filter(|wording| !wording.is_empty()).collect()
}
