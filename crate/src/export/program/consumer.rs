//! A consumer's program.

use super::declarations::Declarations;
use super::dialect::{ItemType, Publish, decimal};
use super::needs::Uses;
use super::writer::{Block, Parts, Writer, literals, running_notes};
use super::{Program, words};
use crate::broker::NegativeAck;
use crate::scenario::units::ALWAYS;
use crate::scenario::{AckMode, Consumer, OnFail, Reply, Retry};

pub fn write(writer: &Writer, consumer: &Consumer) -> Program {
    let dialect = writer.dialect;
    let declarations = Declarations::of(writer, consumer.user.as_deref(), &uses(consumer));
    let work = work(writer, consumer);
    let works = work.is_some();
    let publishes = consumer.forward.is_some() || consumer.retry.is_some() || consumer.reply.is_some();

    let limits = [(consumer.prefetch, false), (consumer.global_prefetch, true)].into_iter();
    let limits =
        limits.filter(|(count, _)| *count > 0).map(|(count, global)| (dialect.prefetch)(count, global));
    let listener = (consumer.mandatory && publishes).then(|| dialect.on_return.to_owned());
    let handler = (dialect.handler)(&writer.body(&handle(writer, consumer, works)), works);
    let mut consuming = Block::new();
    if let Some(code) = dialect.one_at_a_time.filter(|_| works) {
        consuming.extend([writer.comment(words::one_at_a_time()), code.to_owned()]);
    }
    for queue in &consumer.queues {
        consuming.push((dialect.consume)(
            writer.syntax(),
            &declarations.queue_name(writer, queue),
            consumer,
            works,
        ));
    }
    consuming.push(writer.print("Waiting for messages. Ctrl+C stops.", &[]));

    let Declarations { lasting, exclusive, mut notes, .. } = declarations;
    notes.extend(consumer.queues.is_empty().then(words::no_queue));
    notes.extend((consumer.mandatory && !publishes).then(words::nothing_to_return));
    let crashes = consumer.on_fail == OnFail::Crash;
    notes.extend(running_notes(consumer.instances, consumer.round_trip, consumer.recover, crashes));
    let start = Vec::from_iter((consumer.start > 0).then(|| writer.sleep(consumer.start)));
    let sections =
        vec![lasting, start, exclusive, limits.chain(listener).collect(), vec![handler], consuming];
    writer.finish(Parts { notes, confirms: false, functions: Vec::from_iter(work), sections })
}

fn uses(consumer: &Consumer) -> Uses<'_> {
    let mut uses = Uses { consumes: consumer.queues.iter().map(String::as_str).collect(), ..Uses::default() };
    if let Some(forward) = &consumer.forward {
        uses.publish(&forward.exchange, forward.key.as_deref());
    }
    if let Some(retry) = &consumer.retry {
        uses.publish(&retry.exchange, retry.keys.iter().map(String::as_str));
    }
    uses
}

/// The function that stands for the application's work, unless that takes no time and nothing is set for a failure.
fn work(writer: &Writer, consumer: &Consumer) -> Option<String> {
    let dialect = writer.dialect;
    let mut block = Block::new();
    if consumer.work.choices.iter().any(|time| *time > 0) {
        let times = literals(&consumer.work, |time| (dialect.duration)(*time));
        let turn = format!("({} - 1)", dialect.delivery.tag);
        let time = writer.choose(&mut block, "times", ItemType::Plain, &times, &turn);
        block.push(writer.sleep_around(&time, consumer.spread));
    }
    let mut causes = Vec::new();
    if !consumer.poison.is_empty() {
        let keys: Vec<_> = consumer.poison.iter().map(|key| writer.text(key)).collect();
        causes.push((dialect.is_among)(dialect.delivery.key, &keys.join(", ")));
    }
    causes.extend(
        (consumer.fail > 0).then(|| format!("{} < {}", dialect.random, decimal(consumer.fail.into()))),
    );
    match consumer.fail {
        _ if consumer.ack == AckMode::Never || causes.is_empty() => {}
        ALWAYS => block.push(dialect.raise.to_owned()),
        _ => block.push(writer.when(&causes.join(&format!(" {} ", dialect.or)), &[dialect.raise.to_owned()])),
    }
    let handles_failure = consumer.retry.is_some()
        || (consumer.on_fail, consumer.fail_by) != (OnFail::Reject, NegativeAck::Reject);
    if block.is_empty() && handles_failure {
        block.push(writer.statement("return"));
    }
    (!block.is_empty()).then(|| {
        format!("{}\n{}", writer.comment(words::your_work()), (dialect.define_work)(&writer.body(&block)))
    })
}

