//! Text in, meaning or errors out.

use expect_test::{Expect, expect};
use warren::scenario::{
    Document, Field, FieldName, Kind, Literal, NodeKind, OnFail, Shape, limits, units::Rate,
};
use warren::simulation::Simulation;
use warren::time::SECOND;
use warren::value::Value;

use crate::support::RETRY;

fn errors(text: &str, expected: Expect) {
    let document = Document::parse(text);
    expected.assert_eq(&document.diagnostics().iter().map(|found| format!("{found}\n")).collect::<String>());
}

#[test]
fn the_retry_example_means_what_it_says() {
    let document = Document::parse(RETRY);
    let scenario = document.checked().unwrap();
    assert_eq!(scenario.exchanges[0].kind, "topic");
    assert_eq!(scenario.exchanges[0].arguments.get("alternate-exchange"), Some(&"unrouted".into()));
    let retry = &scenario.queues[1];
    assert!(retry.durable);
    assert_eq!(retry.arguments.get("x-message-ttl"), Some(&Value::Integer(10_000)));
    assert_eq!((retry.dead_letter_exchange(), retry.dead_letter_key()), (Some(""), Some("billing")));
    let keys: Vec<_> = scenario.bindings.iter().map(|binding| binding.routing_key.as_str()).collect();
    assert_eq!(keys, ["order.*.paid", "order.#", ""]);
    assert_eq!(
        (scenario.producers[0].rate, scenario.producers[0].count),
        (Rate { count: 5, per: SECOND }, Some(100))
    );
    let biller = &scenario.consumers[0];
    assert_eq!((biller.prefetch, biller.fail, biller.on_fail), (1, 100_000, OnFail::Reject));
    assert_eq!(biller.work.choices, [SECOND / 10]);
}

