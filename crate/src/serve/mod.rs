//! `warren serve`: sockets and the wall clock around the engine. See docs/serve.md.
//!
//! Everything runs on one thread, since the engine shares its messages through `Rc`.

mod batching;
mod clock;
mod handle;
mod http;
mod listen;
mod losses;
mod options;
mod server;
mod skip;
mod socket;
mod terminal;
mod words;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use tokio::task::{LocalSet, spawn_local};

pub use options::Options;

use crate::text::Phrase;
use handle::Handle;
use server::Server;

/// Serves until the process is interrupted.
pub fn run(options: Options) -> Result<(), Phrase> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .on_thread_park(batching::before_waiting)
        .build();
    let runtime = runtime.map_err(|error| words::cannot_start(error.to_string()))?;
    LocalSet::new().block_on(&runtime, serve(options))
}

async fn serve(options: Options) -> Result<(), Phrase> {
    let host = options.host.as_deref();
    let (listener, address) = listen::bind(host, options.port, "--port").await?;
    let page = match options.page_port {
        0 => None,
        port => Some(listen::bind(host, port, "--page-port").await?),
    };
    let interrupted = interruption().map_err(|error| words::cannot_start(error.to_string()))?;
    let server = Rc::new(RefCell::new(Server::new(options.clone())));
    spawn_local(server::keep_time(server.clone()));
    spawn_local(server::keep_ticking(server.clone()));
    spawn_local(socket::accept(listener, server.clone()));
    // Some clients take `localhost` to be IPv6's loopback alone, which not every machine has.
    if host.is_none()
        && let Ok((listener, _)) = listen::bind(Some("::1"), address.port(), "--port").await
    {
        spawn_local(socket::accept(listener, server.clone()));
    }

    let say = |phrase| terminal::say(options.language, phrase);
    say(words::listening(options.scenario.version.name(), format!("amqp://{address}")));
    if let Some((listener, page_address)) = page {
        say(http::announcement(page_address));
        let (handle, options) = (Handle::spawn(server.clone()), options.clone());
        spawn_local(async move { http::serve(listener, handle, &options, address.port()).await });
    }
    say(words::for_development());
    options.gaps.iter().for_each(|line| terminal::print(options.language, line));

    interrupted.await;
    server.borrow_mut().shut_down();
    // The sockets get a moment to tell their clients why.
    tokio::time::sleep(Duration::from_millis(20)).await;
    Ok(())
}

/// Ends at Ctrl-C, or at the signal with which test runners and containers stop a process.
#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
