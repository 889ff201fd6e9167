//! All connections to one broker.

use std::collections::VecDeque;
use std::mem;

use rustc_hash::FxHashMap;

use super::connection::Connection;
use super::context::{ConnectionId, Context, Shared};
use super::exception::Exception;
use super::memory::MemoryAlarm;
use super::words;
use crate::broker::{Broker, Notice};
use crate::live::LiveBroker;
use crate::text::Phrase;
use crate::time::Micros;

/// Why RabbitMQ closes its connections when it stops.
pub const SHUTDOWN: &str = "broker forced connection closure with reason 'shutdown'";

/// Every call that takes the broker may leave output for any connection, and [`next_woken`](Self::next_woken) says
/// for which. A call about a connection that has been removed does nothing.
pub struct Sessions {
    connections: FxHashMap<ConnectionId, Connection>,
    shared: Shared,
    accepted: u64,
    woken: Vec<ConnectionId>,
    /// Whether the memory alarm was on when it was last reported.
    was_alarmed: bool,
    frames: u64,
    deliveries: u64,
    /// When a line of the scenario last restarted the broker.
    restarted_at: Option<Micros>,
}

impl Sessions {
    /// Without a password any is accepted. Publishers are blocked while messages take more than `memory_bytes`.
    pub fn new(password: Option<String>, memory_bytes: u64) -> Self {
        let shared = Shared {
            password,
            memory: MemoryAlarm::new(memory_bytes),
            connections: FxHashMap::default(),
            open_channels: 0,
            unfinished_bytes: 0,
            reports: VecDeque::new(),
            not_simulated: Vec::new(),
        };
        Self {
            connections: FxHashMap::default(),
            shared,
            accepted: 0,
            woken: Vec::new(),
            was_alarmed: false,
            frames: 0,
            deliveries: 0,
            restarted_at: None,
        }
    }

    /// `peer` is the client's address, for reports.
    pub fn accept(&mut self, broker: &Broker, peer: String) -> ConnectionId {
        self.accepted += 1;
        let id = ConnectionId(self.accepted);
        self.connections.insert(id, Connection::new(id, peer, broker.version()));
        id
    }

    /// False while the client must be kept waiting, which is done by not reading from it.
    pub fn wants_input(&self, id: ConnectionId) -> bool {
        self.connections.get(&id).is_some_and(Connection::wants_input)
    }

