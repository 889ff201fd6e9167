//! Python, with pika's blocking connection.

use super::dialect::{
    ConfirmedReturn, Delivery, Dialect, Frame, Helper, Publish, Requests, decimal, print_arguments,
};
use super::words;
use crate::export::Format;
use crate::export::literal::Syntax;
use crate::export::python::{PYTHON, declaration};
use crate::scenario::{AckMode, Consumer};

pub const PIKA: Dialect = Dialect {
    format: Format::Python,
    syntax: Syntax { keeps_letters: true, indent: "    ", ..PYTHON },
    comment: "#",
    keywords: "as break def else except for if import in not or raise return try while False None True",

    file: |words| words.join("_") + ".py",
    install: || words::install(r#"pip install "pika<2""#),
    run: |file, _| format!("python3 {file}"),
    imports: &[
        ("base64", "import base64"),
        ("functools", "import functools"),
        ("itertools", "import itertools"),
        ("", "import os"),
        ("random", "import random"),
        ("sys", "import sys"),
        ("uuid", "import uuid"),
        ("", "\nimport pika"),
    ],
    helpers: &[Helper {
        name: "copy_of",
        purpose: words::copy_of,
        code: r#"def copy_of(properties, headers):
    properties.headers = {**(properties.headers or {}), **headers}
    properties.headers.pop("CC", None)
    properties.expiration = properties.user_id = None
    return properties"#,
    }],
    frame,

    end: "",
    variable: str::to_owned,
    define: |name, value| format!("{name} = {value}"),
    define_list: |syntax, name, _, items| format!("{name} = {}", syntax.enclosed("[", items, "]")),
    item: |list, index| format!("{list}[{index}]"),
    item_in_turn: |list, turn| format!("{list}[{turn} % len({list})]"),
    item_by_weight: |list, weights| format!("random.choices({list}, weights=[{weights}])[0]"),
    is_among: |value, items| format!("{value} in [{items}]"),
    equals: "==",
    or: "or",
    random: "random.random()",
    when: |condition, body| format!("if {condition}:\n{body}"),
    count: |variable, end, body| match end {
        Some(end) => format!("for {variable} in range({end}):\n{body}"),
        None => format!("for {variable} in itertools.count():\n{body}"),
    },
    for_each: |variable, list, body| format!("for {variable} in {list}:\n{body}"),
    try_catch: |body, on_error| format!("try:\n{body}\nexcept Exception as error:\n{on_error}"),
    raise: r#"raise RuntimeError("the work failed")"#,
    error: "error",
    exit: "sys.exit(1)",
    print: |words, values| format!("print({})", print_arguments(words, values)),
    duration: decimal,
    // Unlike `time.sleep`, this goes on answering the broker's heartbeats.
    sleep: |duration| format!("connection.sleep({duration})"),
    scale: |duration, factor| format!("{duration} * {factor}"),
    exponential: "random.expovariate(1)",
    pareto: |shape| format!("random.paretovariate({shape})"),

    declare: declaration,

    encode: |text| format!("{text}.encode()"),
    decode_base64: |text| format!("base64.b64decode({text})"),
    pad: |bytes, size| format!("{bytes}.ljust({size})"),
    properties: |syntax, properties| {
        let arguments: Vec<_> = properties.iter().map(|(name, value)| format!("{name}={value}")).collect();
        syntax.enclosed("pika.BasicProperties(", &arguments, ")")
    },
    persistent: ("delivery_mode", "pika.DeliveryMode.Persistent"),
    timestamp: |seconds| seconds.to_string(),
    lacks: None,
    publish,
    await_confirm: |syntax, publish, confirmed, nacked| {
        format!(
            "try:\n{}\n{confirmed}\nexcept pika.exceptions.NackError:\n{nacked}",
            syntax.indented(publish)
        )
    },
    confirmed_return: ConfirmedReturn::Raises(
        "except pika.exceptions.UnroutableError:\n    print(\"Returned, then confirmed\")",
    ),
    on_return: r#"channel.add_on_return_callback(lambda *returned: print("Returned"))"#,

    requests: Requests {
        handler: r#"waiting = set()


def on_reply(channel, method, properties, body):
    if properties.correlation_id in waiting:
        waiting.remove(properties.correlation_id)
        print("Reply", body.decode(errors="replace"))
    else:
        print("Ignored a reply")
"#,
        give_up: Some(
            r#"def give_up(correlation_id):
    if correlation_id in waiting:
        waiting.remove(correlation_id)
        print("Timed out")
"#,
        ),
        consume: |queue| format!("channel.basic_consume({queue}, on_reply, auto_ack=True)"),
        new_id: "str(uuid.uuid4())",
        set_timeout: |duration, id| {
            format!("connection.call_later({duration}, functools.partial(give_up, {id}))")
        },
        while_waiting: |body| format!("while waiting:\n{body}"),
    },

    prefetch: |count, global| {
        format!("channel.basic_qos(prefetch_count={count}{})", if global { ", global_qos=True" } else { "" })
    },
    delivery: Delivery {
        key: "method.routing_key",
        tag: "method.delivery_tag",
        body: "body",
        text: r#"body.decode(errors="replace")"#,
        reply_to: "properties.reply_to",
        has_reply_to: "properties.reply_to",
        correlation_id: "properties.correlation_id",
    },
    define_work: |body| format!("def work(method, body):\n{body}"),
    call_work: "work(method, body)",
    handler: |body, _| format!("\ndef on_message(channel, method, properties, body):\n{body}\n"),
    one_at_a_time: None,
    consume,
    ack: "channel.basic_ack(method.delivery_tag)",
    reject: |requeue| format!("channel.basic_reject(method.delivery_tag, requeue={requeue})"),
    nack: |requeue| format!("channel.basic_nack(method.delivery_tag, requeue={requeue})"),
    counter: |header| format!("(properties.headers or {{}}).get({header}, 0)"),
    copy_properties: |headers| format!("copy_of(properties, {headers})"),
};

fn frame(Frame { vhost, confirms, consumes, functions, main, .. }: &Frame) -> String {
    let functions: String = functions.iter().map(|function| format!("\n{function}\n\n")).collect();
    let vhost = vhost.as_ref().map(|name| format!("broker.virtual_host = {name}\n")).unwrap_or_default();
    let confirms = if *confirms { "channel.confirm_delivery()\n" } else { "" };
    let gap = if functions.is_empty() { "" } else { "\n" };
    let ending = if *consumes { "\nchannel.start_consuming()" } else { "\n\nconnection.close()" };
    format!(
        r#"{functions}{gap}broker = pika.URLParameters(os.environ.get("AMQP_URL", "amqp://localhost"))
{vhost}connection = pika.BlockingConnection(broker)
channel = connection.channel()
{confirms}
{main}{ending}"#
    )
}

fn publish(syntax: &Syntax, &Publish { exchange, key, body, properties, mandatory }: &Publish) -> String {
    let mut arguments =
        vec![format!("exchange={exchange}"), format!("routing_key={key}"), format!("body={body}")];
    arguments.extend(properties.map(|properties| format!("properties={properties}")));
    arguments.extend(mandatory.then(|| "mandatory=True".to_owned()));
    syntax.enclosed("channel.basic_publish(", &arguments, ")")
}

fn consume(syntax: &Syntax, queue: &str, consumer: &Consumer, _: bool) -> String {
    let mut arguments = vec![queue.to_owned(), "on_message".to_owned()];
    arguments.extend((consumer.ack == AckMode::Auto).then(|| "auto_ack=True".to_owned()));
    arguments.extend(consumer.exclusive.then(|| "exclusive=True".to_owned()));
    if !consumer.arguments.is_empty() {
        arguments.push(format!("arguments={}", syntax.table(&consumer.arguments)));
    }
    syntax.enclosed("channel.basic_consume(", &arguments, ")")
}
