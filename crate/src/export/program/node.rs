//! JavaScript on Node, with amqplib's promises.

use super::dialect::{
    ConfirmedReturn, Delivery, Dialect, Frame, Helper, Publish, Requests, braced, camel_case, decimal,
    print_arguments,
};
use super::words;
use crate::export::Format;
use crate::export::literal::Syntax;
use crate::export::node::{JAVASCRIPT, declaration};
use crate::scenario::{AckMode, Consumer, Property};

pub const AMQPLIB: Dialect = Dialect {
    format: Format::Node,
    syntax: Syntax { keeps_letters: true, indent: "  ", ..JAVASCRIPT },
    comment: "//",
    keywords: "as async await break catch const else false for from function if import let new null of return throw \
        true try undefined while",

    file: |words| words.join("-") + ".mjs",
    install: || words::install("npm install amqplib"),
    run: |file, _| format!("node {file}"),
    imports: &[
        ("randomUUID", r#"import { randomUUID } from "node:crypto";"#),
        ("sleep", r#"import { setTimeout as sleep } from "node:timers/promises";"#),
        ("", r#"import amqp from "amqplib";"#),
    ],
    helpers: &[
        Helper {
            name: "copyOf",
            purpose: words::copy_of,
            code: "function copyOf(properties, more) {
  const { CC, ...headers } = { ...properties.headers, ...more };
  return { ...properties, headers, expiration: undefined, userId: undefined };
}",
        },
        Helper {
            name: "pick",
            purpose: words::pick,
            code: "function pick(choices, weights) {
  let left = Math.random() * weights.reduce((sum, weight) => sum + weight);
  return choices.find((_, index) => (left -= weights[index]) < 0);
}",
        },
        Helper {
            name: "padded",
            purpose: words::padded,
            code: r#"function padded(bytes, size) {
  return Buffer.concat([bytes, Buffer.alloc(Math.max(0, size - bytes.length), " ")]);
}"#,
        },
    ],
    frame,

    end: ";",
    variable: camel_case,
    define: |name, value| format!("const {name} = {value};"),
    define_list: |syntax, name, _, items| format!("const {name} = {};", syntax.enclosed("[", items, "]")),
    item: |list, index| format!("{list}[{index}]"),
    item_in_turn: |list, turn| format!("{list}[{turn} % {list}.length]"),
    item_by_weight: |list, weights| format!("pick({list}, [{weights}])"),
    is_among: |value, items| format!("[{items}].includes({value})"),
    equals: "===",
    or: "||",
    random: "Math.random()",
    when: |condition, body| braced(&format!("if ({condition})"), body),
    count: |variable, end, body| {
        let test = end.map(|end| format!("{variable} < {end}")).unwrap_or_default();
        braced(&format!("for (let {variable} = 0; {test}; {variable}++)"), body)
    },
    for_each: |variable, list, body| braced(&format!("for (const {variable} of {list})"), body),
    try_catch: |body, on_error| format!("try {{\n{body}\n}} catch (error) {{\n{on_error}\n}}"),
    raise: r#"throw new Error("the work failed");"#,
    error: "error.message",
    exit: "process.exit(1);",
    print: |words, values| format!("console.log({});", print_arguments(words, values)),
    duration: |micros| decimal(micros.saturating_mul(1_000)),
    sleep: |duration| format!("await sleep({duration});"),
    scale: |duration, factor| format!("{duration} * {factor}"),
    exponential: "-Math.log(1 - Math.random())",
    pareto: |shape| format!("Math.pow(1 - Math.random(), -1 / {shape})"),

    declare: declaration,

    encode: |text| format!("Buffer.from({text})"),
    decode_base64: |text| format!(r#"Buffer.from({text}, "base64")"#),
    pad: |bytes, size| format!("padded({bytes}, {size})"),
    properties: |syntax, properties| {
        let field = |(name, value): &(&str, String)| match camel_case(name) {
            name if name == *value => name,
            name => format!("{name}: {value}"),
        };
        syntax.enclosed("{ ", &properties.iter().map(field).collect::<Vec<_>>(), " }")
    },
    persistent: ("persistent", "true"),
    timestamp: |seconds| seconds.to_string(),
    lacks: Some(Property::ClusterId),
    publish: |_, &Publish { exchange, key, body, properties, mandatory }| {
        let options = match (properties, mandatory) {
            (Some(properties), true) => format!(", {{ ...{properties}, mandatory: true }}"),
            (Some(properties), false) => format!(", {properties}"),
            (None, true) => ", { mandatory: true }".to_owned(),
            (None, false) => String::new(),
        };
        format!("channel.publish({exchange}, {key}, {body}{options});")
    },
    await_confirm: |_, publish, confirmed, nacked| {
        format!(
            "{publish}\ntry {{\n  await channel.waitForConfirms();\n{confirmed}\n}} catch {{\n{nacked}\n}}"
        )
    },
    on_return: r#"channel.on("return", () => console.log("Returned"));"#,
    confirmed_return: ConfirmedReturn::Listener {
        remember: "const returns = [];\nchannel.on(\"return\", (message) => returns.push(message));",
        was_not_returned: "!returns.pop()",
    },

    requests: Requests {
        handler: r#"const waiting = new Set();

function onReply(message) {
  if (message === null) return console.log("Cancelled by the broker");
  if (waiting.delete(message.properties.correlationId)) {
    console.log("Reply", message.content.toString());
  } else {
    console.log("Ignored a reply");
  }
}"#,
        give_up: Some(
            r#"function giveUp(correlationId) {
  if (waiting.delete(correlationId)) console.log("Timed out");
}"#,
        ),
        consume: |queue| format!("await channel.consume({queue}, onReply, {{ noAck: true }});"),
        new_id: "randomUUID()",
        set_timeout: |duration, id| format!("setTimeout(giveUp, {duration}, {id}).unref();"),
        while_waiting: |body| braced("while (waiting.size > 0)", body),
    },

    prefetch: |count, global| {
        format!("await channel.prefetch({count}{});", if global { ", true" } else { "" })
    },
    delivery: Delivery {
        key: "message.fields.routingKey",
        tag: "message.fields.deliveryTag",
        body: "message.content",
        text: "message.content.toString()",
        reply_to: "message.properties.replyTo",
        has_reply_to: "message.properties.replyTo",
        correlation_id: "message.properties.correlationId",
    },
    define_work: |body| braced("async function work(message)", body),
    call_work: "await work(message);",
    handler: |body, works| {
        let cancelled = r#"  if (message === null) return console.log("Cancelled by the broker");"#;
        let head = if works { "async function onMessage(message)" } else { "function onMessage(message)" };
        braced(head, &format!("{cancelled}\n{body}"))
    },
    one_at_a_time: Some(
        "let working = Promise.resolve();\nconst inTurn = (message) => (working = working.then(() => onMessage(message)));",
    ),
    consume,
    ack: "channel.ack(message);",
    reject: |requeue| format!("channel.reject(message, {requeue});"),
    nack: |requeue| format!("channel.nack(message, false, {requeue});"),
    counter: |header| format!("message.properties.headers?.[{header}] ?? 0"),
    copy_properties: |headers| format!("copyOf(message.properties, {headers})"),
};

