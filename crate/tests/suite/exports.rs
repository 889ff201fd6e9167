//! The text of each export. tests/oracle/exports.mjs runs them against a real broker.

use expect_test::{expect, expect_file};
use warren::export::Format;
use warren::scenario::Document;
use warren::text::Language;

#[test]
fn awkward_names_stay_text() {
    let document = Document::parse(include_str!("../definitions/awkward-names.warren"));
    for format in Format::ALL {
        let exported = format.export(&document);
        assert_eq!(exported.notes, []);
        expect_file![format!("../definitions/exported/{}.txt", format.name())].assert_eq(&exported.text);
    }
}

#[test]
fn what_cannot_be_exported_is_reported() {
    let text = "queue mine exclusive\nbind amq.topic -> mine\nqueue odd quorum transient\nqueue bad ttl=soon\nuser app";
    let exported = Format::Python.export(&Document::parse(text));
    assert!(!exported.text.contains("mine"));
    let notes: Vec<_> = exported.notes.iter().map(|note| note.say(Language::English)).collect();
    expect![[r#"
        RabbitMQ 4.2 would refuse: line 3. PRECONDITION_FAILED - invalid property 'non-durable' for queue 'odd' in vhost '/'.
        Left out: line 4. ttl cannot be soon.
        Left out: queue mine. An exclusive or server-named queue, with its bindings, is its consumer's to declare.
        Left out: permission app. No user is created. This one must exist on the broker first."#]].assert_eq(&notes.join("\n"));
}
