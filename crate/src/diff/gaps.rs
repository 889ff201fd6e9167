//! What a comparison leaves out.

use std::collections::BTreeSet;

use super::changes::Change;
use super::words;
use crate::definitions::Section;
use crate::simulation::Simulation;
use crate::text::{Argument, Phrase};

/// Subjects that one sentence names.
const MOST_NAMED: usize = 5;

pub fn find(runs: [&Simulation; 2], changes: &[Change], is_complete: bool) -> Vec<Phrase> {
    let scenarios = runs.map(Simulation::scenario);
    let queues = scenarios.iter().flat_map(|scenario| &scenario.queues);
    let temporary =
        queues.filter(|queue| queue.exclusive || queue.server_named).map(|queue| queue.key.name.clone());
    let mut gaps =
        vec![(!is_complete).then(words::incomplete), listed(temporary).map(words::temporary_queues)];
    // Where nothing has changed, nothing can go another way, whether or not it could be followed.
    if !changes.is_empty() {
        let kept = scenarios.iter().flat_map(|scenario| &scenario.kept).filter(|kept| !kept.extra);
        let unsimulated = kept.filter_map(|kept| {
            use Section::{Bindings, Exchanges, Parameters, Policies, Queues};
            let section = Section::from_key(&kept.section)?;
            matches!(section, Exchanges | Queues | Bindings | Policies | Parameters)
                .then(|| section.subject(&kept.entry))
        });
        let consumers = scenarios.iter().flat_map(|scenario| &scenario.consumers);
        let republishing = consumers.filter(|consumer| {
            consumer.forward.is_some() || consumer.retry.is_some() || consumer.reply.is_some()
        });
        let rights = changes
            .iter()
            .filter(|change| matches!(change.section, Section::Permissions | Section::TopicPermissions));
        let federated = runs.into_iter().map(Simulation::broker).flat_map(|broker| {
            broker
                .queue_links()
                .filter_map(|link| Some(broker.queue(link.federated_queue()?).name.to_string()))
        });
        gaps.extend([
            listed(federated).map(words::federated_queues),
            listed(unsimulated).map(words::not_simulated),
            listed(republishing.map(|consumer| consumer.key.name.clone())).map(words::republishing),
            listed(rights.map(|change| change.subject.clone())).map(words::permissions),
        ]);
    }
    gaps.into_iter().flatten().collect()
}

fn listed(subjects: impl Iterator<Item = String>) -> Option<Argument> {
    let subjects = Vec::from_iter(subjects.collect::<BTreeSet<_>>());
    (!subjects.is_empty()).then(|| words::first_few(&subjects, MOST_NAMED))
}
