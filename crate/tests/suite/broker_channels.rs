//! What recordings cannot show of channels and properties: exact types, typed replies, counts and freeing.

use serde_json::json;
use warren::broker::{Broker, Command, DropReason, Notice, Publish, Reply, Request, limits};
use warren::time::SECOND;
use warren::value::{Table, Typed, Value};

use crate::broker_support::{apply, broker_after, publish, queue, run, wait, with};

fn run_typed(broker: &mut Broker, command: serde_json::Value) -> Reply {
    broker.run(serde_json::from_value(command).unwrap()).1.unwrap()
}

fn get(broker: &mut Broker, name: &str) -> Publish {
    match run_typed(broker, json!({ "op": "get", "queue": name })) {
        Reply::Got { delivery: Some(delivery), .. } => delivery.to_publish(),
        other => panic!("{other:?}"),
    }
}

fn with_every_type() -> Publish {
    use Typed::*;
    let typed = [
        I8(-1),
        U8(255),
        I16(-2),
        U16(2),
        I32(-3),
        U32(u32::MAX),
        I64(i64::MIN),
        F32(0.1),
        Decimal { places: 2, digits: 5 },
        Timestamp(u64::MAX),
        Bytes([0, 255].into()),
        BinaryText([254].into()),
    ];
    let like_a_type = Table::from_iter([("!", "int8".into()), ("value", Value::Integer(1))]);
    let mut headers = Table::from_iter([("typed", Value::List(typed.map(Value::Typed).into()))]);
    for (name, value) in [
        ("large", Value::Integer(i64::MAX)),
        ("endless", Value::Float(f64::INFINITY)),
        ("table", Value::Table(like_a_type)),
    ] {
        headers.insert(name, value);
    }
    Publish { routing_key: "q".into(), body: vec![0, 200].into(), headers, ..Publish::default() }
}

/// `==` ignores widths, and the debug text does not.
#[test]
fn a_publish_keeps_every_type_through_json_and_a_queue() {
    let sent = with_every_type();
    let text = serde_json::to_string(&Request::from(Command::Publish(sent.clone()))).unwrap();
    let mut broker = broker_after([queue("q", json!({}))]);
    broker.apply(serde_json::from_str::<Request>(&text).unwrap());
    assert_eq!(format!("{:?}", get(&mut broker, "q")), format!("{sent:?}"));
}

#[test]
fn a_value_that_does_not_fit_its_type_is_an_error() {
    for (kind, value) in
        [("int8", json!(128)), ("timestamp", json!(-1)), ("bytes", json!("*")), ("int7", json!(1))]
    {
        let error = serde_json::from_value::<Value>(json!({ "!": kind, "value": value })).unwrap_err();
        assert!(error.to_string().contains(kind), "{error}");
    }
}

#[test]
fn a_death_has_a_timestamp_that_counts_from_the_epoch() {
    let dying =
        json!({ "x-message-ttl": 2000, "x-dead-letter-exchange": "", "x-dead-letter-routing-key": "dead" });
    let mut broker = broker_after([queue("dead", json!({})), queue("q", dying)]);
    broker.set_epoch(1_700_000_000 * SECOND);
    run(&mut broker, [publish("", "q", "m"), wait(2000)]);
    let headers = get(&mut broker, "dead").headers;
    let death = headers.get("x-death").and_then(Value::as_list).unwrap()[0].as_table().unwrap();
    assert_eq!(death.get("time"), Some(&Value::Typed(Typed::Timestamp(1_700_000_002))));
}

#[test]
fn each_channel_numbers_its_confirms_from_confirm_select() {
    let mut broker = broker_after([json!({ "op": "channel.open" })]);
    let tag_on = |broker: &mut Broker, channel: u16| match run_typed(
        broker,
        with(publish("", "q", "m"), json!({ "channel": channel })),
    ) {
        Reply::Published(receipt) => receipt.confirm_tag,
        other => panic!("{other:?}"),
    };
    assert_eq!(tag_on(&mut broker, 1), None);
    run(&mut broker, [json!({ "op": "confirm.select" })]);
    assert_eq!([1, 2, 1].map(|channel| tag_on(&mut broker, channel)), [Some(1), Some(1), Some(2)]);
}

#[test]
fn a_consumer_timeout_names_and_closes_its_own_channel() {
    let mut broker = broker_after([
        queue("q", json!({})),
        publish("", "q", "m"),
        json!({ "op": "get", "queue": "q", "channel": 7 }),
    ]);
    run_typed(&mut broker, wait(31 * 60_000));
    let Some(Notice::ChannelClosed(channel, refusal)) = broker.next_notice() else {
        panic!("it stayed open")
    };
    assert_eq!(broker.client(channel).number, 7);
    assert!(refusal.to_string().contains("on channel 7 timed out"), "{refusal}");
    assert!(broker.client(broker.connection_of(channel)).connected);
}

#[test]
fn a_publish_that_is_never_committed_counts_as_dropped() {
    for end in ["tx.rollback", "channel.close", "disconnect", "restart"] {
        let begin = ["channel.open", "tx.select"].map(|op| json!({ "op": op }));
        let mut broker =
            broker_after(begin.into_iter().chain([queue("q", json!({})), publish("", "q", "m")]));
        assert_eq!(broker.counters().published, 0);
        run(&mut broker, [json!({ "op": end })]);
        assert_eq!(broker.counters().drops().collect::<Vec<_>>(), [(DropReason::Uncommitted, 1)], "{end}");
    }
}

#[test]
fn channel_0_is_a_connection_error() {
    let outcome = apply(&mut Broker::new(), with(queue("q", json!({})), json!({ "channel": 0 })));
    assert_eq!(outcome.error.unwrap().code(), 504);
}

#[test]
fn the_channels_of_a_forgotten_client_are_freed() {
    let mut broker = Broker::new();
    let indexes = (0..5 * limits::KEPT_AFTER_DELETION).map(|number| {
        let client = broker.client_named(&number.to_string());
        let channel = broker.channel(client, 2);
        for command in [Command::ChannelOpen, Command::Disconnect] {
            broker.execute(channel, command).unwrap();
        }
        broker.forget_client(client);
        channel.index() as u64
    });
    assert!(indexes.max().unwrap() < 4 * limits::KEPT_AFTER_DELETION);
}
