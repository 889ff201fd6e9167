//! The programs of producers and consumers. tests/oracle/programs.mjs runs them against a real broker.

use expect_test::{expect, expect_file};
use warren::export::program::{CodeLanguage, TokenKind, clients};
use warren::scenario::{Document, FieldName, Kind, Literal, Scenario};
use warren::text::Language;

use crate::cli::{as_json, with_files};
use crate::teaching::check_all;

fn scenario(text: &str) -> Scenario {
    Document::parse(text).scenario().clone()
}

fn program(text: &str, name: &str, language: CodeLanguage) -> String {
    let scenario = scenario(text);
    let client = clients(&scenario).find(|client| client.name == name).unwrap();
    language.program(&scenario, client, Language::English).unwrap().text
}

/// The declarations of a Python program, and the comments that follow its title.
fn outline(text: &str, name: &str) -> String {
    let program = program(text, name, CodeLanguage::Python);
    let is_kept = |line: &&str| ["#", "_declare(", "_bind("].iter().any(|part| line.contains(part));
    program.lines().skip(3).filter(is_kept).map(|line| format!("{line}\n")).collect()
}

#[test]
fn the_programs_read_as_they_should() {
    let scenario = scenario(include_str!("../programs/shop.warren"));
    for language in CodeLanguage::ALL {
        let programs =
            clients(&scenario).map(|client| language.program(&scenario, client, Language::English).unwrap());
        let all: String =
            programs.map(|program| format!("==> {}\n{}\n", program.file, program.text)).collect();
        expect_file![format!("../programs/{}.txt", language.name())].assert_eq(&all);
    }
}

/// A field that is added to a client fails here until its programs say it, in code or in a comment.
#[test]
fn every_setting_of_a_client_changes_its_program() {
    let samples = include_str!("../programs/settings.warren");
    let document = Document::parse(samples);
    assert_eq!(document.diagnostics(), []);
    for kind in [Kind::Producer, Kind::Consumer] {
        for field in kind.fields().iter().filter(|field| field.name != FieldName::Name) {
            let (_, sample) = document
                .statements()
                .find(|(_, statement)| statement.kind == kind && statement.has(field.name))
                .unwrap_or_else(|| {
                    panic!("settings.warren has no {} with {}", kind.keyword(), field.name.as_str())
                });
            let mut without = sample.clone();
            without.set(field.name, None::<Literal>);
            for other in kind.fields().iter().filter(|other| other.needs == Some(field.name)) {
                without.set(other.name, None);
            }
            let others = document.statements().filter(|(_, statement)| *statement != sample);
            let others: String = others.map(|(_, statement)| format!("{statement}\n")).collect();
            let name = sample.text(FieldName::Name).unwrap();
            for language in CodeLanguage::ALL {
                let [with, without] =
                    [sample, &without].map(|line| program(&format!("{others}{line}"), name, language));
                assert_ne!(with, without, "{} is dropped in {}", field.name.as_str(), language.name());
            }
        }
    }
}

