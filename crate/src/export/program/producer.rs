//! A producer's program.

use super::declarations::Declarations;
use super::dialect::{ConfirmedReturn, ItemType};
use super::message::{Message, NUMBER};
use super::needs::Uses;
use super::writer::{Block, Parts, Writer, running_notes};
use super::{Program, words};
use crate::scenario::{DIRECT_REPLY_TO, Messages, Producer, Property, Spread, Timing};
use crate::text::Phrase;
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

/// How often a client that has asked everything looks whether it has been answered.
const POLL: Micros = 100 * MILLISECOND;
/// How long a producer with no confirms stays for its last returns.
const LINGER: Micros = 500 * MILLISECOND;

pub fn write(writer: &Writer, producer: &Producer) -> Program {
    let asks = writer.scenario.awaits_replies(producer);
    let declarations = Declarations::of(writer, producer.user.as_deref(), &uses(producer, asks));
    let reply_to = producer.messages.reply_to.as_ref().map(|queue| declarations.queue_name(writer, queue));
    let Declarations { lasting, exclusive, notes, .. } = declarations;
    let start = Vec::from_iter((producer.start > 0).then(|| writer.sleep(producer.start)));

    let mut sections = vec![lasting, start, exclusive, listen_for_returns(writer, producer)];
    if let Some(queue) = reply_to.as_ref().filter(|_| asks) {
        let requests = &writer.dialect.requests;
        let give_up = requests.give_up.filter(|_| producer.timeout.is_some());
        sections.extend([requests.handler].into_iter().chain(give_up).map(|code| vec![code.to_owned()]));
        sections.push(vec![(requests.consume)(queue)]);
    }
    match gap(producer).filter(|_| producer.count != Some(0) && !producer.exchanges.is_empty()) {
        None => sections.push(vec![writer.comment(words::sends_nothing())]),
        Some(gap) => {
            sections.push(send_all(
                writer,
                producer,
                Message::new(writer, &producer.messages, reply_to, asks),
                gap,
            ));
            sections.extend(producer.count.map(|_| wait_for_answers(writer, producer, asks)));
        }
    }
    let notes = [notes, own_notes(writer, producer, asks)].concat();
    writer.finish(Parts { notes, confirms: producer.confirms, functions: Vec::new(), sections })
}

fn uses(producer: &Producer, asks: bool) -> Uses<'_> {
    let Messages { routing_key, headers, reply_to, .. } = &producer.messages;
    let copied_to = headers.choices.iter().flat_map(|headers| [headers.get("CC"), headers.get("BCC")]);
    let copied_to = copied_to.flatten().filter_map(Value::as_list).flatten().filter_map(Value::as_text);
    let keys = routing_key.choices.iter().map(String::as_str).chain(copied_to);
    let mut uses = Uses::default();
    producer.exchanges.iter().for_each(|exchange| uses.publish(exchange, keys.clone()));
    let reply_queue = reply_to.as_deref().filter(|queue| *queue != DIRECT_REPLY_TO);
    if asks {
        uses.consumes.extend(reply_queue)
    } else {
        uses.addresses.extend(reply_queue)
    }
    uses
}

fn own_notes(writer: &Writer, producer: &Producer, asks: bool) -> Vec<Phrase> {
    let has = |wanted: Property| producer.messages.properties.iter().any(|(property, _)| *property == wanted);
    let mut notes = running_notes(producer.instances, producer.round_trip, producer.recover, false);
    notes.extend((producer.round_trip.0 > 0 && producer.confirms).then(words::waits_for_confirms));
    notes.extend(gap(producer).is_some_and(|gap| gap < MILLISECOND).then(words::too_fast));
    notes.extend(producer.resend.map(|_| words::resend_blocks()));
    notes.extend(
        writer
            .dialect
            .lacks
            .filter(|property| has(*property))
            .map(|property| words::cannot_set(property.name())),
    );
    notes.extend((asks && has(Property::CorrelationId)).then(words::shared_ids));
    notes
}

/// The time between two bursts, or `None` at a rate of zero.
fn gap(producer: &Producer) -> Option<Micros> {
    producer.rate.per.saturating_mul(producer.burst).checked_div(producer.rate.count)
}

