//! The server's run. Everything that changes it goes through here, and so into the journal.

use std::rc::Rc;

use super::journal::Journal;
use super::{Cursor, Update};
use crate::broker::{Broker, ClientId, Command, DropReason, Message, Notice, Receipt, Refusal, Reply};
use crate::explain::describe_loss;
use crate::simulation::{Answer, Feed, Record, Request, Simulation};
use crate::text::Phrase;
use crate::time::Micros;

pub struct LiveBroker {
    simulation: Simulation,
    scenario_text: String,
    feed: Rc<Feed>,
    journal: Journal,
    losses: Vec<(DropReason, Phrase)>,
}

impl LiveBroker {
    /// `simulation` has not been advanced, and plays the scenario that `scenario_text` says.
    pub fn new(mut simulation: Simulation, scenario_text: &str) -> Self {
        let feed = Feed::for_server();
        simulation.attach(feed.clone());
        let journal = Journal::new(&simulation);
        Self { simulation, scenario_text: scenario_text.to_owned(), feed, journal, losses: Vec::new() }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    #[inline]
    pub fn broker(&self) -> &Broker {
        self.simulation.broker()
    }

    #[inline]
    pub fn now(&self) -> Micros {
        self.simulation.now()
    }

    /// When a timer or a simulated client is next due.
    #[inline]
    pub fn next_step_time(&self) -> Option<Micros> {
        self.simulation.next_step_time()
    }

    /// As [`Simulation::advance_within`], except that it never stops in the middle of an instant.
    pub fn advance_within(&mut self, time: Micros, steps: u64) -> bool {
        let has_arrived = self.simulation.advance_within(time, steps);
        self.finish_instant();
        has_arrived
    }

    /// Opens a connection. All connections of one name are one producer and one consumer on a page. `login` is a
    /// [`Command::Connect`].
    pub fn connect(&mut self, name: &str, login: Command) -> Result<ClientId, Refusal> {
        self.serve(Request::Connect { name: name.into(), login: Rc::new(login) }).map(Self::client)
    }

    /// As [`Broker::channel`].
    pub fn channel(&mut self, connection: ClientId, number: u16) -> ClientId {
        self.serve(Request::AddChannel { connection, number }).map_or(connection, Self::client)
    }

    /// Closes a connection and frees its ids. It is due once for each connection, even one that a refusal has closed.
    pub fn disconnect(&mut self, connection: ClientId) {
        // A disconnect is never refused.
        let _ = self.serve(Request::Disconnect { connection });
    }

    /// As [`Broker::execute`].
    #[inline]
    pub fn execute(&mut self, channel: ClientId, command: Command) -> Result<Reply, Refusal> {
        self.serve(Request::of(channel, command)).map(Self::reply)
    }

    /// As [`Broker::publish`].
    #[inline]
    pub fn publish(&mut self, channel: ClientId, message: Rc<Message>) -> Result<Receipt, Refusal> {
        match self.serve(Request::Publish { channel, message })? {
            Answer::Reply(Reply::Published(receipt)) => Ok(receipt),
            _ => unreachable!("a publish is answered with a receipt"),
        }
    }

    /// The oldest notice for a real client that has not been taken.
    #[inline]
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.feed.next_notice()
    }

    /// What a page that has read up to `cursor` needs next. `run` tells this run from every other.
    pub fn read(&mut self, run: u64, cursor: Option<Cursor>) -> Update {
        self.finish_instant();
        self.journal.read(&self.simulation, &self.scenario_text, run, cursor)
    }

    /// How many bytes of the past are kept for pages.
    pub fn footprint(&self) -> usize {
        self.journal.footprint()
    }

    /// Has `count` more losses of each cause described, up to `most` in hand.
    pub fn allow_losses(&mut self, count: u16, most: u16) {
        self.simulation.losses_mut().allow(count, most);
    }

    /// The losses since the last call, as far as they were allowed.
    #[inline]
    pub fn take_losses(&mut self) -> impl Iterator<Item = (DropReason, Phrase)> {
        self.losses.drain(..)
    }

    fn client(answer: Answer) -> ClientId {
        let Answer::Client(id) = answer else {
            unreachable!("a connection or a channel is answered with its id")
        };
        id
    }

    #[inline]
    fn reply(answer: Answer) -> Reply {
        if let Answer::Reply(reply) = answer { reply } else { Reply::Done }
    }

    #[inline]
    fn serve(&mut self, request: Request) -> Result<Answer, Refusal> {
        self.simulation.advance_to(self.now());
        let record = Record { at: self.now(), request };
        self.journal.append(&record);
        let answer = self.simulation.serve(record.request);
        self.finish_instant();
        answer
    }

    #[inline]
    fn finish_instant(&mut self) {
        self.simulation.advance_to(self.now());
        self.journal.roll_if_due(&self.simulation);
        // A loss is explained at once, while the bindings are as the message found them.
        while let Some(loss) = self.simulation.losses_mut().take() {
            self.losses.push((loss.reason, describe_loss(&self.simulation, &loss)));
        }
    }
}
