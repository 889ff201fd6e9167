//! Java 11 or later, with RabbitMQ's own client.

use super::dialect::{
    ConfirmedReturn, Delivery, Dialect, Frame, Helper, ItemType, Publish, Requests, braced, camel_case,
    capitalised,
};
use super::words;
use crate::broker::DestinationType;
use crate::definitions::Item;
use crate::export::Format;
use crate::export::java::{JAVA, TABLE};
use crate::export::literal::Syntax;
use crate::scenario::{AckMode, Consumer};
use crate::time::MILLISECOND;
use crate::value::Table;

/// Before Java 18 a source file has no fixed encoding, so literals stay ASCII.
const SYNTAX: Syntax = Syntax { small_table: Some("Map.of("), indent: "    ", ..JAVA };

pub const AMQP_CLIENT: Dialect = Dialect {
    format: Format::Java,
    syntax: SYNTAX,
    comment: "//",
    keywords: "break byte catch class double else false for if import int long new null public return static throw \
        throws true try var void while",

    file: |words| words.iter().map(|word| capitalised(word)).collect::<String>() + ".java",
    install: || words::needs_jars("com.rabbitmq:amqp-client"),
    run: |file, is_ascii| {
        format!(r#"java {}-cp "lib/*" {file}"#, if is_ascii { "" } else { "-Dfile.encoding=UTF-8 " })
    },
    imports: &[
        ("", "import com.rabbitmq.client.*;"),
        ("UTF_8", "import static java.nio.charset.StandardCharsets.UTF_8;"),
        ("Arrays", "import java.util.Arrays;"),
        ("Base64", "import java.util.Base64;"),
        ("Date", "import java.util.Date;"),
        ("HashMap", "import java.util.HashMap;"),
        ("LinkedHashMap", "import java.util.LinkedHashMap;"),
        ("List", "import java.util.List;"),
        ("Map", "import java.util.Map;"),
        ("Set", "import java.util.Set;"),
        ("UUID", "import java.util.UUID;"),
        ("CompletableFuture", "import java.util.concurrent.CompletableFuture;"),
        ("ConcurrentHashMap", "import java.util.concurrent.ConcurrentHashMap;"),
        ("TimeUnit", "import java.util.concurrent.TimeUnit;"),
        ("AtomicBoolean", "import java.util.concurrent.atomic.AtomicBoolean;"),
    ],
    helpers: &[
        Helper {
            name: "counter",
            purpose: words::counter,
            code: "static int counter(Delivery delivery, String name) {
    var headers = delivery.getProperties().getHeaders();
    return headers == null ? 0 : ((Number) headers.getOrDefault(name, 0)).intValue();
}",
        },
        Helper {
            name: "copyOf",
            purpose: words::copy_of,
            code: r#"static AMQP.BasicProperties copyOf(AMQP.BasicProperties properties, Map<String, Object> more) {
    var headers = new HashMap<String, Object>();
    if (properties.getHeaders() != null) headers.putAll(properties.getHeaders());
    headers.putAll(more);
    headers.remove("CC");
    return properties.builder().headers(headers).expiration(null).userId(null).build();
}"#,
        },
        Helper {
            name: "pick",
            purpose: words::pick,
            code: "static <T> T pick(List<T> choices, int... weights) {
    double left = Math.random() * Arrays.stream(weights).asLongStream().sum();
    int index = 0;
    while ((left -= weights[index]) >= 0) index++;
    return choices.get(index);
}",
        },
        Helper {
            name: "padded",
            purpose: words::padded,
            code: "static byte[] padded(byte[] bytes, int size) {
    byte[] padded = Arrays.copyOf(bytes, Math.max(size, bytes.length));
    Arrays.fill(padded, bytes.length, padded.length, (byte) 0x20);
    return padded;
}",
        },
        Helper { name: "table", purpose: words::table, code: TABLE },
    ],
    frame,

    end: ";",
    variable: camel_case,
    define: |name, value| format!("var {name} = {value};"),
    define_list: |syntax, name, kind, items| {
        let kind = match kind {
            ItemType::Plain => "var",
            ItemType::Table => "List<Map<String, Object>>",
        };
        format!("{kind} {name} = {};", syntax.enclosed("List.of(", items, ")"))
    },
    item: |list, index| format!("{list}.get({index})"),
    item_in_turn: |list, turn| format!("{list}.get((int) ({turn} % {list}.size()))"),
    item_by_weight: |list, weights| format!("pick({list}, {weights})"),
    is_among: |value, items| format!("List.of({items}).contains({value})"),
    equals: "==",
    or: "||",
    random: "Math.random()",
    when: |condition, body| braced(&format!("if ({condition})"), body),
    count: |variable, end, body| {
        let test = end.map(|end| format!("{variable} < {end}")).unwrap_or_default();
        braced(&format!("for (long {variable} = 0; {test}; {variable}++)"), body)
    },
    for_each: |variable, list, body| braced(&format!("for (var {variable} : {list})"), body),
    try_catch: |body, on_error| format!("try {{\n{body}\n}} catch (Exception error) {{\n{on_error}\n}}"),
    raise: r#"throw new IllegalStateException("the work failed");"#,
    error: "error.getMessage()",
    exit: "System.exit(1);",
    print: |words, values| match values {
        [] => format!(r#"System.out.println("{words}");"#),
        _ => format!(r#"System.out.println("{words} " + {});"#, values.join(r#" + " " + "#)),
    },
    duration: |micros| format!("{}L", micros.saturating_add(MILLISECOND / 2) / MILLISECOND),
    sleep: |duration| format!("Thread.sleep({duration});"),
    scale: |duration, factor| format!("Math.round({duration} * {factor})"),
    exponential: "-Math.log(1 - Math.random())",
    pareto: |shape| format!("Math.pow(1 - Math.random(), -1 / {shape})"),

    declare,

    encode: |text| format!("{text}.getBytes(UTF_8)"),
    decode_base64: |text| format!("Base64.getDecoder().decode({text})"),
    pad: |bytes, size| format!("padded({bytes}, {size})"),
    properties: |syntax, properties| {
        let calls = properties.iter().map(|(name, value)| format!(".{}({value})\n", camel_case(name)));
        format!(
            "new AMQP.BasicProperties.Builder()\n{}",
            syntax.indented(&(calls.collect::<String>() + ".build()"))
        )
    },
    persistent: ("delivery_mode", "2"),
    timestamp: |seconds| format!("new Date({seconds}L * 1000)"),
    lacks: None,
    publish: |_, &Publish { exchange, key, body, properties, mandatory }| {
        let mandatory = if mandatory { "true, " } else { "" };
        let properties = properties.unwrap_or("null");
        format!("channel.basicPublish({exchange}, {key}, {mandatory}{properties}, {body});")
    },
    await_confirm: |_, publish, confirmed, nacked| {
        format!("{publish}\nif (channel.waitForConfirms()) {{\n{confirmed}\n}} else {{\n{nacked}\n}}")
    },
    on_return: r#"channel.addReturnListener(returned -> System.out.println("Returned"));"#,
    confirmed_return: ConfirmedReturn::Listener {
        remember: "var wasReturned = new AtomicBoolean();\nchannel.addReturnListener(returned -> wasReturned.set(true));",
        was_not_returned: "!wasReturned.getAndSet(false)",
    },

    requests: Requests {
        handler: r#"Set<String> waiting = ConcurrentHashMap.newKeySet();
DeliverCallback onReply = (consumerTag, delivery) -> {
    var answered = delivery.getProperties().getCorrelationId();
    if (answered != null && waiting.remove(answered)) {
        System.out.println("Reply " + new String(delivery.getBody(), UTF_8));
    } else {
        System.out.println("Ignored a reply");
    }
};"#,
        give_up: None,
        consume: |queue| format!("channel.basicConsume({queue}, true, onReply, consumerTag -> {{}});"),
        new_id: "UUID.randomUUID().toString()",
        set_timeout: |duration, id| {
            format!(
                r#"CompletableFuture.delayedExecutor({duration}, TimeUnit.MILLISECONDS).execute(() -> {{
    if (waiting.remove({id})) System.out.println("Timed out");
}});"#
            )
        },
        while_waiting: |body| braced("while (!waiting.isEmpty())", body),
    },

    prefetch: |count, global| format!("channel.basicQos({count}{});", if global { ", true" } else { "" }),
    delivery: Delivery {
        key: "delivery.getEnvelope().getRoutingKey()",
        tag: "delivery.getEnvelope().getDeliveryTag()",
        body: "delivery.getBody()",
        text: "new String(delivery.getBody(), UTF_8)",
        reply_to: "delivery.getProperties().getReplyTo()",
        has_reply_to: "delivery.getProperties().getReplyTo() != null",
        correlation_id: "delivery.getProperties().getCorrelationId()",
    },
    define_work: |body| braced("static void work(Delivery delivery) throws Exception", body),
    call_work: "work(delivery);",
    handler: |body, _| {
        format!(
            "DeliverCallback onMessage = (consumerTag, delivery) -> {{\n{body}\n}};\n\
             CancelCallback onCancel = consumerTag -> System.out.println(\"Cancelled by the broker\");"
        )
    },
    one_at_a_time: None,
    consume,
    ack: "channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);",
    reject: |requeue| format!("channel.basicReject(delivery.getEnvelope().getDeliveryTag(), {requeue});"),
    nack: |requeue| format!("channel.basicNack(delivery.getEnvelope().getDeliveryTag(), false, {requeue});"),
    counter: |header| format!("counter(delivery, {header})"),
    copy_properties: |headers| format!("copyOf(delivery.getProperties(), {headers})"),
};

