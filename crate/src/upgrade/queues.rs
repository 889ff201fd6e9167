//! Queues that both versions accept, and whose settings differ or mean something else.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Effect;
use super::comparison::{Comparison, Differences};
use crate::broker::{Command, Priorities, QueueId, QueueType, Settings};
use crate::lint::context::LintContext;
use crate::lint::fixes::{self, Candidate};
use crate::probe::{Item, Publication, QueueView};
use crate::scenario::{Action, Edit, FieldName, Kind, Literal, Statement, units};
use crate::text::Argument;

crate::phrases! {
    limit_appears(limit) = "A quorum queue gets a delivery limit of {limit}. A message that fails more often is dead-lettered, or dropped if the queue has no dead-letter exchange.", "仲裁队列会得到 {limit} 次的投递次数上限。失败次数更多的消息会成为死信；队列没有死信交换机时则被丢弃。";
    limit_goes() = "A negative delivery limit now means no limit. It used to end a message at its first return.", "负的投递次数上限现在表示不限次数，而以前消息第一次被归还就会终止。";
    drops_them() = "It has no dead-letter exchange.", "它没有死信交换机。";
    by_new_policy(name) = "After the upgrade, add the policy {name} with delivery-limit=-1", "升级之后，添加策略 {name}，设置 delivery-limit=-1";
    by_own_policy(name) = "After the upgrade, add delivery-limit=-1 to the policy {name}", "升级之后，给策略 {name} 加上 delivery-limit=-1";
    by_argument(queue) = "After the upgrade, declare {queue} anew with delivery-limit=-1", "升级之后，用 delivery-limit=-1 重新声明 {queue}";
    by_quorum(queue) = "After the upgrade, declare {queue} anew as a quorum queue with delivery-limit=-1, and move its messages there", "升级之后，把 {queue} 重新声明为 delivery-limit=-1 的仲裁队列，并把消息迁移过去";
    no_priority(clients) = "Remove priority from {clients}", "移除 {clients} 的 priority";
    in_arrival_order(fix) = "{fix}. Nothing then starves, but urgent messages no longer go first", "{fix}。这样不会有消息一直等待，但紧急消息也不再优先";
    other_setting() = "The same arguments and policy come to another setting.", "同样的参数和策略得出了不同的设置。";
    setting(name, before, after) = "{name}: {before} → {after}", "{name}：{before} → {after}";
    not_set() = "not set", "未设置";
    property_bytes() = "A quorum queue's limit in bytes now counts properties and headers too, so the queue is full sooner.", "仲裁队列的字节数上限现在也计入属性和消息头，所以队列会更早变满。";
    two_priorities() = "Quorum queues now heed priorities: two messages of priority 5 or more go for each of the others.", "仲裁队列现在会考虑优先级：每投递两条优先级不低于 5 的消息，才投递一条其他消息。";
    strict_priorities() = "Quorum queues now have strict priorities from 0 to 31, where none counts as 4. Low ones wait for as long as there are higher ones, and a full queue drops the highest. Give what must not starve a queue of its own.", "仲裁队列现在有 0 到 31 的严格优先级，未设置的按 4 计。只要还有更高优先级的消息，低优先级的就一直等待；队列满时丢弃的是最高优先级的消息。不能一直等的消息请放进单独的队列。";
    purge() = "A purge now also removes the dead letters that an at-least-once queue has yet to hand over.", "清空队列时，至少一次模式下尚未转交的死信现在也会被删除。";
    transient_exchange() = "An exchange that is not durable now survives a restart, with its bindings.", "非持久化的交换机现在重启后仍然存在，它的绑定也是。";
}

const NO_LIMIT: &str = "no-delivery-limit";
/// Arguments that say only how a classic queue stores its messages.
const CLASSIC_STORAGE: [&str; 2] = ["x-queue-mode", "x-queue-version"];

