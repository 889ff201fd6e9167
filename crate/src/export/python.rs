use super::literal::Syntax;
use super::script::{Script, has_argument, indented};
use crate::broker::DestinationType;
use crate::definitions::Item;
use crate::value::{Table, Value};

pub const PYTHON: Syntax = Syntax {
    constants: ["None", "False", "True"],
    list: ["[", "]"],
    table: ["{", ": ", "}"],
    long: "",
    surrogates: false,
    small_table: None,
    keeps_letters: false,
    names_types: false,
    indent: "",
};

const CONNECT: &str = r#"#!/usr/bin/env python3
"""Declares a RabbitMQ topology. Exported from Warren.

    pip install "pika<2"
    AMQP_URL=amqp://user:password@host:5672 python3 topology.py
"""
{imports}
import pika

BROKER = pika.URLParameters(os.environ.get("AMQP_URL", "amqp://guest:guest@localhost:5672"))
connections = contextlib.ExitStack()


def connect(vhost):
    BROKER.virtual_host = vhost
    return connections.enter_context(pika.BlockingConnection(BROKER)).channel()
"#;

const MANAGEMENT: &str = r#"

def manage(method, path, body=None):
    """Calls the management API, at MANAGEMENT_URL. Gives None for something that is not there."""
    api = os.environ.get("MANAGEMENT_URL", f"http://{BROKER.host}:15672")
    login = base64.b64encode(f"{BROKER.credentials.username}:{BROKER.credentials.password}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    request = urllib.request.Request(f"{api}/api/{path}", body and body.encode(), headers, method=method)
    try:
        with urllib.request.urlopen(request) as response:
            return response.read()
    except urllib.error.HTTPError as error:
        if (method, error.code) == ("GET", 404):
            return None
        raise SystemExit(f"{error}: {error.read().decode()}")


def load(definitions):
    """Declares what AMQP cannot."""
    manage("POST", "definitions", definitions)


def ensure_vhost(name, default_queue_type):
    """A vhost that exists keeps its description and tags."""
    path = "vhosts/" + urllib.parse.quote(name, safe="")
    vhost = json.loads(manage("GET", path) or "{}")
    if default_queue_type:
        manage("PUT", path, json.dumps({**vhost, "default_queue_type": default_queue_type}))
    elif not vhost:
        manage("PUT", path, "{}")
"#;

pub struct Python;

/// The statement that declares an exchange, a queue or a binding. A queue that the broker names is in `variable`.
pub fn declaration(syntax: &Syntax, item: &Item, variable: Option<&str>) -> Option<String> {
    let text = |text: &str| syntax.text(text);
    let set = |name: &str, flag: bool| if flag { format!(", {name}=True") } else { String::new() };
    let arguments = |table: &Table| {
        if table.is_empty() { String::new() } else { format!(", arguments={}", syntax.table(table)) }
    };
    Some(match item {
        Item::Exchange(_, exchange) => format!(
            "channel.exchange_declare({}, {}{}{}{}{})",
            text(&exchange.name),
            text(&exchange.kind),
            set("durable", exchange.durable),
            set("auto_delete", exchange.auto_delete),
            set("internal", exchange.internal),
            arguments(&exchange.arguments),
        ),
        Item::Queue(_, queue) => {
            let call = format!(
                "channel.queue_declare({}{}{}{}{})",
                text(if variable.is_some() { "" } else { &queue.name }),
                set("durable", queue.durable),
                set("exclusive", queue.exclusive),
                set("auto_delete", queue.auto_delete),
                arguments(&queue.arguments),
            );
            variable.map(|variable| format!("{variable} = {call}.method.queue")).unwrap_or(call)
        }
        Item::Binding(_, bind) => format!(
            "channel.{}_bind({}, {}, {}{})",
            if bind.destination_type == DestinationType::Queue { "queue" } else { "exchange" },
            variable.map_or_else(|| text(&bind.destination), str::to_owned),
            text(&bind.source),
            text(&bind.routing_key),
            arguments(&bind.arguments),
        ),
        _ => return None,
    })
}

impl Script for Python {
    fn declare(&self, item: &Item) -> Option<String> {
        // Older releases of pika cannot send a fraction.
        if has_argument(item, |value| matches!(value, Value::Float(_))) {
            return None;
        }
        declaration(&PYTHON, item, None)
    }

    fn load(&self, json: &str) -> String {
        format!("load({})", PYTHON.quoted(json, '\''))
    }

    fn ensure_vhost(&self, name: &str, default_queue_type: Option<&str>) -> String {
        format!("ensure_vhost({}, {})", PYTHON.text(name), PYTHON.text_or_null(default_queue_type))
    }

    fn connect(&self, vhost: &str) -> Option<String> {
        Some(format!("channel = connect({})", PYTHON.text(vhost)))
    }

    fn program(&self, statements: &[String], manages: bool) -> String {
        let (imports, management) = if manages {
            (
                "import base64\nimport contextlib\nimport json\nimport os\nimport urllib.error\nimport urllib.parse\nimport urllib.request\n",
                MANAGEMENT,
            )
        } else {
            ("import contextlib\nimport os\n", "")
        };
        let body = if statements.is_empty() { "    pass\n".to_owned() } else { indented(statements, "    ") };
        format!("{}{management}\n\nwith connections:\n{body}", CONNECT.replace("{imports}", imports))
    }
}
