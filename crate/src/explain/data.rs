//! Explanations in one language, as plain data for JavaScript and the command line. Times are milliseconds.

use std::collections::BTreeMap;

use super::{Comparison, StepKind};
use crate::broker::{Body, DropReason, Place, Properties};
use crate::scenario::{Document, Edit};
use crate::simulation::Simulation;
use crate::text::{Language, Phrase};
use crate::time::{MILLISECOND, Micros};
use crate::value::Table;

macro_rules! outputs {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(hashmap_as_object, missing_as_null))]
        $item
    )*};
}

outputs! {
    pub struct Explanation {
        /// Whether routing brings the message to the queue.
        pub reached: bool,
        pub text: String,
        /// A stable name for the cause, such as `near_miss`.
        pub cause: String,
        /// The values in the cause, as `text` shows them.
        pub arguments: BTreeMap<String, String>,
        pub notes: Vec<String>,
        pub comparison: Option<Comparison>,
        pub fixes: Vec<Fix>,
    }

    pub struct Fix {
        pub text: String,
        /// For a scenario: the statement that takes the place of `line`, or is added if there is no `line`.
        pub statement: Option<String>,
        pub line: Option<usize>,
    }

    pub struct Journey {
        pub id: u64,
        pub exchange: String,
        pub key: String,
        /// Text if it is UTF-8.
        #[cfg_attr(feature = "js", tsify(type = "string | Uint8Array"))]
        pub body: Body,
        pub properties: Properties,
        /// As a consumer would now see them, with `x-death`.
        pub headers: Table,
        /// The message that it was republished from, and the first few that it was republished as.
        pub parent: Option<u64>,
        pub children: Vec<u64>,
        /// The message that it answers, and the first few that answer it.
        pub request: Option<u64>,
        pub replies: Vec<u64>,
        pub steps: Vec<Step>,
        /// Events beyond what `steps` holds. `ends` counts them all.
        pub left_out: u64,
        /// Where its copies ended, or are now.
        pub ends: Vec<End>,
        pub over: bool,
    }

    pub struct Step {
        pub time: f64,
        pub kind: StepKind,
        pub text: String,
        pub place: Option<NodeName>,
        /// The index of the step that this one follows. Copies make it a tree.
        pub after: Option<usize>,
        /// The key of the binding that matched.
        pub binding: Option<String>,
        /// For a step that starts a routing.
        pub headers: Option<Table>,
    }

    pub struct End {
        pub time: f64,
        pub kind: StepKind,
        pub text: String,
        pub place: Option<NodeName>,
        pub copies: u64,
        /// Why it was dropped, as in `Stats.drops`.
        pub reason: Option<String>,
    }

    pub struct NodeName {
        pub kind: String,
        pub vhost: String,
        pub name: String,
    }

    pub struct MessageSummary {
        pub id: u64,
        pub time: f64,
        pub exchange: String,
        pub key: String,
        /// `dropped` if any copy was; else `lost`, `returned`, `timed_out`, `discarded`, `acked` if any copy was, or `waiting`.
        pub state: StepKind,
        pub reason: Option<String>,
    }

    pub struct Growth {
        /// A stable name for the cause, such as `no_consumer`.
        pub cause: String,
        pub text: String,
        /// The milliseconds over which the rates are averaged.
        pub window: f64,
        /// Messages a second. `rate_out` is the sum of the three that follow it.
        pub rate_in: f64,
        pub rate_out: f64,
        pub rate_acked: f64,
        pub rate_dead_lettered: f64,
        pub rate_dropped: f64,
    }
}

fn milliseconds(at: Micros) -> f64 {
    at as f64 / MILLISECOND as f64
}

fn code(reason: Option<DropReason>) -> Option<String> {
    reason.map(|reason| reason.code().to_owned())
}