pub fn find(comparison: &Comparison, differences: &mut Differences) {
    let mut sent = FxHashMap::<QueueId, Vec<&Publication>>::default();
    for publication in &comparison.old.publications {
        publication.queues.iter().for_each(|queue| sent.entry(*queue).or_default().push(publication));
    }
    for queues @ [old, _] in comparison.queues().filter(|[old, _]| old.live.kind == QueueType::Quorum) {
        let direct = sent.get(&old.id).map_or(&[][..], Vec::as_slice);
        delivery_limit(comparison.new, queues, differences);
        other_settings(comparison.new, queues, differences);
        byte_limit(comparison.new, queues, direct, differences);
        priorities(comparison, old, direct, differences);
        if old.live.settings.at_least_once && comparison.differ(|rules| rules.purges_pending_dead_letters) {
            let effect = if_timed(comparison, |action| *action == Action::Purge(old.spec.key.clone()));
            differences.add(("purge", effect, purge()), old.location().item, None, []);
        }
    }
    if comparison.differ(|rules| rules.transient_exchanges_survive_restart) {
        let effect = if_timed(comparison, |action| matches!(action, Action::Manage(Command::Restart)));
        for exchange in comparison.old.topology.exchanges().filter(|exchange| !exchange.spec.durable) {
            differences.add(
                ("transient_exchange", effect, transient_exchange()),
                exchange.location().item,
                None,
                [],
            );
        }
    }
}

/// Makes a classic queue a quorum queue, which like it has no delivery limit. `None` if it needs what only a classic
/// queue has.
pub fn as_quorum(context: &LintContext, queue: QueueView) -> Option<Candidate> {
    let spec = queue.spec;
    let needs_classic =
        !spec.durable || spec.auto_delete || spec.exclusive || spec.arguments.get("x-max-priority").is_some();
    if needs_classic || queue.live.kind != QueueType::Classic {
        return None;
    }
    let set = |field, value| fixes::set(context, spec.line, field, value);
    let typed = set(FieldName::Type, "quorum")?.with(set(FieldName::DeliveryLimit, "-1")?);
    let mut fix = Candidate { label: by_quorum(&*spec.key.name), ..typed };
    for argument in CLASSIC_STORAGE.into_iter().filter(|name| spec.arguments.get(name).is_some()) {
        let edits = fixes::remove_argument(context, spec.line, argument)?;
        fix = fix.and(Candidate::new(fixes::clearing(argument), edits));
    }
    Some(fix)
}

/// Clears the priority of each of `clients`, and names them all.
pub fn without_priority(context: &LintContext, clients: &BTreeMap<usize, Item>) -> Option<Candidate> {
    let parts: Option<Vec<_>> =
        clients.keys().map(|line| Some(fixes::clear(context, *line, FieldName::Priority)?.edits)).collect();
    let names: Vec<_> = clients.values().map(Item::to_string).collect();
    Some(Candidate::new(no_priority(names.join(", ")), parts?.concat()))
}

/// Certain if an `at` line does it.
fn if_timed(comparison: &Comparison, is_it: impl Fn(&Action) -> bool) -> Effect {
    if comparison.new.scenario.timeline.iter().any(|timed| is_it(&timed.action)) {
        Effect::Changed
    } else {
        Effect::Possible
    }
}

fn delivery_limit(context: &LintContext, [old, new]: [QueueView; 2], differences: &mut Differences) {
    let (item, line) = (old.location().item, fixes::line_setting(context, new, "delivery-limit"));
    let set = |line, limit| fixes::set(context, line, FieldName::DeliveryLimit, limit);
    match [old, new].map(|queue| queue.live.settings.delivery_limit) {
        [None, Some(limit)] if new.configured("delivery-limit").is_none() => {
            let detail = new.live.settings.dead_letter_exchange.is_none().then(drops_them);
            // A policy comes first, since an argument cannot be added to a queue that exists. On 3.13, -1 acts as 0.
            let lift = |line, label| Some(Candidate { label, ..set(line, "-1")? });
            let by_policy = match &new.live.policy.name {
                Some(name) => context
                    .policies
                    .line_of(&new.spec.key.vhost, name)
                    .and_then(|line| lift(line, by_own_policy(&**name))),
                None => context.document.map(|_| policy_without_limit(&new.spec.key.vhost)),
            };
            let alternatives = [by_policy, lift(line, by_argument(&*new.spec.key.name))];
            differences.add(
                ("delivery_limit", Effect::Changed, limit_appears(limit)),
                item,
                detail,
                alternatives,
            );
        }
        [Some(_), None] if old.configured("delivery-limit") == new.configured("delivery-limit") => {
            differences.add(("delivery_limit", Effect::Changed, limit_goes()), item, None, [set(line, "0")]);
        }
        _ => {}
    }
}

