//! From a command to the code that carries it out.

use std::rc::Rc;

use super::ids::Id;
use super::name::declared_name;
use super::queue::Departure;
use super::{
    BindingId, Broker, ClientId, Command, Confirm, ConsumerId, Delivery, DropReason, ExchangeId, Message,
    NegativeAck, NotSimulated, Notice, Outcome, QueueDeclare, QueueId, REPLY_TO, Receipt, Received, Refusal,
    Request, Settlement, VhostId, cost,
};
use crate::time::MILLISECOND;

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    Exchange(ExchangeId),
    /// Declaring a direct reply-to address gives an id that no queue has.
    Queue {
        id: QueueId,
        name: Rc<str>,
        messages: u64,
        consumers: u64,
    },
    /// How many ready messages a delete or purge removed.
    Removed(u64),
    Binding(BindingId),
    Published(Receipt),
    Consumer(ConsumerId),
    /// With the number of ready messages left.
    Got {
        delivery: Option<Delivery>,
        messages: u64,
    },
}

impl Broker {
    /// Runs one command until nothing more can happen. A client that is not connected opens on `/`, with
    /// every permission.
    pub fn apply(&mut self, request: impl Into<Request>) -> Outcome {
        let request = request.into();
        let parts = NotSimulated::in_command(&request.command).into_iter();
        let mut outcome = Outcome {
            not_simulated: parts.map(|part| part.phrase().to_string()).collect(),
            ..Outcome::default()
        };
        match self.run(request).1 {
            Err(refusal) => outcome = Outcome { error: Some(refusal), ..Outcome::default() },
            Ok(Reply::Queue { name, messages, consumers, .. }) => {
                outcome.queue = Some(name.to_string());
                (outcome.messages, outcome.consumers) = (Some(messages), Some(consumers));
            }
            Ok(Reply::Removed(messages)) => outcome.messages = Some(messages),
            Ok(Reply::Published(receipt)) => {
                outcome.confirm =
                    receipt.confirm_tag.map(|_| if receipt.confirmed { Confirm::Ack } else { Confirm::Nack });
                outcome.returned = receipt.returned;
            }
            Ok(Reply::Got { delivery, .. }) => {
                outcome.message = delivery.map(|delivery| Received::new(None, &delivery))
            }
            Ok(Reply::Done | Reply::Exchange(_) | Reply::Binding(_) | Reply::Consumer(_)) => {}
        }
        if let Some(limit) = self.take_limit_reached() {
            outcome.error.get_or_insert(limit.into());
        }
        while let Some(notice) = self.next_notice() {
            match notice {
                Notice::Delivery(consumer, delivery) => {
                    outcome.deliveries.push(Received::new(Some(&self.consumers[consumer].tag), &delivery));
                }
                Notice::Returned(..) => outcome.returned = true,
                Notice::ChannelClosed(_, refusal) => _ = outcome.error.get_or_insert(*refusal),
                Notice::Cancelled(consumer) => {
                    outcome.cancelled.push(self.consumers[consumer].tag.to_string())
                }
            }
        }
        outcome
    }

    /// As [`apply`](Self::apply), with the typed reply of [`execute`](Self::execute) and the channel that it is for.
    pub fn run(
        &mut self,
        Request { client, channel, command }: Request,
    ) -> (ClientId, Result<Reply, Refusal>) {
        self.sweep();
        let id = self.temporary_client(client.as_deref().unwrap_or("main"));
        let client = &mut self.clients[id];
        if !client.connected {
            (client.vhost, client.user, client.has_all_permissions) = (VhostId::DEFAULT, None, false);
        }
        let id = channel.map_or(id, |number| self.channel(id, number));
        if channel == Some(0) {
            self.disconnect(id);
            self.finish_instant();
            return (id, Err(Refusal::ChannelNotOpen));
        }
        (id, self.run_command(id, command))
    }

    /// Runs one command. Deliveries wait in [`next_notice`](Self::next_notice).
    ///
    /// A refused AMQP method closes the client's channel: its consumers stop, its unacked messages go back,
    /// and its prefetch and delivery tags start afresh. Management commands do not involve the client.
    pub fn execute(&mut self, client: ClientId, command: Command) -> Result<Reply, Refusal> {
        self.sweep();
        self.run_command(client, command)
    }

