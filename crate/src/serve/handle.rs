//! A way to the server for code that must be `Send`, as axum's handlers must.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::server::{Server, Shared};
use crate::time::Micros;

/// Sockets that give nothing for this long are taken to be empty.
const QUIET: Duration = Duration::from_millis(1);
/// An app that never stops sending holds up a skip for no longer than this.
const MOST_DRAINING: Duration = Duration::from_secs(1);

type Call = Box<dyn FnOnce(&mut Server) + Send>;

#[derive(Clone)]
pub struct Handle(mpsc::UnboundedSender<Call>);

impl Handle {
    pub fn spawn(server: Shared) -> Self {
        let (sender, mut calls) = mpsc::unbounded_channel::<Call>();
        tokio::task::spawn_local(async move {
            while let Some(call) = calls.recv().await {
                server.borrow_mut().act(call);
            }
        });
        Self(sender)
    }

    pub async fn call<T: Send + 'static>(&self, action: impl FnOnce(&mut Server) -> T + Send + 'static) -> T {
        self.ask(|server, caller| _ = caller.send(action(server))).await
    }

    /// Skips time forward, and gives the run's time afterwards.
    pub async fn skip(&self, by: Micros) -> Micros {
        // What a test has published may still be in its socket, and would begin its TTL after the skip.
        let _ = timeout(MOST_DRAINING, self.drain_sockets()).await;
        self.ask(move |server, caller| server.skip(by, caller)).await
    }

    async fn drain_sockets(&self) {
        let mut before = None;
        loop {
            let reads = self.call(|server| server.reads).await;
            if before.replace(reads) == Some(reads) {
                return;
            }
            sleep(QUIET).await;
        }
    }

    /// Closes every connection, and starts the scenario again at time zero.
    pub async fn reset(&self) {
        self.call(Server::reset).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        action: impl FnOnce(&mut Server, oneshot::Sender<T>) + Send + 'static,
    ) -> T {
        let (caller, answer) = oneshot::channel();
        let _ = self.0.send(Box::new(|server| action(server, caller)));
        match answer.await {
            Ok(answer) => answer,
            // The server is gone only while the process exits.
            Err(_) => std::future::pending().await,
        }
    }
}
