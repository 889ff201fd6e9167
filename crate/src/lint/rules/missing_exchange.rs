use super::prelude::*;
use crate::probe::samples::exchange_in;
use crate::scenario::near_miss;

crate::phrases! {
    no_dead_letter_exchange(queue, exchange) = "{queue} dead-letters to {exchange}, which does not exist.", "{queue} 的死信交换机 {exchange} 不存在。";
    no_alternate(exchange, alternate) = "The alternate exchange of {exchange}, {alternate}, does not exist.", "{exchange} 的备用交换机 {alternate} 不存在。";
    silent() = "The broker accepts that, and drops those messages without a word.", "broker 不会报错，只会悄悄丢弃这些消息。";
    create(exchange) = "Declare {exchange}, with a queue", "声明 {exchange}，并绑定一个队列";
    left_out() = "The file has bindings from it, so it is probably internal: rabbitmqctl export_definitions leaves those out. A broker that loads this file will lack it.", "文件里有来自它的绑定，所以它多半是内部交换机：rabbitmqctl export_definitions 不会导出这类交换机。加载此文件的 broker 上不会有它。";
    unless_internal(consequence) = "{consequence} If it is internal, it may only be missing from the file: rabbitmqctl export_definitions leaves those out.", "{consequence}如果它是内部交换机，也可能只是文件里没有：rabbitmqctl export_definitions 不会导出这类交换机。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let broker = context.broker();
    let is_missing = |vhost, name: &&str| {
        exchange_in(broker, vhost, name).is_none() && !context.is_unsimulated(vhost, name)
    };
    for queue in context.queues() {
        let (settings, vhost) = (&queue.live.settings, queue.live.vhost);
        let Some(name) = settings.dead_letter_exchange.as_deref().filter(|name| is_missing(vhost, name))
        else {
            continue;
        };
        let missing = context.exchange_key(vhost, name);
        let (severity, consequence) =
            judge(context, &missing, if settings.at_least_once { super::kept() } else { silent() });
        let problem = no_dead_letter_exchange(queue.name, shown(name));
        findings
            .add_by_cause(format!("{missing:?}"), severity, queue.location(), problem, consequence)
            .fix(|| {
                correct(
                    context,
                    &missing,
                    fixes::line_setting(context, queue, "dead-letter-exchange"),
                    FieldName::Dlx,
                )
            })
            .shared_fix(|| declare(context, &missing));
    }
    for exchange in context.exchanges() {
        let vhost = exchange.live.vhost;
        let Some(name) = exchange.live.alternate.as_deref().filter(|name| is_missing(vhost, name)) else {
            continue;
        };
        let missing = context.exchange_key(vhost, name);
        let (severity, consequence) = judge(
            context,
            &missing,
            if context.has_traffic() { silent() } else { unless_internal(silent()) },
        );
        let problem = no_alternate(exchange.name, shown(name));
        findings
            .add_by_cause(format!("{missing:?}"), severity, exchange.location(), problem, consequence)
            .explains(exchange.id, "#")
            .fix(|| correct(context, &missing, exchange.spec.line, FieldName::Alternate))
            .shared_fix(|| declare(context, &missing));
    }
}

/// Bindings from the exchange show that the broker which the file came from has it.
fn judge(context: &LintContext, missing: &NodeKey, otherwise: Phrase) -> (Severity, Phrase) {
    if context.unsimulated.binding_sources.contains(missing) {
        (Risk, left_out())
    } else {
        (Fault, otherwise)
    }
}

fn correct(context: &LintContext, missing: &NodeKey, line: usize, field: FieldName) -> Option<Candidate> {
    let others =
        context.exchanges().filter(|other| other.spec.key.vhost == missing.vhost && other.spec.line != line);
    fixes::set(context, line, field, near_miss(&missing.name, others.map(|other| other.name))?)
}

fn declare(context: &LintContext, missing: &NodeKey) -> Option<Candidate> {
    if context.unsimulated.binding_sources.contains(missing) {
        return None;
    }
    let queue = fixes::unused(context, NodeKind::Queue, missing, &format!("{}.all", missing.name))?;
    let exchange = fixes::declare(missing).with(FieldName::Type, Literal::text(ExchangeType::Fanout.name()));
    let edits =
        vec![Edit::Add(exchange), Edit::Add(fixes::declare(&queue)), fixes::bind(&missing.name, &queue, "")];
    Some(Candidate::new(create(&missing.name), edits))
}