    fn run_command(&mut self, client: ClientId, command: Command) -> Result<Reply, Refusal> {
        let result = match command {
            Command::Connect { vhost, user, all_permissions } => {
                self.connect(client, &vhost, user.as_deref(), all_permissions)
            }
            Command::ChannelOpen => self.open_channel(client),
            Command::ChannelClose => {
                self.close_channel(client);
                Ok(())
            }
            Command::Throttle { on } => {
                self.clients[client].channel.is_throttled = on;
                self.resume_channel(client);
                Ok(())
            }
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
        match method {
            Command::ExchangeDeclare(declare) => {
                return self.declare_exchange(client, declare).map(Reply::Exchange);
            }
            Command::QueueDeclare(declare) => return self.answer_queue_declare(client, declare),
            Command::QueueDelete { name, if_unused, if_empty } => {
                return self.delete_queue(client, &name, if_unused, if_empty).map(Reply::Removed);
            }
            Command::QueuePurge { name } => return self.purge_queue(client, &name).map(Reply::Removed),
            Command::Bind(bind) => return self.bind(client, bind).map(Reply::Binding),
            Command::Consume(consume) => return self.consume(client, consume).map(Reply::Consumer),
            Command::Get { queue, auto_ack } => {
                return self
                    .get(client, &queue, auto_ack)
                    .map(|(delivery, messages)| Reply::Got { delivery, messages });
            }
            Command::ExchangeDelete { name, if_unused } => self.delete_exchange(client, name, if_unused)?,
            Command::Unbind(bind) => self.unbind(client, bind)?,
            Command::Qos { prefetch, global } => self.set_prefetch(client, prefetch, global),
            Command::Cancel { consumer } => self.cancel(client, &consumer),
            Command::Ack { delivery_tag, multiple } => {
                self.settle_tags(client, delivery_tag, multiple, Settlement::Ack)?;
            }
            Command::Nack { delivery_tag, multiple, requeue } => {
                self.settle_tags(
                    client,
                    delivery_tag,
                    multiple,
                    Settlement::negative(NegativeAck::Nack, requeue),
                )?;
            }
            Command::Reject { delivery_tag, requeue } => {
                self.settle_tags(
                    client,
                    delivery_tag,
                    false,
                    Settlement::negative(NegativeAck::Reject, requeue),
                )?;
            }
            Command::Recover { requeue } => self.recover(client, requeue)?,
            Command::ChannelFlow { active: false } => return Err(Refusal::InactiveFlow),
            Command::ConfirmSelect => self.clients[client].channel.select_confirms()?,
            Command::TxSelect => self.clients[client].channel.select_transactions()?,
            Command::TxCommit => self.commit(client)?,
            Command::TxRollback => self.roll_back(client)?,
            // `execute` has dealt with all that is not a channel's method.
            _ => {}
        }
        Ok(Reply::Done)
    }

    fn answer_queue_declare(&mut self, client: ClientId, declare: QueueDeclare) -> Result<Reply, Refusal> {
        if declare.name.starts_with(REPLY_TO) {
            let name: Rc<str> = declared_name(declare.name)?.into();
            self.check_reply_listener(client, &name)?;
            self.clients[client].channel.last_declared = Some(name.clone());
            return Ok(Reply::Queue { id: Id::none(), name, messages: 0, consumers: 1 });
        }
        let id = self.declare_queue(client, declare)?;
        let queue = &self.queues[id];
        Ok(Reply::Queue {
            id,
            name: queue.name.clone(),
            messages: queue.counters.ready,
            consumers: queue.consumer_count(),
        })
    }

    fn restart(&mut self) {
        let objects = self.consumers.slot_count() + self.clients.slot_count() + self.queues.slot_count();
        self.charge(cost::RESTART_ITEM * (objects + self.ledger.totals.held() as usize));
        // Every connection goes at once, so none is sent what another gives back.
        self.consumers
            .ids()
            .into_iter()
            .for_each(|consumer| self.stop_consumer(consumer, Departure::ChannelClosed));
        for client in self.clients.ids() {
            if self.connection_of(client) == client {
                self.disconnect(client);
            }
        }
        self.finish_instant();
        for id in self.queues.ids() {
            if self.queues[id].deleted {
                continue;
            }
            if self.queues[id].durable {
                self.on_queue(id, |machine, context| machine.recover(context));
            } else {
                self.on_queue(id, |machine, context| machine.purge(DropReason::LostOnRestart, context));
                self.remove_queue(id);
            }
        }
        if !self.version.rules().transient_exchanges_survive_restart {
            let transient = self.exchanges().filter(|(_, exchange)| !exchange.durable);
            self.remove_exchanges(transient.map(|(id, _)| id).collect());
        }
        self.restart_shovels();
    }
}
