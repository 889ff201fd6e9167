//! A server's run with clients that speak the recorded cases' JSON, and a page that follows it.

use serde_json::{Value, json};
use warren::broker::{ClientId, Command, Notice, Refusal, Reply};
use warren::live::{LiveBroker, Replica, Update};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::Micros;

pub const RUN: u64 = 7;

pub struct Server(pub LiveBroker);

impl Server {
    pub fn new(text: &str) -> Self {
        let text = format!("rabbitmq 4.3\n{text}");
        Self(LiveBroker::new(Simulation::new(Document::parse(&*text).checked().unwrap()), &text))
    }

    /// Gives channel 2 of a new connection.
    pub fn connect(&mut self, name: &str) -> ClientId {
        let connection = self.0.connect(name, command(json!({"op": "connect"}))).unwrap();
        let channel = self.0.channel(connection, 2);
        self.0.execute(channel, Command::ChannelOpen).unwrap();
        channel
    }

    pub fn disconnect(&mut self, channel: ClientId) {
        self.0.disconnect(self.0.broker().connection_of(channel));
    }

    pub fn try_to(&mut self, channel: ClientId, request: Value) -> Result<Reply, Refusal> {
        self.0.execute(channel, command(request))
    }

    pub fn run(&mut self, channel: ClientId, request: Value) -> Reply {
        self.try_to(channel, request).unwrap()
    }

    pub fn queue(&mut self, channel: ClientId, name: &str, arguments: Value) {
        self.run(
            channel,
            json!({"op": "queue.declare", "name": name, "durable": true, "arguments": arguments}),
        );
    }

    pub fn bind(&mut self, channel: ClientId, source: &str, queue: &str, key: &str) {
        self.run(channel, json!({"op": "bind", "source": source, "destination": queue, "routing_key": key}));
    }

    pub fn publish(&mut self, channel: ClientId, exchange: &str, key: &str, body: &str) {
        self.run(channel, json!({"op": "publish", "exchange": exchange, "routing_key": key, "body": body}));
    }

    pub fn wait(&mut self, time: Micros) {
        assert!(self.0.advance_within(self.0.now() + time, u64::MAX));
    }

    /// The channel, tag and key of each new delivery.
    pub fn deliveries(&mut self) -> Vec<(ClientId, u64, String)> {
        let notices: Vec<_> = std::iter::from_fn(|| self.0.next_notice()).collect();
        let deliveries = notices.iter().filter_map(|notice| match notice {
            Notice::Delivery(_, delivery) => {
                Some((notice.client(self.0.broker()), delivery.tag, delivery.content.routing_key.to_string()))
            }
            _ => None,
        });
        deliveries.collect()
    }

    pub fn open_page(&mut self) -> Replica {
        let mut page = None;
        self.update(&mut page);
        page.unwrap()
    }

    /// Brings a page up to date, through the bytes that it would be sent. Returns whether it had to start again.
    pub fn update(&mut self, page: &mut Option<Replica>) -> bool {
        let mut has_started = false;
        loop {
            let bytes = self.0.read(RUN, page.as_ref().map(Replica::cursor)).to_bytes();
            let has_more = match Update::from_bytes(&bytes).unwrap() {
                Update::Records(records) => {
                    (records.has_more, page.as_mut().unwrap().receive(records).unwrap()).0
                }
                Update::Start { scenario, snapshot, records } => {
                    has_started = true;
                    (records.has_more, *page = Some(Replica::new(scenario, &snapshot, records).unwrap())).0
                }
                Update::TooLarge { held } => panic!("{held} are too many"),
            };
            while !page.as_mut().unwrap().catch_up(50).unwrap() {}
            if !has_more {
                return has_started;
            }
        }
    }
}

fn command(request: Value) -> Command {
    serde_json::from_value(request).unwrap()
}