fn frame(Frame { file, vhost, confirms, consumes, functions, main }: &Frame) -> String {
    let block = |head: &str, body: &str| braced(head, &SYNTAX.indented(body));
    let confirms = if *confirms { "channel.confirmSelect();\n" } else { "" };
    let ending = match consumes {
        true => "\nchannel.addShutdownListener(Throwable::printStackTrace);\nThread.currentThread().join();",
        false => "",
    };
    let connected = block(
        "try (var connection = factory.newConnection())",
        &format!("var channel = connection.createChannel();\n{confirms}\n{main}{ending}"),
    );
    let vhost = vhost.as_ref().map(|name| format!("factory.setVirtualHost({name});\n")).unwrap_or_default();
    let main = block(
        "public static void main(String[] args) throws Exception",
        &format!(
            r#"var factory = new ConnectionFactory();
factory.setUri(System.getenv().getOrDefault("AMQP_URL", "amqp://localhost"));
{vhost}{connected}"#
        ),
    );
    let methods = [&[main], *functions].concat().join("\n\n");
    block(&format!("public class {}", file.trim_end_matches(".java")), &methods)
}

fn declare(syntax: &Syntax, item: &Item, variable: Option<&str>) -> Option<String> {
    let text = |text: &str| syntax.text(text);
    let or_null = |table: &Table| if table.is_empty() { "null".to_owned() } else { syntax.table(table) };
    Some(match item {
        Item::Exchange(_, exchange) => {
            let (name, kind, durable) = (text(&exchange.name), text(&exchange.kind), exchange.durable);
            let rest = match exchange.auto_delete || exchange.internal || !exchange.arguments.is_empty() {
                true => format!(
                    ", {}, {}, {}",
                    exchange.auto_delete,
                    exchange.internal,
                    or_null(&exchange.arguments)
                ),
                false => String::new(),
            };
            format!("channel.exchangeDeclare({name}, {kind}, {durable}{rest});")
        }
        Item::Queue(_, queue) => {
            let call = format!(
                "channel.queueDeclare({}, {}, {}, {}, {})",
                text(if variable.is_some() { "" } else { &queue.name }),
                queue.durable,
                queue.exclusive,
                queue.auto_delete,
                or_null(&queue.arguments),
            );
            variable.map(|variable| format!("var {variable} = {call}.getQueue()")).unwrap_or(call) + ";"
        }
        Item::Binding(_, bind) => format!(
            "channel.{}Bind({}, {}, {}{});",
            if bind.destination_type == DestinationType::Queue { "queue" } else { "exchange" },
            variable.map_or_else(|| text(&bind.destination), str::to_owned),
            text(&bind.source),
            text(&bind.routing_key),
            if bind.arguments.is_empty() {
                String::new()
            } else {
                format!(", {}", syntax.table(&bind.arguments))
            },
        ),
        _ => return None,
    })
}

fn consume(syntax: &Syntax, queue: &str, consumer: &Consumer, _: bool) -> String {
    let arguments = syntax.table(&consumer.arguments);
    let options = match (consumer.exclusive, consumer.arguments.is_empty()) {
        (true, _) => format!(r#""", false, true, {arguments}, "#),
        (false, false) => format!("{arguments}, "),
        (false, true) => String::new(),
    };
    format!("channel.basicConsume({queue}, {}, {options}onMessage, onCancel);", consumer.ack == AckMode::Auto)
}
