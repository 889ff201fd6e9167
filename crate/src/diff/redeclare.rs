//! Whether a live broker can take a changed queue or exchange.

use crate::broker::{Broker, Command, ExchangeDeclare, QueueDeclare, Refusal};
use crate::definitions::Section;
use crate::value::Table;

/// The keys of an entry that are fixed once it has been declared.
const DECLARED_KEYS: [&str; 5] = ["type", "durable", "auto_delete", "internal", "arguments"];

/// Asks an empty broker, by declaring each changed queue or exchange as it was and then as it is.
#[derive(Default)]
pub struct Redeclarer {
    broker: Broker,
}

impl Redeclarer {
    /// `None` if nothing has to be deleted. Otherwise it holds the refusal, if the broker refuses the new
    /// declaration. It may also accept it and keep the old settings.
    pub fn obstacle(&mut self, section: Section, sides: [(&Broker, &Table); 2]) -> Option<Option<Refusal>> {
        if !matches!(section, Section::Exchanges | Section::Queues) {
            return None;
        }
        let [(_, before), (_, after)] = sides;
        let (vhost, name) = (before.text("vhost")?, before.text("name")?);
        let [Some(old), Some(new)] = sides.map(|(broker, _)| declaration(broker, section, vhost, name))
        else {
            return DECLARED_KEYS.iter().any(|key| before.get(key) != after.get(key)).then_some(None);
        };
        (old != new).then(|| self.refusal(vhost, old, new))
    }

    fn refusal(&mut self, vhost: &str, old: Command, new: Command) -> Option<Refusal> {
        let client = self.broker.client_named("diff");
        let setup = [
            Command::VhostAdd { name: vhost.to_owned(), default_queue_type: None },
            Command::Connect { vhost: vhost.to_owned(), user: None, all_permissions: false },
            old,
        ];
        setup.into_iter().try_for_each(|command| self.broker.execute(client, command).map(drop)).ok()?;
        self.broker.execute(client, new).err()
    }
}

/// The command that would declare it as it is in `broker`, with any implied queue type spelled out.
fn declaration(broker: &Broker, section: Section, vhost: &str, name: &str) -> Option<Command> {
    Some(if section == Section::Queues {
        let queue = broker.queue(broker.queue_id(vhost, name)?);
        Command::QueueDeclare(QueueDeclare {
            name: name.to_owned(),
            durable: queue.durable,
            auto_delete: queue.auto_delete,
            arguments: Table::clone(&queue.arguments),
            ..QueueDeclare::default()
        })
    } else {
        let exchange = broker.exchange(broker.exchange_id(vhost, name)?);
        Command::ExchangeDeclare(ExchangeDeclare {
            name: name.to_owned(),
            kind: exchange.kind.name().to_owned(),
            durable: exchange.durable,
            auto_delete: exchange.auto_delete,
            internal: exchange.internal,
            passive: false,
            arguments: Table::clone(&exchange.arguments),
        })
    })
}