    /// Takes a client's next bytes, however they are cut.
    pub fn receive(&mut self, live: &mut LiveBroker, id: ConnectionId, bytes: &[u8]) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        connection.timers.since_received = 0;
        connection.input.extend_from_slice(bytes);
        self.handle_input(live, id);
    }

    /// The next bytes to send to a client.
    pub fn output(&mut self, id: ConnectionId) -> &[u8] {
        self.connections.get_mut(&id).map_or(&[], |connection| connection.output.pending())
    }

    /// The first `count` bytes of the output have been sent.
    pub fn sent(&mut self, live: &mut LiveBroker, id: ConnectionId, count: usize) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        connection.timers.since_sent = 0;
        connection.output.advance(count);
        if connection.output.is_empty() {
            connection.set_throttled(false, &mut Context { live, shared: &mut self.shared });
            self.dispatch(live);
        }
        self.handle_input(live, id);
    }

    /// The client's socket takes no more for now. Until all output is sent, queues serve other consumers.
    pub fn socket_full(&mut self, live: &mut LiveBroker, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.set_throttled(true, &mut Context { live, shared: &mut self.shared });
        }
    }

    /// Whether the client's socket is to be closed.
    pub fn is_finished(&self, id: ConnectionId) -> bool {
        self.connections.get(&id).is_none_or(Connection::is_finished)
    }

    /// The client's socket is closed.
    pub fn remove(&mut self, live: &mut LiveBroker, id: ConnectionId) {
        if let Some(mut connection) = self.connections.remove(&id) {
            connection.leave_broker(&mut Context { live, shared: &mut self.shared });
            self.dispatch(live);
        }
    }

    /// Sends heartbeats, closes silent connections, and ends the memory alarm. It is due every [`TICK`](super::TICK).
    pub fn tick(&mut self, live: &mut LiveBroker) {
        self.shared.memory.review(live.broker());
        self.report_alarm(live.broker());
        for id in self.ids() {
            let Some(connection) = self.connections.get_mut(&id) else { continue };
            connection.tick(&mut Context { live, shared: &mut self.shared });
            if !self.shared.memory.is_on() {
                connection.set_blocked(false);
            }
            Self::wake(&mut self.woken, id, connection);
            self.dispatch(live);
            self.handle_input(live, id);
        }
    }

    /// Closes every open connection, as an operator would.
    pub fn close_all(&mut self, live: &mut LiveBroker, reason: &str) {
        for id in self.ids() {
            let Some(connection) = self.connections.get_mut(&id).filter(|one| one.is_open()) else {
                continue;
            };
            connection.close_quietly(
                Exception::connection_forced(reason),
                &mut Context { live, shared: &mut self.shared },
            );
            Self::wake(&mut self.woken, id, connection);
        }
        // What one gave back has gone to another that is closed now too.
        self.dispatch(live);
    }

    /// Passes the broker's notices on to their clients. It is due whenever something else has moved the broker.
    pub fn dispatch(&mut self, live: &mut LiveBroker) {
        let restarted_at = live.simulation().last_restart().map(|restart| restart.at);
        if mem::replace(&mut self.restarted_at, restarted_at) != restarted_at && restarted_at.is_some() {
            self.close_all(live, SHUTDOWN);
        }
        while let Some(notice) = live.next_notice() {
            let broker = live.broker();
            let channel = match notice {
                Notice::Delivery(consumer, _) | Notice::Cancelled(consumer) => {
                    broker.consumer(consumer).client
                }
                Notice::ChannelClosed(channel, _) | Notice::Returned(channel, _) => channel,
            };
            let Some(&id) = self.shared.connections.get(&broker.connection_of(channel)) else { continue };
            let Some(connection) = self.connections.get_mut(&id) else { continue };
            self.deliveries += u64::from(matches!(notice, Notice::Delivery(..)));
            let number = broker.client(channel).number;
            connection.on_notice(number, notice, &mut Context { live, shared: &mut self.shared });
            Self::wake(&mut self.woken, id, connection);
        }
    }

    /// A connection that may have output, want input again, or be finished.
    pub fn next_woken(&mut self) -> Option<ConnectionId> {
        let id = self.woken.pop()?;
        self.connections.get_mut(&id).into_iter().for_each(|connection| connection.is_woken = false);
        Some(id)
    }

    /// What the person at the terminal should know, such as why a connection was closed.
    pub fn next_report(&mut self) -> Option<Phrase> {
        self.shared.reports.pop_front()
    }

    /// How many frames have been handled so far.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// How many messages consumers have been sent so far.
    pub fn deliveries(&self) -> u64 {
        self.deliveries
    }

    /// How many deliveries the clients have yet to settle.
    pub fn unacked(&self, broker: &Broker) -> usize {
        let channels = self.connections.values().flat_map(Connection::channel_ids);
        channels.map(|channel| broker.unacked(channel).count()).sum()
    }

    fn ids(&self) -> Vec<ConnectionId> {
        let mut ids: Vec<_> = self.connections.keys().copied().collect();
        ids.sort_unstable_by_key(|id| id.0);
        ids
    }

    fn handle_input(&mut self, live: &mut LiveBroker, id: ConnectionId) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let (mut input, mut handled) = (mem::take(&mut connection.input), 0);
        while let Some(connection) = self.connections.get_mut(&id) {
            connection.finish_step();
            match connection.step(&input[handled..], &mut Context { live, shared: &mut self.shared }) {
                0 => {
                    input.drain(..handled);
                    connection.input = input;
                    break;
                }
                length => handled += length,
            }
            self.frames += 1;
            // A delivery must be in the output before the answer to any later method.
            self.dispatch(live);
        }
        self.report_alarm(live.broker());
    }

    fn report_alarm(&mut self, broker: &Broker) {
        let memory = &self.shared.memory;
        if mem::replace(&mut self.was_alarmed, memory.is_on()) != memory.is_on() {
            self.shared.reports.push_back(match memory.is_on() {
                true => words::memory_alarm(memory.limit() >> 20, broker.counters().held()),
                false => words::memory_alarm_over(),
            });
        }
    }

    fn wake(woken: &mut Vec<ConnectionId>, id: ConnectionId, connection: &mut Connection) {
        if !mem::replace(&mut connection.is_woken, true) {
            woken.push(id);
        }
    }
}
