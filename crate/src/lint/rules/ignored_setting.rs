use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::broker::Overflow;
use crate::scenario::{EntryName, Kind};
use crate::value::Value;

crate::phrases! {
    strategy(queue, setting) = "{queue} asks for at-least-once dead-lettering, which needs {setting} too.", "{queue} 要求至少一次的死信投递，但这还需要设置 {setting}。";
    at_most_once() = "The broker quietly uses at-most-once, so dead letters can be lost.", "broker 会悄悄改用至多一次，死信因此可能丢失。";
    overflow(queue) = "{queue} has overflow=reject-publish-dlx, which a quorum queue lacks.", "{queue} 设置了 overflow=reject-publish-dlx，而仲裁队列不支持它。";
    drops_head() = "The broker quietly uses drop-head, so the oldest messages go and no publisher is told.", "broker 会悄悄改用 drop-head：最早的消息被挤出，生产者也得不到通知。";
    argument(name, argument, meant) = "{name} has the argument {argument}, where the broker reads {meant}.", "{name} 带有参数 {argument}，而 broker 认的是 {meant}。";
    no_effect() = "The broker stores an argument that it does not know, and does nothing with it.", "broker 会保存它不认识的参数，但不会使用。";
    rename(argument) = "Rename it to {argument}", "把它改名为 {argument}";
}

/// An argument this many letters or fewer from a real one is taken for a typo.
const MOST_EDITS: usize = 2;

pub fn check(context: &LintContext, findings: &mut Findings) {
    for queue in context.queues() {
        let (settings, text) = (&queue.live.settings, |key| queue.configured(key).and_then(Value::as_text));
        let refuse_when_full = || {
            fixes::set(
                context,
                fixes::line_setting(context, queue, "overflow"),
                FieldName::Overflow,
                "reject-publish",
            )
        };
        if queue.live.kind == QueueType::Quorum
            && text("dead-letter-strategy") == Some("at-least-once")
            && !settings.at_least_once
        {
            let lacks =
                if settings.dead_letter_exchange.is_none() { "dlx" } else { "overflow=reject-publish" };
            findings
                .add(Risk, queue.location(), strategy(queue.name, lacks), at_most_once())
                .fix(refuse_when_full);
        } else if queue.live.kind == QueueType::Quorum
            && text("overflow") == Some("reject-publish-dlx")
            && settings.overflow == Overflow::DropHead
        {
            findings.add(Risk, queue.location(), overflow(queue.name), drops_head()).fix(refuse_when_full);
        }
    }
    let exchanges = context
        .exchanges()
        .map(|exchange| (exchange.spec.line, &exchange.spec.key, &exchange.spec.arguments));
    let queues = context.queues().map(|queue| (queue.spec.line, &queue.spec.key, &queue.spec.arguments));
    let mut known = FxHashMap::default();
    for (line, node, arguments) in exchanges.chain(queues) {
        for (name, value) in arguments.iter() {
            let meant =
                *known.entry((node.kind, name)).or_insert_with(|| meant_argument(node.kind.into(), name));
            let Some((field, meant)) = meant.filter(|(_, meant)| arguments.get(meant).is_none()) else {
                continue;
            };
            findings
                .add(Risk, Location::node(line, node), argument(&node.name, shown(name), meant), no_effect())
                .fix(|| {
                    let entry =
                        if meant.starts_with("x-") { EntryName::Raw(meant.to_owned()) } else { field.into() };
                    let mut edits = fixes::remove_argument(context, line, name)?;
                    edits.push(fixes::change(context, line, entry, Some(value.into()))?);
                    Some(Candidate::new(rename(meant), edits))
                });
        }
    }
}

/// The argument that `name` is a misspelling of, or lacks or adds only the `x-` of.
fn meant_argument(kind: Kind, name: &str) -> Option<(FieldName, &'static str)> {
    let real = || kind.fields().iter().filter_map(|field| Some((field.name, field.argument?)));
    let bare = |name: &str| name.to_ascii_lowercase().replace('_', "-").trim_start_matches("x-").to_owned();
    let is_near = |argument: &str| strsim::osa_distance(&bare(name), &bare(argument)) <= MOST_EDITS;
    real().find(|(_, argument)| is_near(argument)).filter(|_| real().all(|(_, argument)| argument != name))
}
