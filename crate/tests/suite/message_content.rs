//! Bodies and properties as a scenario writes them, and declaring again.

use expect_test::expect;
use warren::scenario::{Document, Edit, FieldName, Kind, NodeKind};
use warren::time::SECOND;

use crate::support::{assert_expectations, node, play};

#[test]
fn a_producer_and_a_publish_line_set_every_property() {
    let options = "key=q body=hi content-type=text/plain content-encoding=gzip correlation-id=c1 reply-to=back \
                   message-id=[m1, m2] type=greeting timestamp=1700000000 user-id=guest app-id=shop cluster-id=eu count=2";
    for sender in ["producer p -> \"\"", "at 0s publish \"\""] {
        let run = play(&format!("queue q\n{sender} {options}"), 2 * SECOND);
        let last = &run.held().last().unwrap().content;
        expect![[r#"{"content_type":"text/plain","content_encoding":"gzip","correlation_id":"c1","reply_to":"back","message_id":"m2","type":"greeting","user_id":"guest","app_id":"shop","cluster_id":"eu","timestamp":1700000000}"#]]
            .assert_eq(&serde_json::to_string(last.properties()).unwrap());
        assert_eq!(&*last.body, b"hi");
    }
}

#[test]
fn each_message_has_its_own_turn_of_many_long_lists() {
    let list = |length: usize| {
        format!("[{}]", Vec::from_iter((0..length).map(|item| format!("v{item}"))).join(", "))
    };
    let lists =
        ["content-type", "content-encoding", "correlation-id", "type", "app-id", "cluster-id", "body"];
    let options = lists.map(|name| format!("{name}={}", list(1_000))).join(" ");
    let run =
        play(&format!("queue q\nat 0s publish \"\" key=q count=600 message-id={} {options}", list(7)), 0);
    for (turn, entry) in run.held().enumerate() {
        let properties = entry.content.properties();
        assert_eq!(properties.app_id, Some(format!("v{turn}")));
        assert_eq!(properties.message_id, Some(format!("v{}", turn % 7)));
    }
    assert_eq!(run.held().count(), 600);
}

#[test]
fn a_body_can_be_any_bytes() {
    for written in [
        "body=00FF10 body-encoding=hex",
        "body=\"00 ff 10\" body-encoding=HEX",
        "body=AP8Q body-encoding=base64",
    ] {
        let run = play(&format!("queue q\nat 0s publish \"\" key=q size=4 {written}"), 0);
        assert_eq!(&*run.held().next().unwrap().content.body, b"\x00\xff\x10 ", "{written}");
    }
    let document = Document::parse(
        "at 0s publish \"\" body=abc body-encoding=hex\nproducer p body=[ff, 订单] body-encoding=hex\n\
         at 0s publish \"\" body=A body-encoding=base64\nproducer q resend=2 no-confirms\nproducer r timeout=1s\n\
         producer s confirms=false\nconsumer c reply-to=x\nproducer t content_type=a",
    );
    expect![[r#"
        line 1, column 1: The body abc is not valid hex. Write it like this: body=00ff10
        line 2, column 1: The body 订单 is not valid hex. Write it like this: body=00ff10
        line 3, column 1: The body A is not valid base64. Write it like this: body="AP8="
        line 4, column 1: With no-confirms, resend cannot know what was refused. Keep only one of the two.
        line 5, column 20: timeout does nothing without reply-to. Write it like this: reply-to=orders
        line 6, column 12: “confirms” is not an option of producer. Did you mean no-confirms?
        line 7, column 12: “reply-to” is not an option of consumer. Did you mean reply?
        line 8, column 12: “content_type” is not an option of producer. Did you mean content-type?
    "#]]
    .assert_eq(&document.diagnostics().iter().map(|found| format!("{found}\n")).collect::<String>());
}

#[test]
fn a_form_takes_a_json_body_as_typed() {
    let field = Kind::Publish.field(FieldName::Body).unwrap();
    for typed in [r#"{"id": 7, "items": ["tea"]}"#, "{}", r#"[{"a":1}]"#, "[urgent] call back", "\"unclosed"]
    {
        let value = field.read_input(typed).unwrap().unwrap();
        assert_eq!((value.as_text(), &*field.show(&value)), (Some(typed), typed));
    }
    assert_eq!(field.read_input("[a, b]").unwrap().unwrap().items().len(), 2);
}

#[test]
fn the_broker_acts_on_properties() {
    assert_expectations(
        "user app; queue q; producer p -> \"\" key=q user=app user-id=[app, admin] count=2; \
         at 3s expect producer p confirmed=1 refused=1 refusal=\"user_id property set to 'admin'\"",
    );
    assert_expectations(
        "exchange h x-consistent-hash hash-property=message_id; queue a; queue b; bind h -> a 1; bind h -> b 1; \
         at 0s publish h message-id=[a, b, c, d, e, f, g, h] count=8; at 1s expect queue a ready>0; at 1s expect queue b ready>0",
    );
}

#[test]
fn declaring_again_needs_the_same_settings() {
    let declared =
        "exchange x topic; queue q ttl=10s; queue own exclusive; consumer c <- own; at 0s publish \"\" key=q";
    for (again, refusal) in [
        (
            "queue q ttl=5s",
            "inequivalent arg 'x-message-ttl' for queue 'q' in vhost '/': received '5000' but current is '10000'",
        ),
        ("queue q", "received none but current is the value '10000'"),
        ("queue q quorum ttl=10s", "inequivalent arg 'x-queue-type'"),
        ("exchange x fanout", "inequivalent arg 'type' for exchange 'x'"),
        ("queue own exclusive", "RESOURCE_LOCKED"),
    ] {
        assert_expectations(&format!(
            "{declared}; at 1s {again}; at 2s expect refusal=\"{refusal}\"; at 2s expect queue q ready=1"
        ));
    }
    let run = play("queue q ttl=10s\nat 1s queue q ttl=10s\nat 2s queue q", 3 * SECOND);
    let [refused] = run.refused() else { panic!("{:?}", run.refused()) };
    assert_eq!(refused.line, Some(3));
    expect!["It already exists, with other settings. Its x-message-ttl is 10000, and here it is not set. Declaring again changes nothing: give the same settings, or delete it first."].assert_eq(&refused.refusal.explanation().to_string());
}

#[test]
fn what_is_deleted_or_new_can_be_declared_with_any_settings() {
    let text = "queue q ttl=10s\nat 1s delete queue q\nat 1s queue q max-length=1\nat 1s queue late\n\
                at 2s publish \"\" key=[q, late] count=6\nat 3s expect queue q ready=1\nat 3s expect queue late ready=3";
    assert_expectations(text);
    let findings = warren::lint::check(&Document::parse(text)).findings;
    assert!(findings.iter().all(|finding| finding.rule != "unroutable_key"), "{findings:?}");
    let mut run = play(text, 3 * SECOND);
    run.update(Document::parse(format!("{text}\nqueue other")).scenario());
    assert_eq!((run.stats().queues["q"].ready, run.stats().queues["late"].ready), (1, 3));
    let rename = Edit::Rename { node: node(NodeKind::Queue, "q"), to: "jobs".to_owned() };
    assert_eq!(Document::parse(text).edit(&rename).unwrap().document.text().matches("jobs").count(), 5);
}
