//! The reader that every text comes through: what it finds, what it refuses, and that no secret gets past it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use expect_test::expect;
use proptest::prelude::*;
use serde_json::{Value, json};
use warren::definitions::{Content, Input, import, without_secrets};
use warren::export::Format;
use warren::scenario::Document;
use warren::text::Language;
use warren::time::SECOND;

use crate::support::{play, seeded};

const CANARY: &str = "Zq7";

/// All that a user could see, save or send after reading `text`.
fn everything_from(text: &str) -> String {
    let (scenario, mut all) = match Input::read(text.to_owned()) {
        Err(error) => return error.to_string(),
        Ok(Input::Scenario { text, .. }) => (text, String::new()),
        Ok(Input::Definitions(found)) => {
            (found.scenario, found.notes.iter().map(|note| note.say(Language::English)).collect())
        }
    };
    let document = Document::parse(&*scenario);
    all.extend(document.diagnostics().iter().map(|mistake| mistake.phrase().to_string()));
    all.extend(Format::ALL.map(|format| format.export(&document).text));
    all + &scenario
}

fn uris(password: &str) -> Vec<String> {
    let forms =
        ["amqp://u:PW@h/v", "amqps://me@corp.com:PW@h:5671", "amqp://h?password=PW", "https://u:PW@h"];
    forms.map(|form| form.replace("PW", password)).into()
}

fn definitions(password: &str) -> Value {
    let uris = uris(password);
    let bytes: Vec<_> = uris[0].bytes().collect();
    json!({
        "users": [{"name": "app", "password": password, "password_hash": password}],
        "global_parameters": [{"name": "api_token", "value": password}, {"name": "mail", "value": {"smtpPass": password}}],
        "parameters": [{"component": "shovel", "vhost": "/", "name": "s", "value": {"src-uri": uris, "dest-uri": bytes}}],
        "queues": [{"name": "it's", "vhost": "/", "arguments": {"link": uris[3], "db-password": password}}],
        "bindings": [{"source": "amq.match", "vhost": "/", "destination": "it's", "routing_key": uris[1], "arguments": {"secret": password}}],
    })
}

/// The ways in which a definitions file is kept or copied.
fn wrapped(file: &Value) -> Vec<String> {
    let (line, pretty) = (file.to_string(), format!("{file:#}"));
    let (indented, encoded) = (pretty.replace('\n', "\n    "), BASE64.encode(&pretty));
    let config_map =
        |value: String| format!("apiVersion: v1\nkind: ConfigMap\ndata:\n  definitions.json: {value}\n");
    vec![
        config_map(format!("|\n    {indented}")),
        config_map(format!(">-\n    {indented}")).replace('\n', "\r\n"),
        config_map(json!(pretty).to_string()),
        config_map(format!("'{}'", line.replace('\'', "''"))),
        format!("$ kubectl get secret mq -o yaml\n{}", config_map(encoded.clone())),
        format!(
            "auth:\n  password: {CANARY}\nextraSecrets:\n  load:\n    load_definition.json: |\n      {line}\n"
        ),
        json!({"kind": "List", "items": [{"data": {"definitions.json": pretty}}]}).to_string(),
        json!({"kind": "Secret", "data": {"definitions.json": encoded, "password": CANARY}}).to_string(),
        format!("Exporting definitions {{all}} in JSON ...\n{pretty}\nDone.\n$ "),
        format!("[warning] locale is not UTF-8\n{line}"),
        format!("queue before\n{pretty}\nqueue after"),
        encoded,
    ]
}