fn handle(writer: &Writer, consumer: &Consumer, works: bool) -> Block {
    let dialect = writer.dialect;
    let mut block = vec![writer.print("Received", &[dialect.delivery.key, dialect.delivery.text])];
    if works {
        let mut on_error = vec![writer.print("Failed:", &[dialect.error])];
        on_error.extend(fail(writer, consumer));
        block.push((dialect.try_catch)(
            &writer.body(&[dialect.call_work.to_owned()]),
            &writer.body(&on_error),
        ));
    }
    if consumer.ack == AckMode::Never {
        block.push(writer.comment(words::never_acks()));
        return block;
    }
    if let Some(forward) = &consumer.forward {
        let key =
            forward.key.as_ref().map_or_else(|| dialect.delivery.key.to_owned(), |key| writer.text(key));
        block.extend(republish(writer, consumer, &forward.exchange, &key, Vec::new()));
    }
    block.extend(consumer.reply.iter().map(|spec| reply(writer, consumer, spec)));
    block.extend(ack(writer, consumer));
    block.extend(works.then(|| writer.print("Done", &[])));
    block
}

fn ack(writer: &Writer, consumer: &Consumer) -> Option<String> {
    (consumer.ack == AckMode::Manual).then(|| writer.dialect.ack.to_owned())
}

/// What follows a failure, up to the handler's return.
fn fail(writer: &Writer, consumer: &Consumer) -> Block {
    let (dialect, leave) = (writer.dialect, writer.statement("return"));
    let mut block = Block::new();
    if consumer.ack == AckMode::Never {
        return block;
    }
    if let Some(retry) = &consumer.retry {
        let attempt = writer.define(&mut block, "attempt", &(dialect.counter)(&writer.text(&retry.header)));
        let mut again = next_attempt(writer, consumer, retry);
        again.extend(ack(writer, consumer).into_iter().chain([leave.clone()]));
        if retry.is_endless() {
            return [block, again].concat();
        }
        block.push(writer.when(&format!("{attempt} < {}", retry.keys.len().max(retry.delays.len())), &again));
    }
    let turn_down = if consumer.fail_by == NegativeAck::Nack { dialect.nack } else { dialect.reject };
    block.extend(match consumer.on_fail {
        OnFail::Crash => vec![dialect.exit.to_owned()],
        _ if consumer.ack == AckMode::Auto => vec![writer.comment(words::lost()), leave],
        OnFail::Hold => vec![writer.comment(words::held()), leave],
        on_fail => vec![turn_down(writer.syntax().flag(on_fail == OnFail::Requeue)), leave],
    });
    block
}

fn next_attempt(writer: &Writer, consumer: &Consumer, retry: &Retry) -> Block {
    let mut block = Block::new();
    let attempts = retry.keys.len().max(retry.delays.len());
    // The shorter list goes on with its last item.
    let mut for_attempt = |name: &str, mut items: Vec<String>| {
        let last = items.last()?.clone();
        if items.iter().all(|item| *item == last) {
            return Some(last);
        }
        items.resize(attempts, last);
        Some((writer.dialect.item)(&writer.define_list(&mut block, name, ItemType::Plain, &items), "attempt"))
    };
    let key = for_attempt("keys", retry.keys.iter().map(|key| writer.text(key)).collect());
    let delay =
        for_attempt("delays", retry.delays.iter().map(|&ms| writer.syntax().integer(ms as i64)).collect());
    let mut headers = vec![(&*retry.header, "attempt + 1".to_owned())];
    headers.extend(delay.map(|delay| ("x-delay", delay)));
    block.extend(republish(
        writer,
        consumer,
        &retry.exchange,
        key.as_deref().unwrap_or(writer.dialect.delivery.key),
        headers,
    ));
    block
}

/// Publishes the delivery again, with more `headers`.
fn republish(
    writer: &Writer,
    consumer: &Consumer,
    exchange: &str,
    key: &str,
    headers: Vec<(&str, String)>,
) -> Block {
    let (dialect, mandatory) = (writer.dialect, consumer.mandatory);
    let mut block = Block::new();
    let copy =
        writer.define(&mut block, "copy", &(dialect.copy_properties)(&writer.syntax().table_of(headers)));
    let (exchange, body) = (&writer.text(exchange), dialect.delivery.body);
    block.push((dialect.publish)(
        writer.syntax(),
        &Publish { exchange, key, body, properties: Some(&copy), mandatory },
    ));
    block
}

fn reply(writer: &Writer, consumer: &Consumer, reply: &Reply) -> String {
    let (dialect, request, mandatory) = (writer.dialect, &writer.dialect.delivery, consumer.mandatory);
    let mut block = Block::new();
    let properties =
        (dialect.properties)(writer.syntax(), &[("correlation_id", request.correlation_id.to_owned())]);
    let properties = writer.define(&mut block, "reply", &properties);
    let body = reply
        .body
        .as_ref()
        .map_or_else(|| request.body.to_owned(), |body| (dialect.encode)(&writer.text(body)));
    let (exchange, key) = (&writer.text(""), request.reply_to);
    let publish = Publish { exchange, key, body: &body, properties: Some(&properties), mandatory };
    block.push((dialect.publish)(writer.syntax(), &publish));
    writer.when(request.has_reply_to, &block)
}
