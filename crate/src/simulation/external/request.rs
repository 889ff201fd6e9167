//! What a real client asks of the broker.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::External;
use crate::broker::{Broker, ClientId, Command, Message, NegativeAck, Refusal, Reply, Settlement};
use crate::simulation::Simulation;

/// A page keeps very many of these, so the two common ones are small and the others are boxed.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Request {
    Publish {
        channel: ClientId,
        message: Rc<Message>,
    },
    Settle {
        channel: ClientId,
        tag: u64,
        multiple: bool,
        settlement: Settlement,
    },
    Execute {
        channel: ClientId,
        command: Rc<Command>,
    },
    /// `login` is a [`Command::Connect`].
    Connect {
        name: Rc<str>,
        login: Rc<Command>,
    },
    AddChannel {
        connection: ClientId,
        number: u16,
    },
    Disconnect {
        connection: ClientId,
    },
}

pub enum Answer {
    Reply(Reply),
    Client(ClientId),
}

impl Request {
    #[inline]
    pub fn of(channel: ClientId, command: Command) -> Self {
        let settle = |tag, multiple, settlement| Self::Settle { channel, tag, multiple, settlement };
        match command {
            Command::Ack { delivery_tag, multiple } => settle(delivery_tag, multiple, Settlement::Ack),
            Command::Nack { delivery_tag, multiple, requeue } => {
                settle(delivery_tag, multiple, Settlement::negative(NegativeAck::Nack, requeue))
            }
            Command::Reject { delivery_tag, requeue } => {
                settle(delivery_tag, false, Settlement::negative(NegativeAck::Reject, requeue))
            }
            Command::Publish(publish) => Self::Publish { channel, message: Message::new(publish) },
            command => Self::Execute { channel, command: Rc::new(command) },
        }
    }
}

fn settling(delivery_tag: u64, multiple: bool, settlement: Settlement) -> Command {
    let requeue = settlement.requeues();
    match settlement {
        Settlement::Ack => Command::Ack { delivery_tag, multiple },
        Settlement::Nack | Settlement::Requeue => Command::Nack { delivery_tag, multiple, requeue },
        Settlement::Reject | Settlement::RejectRequeue => Command::Reject { delivery_tag, requeue },
    }
}

impl Simulation {
    #[inline]
    pub(super) fn external_mut(&mut self) -> (&mut External, &mut Broker) {
        (Rc::make_mut(self.external.get_or_insert_default()), &mut self.broker)
    }

    /// Carries out a request now, as one step. All else that is due now must have been played.
    #[inline]
    pub fn serve(&mut self, request: Request) -> Result<Answer, Refusal> {
        self.step_with(self.now(), |simulation| simulation.answer_request(request))
    }

    #[inline]
    pub(super) fn answer_request(&mut self, request: Request) -> Result<Answer, Refusal> {
        // The limits on one instant are meant for simulated clients. Real ones take real time.
        self.guard.start_instant(&mut self.broker);
        let scenario = &self.scenario;
        let (external, broker) = (Rc::make_mut(self.external.get_or_insert_default()), &mut self.broker);
        let wiring = (broker.binding_count(), broker.consumer_count());
        let (channel, outcome) = match request {
            Request::Publish { channel, message } => {
                let outcome = broker.publish(channel, &message, None);
                external.note_publish(broker, scenario, channel, &message, outcome.as_ref().ok());
                (channel, outcome.map(Reply::Published))
            }
            Request::Settle { channel, tag, multiple, settlement } => {
                external.note_failing_key(broker, channel, tag, settlement);
                let settled = broker.settled_count(channel);
                let outcome = broker.execute(channel, settling(tag, multiple, settlement));
                if outcome.is_ok() {
                    // In a transaction nothing is settled before the commit, so this counts as one.
                    external.note_settled(
                        broker,
                        channel,
                        settlement,
                        (broker.settled_count(channel) - settled).max(1),
                    );
                }
                (channel, outcome)
            }
            Request::Execute { channel, command } => {
                let outcome = broker.execute(channel, Command::clone(&command));
                if let Ok(reply) = &outcome {
                    external.note_change(broker, channel, &command, reply, wiring.0);
                    external.note_subscription(broker, scenario, channel, &command, reply);
                }
                (channel, outcome)
            }
            Request::Connect { name, login } => {
                let connection = external.add_connection(broker, name);
                let outcome = broker.execute(connection, Command::clone(&login));
                if let Err(refusal) = &outcome {
                    external.note_refusal(broker, connection, refusal);
                    broker.forget_client(connection);
                }
                external.open_connections += u64::from(outcome.is_ok());
                return outcome.map(|_| Answer::Client(connection));
            }
            Request::AddChannel { connection, number } => {
                return Ok(Answer::Client(external.add_channel(broker, connection, number)));
            }
            Request::Disconnect { connection } => {
                external.note_departure(broker, connection);
                let outcome = broker.execute(connection, Command::Disconnect);
                broker.forget_client(connection);
                (connection, outcome)
            }
        };
        if let Err(refusal) = &outcome {
            external.note_refusal(broker, channel, refusal);
        }
        self.topology_changes += u64::from(wiring != (broker.binding_count(), broker.consumer_count()));
        outcome.map(Answer::Reply)
    }
}