fn listen_for_returns(writer: &Writer, producer: &Producer) -> Block {
    let on_return = writer.dialect.on_return;
    let listeners = match writer.dialect.confirmed_return {
        _ if !producer.messages.mandatory => Vec::new(),
        ConfirmedReturn::Raises(_) if producer.confirms => Vec::new(),
        ConfirmedReturn::Listener { remember, .. } if producer.resend.is_some() => vec![on_return, remember],
        _ => vec![on_return],
    };
    listeners.into_iter().map(str::to_owned).collect()
}

fn send_all(writer: &Writer, producer: &Producer, message: Message, gap: Micros) -> Block {
    let dialect = writer.dialect;
    let (mut before, mut each) = (message.lists.clone(), message.statements.clone());
    if let Some(id) = &message.correlation_id {
        each.push(writer.statement(&format!("waiting.add({id})")));
        each.extend(
            producer.timeout.map(|time| (dialect.requests.set_timeout)(&(dialect.duration)(time), id)),
        );
    }
    let exchanges: Vec<_> = producer.exchanges.iter().map(|name| writer.text(name)).collect();
    if let [only] = &exchanges[..] {
        each.extend(send(writer, producer, &message, only));
    } else {
        let list = writer.define_list(&mut before, "exchanges", ItemType::Plain, &exchanges);
        each.push((dialect.for_each)(
            "exchange",
            &list,
            &writer.body(&send(writer, producer, &message, "exchange")),
        ));
    }
    if producer.count == Some(1) && message.lists.is_empty() {
        return [before, each].concat();
    }
    let spread = if producer.timing == Timing::Poisson { Spread::Exponential } else { Spread::Fixed };
    let sleep = writer.sleep_around(&(dialect.duration)(gap), spread);
    match producer.burst {
        1 => each.push(sleep),
        burst if producer.count.is_some_and(|count| count <= burst) => {}
        burst => each.push(writer.when(&format!("({NUMBER} + 1) % {burst} {} 0", dialect.equals), &[sleep])),
    }
    let count = producer.count.map(|count| writer.syntax().integer(count as i64));
    before.push((dialect.count)(NUMBER, count.as_deref(), &writer.body(&each)));
    before
}

/// Publishes to one exchange, as often as the producer would try.
fn send(writer: &Writer, producer: &Producer, message: &Message, exchange: &str) -> Block {
    let (dialect, mandatory) = (writer.dialect, producer.messages.mandatory);
    let (announce, publish) = (writer.print("Sending", &message.shown), message.publish(exchange));
    if !producer.confirms {
        return vec![announce, publish];
    }
    let leave = writer.statement("break");
    let mut confirmed = vec![writer.print("Confirmed", &[])];
    confirmed.extend(producer.resend.map(|_| match dialect.confirmed_return {
        ConfirmedReturn::Listener { was_not_returned, .. } if mandatory => {
            writer.when(was_not_returned, &[leave])
        }
        _ => leave,
    }));
    let nacked = writer.body(&[writer.print("Nacked", &[])]);
    let mut attempt =
        vec![announce, (dialect.await_confirm)(writer.syntax(), &publish, &writer.body(&confirmed), &nacked)];
    if let (ConfirmedReturn::Raises(catch), true) = (&dialect.confirmed_return, mandatory) {
        attempt.push((*catch).to_owned());
    }
    let Some(resend) = producer.resend else { return attempt };
    attempt.insert(0, writer.when("attempt > 0", &[writer.sleep(resend.delay)]));
    vec![(dialect.count)("attempt", Some(&(resend.times + 1).to_string()), &writer.body(&attempt))]
}

/// Keeps the connection open after the last publish, for what may still come back.
fn wait_for_answers(writer: &Writer, producer: &Producer, asks: bool) -> Block {
    if asks {
        vec![(writer.dialect.requests.while_waiting)(&writer.body(&[writer.sleep(POLL)]))]
    } else if producer.messages.mandatory && !producer.confirms {
        vec![writer.comment(words::wait_for_returns()), writer.sleep(LINGER)]
    } else {
        Block::new()
    }
}
