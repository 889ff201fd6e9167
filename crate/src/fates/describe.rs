//! Says what became of a message.

use super::{End, Ending, Fate, words};
use crate::scenario::{Literal, NodeKey};
use crate::simulation::words::drop_reason;
use crate::text::{Argument, Phrase};

pub fn node_name(node: &NodeKey) -> Argument {
    if node.name.is_empty() { words::default_exchange().into() } else { (&node.name).into() }
}

impl Fate {
    pub fn name(&self) -> Phrase {
        let key = Literal::text(&self.key).to_string();
        match &self.origin {
            Some((producer, earlier)) => words::nth_message(earlier + 1, &producer.name, key),
            None => words::timed_message(key),
        }
    }

    pub fn first_ending(&self) -> Phrase {
        self.ends.first().map_or_else(|| words::goes_nowhere(self.name()), |end| self.ending(end))
    }

    pub fn ending(&self, End { node, how, is_reply, .. }: &End) -> Phrase {
        let (message, node) =
            (if *is_reply { words::its_reply(self.name()) } else { self.name() }, node_name(node));
        match how {
            Ending::Done { .. } => words::ends_done(message, node),
            Ending::WillOverflow => words::ends_in_a_filling_queue(message, node),
            Ending::Waiting => words::ends_waiting(message, node),
            Ending::Dropped(reason) => words::ends_dropped(message, node, drop_reason(*reason)),
            // RabbitMQ 3.13 returns a mandatory direct reply that it has delivered too.
            Ending::Returned if *is_reply => words::reply_returned(message, node),
            Ending::Returned => words::ends_returned(message, node),
            Ending::Lost => words::ends_lost(message, node),
            Ending::Unacked => words::ends_unacked(message, node),
            Ending::PendingDeadLetter => words::ends_retained(message, node),
        }
    }
}