fn password() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(
        &["@", ":", "/", "?", "&", ";", "=", "#", " ", "%", "?a=b", "?token=", "://", "12"][..],
    );
    prop::collection::vec(piece, 0..4).prop_map(|pieces| {
        format!("{CANARY}{}", pieces.iter().flat_map(|piece| [piece, CANARY, "!"]).collect::<String>())
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn wrapped_definitions_import_as_the_file_alone_and_without_secrets(password in password()) {
        let file = definitions(&password);
        let alone = import(&file.to_string()).unwrap().scenario;
        prop_assert!(!everything_from(&file.to_string()).contains(CANARY), "{}", alone);
        prop_assert_eq!(without_secrets(&alone), None);
        for text in wrapped(&file) {
            prop_assert_eq!(Input::read(text.clone()).map(Input::into_scenario), Ok(alone.clone()), "{}", text);
        }
    }

    #[test]
    fn no_part_of_a_file_leaks(password in password(), cuts: [prop::sample::Index; 2]) {
        let file = definitions(&password);
        for text in wrapped(&file).into_iter().chain([format!("{file:#}")]) {
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            let last_lines = lines[cuts[1].index(lines.len())..].concat();
            for part in [&text[..cuts[0].index(text.len())], &last_lines] {
                let all = everything_from(part);
                prop_assert!(!all.contains(CANARY), "{}\n{}", part, all);
            }
        }
    }

    #[test]
    fn nothing_typed_into_a_scenario_leaks(password in password()) {
        let settings = ["default_pass = PW", "RABBITMQ_DEFAULT_PASS=PW", "  password: PW", "\"password\": \"PW\",",
            "rabbitmqctl add_user app PW", "{default_pass, <<\"PW\">>}", "# export MQ_TOKEN=PW", "user app password=\"PW\"",
            "keep users {name=app, password=\"PW\"}", "consumer c <- a user=app password=\"PW\"", "// password=\"PW\""];
        let places = ["note \"Use URI\"", "keep parameters {value={uri=\"URI\"}}", "queue q ttl=\"URI\"", "URL=\"URI\""];
        let in_uris = uris(&password).into_iter().flat_map(|uri| places.map(|place| place.replace("URI", &uri)));
        for line in settings.map(|line| line.replace("PW", &password)).into_iter().chain(in_uris) {
            let text = format!("queue a\n{line}\nqueue b\n");
            prop_assert!(!everything_from(&text).contains(CANARY), "{}", text);
            let clean = without_secrets(&text).unwrap();
            prop_assert!(!clean.contains(CANARY) && clean.ends_with("\nqueue b\n"), "{}", clean);
            prop_assert_eq!(without_secrets(&clean), None);
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in r#"(amqp://|password|[ -~\n订]|"queues":\[|\{"|a: |user )*"#) {
        prop_assert!(Input::read(text.clone()).is_ok() || Content::of(&text) != Content::Scenario);
        without_secrets(&text);
    }
}

#[test]
fn removing_a_secret_changes_no_route() {
    let binding = |queue: &str, arguments: Value| json!({"source": "amq.match", "destination": queue, "arguments": arguments});
    let file = json!({
        "queues": [{"name": "reset"}, {"name": "one"}, {"name": "two"}, {"name": "both"}],
        "bindings": [
            binding("reset", json!({"x-match": "all", "reset-password": "yes"})),
            binding("one", json!({"secret": "Zq7-1"})),
            binding("two", json!([["secret", "Zq7-2"]])),
            binding("both", json!({"secret": "Zq7-1"})),
            binding("both", json!({"secret": "Zq7-2"})),
        ],
    });
    let scenario = import(&file.to_string()).unwrap().scenario;
    assert!(!scenario.contains(CANARY));
    for (headers, reached) in [
        ("a=1", ""),
        ("reset-password=yes", "reset"),
        ("secret=removed-1", "both one"),
        ("secret=removed-2", "both two"),
    ] {
        let stats =
            play(&format!("{scenario}producer p -> amq.match count=1 headers={{{headers}}}"), 2 * SECOND)
                .stats();
        let filled =
            ["both", "one", "reset", "two"].into_iter().filter(|queue| stats.queues[*queue].ready > 0);
        assert_eq!(filled.collect::<Vec<_>>().join(" "), reached);
    }
}

#[test]
fn a_scenario_without_secrets_is_left_as_it_is() {
    let text = "// See ssh://git@example.com/x and amqp://guest:guest@localhost\r\n# the password flow\r\n\
        qeue reset-password\nnote \"amqp://host:5672, or mail me@example.com\"\n\
        bind h -> q headers={a=1, reset-password=yes}\nproducer p -> h body=\"{\\\"queues\\\": []}\"";
    assert_eq!(Input::read(text.to_owned()).unwrap().into_scenario(), text);
}

#[test]
fn a_refusal_names_what_the_text_is() {
    let texts = [
        r#"{"x-death": [{"queue": "work", "reason": "rejected"}]}"#,
        "2024-05-01 10:00:00 [error] <0.9.0> operation queue.bind caused a channel exception not_found",
        "listeners.tcp.default = 5672\ndefault_pass = Zq7",
        "kind: Queue\nspec:\n  name: jobs",
        "{\0\"\0q\0",
        "data:\n  definitions.json: |\n    {\"queues\": [\n      {\"name\": \"a\"},\n    ]}",
        "{\"queues\": []}\n{\"exchanges\": []}",
        "{\"queues\": []}, \"exchanges\": [{\"name\": \"lost\"}]}",
        "\"queues\": [{\"name\": \"a\"}]",
        &format!("data:\n  file: {}", BASE64.encode("{\"queues\": [")),
    ];
    let errors = texts.map(|text| Input::read(text.to_owned()).err().unwrap().to_string());
    expect![[r#"
        These are a dead letter's headers. The first x-death entry names the queue that it last left, and why. To see where it went, import your broker's definitions and publish with its exchange and routing key.
        This looks like a log, which Warren does not read. Import your broker's definitions, and publish the message there to see where it goes.
        Line 2 looks like configuration with a password, and the text holds no definitions, so none of it was read. Warren reads a scenario or a definitions.json.
        This is not a scenario, and it holds no definitions in JSON. Get those with rabbitmqctl export_definitions.
        This is not text in UTF-8, or in UTF-16 with a byte order mark. If it is an archive, unpack it first.
        Not valid JSON at line 5, column 5: a trailing comma comes just before this. Remove it.
        This text holds 2 definitions files. Import one at a time.
        Not valid JSON at line 1, column 15: trailing characters.
        This text has part of a definitions file, but not a whole one. Use all of the JSON, from its first brace to its last.
        The definitions file inside this text is broken. Not valid JSON at line 1, column 12: the text ends too soon. Is part of the file missing?"#]].assert_eq(&errors.join("\n"));
}

#[test]
fn a_header_keeps_a_word_only_if_that_cannot_be_a_password() {
    let imported = |name: &str, value: Value| {
        let binding = json!({"source": "amq.match", "destination": "q", "arguments": {name: value}});
        import(&json!({"queues": [{"name": "q"}], "bindings": [binding]}).to_string()).unwrap().scenario
    };
    let secrets = [
        ("password", "swordfish"),
        ("hash-secret", "ADMIN"),
        ("x-api-key", "abc"),
        ("token", "sk_live_51Hq8ZpLm"),
        ("reset-password", "Zq7!"),
    ];
    for (name, value) in secrets {
        assert!(imported(name, json!(value)).contains("=removed-1"), "{name}");
    }
    assert!(imported("password", json!(123)).contains("=removed-1"));
    for (name, value) in
        [("secret", "No"), ("token", "gold"), ("reset-password", "requested"), ("hasPassword", "maybe")]
    {
        assert!(imported(name, json!(value)).contains(&format!("{name}={value}")), "{name}");
    }
}

#[test]
fn a_token_in_a_queues_arguments_is_removed() {
    let file =
        json!({"queues": [{"name": "q", "arguments": {"x-token": "Zq7-51Hq8ZpLm0", "x-max-length": 5}}]});
    let scenario = import(&file.to_string()).unwrap().scenario;
    assert!(scenario.contains("max-length=5") && !scenario.contains("Zq7"), "{scenario}");
}
