//! Carries bytes between each client's socket and its session.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{spawn_local, yield_now};

use super::server::{Server, Shared};
use super::{batching, terminal, words};
use crate::amqp::ConnectionId;

/// How much is read at once, and then written, before other clients get a turn.
const READ_BYTES: usize = 64 << 10;
const WRITES_PER_TURN: usize = 16;

pub async fn accept(listener: TcpListener, server: Shared) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                // Replies are gathered before each write, so holding one back could only delay it.
                let _ = stream.set_nodelay(true);
                spawn_local(carry(stream, peer.to_string(), server.clone()));
            }
            // The usual cause is the limit on open files, which passes when a client leaves.
            Err(error) => {
                terminal::say(server.borrow().options.language, words::cannot_accept(error.to_string()));
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

async fn carry(mut stream: TcpStream, peer: String, server: Shared) {
    let id = server.borrow_mut().act(|server| server.sessions.accept(server.run.broker(), peer));
    while poll_fn(|context| take_turn(&mut server.borrow_mut(), id, &mut stream, context)).await == Turn::More
    {
        yield_now().await;
    }
    server.borrow_mut().act(|server| server.sessions.remove(&mut server.run, id));
}

#[derive(PartialEq, Eq)]
enum Turn {
    More,
    Closed,
}

/// Reads once, and writes what there is. It is pending until the socket or the session has more to do.
fn take_turn(
    server: &mut Server,
    id: ConnectionId,
    stream: &mut TcpStream,
    context: &mut Context,
) -> Poll<Turn> {
    server.wakers.remove(&id);
    let mut stream = Pin::new(stream);
    let wanted_input = server.sessions.wants_input(id);
    let mut has_more = false;
    if wanted_input {
        let mut space = std::mem::take(&mut server.read_space);
        space.reserve(READ_BYTES);
        let mut buffer = ReadBuf::uninit(space.spare_capacity_mut());
        match stream.as_mut().poll_read(context, &mut buffer) {
            Poll::Ready(Ok(())) if !buffer.filled().is_empty() => {
                server.reads += 1;
                let frames = server.sessions.frames();
                server.act(|server| server.sessions.receive(&mut server.run, id, buffer.filled()));
                batching::count_read(server.sessions.frames() - frames);
                // After a short read this costs no system call, and asks to be woken.
                has_more = stream.poll_read_ready(context).is_ready();
            }
            Poll::Ready(_) => return Poll::Ready(Turn::Closed),
            Poll::Pending => {}
        }
        server.read_space = space;
    }
    for writes in 0.. {
        let output = server.sessions.output(id);
        if output.is_empty() {
            break;
        }
        if writes == WRITES_PER_TURN {
            return Poll::Ready(Turn::More);
        }
        match stream.as_mut().poll_write(context, output) {
            Poll::Ready(Ok(count @ 1..)) => {
                server.act(|server| server.sessions.sent(&mut server.run, id, count))
            }
            Poll::Ready(_) => return Poll::Ready(Turn::Closed),
            Poll::Pending => {
                server.act(|server| server.sessions.socket_full(&mut server.run, id));
                break;
            }
        }
    }
    if server.sessions.is_finished(id) {
        return Poll::Ready(Turn::Closed);
    }
    if server.sessions.wants_input(id) && (has_more || !wanted_input) {
        return Poll::Ready(Turn::More);
    }
    server.wakers.insert(id, context.waker().clone());
    Poll::Pending
}