/// With every name in it replaced by a plain one, a program must have the same tokens outside its strings.
#[test]
fn hostile_names_stay_inside_strings_and_comments() {
    let template = "exchange NAME topic\nqueue NAME dlx=NAME dlx-key=NAME arguments={NAME=NAME}\nbind NAME -> NAME NAME\n\
        policy NAME .* max-length=1\nuser NAME\n\
        producer NAME -> NAME key=[NAME, b] body=NAME headers={NAME=NAME} user=NAME\n\
        consumer NAME <- NAME poison=NAME forward=NAME forward-key=NAME retry=NAME retry-header=NAME\n\
        consumer far <- NAME vhost=NAME";
    let shapes = |name: &str, language: CodeLanguage| -> Vec<String> {
        let scenario = scenario(&template.replace("NAME", &Literal::text(name).to_string()));
        let programs =
            clients(&scenario).map(|client| language.program(&scenario, client, Language::English).unwrap());
        let mut shapes = Vec::new();
        for program in programs {
            assert!(
                program.file.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter))
            );
            assert!(
                !program
                    .text
                    .contains(|letter: char| letter != '\n' && (letter.is_control() || letter == '\u{2028}'))
            );
            assert!(!program.text.lines().take(2).any(|line| line.contains("coding:")));
            let lines = program.text.lines().filter(|line| !line.starts_with("public class"));
            let code = lines.flat_map(|line| language.tokens(line)).filter(|(kind, text)| {
                !matches!(kind, TokenKind::String | TokenKind::Comment) && !text.trim().is_empty()
            });
            shapes.push(code.map(|(_, text)| text).collect());
        }
        shapes
    };
    for name in [
        "\"); exit(7); //",
        "a\\",
        "\\u0022",
        "\u{2028}x",
        "coding: utf-7",
        "${x} `y` */",
        "订单 🐇",
        "\u{0}\t",
    ] {
        for language in CodeLanguage::ALL {
            assert_eq!(shapes(name, language), shapes("plain", language), "{name}");
        }
    }
}

