//! A program's declarations, and the notes on what only an operator can set up.
//!
//! Each is first tried on Warren's broker, which says what RabbitMQ would refuse and which policies would apply.

use super::needs::{Needs, Uses};
use super::words;
use super::writer::{Block, Writer};
use crate::broker::{Broker, ClientId, Command, Refusal};
use crate::definitions::Item;
use crate::scenario::{NodeKey, Queue, Rule, in_order};
use crate::text::Phrase;

const ACCESS_REFUSED: u16 = 403;

#[derive(Default)]
pub struct Declarations<'a> {
    /// What outlives the connection. A run has it from its start.
    pub lasting: Block,
    /// The exclusive queues and their bindings, which exist only once their client has started.
    pub exclusive: Block,
    pub notes: Vec<Phrase>,
    /// The variable that holds each queue's name, if the broker makes that up.
    variables: Vec<(&'a str, String)>,
}

impl<'a> Declarations<'a> {
    pub fn of(writer: &Writer<'a>, user: Option<&str>, uses: &Uses<'a>) -> Self {
        let vhost = &writer.client.vhost;
        let needs = Needs::of(writer.scenario, vhost, uses);
        let mut trial = Trial::new(writer, user);
        let mut declarations = Self::default();
        for (number, queue) in (1..).zip(needs.queues.iter().filter(|queue| queue.server_named)) {
            let name = if number == 1 { "queue_name".to_owned() } else { format!("queue_name{number}") };
            declarations.variables.push((&queue.key.name, (writer.dialect.variable)(&name)));
        }

        let queue_of = |node: &NodeKey| needs.queues.iter().copied().find(|queue| queue.key == *node);
        let exchanges =
            needs.exchanges.iter().map(|spec| (Item::Exchange(vhost.clone(), spec.declaration()), None));
        let queues =
            needs.queues.iter().map(|&spec| (Item::Queue(vhost.clone(), spec.declaration()), Some(spec)));
        let bindings =
            needs.bindings.iter().map(|spec| (Item::of_binding(spec), queue_of(&spec.destination)));
        for (item, queue) in exchanges.chain(queues).chain(bindings) {
            declarations.add(writer, &mut trial, &item, queue);
        }
        declarations.notes = notes(writer, &needs, &trial.broker, user);
        declarations
    }

    /// The expression for the name of one of the scenario's queues.
    pub fn queue_name(&self, writer: &Writer, name: &str) -> String {
        self.variable(name).map_or_else(|| writer.text(name), str::to_owned)
    }

    fn variable(&self, queue: &str) -> Option<&str> {
        self.variables.iter().find(|(name, _)| *name == queue).map(|(_, variable)| &**variable)
    }

    /// `queue` is the one that `item` declares or binds.
    fn add(&mut self, writer: &Writer, trial: &mut Trial, item: &Item, queue: Option<&Queue>) {
        let variable = queue.and_then(|queue| self.variable(&queue.key.name));
        let statement = (writer.dialect.declare)(writer.syntax(), item, variable).unwrap_or_default();
        // Nobody else can declare such a queue for the client.
        let is_private = queue.is_some_and(|queue| queue.exclusive || queue.server_named);
        let block =
            if queue.is_some_and(|queue| queue.exclusive) { &mut self.exclusive } else { &mut self.lasting };
        if let Err(refusal) = trial.as_operator(item.command()) {
            block.extend([writer.comment(words::refused(writer.text(&refusal.to_string()))), statement]);
        } else if is_private || trial.is_permitted(item.command()) {
            block.push(statement);
        } else {
            block.push(writer.comment(words::not_permitted()));
            block.extend(statement.lines().map(|line| format!("{} {line}", writer.dialect.comment)));
        }
    }
}

/// A broker that has the scenario's vhosts, users and policies.
struct Trial {
    broker: Broker,
    operator: ClientId,
    user: Option<ClientId>,
}

impl Trial {
    fn new(writer: &Writer, user: Option<&str>) -> Self {
        let vhost = &writer.client.vhost;
        let mut broker = Broker::with_version(writer.scenario.version);
        let (operator, client) = (broker.client_named("operator"), broker.client_named("user"));
        // What the broker refuses here is the checks' to report.
        let _ = broker.execute(operator, Command::VhostAdd { name: vhost.clone(), default_queue_type: None });
        let _ = broker
            .execute(operator, Command::Connect { vhost: vhost.clone(), user: None, all_permissions: false });
        for rule in in_order(&writer.scenario.rules, Rule::identity) {
            if rule.identity().1 == vhost && !matches!(rule.command, Command::ParameterSet(_)) {
                let _ = broker.execute(operator, rule.command.clone());
            }
        }
        let user = user.map(|user| Command::Connect {
            vhost: vhost.clone(),
            user: Some(user.to_owned()),
            all_permissions: false,
        });
        let user = user.and_then(|connect| broker.execute(client, connect).ok()).map(|_| client);
        Self { broker, operator, user }
    }

    fn as_operator(&mut self, command: Command) -> Result<(), Refusal> {
        self.broker.execute(self.operator, command).map(drop)
    }

    fn is_permitted(&mut self, command: Command) -> bool {
        let refusal = self.user.and_then(|user| self.broker.execute(user, command).err());
        refusal.is_none_or(|refusal| refusal.code() != ACCESS_REFUSED)
    }
}

fn notes(writer: &Writer, needs: &Needs, broker: &Broker, user: Option<&str>) -> Vec<Phrase> {
    let (scenario, vhost) = (writer.scenario, &writer.client.vhost);
    let mut notes = Vec::from_iter(user.map(|user| words::log_in_as(writer.text(user))));
    let mut note = |phrase: fn(String) -> Phrase, names: Vec<&str>| {
        notes.extend((!names.is_empty()).then(|| phrase(writer.names(names))));
    };
    note(words::start_consumers_first, needs.left_to_consumers.clone());
    note(words::missing, needs.missing.clone());

    let is_shared = |queue: &&&Queue| {
        let consumers = scenario.consumers.iter().filter(|consumer| consumer.key.vhost == *vhost);
        queue.server_named
            && consumers.filter(|consumer| consumer.queues.contains(&queue.key.name)).count() > 1
    };
    note(words::not_shared, needs.queues.iter().filter(is_shared).map(|queue| &*queue.key.name).collect());

    let exchanges = needs.exchanges.iter().filter_map(|spec| broker.exchange_id(vhost, &spec.key.name));
    let queues = needs.queues.iter().filter_map(|spec| broker.queue_id(vhost, &spec.key.name));
    let applied =
        exchanges.map(|id| &broker.exchange(id).policy).chain(queues.map(|id| &broker.queue(id).policy));
    let policies = applied.flat_map(|policy| [&policy.name, &policy.operator_name]).flatten();
    note(words::policies, policies.map(|name| &**name).collect());

    let commands = || scenario.rules.iter().map(|rule| &rule.command);
    let links = commands().filter_map(|command| match command {
        Command::ParameterSet(parameter) => Some(&*parameter.name),
        _ => None,
    });
    note(words::links, links.collect());
    let queue_types = commands().filter_map(|command| match command {
        Command::VhostAdd { name, default_queue_type } if name == vhost => default_queue_type.as_deref(),
        _ => None,
    });
    note(words::default_queue_type, queue_types.collect());
    notes.extend(needs.is_partial.then(words::too_much_to_declare));
    notes
}
