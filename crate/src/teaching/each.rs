//! An `each` line: what must become of every message that it selects.

use super::renames::Renames;
use super::{feedback, words};
use crate::broker::DropReason;
use crate::fates::{self, End, Ending, Fate, Fates};
use crate::scenario::{Comparison, FieldName, NodeKey, NodeKind, Scenario, Statement, WantedEnd, units};
use crate::text::Phrase;
use crate::time::Micros;

#[derive(Clone, Debug)]
pub struct Each {
    /// The consumer that must finish each message, or the queue that must receive it.
    node: Option<NodeKey>,
    /// The routing keys that select messages, as the task's scene sends them. An empty list selects every message.
    keys: Vec<String>,
    /// No other message may reach `node`.
    only: bool,
    ends: Option<WantedEnd>,
    may_drop: Vec<DropReason>,
    copies: Option<Comparison>,
    tries: Option<Comparison>,
    after: Micros,
    within: Option<Micros>,
}

/// A run of the reader's scenario, beside the scene that it was made from.
pub struct Attempt<'a> {
    pub fates: &'a Fates,
    pub scenario: &'a Scenario,
    pub scene: &'a Scenario,
    pub renames: &'a Renames,
}

impl Attempt<'_> {
    /// The keys that a producer has in the scene, unless the reader has left them as they were.
    fn former_keys(&self, producer: &NodeKey) -> Option<&[String]> {
        let old = self.scene.producers.iter().find(|old| self.renames.node(&old.key) == producer)?;
        let new = self.scenario.producers.iter().find(|new| new.key == *producer)?;
        let keys = &old.messages.routing_key;
        (*keys != new.messages.routing_key).then_some(&keys.choices)
    }

    /// The key that the scene gave a message, which still selects it after the reader changes the producer's key.
    fn key_of<'a>(&'a self, fate: &'a Fate) -> &'a str {
        let former = fate.origin.as_ref().and_then(|(producer, earlier)| {
            self.former_keys(producer).map(|keys| &*keys[(earlier % keys.len() as u64) as usize])
        });
        former.unwrap_or(&fate.key)
    }
}

impl Each {
    /// The script has already checked the values.
    pub(super) fn read(line: &Statement) -> Self {
        let comparison = |field| line.text(field).and_then(Comparison::parse);
        let duration = |field| line.text(field).and_then(units::parse_duration);
        Self {
            node: line.node(),
            keys: line.texts(FieldName::Key).map(str::to_owned).collect(),
            only: line.is_on(FieldName::Only),
            ends: line.keyword(FieldName::Ends),
            may_drop: DropReason::ALL
                .into_iter()
                .filter(|reason| {
                    line.texts(FieldName::MayDrop).any(|code| code.eq_ignore_ascii_case(reason.code()))
                })
                .collect(),
            copies: comparison(FieldName::Copies),
            tries: comparison(FieldName::Tries),
            after: duration(FieldName::After).unwrap_or(0),
            within: duration(FieldName::Within),
        }
    }

    /// What is wrong with the first message whose fate is not as this line asks.
    pub(super) fn failure(&self, attempt: &Attempt) -> Option<Phrase> {
        let fates = attempt.fates;
        let node = self.node.as_ref().map(|node| attempt.renames.node(node));
        let mut is_any_sent = false;
        for fate in &fates.messages {
            let failure = if self.selects(attempt.key_of(fate)) {
                is_any_sent = true;
                self.wrong_fate(fate, node, fates)
            } else {
                let reached = node.filter(|node| self.only && fate.visits.contains_key(node));
                reached.map(|node| words::unwanted(fate.name(), &node.name))
            };
            if failure.is_some() {
                return failure;
            }
        }
        let mut senders = attempt.scene.producers.iter();
        let refused = senders.find_map(|old| {
            let producer = attempt.renames.node(&old.key);
            let is_selected = old.messages.routing_key.choices.iter().any(|key| self.selects(key));
            (is_selected && fates.refused.contains(producer)).then_some(producer)
        });
        match refused {
            Some(producer) => Some(words::producer_refused(&producer.name)),
            None if !is_any_sent => Some(words::none_sent()),
            None => fates.still_busy_at.map(|_| words::never_at_rest()),
        }
    }

    fn selects(&self, key: &str) -> bool {
        self.keys.is_empty() || self.keys.iter().any(|selected| selected == key)
    }

    fn wrong_fate(&self, fate: &Fate, node: Option<&NodeKey>, fates: &Fates) -> Option<Phrase> {
        let message = || fate.name();
        if fates.goes_round_for_ever(fate) {
            return Some(fates::words::goes_round(message()));
        }
        if let Some(loss) = fate.ends.iter().find(|end| !self.allows(end)) {
            return Some(fate.ending(loss));
        }
        let wanted: Vec<&End> = fate.ends.iter().filter(|end| self.wants(end, node)).collect();
        match (node, &wanted[..]) {
            (Some(node), []) if !fate.visits.contains_key(node) => {
                return Some(words::never_reaches(message(), &node.name));
            }
            (_, []) => return Some(fate.first_ending()),
            (Some(node), [_, _, ..]) => return Some(words::arrives_twice(message(), &node.name)),
            (None, [_, _, ..]) if self.ends == Some(WantedEnd::Done) => {
                return Some(words::done_twice(message()));
            }
            _ => {}
        }
        let consumers = fate.visits.iter().filter(|(node, _)| node.kind == NodeKind::Consumer);
        let tries = consumers.map(|(_, visits)| *visits).max().unwrap_or(0);
        if let Some(bound) = self.tries.filter(|bound| !bound.holds_for(tries)) {
            return Some(words::wrong_tries(message(), tries, feedback::bound(bound)));
        }
        let copies = fate.ends.len() as u64;
        if let Some(bound) = self.copies.filter(|bound| !bound.holds_for(copies)) {
            return Some(words::wrong_copies(message(), copies, feedback::bound(bound)));
        }
        wanted.iter().find_map(|end| {
            let taken = end.at - fate.sent_at;
            let time = units::print_duration;
            match self.within {
                _ if taken < self.after => Some(words::too_soon(message(), time(taken), time(self.after))),
                Some(most) if taken > most => Some(words::too_late(message(), time(taken), time(most))),
                _ => None,
            }
        })
    }

    /// Whether a copy of a selected message is allowed to end in this way.
    fn allows(&self, end: &End) -> bool {
        match &end.how {
            Ending::Done { .. } | Ending::Waiting => true,
            Ending::WillOverflow => self.may_drop.contains(&DropReason::Overflow),
            Ending::Dropped(reason) => self.may_drop.contains(reason),
            Ending::Returned | Ending::Lost | Ending::Unacked | Ending::PendingDeadLetter => false,
        }
    }

    /// Whether this is the end that the line asks for. A message that a consumer finishes also counts for its queue.
    fn wants(&self, end: &End, node: Option<&NodeKey>) -> bool {
        let is_there = |place: &NodeKey| node.is_none_or(|node| node == place);
        match &end.how {
            Ending::Done { queue } => {
                self.ends != Some(WantedEnd::Waiting) && (is_there(&end.node) || is_there(queue))
            }
            Ending::Waiting | Ending::WillOverflow => {
                self.ends != Some(WantedEnd::Done) && is_there(&end.node)
            }
            _ => self.ends != Some(WantedEnd::Done) && node.is_none(),
        }
    }
}
