use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;

crate::phrases! {
    problem(queue, key, exchange) = "{queue} is bound with {key}, another queue's name, though queues on {exchange} are bound by their own.", "{queue} 用另一个队列的名称 {key} 绑定，而 {exchange} 上的其他队列都用自己的名称绑定。";
    consequence() = "It gets the other queue's messages, and none that are sent under its own name.", "它会收到另一个队列的消息，却收不到以它自己的名称发送的消息。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let is_by_key = |binding: &BindingView| {
        matches!(binding.matcher, ExchangeType::Direct | ExchangeType::Topic)
            && binding.spec.destination.kind == NodeKind::Queue
    };
    let bindings = || context.bindings().filter(is_by_key);
    let by_own_name: FxHashSet<_> = (bindings()
        .filter(|binding| binding.spec.routing_key == binding.spec.destination.name))
    .map(|binding| (binding.source, &binding.spec.routing_key))
    .collect();
    // For each exchange: how many of its bindings use the queue's name, and how many do not.
    let mut habits = FxHashMap::<_, [usize; 2]>::default();
    for binding in bindings().filter(|_| !by_own_name.is_empty()) {
        habits.entry(binding.source).or_default()
            [usize::from(binding.spec.routing_key != binding.spec.destination.name)] += 1;
    }
    for binding in
        bindings().filter(|binding| by_own_name.contains(&(binding.source, &binding.spec.routing_key)))
    {
        let (key, queue, [named, others]) =
            (&binding.spec.routing_key, &binding.spec.destination, habits[&binding.source]);
        // A queue such as `orders.audit`, or one with several keys, listens in on purpose.
        let has_one_binding =
            || context.simulation.find(queue).is_some_and(|id| context.bindings_to(id).nth(1).is_none());
        if named >= others && !queue.name.contains(key) && has_one_binding() {
            let severity = if named > others { Risk } else { Advice };
            findings
                .add(
                    severity,
                    binding.location(),
                    problem(&queue.name, shown(key), &binding.spec.source),
                    consequence(),
                )
                .explains(binding.source, &queue.name)
                .fix(|| {
                    let set = fixes::set(context, binding.spec.line, FieldName::Key, &queue.name)?;
                    Some(Candidate { unwanted: vec![queue.clone()], ..set })
                });
        }
    }
}
