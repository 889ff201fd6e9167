use super::prelude::*;
use crate::scenario::near_miss;

crate::phrases! {
    no_dead_letter_exchange(queue, exchange) = "{queue} dead-letters to {exchange}, which does not exist.", "{queue} 的死信交换机 {exchange} 不存在。";
    no_alternate(exchange, alternate) = "The alternate exchange of {exchange}, {alternate}, does not exist.", "{exchange} 的备用交换机 {alternate} 不存在。";
    no_target(producer, exchange, vhost) = "{producer} publishes to {exchange}, which does not exist in the vhost {vhost}.", "{producer} 发布到 {exchange}，但虚拟主机 {vhost} 中没有它。";
    silent() = "The broker accepts that, and drops those messages without a word.", "broker 不会报错，只会悄悄丢弃这些消息。";
    refused() = "Each publish is refused and closes the channel.", "每次发布都会被拒绝，并导致信道关闭。";
    create(exchange) = "Declare {exchange}, with a queue", "声明 {exchange}，并绑定一个队列";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let is_missing = |owner: &NodeKey, name: &str| survey.broker().exchange_id(&owner.vhost, name).is_none();
    for queue in survey.queues() {
        if let Some(name) = queue
            .live
            .settings
            .dead_letter_exchange
            .as_deref()
            .filter(|name| is_missing(&queue.spec.key, name))
        {
            let field = queue.spec.dead_letter_exchange().map(|_| (queue.spec.line, FieldName::Dlx));
            report.add_fixable(
                Fault,
                queue.spot,
                no_dead_letter_exchange(queue.name, shown(name)),
                silent(),
                || mend(survey, &queue.spec.key, name, field),
            );
        }
    }
    for exchange in survey.exchanges() {
        if let Some(name) =
            exchange.live.alternate.as_deref().filter(|name| is_missing(&exchange.spec.key, name))
        {
            let field = exchange
                .spec
                .arguments
                .get("alternate-exchange")
                .map(|_| (exchange.spec.line, FieldName::Alternate));
            report.add_fixable(
                Fault,
                exchange.spot,
                no_alternate(exchange.name, shown(name)),
                silent(),
                || mend(survey, &exchange.spec.key, name, field),
            );
        }
    }
    for producer in &survey.scenario.producers {
        let is_built_in = |name: &str| NodeKey::new(NodeKind::Exchange, "", name).is_built_in();
        for name in
            producer.exchanges.iter().filter(|name| is_missing(&producer.key, name) && !is_built_in(name))
        {
            report.add(
                Fault,
                (producer.line, Some(&producer.key)),
                no_target(&producer.key.name, shown(name), &producer.key.vhost),
                refused(),
            );
        }
    }
}

/// `written` is the line and the field, unless a policy sets it.
fn mend(survey: &Survey, owner: &NodeKey, name: &str, written: Option<(usize, FieldName)>) -> Option<Fix> {
    let others =
        survey.exchanges().filter(|other| other.spec.key.vhost == owner.vhost && other.spec.key != *owner);
    if let (Some(meant), Some((line, field))) = (near_miss(name, others.map(|other| other.name)), written) {
        return fixes::replace(survey, line, owner.kind.into(), field, meant);
    }
    let exchange = NodeKey::new(NodeKind::Exchange, &owner.vhost, name);
    let queue = fixes::companion(survey, NodeKind::Queue, &exchange, ".all")
        .filter(|_| survey.scenario.line_of(&exchange).is_none())?;
    let declaration = fixes::declare(&exchange).with(FieldName::Type, Literal::text("fanout"));
    Some(Fix {
        label: create(name),
        edits: vec![Edit::Add(declaration), Edit::Add(fixes::declare(&queue)), fixes::bind(name, &queue, "")],
    })
}
