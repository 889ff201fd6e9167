//! The AMQP session layer of `warren serve`.

use warren::amqp::{ConnectionId, Sessions};
use warren::live::LiveBroker;
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::targets::assert_books_balance;

fn frame(kind: u8, channel: u8, payload: &[u8]) -> Vec<u8> {
    [&[kind, 0, channel][..], &(payload.len() as u32).to_be_bytes(), payload, &[0xCE]].concat()
}

/// Logs in with no heartbeat, and opens channels 1 and 2.
fn connect(sessions: &mut Sessions, live: &mut LiveBroker) -> ConnectionId {
    let id = sessions.accept(live.broker(), String::new());
    let handshake = [
        b"AMQP\0\0\x09\x01".to_vec(),
        frame(1, 0, b"\0\x0A\0\x0B\0\0\0\0\x05PLAIN\0\0\0\x04\0a\0b\0"),
        frame(1, 0, b"\0\x0A\0\x1F\0\x08\0\0\x20\0\0\0"),
        frame(1, 0, b"\0\x0A\0\x28\x01/\0\0"),
        frame(1, 1, b"\0\x14\0\x0A\0"),
        frame(1, 2, b"\0\x14\0\x0A\0"),
    ];
    sessions.receive(live, id, &handshake.concat());
    read(sessions, live, id);
    id
}

fn read(sessions: &mut Sessions, live: &mut LiveBroker, id: ConnectionId) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let output @ [_, ..] = sessions.output(id) {
        let count = output.len();
        bytes.extend_from_slice(output);
        sessions.sent(live, id, count);
    }
    bytes
}

/// The input is a row of records: a control byte, a length, and that many bytes. The control byte's highest bit
/// picks one of two clients, the next three a channel, and the lowest four what happens.
pub fn session(mut input: &[u8]) {
    let mut live = LiveBroker::new(Simulation::new(Document::parse("").scenario()), "");
    let mut sessions = Sessions::new(None, 20_000);
    let [bystander, mut first, mut second] = [(); 3].map(|()| connect(&mut sessions, &mut live));
    while let [control, length, ref rest @ ..] = *input {
        let (bytes, after) = rest.split_at(rest.len().min(length.into()));
        input = after;
        let id = if control < 0x80 { &mut first } else { &mut second };
        match control & 0xF {
            0 => sessions.receive(&mut live, *id, bytes),
            4 => sessions.tick(&mut live),
            5 => _ = live.advance_within(live.now() + u64::from(length) * SECOND / 10, 200),
            6 => sessions.socket_full(&mut live, *id),
            7 => _ = read(&mut sessions, &mut live, *id),
            kind @ (9 | 10) => {
                sessions.remove(&mut live, *id);
                *id = match kind {
                    9 => connect(&mut sessions, &mut live),
                    _ => sessions.accept(live.broker(), String::new()),
                };
            }
            kind => sessions.receive(&mut live, *id, &frame(kind, control >> 4 & 7, bytes)),
        }
        sessions.dispatch(&mut live);
        assert_books_balance(live.broker());
    }
    sessions.receive(&mut live, bystander, &frame(1, 1, b"\0\x5A\0\x0A"));
    assert_eq!(
        read(&mut sessions, &mut live, bystander),
        frame(1, 1, b"\0\x5A\0\x0B"),
        "tx.select gets its answer"
    );
}
