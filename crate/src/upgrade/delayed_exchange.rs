//! Replaces a delayed-message exchange with a waiting queue for each delay, so that no publisher has to change.

use std::collections::BTreeSet;

use crate::broker::ExchangeType;
use crate::lint::context::LintContext;
use crate::lint::fixes::{self, Candidate};
use crate::scenario::{
    Action, Edit, FieldName, Literal, NodeKey, NodeKind, Scenario, Statement, Target, units,
};
use crate::time::MILLISECOND;

crate::phrases! {
    by_hand() = "Declare a queue with a TTL for each delay that you use, and dead-letter from it to the real exchange. Warren tries that itself if the scenario's producers have from 1 to 16 values of x-delay.", "请为用到的每种延迟声明一个带 TTL 的队列，并让它把死信送到真正的交换机。如果场景中的生产者有 1 到 16 种 x-delay 值，Warren 会自己试验这种做法。";
    by_queues(exchange, due) = "Make {exchange} a headers exchange that sorts by x-delay into a waiting queue for each delay, and move its bindings to {due}", "把 {exchange} 改为按 x-delay 分拣的 headers 交换机，每种延迟对应一个等待队列，并把它的绑定移到 {due}";
}

const HEADER: &str = "x-delay";
/// Past so many different delays, a queue for each is no sensible design.
const MOST_DELAYS: usize = 16;

/// `None` if the scenario does not say which delays are used.
pub fn replace(context: &LintContext, exchange: &NodeKey) -> Option<Candidate> {
    let (scenario, document) = (context.scenario, context.document?);
    let delays =
        Some(delays(scenario, exchange)).filter(|delays| (1..=MOST_DELAYS).contains(&delays.len()))?;
    let spec = scenario.exchanges.iter().find(|spec| spec.key == *exchange)?;
    let due = fixes::unused(context, NodeKind::Exchange, exchange, &format!("{}.due", exchange.name))?;
    let typed = |node, kind| fixes::declare(node).with(FieldName::Type, Literal::text(kind));

    let sorter =
        typed(exchange, ExchangeType::Headers.name()).with(FieldName::Alternate, Literal::text(&due.name));
    let mut router = typed(&due, spec.arguments.text("x-delayed-type")?);
    router.set(FieldName::Alternate, document.statement(spec.line)?.get(FieldName::Alternate).cloned());
    let mut edits =
        vec![Edit::Replace { target: Target::Node(exchange.clone()), statement: sorter }, Edit::Add(router)];
    for binding in scenario.all_bindings().filter(|binding| binding.source_key() == *exchange) {
        edits.push(fixes::change(
            context,
            binding.line,
            FieldName::Source.into(),
            Some(Literal::text(&due.name)),
        )?);
    }
    for delay in delays {
        let ttl = units::print_duration(delay.checked_mul(MILLISECOND)?);
        let queue = fixes::unused(context, NodeKind::Queue, exchange, &format!("{}.{ttl}", exchange.name))?;
        let waiting = fixes::declare(&queue)
            .with(FieldName::Ttl, Literal::text(&ttl))
            .with(FieldName::Dlx, Literal::text(&due.name));
        let header = Literal::Table(vec![(HEADER.to_owned(), Literal::Word(delay.to_string()))]);
        let binding = Statement::bind(&exchange.name, NodeKind::Queue, &queue.name, "")
            .with(FieldName::Headers, header)
            .with(FieldName::Match, Literal::text("all-with-x"))
            .in_vhost(&exchange.vhost);
        edits.extend([Edit::Add(waiting), Edit::Add(binding)]);
    }
    Some(Candidate::new(by_queues(&exchange.name, &due.name), edits))
}

/// The delays in milliseconds that messages may ask of `exchange`. Any message of the vhost may come to the exchange by way of another.
fn delays(scenario: &Scenario, exchange: &NodeKey) -> BTreeSet<u64> {
    let is_near = |node: &NodeKey| node.vhost == exchange.vhost;
    let timed = scenario.timeline.iter().filter_map(|timed| match &timed.action {
        Action::Publish { exchange, messages, .. } if is_near(exchange) => Some(&**messages),
        _ => None,
    });
    let producers = scenario.producers.iter().filter(|producer| is_near(&producer.key));
    let published = (producers.map(|producer| &producer.messages).chain(timed))
        .flat_map(|messages| &messages.headers.choices)
        .filter_map(|headers| u64::try_from(headers.get(HEADER)?.as_integer()?).ok());
    let consumers = scenario.consumers.iter().filter(|consumer| is_near(&consumer.key));
    let retried =
        consumers.flat_map(|consumer| &consumer.retry).flat_map(|retry| retry.delays.iter().copied());
    published.chain(retried).filter(|delay| *delay > 0).collect()
}
