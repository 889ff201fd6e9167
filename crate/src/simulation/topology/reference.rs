//! The topology that an edit must arrive at: that of a fresh run of the new text, played to the present with no
//! messages. So the broker itself judges each line, and says what `at` lines, expiry and auto-delete have left.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::scenario::Binding;
use crate::scenario::{Action, NodeKey, Queue};
use crate::simulation::Simulation;
use crate::simulation::update::Edit;

/// A refused consumer retries for ever, so after this many steps only the `at` lines are played.
const MAX_STEPS: u64 = 100_000;

impl Simulation {
    /// Plays `reference`, in which the topology has just been declared, up to this run's time.
    pub(super) fn catch_up(&self, reference: &mut Self) {
        reference.add_consumers();
        reference.plan_timeline();
        reference.timeline.retain(|pending| match &*pending.action {
            Action::Publish { .. } | Action::Settle { .. } | Action::Purge(_) => false,
            // The reference run has no messages, so this action would always succeed there.
            Action::Delete { node, if_empty: true, .. } => self.find(node).is_none(),
            _ => pending.at <= self.now(),
        });
        for (at, action) in &self.rewired_by_hand {
            reference.schedule(*at, action.clone());
        }
        if !reference.advance_within(self.now(), MAX_STEPS) {
            while reference.timeline.front().is_some_and(|pending| pending.at <= self.now()) {
                reference.perform_next();
            }
        }
    }

    /// Declares again the queues that expired in `reference`, if this run still has them or the edit has just
    /// declared them. Their idle time counts from their own last use, not from the start of the run.
    pub(super) fn restore_expired_queues(
        &self,
        reference: &mut Self,
        edit: &Edit,
        refused: &FxHashSet<usize>,
    ) {
        let past: Vec<_> = edit.new.timeline.iter().filter(|timed| timed.at <= self.now()).collect();
        let failed: FxHashSet<_> = reference.refused.iter().filter_map(|refused| refused.line).collect();
        let deleted: FxHashSet<_> = (past.iter().filter(|timed| !failed.contains(&timed.line)))
            .filter_map(|timed| match &timed.action {
                Action::Delete { node, if_empty, .. } if !if_empty || self.find(node).is_none() => Some(node),
                _ => None,
            })
            .collect();
        let before: FxHashMap<&NodeKey, &Queue> =
            edit.old.queues.iter().map(|queue| (&queue.key, queue)).collect();
        let is_unchanged = |queue: &Queue| {
            let was = edit.renames.before(&queue.key).and_then(|key| before.get(key));
            was.is_some_and(|&was| {
                Queue { line: queue.line, key: queue.key.clone(), ..was.clone() } == *queue
            })
        };
        let mut actions: Vec<_> = past.iter().map(|timed| (timed.at, &timed.action)).collect();
        actions.extend(self.rewired_by_hand.iter().map(|(at, action)| (*at, action)));
        crate::sort::by_key(&mut actions, |(at, _)| *at);
        for queue in &edit.new.queues {
            let key = &queue.key;
            if reference.find(key).is_some() || refused.contains(&queue.line) || deleted.contains(key) {
                continue;
            }
            if self.find(key).is_none() && is_unchanged(queue) {
                continue;
            }
            // What is refused here was refused, and reported, when the topology was declared.
            let _ = reference
                .operator(&key.vhost, None)
                .and_then(|client| reference.restore_queue(client, queue));
            for (_, action) in &actions {
                let _ = match action {
                    Action::Bind(binding) if binding.destination == *key => reference.bind(binding),
                    Action::Unbind(binding) if binding.destination == *key => reference.unbind(binding),
                    _ => Ok(()),
                };
            }
        }
    }

    /// A bind or an unbind by hand follows renames, and is forgotten once its binding has left the text.
    pub(super) fn carry_over_rewiring(&mut self, edit: &Edit) {
        if self.rewired_by_hand.is_empty() {
            return;
        }
        let written: FxHashSet<_> = edit.new.all_bindings().map(Binding::identity).collect();
        self.rewired_by_hand.retain_mut(|(_, action)| {
            let (Action::Bind(binding) | Action::Unbind(binding)) = action else { return false };
            *binding = edit.renames.binding_after(binding);
            written.contains(&binding.identity())
        });
    }
}
