//! A line for each connection that has consumed.

use super::{Writer, count, flag, rounded};
use crate::scenario::units::print_duration;
use crate::scenario::{AckMode, FailBy, FieldName, Kind, Literal, NodeKey, NodeKind, OnFail, Statement};
use crate::simulation::{ExternalClient, Subscribing};
use crate::time::{DAY, MILLISECOND};

impl Writer<'_> {
    pub(super) fn write_consumers(&mut self) {
        for client in self.external.clients().iter().filter(|client| client.key.kind == NodeKind::Consumer) {
            self.write_consumer(client);
        }
    }

    fn write_consumer(&mut self, client: &ExternalClient) {
        let (seen, vhost) = (&client.subscribing, &client.key.vhost);
        let is_declared = |name: &str| self.declared.contains(&NodeKey::new(NodeKind::Queue, vhost, name));
        let queues = seen.queues.iter().filter(|name| is_declared(name));
        let Some(queues) = Literal::list(queues.map(|name| Literal::text(self.queue_name(name))).collect())
        else {
            return;
        };
        let mut line = self.declare(&client.key).with(FieldName::Queues, queues);
        let (settled, failed) = (seen.acked + seen.rejected + seen.requeued, seen.rejected + seen.requeued);
        let prefetch = if seen.polls { 1 } else { seen.prefetch };
        line.set(FieldName::Prefetch, (prefetch > 0 && !seen.auto_ack).then(|| count(prefetch)));
        // Failures that take no time would go round for ever at one instant.
        let least = if failed > 0 { MILLISECOND / 10 } else { 0 };
        let work = rounded(seen.busy / settled.max(1)).max(least);
        line.set(FieldName::Work, (work > 0).then(|| Literal::Word(print_duration(work))));
        if seen.auto_ack {
            line.set(FieldName::Ack, Some(Literal::text(AckMode::Auto.word())));
        } else if settled == 0 && seen.received > 0 {
            line.set(FieldName::Ack, Some(Literal::text(AckMode::Never.word())));
        } else if failed > 0 {
            self.add_failures(&mut line, seen);
        }
        line.set(FieldName::Exclusive, flag(seen.exclusive));
        line.set(FieldName::Start, (client.joined_at > self.origin).then(|| self.time(client.joined_at)));

        // A consumer that has gone must not take what was published later, nor keep what it left unanswered.
        let left_at = client
            .left_at
            .filter(|&at| at < self.last_publish() || settled < seen.received || self.has_left_some(client));
        if let Some(at) = left_at.filter(|_| self.is_replay()) {
            let node =
                Literal::Node(NodeKind::Consumer, line.text(FieldName::Name).unwrap_or_default().to_owned());
            self.timeline.push((at, Statement::new(Kind::Crash).with(FieldName::Node, node).in_vhost(vhost)));
            line.set(FieldName::Recover, Some(Literal::Word(print_duration(365 * DAY))));
        }
        self.add(line.with_arguments(&seen.arguments, FieldName::Arguments).in_vhost(vhost));
    }

    fn has_left_some(&self, client: &ExternalClient) -> bool {
        let broker = self.simulation.broker();
        let mut queues =
            client.subscribing.queues.iter().filter_map(|name| broker.queue_id(&client.key.vhost, name));
        queues.any(|id| broker.queue(id).counters.ready > 0)
    }

    /// Keys that failed as often as they were published are poison. Any other failure is put down to chance.
    fn add_failures(&self, line: &mut Statement, seen: &Subscribing) {
        let published = |key: &str| -> u64 {
            let routes = self.external.clients().iter().flat_map(|client| &client.publishing.routes);
            routes.filter(|route| *route.sample.routing_key == *key).map(|route| route.count).sum()
        };
        let failed = seen.rejected + seen.requeued;
        let has_others = |key: &str| {
            self.external
                .clients()
                .iter()
                .flat_map(|client| &client.publishing.routes)
                .any(|route| *route.sample.routing_key != *key)
        };
        // A message that is requeued once and then acked has also failed as often as it was published.
        let is_poison = |key: &str, failures: u64| {
            let needed = published(key) * if seen.requeued > seen.rejected { 3 } else { 1 };
            needed > 0 && failures >= needed && (seen.acked == 0 || has_others(key))
        };
        let poison: Vec<_> =
            seen.failing_keys.iter().filter(|(key, failures)| is_poison(key, *failures)).collect();
        let by_chance = failed.saturating_sub(poison.iter().map(|(_, failures)| failures).sum());
        line.set(
            FieldName::Poison,
            Literal::list(poison.iter().map(|(key, _)| Literal::text(key)).collect()),
        );
        if by_chance > 0 {
            let per_mille = (1_000 * by_chance).div_ceil(seen.acked + by_chance);
            line.set(FieldName::Fail, Some(Literal::Word(format!("{}%", per_mille as f64 / 10.0))));
        }
        if seen.requeued > seen.rejected {
            line.set(FieldName::OnFail, Some(Literal::text(OnFail::Requeue.word())));
        }
        if seen.nacks {
            line.set(FieldName::FailBy, Some(Literal::text(FailBy::Nack.word())));
        }
    }
}
