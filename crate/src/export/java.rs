use std::fmt::Write;

use super::literal::Syntax;
use super::script::{Script, indented};
use crate::broker::DestinationType;
use crate::definitions::Item;

pub const JAVA: Syntax = Syntax {
    constants: ["(Object) null", "false", "true"],
    list: ["Arrays.<Object>asList(", ")"],
    table: ["table(", ", ", ")"],
    long: "L",
    surrogates: true,
    small_table: None,
    keeps_letters: false,
    names_types: false,
    indent: "",
};

/// A method's code may not pass 64 kB.
const METHOD_BYTES: usize = 24_000;

const IMPORTS: &str = "// Declares a RabbitMQ topology. Exported from Warren.
// Needs org.springframework.amqp:spring-rabbit on the class path.
//   AMQP_URL=amqp://user:password@host:5672 java Topology.java
import java.net.URI;
import java.util.*;
import org.springframework.amqp.core.Binding;
import org.springframework.amqp.core.CustomExchange;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitAdmin;
";

const FIELDS: &str = r#"
public class Topology {
    static final URI BROKER = URI.create(System.getenv().getOrDefault("AMQP_URL", "amqp://guest:guest@localhost:5672"));
    static final List<CachingConnectionFactory> connections = new ArrayList<>();
    static RabbitAdmin admin;
"#;

const HELPERS: &str = "
    static void connect(String vhost) {
        CachingConnectionFactory factory = new CachingConnectionFactory(BROKER);
        factory.setVirtualHost(vhost);
        connections.add(factory);
        admin = new RabbitAdmin(factory);
    }

    static CustomExchange internal(CustomExchange exchange) {
        exchange.setInternal(true);
        return exchange;
    }
";

/// The method that [`JAVA`] calls for a table.
pub const TABLE: &str = "static Map<String, Object> table(Object... namesAndValues) {
    Map<String, Object> table = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
        table.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return table;
}";

const MANAGEMENT: &str = r#"
    /** Calls the management API, at MANAGEMENT_URL. Gives null for something that is not there. */
    static String manage(String method, String path, String body) throws Exception {
        String api = System.getenv().getOrDefault("MANAGEMENT_URL", "http://" + BROKER.getHost() + ":15672");
        HttpRequest request = HttpRequest.newBuilder(URI.create(api + "/api/" + path))
            .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(BROKER.getUserInfo().getBytes("UTF-8")))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
        HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        if (method.equals("GET") && response.statusCode() == 404) {
            return null;
        }
        if (response.statusCode() >= 300) {
            throw new IllegalStateException(response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    /** Declares what AMQP cannot. */
    static void load(String definitions) throws Exception {
        manage("POST", "definitions", definitions);
    }

    /** A vhost that exists keeps its description and tags. */
    static void ensureVhost(String name, Object defaultQueueType) throws Exception {
        String path = "vhosts/" + java.net.URLEncoder.encode(name, "UTF-8").replace("+", "%20");
        String vhost = manage("GET", path, "");
        String type = defaultQueueType == null ? "" : "\"default_queue_type\":\"" + defaultQueueType + "\"";
        if (vhost == null) {
            manage("PUT", path, "{" + type + "}");
        } else if (defaultQueueType != null) {
            manage("PUT", path, vhost.replaceAll("\"default_queue_type\":\"[^\"]*\"", type));
        }
    }
"#;

pub struct Java;

impl Script for Java {
    fn declare(&self, item: &Item) -> Option<String> {
        let text = |text: &str| JAVA.text(text);
        Some(match item {
            Item::Exchange(_, exchange) => {
                let new = format!(
                    "new CustomExchange({}, {}, {}, {}, {})",
                    text(&exchange.name),
                    text(&exchange.kind),
                    exchange.durable,
                    exchange.auto_delete,
                    JAVA.table(&exchange.arguments),
                );
                format!(
                    "admin.declareExchange({});",
                    if exchange.internal { format!("internal({new})") } else { new }
                )
            }
            Item::Queue(_, queue) => format!(
                "admin.declareQueue(new Queue({}, {}, false, {}, {}));",
                text(&queue.name),
                queue.durable,
                queue.auto_delete,
                JAVA.table(&queue.arguments),
            ),
            Item::Binding(_, bind) => format!(
                "admin.declareBinding(new Binding({}, Binding.DestinationType.{}, {}, {}, {}));",
                text(&bind.destination),
                if bind.destination_type == DestinationType::Queue { "QUEUE" } else { "EXCHANGE" },
                text(&bind.source),
                text(&bind.routing_key),
                JAVA.table(&bind.arguments),
            ),
            _ => return None,
        })
    }

    fn load(&self, json: &str) -> String {
        format!("load({});", JAVA.text(json))
    }

    fn ensure_vhost(&self, name: &str, default_queue_type: Option<&str>) -> String {
        format!("ensureVhost({}, {});", JAVA.text(name), JAVA.text_or_null(default_queue_type))
    }

    fn connect(&self, vhost: &str) -> Option<String> {
        Some(format!("connect({});", JAVA.text(vhost)))
    }

    fn program(&self, statements: &[String], manages: bool) -> String {
        let (mut calls, mut methods, mut bytes) = (String::new(), String::new(), 0);
        let parts = statements.split_inclusive(|statement| {
            bytes += statement.len();
            let is_full = bytes > METHOD_BYTES;
            bytes *= usize::from(!is_full);
            is_full
        });
        for (number, part) in (1..).zip(parts) {
            let _ = writeln!(calls, "            declare{number}();");
            let _ = write!(
                methods,
                "\n    static void declare{number}() throws Exception {{\n{}    }}\n",
                indented(part, "        ")
            );
        }
        let (http, management) = if manages { ("import java.net.http.*;\n", MANAGEMENT) } else { ("", "") };
        let main = format!(
            "
    public static void main(String[] arguments) throws Exception {{
        try {{
{calls}        }} finally {{
            connections.forEach(CachingConnectionFactory::destroy);
        }}
    }}
"
        );
        let table = Syntax { indent: "    ", ..JAVA }.indented(TABLE);
        format!("{IMPORTS}{http}{FIELDS}{main}{methods}{HELPERS}\n{table}\n{management}}}\n")
    }
}
