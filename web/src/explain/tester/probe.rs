//! The message that the tester tries.

use warren::explain::Journey;
use warren::scenario::{DEFAULT_VHOST, FieldName, Kind, Literal, NodeKey, NodeKind};
use warren::simulation::Simulation;
use warren::text::Phrase;
use warren::value::{Table, Value};

use crate::explain::words;
use crate::player::Player;

/// What the tester's fields hold.
#[derive(Clone, PartialEq)]
pub struct Probe {
    pub exchange: NodeKey,
    pub key: String,
    pub headers: String,
}

impl Probe {
    fn new(vhost: &str, exchange: &str, key: &str, headers: &Table) -> Self {
        let headers = if headers.is_empty() { String::new() } else { Literal::from(headers).to_string() };
        let key = field(FieldName::Key)
            .map(|field| field.show(&Literal::text(key)))
            .filter(|_| !key.is_empty())
            .unwrap_or_default();
        Self { exchange: NodeKey::new(NodeKind::Exchange, vhost, exchange), key, headers }
    }

    /// A message like the first producer's, or else one for the first exchange.
    pub fn suggested(player: &Player) -> Self {
        player.read(|simulation| {
            let scenario = simulation.scenario();
            let produced = scenario.producers.iter().filter_map(|producer| {
                let (key, headers) = (
                    producer.messages.routing_key.choices.first()?,
                    producer.messages.headers.choices.first()?,
                );
                Some(Self::new(&producer.key.vhost, producer.exchanges.first()?, key, headers))
            });
            let declared = scenario
                .exchanges
                .iter()
                .map(|exchange| Self::new(&exchange.key.vhost, &exchange.key.name, "", &Table::new()));
            let found = produced.chain(declared).find(|probe| simulation.find(&probe.exchange).is_some());
            found.unwrap_or_else(|| Self::new(DEFAULT_VHOST, "", "", &Table::new()))
        })
    }

    pub fn like(simulation: &Simulation, journey: &Journey) -> Option<Self> {
        let exchange = simulation
            .node_at(journey.steps.first()?.place)
            .filter(|node| node.kind == NodeKind::Exchange)?;
        Some(Self::new(
            &exchange.vhost,
            &exchange.name,
            &journey.content.routing_key,
            &journey.content.headers,
        ))
    }

    pub fn is_possible(&self, player: &Player) -> bool {
        player.read(|simulation| simulation.find(&self.exchange).is_some())
    }

    /// Exactly as typed, unless it is in quotes.
    pub fn read_key(&self) -> String {
        let quoted = field(FieldName::Key)
            .filter(|_| self.key.starts_with('"'))
            .and_then(|field| field.read_input(&self.key).ok()?);
        quoted.as_ref().and_then(Literal::as_text).unwrap_or(&self.key).to_owned()
    }

    pub fn read_headers(&self) -> Result<Table, Phrase> {
        match field(FieldName::Headers)
            .map_or(Ok(None), |field| field.read_input(&self.headers))?
            .map(|literal| literal.to_value())
        {
            None => Ok(Table::new()),
            Some(Some(Value::Table(table))) => Ok(table),
            Some(_) => Err(words::one_table()),
        }
    }
}

fn field(name: FieldName) -> Option<&'static warren::scenario::Field> {
    Kind::Publish.field(name)
}
