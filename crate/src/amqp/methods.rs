//! The broker's command for each method of a channel, and the method that answers it.

use amq_protocol::protocol::{AMQPClass, basic, channel, confirm, exchange, queue, tx};

use super::exception::Exception;
use super::frame::method;
use super::output::Output;
use super::primitives::short;
use super::table::from_wire;
use crate::broker::{
    Bind, Broker, Command, Consume, DestinationType, ExchangeDeclare, QueueDeclare, Refusal, Reply,
};

/// A command, and its answer if the client waits for one. [`send_answer`] fills in what the broker replies.
pub type Call = (Command, Option<AMQPClass>);

/// `payload` is that of the method's frame.
pub fn to_call(method: AMQPClass, payload: &[u8]) -> Result<Call, Exception> {
    match method {
        AMQPClass::Basic(method) => basic_call(method, payload),
        AMQPClass::Exchange(method) => exchange_call(method),
        AMQPClass::Queue(method) => queue_call(method),
        AMQPClass::Channel(channel::AMQPMethod::Flow(channel::Flow { active })) => {
            Ok((Command::ChannelFlow { active }, Some(method!(Channel channel::FlowOk { active }))))
        }
        AMQPClass::Confirm(confirm::AMQPMethod::Select(select)) => {
            Ok((Command::ConfirmSelect, unless(select.nowait, method!(Confirm confirm::SelectOk))))
        }
        AMQPClass::Tx(tx::AMQPMethod::Select(_)) => Ok((Command::TxSelect, Some(method!(Tx tx::SelectOk)))),
        AMQPClass::Tx(tx::AMQPMethod::Commit(_)) => Ok((Command::TxCommit, Some(method!(Tx tx::CommitOk)))),
        AMQPClass::Tx(tx::AMQPMethod::Rollback(_)) => {
            Ok((Command::TxRollback, Some(method!(Tx tx::RollbackOk))))
        }
        _ => Err(Refusal::UnimplementedMethod.into()),
    }
}

fn unless(nowait: bool, answer: AMQPClass) -> Option<AMQPClass> {
    (!nowait).then_some(answer)
}

fn basic_call(method: basic::AMQPMethod, payload: &[u8]) -> Result<Call, Exception> {
    use basic::AMQPMethod as Method;
    Ok(match method {
        Method::Ack(basic::Ack { delivery_tag, multiple }) => (Command::Ack { delivery_tag, multiple }, None),
        Method::Nack(basic::Nack { delivery_tag, multiple, requeue }) => {
            (Command::Nack { delivery_tag, multiple, requeue }, None)
        }
        Method::Reject(basic::Reject { delivery_tag, requeue }) => {
            (Command::Reject { delivery_tag, requeue }, None)
        }
        Method::Qos(basic::Qos { prefetch_count, global }) => {
            // amq-protocol skips `prefetch_size`, which is the first field.
            if let &[_, _, _, _, a, b, c, d, ..] = payload
                && let size @ 1.. = u32::from_be_bytes([a, b, c, d])
            {
                return Err(Refusal::PrefetchSize { size }.into());
            }
            (Command::Qos { prefetch: prefetch_count, global }, Some(method!(Basic basic::QosOk)))
        }
        Method::Consume(consume) => {
            let command = Command::Consume(Consume {
                consumer: consume.consumer_tag.into(),
                queue: consume.queue.into(),
                auto_ack: consume.no_ack,
                exclusive: consume.exclusive,
                arguments: from_wire(&consume.arguments)?,
            });
            (command, unless(consume.nowait, method!(Basic basic::ConsumeOk)))
        }
        Method::Cancel(basic::Cancel { consumer_tag, nowait }) => (
            Command::Cancel { consumer: consumer_tag.to_string() },
            unless(nowait, method!(Basic basic::CancelOk { consumer_tag })),
        ),
        Method::Get(basic::Get { queue, no_ack }) => {
            (Command::Get { queue: queue.into(), auto_ack: no_ack }, Some(method!(Basic basic::GetEmpty)))
        }
        Method::Recover(basic::Recover { requeue }) => {
            (Command::Recover { requeue }, Some(method!(Basic basic::RecoverOk)))
        }
        Method::RecoverAsync(basic::RecoverAsync { requeue }) => (Command::Recover { requeue }, None),
        _ => return Err(Refusal::UnimplementedMethod.into()),
    })
}

