//! Things that happen once: `at` lines, and what people do by hand.

use std::rc::Rc;

use super::message_cache::MessageCache;
use super::rng::Rng;
use super::topology::Declared;
use super::{RefusedLine, RenameMap, Simulation};
use crate::broker::{Command, Refusal};
use crate::scenario::{Action, Messages, NodeKey, in_order};
use crate::time::Micros;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Pending {
    pub at: Micros,
    pub action: Rc<Action>,
    /// The `at` line, or `None` for a manual action.
    line: Option<usize>,
    progress: Progress,
}

/// How far a publish that takes several steps has got.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Progress {
    sent: u64,
    message_cache: Option<MessageCache>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Restart {
    pub at: Micros,
    pub messages_lost: u64,
    pub queues_lost: usize,
}

impl Simulation {
    /// Does `action` when the run reaches `at`, or at the next advance if that has passed.
    pub fn schedule(&mut self, at: Micros, action: Action) {
        self.add_pending(Pending {
            at: at.max(self.now()),
            action: Rc::new(action),
            line: None,
            progress: Progress::default(),
        });
    }

    /// See [`Broker::without_plugins`](crate::broker::Broker::without_plugins). What is declared already stays.
    pub fn without_plugins(self) -> Self {
        Self { broker: self.broker.without_plugins(), ..self }
    }

    /// See [`Broker::set_epoch`](crate::broker::Broker::set_epoch).
    pub fn set_epoch(&mut self, epoch: Micros) {
        self.broker.set_epoch(epoch);
    }

    /// Cancels the manual actions whose time has not been played yet.
    pub(super) fn cancel_scheduled(&mut self) {
        let (started, now) = (self.started, self.now());
        self.timeline.retain(|pending| pending.line.is_some() || (started && pending.at <= now));
    }

    /// Applies an edit's renames to the manual actions that are still scheduled.
    pub(super) fn rename_scheduled(&mut self, renames: &RenameMap) {
        for pending in self.timeline.iter_mut().filter(|pending| pending.line.is_none()) {
            renames.rename_in(Rc::make_mut(&mut pending.action));
        }
    }

    /// Replaces the `at` lines that are still to come.
    pub(super) fn plan_timeline(&mut self) {
        let by_hand: Vec<_> = self.timeline.drain(..).filter(|pending| pending.line.is_none()).collect();
        let scenario = self.scenario.clone();
        for timed in in_order(&scenario.timeline, |timed| (timed.at, timed.line)) {
            if !self.started || timed.at > self.now() {
                self.add_pending(Pending {
                    at: timed.at,
                    action: Rc::new(timed.action.clone()),
                    line: Some(timed.line),
                    progress: Progress::default(),
                });
            }
        }
        by_hand.into_iter().for_each(|pending| self.add_pending(pending));
    }

    fn add_pending(&mut self, pending: Pending) {
        self.timeline.insert(self.timeline.partition_point(|other| other.at <= pending.at), pending);
    }

    pub(super) fn perform_next(&mut self) {
        let Some(mut pending) = self.timeline.pop_front() else { return };
        let (action, line) = (pending.action.clone(), pending.line);
        let outcome = self.perform(&action, &mut pending.progress);
        if outcome.is_ok()
            && matches!(*action, Action::Publish { count, .. } if pending.progress.sent < count)
        {
            self.timeline.push_front(pending);
        }
        self.topology_changes += u64::from(matches!(
            *action,
            Action::DeclareExchange(_)
                | Action::DeclareQueue(_)
                | Action::Bind(_)
                | Action::Unbind(_)
                | Action::Delete { .. }
                | Action::Manage(_)
        ));
        if line.is_none() {
            self.refused.retain(|refused| refused.line.is_some());
            if matches!(*action, Action::Bind(_) | Action::Unbind(_)) {
                self.rewired_by_hand.push((self.now(), Action::clone(&action)));
            }
        }
        if let Err(refusal) = outcome {
            self.stop_if_limit(&refusal);
            self.refused.push(RefusedLine { line, at: Some(self.now()), refusal });
        }
    }

    fn perform(&mut self, action: &Action, progress: &mut Progress) -> Result<(), Refusal> {
        match action {
            Action::Publish { exchange, messages, count } => {
                self.publish_by_hand(exchange, messages, *count, progress)?
            }
            Action::DeclareExchange(exchange) => self.declare_again(Declared::exchange(exchange))?,
            Action::DeclareQueue(queue) => self.declare_again(Declared::queue(queue))?,
            Action::Bind(binding) => self.bind(binding)?,
            Action::Unbind(binding) => self.unbind(binding)?,
            Action::Purge(queue) => {
                self.operate_on_each(queue, None, &|name| Command::QueuePurge { name: name.to_owned() })?
            }
            Action::Delete { node, if_unused, if_empty } => self.delete(node, *if_unused, *if_empty)?,
            Action::Pause(node, some) => self.pause(node, *some, true),
            Action::Resume(node, some) => self.pause(node, *some, false),
            Action::Crash(node, some) => self.crash(node, *some),
            Action::Scale(node, count) => self.scale(node, *count),
            Action::Settle { consumer, instance, tag, settlement } => {
                self.consumer_index(consumer)
                    .map_or(Ok(()), |index| self.settle_by_hand(index, *instance, *tag, *settlement))?;
            }
            Action::Manage(Command::Restart) => self.restart()?,
            Action::Manage(command) => self.manage(command.clone())?,
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Refusal> {
        let (dropped, queues) = (self.broker.counters().dropped(), self.broker.queues().count());
        self.manage(Command::Restart)?;
        self.last_restart = Some(Restart {
            at: self.now(),
            messages_lost: self.broker.counters().dropped() - dropped,
            queues_lost: queues.saturating_sub(self.broker.queues().count()),
        });
        self.lose_connections();
        self.lose_reply_subscriptions();
        Ok(())
    }

    fn publish_by_hand(
        &mut self,
        exchange: &NodeKey,
        messages: &Messages,
        count: u64,
        Progress { sent, message_cache }: &mut Progress,
    ) -> Result<(), Refusal> {
        let client = self.operator(&exchange.vhost, None)?;
        let message_cache = message_cache.get_or_insert_with(|| {
            let reply_to = messages.reply_to.as_ref().map(|name| self.reply_address(&exchange.vhost, name));
            MessageCache::new(
                &Messages { reply_to, ..messages.clone() },
                std::slice::from_ref(&exchange.name),
                1,
            )
        });
        let mut rng = Rng::new(self.scenario.seed ^ self.broker.counters().published, exchange);
        while *sent < count && !self.guard.is_step_spent(&self.broker) {
            let choices = message_cache.choose(*sent, &mut rng);
            *sent += 1;
            let message = message_cache.message(0, &choices, &mut self.broker);
            self.guard.publish(&mut self.broker, client, &message.content, None)?;
            self.dispatch_notices();
            self.check_limits();
        }
        Ok(())
    }
}