#[test]
fn how_a_file_was_saved_or_typed_changes_nothing() {
    let clean = Document::parse(RETRY);
    let shouted = ["exchange ", "queue ", "bind ", " topic", "ttl=", "10s", "rate=", "/s"]
        .iter()
        .fold(RETRY.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    for text in [
        format!("\u{feff}{RETRY}"),
        RETRY.replace('\n', "\r\n"),
        RETRY.replace('\n', "\r"),
        RETRY.replace('\n', " \t\n\t  "),
        RETRY.replace(' ', "\u{a0}"),
        RETRY.replace('=', " = "),
        RETRY.replace(" -> ", "->").replace(" <- ", "<-"),
        RETRY.replace('\n', "// why\n"),
        shouted,
    ] {
        assert_eq!(Document::parse(&text).checked(), clean.checked(), "{text:?}");
    }
}

#[test]
fn quotes_take_any_name_and_values_keep_their_type() {
    let document = Document::parse(
        r#"exchange "a // b" headers
           queue exchange
           exchange exchange
           bind "a // b" -> "exchange" "k \"\n\u{200b}\." headers={n=1 s="1" z=007 f=1.5 b=true v=null l=[a, 2]} match=ANY
           bind "a // b" -> exchange exchange"#,
    );
    let bindings = &document.checked().unwrap().bindings;
    assert_eq!(
        (bindings[0].destination.kind, bindings[1].destination.kind),
        (NodeKind::Queue, NodeKind::Exchange)
    );
    assert_eq!(bindings[0].routing_key, "k \"\n\u{200b}\\.");
    assert_eq!(
        Literal::from(&bindings[0].arguments).to_string(),
        r#"{b=true, f=1.5, l=[a, 2], n=1, s="1", v=null, x-match=any, z=007}"#
    );
    assert_eq!(bindings[0].arguments.get("z"), Some(&"007".into()));
}

#[test]
fn a_bad_line_gives_one_error_and_the_others_load() {
    let document = Document::parse("exchange x topic\nqueue 订单 ttl=soon\nqueue b\nbind x -> 订单 k");
    let [found] = document.diagnostics() else { panic!("{:?}", document.diagnostics()) };
    assert_eq!((found.line, found.column, &document.text()[found.span.clone()]), (2, 14, "soon"));
    assert_eq!(document.scenario().nodes().count(), 2);
}

#[test]
fn mistakes_in_form_get_a_place_and_a_hint() {
    errors(
        r#"# a comment
quene a
queue
queue my orders
queue b ttl=10 s
queue c ttl=10000
queue d tll=1s
queue e dlx= dlx-key=k
queue f message-ttl=1s
queue g ttl=1s x-message-ttl=5
queue h durable
queue "i
queue “j”
queue k ttl=1s ttl=2s
exchange l topik
exchange m
bind m k
producer p -> m key=a,b
producer q -> m key= mandatory
producer r -> m rate=5
producer s -> m headers={a: 1}
producer t -> m body=https://example.com
producer u -> m key={a=0}
consumer v -> k
consumer w fail=0.1
consumer x prefetch=70000
purge k
at 1s vhost y
policy z ^[ab]$ ttl=1s
consumer z retry-keys=a"#,
        expect![[r#"
            line 1, column 1: No statement starts with “#”. Comments start with //, because # is a wildcard.
            line 2, column 1: No statement starts with “quene”. Did you mean queue?
            line 3, column 6: The line ends too soon. Write it like this: queue billing ttl=10s
            line 4, column 10: “orders” does not belong here. Put a name with spaces in "quotes". Write the line like this: queue billing ttl=10s
            line 5, column 16: “s” is not an option of queue. Write a unit right after its number, as in 10s.
            line 6, column 13: ttl cannot be 10000. Add a unit: 10000ms or 10000s.
            line 7, column 9: “tll” is not an option of queue. Did you mean ttl?
            line 8, column 9: dlx has no value. Write it like this: dlx=orders
            line 9, column 9: “message-ttl” is not an option of queue. Did you mean ttl?
            line 10, column 30: x-message-ttl is given twice. Keep only one of the two.
            line 11, column 9: “durable” is not an option of queue. That is the default. Write transient for the opposite.
            line 12, column 7: This quote is never closed. Close it with " on the same line.
            line 13, column 7: These are the wrong kind of quotes. Use straight double quotes: "like this".
            line 14, column 16: ttl is given twice. Keep only one of the two.
            line 15, column 12: “topik” is not an option of exchange. Did you mean topic?
            line 17, column 8: “k” does not belong here. Write it like this: bind orders -> billing order.*.paid
            line 18, column 22: “,” does not belong here. Separate options with spaces, and write several values as [a, b].
            line 19, column 17: key has no value. Write it like this: key=order.paid
            line 20, column 22: rate cannot be 5. Write it like this: 5/s, 30/min, 1/10s
            line 21, column 29: “1” does not belong here. Write it like this: {format=pdf, pages=3}
            line 22, column 22: The // here would start a comment. Put text with special characters in "quotes".
            line 23, column 21: A weight cannot be 0. Use a whole number from 1 to 1000000.
            line 24, column 12: “->” does not belong here. Write it like this: consumer biller <- billing prefetch=1 work=100ms
            line 25, column 17: fail cannot be 0.1. Use a percentage from 0% to 100%.
            line 26, column 21: prefetch cannot be 70000. Use a whole number from 0 to 65535.
            line 27, column 1: purge needs a time. Write it like this: at 5s purge billing
            line 28, column 7: vhost cannot be given a time. Write it like this: vhost staging default-queue-type=quorum
            line 29, column 11: “[” does not belong here. Put text with special characters in "quotes".
            line 30, column 23: retry-keys does nothing without retry. Write it like this: retry=orders
        "#]],
    );
}

#[test]
fn mistakes_in_names_get_a_place_and_a_hint() {
    errors(
        "exchange orders\nexchange audit\nqueue billing dlx=missing\nqueue billing\n\
         bind orders -> biling\nbind orders -> audit\nconsumer c <- billing, other\nproducer p -> amq.topic, \"\"",
        expect![[r#"
            line 4, column 7: “billing” is already declared on line 3. Keep only one of the two.
            line 5, column 16: There is no queue called biling. Did you mean billing?
            line 6, column 16: There is no queue called audit. To bind to the exchange, write: -> exchange audit
            line 7, column 15: There is no queue called other. Add the line: queue other
        "#]],
    );
}

#[test]
fn limits_are_refused_by_name() {
    let text = [
        format!("queue {}", "订".repeat(86)),
        format!("queue a x-deep={}", "[".repeat(10_000)),
        "producer p rate=2000000000/s".to_owned(),
        "queue b ttl=99999999999999999999999999999999999999999999d".to_owned(),
        "queue c x-big=99999999999999999999".to_owned(),
        "/".repeat(limits::LINE_BYTES + 1),
    ];
    errors(
        &text.join("\n"),
        expect![[r#"
        line 1, column 7: name cannot be 订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订订…. The limit is 255 bytes.
        line 2, column 25: Lists and tables are nested too deeply. The limit is 8.
        line 3, column 17: rate cannot be 2000000000/s. The limit is 1000000/s.
        line 4, column 13: ttl cannot be 99999999999999999999999999999999999999999999d. The limit is 36500d.
        line 5, column 15: A number here is too large. Put it in "quotes" to keep it as text.
        line 6, column 1: This line is too long. The limit is 65536 bytes.
    "#]],
    );
    assert_eq!(Document::parse("?\n".repeat(10_000)).diagnostics().len(), limits::DIAGNOSTICS);
}

#[test]
fn every_example_and_default_in_the_tables_is_accepted() {
    for kind in Kind::ALL {
        let opening = if kind.is_script() { "lesson a\n" } else { "" };
        let document = Document::parse(format!("{opening}{}", kind.example()));
        let in_script = document.script().and_then(|script| Some(&script.lines.get(1)?.statement));
        assert_eq!(
            in_script.or(document.statement(1)).map(ToString::to_string).as_deref(),
            Some(kind.example())
        );
        for field in kind.fields() {
            assert!(field.default.is_none_or(|default| field.read_input(default).is_ok()), "{}", field.name);
        }
    }
}

/// In a debug build, this also fails if the code reads a field as another type than its row gives it.
#[test]
fn every_option_in_the_tables_changes_what_its_line_means() {
    let mut unread = Vec::new();
    for kind in Kind::ALL.iter().filter(|kind| !kind.is_script()) {
        let example = Document::parse(kind.example()).statement(1).unwrap().clone();
        for field in kind.fields().iter().filter(|field| field.is_option() && !example.has(field.name)) {
            let value = |field: &Field| match field.shape {
                Shape::Choice(words) | Shape::BrokerChoice(words) => {
                    Literal::text(words.iter().find(|word| Some(**word) != field.default).unwrap())
                }
                _ => field.read_input(field.example()).unwrap().unwrap(),
            };
            let mut before = example.clone();
            if let Some(needed) =
                field.needs.or((field.name == FieldName::BodyEncoding).then_some(FieldName::Body))
            {
                before.set(needed, Some(value(kind.field(needed).unwrap())));
            }
            let after = before.clone().with(field.name, value(field));
            let [before, after] = [before, after].map(|statement| Document::parse(statement.to_string()));
            if before.scenario() == after.scenario() {
                unread.push(format!("{} {}", kind.keyword(), field.name));
            }
        }
    }
    assert_eq!(unread, [""; 0]);
}

#[test]
fn form_inputs_are_exact_for_keys_and_lenient_for_units() {
    let read = |kind: Kind, field, input| {
        kind.field_spelled(field).unwrap().read_input(input).map(|value| value.unwrap().to_string())
    };
    assert_eq!(read(Kind::Bind, "key", "order.paid ").unwrap(), "\"order.paid \"");
    assert_eq!(read(Kind::Queue, "dlx", "\"\"").unwrap(), "\"\"");
    assert_eq!(read(Kind::Queue, "ttl", " 10 s").unwrap(), "10s");
    assert_eq!(read(Kind::Producer, "key", "[a,b]").unwrap(), "[a, b]");
    assert_eq!(read(Kind::Producer, "priority", "1, 9").unwrap(), "[1, 9]");
    assert_eq!(read(Kind::Producer, "headers", "a=1 b=x").unwrap(), "{a=1, b=x}");
    assert_eq!(
        read(Kind::Queue, "ttl", "10").unwrap_err().to_string(),
        "ttl cannot be 10. Add a unit: 10ms or 10s."
    );
}

#[test]
fn what_is_left_open_is_named() {
    errors(
        r#"producer a key=[a, b rate=1/s
producer b key={a=1, b=2 rate=1/s
producer c headers={a=[1, 2} rate=1/s
producer d key="a.b body="text"
producer e key=[a, "b] rate=1/s
producer f key=a"
producer g key=[a, b // why]
producer h rat=1/s key=[a"#,
        expect![[r#"
            line 1, column 16: This [ is never closed. Close it with ] on the same line.
            line 2, column 16: This { is never closed. Close it with } on the same line.
            line 3, column 23: This [ is never closed. Close it with ] on the same line.
            line 4, column 16: This quote is never closed. Close it with " on the same line.
            line 5, column 20: This quote is never closed. Close it with " on the same line.
            line 6, column 17: This quote is never closed. Close it with " on the same line.
            line 7, column 16: This [ is never closed. Close it with ] on the same line.
            line 8, column 12: “rat” is not an option of producer. Did you mean rate?
        "#]],
    );
    let typed = Kind::Producer.field(FieldName::Key).unwrap().read_input("[a, b=").unwrap_err();
    assert_eq!(typed.to_string(), "This [ is never closed. Close it with ] on the same line.");
}

#[test]
fn a_mistake_is_not_blamed_on_the_lines_that_depend_on_it() {
    let sound = "user app\nexchange orders topic\nqueue billing max-length=9\nbind orders -> billing a user=app\n\
                 producer shop -> orders key=a\nconsumer biller <- billing prefetch=1\nat 0s purge billing\n\
                 lesson \"Paying\"\nstep \"Look\"\nqueue billing ttl=1s";
    let found = |text: &str| {
        let document = Document::parse(text);
        let mut simulation = Simulation::new(document.scenario());
        simulation.advance_to(SECOND);
        let errors = [document.diagnostics(), &simulation.diagnostics(&document)].concat();
        let findings =
            warren::lint::check(&document).findings.into_iter().map(|found| (found.line(), found.rule));
        (errors.iter().map(|error| error.line).collect::<Vec<_>>(), findings.collect::<Vec<_>>())
    };
    let (errors, usual) = found(sound);
    assert_eq!(errors, [0; 0]);
    for (line, right, wrong) in [
        (1, "user app", "user app wirte=x"),
        (2, "topic", "topik"),
        (2, "exchange orders", "exhange orders"),
        (2, "exchange orders", "exchange \"orders"),
        (2, "exchange orders", "exchange “orders”"),
        (1, "user app", "at 1s user app"),
        (3, "length=9", "length=nine"),
        (4, "-> billing", "billing"),
        (8, "lesson", "lessn"),
    ] {
        let (errors, findings) = found(&sound.replacen(right, wrong, 1));
        assert_eq!(errors, [line], "{wrong}");
        assert!(findings.iter().all(|finding| usual.contains(finding)), "{wrong}: {findings:?}");
    }
    assert_eq!(found(&sound.replace("topic", "\"topik\"")).0, [2]);
}
