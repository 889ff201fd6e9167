//! Each target panics if Warren does, or if one of its promises is broken.

use base64::Engine;
use warren::broker::{Broker, Command, Request};
use warren::scenario::{Document, assist, link};
use warren::simulation::Simulation;
use warren::teaching::Item;
use warren::time::MINUTE;
use warren::{definitions, lint};

pub fn assert_books_balance(broker: &Broker) {
    assert_eq!(broker.counters().accounted_for(), broker.counters().copies);
}

/// Reads a text, prints it back, and helps with typing its last line. Nothing is played, so this is quick.
pub fn parser(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let document = Document::parse(&*text);
    assert!(document.diagnostics().iter().all(|found| text.get(found.span.clone()).is_some()));
    for (_, statement) in document.statements() {
        let printed = Document::parse(statement.to_string());
        let again = printed.statement(1).unwrap_or_else(|| panic!("{statement} does not load"));
        assert_eq!(again.to_string(), statement.to_string());
    }
    let _ = Item::read(&document);
    let line = text.lines().last().unwrap_or_default();
    assert!(assist::highlight(line).iter().all(|token| line.get(token.span.clone()).is_some()));
    assert!(line.is_char_boundary(assist::complete(document.scenario(), line).start));
}

/// Checks and plays a text, then edits the run to the text's first half.
pub fn scenario(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let document = Document::parse(&*text);
    lint::check(&document);
    let mut simulation = Simulation::new(document.scenario());
    simulation.advance_within(MINUTE, 200);
    assert_books_balance(simulation.broker());
    let half: Vec<_> = text.lines().take(text.lines().count() / 2).collect();
    simulation.update(Document::parse(half.join("\n")).scenario());
    simulation.advance_within(2 * MINUTE, 200);
    assert_books_balance(simulation.broker());
}

/// Takes the input as a fragment, as the bytes inside one, and as a text to share.
pub fn link(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let _ = link::decode(&text);
    let _ = link::decode(&format!("v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(input)));
    assert_eq!(link::decode(&link::encode(&text).unwrap()).as_deref(), Ok(&*text));
}

/// Whatever imports must play, and export as something that imports.
pub fn definitions(input: &[u8]) {
    let Ok(imported) = definitions::import(&String::from_utf8_lossy(input)) else { return };
    let document = Document::parse(imported.scenario);
    assert_eq!(
        Simulation::checked(&document).err().map(|found| found.to_string()),
        None,
        "{}",
        document.text()
    );
    lint::check(&document);
    for format in warren::export::Format::ALL {
        let exported = format.export(&document);
        if format == warren::export::Format::Definitions {
            assert!(definitions::import(&exported.text).is_ok(), "{}", exported.text);
        }
    }
}

/// One command a line, in JSON.
pub fn broker(input: &[u8]) {
    let mut broker = Broker::new();
    for mut request in
        input.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Request>(line).ok())
    {
        // Long waits have a limit and a test of their own, and would use up the fuzzer's time.
        if let Command::Wait { ms } = &mut request.command {
            *ms %= 20_000;
        }
        broker.apply(request);
        assert_books_balance(&broker);
    }
}
