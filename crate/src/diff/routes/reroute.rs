use crate::diff::words;
use crate::scenario::{DEFAULT_VHOST, Literal};
use crate::text::{Argument, Phrase};

const MESSAGES_SHOWN: usize = 3;

/// Messages to one exchange that all gain and lose the same queues. A queue in another vhost is `vhost/name`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Reroute {
    pub vhost: String,
    pub exchange: String,
    /// Each is a key, and any headers, as a scenario writes them.
    pub messages: Vec<String>,
    /// The queues that they die in, one after another, before their ways part. Empty if the publish itself differs.
    pub dead_lettered_by: Vec<String>,
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    /// The queues that they now reach only if a random exchange picks that way, and before always or never did.
    pub by_chance: Vec<String>,
    /// Whether they now reach no queue.
    pub unroutable: bool,
    /// Why publishing them is now refused.
    pub refusal: Option<String>,
}

fn joined(names: &[String], separator: &str) -> Option<String> {
    let written: Vec<_> = names.iter().map(|name| Literal::text(name).to_string()).collect();
    (!written.is_empty()).then(|| written.join(separator))
}

impl Reroute {
    pub fn title(&self) -> Phrase {
        let mut exchange: Argument = match &*self.exchange {
            "" => words::default_exchange().into(),
            name => Literal::text(name).to_string().into(),
        };
        if self.vhost != DEFAULT_VHOST {
            exchange = words::in_vhost(exchange, Literal::text(&self.vhost).to_string()).into();
        }
        let sent = words::sent_to(words::first_few(&self.messages, MESSAGES_SHOWN), exchange);
        match joined(&self.dead_lettered_by, " → ") {
            Some(queues) => words::dead_lettered_by(sent, queues),
            None => sent,
        }
    }

    pub fn effects(&self) -> Vec<Phrase> {
        let effects = [
            joined(&self.gained, ", ").map(words::now_reaches),
            joined(&self.by_chance, ", ").map(words::now_by_chance),
            joined(&self.lost, ", ").map(words::no_longer_reaches),
            self.refusal.as_ref().map(words::now_refused).or(self.unroutable.then(words::now_unroutable)),
        ];
        effects.into_iter().flatten().collect()
    }

    pub(crate) fn is_new_queue_by_name(&self) -> bool {
        let is_by_name = self.exchange.is_empty() && self.dead_lettered_by.is_empty() && self.lost.is_empty();
        is_by_name && joined(&self.gained, ", ").as_slice() == self.messages
    }
}
