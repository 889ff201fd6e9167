//! What must hold for whatever clients send to the session layer.

use amq_protocol::frame::AMQPFrame;
use amq_protocol::protocol::{AMQPClass, BasicProperties};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::amqp::ConnectionId;

use crate::amqp_support::{Server, encode, method, publish};
use crate::support::seeded;

const SCENARIO: &str =
    "queue a max-length=3 dlx=amq.fanout\nqueue b quorum\nbind amq.fanout -> b\nqueue watched";
const QUEUES: [&str; 4] = ["a", "b", "a", "missing"];

fn methods(queue: &str, tag: u64, flag: bool) -> Vec<AMQPClass> {
    vec![
        method!(Channel channel::Close),
        method!(Channel channel::CloseOk),
        method!(Queue queue::Declare { queue: queue.into(), passive: flag, durable: true }),
        method!(Queue queue::Purge { queue: queue.into(), nowait: flag }),
        method!(Basic basic::Consume { queue: queue.into(), no_ack: flag }),
        method!(Basic basic::Consume { queue: queue.into(), consumer_tag: "tag".into() }),
        method!(Basic basic::Cancel { consumer_tag: "tag".into(), nowait: flag }),
        method!(Basic basic::Get { queue: queue.into(), no_ack: flag }),
        method!(Basic basic::Qos { prefetch_count: tag as u16 }),
        method!(Basic basic::Ack { delivery_tag: tag, multiple: true }),
        method!(Basic basic::Nack { delivery_tag: tag, multiple: true, requeue: flag }),
        method!(Basic basic::Recover { requeue: true }),
        method!(Tx tx::Select),
        method!(Tx tx::Commit),
    ]
}

/// The frames of one method or one message, on channel 1 or 2.
fn frames() -> impl Strategy<Value = Vec<u8>> {
    (1..3_u16, select(&QUEUES[..]), 0..2_u64, any::<bool>(), 0..24_usize).prop_map(
        |(channel, queue, tag, flag, which)| {
            match methods(queue, tag, flag).into_iter().nth(which) {
                // Most channels that close open again, so that the rest of the input still does something.
                Some(close) if which < 2 => [close, method!(Channel channel::Open)]
                    .map(|method| encode(&AMQPFrame::Method(channel, method)))
                    .concat(),
                Some(method) => encode(&AMQPFrame::Method(channel, method)),
                None => publish(
                    channel,
                    queue,
                    BasicProperties::default().with_priority(1),
                    &vec![b'm'; which % 3 * 5_000],
                ),
            }
        },
    )
}

fn connect(server: &mut Server) -> ConnectionId {
    let id = server.connect();
    server.ask(id, 2, method!(Channel channel::Open));
    id
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn answers_do_not_depend_on_how_bytes_are_cut(input in prop::collection::vec(frames(), 1..30), cut in 1..400_usize) {
        let input = input.concat();
        let [whole, in_parts] = [input.len(), cut].map(|size| {
            let mut server = Server::new(SCENARIO);
            let id = connect(&mut server);
            input.chunks(size).for_each(|part| server.send_bytes(id, part));
            server.bytes(id)
        });
        prop_assert!(whole == in_parts);
    }

    #[test]
    fn damaged_input_harms_no_other_client(
        input in prop::collection::vec((frames(), 0..2_usize, prop::option::weighted(0.1, any::<(Index, u8)>())), 1..40),
    ) {
        let mut server = Server::new(SCENARIO);
        let (clients, bystander) = ([connect(&mut server), connect(&mut server)], server.connect());
        server.ask(bystander, 1, method!(Basic basic::Consume { queue: "watched".into(), no_ack: true }));
        for (mut bytes, client, damage) in input {
            if let Some((at, byte)) = damage {
                let at = at.index(bytes.len().min(48));
                bytes[at] = byte;
            }
            server.send_bytes(clients[client], &bytes);
            // This fails on anything but whole, well-formed frames.
            server.frames(clients[client]);
        }
        clients.into_iter().for_each(|id| server.sessions.remove(&mut server.live, id));
        server.send_bytes(bystander, &publish(1, "watched", BasicProperties::default(), b"m"));
        prop_assert_eq!(server.read(bystander), ["Deliver"]);
        let counters = server.live.broker().counters();
        prop_assert_eq!((counters.unacked, counters.accounted_for()), (0, counters.copies));
    }
}
