//! A way to the server for code that must be `Send`, as axum's handlers must.

use tokio::sync::{mpsc, oneshot};

use super::server::{Server, Shared};
use crate::time::Micros;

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
        self.ask(move |server, caller| server.skip(by, caller)).await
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
