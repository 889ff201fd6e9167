use proptest::prelude::*;
use warren::scenario::{Document, Edit, FieldName, Kind, Literal, NodeKind, Statement, link};
use warren::value::{Table, Value};

use crate::scenarios::any_scenario;
use crate::support::{RETRY, node, seeded};

/// Text that leans on every character and word that the language gives a meaning to.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "a",
        "1",
        "0.5",
        "true",
        "queue",
        "exchange",
        "transient",
        "x-",
        "订",
        " ",
        "\n",
        "\r",
        "\"",
        "\\",
        "u{",
        "//",
        ":",
        "-",
        ">",
        "<",
        "=",
        ",",
        "[",
        "]",
        "{",
        "}",
        "#",
        "'",
        "“",
        "\u{feff}",
        "\u{0}",
        "\u{2028}",
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..5).prop_map(|pieces| pieces.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Integer),
        prop::num::f64::NORMAL.prop_map(Value::Float),
        awkward_text().prop_map(Value::Text),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::List),
            prop::collection::vec((awkward_text(), inner), 0..3)
                .prop_map(|fields| Value::Table(Table::from_iter(fields))),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn print_then_parse_gives_the_same(source in awkward_text(), queue in awkward_text(), key in awkward_text(), header in value()) {
        let headers = Table::from_iter([(key.clone(), header)]);
        let statement = Statement::new(Kind::Bind)
            .with(FieldName::Source, Literal::text(&source))
            .with(FieldName::Destination, Literal::Node(NodeKind::Queue, queue.clone()))
            .with(FieldName::Key, Literal::text(&key))
            .with(FieldName::Headers, (&headers).into());
        let document = Document::parse(statement.to_string());
        prop_assert_eq!(document.statement(1), Some(&statement));
        let binding = &document.scenario().bindings[0];
        prop_assert_eq!((&binding.source, &binding.destination.name, &binding.routing_key), (&source, &queue, &key));
        prop_assert_eq!(&binding.arguments, &headers);
    }

    #[test]
    fn every_kind_of_line_prints_as_what_it_meant(text in any_scenario()) {
        let document = Document::parse(text);
        let printed: String = document.statements().map(|(_, statement)| format!("{statement}\n")).collect();
        let again = Document::parse(printed);
        prop_assert!(again.statements().map(|(_, line)| line).eq(document.statements().map(|(_, line)| line)));
    }

    #[test]
    fn encode_then_decode_gives_the_same(scenario in any_scenario(), junk in awkward_text(), other in ".*") {
        let text = [junk, scenario, other].concat();
        prop_assert_eq!(link::decode(&link::encode(&text).unwrap()).unwrap(), text);
    }

    #[test]
    fn a_form_reads_back_what_it_shows(key in awkward_text()) {
        let field = Kind::Producer.field(FieldName::Key).unwrap();
        let read = field.read_input(&field.show(&Literal::text(&key))).unwrap().unwrap();
        prop_assert_eq!(read.as_text(), Some(key.as_str()));
    }

    #[test]
    fn renaming_there_and_back_keeps_the_meaning(name in awkward_text()) {
        prop_assume!(!name.is_empty());
        let document = Document::parse(RETRY);
        let there = document.edit(&Edit::Rename { node: node(NodeKind::Queue, "billing"), to: name.clone() }).unwrap().document;
        prop_assert_eq!(there.diagnostics(), []);
        let back = there.edit(&Edit::Rename { node: node(NodeKind::Queue, &name), to: "billing".into() }).unwrap().document;
        prop_assert_eq!(back.text(), RETRY);
    }

    #[test]
    fn any_damage_is_located_inside_the_text(place in 0..RETRY.len(), cut in 0..9_usize, junk in awkward_text()) {
        let text = format!("{}{junk}{}", &RETRY[..place], &RETRY[(place + cut).min(RETRY.len())..]);
        let document = Document::parse(&text);
        prop_assert!(document.diagnostics().iter().all(|found| text.get(found.span.clone()).is_some()));
        prop_assert!(document.statements().count() >= 8);
    }
}