fn frame(Frame { vhost, confirms, consumes, functions, main, .. }: &Frame) -> String {
    let functions: String = functions.iter().map(|function| format!("{function}\n\n")).collect();
    let url = r#"process.env.AMQP_URL ?? "amqp://localhost""#;
    let connect = match vhost {
        Some(name) => format!(
            "const broker = new URL({url});\nbroker.pathname = encodeURIComponent({name});\n\
             const connection = await amqp.connect(broker.href);"
        ),
        None => format!("const connection = await amqp.connect({url});"),
    };
    let channel = if *confirms { "createConfirmChannel" } else { "createChannel" };
    // A connection that closes first may overtake what its channel has not sent yet.
    let ending = if *consumes { "" } else { "\n\nawait channel.close();\nawait connection.close();" };
    format!("{functions}{connect}\nconst channel = await connection.{channel}();\n\n{main}{ending}")
}

fn consume(syntax: &Syntax, queue: &str, consumer: &Consumer, works: bool) -> String {
    let mut options = vec![format!("noAck: {}", consumer.ack == AckMode::Auto)];
    options.extend(consumer.exclusive.then(|| "exclusive: true".to_owned()));
    if !consumer.arguments.is_empty() {
        options.push(format!("arguments: {}", syntax.table(&consumer.arguments)));
    }
    let handler = if works { "inTurn" } else { "onMessage" };
    format!("await channel.consume({queue}, {handler}, {});", syntax.enclosed("{ ", &options, " }"))
}