/// The four methods that bind and unbind name their ends differently.
macro_rules! binding {
    ($method:ident, $source:ident -> $kind:ident $destination:ident) => {
        Bind {
            source: $method.$source.into(),
            destination: $method.$destination.into(),
            destination_type: DestinationType::$kind,
            routing_key: $method.routing_key.into(),
            arguments: from_wire(&$method.arguments)?,
        }
    };
}

fn exchange_call(method: exchange::AMQPMethod) -> Result<Call, Exception> {
    use exchange::AMQPMethod as Method;
    Ok(match method {
        Method::Declare(declare) => {
            let command = Command::ExchangeDeclare(ExchangeDeclare {
                name: declare.exchange.into(),
                kind: declare.kind.into(),
                durable: declare.durable,
                auto_delete: declare.auto_delete,
                internal: declare.internal,
                passive: declare.passive,
                arguments: from_wire(&declare.arguments)?,
            });
            (command, unless(declare.nowait, method!(Exchange exchange::DeclareOk)))
        }
        Method::Delete(exchange::Delete { exchange, if_unused, nowait }) => (
            Command::ExchangeDelete { name: exchange.into(), if_unused },
            unless(nowait, method!(Exchange exchange::DeleteOk)),
        ),
        Method::Bind(bind) => (
            Command::Bind(binding!(bind, source -> Exchange destination)),
            unless(bind.nowait, method!(Exchange exchange::BindOk)),
        ),
        Method::Unbind(unbind) => (
            Command::Unbind(binding!(unbind, source -> Exchange destination)),
            unless(unbind.nowait, method!(Exchange exchange::UnbindOk)),
        ),
        _ => return Err(Refusal::UnimplementedMethod.into()),
    })
}

fn queue_call(method: queue::AMQPMethod) -> Result<Call, Exception> {
    use queue::AMQPMethod as Method;
    Ok(match method {
        Method::Declare(declare) => {
            let command = Command::QueueDeclare(QueueDeclare {
                name: declare.queue.into(),
                durable: declare.durable,
                exclusive: declare.exclusive,
                auto_delete: declare.auto_delete,
                passive: declare.passive,
                arguments: from_wire(&declare.arguments)?,
            });
            (command, unless(declare.nowait, method!(Queue queue::DeclareOk)))
        }
        Method::Delete(queue::Delete { queue, if_unused, if_empty, nowait }) => (
            Command::QueueDelete { name: queue.into(), if_unused, if_empty },
            unless(nowait, method!(Queue queue::DeleteOk)),
        ),
        Method::Purge(queue::Purge { queue, nowait }) => {
            (Command::QueuePurge { name: queue.into() }, unless(nowait, method!(Queue queue::PurgeOk)))
        }
        Method::Bind(bind) => (
            Command::Bind(binding!(bind, exchange -> Queue queue)),
            unless(bind.nowait, method!(Queue queue::BindOk)),
        ),
        Method::Unbind(unbind) => {
            (Command::Unbind(binding!(unbind, exchange -> Queue queue)), Some(method!(Queue queue::UnbindOk)))
        }
        _ => return Err(Refusal::UnimplementedMethod.into()),
    })
}

pub fn send_answer(output: &mut Output, channel: u16, answer: AMQPClass, reply: Reply, broker: &Broker) {
    let count = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    let answer = match (reply, answer) {
        (Reply::Queue { name, messages, consumers, .. }, _) => method!(Queue queue::DeclareOk {
            queue: short(&name),
            message_count: count(messages),
            consumer_count: count(consumers),
        }),
        (Reply::Removed(messages), AMQPClass::Queue(queue::AMQPMethod::PurgeOk(_))) => {
            method!(Queue queue::PurgeOk { message_count: count(messages) })
        }
        (Reply::Removed(messages), _) => method!(Queue queue::DeleteOk { message_count: count(messages) }),
        (Reply::Consumer(id), _) => {
            method!(Basic basic::ConsumeOk { consumer_tag: short(&broker.consumer(id).tag) })
        }
        (Reply::Got { delivery: Some(delivery), messages }, _) => {
            let message = delivery.to_publish();
            let answer = method!(Basic basic::GetOk {
                delivery_tag: delivery.tag,
                redelivered: delivery.redelivered,
                exchange: short(&message.exchange),
                routing_key: short(&message.routing_key),
                message_count: count(messages),
            });
            return output.content(channel, answer, &message);
        }
        (_, answer) => answer,
    };
    output.method(channel, answer);
}
