//! From a command to the code that carries it out.

use super::{
    BindingId, Broker, ClientId, Command, ConsumerId, Delivery, ExchangeId, Message, QueueId, Receipt,
    Refusal, Settlement,
};
use crate::time::MILLISECOND;

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    Exchange(ExchangeId),
    Queue {
        id: QueueId,
        messages: u64,
        consumers: u64,
    },
    /// How many ready messages a delete or purge removed.
    Removed(u64),
    Binding(BindingId),
    Published(Receipt),
    Consumer(ConsumerId),
    Got(Option<Delivery>),
}

impl Broker {
    /// Runs one command. Deliveries wait in [`next_notice`](Self::next_notice).
    ///
    /// A refused AMQP method closes the client's channel: its consumers stop, its unacked messages go back,
    /// and its prefetch and delivery tags start afresh. Management commands do not involve the client.
    pub fn execute(&mut self, client: ClientId, command: Command) -> Result<Reply, Refusal> {
        let result = match command {
            Command::Connect { vhost, user } => self.connect(client, &vhost, user.as_deref()),
            Command::Disconnect => {
                self.disconnect(client);
                Ok(())
            }
            Command::VhostAdd { name, default_queue_type } => {
                self.add_vhost(&name, default_queue_type.as_deref())
            }
            Command::PermissionSet(permission) => self.set_permission(permission),
            Command::PermissionClear { user, vhost } => self.clear_permission(&user, &vhost),
            Command::PolicySet(policy) => self.set_policy(policy),
            Command::PolicyClear { vhost, name, operator } => self.clear_policy(&vhost, &name, operator),
            Command::ParameterSet(parameter) => self.set_parameter(parameter),
            Command::ParameterClear { vhost, component, name } => {
                self.clear_parameter(&vhost, &component, &name)
            }
            Command::Wait { ms } => self.wait(ms.saturating_mul(MILLISECOND)).map_err(Refusal::from),
            Command::Restart => {
                self.restart();
                Ok(())
            }
            Command::Publish(publish) => {
                return self.publish(client, &Message::new(publish), None).map(Reply::Published);
            }
            method => return self.on_channel(client, |broker| broker.run_method(client, method)),
        };
        self.finish_instant();
        result.map(|()| Reply::Done)
    }

    fn run_method(&mut self, client: ClientId, method: Command) -> Result<Reply, Refusal> {
        let refusing = |requeue| if requeue { Settlement::Requeue } else { Settlement::Reject };
        match method {
            Command::ExchangeDeclare(declare) => {
                return self.declare_exchange(client, declare).map(Reply::Exchange);
            }
            Command::QueueDeclare(declare) => {
                let id = self.declare_queue(client, declare)?;
                let queue = &self.queues[id];
                return Ok(Reply::Queue {
                    id,
                    messages: queue.counters.ready,
                    consumers: queue.consumer_count(),
                });
            }
            Command::QueueDelete { name, if_unused, if_empty } => {
                return self.delete_queue(client, &name, if_unused, if_empty).map(Reply::Removed);
            }
            Command::QueuePurge { name } => return self.purge_queue(client, &name).map(Reply::Removed),
            Command::Bind(bind) => return self.bind(client, bind).map(Reply::Binding),
            Command::Consume(consume) => return self.consume(client, consume).map(Reply::Consumer),
            Command::Get { queue, auto_ack } => return self.get(client, &queue, auto_ack).map(Reply::Got),
            Command::ExchangeDelete { name, if_unused } => self.delete_exchange(client, name, if_unused)?,
            Command::Unbind(bind) => self.unbind(client, bind)?,
            Command::Qos { prefetch, global } => self.set_prefetch(client, prefetch, global),
            Command::Cancel { consumer } => self.cancel(client, &consumer),
            Command::Ack { delivery_tag, multiple } => {
                self.settle_tags(client, delivery_tag, multiple, Settlement::Ack)?;
            }
            Command::Nack { delivery_tag, multiple, requeue } => {
                self.settle_tags(client, delivery_tag, multiple, refusing(requeue))?;
            }
            Command::Reject { delivery_tag, requeue } => {
                self.settle_tags(client, delivery_tag, false, refusing(requeue))?;
            }
            // `execute` has dealt with all that is not a channel's method.
            _ => {}
        }
        Ok(Reply::Done)
    }
}
