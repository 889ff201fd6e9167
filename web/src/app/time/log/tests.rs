use warren::scenario::{Document, NodeKey, NodeKind};
use warren::simulation::History;
use warren::time::{MINUTE, Micros, SECOND};

use super::*;

const RETRY: &str = r#"
    queue work dlx="" dlx-key=parked
    queue parked max-length=0
    consumer c <- work work=1s poison=work
    at 0s publish "" key=work
"#;

fn played(text: &str, until: Micros) -> History {
    let mut history = History::new(Simulation::checked(&Document::parse(text)).unwrap());
    history.advance_to(until);
    history
}

/// Oldest first.
fn read(reader: &mut Reader, history: &History, filter: &Filter) -> Vec<String> {
    while !reader.catch_up(history, filter) {}
    reader.entries.iter().rev().map(|(_, entry)| format!("{} {}", entry.verb.phrase(), entry.key())).collect()
}

#[test]
fn each_event_has_the_key_that_its_copy_had() {
    let mut history = played(RETRY, 2 * SECOND);
    let mut reader = Reader::new(&history, Filter::default());
    let all = [
        "published work",
        "queued work",
        "delivered work",
        "dead-lettered work",
        "queued parked",
        "dropped parked",
    ];
    assert_eq!(read(&mut reader, &history, &Filter::default()), all);
    let by_node = Filter { node: Some(NodeKey::new(NodeKind::Consumer, "/", "c")), ..Filter::default() };
    assert_eq!(read(&mut reader, &history, &by_node), ["delivered work"]);
    let by_key = Filter { key: "ark".to_owned(), verb: Some(Verb::Queued), ..Filter::default() };
    assert_eq!(read(&mut reader, &history, &by_key), ["queued parked"]);
    history.seek(0);
    assert_eq!(read(&mut reader, &history, &Filter::default()), all[..3]);
}

#[test]
fn a_stream_delivery_has_its_key() {
    let text = "queue s stream\nconsumer c <- s prefetch=1 offset=first start=1s\nproducer p -> amq.fanout key=[a, b] rate=9/s count=2\nbind amq.fanout -> s";
    let history = played(text, 2 * SECOND);
    let filter = Filter { verb: Some(Verb::Delivered), ..Filter::default() };
    assert_eq!(
        read(&mut Reader::new(&history, filter.clone()), &history, &filter),
        ["delivered a", "delivered b"]
    );
}

#[test]
fn a_long_run_is_read_from_its_start_only_on_request() {
    let history = played(&format!("{RETRY}producer p -> amq.direct key=noise rate=500/s"), MINUTE);
    let filter = Filter { key: "parked".to_owned(), ..Filter::default() };
    let mut reader = Reader::new(&history, filter.clone());
    assert!(read(&mut reader, &history, &filter).is_empty() && reader.since.is_some());
    assert_eq!(read(&mut reader, &history, &Filter { whole_run: true, ..filter }).len(), 2);
    assert_eq!(read(&mut reader, &history, &Filter::default()).len(), MOST_ENTRIES);
}
