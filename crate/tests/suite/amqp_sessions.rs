//! The session layer of `warren serve`, frame by frame. tests/serve has the same server with a real client.

use amq_protocol::frame::AMQPFrame;
use amq_protocol::protocol::BasicProperties;
use amq_protocol::types::{AMQPValue, DecimalValue, FieldTable};
use expect_test::expect;
use warren::amqp::{Sessions, limits};
use warren::time::SECOND;

use crate::amqp_support::{PROTOCOL_HEADER, Server, encode, header, method, publish, raw_frame, start_ok};

const QUEUE: &str = "queue q";

fn plain(key: &str, body: &[u8]) -> Vec<u8> {
    publish(1, key, BasicProperties::default(), body)
}

fn consume() -> amq_protocol::protocol::AMQPClass {
    method!(Basic basic::Consume { queue: "q".into(), no_ack: true })
}

fn table(fields: impl IntoIterator<Item = (&'static str, AMQPValue)>) -> FieldTable {
    fields
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect::<std::collections::BTreeMap<_, _>>()
        .into()
}

/// A table with its length, that holds `depth` more inside one another.
fn nested(depth: usize) -> Vec<u8> {
    let level = |below: usize| {
        [&(7 * below as u32).to_be_bytes()[..], if below > 0 { b"\x01aF" } else { b"" }].concat()
    };
    (0..=depth).rev().flat_map(level).collect()
}

#[test]
fn a_message_arrives_as_it_was_sent() {
    let headers = table([
        ("array", AMQPValue::FieldArray(vec![AMQPValue::ShortInt(-2), AMQPValue::Void].into())),
        ("binary text", AMQPValue::LongString([0xFF, 0].into())),
        ("bool", AMQPValue::Boolean(true)),
        ("bytes", AMQPValue::ByteArray(b"abc".to_vec().into())),
        ("decimal", AMQPValue::DecimalValue(DecimalValue { scale: 2, value: 314 })),
        ("f32", AMQPValue::Float(0.1)),
        ("f64", AMQPValue::Double(2.0)),
        ("i16", AMQPValue::ShortInt(1)),
        ("i32", AMQPValue::LongInt(1)),
        ("i64", AMQPValue::LongLongInt(i64::MIN)),
        ("i8", AMQPValue::ShortShortInt(-1)),
        ("table", AMQPValue::FieldTable(table([("名", AMQPValue::LongString("值".into()))]))),
        ("time", AMQPValue::Timestamp(u64::MAX)),
        ("u16", AMQPValue::ShortUInt(1)),
        ("u32", AMQPValue::LongUInt(u32::MAX)),
        ("u8", AMQPValue::ShortShortUInt(255)),
    ]);
    let every = BasicProperties::default()
        .with_content_type("a".into())
        .with_content_encoding("b".into())
        .with_headers(headers)
        .with_delivery_mode(1)
        .with_priority(0)
        .with_correlation_id("c".into())
        .with_reply_to("d".into())
        .with_expiration("60000".into())
        .with_message_id("e".into())
        .with_timestamp(7)
        .with_type("f".into())
        .with_user_id("ann".into())
        .with_app_id("g".into())
        .with_cluster_id("".into());
    let empty_headers = BasicProperties::default().with_headers(FieldTable::default());
    for (properties, size) in [(every, 20_000), (empty_headers, 8_184), (BasicProperties::default(), 0)] {
        let body: Vec<u8> = (0..size).map(|at| at as u8).collect();
        let mut server = Server::new(QUEUE);
        let id = server.connect_as("ann");
        server.ask(id, 1, consume());
        server.send_bytes(id, &publish(1, "q", properties.clone(), &body));
        let frames = server.frames(id);
        assert_eq!(encode(&frames[1]), header(1, size, properties));
        let parts = body.chunks(8_184).map(|part| AMQPFrame::Body(1, part.to_vec()));
        assert_eq!(frames[2..], parts.collect::<Vec<_>>());
    }
}

#[test]
fn a_binary_correlation_id_arrives_as_it_was_sent() {
    let id_bytes = ["é\u{10FFAB}".as_bytes(), b"\xFF\0\xC3"].concat();
    let header = raw_frame(2, 1, &[&b"\0\x3C\0\0\0\0\0\0\0\0\0\0\x04\0\x09"[..], &id_bytes].concat());
    let mut server = Server::new(QUEUE);
    let id = server.connect();
    server.send(id, 1, consume());
    server.send(id, 1, method!(Basic basic::Publish { routing_key: "q".into() }));
    server.send_bytes(id, &header);
    assert!(server.bytes(id).ends_with(&header));
}

#[test]
fn bad_frames_close_that_connection_alone() {
    let on = |channel, method| encode(&AMQPFrame::Method(channel, method));
    let begun = on(1, method!(Basic basic::Publish));
    let after_publish = |bytes: &[u8]| [&begun, bytes].concat();
    let with_properties =
        |bytes: &[u8]| after_publish(&raw_frame(2, 1, &[b"\0\x3C\0\0\0\0\0\0\0\0\0\0", bytes].concat()));
    let inputs = [
        b"\x01\0\x01\0\x10\0\0".to_vec(),
        b"\x08\0\0\0\0\0\0\0".to_vec(),
        raw_frame(9, 1, b"ab"),
        raw_frame(8, 1, b""),
        raw_frame(3, 0, &[7; 20]),
        raw_frame(3, 1, b"body"),
        raw_frame(1, 1, b"\0\x63\0\x01"),
        raw_frame(1, 1, b"\0\x3C\0\x28\0\0\0\x01\xFF\0"),
        raw_frame(1, 1, &[&b"\0\x32\0\x0A\0\0\0\0"[..], &nested(1_000)].concat()),
        raw_frame(1, 1, b"\0\x3C\0\x0A\0\0\0\x09\0\x01\0"),
        on(2, method!(Tx tx::Select)),
        on(1, method!(Channel channel::Open)),
        (2..5).flat_map(|channel| on(channel, method!(Channel channel::Open))).collect(),
        on(0, method!(Tx tx::Select)),
        on(1, method!(Basic basic::QosOk)),
        on(1, method!(Basic basic::Publish { immediate: true })),
        after_publish(&begun),
        after_publish(&[header(1, 3, BasicProperties::default()), begun.clone()].concat()),
        after_publish(&[header(1, 3, BasicProperties::default()), raw_frame(3, 1, b"four")].concat()),
        with_properties(b"\x80\0\x05ab"),
        with_properties(b"\x20\0\0\0\0\x07\x01af\x7F\xC0\0\0"),
        with_properties(&[&b"\x20\0"[..], &nested(1_000)].concat()),
    ];
    let mut server = Server::new(QUEUE);
    let bystander = server.connect();
    let closes = inputs.map(|input| {
        let id = server.connect();
        server.send_bytes(id, &input);
        server.read(id).pop().unwrap_or_default() + "\n"
    });
    expect![[r#"
        connection 501 FRAME_ERROR - type 1, all octets = <<>>: {frame_too_large,1048576,8184} (0.0)
        connection 501 FRAME_ERROR - type 8, all octets = <<>>: {invalid_frame_end_marker,0} (0.0)
        connection 501 FRAME_ERROR - type 9, all octets = <<97,98>>: unknown_frame (0.0)
        connection 505 UNEXPECTED_FRAME - type 8, all octets = <<>> (0.0)
        connection 505 UNEXPECTED_FRAME - type 3, first 16 octets = <<7,7,7,7,7,7,7,7,7,7,7,7,7,7,7,7>> (0.0)
        connection 505 UNEXPECTED_FRAME - expected method frame, got non method frame instead (0.0)
        connection 501 FRAME_ERROR - cannot decode method 1 of class 99: it is unknown or malformed, or has a name or key that is not UTF-8 (99.1)
        connection 501 FRAME_ERROR - cannot decode method 40 of class 60: it is unknown or malformed, or has a name or key that is not UTF-8 (60.40)
        connection 506 RESOURCE_ERROR - Warren takes tables nested at most 32 deep (50.10)
        connection 540 NOT_IMPLEMENTED - prefetch_size!=0 (9) (60.10)
        connection 504 CHANNEL_ERROR - expected 'channel.open' (90.10)
        connection 504 CHANNEL_ERROR - second 'channel.open' seen (20.10)
        connection 530 NOT_ALLOWED - number of channels opened (3) has reached the negotiated channel_max (3) (20.10)
        connection 504 CHANNEL_ERROR - unexpected method in connection state running (90.10)
        connection 503 COMMAND_INVALID - unimplemented method (60.11)
        connection 540 NOT_IMPLEMENTED - immediate=true (60.40)
        connection 505 UNEXPECTED_FRAME - expected content header for class 60, got non content header frame instead (60.40)
        connection 505 UNEXPECTED_FRAME - expected content body, got non content body frame instead (60.40)
        connection 501 FRAME_ERROR - the body is longer than its content header says (60.40)
        connection 501 FRAME_ERROR - cannot decode the content header (60.40)
        connection 501 FRAME_ERROR - a field table holds NaN or an infinity (60.40)
        connection 506 RESOURCE_ERROR - Warren takes tables nested at most 32 deep (60.40)
    "#]].assert_eq(&closes.concat());
    assert_eq!(server.ask(bystander, 1, consume()), ["ConsumeOk"]);
}

#[test]
fn other_protocols_are_refused_by_name() {
    let openings: [(&[u8], &str); 7] = [
        (b"AMQP\x03\x01\0\0", "AMQP 1.0"),
        (b"AMQP\0\x01\0\0", "AMQP 1.0"),
        (b"\x16\x03\x01\x02\0\x01\0\x01\xFC", "TLS"),
        (b"GET / HTTP/1.1\r\n", "HTTP"),
        (b"\x10\x0C\0\x04MQTT\x04", "MQTT"),
        (b"CONNECT\nhost:/\n", "STOMP"),
        (b"\0\0\0\0\0\0\0\0", "an unknown protocol"),
    ];
    let mut server = Server::new(QUEUE);
    for (opening, name) in openings {
        let id = server.accept();
        server.send_bytes(id, opening);
        assert_eq!(server.bytes(id), PROTOCOL_HEADER);
        assert!(server.sessions.is_finished(id));
        assert!(server.reports()[0].contains(&format!("it speaks {name},")), "{name}");
    }
}

#[test]
fn a_password_is_needed_only_if_one_is_set() {
    let logins = [
        ("PLAIN", &b"\0ann\0secret"[..]),
        ("AMQPLAIN", b"\x05LOGINS\0\0\0\x03ann\x08PASSWORDS\0\0\0\x06secret"),
        ("PLAIN", b"\0ann\0secre"),
        ("AMQPLAIN", b"\x05LOGINS\0\0\0\x03ann\x08PASSWORDS\0\0\0\0"),
        ("ANONYMOUS", b""),
        ("EXTERNAL", b""),
        ("PLAIN", b"ann"),
    ];
    let answers = [None, Some("secret".to_owned())].map(|password| {
        let mut server = Server::with(QUEUE, Sessions::new(password, 1 << 20));
        logins
            .map(|(mechanism, response)| server.log_in(start_ok(mechanism, response)).1.concat() + "\n")
            .concat()
    });
    expect![[r#"
        Tune
        Tune
        Tune
        Tune
        Tune
        connection 503 COMMAND_INVALID - unknown authentication mechanism 'EXTERNAL' (10.11)
        connection 502 SYNTAX_ERROR - the response to PLAIN is invalid (10.11)

        Tune
        Tune
        connection 403 ACCESS_REFUSED - Login was refused using authentication mechanism PLAIN. For details see the broker logfile. (10.11)
        connection 403 ACCESS_REFUSED - Login was refused using authentication mechanism AMQPLAIN. For details see the broker logfile. (10.11)
        connection 503 COMMAND_INVALID - unknown authentication mechanism 'ANONYMOUS' (10.11)
        connection 503 COMMAND_INVALID - unknown authentication mechanism 'EXTERNAL' (10.11)
        connection 502 SYNTAX_ERROR - the response to PLAIN is invalid (10.11)
    "#]].assert_eq(&answers.join("\n"));
}

#[test]
fn a_refused_client_cannot_go_on_with_the_handshake() {
    let mut server = Server::with(QUEUE, Sessions::new(Some("secret".into()), 1 << 20));
    let (id, _) = server.log_in(start_ok("PLAIN", b"\0ann\0wrong"));
    server.send(id, 0, start_ok("PLAIN", b"\0ann\0secret"));
    server.send(id, 0, method!(Connection connection::TuneOk { channel_max: 1, frame_max: 8_192 }));
    server.send(id, 0, method!(Connection connection::Open { virtual_host: "/".into() }));
    assert_eq!(server.ask(id, 1, method!(Channel channel::Open)), [""; 0]);
}

#[test]
fn the_least_frame_size_is_that_of_the_version() {
    let tune = |version: &str| {
        let mut server = Server::new(&format!("rabbitmq {version}"));
        let (id, _) = server.log_in(start_ok("PLAIN", b"\0a\0b"));
        server
            .ask(id, 0, method!(Connection connection::TuneOk { channel_max: 1, frame_max: 4_096 }))
            .concat()
    };
    assert_eq!(tune("3.13"), "");
    assert_eq!(
        tune("4.3"),
        "connection 530 NOT_ALLOWED - negotiated frame_max = 4096 is lower than the minimum allowed value (8192) (10.30)"
    );
}

#[test]
fn only_a_user_of_the_scenario_is_held_to_its_permissions() {
    let mut server = Server::new("queue q\nuser ann read=other");
    let (ann, anyone) = (server.connect_as("ann"), server.connect_as("anyone"));
    assert!(
        server.ask(ann, 1, consume())[0].starts_with("channel 403 ACCESS_REFUSED - read access to queue 'q'")
    );
    assert_eq!(server.ask(anyone, 1, consume()), ["ConsumeOk"]);
}

#[test]
fn a_closed_channel_ignores_frames_until_close_ok() {
    let mut server = Server::new(QUEUE);
    let id = server.connect();
    let too_large = [
        encode(&AMQPFrame::Method(1, method!(Basic basic::Publish))),
        header(1, 1 << 30, Default::default()),
    ];
    server
        .send_bytes(id, &[&too_large.concat()[..], &raw_frame(3, 1, b"part"), &plain("q", b"lost")].concat());
    assert_eq!(
        server.ask(id, 1, method!(Channel channel::Close)),
        [
            "channel 406 PRECONDITION_FAILED - message size 1073741824 is larger than configured max size 16777216 (60.40)",
            "CloseOk"
        ]
    );
    server.send(id, 1, method!(Channel channel::CloseOk));
    server.send(id, 1, method!(Channel channel::Open));
    assert_eq!(server.ask(id, 1, method!(Basic basic::Get { queue: "q".into() })), ["OpenOk", "GetEmpty"]);
}

#[test]
fn a_return_comes_before_its_confirm_or_its_commit() {
    let mut server = Server::new("queue q max-length=2 overflow=reject-publish");
    let (confirming, committing) = (server.connect(), server.connect());
    server.send(confirming, 1, method!(Confirm confirm::Select { nowait: true }));
    server.send_bytes(confirming, &["q", "q", "nowhere", "q"].map(|key| plain(key, b"m")).concat());
    assert_eq!(server.read(confirming), ["Ack 2 true", "Return", "Ack 3 false", "Nack"]);

    server.send(committing, 1, method!(Tx tx::Select));
    server.send_bytes(committing, &plain("nowhere", b"m"));
    assert_eq!(server.ask(committing, 1, method!(Tx tx::Commit)), ["SelectOk", "Return", "CommitOk"]);
}

#[test]
fn a_silent_client_gets_heartbeats_and_then_loses_its_messages() {
    let mut server = Server::new(QUEUE);
    let (silent, other, mute) = (server.connect(), server.connect(), server.accept());
    server.send_bytes(silent, &plain("q", b"m"));
    server.ask(silent, 1, method!(Basic basic::Get { queue: "q".into() }));
    server.ask(other, 1, consume());
    server.tick(10);
    assert_eq!(server.read(silent), ["heartbeat"]);
    server.tick(30);
    assert!(server.sessions.is_finished(mute) && !server.sessions.is_finished(silent));
    server.send_bytes(other, &encode(&AMQPFrame::Heartbeat));
    server.tick(20);
    assert!(server.sessions.is_finished(silent));
    assert_eq!(server.read(other), ["heartbeat", "Deliver"]);
}

#[test]
fn the_memory_alarm_blocks_publishers_and_loses_nothing() {
    let mut server = Server::with(QUEUE, Sessions::new(None, 1 << 20));
    let (publisher, consumer) = (server.connect(), server.connect());
    server.send_bytes(publisher, &plain("q", &[0; 100_000]).repeat(15));
    assert_eq!(server.read(publisher), ["Blocked"]);
    assert!(!server.sessions.wants_input(publisher) && server.sessions.wants_input(consumer));
    server.tick(1);
    assert_eq!(server.live.broker().counters().ready, 11);

    assert_eq!(server.ask(consumer, 1, consume()).len(), 1 + 11);
    server.tick(1);
    assert_eq!(server.read(publisher), ["Unblocked"]);
    assert_eq!(server.read(consumer).len(), 4);
    assert_eq!(server.reports().len(), 2);
}

#[test]
fn messages_that_pass_through_raise_no_alarm() {
    let mut server = Server::with(QUEUE, Sessions::new(None, 1 << 20));
    let id = server.connect();
    server.ask(id, 1, consume());
    for _ in 0..200 {
        server.send_bytes(id, &plain("q", &[0; 20_000]));
        assert!(server.bytes(id).len() > 20_000);
    }
    assert_eq!(server.reports(), [""; 0]);
}

#[test]
fn a_consumer_with_a_full_socket_is_passed_by() {
    let mut server = Server::new(QUEUE);
    let (slow, quick) = (server.connect(), server.connect());
    server.send(slow, 1, consume());
    server.ask(quick, 1, consume());
    server.sessions.socket_full(&mut server.live, slow);
    server.send_bytes(quick, &plain("q", b"m").repeat(4));
    assert_eq!(server.read(quick).len(), 4);
    assert_eq!(server.read(slow), ["ConsumeOk"]);
    server.send_bytes(quick, &plain("q", b"m").repeat(4));
    assert_eq!((server.read(slow).len(), server.read(quick).len()), (2, 2));
}

#[test]
fn a_client_that_reads_no_replies_is_kept_waiting() {
    let mut server = Server::new(QUEUE);
    let id = server.connect();
    let count = 2 * limits::UNREAD_REPLY_BYTES / 500_000;
    server.send_bytes(id, &plain("nowhere", &[0; 500_000]).repeat(count));
    assert!(!server.sessions.wants_input(id));
    assert!(server.live.broker().counters().returned < count as u64);
    assert!(server.bytes(id).len() > count * 500_000);
    assert!(server.sessions.wants_input(id));
}

#[test]
fn a_restart_in_the_scenario_closes_real_connections() {
    let mut server = Server::new("queue q\nat 1s restart");
    let id = server.connect();
    server.live.advance_within(SECOND, u64::MAX);
    server.sessions.dispatch(&mut server.live);
    assert_eq!(
        server.read(id),
        ["connection 320 CONNECTION_FORCED - broker forced connection closure with reason 'shutdown' (0.0)"]
    );
    let again = server.connect();
    assert_eq!(server.ask(again, 1, consume()), ["ConsumeOk"]);
}
