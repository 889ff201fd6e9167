use super::literal::Syntax;
use super::script::{Script, indented};
use crate::broker::DestinationType;
use crate::definitions::Item;
use crate::value::Table;

pub const JAVASCRIPT: Syntax = Syntax {
    constants: ["null", "false", "true"],
    list: ["[", "]"],
    table: ["{ ", ": ", " }"],
    long: "",
    surrogates: true,
    small_table: None,
    keeps_letters: false,
    names_types: true,
    indent: "",
};

const CONNECT: &str = r#"// Declares a RabbitMQ topology. Exported from Warren.
//   npm install amqplib
//   AMQP_URL=amqp://user:password@host:5672 node topology.mjs
import amqp from "amqplib";

const broker = new URL(process.env.AMQP_URL ?? "amqp://guest:guest@localhost:5672");
const connections = [];

async function connect(vhost) {
  broker.pathname = `/${encodeURIComponent(vhost)}`;
  const connection = await amqp.connect(broker.href);
  connections.push(connection);
  return connection.createChannel();
}
"#;

const MANAGEMENT: &str = r#"
/** Calls the management API, at MANAGEMENT_URL. Gives null for something that is not there. */
async function manage(method, path, body) {
  const api = process.env.MANAGEMENT_URL ?? `http://${broker.hostname}:15672`;
  const login = Buffer.from(decodeURIComponent(`${broker.username}:${broker.password}`)).toString("base64");
  const headers = { authorization: `Basic ${login}`, "content-type": "application/json" };
  const response = await fetch(`${api}/api/${path}`, { method, headers, body });
  const text = await response.text();
  if (method === "GET" && response.status === 404) return null;
  if (!response.ok) throw new Error(`${response.status}: ${text}`);
  return text;
}

/** Declares what AMQP cannot. */
const load = (definitions) => manage("POST", "definitions", definitions);

/** A vhost that exists keeps its description and tags. */
async function ensureVhost(name, defaultQueueType) {
  const path = `vhosts/${encodeURIComponent(name)}`;
  const vhost = JSON.parse(await manage("GET", path));
  if (defaultQueueType) await manage("PUT", path, JSON.stringify({ ...vhost, default_queue_type: defaultQueueType }));
  else if (!vhost) await manage("PUT", path, "{}");
}
"#;

pub struct Node;

/// The statement that declares an exchange, a queue or a binding. A queue that the broker names is in `variable`.
pub fn declaration(syntax: &Syntax, item: &Item, variable: Option<&str>) -> Option<String> {
    let text = |text: &str| syntax.text(text);
    let set = |name: &str, flag: bool| if flag { format!(", {name}: true") } else { String::new() };
    let arguments = |lead: &str, table: &Table| {
        if table.is_empty() { String::new() } else { format!(", {lead}{}", syntax.table(table)) }
    };
    Some(match item {
        Item::Exchange(_, exchange) => format!(
            "await channel.assertExchange({}, {}, {{ durable: {}{}{}{} }});",
            text(&exchange.name),
            text(&exchange.kind),
            exchange.durable,
            set("autoDelete", exchange.auto_delete),
            set("internal", exchange.internal),
            arguments("arguments: ", &exchange.arguments),
        ),
        Item::Queue(_, queue) => format!(
            "{}await channel.assertQueue({}, {{ durable: {}{}{}{} }});",
            variable.map(|variable| format!("const {{ queue: {variable} }} = ")).unwrap_or_default(),
            text(if variable.is_some() { "" } else { &queue.name }),
            queue.durable,
            set("exclusive", queue.exclusive),
            set("autoDelete", queue.auto_delete),
            arguments("arguments: ", &queue.arguments),
        ),
        Item::Binding(_, bind) => format!(
            "await channel.bind{}({}, {}, {}{});",
            if bind.destination_type == DestinationType::Queue { "Queue" } else { "Exchange" },
            variable.map_or_else(|| text(&bind.destination), str::to_owned),
            text(&bind.source),
            text(&bind.routing_key),
            arguments("", &bind.arguments),
        ),
        _ => return None,
    })
}

impl Script for Node {
    fn declare(&self, item: &Item) -> Option<String> {
        declaration(&JAVASCRIPT, item, None)
    }

    fn load(&self, json: &str) -> String {
        format!("await load({});", JAVASCRIPT.quoted(json, '\''))
    }

    fn ensure_vhost(&self, name: &str, default_queue_type: Option<&str>) -> String {
        format!(
            "await ensureVhost({}, {});",
            JAVASCRIPT.text(name),
            JAVASCRIPT.text_or_null(default_queue_type)
        )
    }

    fn connect(&self, vhost: &str) -> Option<String> {
        Some(format!("channel = await connect({});", JAVASCRIPT.text(vhost)))
    }

    fn program(&self, statements: &[String], manages: bool) -> String {
        let (management, body) = (if manages { MANAGEMENT } else { "" }, indented(statements, ""));
        format!(
            "{CONNECT}{management}\nlet channel;\n{body}await Promise.all(connections.map((connection) => connection.close()));\n"
        )
    }
}
