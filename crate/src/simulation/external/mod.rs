//! Real clients in a run, beside the scenario's simulated ones.
//!
//! The server carries out each [`Request`] as it comes. A page gets the same requests in a [`Feed`], and its run takes
//! each at its time, after all else that is due then. Both go through the same code, and so reach the same state.

mod client;
mod feed;
mod registry;
mod request;
mod seen;

pub use client::{ExternalClient, Publishing, Route, Subscribing};
pub(super) use feed::Attachment;
pub use feed::{Feed, Record};
pub use registry::{External, RefusedRequest, TopologyChange};
pub use request::{Answer, Request};

use std::io;
use std::rc::Rc;

use super::Simulation;
use crate::broker::{ClientId, Losses};
use crate::scenario::{NodeKey, Scenario};
use crate::snapshot;
use crate::time::Micros;

impl Simulation {
    /// What is known of the real clients. Only a run of `warren serve` has any.
    pub fn external(&self) -> Option<&External> {
        self.external.as_deref()
    }

    pub fn external_client(&self, node: &NodeKey) -> Option<&ExternalClient> {
        self.external()?.clients().iter().find(|client| client.key == *node)
    }

    /// The consumer that a real client's channel belongs to. As a publisher it is an [`actor`](Self::actor).
    pub fn external_consumer(&self, channel: ClientId) -> Option<&ExternalClient> {
        self.external()?.consumer_of(channel)
    }

    /// Writes all that decides how the run goes on, except its scenario.
    pub fn write_snapshot(&self, writer: &mut impl io::Write) -> io::Result<()> {
        snapshot::in_context(|| borsh::to_writer(writer, self))
    }

    pub fn from_snapshot(bytes: &[u8], scenario: Scenario) -> io::Result<Self> {
        let simulation: Self = snapshot::in_context(|| borsh::from_slice(bytes))?;
        let scenario = Rc::new(Scenario { version: simulation.broker.version(), ..scenario });
        Ok(Self { scenario, ..simulation })
    }

    /// The work done so far, in the steps that [`advance_within`](Self::advance_within) is given.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub(crate) fn losses_mut(&mut self) -> &mut Losses {
        self.broker.losses_mut()
    }

    /// The time up to which the future is known. A run that follows a server goes no further.
    #[inline]
    pub fn horizon(&self) -> Micros {
        self.attachment.as_ref().map_or(Micros::MAX, |attachment| attachment.horizon())
    }
}