impl Explanation {
    /// With a `document`, the fixes are those that an edit of it can make.
    pub fn new(explanation: &super::Explanation, language: Language, document: Option<&Document>) -> Self {
        let say = |phrase: &Phrase| phrase.say(language);
        let fixes = match document {
            Some(document) => explanation
                .fixes(document)
                .into_iter()
                .map(|fix| Fix::new(say(&fix.label), fix.edit, document))
                .collect(),
            None => explanation
                .remedies
                .iter()
                .map(|remedy| Fix { text: say(&remedy.label()), statement: None, line: None })
                .collect(),
        };
        Self {
            reached: explanation.reached,
            text: say(&explanation.sentence),
            cause: explanation.cause.code().to_owned(),
            arguments: explanation
                .cause
                .arguments()
                .map(|(name, value)| (name.to_owned(), value.say(language)))
                .collect(),
            notes: explanation.notes.iter().map(say).collect(),
            comparison: explanation.comparison.clone(),
            fixes,
        }
    }
}

impl Fix {
    fn new(text: String, edit: Edit, document: &Document) -> Self {
        let (line, statement) = match edit {
            Edit::Add(statement) => (None, Some(statement.to_string())),
            Edit::Replace { target, statement } => (document.line_of(&target), Some(statement.to_string())),
            Edit::Set { target, field, value: Some(value) } => {
                let line = document.line_of(&target);
                let statement = line.and_then(|line| document.statement(line));
                (line, statement.map(|statement| statement.clone().with(field, value).to_string()))
            }
            Edit::Remove(target) => (document.line_of(&target), Some(String::new())),
            _ => (None, None),
        };
        Self { text, statement, line }
    }
}

impl Journey {
    pub fn new(journey: &super::Journey, language: Language, simulation: &Simulation) -> Self {
        let place = |place: Place| {
            simulation.node_at(place).map(|node| NodeName {
                kind: node.kind.keyword().to_owned(),
                vhost: node.vhost,
                name: node.name,
            })
        };
        let step = |step: &super::Step| Step {
            time: milliseconds(step.at),
            kind: step.kind,
            text: step.phrase.say(language),
            place: place(step.place),
            after: step.after,
            binding: match step.leg {
                Some(super::Leg::Hop(crate::broker::Hop {
                    via: crate::broker::Via::Binding(id), ..
                })) => Some(simulation.broker().binding(id).routing_key.to_string()),
                _ => None,
            },
            headers: step.content.as_ref().map(|content| content.headers_with_deaths()),
        };
        let end = |end: &super::End| End {
            time: milliseconds(end.at),
            kind: end.kind,
            text: end.phrase.say(language),
            place: place(end.place),
            copies: end.copies,
            reason: code(end.drop),
        };
        Self {
            id: journey.message.0,
            exchange: journey.content.exchange.to_string(),
            key: journey.content.routing_key.to_string(),
            body: journey.content.body.clone(),
            properties: journey.latest.properties().clone(),
            headers: journey.latest.headers_with_deaths(),
            parent: journey.parent.map(|id| id.0),
            children: journey.children.iter().map(|id| id.0).collect(),
            request: journey.request.map(|id| id.0),
            replies: journey.replies.iter().map(|id| id.0).collect(),
            steps: journey.steps.iter().map(step).collect(),
            left_out: journey.left_out,
            ends: journey.ends.iter().map(end).collect(),
            over: journey.is_over,
        }
    }
}

impl From<&super::RecentMessage> for MessageSummary {
    fn from(listed: &super::RecentMessage) -> Self {
        Self {
            id: listed.message.0,
            time: milliseconds(listed.at),
            exchange: listed.content.exchange.to_string(),
            key: listed.content.routing_key.to_string(),
            state: listed.state().0,
            reason: code(listed.drop),
        }
    }
}

impl Growth {
    pub fn new(growth: &super::Growth, language: Language) -> Self {
        let balance = &growth.balance;
        Self {
            cause: growth.label.code().to_owned(),
            text: growth.sentence.say(language),
            window: milliseconds(balance.until - balance.since),
            rate_in: balance.per_second(balance.arrived),
            rate_out: balance.per_second(balance.left()),
            rate_acked: balance.per_second(balance.acked),
            rate_dead_lettered: balance.per_second(balance.dead_lettered),
            rate_dropped: balance.per_second(balance.dropped),
        }
    }
}
