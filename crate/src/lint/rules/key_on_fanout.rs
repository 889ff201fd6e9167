use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::prelude::*;
use crate::probe::samples::exchange_in;
use crate::scenario::Binding;

crate::phrases! {
    problem(key, exchange, target) = "{target} is bound with the key {key}, but {exchange} is a fanout exchange.", "{target} 用路由键 {key} 绑定，但 {exchange} 是 fanout 交换机。";
    consequence() = "Keys are ignored there: everything that is bound to it gets every message.", "那里会忽略路由键：绑定到它的所有对象都会收到每一条消息。";
    keeping_the_rest(retype) = "{retype}, with # for the bindings that have no key", "{retype}，并让没有路由键的绑定改用 #";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let mut by_exchange = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    for binding in context.bindings().filter(|binding| binding.matcher == ExchangeType::Fanout) {
        by_exchange.entry(binding.source).or_default().push(binding);
    }
    let published = context.outcome.publications.iter().map(|one| (one.exchange, &*one.probe.key));
    let dead_lettered = context.queues().filter_map(|queue| {
        let settings = &queue.live.settings;
        let exchange =
            exchange_in(context.broker(), queue.live.vhost, settings.dead_letter_exchange.as_ref()?)?;
        Some((exchange, settings.dead_letter_routing_key.as_deref()?))
    });
    let sent: FxHashSet<_> =
        published.chain(dead_lettered).filter(|(id, _)| by_exchange.contains_key(id)).collect();
    for (exchange, bindings) in &by_exchange {
        // `#` asks for everything anyway.
        let (open, keyed): (Vec<&BindingView>, Vec<_>) =
            bindings.iter().partition(|binding| ["", "#"].contains(&&*binding.spec.routing_key));
        let key_of = |binding: &&BindingView| binding.spec.routing_key.clone();
        let differ = keyed.iter().any(|one| key_of(one) != key_of(&keyed[0]))
            && keyed.iter().any(|one| one.spec.destination != keyed[0].spec.destination);
        // Senders that use the bindings' keys expect them to choose the queue.
        let is_relied_on =
            differ && keyed.iter().any(|binding| sent.contains(&(*exchange, &*binding.spec.routing_key)));
        let has_wildcard = keyed.iter().any(|binding| binding.spec.routing_key.contains(['*', '#']));
        let severity = if is_relied_on {
            Fault
        } else if has_wildcard {
            Risk
        } else {
            Advice
        };
        for binding in &keyed {
            let Binding { line, routing_key: key, source, destination, .. } = binding.spec;
            // Client libraries fill in a name where no key is given.
            if !is_relied_on && [source, &destination.name].contains(&key) {
                continue;
            }
            let added = findings.add_by_cause(
                format!("{exchange:?}"),
                severity,
                binding.location(),
                problem(shown(key), source, &destination.name),
                consequence(),
            );
            if differ || has_wildcard {
                let kind =
                    if has_wildcard || !open.is_empty() { ExchangeType::Topic } else { ExchangeType::Direct };
                added.shared_fix(|| {
                    let unwanted = keyed.iter().map(|binding| binding.spec.destination.clone()).collect();
                    let retype = Candidate { unwanted, ..fixes::retype(context, *exchange, kind)? };
                    let mut keyless = open.iter().filter(|binding| binding.spec.routing_key.is_empty());
                    let label = keyless.clone().next().map(|_| keeping_the_rest(retype.label.clone()));
                    let fix = keyless.try_fold(retype, |fix, one| {
                        Some(fix.with(fixes::set(context, one.spec.line, FieldName::Key, "#")?))
                    })?;
                    Some(Candidate { label: label.unwrap_or(fix.label), ..fix })
                });
            } else {
                added.fix(|| fixes::clear(context, *line, FieldName::Key));
            }
        }
    }
}
