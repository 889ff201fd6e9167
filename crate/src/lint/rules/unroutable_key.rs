use super::prelude::*;
use crate::explain::KeyTest;
use crate::lint::survey::{Sending, is_lost};

crate::phrases! {
    problem(key, exchange) = "The key {key} reaches no queue from {exchange}.", "路由键 {key} 从 {exchange} 到不了任何队列。";
    no_such_queue(key) = "The key {key} names no queue for the default exchange to deliver to.", "路由键 {key} 不是任何队列的名称，默认交换机无处可投。";
    dropped() = "These messages are dropped, and the publisher is still told that all went well.", "这些消息会被丢弃，而生产者仍会收到成功的确认。";
    returned() = "These messages come back to the publisher.", "这些消息会被退回给生产者。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let mut last = None;
    for sending in survey.sendings.iter().filter(|sending| is_lost(&sending.route)) {
        let is_told_elsewhere = sending.route.dead_ends.iter().all(|id| survey.is_dead_end(*id));
        let headers_unknown = sending.messages.is_none()
            && sending.route.dead_ends.iter().any(|id| survey.matcher(*id) == ExchangeType::Headers);
        let identity = Some((sending.line, sending.exchange, sending.key));
        if is_told_elsewhere || headers_unknown || std::mem::replace(&mut last, identity) == identity {
            continue;
        }
        let key = shown(sending.key);
        let problem =
            if sending.exchange.is_empty() { no_such_queue(key) } else { problem(key, sending.exchange) };
        let is_mandatory = sending.messages.is_some_and(|messages| messages.mandatory);
        let (severity, consequence) = if is_mandatory { (Risk, returned()) } else { (Fault, dropped()) };
        report.add_fixable(severity, sending.spot(), problem, consequence, || mend_slip(survey, sending));
    }
}

/// Only a miss that looks like a slip has one obvious fix.
fn mend_slip(survey: &Survey, sending: &Sending) -> Option<Fix> {
    let test =
        KeyTest::new(survey.broker(), &sending.sender.vhost, sending.exchange, sending.key, sending.headers)
            .ok()?;
    let explanation = Some(test.explain(&test.nearest_miss()?)).filter(|explanation| explanation.is_typo)?;
    let fix = explanation.fixes(survey.scenario).into_iter().next()?;
    Some(Fix { label: fix.label, edits: vec![fix.edit] })
}