#[test]
fn a_file_never_takes_the_name_of_a_module_or_a_class_that_it_uses() {
    let scenario =
        scenario("producer pika\nconsumer \"2nd Order-consumer\"\nconsumer 订单\nproducer ../../x");
    let files = clients(&scenario).map(|client| {
        CodeLanguage::ALL
            .map(|language| language.program(&scenario, client, Language::English).unwrap().file)
            .join(" ")
    });
    expect![[r#"
        pika_producer.py pika-producer.mjs PikaProducer.java
        x_producer.py x-producer.mjs XProducer.java
        nd_order_consumer.py nd-order-consumer.mjs NdOrderConsumer.java
        consumer.py consumer.mjs Consumer.java"#]]
    .assert_eq(&files.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_client_declares_its_own_and_what_no_consumer_would() {
    let text = "exchange orders topic alternate=unrouted\nexchange unrouted fanout\nexchange dead fanout\nexchange other\n\
        queue billing dlx=dead\nqueue audit\nqueue lost\nqueue graveyard\nqueue unrelated\n\
        bind orders -> billing paid\nbind orders -> audit all\nbind unrouted -> lost\nbind dead -> graveyard\n\
        bind other -> unrelated\nproducer shop -> orders\nconsumer biller <- billing";
    expect![[r##"
        # Start the consumers first, since they declare "billing".
        channel.exchange_declare("orders", "topic", durable=True, arguments={"alternate-exchange": "unrouted"})
        channel.exchange_declare("unrouted", "fanout", durable=True)
        channel.queue_declare("audit", durable=True)
        channel.queue_declare("lost", durable=True)
        channel.queue_bind("audit", "orders", "all")
        channel.queue_bind("lost", "unrouted", "")
    "##]].assert_eq(&outline(text, "shop"));
    expect![[r#"
        channel.exchange_declare("dead", "fanout", durable=True)
        channel.exchange_declare("orders", "topic", durable=True, arguments={"alternate-exchange": "unrouted"})
        channel.queue_declare("billing", durable=True, arguments={"x-dead-letter-exchange": "dead"})
        channel.queue_declare("graveyard", durable=True)
        channel.queue_bind("graveyard", "dead", "")
        channel.queue_bind("billing", "orders", "paid")
    "#]].assert_eq(&outline(text, "biller"));
}

#[test]
fn what_code_cannot_say_is_in_a_comment() {
    let text = "rabbitmq 4.3\nvhost / default-queue-type=quorum\nuser app configure=^jobs$\npolicy cap ^jobs$ max-length=1\n\
        policy idle ^other$ max-length=1\nexchange in fanout\nqueue jobs\nqueue odd transient\nbind in -> jobs\n\
        shovel mover queue jobs -> queue far\nconsumer worker <- jobs, odd, gone user=app on-fail=crash\nat 1s restart";
    expect![[r##"
        # It logs in as "app": put that name and its password in AMQP_URL.
        # The scenario does not declare "gone". RabbitMQ refuses to use what does not exist.
        # A client cannot set a policy. Have an operator set "cap".
        # A client cannot set up a shovel or federation. Have an operator set up "mover".
        # Have an operator set the virtual host's default queue type to "quorum".
        # In the scenario it comes back 2s after a crash. Here, a supervisor must restart it.
        # The scenario's "at" lines are not part of this program.
        # Put the real work here.
        # This user may not do the following, so someone else must do it first.
        # channel.exchange_declare("in", "fanout", durable=True)
        channel.queue_declare("jobs", durable=True)
        # RabbitMQ refuses this: "INTERNAL_ERROR - Feature `transient_nonexcl_queues` is deprecated.\nBy default, this feature is not permitted anymore.\nThe feature will be removed from a future major RabbitMQ version, regardless of the configuration; actual version to be determined.\nTo..."
        channel.queue_declare("odd")
        channel.queue_bind("jobs", "in", "")
    "##]].assert_eq(&outline(text, "worker"));
}

#[test]
fn a_large_topology_is_left_to_an_export() {
    let queues: String = (0..150)
        .map(|number| format!("queue q{number}\nbind x -> q{number}\nbind x -> all k{number}\n"))
        .collect();
    let text = format!("exchange x\nqueue all\n{queues}producer app -> x\nconsumer reader <- all");
    expect![[r##"
        # The topology is too large to declare here. Export it from Warren, and load it first.
        channel.exchange_declare("x", "direct", durable=True)
        # The topology is too large to declare here. Export it from Warren, and load it first.
    "##]]
    .assert_eq(&(outline(&text, "app") + &outline(&text, "reader")));
}

#[test]
fn a_cycle_of_exchanges_or_dead_letters_is_declared_once() {
    let text = "exchange a alternate=b\nexchange b alternate=a\nbind a -> exchange b\nbind b -> exchange a\n\
        queue p dlx=\"\" dlx-key=q\nqueue q dlx=\"\" dlx-key=p\nbind a -> p\nproducer app -> a";
    assert_eq!(outline(text, "app").lines().count(), 7);
}

/// The oracle runs an item's opening scenario, so that must be the one whose code the reader is left with.
#[test]
fn an_item_that_ends_in_code_opens_on_that_scene() {
    check_all(|_, item| {
        let sorted = |scene: &warren::teaching::Scene| {
            let mut lines: Vec<_> = scene.statements().iter().map(ToString::to_string).collect();
            lines.sort();
            lines
        };
        let last = item.steps.last().filter(|step| step.shows_code);
        let differs = last.is_some_and(|step| sorted(&step.start.scene) != sorted(&item.opening.scene));
        Vec::from_iter(differs.then(|| "its last scene is not its opening one".to_owned()))
    });
}

#[test]
fn the_command_line_finds_the_client_or_says_why_not() {
    let files = [
        ("s", "producer a\nconsumer a\nconsumer a vhost=eu"),
        ("empty", "queue q"),
        ("wrong", "consumer a prefetch=x"),
    ];
    let code = |arguments: &str| {
        with_files(&Vec::from_iter(["code"].into_iter().chain(arguments.split(' '))), &files)
    };
    assert_eq!(as_json(&code("s a --vhost eu --to java --json"))["file"], "AConsumer.java");
    assert!(code("s a --kind producer --lang zh").stdout.contains("# 生产者 \"a\""));
    let errors = ["s a", "s b", "empty a", "wrong a"].map(|arguments| code(arguments).stderr);
    expect![[r#"
        warren: Several clients are called a. Give the kind or the vhost too.
        warren: There is no such producer or consumer as b. The scenario has: producer a, consumer a, consumer eu/a.
        warren: The scenario has no producer or consumer to write a program for.
        warren: wrong: line 1, column 21: prefetch cannot be x. Use a whole number from 0 to 65535.
    "#]].assert_eq(&errors.concat());
}