fn policy_without_limit(vhost: &str) -> Candidate {
    let settings = [
        (FieldName::Name, NO_LIMIT),
        (FieldName::Pattern, ".*"),
        (FieldName::ApplyTo, "quorum_queues"),
        (FieldName::Priority, "-1"),
        (FieldName::DeliveryLimit, "-1"),
    ];
    let policy = (settings.into_iter()).fold(Statement::new(Kind::Policy), |policy, (field, value)| {
        policy.with(field, Literal::text(value))
    });
    Candidate::new(by_new_policy(NO_LIMIT), vec![Edit::Add(policy.in_vhost(vhost))])
}

/// Settings whose argument one version ignores, or weighs otherwise against a policy.
fn other_settings(context: &LintContext, [old, new]: [QueueView; 2], differences: &mut Differences) {
    type Read = fn(&Settings) -> Option<u64>;
    let settings: [(FieldName, &str, Read); 2] = [
        (FieldName::Expires, "expires", |settings| settings.expires),
        (FieldName::DelayedRetry, "delayed-retry-type", |settings| Some(settings.delayed_retry?.min)),
    ];
    for (field, key, read) in settings {
        let [before, after] = [old, new].map(|queue| read(&queue.live.settings));
        if before != after
            && old.configured(key).is_some()
            && old.live.policy.get(key) == new.live.policy.get(key)
        {
            let shown = |time: Option<u64>| -> Argument {
                time.map_or(not_set().into(), |time| units::print_duration(time).into())
            };
            let detail = setting(field.as_str(), shown(before), shown(after));
            let fix = fixes::clear(context, new.spec.line, field);
            differences.add(
                ("setting", Effect::Changed, other_setting()),
                old.location().item,
                Some(detail),
                [fix],
            );
        }
    }
}

fn byte_limit(
    context: &LintContext,
    [old, new]: [QueueView; 2],
    sent: &[&Publication],
    differences: &mut Differences,
) {
    let (before, after) = (&old.live.settings, &new.live.settings);
    let Some(bytes) = after.max_bytes.filter(|_| before.counts_property_bytes != after.counts_property_bytes)
    else {
        return;
    };
    let sizes: BTreeSet<_> = (sent.iter().map(|publication| publication.messages))
        .flat_map(|messages| messages.body.choices.iter().map(|body| body.len().max(messages.size) as u64))
        .collect();
    // Where all bodies have one size, a limit on their number is the same as the old one.
    let by_length = || {
        let size = sizes.first().filter(|_| sizes.len() == 1)?;
        let length = bytes.checked_div(*size)?.min(after.max_length.unwrap_or(u64::MAX));
        let line = fixes::line_setting(context, new, "max-length-bytes");
        let set = fixes::set(context, line, FieldName::MaxLength, &length.to_string())?;
        Some(set.and(fixes::clear(context, line, FieldName::MaxBytes)?))
    };
    differences.add(
        ("max_bytes", Effect::Changed, property_bytes()),
        old.location().item,
        None,
        [by_length()],
    );
}

fn priorities(
    comparison: &Comparison,
    queue: QueueView,
    direct: &[&Publication],
    differences: &mut Differences,
) {
    let kinds @ [before, after] = comparison.versions().map(|version| version.rules().quorum_priorities);
    if before == after {
        return;
    }
    let summary = if after == Priorities::Strict { strict_priorities() } else { two_priorities() };
    let input = comparison.old.inputs[queue.id.index()];
    if !input.traffic {
        return differences.add(("priorities", Effect::Possible, summary), queue.location().item, None, []);
    }
    // A dead letter or a forwarded message may have started as any of the scenario's.
    let is_indirect = input.dead_letters || direct.is_empty();
    let all = comparison.new.outcome.publications.iter();
    let sent: Vec<_> = all
        .filter(|one| is_indirect || direct.iter().any(|own| own.sender.item == one.sender.item))
        .collect();
    let is_mixed = |kind: Priorities| {
        let priorities = sent.iter().flat_map(|publication| &publication.messages.priority.choices);
        priorities.map(|priority| kind.lane(*priority)).collect::<BTreeSet<_>>().len() > 1
    };
    if kinds.into_iter().any(is_mixed) {
        let prioritised = sent.iter().filter(|one| one.messages.priority.choices.iter().any(Option::is_some));
        let senders = prioritised.map(|one| (one.sender.line, one.sender.item.clone())).collect();
        // No setting brings back two levels that take turns, so the fix says what it gives up.
        let fix = without_priority(comparison.new, &senders).map(|fix| match is_mixed(before) {
            true => Candidate { label: in_arrival_order(fix.label.clone()), ..fix },
            false => fix,
        });
        differences.add(("priorities", Effect::Changed, summary), queue.location().item, None, [fix]);
    }
}
